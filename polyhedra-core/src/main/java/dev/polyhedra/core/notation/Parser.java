package dev.polyhedra.core.notation;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.notation.Tokens.Kind;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads sets, maps and their unions in isl's notation. Constraints are only normalised: no solver
 * runs, unless a quantifier is negated.
 */
public final class Parser {
  private static final int MAX_VARIABLES = 1000;

  private final Tokens tokens;
  private final Map<String, Affine> scope = new HashMap<>();
  private final FormulaParser formulas;
  private final List<String> parameters = new ArrayList<>();
  private final List<Formula> conditions = new ArrayList<>();
  private int dimensions;

  private Parser(Tokens tokens) {
    this.tokens = tokens;
    this.formulas = new FormulaParser(tokens, scope);
  }

  /** Reads a text that holds only sets, or only maps, and returns a relation for each space. */
  public static List<Relation> parse(String text, boolean maps) {
    Tokens tokens = new Tokens(text);
    List<Relation> relations = parse(tokens, maps);
    tokens.expectEnd();
    return relations;
  }

  /** Reads a union of sets, or one of maps. */
  public static List<Relation> parse(Tokens tokens, boolean maps) {
    int offset = tokens.offset();
    List<Relation> relations = parse(tokens);
    if (!relations.isEmpty() && relations.get(0).space().isMap() != maps) {
      throw new NotationException(
          maps ? "expected a map but found a set" : "expected a set but found a map", offset);
    }
    return relations;
  }

  /** Reads a text that holds one set, or one map. */
  public static Relation parseOne(String text, boolean map) {
    List<Relation> relations = parse(text, map);
    if (relations.size() != 1) {
      throw new NotationException("expected one space but found " + relations.size(), 0);
    }
    return relations.get(0);
  }

  /** Reads {@code (parameters '->')? '{' piece (';' piece)* '}'}, as a relation for each space. */
  public static List<Relation> parse(Tokens tokens) {
    return new Parser(tokens).union();
  }

  private List<Relation> union() {
    if (tokens.accept("[")) {
      parameters();
    }
    tokens.expect("{");
    Map<String, Affine> outerScope = new HashMap<>(scope);
    int outerConditions = conditions.size();
    Map<List<Tuple>, List<Relation>> pieces = new LinkedHashMap<>();
    Boolean maps = null;
    while (!tokens.accept("}")) {
      int offset = tokens.offset();
      Relation piece = piece();
      Space space = piece.space();
      if (maps != null && maps != space.isMap()) {
        throw new NotationException("sets and maps cannot be mixed", offset);
      }
      maps = space.isMap();
      pieces
          .computeIfAbsent(List.of(space.domain(), space.range()), key -> new ArrayList<>())
          .add(piece);
      scope.clear();
      scope.putAll(outerScope);
      conditions.subList(outerConditions, conditions.size()).clear();
      if (!tokens.accept(";") && !tokens.at("}")) {
        throw tokens.expected("';' or '}'");
      }
    }
    List<Relation> relations = new ArrayList<>();
    for (List<Relation> parts : pieces.values()) {
      relations.add(Relation.union(parts.get(0).space(), parts));
    }
    return relations;
  }

  private void parameters() {
    while (!tokens.accept("]")) {
      if (!parameters.isEmpty()) {
        tokens.expect(",");
      }
      int offset = tokens.offset();
      String name = tokens.name();
      if (scope.put(name, Affine.parameter(name)) != null) {
        throw new NotationException("'" + name + "' is declared twice", offset);
      }
      parameters.add(name);
      checkSize();
      if (tokens.accept("=")) {
        conditions.add(formulas.valueOrRange(Term.of(Affine.parameter(name))));
      }
    }
    tokens.expect("->");
  }

  /** {@code piece := (tuple ('->' tuple)?)? ((':' | '|') formula?)?} */
  private Relation piece() {
    dimensions = 0;
    Tuple first = tokens.at(":") ? Tuple.NONE : tuple();
    Space space =
        tokens.accept("->")
            ? new Space(parameters, first, tuple())
            : new Space(parameters, Tuple.NONE, first);
    if ((tokens.accept(":") || tokens.accept("or")) && !tokens.at("}") && !tokens.at(";")) {
      conditions.add(formulas.formula());
    }
    return new Formula.And(conditions).toRelation(space);
  }

  /** {@code tuple := name? '[' tuple '->' tuple ']' | name? ('[' elements ']')+} */
  private Tuple tuple() {
    tokens.enter();
    String name = isTupleName() ? withoutPrimes(tokens.next().source()) : "";
    tokens.expect("[");
    if (tokens.at("[") || isTupleName()) {
      Tuple domain = tuple();
      tokens.expect("->");
      Tuple pair = Tuple.wrap(domain, tuple()).withName(name);
      tokens.expect("]");
      return tokens.leave(pair);
    }
    List<String> names = new ArrayList<>();
    do {
      if (!tokens.at("]")) {
        do {
          names.add(element());
        } while (tokens.accept(","));
      }
      tokens.expect("]");
    } while (tokens.accept("["));
    return tokens.leave(Tuple.of(name, names));
  }

  private boolean isTupleName() {
    String text = tokens.peek(0).source();
    return tokens.peek(1).text().equals("[")
        && (text.charAt(0) == '_' || Character.isLetter(text.charAt(0)));
  }

  /** Reads one dimension, and returns its name, if it has one. A new name binds. */
  private String element() {
    Affine dimension = Affine.dimension(dimensions++);
    checkSize();
    Tokens.Token token = tokens.peek(0);
    boolean binds = token.kind() == Kind.NAME && !scope.containsKey(token.text());
    if (binds) {
      tokens.next();
    }
    if (binds ? tokens.accept("=") : !tokens.accept("*")) {
      conditions.add(formulas.valueOrRange(Term.of(dimension)));
    }
    if (binds) {
      scope.put(token.text(), dimension);
    }
    return binds ? withoutPrimes(token.text()) : "";
  }

  private void checkSize() {
    if (parameters.size() + dimensions > MAX_VARIABLES) {
      throw new NotationException(
          "more than " + MAX_VARIABLES + " parameters and dimensions", tokens.offset());
    }
  }

  private static String withoutPrimes(String name) {
    return name.replace("'", "");
  }
}
