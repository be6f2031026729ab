package dev.polyhedra.core.sets;

import java.util.List;
import java.util.function.Function;

/** What a call of the calculator does with operands of some kinds. */
record Operation(List<Operand> operands, Function<Object[], Object> body) {
  /** Returns whether the values are of the operands' kinds as they are. */
  boolean suits(Object[] values) {
    for (int i = 0; i < values.length; i++) {
      if (!operands.get(i).includes(values[i])) {
        return false;
      }
    }
    return true;
  }
}
