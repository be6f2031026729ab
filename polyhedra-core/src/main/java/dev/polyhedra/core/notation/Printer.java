package dev.polyhedra.core.notation;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.relation.Decoder;
import dev.polyhedra.core.relation.Piecewise;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Space;
import dev.polyhedra.core.solver.Polyhedron;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Writes relations and functions in isl's notation. */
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
    Set<String> parameters = parameters(relations);
    List<String> pieces = new ArrayList<>();
    for (Relation relation : relations) {
      if (relation.pieces().isEmpty()) {
        pieces.add(new Printer(relation.space(), parameters).tuples() + ": false");
      }
      for (Polyhedron piece : relation.pieces()) {
        pieces.add(new Printer(relation.space(), parameters).piece(piece));
      }
    }
    return enclose(parameters, pieces);
  }

  /** Returns the text of a function. */
  public static String print(Piecewise function) {
    List<Relation> domains = new ArrayList<>();
    for (Piecewise.Piece piece : function.pieces()) {
      domains.add(piece.domain());
    }
    return print(domains, (index, names) -> values(function.pieces().get(index), names));
  }

  /**
   * Returns the text of a value on each of some sets, none of them plainly empty.
   *
   * @param value gives the text of a value from the index of its set and the dimensions' names
   */
  static String print(List<Relation> domains, BiFunction<Integer, List<String>, String> value) {
    Set<String> parameters = parameters(domains);
    List<String> pieces = new ArrayList<>();
    for (int index = 0; index < domains.size(); index++) {
      Space space = domains.get(index).space();
      List<String> cases = new ArrayList<>();
      for (Polyhedron piece : domains.get(index).pieces()) {
        Printer printer = new Printer(space, parameters);
        printer.decode(piece);
        cases.add(printer.constraints.isEmpty() ? "true" : printer.formula());
      }
      Printer head = new Printer(space, parameters);
      String inputs = space.range().isNone() ? "" : head.tuples() + "-> ";
      String condition =
          cases.size() == 1 ? cases.get(0) : "(" + String.join(") or (", cases) + ")";
      pieces.add(
          inputs
              + value.apply(index, head.names)
              + (cases.contains("true") ? "" : " : " + condition));
    }
    return enclose(parameters, pieces);
  }

  private static String values(Piecewise.Piece piece, List<String> names) {
    List<String> texts = new ArrayList<>();
    for (Affine numerator : piece.numerators()) {
      Piecewise.Piece alone =
          new Piecewise.Piece(
              piece.domain(), piece.range(), List.of(numerator), piece.denominator());
      Affine reduced = alone.numerators().get(0);
      String text = reduced.toString(names);
      boolean whole = alone.denominator().equals(BigInteger.ONE);
      boolean simple = reduced.isConstant() || Tokens.isName(text);
      texts.add(whole ? text : (simple ? text : "(" + text + ")") + "/" + alone.denominator());
    }
    return tuple(piece.range(), texts.iterator()::next);
  }

  private static Set<String> parameters(Collection<Relation> relations) {
    Set<String> parameters = new LinkedHashSet<>();
    for (Relation relation : relations) {
      parameters.addAll(relation.space().parameters());
    }
    return parameters;
  }

  private static String enclose(Set<String> parameters, List<String> pieces) {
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

  private void decode(Polyhedron piece) {
    Decoder decoder = Decoder.of(space, piece);
    for (int i = 0; names.size() < decoder.dimensions(); i++) {
      declare("", "e" + i);
    }
    constraints.addAll(decoder.constraints());
  }

  private String piece(Polyhedron piece) {
    decode(piece);
    String tuples = tuples();
    if (constraints.isEmpty()) {
      return tuples.isEmpty() ? ": true" : tuples.strip();
    }
    return tuples + ": " + formula();
  }

  private String formula() {
    String formula = Comparisons.print(constraints, names);
    int dimensions = space.width() - space.firstInput();
    String quantified = String.join(", ", names.subList(dimensions, names.size()));
    return quantified.isEmpty() ? formula : "exists (" + quantified + " : " + formula + ")";
  }

  private String tuples() {
    if (space.range().isNone()) {
      return "";
    }
    Supplier<String> elements = () -> element(nextDimension++);
    String inputs = space.isMap() ? tuple(space.domain(), elements) + " -> " : "";
    return inputs + tuple(space.range(), elements) + " ";
  }

  private static String tuple(Tuple tuple, Supplier<String> elements) {
    if (tuple.isWrapped()) {
      String pair = tuple(tuple.domain(), elements) + " -> " + tuple(tuple.range(), elements);
      return tuple.name() + "[" + pair + "]";
    }
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < tuple.size(); i++) {
      texts.add(elements.get());
    }
    return tuple.name() + "[" + String.join(", ", texts) + "]";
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
