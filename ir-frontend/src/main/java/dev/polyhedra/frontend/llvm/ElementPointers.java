package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.LlvmType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns {@code getelementptr} into steps that keep the shapes of its arrays and structures. */
final class ElementPointers {
  private ElementPointers() {}

  /** Takes the values of the operands. Returns null if a type has no known layout. */
  static @Nullable Expr of(Instruction path, List<Expr> operands, Position position) {
    Expr address = operands.get(0);
    LlvmType type = path.subject();
    if (type.bytes() < 0) {
      return null;
    }
    for (int at = 1; at < operands.size(); at++) {
      Expr index = Operations.signed(operands.get(at));
      if (!index.type().isSigned()) {
        return null;
      } else if (at == 1) {
        // A first 0 only says that the pointer is to the aggregate itself.
        boolean idle =
            Build.isConstant(index, 0) && (operands.size() > 2 || !Types.isAggregate(type));
        address = idle ? address : element(address, index, type, position);
      } else if (type.kind() == LlvmType.Kind.ARRAY) {
        type = Types.element(type, 0);
        address = element(address, index, type, position);
      } else if (type.kind() == LlvmType.Kind.STRUCT
          && index instanceof Expr.Int number
          && number.value().signum() >= 0
          && number.value().compareTo(BigInteger.valueOf(type.count())) < 0) {
        int member = number.value().intValue();
        String name = at == operands.size() - 1 ? memberName(path) : "";
        address =
            member(address, type.offset(member), name.isEmpty() ? "m" + member : name, position);
        type = Types.element(type, member);
      } else {
        return null;
      }
    }
    return address;
  }

  /** Clang names the instruction after the member, and numbers those that would be the same. */
  private static String memberName(Instruction path) {
    String name = path.isConstant() ? "" : path.toString();
    int end = name.length();
    while (end > 0 && Character.isDigit(name.charAt(end - 1))) {
      end--;
    }
    return end <= 1 ? "" : Variables.identifier(name.substring(1, end));
  }

  private static Expr element(Expr base, Expr index, LlvmType type, Position position) {
    List<Expr> extents = new ArrayList<>();
    LlvmType element = type;
    for (; element.kind() == LlvmType.Kind.ARRAY; element = Types.element(element, 0)) {
      extents.add(Build.number(element.count()));
    }
    return new Expr.Index(base, index, extents, element.bytes(), position);
  }

  private static Expr member(Expr whole, long offset, String name, Position position) {
    return new Expr.Index(whole, Build.number(offset), List.of(), 1, name, position);
  }

  /** Returns the address of a scalar in an aggregate, whose name is not known. */
  static Expr part(Expr whole, Types.Scalar scalar, Position position) {
    Expr member = member(whole, scalar.member(), "at" + scalar.member(), position);
    Expr rest = Build.number(scalar.offset() - scalar.member());
    return Build.isConstant(rest, 0)
        ? member
        : new Expr.Index(member, rest, List.of(), 1, position);
  }
}
