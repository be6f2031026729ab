package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.llvm.syntax.Global;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.LlvmType;
import dev.polyhedra.frontend.llvm.syntax.Metadata;
import dev.polyhedra.frontend.llvm.syntax.Use;
import dev.polyhedra.frontend.llvm.syntax.Value;
import java.util.Set;

/** What can be told of an instruction by itself. */
final class Instructions {
  private static final Set<String> DIVISIONS = Set.of("udiv", "sdiv", "urem", "srem");
  private static final Set<String> HARMLESS =
      Set.of(
          ("add sub mul shl lshr ashr and or xor fadd fsub fmul fdiv frem fneg icmp fcmp select freeze getelementptr"
                  + " trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr bitcast"
                  + " extractvalue insertvalue extractelement insertelement shufflevector")
              .split(" ", -1));

  private Instructions() {}

  /** Returns whether it only computes a value from its operands, and cannot fault. */
  static boolean isHarmless(Instruction instruction) {
    boolean safeDivision =
        DIVISIONS.contains(instruction.opcode())
            && instruction.operand(1) instanceof Value.Constant divisor
            && divisor.text().charAt(0) > '0'
            && divisor.text().charAt(0) <= '9';
    return safeDivision
        || HARMLESS.contains(instruction.opcode())
        || Intrinsics.isPure(instruction);
  }

  /** Returns whether it has to run even if nothing uses its value. */
  static boolean hasEffect(Instruction instruction) {
    return !isHarmless(instruction)
        && !DIVISIONS.contains(instruction.opcode())
        && !instruction.is("phi")
        && !(instruction.is("load") && isPlainAccess(instruction))
        && !isVariable(instruction)
        && !Intrinsics.isHint(instruction);
  }

  static boolean isPlainAccess(Instruction access) {
    return !access.has("volatile") && !access.has("atomic") && !isUnaligned(access);
  }

  /** Returns whether it may touch an element where neither C nor a GPU allows one to be. */
  static boolean isUnaligned(Instruction access) {
    return access.isUnderAligned() && !isFixedAddress(access.operand(access.is("store") ? 1 : 0));
  }

  /** Returns whether it is an {@code alloca} of a known size that runs once. */
  static boolean isVariable(Instruction instruction) {
    return instruction.is("alloca")
        && instruction.block().index() == 0
        && instruction.subject().bytes() >= 0
        && (instruction.uses().isEmpty() || instruction.operand(0).toString().equals("1"));
  }

  /** Returns whether a value is an address at a constant distance from a variable. */
  static boolean isFixedAddress(Value value) {
    Value at = value;
    for (int steps = 0;
        steps < 32 && at instanceof Instruction step && isAddressStep(step);
        steps++) {
      for (Use index : step.uses().subList(1, step.uses().size())) {
        if (!(index.value() instanceof Value.Constant)) {
          return false;
        }
      }
      at = step.operand(0);
    }
    return at instanceof Global || (at instanceof Instruction root && isVariable(root));
  }

  /** Returns whether it makes a pointer from the one that is its first operand. */
  static boolean isAddressStep(Instruction step) {
    return step.type().kind() == LlvmType.Kind.POINTER
        && (step.is("getelementptr") || step.is("bitcast"));
  }

  /** Returns how many bytes an {@link #isAddressStep} goes forward, or -1 if that is not known. */
  static long distance(Instruction step) {
    long bytes = 0;
    LlvmType type = step.is("bitcast") ? step.type() : step.subject();
    for (int at = 1; at < step.uses().size(); at++) {
      int index = step.operand(at) instanceof Value.Constant c ? Metadata.number(c.text()) : -1;
      boolean isMember = type.kind() == LlvmType.Kind.STRUCT && index < type.count();
      if (index < 0
          || type.bytes() < 0
          || (at > 1 && !isMember && type.kind() != LlvmType.Kind.ARRAY)) {
        return -1;
      }
      bytes += at == 1 ? index * type.bytes() : Types.offset(type, index);
      type = at == 1 ? type : Types.element(type, index);
    }
    return bytes;
  }

  /** Returns a pointer without its casts. */
  static Value uncast(Value pointer) {
    Value at = pointer;
    for (int steps = 0;
        steps < 32 && at instanceof Instruction cast && cast.is("bitcast");
        steps++) {
      at = cast.operand(0);
    }
    return at;
  }
}
