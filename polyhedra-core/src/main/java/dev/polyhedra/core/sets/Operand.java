package dev.polyhedra.core.sets;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.affine.Value;
import dev.polyhedra.core.notation.FunctionParser;
import dev.polyhedra.core.notation.Parser;
import dev.polyhedra.core.notation.Tokens;
import dev.polyhedra.core.relation.Piecewise;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Union;
import java.util.List;

/**
 * What a call of the calculator wants as an operand. That decides how text is read: {@code { [i] ->
 * [i/2] }} is a map of the even numbers, or a function with fractions.
 */
enum Operand {
  RELATION("a set or a map"),
  SETS("a set"),
  SET("a set in one space"),
  MAPS("a map"),
  FUNCTION("a function"),
  POLYNOMIAL("a quasi-polynomial"),
  FOLD("a fold"),
  CLOSURE("a closure, a power or path lengths"),
  INTEGER("an integer of at most 64 bits"),
  POSITION("a position or a count, below 1024"),
  NAME("a name");

  private final String description;

  Operand(String description) {
    this.description = description;
  }

  /** Reads a literal. */
  Object parse(Tokens tokens) {
    if (this == NAME) {
      return tokens.name();
    }
    if (tokens.atNumber() || tokens.at(0, "-")) {
      return FunctionParser.parseValue(tokens);
    }
    if (this == POLYNOMIAL || this == FOLD || Parser.atPolynomial(tokens)) {
      return QuasiPolynomial.parse(tokens);
    }
    if (this == FUNCTION || FunctionParser.atBand(tokens)) {
      return new PiecewiseAffine(FunctionParser.parse(tokens));
    }
    List<Relation> relations = this == MAPS ? Parser.parse(tokens, true) : Parser.parse(tokens);
    boolean maps = !relations.isEmpty() && relations.get(0).space().isMap();
    if (relations.size() == 1) {
      return maps ? new IntegerMap(relations.get(0)) : new IntegerSet(relations.get(0));
    }
    return maps ? new UnionMap(new Union(relations)) : new UnionSet(new Union(relations));
  }

  /** Returns the value of a name that was given none. */
  static Object constant(String name, int offset) {
    if (List.of("infty", "NaN").contains(name)) {
      return Value.parse(name);
    }
    throw new NotationException("'" + name + "' has no value", offset);
  }

  /** Returns whether a value is of this kind. */
  boolean includes(Object value) {
    return switch (this) {
      case RELATION -> value instanceof Presburger<?>;
      case SETS -> value instanceof IntegerSet || value instanceof UnionSet;
      case SET -> value instanceof IntegerSet;
      case MAPS -> value instanceof PresburgerMap<?, ?>;
      case FUNCTION -> value instanceof PiecewiseAffine;
      case POLYNOMIAL -> value instanceof QuasiPolynomial;
      case FOLD -> value instanceof Fold;
      case CLOSURE -> value instanceof Approximation<?>;
      case INTEGER -> value instanceof Value v && v.isInteger() && v.numerator().bitLength() < 64;
      case POSITION -> INTEGER.includes(value) && ((Value) value).numerator().bitLength() <= 10;
      case NAME -> value instanceof String;
    };
  }

  /** Returns a value as one of this kind, where that loses nothing. */
  Object convert(Object value, int offset) {
    if (includes(value)) {
      return value;
    }
    if (value instanceof Approximation<?> closure) {
      return convert(closure.map(), offset);
    }
    boolean nothing = value instanceof Presburger<?> p && p.members().isEmpty();
    if (nothing && (this == MAPS || this == SETS)) {
      return this == MAPS ? UnionMap.empty() : UnionSet.empty();
    }
    if (this == SET && value instanceof UnionSet sets && sets.members().size() == 1) {
      return sets.sets().get(0);
    }
    if ((this == MAPS || this == RELATION) && value instanceof PiecewiseAffine function) {
      return function.toMap();
    }
    if (this == FUNCTION && value instanceof Presburger<?> graph && isFunction(graph)) {
      return graph.lexMinFunction();
    }
    if (this == FUNCTION && value instanceof Value number && number.isFinite()) {
      List<Affine> numerator = List.of(Affine.constant(number.numerator()));
      Relation everywhere = IntegerSet.universe(Tuple.NONE).relation;
      return new PiecewiseAffine(
          Piecewise.of(everywhere, Tuple.anonymous(1), numerator, number.denominator()));
    }
    if (this == POLYNOMIAL && value instanceof Value number) {
      return QuasiPolynomial.of(IntegerSet.universe(Tuple.NONE), Affine.constant(1)).times(number);
    }
    throw new NotationException("expected " + description, offset);
  }

  /** A set is a function of the parameters if it has one point for each. */
  private static boolean isFunction(Presburger<?> graph) {
    if (graph instanceof PresburgerMap<?, ?> map) {
      return map.isSingleValued();
    }
    UnionSet points = Operations.sets(graph);
    return points.product(points).unwrap().isIdentity();
  }
}
