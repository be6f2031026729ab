package dev.polyhedra.core.loops.generator;

import static dev.polyhedra.core.loops.generator.Formulas.difference;
import static dev.polyhedra.core.loops.generator.Formulas.max;
import static dev.polyhedra.core.loops.generator.Formulas.min;
import static dev.polyhedra.core.loops.generator.Formulas.product;
import static dev.polyhedra.core.loops.generator.Formulas.quotient;
import static dev.polyhedra.core.loops.generator.Formulas.sum;

import dev.polyhedra.core.LoopOperator;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.loops.Expr;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.loops.facts.Affines;
import dev.polyhedra.core.loops.facts.Inequality;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Member;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The two loops of a wavefront whose sizes {@code s} and {@code t} are not both constant. The front
 * {@code w} holds the tiles in row {@code r} and column {@code w - r}.
 *
 * <p>The fronts are those of the box around all tiles, so none is missed. Within a front, the box
 * gives a range of rows, which the slanted <em>edges</em> of the domain then cut. An edge {@code a
 * * x + b * y + c >= 0} on the origins reads {@code (a * s - b * t) * r + b * t * w + c >= 0}
 * there.
 *
 * <ul>
 *   <li>If {@code a} and {@code b} differ in sign, as after skewing, the sign of that
 *       <em>slope</em> is known, and dividing by it gives a bound on {@code r}.
 *   <li>If not, it depends on the sizes. From either end of the range, the edge's value then gains
 *       at most {@code max(slope, 1)} or {@code max(-slope, 1)} with each row inwards. That gives
 *       two bounds that always hold, one of which is exact unless the edge is parallel to the
 *       front. A test that it holds at one of the ends settles that case.
 * </ul>
 */
final class Fronts {
  private final Scope atFront;
  private final Axis rows;

  /** The columns of the box. */
  private final Axis columns;

  /** The columns in one row. */
  private final Axis inRow;

  /** The edges that all pieces share. */
  private final List<Inequality> edges;

  /** For either side of a row: lists of further edges, of which each piece obeys one. */
  private final List<List<List<Inequality>>> choices = new ArrayList<>();

  private final Scope inside;

  /** Names for the first and last rows of the box in a front, and for those that are left. */
  private final List<Expr.Name> names = new ArrayList<>();

  private Fronts(Scope atFront, Axis rows, Axis columns, Axis inRow) {
    this.atFront = atFront;
    this.rows = rows;
    this.columns = columns;
    this.inRow = inRow;
    Scope inBox = inRow.scope().assuming(columns.facts());
    this.edges = inRow.range().common().given(inBox.facts()).inequalities();
    for (int side = 1; side >= -1; side -= 2) {
      List<List<Inequality>> alternatives = inRow.range().choices(side);
      if (anySlanted(alternatives)) {
        choices.add(alternatives);
      }
    }
    Scope scope = inBox.assuming(edges).deeper();
    for (int k = 0; k < 4 && !(edges.isEmpty() && choices.isEmpty()); k++) {
      names.add(name(scope));
      scope = scope.deeper();
    }
    Iteration front = atFront.iteration().inner(Affine.of(atFront.counter()), pieces());
    this.inside = scope.in(front.inner(Affine.of(atFront.deeper().counter()), pieces()));
  }

  /** Returns the fronts along the first two members, if they have any tiles. */
  static @Nullable Fronts of(
      List<Member> members, List<Affine> sizes, List<Piece> pieces, Scope atFront) {
    Scope atRow = atFront.deeper().deeper();
    Axis rows = Axis.of(members.get(0), sizes.get(0), pieces, atRow);
    Axis columns = Axis.of(members.get(1), sizes.get(1), pieces, atRow.deeper());
    if (rows == null || columns == null) {
      return null;
    }
    Scope atColumn = atRow.assuming(rows.facts()).deeper();
    Axis inRow = Axis.of(members.get(1), sizes.get(1), rows.pieces(), atColumn);
    return inRow == null ? null : new Fronts(atFront, rows, columns, inRow);
  }

  /** Returns the pieces, each within one tile. */
  List<Piece> pieces() {
    return inRow.pieces();
  }

  List<Member> origins() {
    return List.of(rows.origins(), inRow.origins());
  }

  /** Returns the scope of one tile. */
  Scope inside() {
    return inside;
  }

  /** Returns the loops around the code for one tile. An empty front never reaches the threads. */
  LoopNode around(LoopNode tile) {
    Expr front = name(atFront);
    Expr row = name(atFront.deeper());
    LoopNode body = rows.atIndex(row, inRow.atIndex(difference(front, row), tile));
    Expr top = max(rows.first(), difference(front, columns.last()));
    Expr bottom = min(rows.last(), difference(front, columns.first()));
    body = names.isEmpty() ? threads(top, bottom, body) : cut(top, bottom, body);
    Expr first = sum(rows.first(), columns.first());
    return Formulas.loop(atFront, first, sum(rows.last(), columns.last()), Execution.SERIAL, body);
  }

