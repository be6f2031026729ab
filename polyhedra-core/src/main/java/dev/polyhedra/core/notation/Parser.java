package dev.polyhedra.core.notation;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.notation.Tokens.Kind;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Reads sets, maps and their unions in isl's notation, and the frame of whatever else is written in
 * pieces. Constraints are only normalised: no solver runs, unless a quantifier is negated or an
 * element is piecewise.
 */
public final class Parser {
  /** A value, and the set on which it holds. */
  record Piece<T>(Relation domain, T value) {}

  private final Tokens tokens;
  private final Map<String, Affine> scope = new HashMap<>();
  private final TermParser terms;
  private final FormulaParser formulas;
  private final ElementParser elements;
  private final List<String> parameters = new ArrayList<>();
  private final List<Formula> conditions = new ArrayList<>();
  private int dimensions;

  Parser(Tokens tokens) {
    this.tokens = tokens;
    terms = new TermParser(tokens, scope);
    formulas = new FormulaParser(tokens, scope, terms);
    elements =
        new ElementParser(
            tokens,
            terms,
            formulas,
            () -> new Space(parameters, Tuple.NONE, Tuple.anonymous(dimensions)));
  }

  /** Reads a text that holds only sets, or only maps, and returns a relation for each space. */
  public static List<Relation> parse(String text, boolean maps) {
    Tokens tokens = new Tokens(text);
    List<Relation> relations =
        tokens.atNumber() ? List.of(Matrices.parse(tokens, maps)) : parse(tokens, maps);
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
    Parser parser = new Parser(tokens);
    parser.parameters();
    Map<List<Tuple>, List<Relation>> pieces = new LinkedHashMap<>();
    parser.braces(() -> parser.piece(pieces));
    List<Relation> relations = new ArrayList<>();
    for (List<Relation> parts : pieces.values()) {
      relations.add(parts.size() == 1 ? parts.get(0) : Relation.union(parts.get(0).space(), parts));
    }
    return relations;
  }

  /** Reads parameters and pieces of the form {@code (tuple '->')? body (':' formula)?}. */
  static <T> List<Piece<T>> pieces(Tokens tokens, Function<Parser, T> body) {
    Parser parser = new Parser(tokens);
    parser.parameters();
    return parser.pieces(body);
  }

  <T> List<Piece<T>> pieces(Function<Parser, T> body) {
    List<Piece<T>> pieces = new ArrayList<>();
    braces(
        () -> {
          if (pieces.size() == Limits.PIECES) {
            throw new NotationException("more than " + Limits.PIECES + " pieces", tokens.offset());
          }
          Tuple inputs = Tuple.NONE;
          if (tokens.at(skipTuple(tokens, 0), "->")) {
            inputs = tuple(this::element);
            tokens.expect("->");
          }
          T value = body.apply(this);
          pieces.add(new Piece<>(condition(new Space(parameters, Tuple.NONE, inputs)), value));
        });
    return pieces;
  }

  /** Returns whether the text ahead is written in pieces whose values are no tuples. */
  public static boolean atPolynomial(Tokens tokens) {
    int ahead = tokens.at("[") ? tokens.skip(0) + 1 : 0;
    if (!tokens.at(ahead++, "{") || tokens.at(ahead + 1, "=") || atRational(tokens, ahead)) {
      return false;
    }
    int end = skipTuple(tokens, ahead);
    ahead = tokens.at(end, "->") ? end + 1 : ahead;
    return skipTuple(tokens, ahead) == ahead
        && !List.of(":", "|", "}").contains(tokens.peek(ahead).source());
  }

  private static boolean atRational(Tokens tokens, int ahead) {
    return tokens.at(ahead + 1, ":") && tokens.peek(ahead).text().equalsIgnoreCase("rat");
  }

  /** Returns the distance to what follows the tuple that many places ahead, if one is there. */
  private static int skipTuple(Tokens tokens, int ahead) {
    int end = tokens.atWord(ahead) && tokens.at(ahead + 1, "[") ? ahead + 1 : ahead;
    while (tokens.at(end, "[")) {
      end = tokens.skip(end);
    }
    return end;
  }

  Tokens tokens() {
    return tokens;
  }

  /** Returns the reader of expressions in the names that are in scope. */
  TermParser terms() {
    return terms;
  }

  /** Reads {@code (parameters '->')?}. */
  void parameters() {
    if (tokens.at("[") && (tokens.at(tokens.skip(0), "->") || !atTupleOfPieces())) {
      parameterTuple();
      tokens.expect("->");
    }
  }

  private boolean atTupleOfPieces() {
    return tokens.at(1, "{") || tokens.at(1, "[") || tokens.at(1, "]") || tokens.at(2, "[");
  }

  private void parameterTuple() {
    tokens.expect("[");
    Set<String> keywords = new HashSet<>();
    for (boolean first = true; !tokens.accept("]"); first = false) {
      if (!first) {
        tokens.expect(",");
      }
      int offset = tokens.offset();
      if (tokens.peek(0).kind() != Kind.NAME) {
        keywords.add(tokens.peek(0).source());
      }
      String name = tokens.word().intern();
      if (scope.put(name, Affine.parameter(name)) != null) {
        throw new NotationException("'" + name + "' is declared twice", offset);
      }
      parameters.add(name);
      checkSize(0);
      if (tokens.accept("=")) {
        conditions.add(elements.valueOrRange(Term.of(Affine.parameter(name))));
      }
    }
    if (!keywords.isEmpty()) {
      tokens.demote(keywords);
    }
  }

