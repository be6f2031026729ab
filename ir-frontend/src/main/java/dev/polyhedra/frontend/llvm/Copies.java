package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.llvm.syntax.Body;
import dev.polyhedra.frontend.llvm.syntax.Global;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.LlvmType;
import dev.polyhedra.frontend.llvm.syntax.Metadata;
import dev.polyhedra.frontend.llvm.syntax.Value;
import dev.polyhedra.frontend.passes.CopyLoops;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns {@code memcpy} and {@code memset} into stores: those of a small object's scalars, or else a
 * loop. The types are a guess from the code around. Any guess moves the same bytes, but only the
 * right one lets detection see one array with one type of element.
 */
final class Copies {
  private static final int MAX_STEPS = 32;

  private final Body body;
  private final Values values;

  /** The type of the first access through each pointer that addresses start from. */
  private @Nullable Map<Value, Type> elements;

  Copies(Body body, Values values) {
    this.body = body;
    this.values = values;
  }

  static boolean isBulk(Instruction call) {
    String family = call.intrinsic();
    return (family.equals("memcpy") || family.equals("memset"))
        && call.uses().size() == 5
        && call.operand(4).toString().equals("false");
  }

  /** Adds the statements for a call that {@link #isBulk}. Returns whether there are such. */
  boolean raise(Instruction call, boolean inLoop, List<Stmt> out) {
    Expr to = values.operand(call.operand(1), call);
    Expr from = values.operand(call.operand(2), call);
    Expr bytes = values.operand(call.operand(3), call);
    boolean copies = from.type() == Type.POINTER;
    if (to.type() != Type.POINTER
        || !(copies || from instanceof Expr.Int)
        || !bytes.type().isInteger()) {
      return false;
    }
    LlvmType object = pointee(call.operand(1));
    object = object == null && copies ? pointee(call.operand(2)) : object;
    Type element = element(call.operand(1));
    element = element == null && copies ? element(call.operand(2)) : element;
    long size =
        bytes instanceof Expr.Int known && known.value().bitLength() < Integer.SIZE
            ? known.value().longValue()
            : -1;
    // Outside of loops, only a structure that may be split is worth it.
    boolean whole =
        object != null
            && size >= 0
            && size <= object.bytes()
            && (inLoop || object.kind() == LlvmType.Kind.STRUCT);
    List<Types.Scalar> scalars = whole && object != null ? Types.scalars(object) : null;
    if (scalars != null) {
      scalars(covering(scalars, size), to, from, out);
    } else if (inLoop) {
      Type type = fit(element == null ? Type.I8 : element, from);
      out.add(CopyLoops.of(type, to, from, Operations.unsigned(bytes), values.origin()));
    }
    return inLoop || scalars != null;
  }

  /** Adds the statements that copy an object. Returns whether it is small enough. */
  boolean copy(LlvmType object, Expr to, Expr from, List<Stmt> out) {
    List<Types.Scalar> scalars = Types.scalars(object);
    if (scalars != null) {
      scalars(covering(scalars, object.bytes()), to, from, out);
    }
    return scalars != null;
  }

  private void scalars(List<Types.Scalar> scalars, Expr to, Expr from, List<Stmt> out) {
    Position position = values.position();
    for (Types.Scalar part : scalars) {
      Type type = fit(part.type(), from);
      Expr value =
          from.type() == Type.POINTER
              ? new Expr.Load(type, ElementPointers.part(from, part, position))
              : CopyLoops.filled(type, from);
      out.add(new Stmt.Store(ElementPointers.part(to, part, position), value, values.origin()));
    }
  }

  /**
   * Returns scalars that make up the first bytes of an object. Its padding may hold a union's data.
   */
  private static List<Types.Scalar> covering(List<Types.Scalar> scalars, long size) {
    List<Types.Scalar> all = new ArrayList<>();
    long covered = 0;
    for (Types.Scalar part : scalars) {
      if (usesAllBits(part.type()) && part.offset() + part.type().bytes() <= size) {
        addIntegers(covered, part.offset(), all);
        all.add(part);
        covered = part.offset() + part.type().bytes();
      }
    }
    addIntegers(covered, size, all);
    return all;
  }

  private static boolean usesAllBits(Type type) {
    return type != Type.F80 && type != Type.BOOL;
  }

  private static void addIntegers(long from, long to, List<Types.Scalar> scalars) {
    for (long at = from; at < to; ) {
      long bytes = Long.lowestOneBit(at | Long.BYTES | Long.highestOneBit(to - at));
      scalars.add(new Types.Scalar(at, at, Types.integer(Byte.SIZE * bytes)));
      at += bytes;
    }
  }

  /** Only an integer can be filled with a byte other than 0. */
  private static Type fit(Type type, Expr source) {
    return source.type() == Type.POINTER || Build.isConstant(source, 0)
        ? type
        : Types.integer((long) Byte.SIZE * type.bytes());
  }

  /** Returns the aggregate that a pointer is declared to point to, or null. */
  private static @Nullable LlvmType pointee(Value pointer) {
    Value root = Instructions.uncast(pointer);
    LlvmType type =
        root instanceof Global global
            ? global.content()
            : root instanceof Value.Argument argument ? argument.pointee() : null;
    if (root instanceof Instruction made && (made.is("alloca") || made.is("getelementptr"))) {
      type = made.subject();
      for (int at = 2; at < made.uses().size() && Types.isAggregate(type); at++) {
        int index =
            type.kind() == LlvmType.Kind.ARRAY ? 0 : Metadata.number(made.operand(at).toString());
        if (index < 0 || index >= type.elements().size()) {
          return null;
        }
        type = Types.element(type, index);
      }
    }
    return type != null && Types.isAggregate(type) ? type : null;
  }

  private @Nullable Type element(Value pointer) {
    if (elements == null) {
      elements = new HashMap<>();
      for (Instruction access : body.instructions()) {
        if (access.is("load") || access.is("store")) {
          Type type = Types.of(access.is("load") ? access.type() : access.operand(0).type());
          if (type.isArithmetic() && usesAllBits(type)) {
            elements.putIfAbsent(root(access.operand(access.is("load") ? 0 : 1)), type);
          }
        }
      }
    }
    return elements.get(root(pointer));
  }

  /** Returns what an address starts from; if that is loaded, the place that holds it. */
  private static Value root(Value pointer) {
    Value at = pointer;
    for (int steps = 0;
        steps < MAX_STEPS
            && at instanceof Instruction step
            && (Instructions.isAddressStep(step) || step.is("load"));
        steps++) {
      at = step.operand(0);
    }
    return at;
  }
}
