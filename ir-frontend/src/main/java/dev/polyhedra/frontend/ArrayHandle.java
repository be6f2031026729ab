package dev.polyhedra.frontend;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Position;
import java.util.List;

/** An array of a program, in row-major order. */
public final class ArrayHandle {
  private final Expr base;
  private final ScalarType element;
  private final List<Expr> extents;

  ArrayHandle(Expr base, ScalarType element, List<Expr> extents) {
    this.base = base;
    this.element = element;
    this.extents = extents;
  }

  /**
   * Returns an element.
   *
   * @throws IllegalArgumentException unless there is one integer for each dimension
   */
  public Place at(Expression... subscripts) {
    Expression.require(
        subscripts.length == extents.size(), this + " takes " + extents.size() + " subscripts");
    Expr address = base;
    for (int i = 0; i < subscripts.length; i++) {
      List<Expr> row = extents.subList(i + 1, extents.size());
      address =
          new Expr.Index(
              address, subscripts[i].asInteger(), row, element.ir().bytes(), Position.NONE);
    }
    return new Place(new Expr.Load(element.ir(), address), List.of(subscripts));
  }

  @Override
  public String toString() {
    return ExprPrinter.brief(base);
  }
}