  /** Returns a parser for a part of the text, which starts with the parameters of this one. */
  Parser nested() {
    Parser nested = new Parser(tokens);
    nested.scope.putAll(scope);
    nested.parameters.addAll(parameters);
    nested.conditions.addAll(conditions);
    if (tokens.at("[")) { // isl repeats the parameters
      Parser own = new Parser(tokens);
      own.parameters();
      own.parameters.removeAll(parameters);
      nested.scope.putAll(own.scope);
      nested.parameters.addAll(own.parameters);
      nested.conditions.addAll(own.conditions);
    }
    return nested;
  }

  /** Reads the pieces between braces. Each has its own names and conditions. */
  void braces(Runnable piece) {
    tokens.expect("{");
    if (tokens.peek(0).text().equals("Sym") && tokens.at(1, "=")) {
      tokens.next();
      tokens.next();
      parameterTuple();
    }
    Map<String, Affine> outerScope = new HashMap<>(scope);
    int outerConditions = conditions.size();
    while (!tokens.accept("}")) {
      if (atRational(tokens, 0) && !scope.containsKey("rat")) {
        throw new NotationException(
            "rational sets (rat:) are not supported: all points are integers", tokens.offset());
      }
      dimensions = 0;
      piece.run();
      if (!tokens.accept(";") && !tokens.at("}")) {
        throw tokens.expected("';' or '}'");
      }
      if (!tokens.at("}")) {
        scope.clear();
        scope.putAll(outerScope);
        conditions.subList(outerConditions, conditions.size()).clear();
      }
    }
  }

  /** {@code piece := (tuple ('->' tuple)?)? condition} */
  void piece(Map<List<Tuple>, List<Relation>> pieces) {
    int offset = tokens.offset();
    Tuple first = tokens.at(":") ? Tuple.NONE : tuple(this::element);
    Space space =
        tokens.accept("->")
            ? new Space(parameters, first, tuple(this::element))
            : new Space(parameters, Tuple.NONE, first);
    if (!pieces.isEmpty() && pieces.keySet().iterator().next().get(0).isNone() == space.isMap()) {
      throw new NotationException("sets and maps cannot be mixed", offset);
    }
    pieces
        .computeIfAbsent(List.of(space.domain(), space.range()), key -> new ArrayList<>())
        .add(condition(space));
  }

  /** {@code condition := ((':' | '|') formula?)?}, with what the tuples have said. */
  private Relation condition(Space space) {
    if ((tokens.accept(":") || tokens.accept("or")) && !tokens.at("}") && !tokens.at(";")) {
      conditions.add(formulas.formula());
    }
    return new Formula.And(conditions).toRelation(space, tokens);
  }

  /**
   * {@code tuple := name? '[' tuple '->' tuple ']' | name? ('[' elements ']')+}
   *
   * @param element reads one dimension, and returns its name, if it has one
   */
  Tuple tuple(Supplier<String> element) {
    tokens.enter();
    String name = isTupleName() ? withoutPrimes(tokens.next().source()).intern() : "";
    tokens.expect("[");
    if (isTupleName() || (tokens.at("[") && !tokens.at(tokens.skip(0) + 1, "{"))) {
      Tuple domain = tuple(element);
      tokens.expect("->");
      Tuple pair = Tuple.wrap(domain, tuple(element)).withName(name);
      tokens.expect("]");
      return tokens.leave(pair);
    }
    List<String> names = new ArrayList<>();
    do {
      if (!tokens.at("]")) {
        do {
          names.add(element.get());
          checkSize(names.size());
        } while (tokens.accept(","));
      }
      tokens.expect("]");
    } while (tokens.accept("["));
    return tokens.leave(Tuple.of(name, names));
  }

  private boolean isTupleName() {
    return tokens.at(1, "[") && tokens.atWord(0);
  }

  private boolean atNewName() {
    Tokens.Token token = tokens.peek(0);
    return token.kind() == Kind.NAME
        && !scope.containsKey(token.text())
        && !TermParser.isSpecial(token.text());
  }

  /** Reads one dimension, and returns its name, if it has one. A new name binds. */
  private String element() {
    Affine dimension = Affine.dimension(dimensions++);
    boolean binds = atNewName();
    String name = binds ? tokens.next().text() : "";
    if (binds ? tokens.accept("=") : !tokens.accept("*")) {
      conditions.add(elements.valueOrRange(Term.of(dimension)));
    }
    if (binds) {
      scope.put(name, dimension);
    }
    return withoutPrimes(name);
  }

  /** Reads one output of a function, {@code (name '=')? value}, whose name binds nothing. */
  Term output() {
    if (atNewName() && tokens.at(1, "=")) {
      tokens.next();
      tokens.next();
    }
    return elements.value();
  }

  private void checkSize(int tupleSize) {
    if (parameters.size() + Math.max(dimensions, tupleSize) > Limits.VARIABLES) {
      throw new NotationException(
          "more than " + Limits.VARIABLES + " parameters and dimensions", tokens.offset());
    }
  }

  private static String withoutPrimes(String name) {
    return name.replace("'", "");
  }
}
