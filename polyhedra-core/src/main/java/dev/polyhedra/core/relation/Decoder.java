package dev.polyhedra.core.relation;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.solver.Polyhedron;
import dev.polyhedra.core.solver.Region;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Turns the rows of a region into expressions. Quantified columns become further dimensions. */
public final class Decoder {
  private final Region region;
  private final Affine[] columns;
  private final List<Row> inequalities;
  private int dimensions;

  Decoder(List<String> parameters, Region region) {
    this.region = region;
    inequalities = new ArrayList<>(region.conditions().inequalities());
    columns = new Affine[region.conditions().width()];
    columns[0] = Affine.constant(1);
    for (int column = 1; column < columns.length; column++) {
      if (column <= parameters.size()) {
        columns[column] = Affine.parameter(parameters.get(column - 1));
      } else if (column < region.firstFloor()) {
        columns[column] = Affine.dimension(dimensions++);
      } else if (column < region.floorsEnd()) {
        Row remainder = region.remainders().get(column - region.firstFloor());
        Affine numerator = expression(remainder.with(column, BigInteger.ZERO));
        columns[column] = numerator.floorDivide(remainder.get(column).negate());
      } else {
        columns[column] = quantified(column);
      }
    }
  }

  /** Returns the decoder of one piece of a relation, as it is. */
  public static Decoder of(Space space, Polyhedron piece) {
    return new Decoder(space.parameters(), Floors.find(piece, space.width()));
  }

  /** A local with just one bound on each side may as well be the least integer that meets them. */
  private Affine quantified(int column) {
    List<Row> bounds = region.conditions().halfSpaces();
    bounds.removeIf(row -> row.sign(column) == 0);
    if (bounds.size() != 2
        || !bounds.get(0).isOppositeTo(bounds.get(1))
        || bounds.get(0).last() > column) {
      return Affine.dimension(dimensions++);
    }
    Row lower = bounds.get(bounds.get(0).sign(column) > 0 ? 0 : 1);
    inequalities.remove(lower);
    BigInteger divisor = lower.get(column);
    Affine least = expression(lower.with(column, BigInteger.ZERO)).negate();
    return least.ceilDivide(divisor);
  }

  /** Returns the constraints of a polyhedron whose columns are all dimensions. */
  public static List<Constraint> constraints(Polyhedron polyhedron) {
    return new Decoder(List.of(), new Region(polyhedron.width(), List.of(), polyhedron))
        .constraints();
  }

  /** Returns a relation as a disjunction of conjunctions, without quantifiers. */
  public static List<List<Constraint>> constraints(Relation relation) {
    List<List<Constraint>> disjuncts = new ArrayList<>();
    for (Region region : Quantifiers.eliminate(relation)) {
      disjuncts.add(new Decoder(relation.space().parameters(), region).constraints());
    }
    return disjuncts;
  }

  /** Returns the region's conditions. */
  public List<Constraint> constraints() {
    List<Constraint> constraints = new ArrayList<>();
    for (Row row : region.conditions().equalities()) {
      constraints.add(Constraint.zero(expression(row)));
    }
    for (Row row : inequalities) {
      constraints.add(Constraint.nonNegative(expression(row)));
    }
    return constraints;
  }

  /** Returns the number of dimensions, the quantified ones included. */
  public int dimensions() {
    return dimensions;
  }

  Affine expression(Row row) {
    Affine sum = Affine.constant(row.get(0));
    for (int column = 1; column <= row.last(); column++) {
      if (row.sign(column) != 0) {
        sum = sum.plus(columns[column].times(row.get(column)));
      }
    }
    return sum;
  }
}