  private LoopNode cut(Expr top, Expr bottom, LoopNode body) {
    Expr.Name first = names.get(2);
    Expr.Name last = names.get(3);
    Expr condition = new Expr.Binary(LoopOperator.LESS_OR_EQUAL, first, last);
    for (Inequality edge : edges) {
      if (isUndecided(edge)) {
        Expr best = max(value(edge, names.get(0)), value(edge, names.get(1)));
        Expr holds = new Expr.Binary(LoopOperator.GREATER_OR_EQUAL, best, Formulas.ZERO);
        condition = new Expr.Binary(LoopOperator.AND, condition, holds);
      }
    }
    LoopNode node = new LoopNode.If(condition, threads(first, last, body), null);
    node = new LoopNode.Let(last.name(), limit(-1), node);
    node = new LoopNode.Let(first.name(), limit(1), node);
    node = new LoopNode.Let(names.get(1).name(), bottom, node);
    return new LoopNode.Let(names.get(0).name(), top, node);
  }

  private LoopNode threads(Expr first, Expr last, LoopNode body) {
    return Formulas.loop(atFront.deeper(), first, last, Execution.THREADS, body);
  }

  /** Returns the first (side 1) or last (side -1) row of a front. */
  private Expr limit(int side) {
    List<Expr> limits = new ArrayList<>(List.of(end(side)));
    limits.addAll(bounds(edges, side));
    LoopOperator tightest = side > 0 ? LoopOperator.MAX : LoopOperator.MIN;
    for (List<List<Inequality>> alternatives : choices) {
      List<Expr> each = new ArrayList<>();
      for (List<Inequality> alternative : alternatives) {
        List<Expr> bounds = bounds(alternative, side);
        if (!bounds.isEmpty()) {
          each.add(Expressions.fold(tightest, bounds));
        }
      }
      if (each.size() == alternatives.size()) {
        limits.add(Expressions.fold(side > 0 ? LoopOperator.MIN : LoopOperator.MAX, each));
      }
    }
    return Expressions.fold(tightest, limits);
  }

  private List<Expr> bounds(List<Inequality> some, int side) {
    List<Expr> bounds = new ArrayList<>();
    for (Inequality edge : some) {
      Affine gain = slope(edge).times(side);
      if (isUndecided(edge)) {
        Expr slack = quotient(value(edge, end(side)), max(value(gain), Formulas.ONE));
        bounds.add(side > 0 ? difference(end(side), slack) : sum(end(side), slack));
      } else if (edge.sign(inRow.origin()) == -side) {
        // A lower bound on the row comes from an upper one on the column, and is rounded up.
        Affine columnStep = step(edge, inRow).times(-side);
        Affine rest = side > 0 ? gain.minus(rest(edge)).plus(-1) : rest(edge);
        Expr dividend = sum(product(value(columnStep), name(atFront)), value(rest));
        bounds.add(quotient(dividend, value(gain)));
      }
    }
    return bounds;
  }

  /** Returns the first (side 1) or last (side -1) row of the box in a front. */
  private Expr end(int side) {
    return names.get(side > 0 ? 0 : 1);
  }

  /** Returns the value of an edge's expression in a row of the front. */
  private Expr value(Inequality edge, Expr row) {
    Expr alongFront = product(value(slope(edge)), row);
    Expr acrossFronts = product(value(step(edge, inRow)), name(atFront));
    return sum(sum(alongFront, acrossFronts), value(rest(edge)));
  }

  private Expr value(Affine affine) {
    return Expressions.value(affine, atFront);
  }

  private Affine slope(Inequality edge) {
    return step(edge, rows).minus(step(edge, inRow));
  }

  /** Returns what an edge's value gains from one tile to the next along an axis. */
  private static Affine step(Inequality edge, Axis axis) {
    return axis.size().times(edge.coefficient(axis.origin()));
  }

  private Affine rest(Inequality edge) {
    return Affines.substitute(edge.without(rows.origin()), inRow.origin(), Affine.ZERO);
  }

  /** Returns whether the sign of an edge's slope depends on the sizes. */
  private boolean isUndecided(Inequality edge) {
    return edge.sign(rows.origin()) == edge.sign(inRow.origin());
  }

  private boolean anySlanted(List<List<Inequality>> alternatives) {
    for (List<Inequality> alternative : alternatives) {
      for (Inequality bound : alternative) {
        if (bound.sign(rows.origin()) != 0) {
          return true;
        }
      }
    }
    return false;
  }

  private static Expr.Name name(Scope scope) {
    return new Expr.Name(scope.counter().name());
  }
}
