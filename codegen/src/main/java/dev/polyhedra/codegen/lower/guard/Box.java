package dev.polyhedra.codegen.lower.guard;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Bounds on each subscript of the elements that a region accesses in one array. They hold for all
 * parameters, and mean nothing where no element is accessed.
 */
public final class Box {
  private final List<Limit> negatedLows = new ArrayList<>();
  private final List<Limit> highs = new ArrayList<>();

  /** Computes the box. It lacks the subscripts that pick a row from a table. */
  public Box(Scop scop, ScopArray array) {
    this(array.tuple().size() - array.layout().picks(), accessed(scop, array));
  }

  /** Computes the box around any sets of that many dimensions. */
  public Box(int rank, List<IntegerSet> parts) {
    for (int d = 0; d < rank; d++) {
      negatedLows.add(new Limit());
      highs.add(new Limit());
    }
    for (IntegerSet part : parts) {
      include(part.withoutFloors());
    }
  }

  private static List<IntegerSet> accessed(Scop scop, ScopArray array) {
    List<IntegerSet> parts = new ArrayList<>();
    int picks = array.layout().picks();
    for (IntegerSet part :
        array.tuple().size() > 0 ? scop.elements(array) : List.<IntegerSet>of()) {
      parts.add(picks == 0 ? part : part.projectOut(0, picks));
    }
    return parts;
  }

  private void include(IntegerSet elements) {
    int rank = elements.dimensions();
    for (IntegerSet piece : elements.pieces()) {
      for (int d = 0; d < rank; d++) {
        IntegerSet line = piece.shadow(d + 1, rank - d - 1).shadow(0, d).removeRedundancies();
        for (List<Constraint> constraints : line.constraints()) {
          negatedLows.get(d).include(upperBounds(constraints, d, -1));
          highs.get(d).include(upperBounds(constraints, d, 1));
        }
      }
    }
  }

  /**
   * Returns the upper bounds on {@code sign * x}: {@code rest - c x >= 0} gives {@code rest / c}.
   */
  private static List<Affine> upperBounds(List<Constraint> constraints, int dimension, int sign) {
    List<Affine> bounds = new ArrayList<>();
    for (Constraint constraint : constraints) {
      Affine expression = constraint.expression();
      if (constraint.isEquality() && expression.coefficient(dimension).signum() == sign) {
        expression = expression.negate();
      }
      BigInteger coefficient = expression.coefficient(dimension);
      Affine rest = expression.minus(Affine.dimension(dimension).times(coefficient));
      if (coefficient.signum() == -sign && !rest.involves(dimension)) {
        bounds.add(rest.floorDivide(coefficient.abs()));
      }
    }
    if (bounds.isEmpty()) {
      throw new OverflowException(); // the subscript grows without limit
    }
    return bounds;
  }

  /** Returns some of what holds for a value from {@link #low} to {@link #high}. */
  public List<Constraint> facts(int dimension, Affine value) {
    List<Constraint> facts = new ArrayList<>();
    for (Affine bound : negatedLows.get(dimension).bounds()) {
      facts.add(value.negate().atMost(bound));
    }
    for (Affine bound : highs.get(dimension).bounds()) {
      facts.add(value.atMost(bound));
    }
    return facts;
  }

  /** Returns whether the least values in two boxes plainly differ by no more than a distance. */
  boolean startsWithin(int distance, Box other, int dimension) {
    return negatedLows.get(dimension).isWithin(distance, other.negatedLows.get(dimension));
  }

  /** Returns the least value of a subscript. */
  public Expr low(int dimension, Arithmetic arithmetic) {
    return negatedLows.get(dimension).value(-1, 0, arithmetic);
  }

  /** Returns the greatest value of a subscript, plus an offset. */
  public Expr high(int dimension, long offset, Arithmetic arithmetic) {
    return highs.get(dimension).value(1, offset, arithmetic);
  }
}
