package dev.polyhedra.core.sets;

import java.util.List;
import java.util.function.Function;

/** What a call of the calculator does with operands of some kinds. */
record Operation(List<Operand> operands, Function<Object[], Object> body) {
  /** Returns how many of the values are of their operands' kinds as they are. */
  int fit(Object[] values) {
    int count = 0;
    for (int i = 0; i < values.length; i++) {
      count += operands.get(i).includes(values[i]) ? 1 : 0;
    }
    return count;
  }
}
