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

  Decoder(List<String> parameters, Region region) {
    this.region = region;
    columns = new Affine[region.conditions().width()];
    columns[0] = Affine.constant(1);
    int dimensions = 0;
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

  /** Returns the decoder of one piece of a relation, as it is. */
  public static Decoder of(Space space, Polyhedron piece) {
    return new Decoder(space.parameters(), Floors.find(piece, space.width()));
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

  /** Returns how many of the dimensions, at the end, are existentially quantified. */
  public int quantified() {
    return columns.length - region.floorsEnd();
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
