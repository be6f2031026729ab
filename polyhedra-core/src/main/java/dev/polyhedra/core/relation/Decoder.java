package dev.polyhedra.core.relation;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.solver.Polyhedron;
import dev.polyhedra.core.solver.Region;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Turns the rows of a region into expressions. Quantified columns become further dimensions. */
public final class Decoder {
  private final Region region;
  private final Affine[] columns;
  private int dimensions;

  Decoder(List<String> parameters, Region region) {
    this.region = region;
    columns = new Affine[region.conditions().width()];
    columns[0] = Affine.constant(1);
    for (int column = 1; column < columns.length; column++) {
      if (column <= parameters.size()) {
        columns[column] = Affine.parameter(parameters.get(column - 1));
      } else if (column < region.firstFloor() || column >= region.floorsEnd()) {
        columns[column] = Affine.dimension(dimensions++);
      } else {
        Row remainder = region.remainders().get(column - region.firstFloor());
        Affine numerator = expression(remainder.with(column, BigInteger.ZERO));
        columns[column] = numerator.floorDivide(remainder.get(column).negate());
      }
    }
  }

  /**
   * Returns the decoder of one piece of a relation, as it is. A local that only says what a
   * remainder is becomes a floor, even of locals that stay quantified.
   */
  public static Decoder of(Space space, Polyhedron piece) {
    Region region = Floors.find(piece, space.width());
    List<Integer> order = new ArrayList<>();
    int visible = space.width();
    for (int column = 0; column < region.conditions().width(); column++) {
      boolean stays = column >= region.floorsEnd() && uses(region.conditions(), column) > 2;
      order.add(stays ? visible++ : column, column);
    }
    if (visible > space.width()) {
      int[] columns = new int[order.size()];
      Arrays.setAll(columns, order::indexOf);
      region = Floors.find(region.polyhedron().move(columns, columns.length), visible);
    }
    return new Decoder(space.parameters(), region);
  }

  private static int uses(Polyhedron polyhedron, int column) {
    int uses = 0;
    for (Row row : polyhedron.halfSpaces()) {
      uses += Math.abs(row.sign(column));
    }
    return uses;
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
    for (Row row : region.conditions().inequalities()) {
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
