package dev.polyhedra.frontend.scop;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * An address as an element of a declared array.
 *
 * @param base the pointer, or the array itself
 * @param rowExtents the extents of all dimensions but the first
 * @param indices for each dimension, the terms whose sum is the subscript
 */
record Subscripted(Variable base, List<Expr> rowExtents, List<List<Expr>> indices) {
  /**
   * Reads the shape off the address of an element of that type.
   *
   * @throws Refused if it is not a plain subscripted variable
   */
  static Subscripted of(Expr address, Type element, Set<Variable> changing) {
    Variable base = base(Nodes.root(address), changing);
    List<Expr.Index> steps = new ArrayList<>();
    List<Expr> shape = List.of();
    for (Expr at = address; at instanceof Expr.Index index; at = index.base()) {
      steps.add(index);
      shape = index.extents().size() > shape.size() ? index.extents() : shape;
    }
    List<List<Expr>> indices = new ArrayList<>();
    for (int dimension = 0; dimension <= shape.size(); dimension++) {
      indices.add(new ArrayList<>());
    }
    ExprPrinter printer = ExprPrinter.full();
    for (Expr.Index step : steps) {
      int dimension = shape.size() - step.extents().size();
      boolean fits = step.elementBytes() == element.bytes();
      for (int i = 0; i < step.extents().size(); i++) {
        fits &=
            printer.print(step.extents().get(i)).equals(printer.print(shape.get(dimension + i)));
      }
      if (!fits) {
        throw new Refused(Refusal.Code.MIXED_LAYOUT, base.name());
      }
      indices.get(dimension).add(step.index());
    }
    return new Subscripted(base, shape, indices);
  }

  private static Variable base(Expr root, Set<Variable> changing) {
    if (root instanceof Expr.Read read && !changing.contains(read.variable())) {
      return read.variable();
    }
    if (root instanceof Expr.AddressOf object) {
      if (object.variable().type() != Type.OPAQUE) {
        throw new Refused(Refusal.Code.UNSUPPORTED, "the address of " + object.variable());
      }
      return object.variable();
    }
    throw new Refused(Refusal.Code.VARYING_POINTER, ExprPrinter.brief(root));
  }
}
