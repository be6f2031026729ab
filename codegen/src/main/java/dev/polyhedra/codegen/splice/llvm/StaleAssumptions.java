package dev.polyhedra.codegen.splice.llvm;

import dev.polyhedra.frontend.llvm.syntax.Body;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.Label;
import dev.polyhedra.frontend.llvm.syntax.Use;
import dev.polyhedra.frontend.llvm.syntax.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the calls of {@code llvm.assume} that may no longer hold. New code leaves out the values
 * that only they use, such as the last one of a counter.
 */
final class StaleAssumptions {
  private StaleAssumptions() {}

  /** Returns those outside of a region that may speak of what it computes. */
  static Set<Instruction> about(Skipped region, Body body) {
    Set<Instruction> found = new HashSet<>();
    for (Instruction call : body.instructions()) {
      if (call.intrinsic().equals("assume") && !region.contains(call) && dependsOn(call, region)) {
        found.add(call);
      }
    }
    return found;
  }

  private static boolean dependsOn(Instruction call, Skipped region) {
    Set<Instruction> seen = new HashSet<>(List.of(call));
    Deque<Instruction> open = new ArrayDeque<>(seen);
    while (!open.isEmpty()) {
      Instruction made = open.pop();
      if (region.contains(made) || comesFrom(made, region)) {
        return true;
      }
      for (Use use : made.uses()) {
        if (use.value() instanceof Instruction source && !source.isConstant() && seen.add(source)) {
          open.push(source);
        }
      }
      for (Instruction user : made.is("alloca") ? Allocas.users(made) : List.<Instruction>of()) {
        if (user.is("store") && !pointsInto(user.operand(0), made)) {
          open.addAll(seen.add(user) ? List.of(user) : List.of());
        } else if (!user.is("load") && !Allocas.marks(user, "")) {
          return true; // the region may have come by its address
        }
      }
    }
    return false;
  }

  /** A phi node may tell by a constant how the region has ended. */
  private static boolean comesFrom(Instruction phi, Skipped region) {
    for (Label label : phi.labels()) {
      if (region.contains(label.block().terminator())) {
        return true;
      }
    }
    return false;
  }

  private static boolean pointsInto(Value pointer, Instruction alloca) {
    return alloca.equals(Allocas.under(pointer));
  }
}
