package dev.polyhedra.codegen.splice.llvm;

import dev.polyhedra.codegen.splice.Edits;
import dev.polyhedra.frontend.llvm.Boundary.Edge;
import dev.polyhedra.frontend.llvm.syntax.Block;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.Label;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Puts new blocks on the edges of a function, and keeps its branches and phi nodes true. */
final class Edges {
  /** For each edge that is split, the first of its new blocks. */
  private final Map<Edge, String> firstBlocks = new HashMap<>();

  private final Map<Label, String> labels = new HashMap<>();

  /** Leads an edge through a new block, ahead of any others. That must go on to its old target. */
  void split(Edge edge, String block) {
    Block from = Objects.requireNonNull(edge.from());
    relabel(from.terminator(), edge.to(), block);
    if (firstBlocks.put(edge, block) == null) {
      arriveFrom(edge, block);
    }
  }

  /** Tells the phi nodes at the end of an edge which block now stands for its start. */
  void arriveFrom(Edge edge, String block) {
    for (Instruction phi : edge.to().phis()) {
      relabel(phi, Objects.requireNonNull(edge.from()), block);
    }
  }

  void relabel(Instruction instruction, Block block, String name) {
    for (Label label : instruction.labels()) {
      if (label.block().equals(block)) {
        labels.put(label, name);
      }
    }
  }

  boolean isSplit(Edge edge) {
    return firstBlocks.containsKey(edge);
  }

  /** Returns the block that an edge now leads to. */
  String target(Edge edge) {
    return firstBlocks.getOrDefault(edge, edge.to().toString());
  }

  void write(Edits edits) {
    for (Map.Entry<Label, String> label : labels.entrySet()) {
      edits.replace(label.getKey().start(), label.getKey().end(), label.getValue());
    }
  }
}
