package dev.polyhedra.core.sets;

import static dev.polyhedra.core.sets.Operand.FOLD;
import static dev.polyhedra.core.sets.Operand.FUNCTION;
import static dev.polyhedra.core.sets.Operand.INTEGER;
import static dev.polyhedra.core.sets.Operand.MAPS;
import static dev.polyhedra.core.sets.Operand.NAME;
import static dev.polyhedra.core.sets.Operand.POLYNOMIAL;
import static dev.polyhedra.core.sets.Operand.POSITION;
import static dev.polyhedra.core.sets.Operand.SET;
import static dev.polyhedra.core.sets.Operand.SETS;
import static dev.polyhedra.core.sets.Operations.add;
import static dev.polyhedra.core.sets.Operations.any;
import static dev.polyhedra.core.sets.Operations.integer;
import static dev.polyhedra.core.sets.Operations.one;
import static dev.polyhedra.core.sets.Operations.position;
import static dev.polyhedra.core.sets.Operations.set;
import static dev.polyhedra.core.sets.Operations.sets;
import static dev.polyhedra.core.sets.Operations.two;

import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Value;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The calls of the calculator on affine functions, quasi-polynomials and folds. */
final class FunctionOperations {
  private interface Fixing<T> {
    T fix(T function, String parameter, BigInteger value);
  }

  private FunctionOperations() {}

  static void register() {
    functions();
    polynomials();
  }

  private static void functions() {
    unary("function", f -> f);
    one("map", MAPS, m -> m);
    unary("domain", PiecewiseAffine::domain);
    unary("range", PiecewiseAffine::range);
    unary("coalesce", PiecewiseAffine::coalesce);
    unary("neg", PiecewiseAffine::negate);
    unary("floor", PiecewiseAffine::floor);
    unary("ceil", PiecewiseAffine::ceil);
    binary("is_equal", PiecewiseAffine::isEqual);
    binary("add", PiecewiseAffine::plus);
    binary("sub", PiecewiseAffine::minus);
    binary("min", PiecewiseAffine::min);
    binary("max", PiecewiseAffine::max);
    binary("union_add", PiecewiseAffine::unionPlus);
    binary("or_else", PiecewiseAffine::orElse);
    binary("pullback", (f, g) -> g.andThen(f));
    binary("flat_range_product", PiecewiseAffine::concat);
    binary("eq_set", PiecewiseAffine::whereEqual);
    binary("ne_set", PiecewiseAffine::whereNotEqual);
    binary("lt_set", PiecewiseAffine::whereLess);
    binary("le_set", PiecewiseAffine::whereAtMost);
    binary("gt_set", (f, g) -> g.whereLess(f));
    binary("ge_set", (f, g) -> g.whereAtMost(f));
    two("scale", FUNCTION, INTEGER, (f, n) -> function(f).times(integer(n)));
    two("scale_down", FUNCTION, INTEGER, (f, n) -> function(f).divide(integer(n)));
    two("mod", FUNCTION, INTEGER, (f, n) -> function(f).modulo(integer(n)));
    two("output", FUNCTION, POSITION, (f, k) -> function(f).output(position(k)));
    two("intersect_domain", FUNCTION, SETS, (f, s) -> function(f).intersectDomain(sets(s)));
    two("gist", FUNCTION, SETS, (f, s) -> function(f).gist(sets(s)));
    two("preimage", SETS, FUNCTION, (s, f) -> sets(s).preimage(function(f)));
    two("eval", FUNCTION, SET, (f, at) -> evaluate(function(f), set(at)));
    two("min_val", SETS, FUNCTION, (s, f) -> greatest(sets(s), function(f).negate()).negate());
    two("max_val", SETS, FUNCTION, (s, f) -> greatest(sets(s), function(f)));
    add(
        "fix_param",
        v -> function(v[0]).fix((String) v[1], integer(v[2])),
        FUNCTION,
        NAME,
        INTEGER);
    add(
        "cond",
        v -> function(v[1]).intersectDomain(sets(v[0])).orElse(function(v[2])),
        SETS,
        FUNCTION,
        FUNCTION);
  }

