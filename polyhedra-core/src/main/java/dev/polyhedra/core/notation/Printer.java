package dev.polyhedra.core.notation;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.relation.Decoder;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Space;
import dev.polyhedra.core.solver.Polyhedron;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Writes relations in isl's notation. */
public final class Printer {
  private final Space space;
  private final Set<String> parameters;
  private final List<String> names = new ArrayList<>();
  private final List<Constraint> constraints = new ArrayList<>();
  private int nextDimension;

  private Printer(Space space, Set<String> parameters) {
    this.space = space;
    this.parameters = parameters;
    for (int i = 0; i < space.domain().size(); i++) {
      declare(space.domain().dimensionName(i), "i" + i);
    }
    for (int i = 0; i < space.range().size(); i++) {
      declare(space.range().dimensionName(i), (space.isMap() ? "o" : "i") + i);
    }
  }

  /** Returns the text of relations in any spaces. An empty relation keeps its space. */
  public static String print(Collection<Relation> relations) {
    Set<String> parameters = new LinkedHashSet<>();
    for (Relation relation : relations) {
      parameters.addAll(relation.space().parameters());
    }
    List<String> pieces = new ArrayList<>();
    for (Relation relation : relations) {
      if (relation.pieces().isEmpty()) {
        pieces.add(new Printer(relation.space(), parameters).tuples() + ": false");
      }
      for (Polyhedron piece : relation.pieces()) {
        pieces.add(new Printer(relation.space(), parameters).piece(piece));
      }
    }
    String body = pieces.isEmpty() ? "{ }" : "{ " + String.join("; ", pieces) + " }";
    return parameters.isEmpty() ? body : "[" + String.join(", ", parameters) + "] -> " + body;
  }

  private void declare(String wanted, String fallback) {
    String name = Tokens.isName(wanted) ? wanted : fallback;
    while (names.contains(name) || parameters.contains(name)) {
      name += "'";
    }
    names.add(name);
  }

  private String piece(Polyhedron piece) {
    Decoder decoder = Decoder.of(space, piece);
    int dimensions = names.size();
    for (int i = 0; i < decoder.dimensions() - dimensions; i++) {
      declare("", "e" + i);
    }
    constraints.addAll(decoder.constraints());
    String tuples = tuples();
    if (constraints.isEmpty()) {
      return tuples.isEmpty() ? ": true" : tuples.strip();
    }
    String formula = Comparisons.print(constraints, names);
    String quantified = String.join(", ", names.subList(dimensions, names.size()));
    return tuples
        + ": "
        + (quantified.isEmpty() ? formula : "exists (" + quantified + " : " + formula + ")");
  }

  private String tuples() {
    if (space.range().isNone()) {
      return "";
    }
    return (space.isMap() ? tuple(space.domain()) + " -> " : "") + tuple(space.range()) + " ";
  }

  private String tuple(Tuple tuple) {
    if (tuple.isWrapped()) {
      return tuple.name() + "[" + tuple(tuple.domain()) + " -> " + tuple(tuple.range()) + "]";
    }
    List<String> elements = new ArrayList<>();
    for (int i = 0; i < tuple.size(); i++) {
      elements.add(element(nextDimension++));
    }
    return tuple.name() + "[" + String.join(", ", elements) + "]";
  }

  /** Returns a dimension's name, or its value if that is all that is said of it. */
  private String element(int dimension) {
    List<Constraint> uses = new ArrayList<>();
    for (Constraint constraint : constraints) {
      if (constraint.expression().involves(dimension)) {
        uses.add(constraint);
      }
    }
    if (uses.size() == 1 && uses.get(0).isEquality()) {
      Affine expression = uses.get(0).expression();
      List<Atom> atoms = expression.atoms();
      BigInteger coefficient = expression.coefficient(dimension);
      if (atoms.get(atoms.size() - 1).equals(new Atom.Dimension(dimension))
          && coefficient.abs().equals(BigInteger.ONE)) {
        constraints.remove(uses.get(0));
        return Affine.dimension(dimension).minus(expression.times(coefficient)).toString(names);
      }
    }
    return names.get(dimension);
  }
}
