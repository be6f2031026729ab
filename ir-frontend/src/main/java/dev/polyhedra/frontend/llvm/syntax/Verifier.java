package dev.polyhedra.frontend.llvm.syntax;

import dev.polyhedra.frontend.llvm.syntax.LlvmType.Kind;
import java.util.Set;

/**
 * Checks the rules of LLVM's reference that raising relies on: where phi nodes and labels stand,
 * and what types an instruction takes. A vector, like any type that is not known, passes for all.
 */
final class Verifier {
  private static final Set<String> ON_INTEGERS =
      OperandParser.words("add sub mul udiv sdiv urem srem shl lshr ashr and or xor");
  private static final Set<String> ON_REALS = OperandParser.words("fadd fsub fmul fdiv frem");

  private Verifier() {}

  static boolean isBinary(String opcode) {
    return ON_INTEGERS.contains(opcode) || ON_REALS.contains(opcode);
  }

  /** Checks a block whose names are resolved. */
  static void check(LlvmModule module, Block block) {
    int phis = block.phis().size();
    if (block.index == 0 && !(block.predecessors.isEmpty() && phis == 0)) {
      throw module.error(block.start, "the first block can have no predecessor and no phi node");
    }
    for (int at = 0; at < block.instructions.size(); at++) {
      Instruction made = block.instructions.get(at);
      if (made.is("phi") && at >= phis) {
        throw module.error(made.start, "a phi node has to be at the start of its block");
      } else if (made.is("phi") && !made.incoming.keySet().containsAll(block.predecessors)) {
        throw module.error(made.start, made + " lacks a value for a block that leads to it");
      } else if (!hasItsLabels(made)) {
        throw module.error(made.start, "'" + made.opcode + "' has a label too many or too few");
      }
      checkTypes(module, made);
    }
  }

  /** Checks an instruction or a constant expression. */
  static void checkTypes(LlvmModule module, Instruction made) {
    if (!hasItsTypes(made)) {
      throw module.error(made.start, "'" + made.opcode + "' does not take these types");
    }
  }

  static boolean differ(LlvmType one, LlvmType other) {
    boolean known = one.kind() != Kind.OTHER && other.kind() != Kind.OTHER;
    return known && (one.kind() != other.kind() || one.count() != other.count());
  }

  private static boolean hasItsLabels(Instruction made) {
    int labels = made.labels.size();
    return switch (made.opcode) {
      case "br" -> labels == made.uses.size() + 1 && labels <= 2 && isPlain(made);
      case "switch", "phi" -> labels == made.uses.size() && isPlain(made);
      case "invoke" -> labels == 2;
      case "ret", "unreachable", "resume" -> labels == 0;
      default -> true;
    };
  }

  private static boolean isPlain(Instruction made) {
    return !made.has(Instruction.FURTHER_OPERANDS);
  }

  private static boolean hasItsTypes(Instruction made) {
    return switch (made.opcode) {
      case "load" -> takes(made, 0, Kind.POINTER) && isSized(made.type);
      case "store" -> takes(made, 1, Kind.POINTER) && isSized(made.operand(0).type());
      case "alloca" -> takesIntegers(made, 0) && isSized(made.subject);
      case "getelementptr" -> takes(made, 0, Kind.POINTER) && takesIntegers(made, 1);
      case "phi", "freeze" -> isSized(made.type);
      case "br" -> made.uses.isEmpty() || !differ(made.operand(0).type(), LlvmType.I1);
      case "switch" -> isSwitch(made);
      case "select" ->
          !differ(made.operand(0).type(), LlvmType.I1)
              && !differ(made.operand(1).type(), made.type)
              && isSized(made.type);
      case "icmp" -> takes(made, 0, Kind.INTEGER) || takes(made, 0, Kind.POINTER);
      case "fcmp", "fneg" -> takes(made, 0, Kind.FLOATING);
      case "trunc" -> converts(made, Kind.INTEGER, Kind.INTEGER) && grows(made, -1);
      case "zext", "sext" -> converts(made, Kind.INTEGER, Kind.INTEGER) && grows(made, 1);
      case "fptrunc" -> converts(made, Kind.FLOATING, Kind.FLOATING) && grows(made, -1);
      case "fpext" -> converts(made, Kind.FLOATING, Kind.FLOATING) && grows(made, 1);
      case "fptoui", "fptosi" -> converts(made, Kind.FLOATING, Kind.INTEGER);
      case "uitofp", "sitofp" -> converts(made, Kind.INTEGER, Kind.FLOATING);
      case "ptrtoint", "ptrtoaddr" -> converts(made, Kind.POINTER, Kind.INTEGER);
      case "inttoptr" -> converts(made, Kind.INTEGER, Kind.POINTER);
      case "bitcast" ->
          converts(made, Kind.POINTER, Kind.POINTER)
              || (isNumber(made.operand(0).type()) && isNumber(made.type) && grows(made, 0));
      default ->
          !isBinary(made.opcode)
              || is(made.type, ON_REALS.contains(made.opcode) ? Kind.FLOATING : Kind.INTEGER);
    };
  }

  private static boolean is(LlvmType type, Kind kind) {
    return type.kind() == kind || type.kind() == Kind.OTHER;
  }

  private static boolean isNumber(LlvmType type) {
    return is(type, Kind.INTEGER) || is(type, Kind.FLOATING);
  }

  private static boolean isSized(LlvmType type) {
    return type.kind() != Kind.VOID && type.kind() != Kind.FUNCTION;
  }

  private static boolean takes(Instruction made, int position, Kind kind) {
    return is(made.operand(position).type(), kind);
  }

  private static boolean takesIntegers(Instruction made, int from) {
    for (int position = from; position < made.uses.size(); position++) {
      if (!takes(made, position, Kind.INTEGER)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isSwitch(Instruction made) {
    for (Use use : made.uses) {
      if (differ(use.value.type(), made.operand(0).type())) {
        return false;
      }
    }
    return takesIntegers(made, 0);
  }

  private static boolean converts(Instruction cast, Kind from, Kind to) {
    return takes(cast, 0, from) && is(cast.type, to);
  }

  /** Returns whether the width changes in that direction, if both widths are known. */
  private static boolean grows(Instruction cast, int sign) {
    LlvmType from = cast.operand(0).type();
    return from.kind() == Kind.OTHER
        || cast.type.kind() == Kind.OTHER
        || Long.signum(cast.type.count() - from.count()) == sign;
  }
}