  private static void polynomials() {
    any("card", Presburger::card);
    one("chambers", SET, s -> set(s).chambers());
    one("upper_bound", POLYNOMIAL, p -> polynomial(p).upperBound());
    one("lower_bound", POLYNOMIAL, p -> polynomial(p).lowerBound());
    one("neg", POLYNOMIAL, p -> polynomial(p).negate());
    one("is_exact", FOLD, f -> ((Fold) f).isExact());
    two("add", POLYNOMIAL, POLYNOMIAL, (p, q) -> polynomial(p).plus(polynomial(q)));
    two("sub", POLYNOMIAL, POLYNOMIAL, (p, q) -> polynomial(p).minus(polynomial(q)));
    two("mul", POLYNOMIAL, POLYNOMIAL, (p, q) -> polynomial(p).times(polynomial(q)));
    two("fold", FOLD, FOLD, (f, g) -> ((Fold) f).join((Fold) g));
    two("intersect_domain", POLYNOMIAL, SET, (p, s) -> polynomial(p).intersectDomain(set(s)));
    two(
        "eval",
        POLYNOMIAL,
        SET,
        (p, at) -> fixed(polynomial(p), set(at), QuasiPolynomial::fix).evaluate(point(set(at))));
    two(
        "eval",
        FOLD,
        SET,
        (f, at) -> fixed((Fold) f, set(at), Fold::fix).evaluate(point(set(at))).orElse(Value.NAN));
    add(
        "fix_param",
        v -> polynomial(v[0]).fix((String) v[1], integer(v[2])),
        POLYNOMIAL,
        NAME,
        INTEGER);
  }

  /** Returns the greatest value of a function with one output, or NaN if it has none. */
  private static Value greatest(UnionSet where, PiecewiseAffine objective) {
    Value best = Value.NAN;
    for (PiecewiseAffine.Piece piece : objective.intersectDomain(where).pieces()) {
      if (piece.values().size() != 1) {
        throw new SpaceMismatchException("an objective has one output, and not " + piece.range());
      }
      BigInteger most = piece.domain().max(piece.values().get(0)).orElseThrow();
      Value value = new Value(most, piece.denominator());
      best = best.isNaN() || value.compareTo(best) > 0 ? value : best;
    }
    return best;
  }

  /** Returns the one output, or the list of outputs, at a set of one point. */
  private static Object evaluate(PiecewiseAffine function, IntegerSet at) {
    List<Value> values =
        fixed(function, at, PiecewiseAffine::fix).evaluate(point(at)).orElse(List.of(Value.NAN));
    return values.size() == 1 ? values.get(0) : values;
  }

  /** Gives a function's parameters the values that a set fixes. */
  private static <T> T fixed(T function, IntegerSet at, Fixing<T> fixing) {
    T result = function;
    for (String name : at.parameters()) {
      Optional<BigInteger> value = at.fixedValue(Affine.parameter(name));
      result = value.isPresent() ? fixing.fix(result, name, value.get()) : result;
    }
    return result;
  }

  private static Point point(IntegerSet set) {
    List<Point> points = set.points().limit(2).toList();
    if (points.size() != 1) {
      throw new IllegalArgumentException("expected a set of one point");
    }
    return points.get(0);
  }

  private static PiecewiseAffine function(Object value) {
    return (PiecewiseAffine) value;
  }

  private static QuasiPolynomial polynomial(Object value) {
    return (QuasiPolynomial) value;
  }

  private static void unary(String name, Function<PiecewiseAffine, Object> body) {
    add(name, v -> body.apply(function(v[0])), FUNCTION);
  }

  private static void binary(
      String name, BiFunction<PiecewiseAffine, PiecewiseAffine, Object> body) {
    add(name, v -> body.apply(function(v[0]), function(v[1])), FUNCTION, FUNCTION);
  }
}
