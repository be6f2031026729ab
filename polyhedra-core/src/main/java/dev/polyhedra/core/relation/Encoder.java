package dev.polyhedra.core.relation;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.solver.Polyhedron;
import dev.polyhedra.core.solver.Region;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Turns expressions into rows, with a local for each floor. */
final class Encoder {
  private final Space space;
  private final List<Atom> floors = new ArrayList<>();
  private final List<Row> equalities = new ArrayList<>();
  private final List<Row> inequalities = new ArrayList<>();

  private Encoder(Space space) {
    this.space = space;
  }

  /** Returns the relation of the constraints, in a space extended by the parameters they name. */
  static Relation encode(Space space, List<Constraint> constraints) {
    List<String> named = new ArrayList<>();
    for (Constraint constraint : constraints) {
      named.addAll(constraint.expression().parameters());
    }
    Encoder encoder = new Encoder(space.including(named));
    for (Constraint constraint : constraints) {
      Row row = encoder.row(constraint.expression());
      (constraint.isEquality() ? encoder.equalities : encoder.inequalities).add(row);
    }

    int width = encoder.space.width() + encoder.floors.size();
    return Relation.of(
        encoder.space, new Polyhedron(width, encoder.equalities, encoder.inequalities));
  }

  /** Returns a space extended by the parameters of expressions, whose dimensions it must have. */
  static Space spaceFor(Space space, List<Affine> expressions) {
    List<String> named = new ArrayList<>();
    for (Affine expression : expressions) {
      named.addAll(expression.parameters());
    }
    Encoder encoder = new Encoder(space.including(named));
    for (Affine expression : expressions) {
      encoder.row(expression);
    }
    return encoder.space;
  }

  private Row row(Affine expression) {
    List<Atom> atoms = expression.atoms();
    int[] columns = new int[atoms.size() + 1];
    BigInteger[] entries = new BigInteger[columns.length];
    entries[0] = expression.constantTerm();
    for (int i = 1; i < columns.length; i++) {
      columns[i] = column(atoms.get(i - 1));
      entries[i] = expression.coefficient(atoms.get(i - 1));
    }
    return Row.of(entries).move(columns);
  }

  private int column(Atom atom) {
    if (!(atom instanceof Atom.Floor floor)) {
      return space.columnOf(atom);
    }
    Meter.current().spend(floors.size() / 4); // for the search, and for rows this wide
    if (!floors.contains(floor)) {
      Row numerator = row(floor.numerator());
      Row remainder = numerator.with(space.width() + floors.size(), floor.denominator().negate());
      floors.add(floor);
      inequalities.add(remainder);
      inequalities.add(Region.upperBound(remainder));
    }
    return space.width() + floors.indexOf(floor);
  }
}
