package dev.polyhedra.stress.solver;

import java.util.List;
import java.util.stream.Stream;

/** A call and its operands. */
record Case(Call call, List<Operand> operands) {
  /** Returns the cases that are one edit simpler, the boldest edits first. */
  Stream<Case> simpler() {
    return Operand.withOneChanged(operands, Operand::simpler).map(some -> new Case(call, some));
  }

  /** Puts the operands in the place of {@code A} and {@code B}. */
  String fill(String pattern) {
    return pattern
        .replace("A", operands.get(0).toString())
        .replace("B", operands.get(operands.size() - 1).toString());
  }

  /** Returns the line for {@code polyhedra calc}. */
  @Override
  public String toString() {
    return fill(call.pattern());
  }
}
