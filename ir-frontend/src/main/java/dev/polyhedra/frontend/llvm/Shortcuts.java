package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.llvm.syntax.Block;
import dev.polyhedra.frontend.llvm.syntax.Global;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides the branches whose outcome is known: those on constants; those of clang's sanitizer for
 * undefined behaviour, whose checks the new code gets from its own compilation; those between
 * {@link StrideVersions}; and those by which clang finds its way out of a scope's clean-up, on a
 * number that it has just stored.
 */
final class Shortcuts {
  private static final int MAX_PATH = 64;

  /** The variables that hold such numbers. */
  private final Set<Value> selectors = new HashSet<>();

  /** Returns the ways out of a block, without unwinding: each is the block, and those after it. */
  List<List<Block>> paths(Block block) {
    Instruction last = block.terminator();
    List<Block> targets = block.successors();
    if (holdsFatalCall(block)) {
      return List.of();
    } else if (last.is("invoke")) {
      targets = targets.subList(0, Math.min(1, targets.size()));
    } else if (last.is("br") && targets.size() == 2) {
      Block sure = sureTarget(last);
      targets = sure == null ? targets : List.of(sure);
    } else if (!last.is("br") && !last.is("switch") && !targets.isEmpty()) {
      throw new CannotRaise(last, "it holds the instruction " + last.opcode());
    }
    List<List<Block>> paths = new ArrayList<>();
    for (Block target : targets) {
      paths.add(
          last.is("br") && last.uses().isEmpty()
              ? throughCleanUps(block, target)
              : List.of(block, target));
    }
    return paths;
  }

  /** Clang lets the code go on after {@code __builtin_trap()}. */
  private static boolean holdsFatalCall(Block block) {
    for (Instruction call : block.instructions()) {
      Global callee = call.is("call") ? call.callee() : null;
      if (callee != null && callee.attributes().has("noreturn") && block.terminator().is("br")) {
        return true;
      }
    }
    return false;
  }

  private static @Nullable Block sureTarget(Instruction branch) {
    Block first = branch.labels().get(0).block();
    Block second = branch.labels().get(1).block();
    String condition = branch.operand(0).toString();
    if (condition.equals("true") || reports(second, first)) {
      return first;
    }
    boolean isSecond = condition.equals("false") || reports(first, second);
    return isSecond || StrideVersions.forks(branch.block()) ? second : null;
  }

  /**
   * Returns whether a block ends in a check of the sanitizer that stops the program if it fails.
   */
  static boolean endsInFatalCheck(Block block) {
    for (Block successor : block.successors()) {
      if (successor.terminator().is("unreachable") && reports(successor, block)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether a block only reports undefined behaviour, and then stops or goes on. */
  private static boolean reports(Block handler, Block next) {
    boolean reports = false;
    for (Instruction instruction : handler.instructions()) {
      Global callee = instruction.callee();
      if (callee != null
          && (callee.name().startsWith("__ubsan_handle_")
              || callee.name().equals("llvm.ubsantrap"))) {
        reports = true;
      } else if (Instructions.hasEffect(instruction)
          && instruction.attachment("!nosanitize") < 0
          && !instruction.equals(handler.terminator())) {
        return false;
      }
    }
    return reports
        && (handler.successors().isEmpty() || handler.successors().equals(List.of(next)));
  }

  private List<Block> throughCleanUps(Block from, Block target) {
    List<Block> path = new ArrayList<>(List.of(from, target));
    Instruction store = null;
    for (Instruction instruction : from.instructions()) {
      store =
          storesNumber(instruction)
              ? instruction
              : Instructions.hasEffect(instruction) && instruction.labels().isEmpty()
                  ? null
                  : store;
    }
    int decided = path.size();
    while (store != null && path.size() < MAX_PATH) {
      Block last = path.get(path.size() - 1);
      Block next = after(last, store);
      if (next == null) {
        break;
      }
      path.add(next);
      if (last.terminator().is("switch")) {
        decided = path.size();
        selectors.add(store.operand(1));
      }
    }
    return List.copyOf(path.subList(0, decided));
  }

  private static boolean storesNumber(Instruction store) {
    return store.is("store")
        && store.operand(0) instanceof Value.Constant number
        && !number.isUndefined()
        && store.operand(1) instanceof Instruction slot
        && slot.is("alloca")
        && !store.has("volatile");
  }

  /** Returns where a block goes after a store, if it does nothing else. */
  private static @Nullable Block after(Block block, Instruction store) {
    Instruction last = block.terminator();
    for (Instruction instruction : block.instructions()) {
      boolean selects =
          instruction.is("load")
              && instruction.operand(0).equals(store.operand(1))
              && instruction.type().count() == store.operand(0).type().count()
              && instruction.users().equals(List.of(last));
      if (Intrinsics.startsLifetime(instruction)
          || (!selects && !instruction.equals(last) && !isIdle(instruction))) {
        return null;
      }
    }
    if (last.is("br") && last.uses().isEmpty()) {
      return last.labels().get(0).block();
    } else if (!last.is("switch")
        || !(last.operand(0) instanceof Instruction load
            && load.is("load")
            && load.block().equals(block))) {
      return null;
    }
    for (int at = 1; at < last.uses().size(); at++) {
      if (last.operand(at).toString().equals(store.operand(0).toString())) {
        return last.labels().get(at).block();
      }
    }
    return last.labels().get(0).block();
  }

  /** With typed pointers, the end of a lifetime takes a cast. */
  static boolean isIdle(Instruction instruction) {
    return Intrinsics.isHint(instruction)
        || (instruction.is("bitcast")
            && instruction.users().size() == 1
            && Intrinsics.isHint(instruction.users().get(0)));
  }

  /** Returns whether some code only ends lifetimes, and chooses the way out of clean-ups. */
  boolean doesNothing(List<Instruction> code) {
    for (Instruction instruction : code) {
      if (!isIdle(instruction)
          && !(storesNumber(instruction)
              && (selectors.contains(instruction.operand(1))
                  || isUnread(instruction.operand(1))))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isUnread(Value slot) {
    for (Instruction user : ((Instruction) slot).users()) {
      if (!storesNumber(user)) {
        return false;
      }
    }
    return true;
  }
}
