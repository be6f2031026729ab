package dev.polyhedra.frontend;

import dev.polyhedra.frontend.ir.Expr;
import java.util.List;

/** A variable or an array element: a value that {@link ProgramBuilder#set} can change. */
public final class Place extends Value {
  Place(Expr expression, List<Value> operands) {
    super(expression, operands);
  }
}
