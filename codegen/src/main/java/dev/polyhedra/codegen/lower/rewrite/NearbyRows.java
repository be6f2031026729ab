package dev.polyhedra.codegen.lower.rewrite;

import static dev.polyhedra.frontend.ir.Build.let;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.plus;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reaches the rows of an array that lie a constant distance apart through one pointer. Left to
 * itself, a compiler keeps a pointer for each, and runs out of registers.
 */
final class NearbyRows extends Rewriter {
  /** The pointer to the first row that was met, and how many elements that lies past its family. */
  private record Anchor(Expr pointer, long elements) {}

  /** A value or an address, as something else plus a constant. */
  private record Sum(Expr rest, long constant) {}

  private final Map<Expr, Anchor> anchors = new HashMap<>();
  private final List<Stmt> definitions = new ArrayList<>();

  /** Returns code with pointers before it. All rows that it accesses must be steady in it. */
  static List<Stmt> in(List<Stmt> code) {
    NearbyRows rows = new NearbyRows();
    List<Stmt> rewritten = rows.statements(code);
    rows.definitions.addAll(rewritten);
    return rows.definitions;
  }

  /** Returns how many pointers it takes to reach some elements. */
  static int pointers(Collection<Expr> addresses) {
    Set<Expr> families = new HashSet<>();
    for (Expr address : addresses) {
      families.add(address instanceof Expr.Index element ? row(element.base()).rest() : address);
    }
    return families.size();
  }

  @Override
  public Expr expression(Expr expression) {
    if (!(expression instanceof Expr.Index element
        && element.extents().isEmpty()
        && element.base() instanceof Expr.Index row
        && length(row) > 0
        && row.elementBytes() == element.elementBytes())) {
      return super.expression(expression);
    }
    Sum place = row(row);
    Anchor anchor = anchors.get(place.rest());
    if (anchor == null) {
      anchor = new Anchor(let("row", row, definitions), place.constant());
      anchors.put(place.rest(), anchor);
    }
    Expr index = plus(element.index(), number(place.constant() - anchor.elements()));
    return element.withOperands(List.of(anchor.pointer(), index));
  }

  private static Sum row(Expr address) {
    if (!(address instanceof Expr.Index step) || length(step) == 0) {
      return new Sum(address, 0);
    }
    Sum base = row(step.base());
    Sum index = split(step.index());
    List<Expr> operands = step.operands();
    operands.set(0, base.rest());
    operands.set(1, index.rest());
    return new Sum(step.withOperands(operands), base.constant() + index.constant() * length(step));
  }

  /** Returns the elements that a step goes over, or 0 unless it is by declared, constant rows. */
  private static long length(Expr.Index step) {
    long length = step.extents().isEmpty() ? 0 : 1;
    for (Expr extent : step.extents()) {
      length *= extent instanceof Expr.Int constant ? constant.value().longValue() : 0;
    }
    return length;
  }

  private static Sum split(Expr value) {
    if (!(value instanceof Expr.Binary sum)
        || (sum.operator() != Operator.ADD && sum.operator() != Operator.SUBTRACT)
        || sum.type() != Type.I64) {
      return new Sum(value, 0);
    }
    int sign = sum.operator() == Operator.ADD ? 1 : -1;
    Sum left = split(sum.left());
    if (sum.right() instanceof Expr.Int constant && constant.value().bitLength() < Byte.SIZE) {
      return new Sum(left.rest(), left.constant() + sign * constant.value().longValue());
    }
    Sum right = split(sum.right());
    return new Sum(
        sum.withOperands(List.of(left.rest(), right.rest())),
        left.constant() + sign * right.constant());
  }
}
