package dev.polyhedra.frontend.llvm.syntax;

import java.util.ArrayList;
import java.util.List;

/** A basic block. Its {@code toString} is the text that names it, such as {@code %5}. */
public final class Block {
  final String name;
  final List<Instruction> instructions = new ArrayList<>();
  final List<Block> successors = new ArrayList<>(2);
  final List<Block> predecessors = new ArrayList<>(2);
  int index = -1;
  int start;

  Block(String name, int start) {
    this.name = name;
    this.start = start;
  }

  /** Returns how many blocks come before it in the text. */
  public int index() {
    return index;
  }

  /** Returns the instructions. Debug records are not among them. */
  public List<Instruction> instructions() {
    return instructions;
  }

  /** Returns the phi nodes that it starts with. */
  public List<Instruction> phis() {
    int count = 0;
    while (instructions.get(count).is("phi")) {
      count++;
    }
    return instructions.subList(0, count);
  }

  /** Returns the last instruction. */
  public Instruction terminator() {
    return instructions.get(instructions.size() - 1);
  }

  /** Returns the blocks that it may go to, each once. */
  public List<Block> successors() {
    return successors;
  }

  /** Returns the blocks that may go to it, each once. */
  public List<Block> predecessors() {
    return predecessors;
  }

  @Override
  public String toString() {
    return name;
  }
}
