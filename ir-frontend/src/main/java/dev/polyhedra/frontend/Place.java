package dev.polyhedra.frontend;

import dev.polyhedra.frontend.ir.Expr;
import java.util.List;

/** A variable or an array element: a value that {@link ProgramBuilder#set} can change. */
public final class Place extends Expression {
  Place(Expr expression, List<Expression> operands) {
    super(expression, operands);
  }
}
