package dev.polyhedra.codegen.splice.llvm;

import dev.polyhedra.frontend.llvm.Boundary;
import dev.polyhedra.frontend.llvm.syntax.Block;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The instructions that do not run if generated code does the work of a region. */
final class Skipped {
  private final List<Instruction> instructions = new ArrayList<>();
  private final BitSet indices = new BitSet();

  Skipped(Boundary boundary) {
    for (Block block : boundary.inside()) {
      instructions.addAll(block.instructions());
    }
    for (Instruction instruction : instructions) {
      indices.set(instruction.index());
    }
  }

  List<Instruction> instructions() {
    return instructions;
  }

  boolean contains(Instruction instruction) {
    return indices.get(instruction.index());
  }
}
