package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.ComplexOperation;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Identities;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Overflows;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.llvm.syntax.Global;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.LlvmType;
import dev.polyhedra.frontend.llvm.syntax.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes apart the values that are structures or arrays. What is put together from scalars has no
 * storage: a part of it is found again by following the instructions. Others lie in a temporary.
 */
final class AggregateValues {
  private static final int MAX_STEPS = 1024;
  private static final Set<String> PRODUCTS = Set.of("__muldc3", "__mulxc3");
  private static final Set<String> QUOTIENTS = Set.of("__divdc3", "__divxc3");

  private final Values values;
  private final Variables variables;

  AggregateValues(Values values, Variables variables) {
    this.values = values;
    this.variables = variables;
  }

  /** Returns whether an instruction's value needs no statement, as {@link #scalar} computes it. */
  static boolean isTransparent(Instruction instruction) {
    return Types.isAggregate(instruction.type())
        && instruction.type().bytes() >= 0
        && (instruction.is("insertvalue")
            || instruction.is("extractvalue")
            || Intrinsics.checked(instruction) != null
            || isComplex(instruction));
  }

  private static boolean isComplex(Instruction call) {
    Global callee = call.is("call") && call.uses().size() == 5 ? call.callee() : null;
    return callee != null
        && callee.kind() == Global.Kind.DECLARATION
        && (PRODUCTS.contains(callee.name()) || QUOTIENTS.contains(callee.name()));
  }

  /** Returns where the indices of an instruction lead in its first operand, or -1 if nowhere. */
  static long offset(Instruction access) {
    long offset = 0;
    LlvmType type = access.operand(0).type();
    for (long index : access.indices()) {
      if (!Types.isAggregate(type) || type.bytes() < 0 || index < 0 || index >= type.count()) {
        return -1;
      }
      offset += Types.offset(type, index);
      type = Types.element(type, index);
    }
    return offset;
  }

  /** Returns the scalar that lies some bytes into a value, or null if that is not known. */
  @Nullable Expr scalar(Value whole, long place, Type type, Instruction firstUser) {
    Value value = whole;
    long offset = place;
    Instruction user = firstUser;
    for (int steps = 0; steps < MAX_STEPS && offset >= 0; steps++) {
      if (!Types.isAggregate(value.type())) {
        return Identities.convert(type, values.operand(value, user));
      } else if (value instanceof Value.Constant constant) {
        if (constant.elements().isEmpty()) {
          return constant.isUndefined() || constant.text().equals("zeroinitializer")
              ? Build.zero(type)
              : null;
        }
        int at = constant.elements().size() - 1;
        while (Types.offset(value.type(), at) > offset) {
          at--;
        }
        offset -= Types.offset(value.type(), at);
        value = constant.elements().get(at);
      } else if (!(value instanceof Instruction made)) {
        return null;
      } else if (!isTransparent(made)) {
        return new Expr.Load(type, address(made, offset));
      } else if (made.is("call")) {
        return ofCall(made, offset == 0);
      } else {
        long start = offset(made);
        boolean inserted =
            made.is("insertvalue")
                && offset >= start
                && offset < start + made.operand(1).type().bytes();
        offset =
            start < 0
                ? -1
                : inserted ? offset - start : made.is("extractvalue") ? offset + start : offset;
        value = made.operand(inserted ? 1 : 0);
        user = made;
      }
    }
    return null;
  }

  /** Returns the address of a part of a value that is not {@link #isTransparent}. */
  Expr address(Value whole, long offset) {
    Expr start = new Expr.AddressOf(variables.aggregate(whole));
    return new Expr.Index(start, Build.number(offset), List.of(), 1, Position.NONE);
  }

  private @Nullable Expr ofCall(Instruction call, boolean first) {
    List<Expr> arguments = values.operands(call, 1);
    Operator operator = Intrinsics.checked(call);
    if (operator == null) {
      boolean product = PRODUCTS.contains(Objects.requireNonNull(call.callee()).name());
      ComplexOperation part =
          product
              ? first ? ComplexOperation.REAL_OF_PRODUCT : ComplexOperation.IMAGINARY_OF_PRODUCT
              : first ? ComplexOperation.REAL_OF_QUOTIENT : ComplexOperation.IMAGINARY_OF_QUOTIENT;
      return new Expr.Call(
          arguments.get(0).type(), part.function(), arguments, false, values.position());
    }
    boolean signed = call.intrinsic().startsWith("s");
    Type type =
        signed ? Types.signed(arguments.get(0).type()) : Types.unsigned(arguments.get(0).type());
    Expr left = Identities.convert(type, arguments.get(0));
    Expr right = Identities.convert(type, arguments.get(1));
    if (first) {
      boolean fatal =
          signed && call.attachment("!nosanitize") >= 0 && Shortcuts.endsInFatalCheck(call.block());
      return Operations.integer(operator, left, right, !fatal);
    }
    return type.bits() > Long.SIZE ? null : Overflows.test(operator, left, right);
  }

  /** Adds the statements that write a value at an address. Returns whether there are such. */
  boolean store(Value value, Expr address, Instruction user, List<Stmt> out) {
    List<Types.Scalar> scalars = Types.scalars(value.type());
    List<Stmt> stores = new ArrayList<>();
    for (Types.Scalar part : scalars == null ? List.<Types.Scalar>of() : scalars) {
      Expr scalar = scalar(value, part.offset(), part.type(), user);
      if (scalar == null) {
        return false;
      }
      stores.add(
          new Stmt.Store(
              ElementPointers.part(address, part, values.position()), scalar, values.origin()));
    }
    out.addAll(stores);
    return scalars != null;
  }
}
