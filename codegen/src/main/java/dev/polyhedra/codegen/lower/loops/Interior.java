package dev.polyhedra.codegen.lower.loops;

import dev.polyhedra.codegen.plan.edit.Bodies;
import dev.polyhedra.codegen.plan.edit.Piece;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A statement without its tests for the boundary or the diagonal, and the instances for which that
 * is right. In the interior, {@code j > 0 ? a[j - 1] : 0} is {@code a[j - 1]}.
 *
 * @param bounds values that are not negative in the interior
 * @param holes values that are not zero there. A statement has these or bounds, but not both.
 */
record Interior(Statement statement, List<Affine> bounds, List<Affine> holes) {
  /** Instances that come no further than this from where a test changes are the exception. */
  private static final Affine RIM = Affine.constant(16);

  /** Returns the interior of a statement under a new name, or null if it has no such tests. */
  static @Nullable Interior of(Scop scop, Statement statement, String name) {
    Tests tests = new Tests(scop, statement);
    for (Expr node :
        statement.counters().isEmpty() ? List.<Expr>of() : Nodes.expressions(statement.body())) {
      if (node instanceof Expr.Binary test && test.operator().isComparison()) {
        tests.add(test);
      }
    }
    boolean isBounded = !tests.bounds.isEmpty();
    if (statement.holdsLoop() || (!isBounded && tests.holes.isEmpty())) {
      return null;
    }
    IntegerSet domain = statement.domain();
    for (Affine bound : tests.bounds) {
      domain = domain.where(Constraint.nonNegative(bound));
    }
    Statement part = Piece.part(statement, name, domain).statement();
    List<Stmt> body =
        new Folding(isBounded ? tests.withinBounds : tests.outsideHoles).statements(part.body());
    return new Interior(
        Bodies.replaced(part, body), tests.bounds, isBounded ? List.of() : tests.holes);
  }

  /** Collects the comparisons that have a usual outcome. */
  private static final class Tests {
    final List<Affine> bounds = new ArrayList<>();
    final List<Affine> holes = new ArrayList<>();
    final Map<Expr, Boolean> withinBounds = new HashMap<>();
    final Map<Expr, Boolean> outsideHoles = new HashMap<>();
    private final Statement statement;
    private final AffineValues values;

    Tests(Scop scop, Statement statement) {
      this.statement = statement;
      this.values = new AffineValues(scop, statement);
    }

    void add(Expr.Binary test) {
      Affine left = values.of(test.left());
      Affine right = left == null ? null : values.of(test.right());
      if (left == null || right == null || !isInDimensions(left.minus(right))) {
        return;
      }
      Affine gap = left.minus(right);
      switch (test.operator()) {
        case LESS -> addOrder(test, gap.negate().plus(-1));
        case LESS_EQUAL -> addOrder(test, gap.negate());
        case GREATER -> addOrder(test, gap.plus(-1));
        case GREATER_EQUAL -> addOrder(test, gap);
        default -> addEquality(test, gap);
      }
    }

    private static boolean isInDimensions(Affine value) {
      boolean found = false;
      for (Atom atom : value.atoms()) {
        if (atom instanceof Atom.Floor) {
          return false;
        }
        found |= atom instanceof Atom.Dimension;
      }
      return found && AffineValues.isModest(value);
    }

    /** Takes a test that holds where a value is not negative. */
    private void addOrder(Expr test, Affine value) {
      Affine opposite = value.negate().plus(-1);
      int forTruth = weight(value) - weight(opposite);
      if (forTruth != 0) {
        addBound(test, forTruth > 0, forTruth > 0 ? value : opposite);
      }
    }

    /** Returns -1 for a side that is a rim, and else how many accesses are made only there. */
    private int weight(Affine side) {
      if (values.never(side.greaterThan(RIM))) {
        return -1;
      }
      int accesses = 0;
      for (Access access : statement.accesses()) {
        accesses += access.relation().where(side.lessThan(Affine.ZERO)).isEmpty() ? 1 : 0;
      }
      return accesses;
    }

    private void addEquality(Expr.Binary test, Affine gap) {
      boolean usually = test.operator() == Operator.NOT_EQUAL;
      if (values.never(gap.negate().greaterThan(RIM))) {
        addBound(test, usually, gap.plus(-1));
      } else if (values.never(gap.greaterThan(RIM))) {
        addBound(test, usually, gap.negate().plus(-1));
      } else {
        holes.add(gap);
        outsideHoles.put(test, usually);
      }
    }

    private void addBound(Expr test, boolean outcome, Affine bound) {
      bounds.add(bound);
      withinBounds.put(test, outcome);
    }
  }
}
