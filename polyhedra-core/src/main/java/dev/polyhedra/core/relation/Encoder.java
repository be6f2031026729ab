package dev.polyhedra.core.relation;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.arith.Row;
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
      collectParameters(constraint.expression(), named);
    }
    Encoder encoder = new Encoder(space.including(named));
    for (Constraint constraint : constraints) {
      Row row = encoder.row(constraint.expression());
      (constraint.isEquality() ? encoder.equalities : encoder.inequalities).add(row);
    }
    Pieces pieces = new Pieces(encoder.space);
    int width = encoder.space.width() + encoder.floors.size();
    pieces.add(new Polyhedron(width, encoder.equalities, encoder.inequalities));
    return pieces.toRelation();
  }

  /** Returns a space extended by the parameters of expressions, whose dimensions it must have. */
  static Space spaceFor(Space space, List<Affine> expressions) {
    List<String> named = new ArrayList<>();
    for (Affine expression : expressions) {
      collectParameters(expression, named);
    }
    Encoder encoder = new Encoder(space.including(named));
    for (Affine expression : expressions) {
      encoder.row(expression);
    }
    return encoder.space;
  }

  private static void collectParameters(Affine expression, List<String> names) {
    for (Atom atom : expression.atoms()) {
      if (atom instanceof Atom.Parameter parameter) {
        names.add(parameter.name());
      } else if (atom instanceof Atom.Floor floor) {
        collectParameters(floor.numerator(), names);
      }
    }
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
    if (atom instanceof Atom.Parameter parameter) {
      return 1 + space.parameters().indexOf(parameter.name());
    }
    if (atom instanceof Atom.Dimension dimension) {
      int column = space.firstInput() + dimension.position();
      if (dimension.position() < 0 || column >= space.width()) {
        throw new SpaceMismatchException(space + " has no dimension " + dimension.position());
      }
      return column;
    }
    Budget.current().spend(floors.size() / 4); // for the search, and for rows this wide
    if (atom instanceof Atom.Floor floor && !floors.contains(floor)) {
      Row numerator = row(floor.numerator());
      Row remainder = numerator.with(space.width() + floors.size(), floor.denominator().negate());
      floors.add(floor);
      inequalities.add(remainder);
      inequalities.add(Region.upperBound(remainder));
    }
    return space.width() + floors.indexOf(atom);
  }
}
