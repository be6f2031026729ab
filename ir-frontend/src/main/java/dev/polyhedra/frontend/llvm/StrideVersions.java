package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.llvm.syntax.Block;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.Use;
import dev.polyhedra.frontend.llvm.syntax.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * flang copies each loop that subscripts assumed-shape arrays, and runs the copy if their first
 * strides are one element. Both do the same, so a nest is read as if it had only the general one.
 *
 * <p>No program can write such a fork: its test has no place in the source, and its two loops have
 * one and the same.
 */
final class StrideVersions {
  /** The way to the first stride in an array's descriptor. */
  private static final List<String> FIRST_STRIDE = List.of("0", "7", "0", "2");

  private StrideVersions() {}

  /** Returns whether a block ends in such a fork. */
  static boolean forks(Block block) {
    Instruction branch = block.terminator();
    if (!branch.is("br") || block.successors().size() != 2 || !testsStrides(branch)) {
      return false;
    }
    Instruction copy = loopTest(block.successors().get(0));
    Instruction general = loopTest(block.successors().get(1));
    return copy != null
        && general != null
        && copy.attachment("!dbg") >= 0
        && copy.attachment("!dbg") == general.attachment("!dbg")
        && copy.labels().get(1).block().equals(general.labels().get(1).block())
        && hasNoEffect(block.successors().get(1));
  }

  /** Returns the fork whose general loop an edge enters, or null. */
  static @Nullable Instruction before(Vertex.Edge entry) {
    for (Block block : entry.from().blocks) {
      if (forks(block)) {
        return block.terminator();
      }
    }
    return null;
  }

  /** Returns the blocks of the copy for unit strides, if a block ends in a fork. */
  static Set<Block> copyAfter(Block block) {
    Instruction test = forks(block) ? loopTest(block.successors().get(0)) : null;
    if (test == null) {
      return Set.of();
    }
    Set<Block> copy = new HashSet<>();
    List<Block> open = new ArrayList<>(block.successors().subList(0, 1));
    while (!open.isEmpty()) {
      Block next = open.remove(open.size() - 1);
      if (!next.equals(test.labels().get(1).block()) && copy.add(next)) {
        open.addAll(next.successors());
      }
    }
    return copy;
  }

  private static boolean testsStrides(Instruction branch) {
    Value rest = branch.operand(0);
    while (rest instanceof Instruction both && both.is("and") && testsStride(both.operand(0))) {
      rest = both.operand(1);
      if (rest instanceof Instruction next && next.index() >= both.index()) {
        return false;
      }
    }
    return branch.attachment("!dbg") < 0 && testsStride(rest);
  }

  private static boolean testsStride(Value value) {
    if (value instanceof Instruction test
        && test.is("icmp")
        && test.has("eq")
        && test.attachment("!dbg") < 0
        && test.operand(0) instanceof Instruction load
        && load.is("load")
        && load.operand(0) instanceof Instruction field
        && field.is("getelementptr")) {
      List<String> indices = new ArrayList<>();
      for (Use index : field.uses().subList(1, field.uses().size())) {
        indices.add(index.value().toString());
      }
      return indices.equals(FIRST_STRIDE);
    }
    return false;
  }

  /** Returns the branch at the head of a loop that starts with a block, or right after it. */
  private static @Nullable Instruction loopTest(Block start) {
    Block header = start.successors().size() == 1 ? start.successors().get(0) : start;
    Instruction test = header.terminator();
    return !header.phis().isEmpty() && test.is("br") && test.labels().size() == 2 ? test : null;
  }

  /** New code may run the block that prepares the general loop, and then the copy after all. */
  private static boolean hasNoEffect(Block start) {
    for (Instruction instruction : start.instructions()) {
      if (!instruction.equals(start.terminator()) && Instructions.hasEffect(instruction)) {
        return false;
      }
    }
    return true;
  }
}
