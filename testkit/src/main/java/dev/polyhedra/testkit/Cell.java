package dev.polyhedra.testkit;

import dev.polyhedra.testkit.Node.Reference;
import java.util.List;

/** An element of an array. It may lie outside, where a faulty transformation strays. */
record Cell(String array, List<Long> subscripts) {
  static Cell of(Reference reference, long[] variables) {
    return new Cell(
        reference.array(), reference.subscripts().stream().map(s -> s.at(variables)).toList());
  }

  /** Returns the value before the program runs, which tells the cell from its neighbours. */
  int initialValue() {
    long place = 0;
    for (long subscript : subscripts) {
      place = 32 * place + subscript;
    }
    return (int) (1000L * (1 + "uvAB".indexOf(array)) + place);
  }

  @Override
  public String toString() {
    return array + "[" + Samples.join(subscripts, "][") + "]";
  }
}
