package dev.polyhedra.core.sets;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.affine.Value;
import dev.polyhedra.core.notation.FunctionParser;
import dev.polyhedra.core.notation.Printer;
import dev.polyhedra.core.relation.Gist;
import dev.polyhedra.core.relation.Piecewise;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Shapes;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An immutable, piecewise quasi-affine function, such as {@code [n] -> { S[i] -> [floor(i/4), n -
 * i] : i >= 0; T[i] -> [0, i/2] }}.
 *
 * <p>It has any number of outputs, which may be fractions, and its domain may span several tuples.
 * A function of the parameters alone, such as {@code [n] -> { [n + 1] }}, has a parameter set as
 * its domain. Two functions combine where both are defined, and there their outputs must have the
 * same tuple, or a {@link SpaceMismatchException} is raised. Arithmetic goes output by output, and
 * order is lexicographic.
 */
public final class PiecewiseAffine {
  /**
   * One case of the function.
   *
   * @param domain where the case holds
   * @param range the tuple of the outputs
   * @param values the outputs times the denominator, in the domain's dimensions
   * @param denominator a positive number, which is 1 unless the function has fractions
   */
  public record Piece(IntegerSet domain, Tuple range, List<Affine> values, BigInteger denominator) {
    /** Keeps a copy of the list. */
    public Piece {
      values = List.copyOf(values);
    }
  }

  final Piecewise function;

  PiecewiseAffine(Piecewise function) {
    this.function = function;
  }

  /**
   * Reads a function in any of isl's notations for one, that of a band's schedule included.
   *
   * @throws NotationException if the text is not a function
   */
  public static PiecewiseAffine parse(String text) {
    return new PiecewiseAffine(FunctionParser.parse(text));
  }

  /** Returns the function with one output, which is an expression in the domain's dimensions. */
  public static PiecewiseAffine of(IntegerSet domain, Affine value) {
    return of(domain, Tuple.anonymous(1), List.of(value));
  }

  /** Returns the function whose outputs are expressions in the domain's dimensions. */
  public static PiecewiseAffine of(IntegerSet domain, Tuple range, List<Affine> values) {
    IntegerMap.requireFit(range, values);
    return new PiecewiseAffine(
        Piecewise.of(domain.relation, range, List.copyOf(values), BigInteger.ONE));
  }

  /** Returns the cases, whose domains are disjoint and not empty. */
  public List<Piece> pieces() {
    List<Piece> pieces = new ArrayList<>();
    for (Piecewise.Piece p : function.pieces()) {
      pieces.add(new Piece(new IntegerSet(p.domain()), p.range(), p.numerators(), p.denominator()));
    }
    return pieces;
  }

  /** Returns where the function is defined. */
  public UnionSet domain() {
    return new UnionSet(function.domain());
  }

  /** Returns the integer values that the function takes. */
  public UnionSet range() {
    List<Relation> ranges = new ArrayList<>();
    for (Relation graph : function.graph().members()) {
      ranges.add(graph.range());
    }
    return UnionSet.empty().with(ranges);
  }

  /**
   * Returns the map from each input to its value, where that is an integer.
   *
   * @throws SpaceMismatchException if the function has no inputs; then see {@link #range}
   */
  public UnionMap toMap() {
    for (Piecewise.Piece piece : function.pieces()) {
      if (piece.inputs().isNone()) {
        throw new SpaceMismatchException("a function of the parameters alone is no map");
      }
    }
    return new UnionMap(function.graph());
  }

  /**
   * Returns the outputs of a function of the parameters alone, if it is defined.
   *
   * @throws SpaceMismatchException if it needs a point, or depends on a parameter; {@link #fix}
   *     that first
   */
  public Optional<List<Value>> evaluate() {
    return evaluate(new Point(Tuple.NONE, List.of()));
  }

  /**
   * Returns the outputs at a point, if the function is defined there. A function of the parameters
   * alone has the same outputs at any point.
   *
   * @throws SpaceMismatchException if the answer depends on a parameter; {@link #fix} it first
   */
  public Optional<List<Value>> evaluate(Point input) {
    PiecewiseAffine here = intersectDomain(input.toSet());
    if (here.function.pieces().isEmpty()) {
      return Optional.empty();
    }
    Piecewise.Piece piece = here.function.pieces().get(0);
    if (!piece.inputs().equals(input.tuple())) {
      throw new SpaceMismatchException("the value needs a point of " + piece.inputs());
    }
    List<Affine> numerators = new ArrayList<>();
    List<Value> values = new ArrayList<>();
    for (Affine numerator : piece.numerators()) {
      BigInteger value =
          numerator.evaluate(
              atom ->
                  atom instanceof Atom.Dimension dimension
                      ? input.coordinates().get(dimension.position())
                      : BigInteger.ZERO);
      numerators.add(Affine.constant(value));
      values.add(new Value(value, piece.denominator()));
    }
    Relation point = input.toSet().relation;
    if (!here.isEqual(
        new PiecewiseAffine(Piecewise.of(point, piece.range(), numerators, piece.denominator())))) {
      throw new SpaceMismatchException("the value depends on " + here.domain().parameters());
    }
    return Optional.of(List.copyOf(values));
  }

  /** Gives a parameter a value, and removes it. */
  public PiecewiseAffine fix(String parameter, long value) {
    return fix(parameter, BigInteger.valueOf(value));
  }

  /** Gives a parameter a value, and removes it. */
  public PiecewiseAffine fix(String parameter, BigInteger value) {
    Atom fixed = new Atom.Parameter(parameter);
    Affine constant = Affine.constant(value);
    return new PiecewiseAffine(
        function.map(
            p ->
                p.on(Shapes.fix(p.domain(), parameter, value))
                    .with(
                        v -> v.substitute(atom -> atom.equals(fixed) ? constant : Affine.of(atom)),
                        p.denominator())));
  }

  /** Returns the function on a set, which may be a parameter set. */
  public PiecewiseAffine intersectDomain(IntegerSet set) {
    return intersectDomain(UnionSet.of(set));
  }

  /** Returns the function on some sets. */
  public PiecewiseAffine intersectDomain(UnionSet sets) {
    return new PiecewiseAffine(function.on(sets.members()));
  }

  /** Returns the sum. */
  public PiecewiseAffine plus(PiecewiseAffine other) {
    return new PiecewiseAffine(function.plus(other.function));
  }

  /** Returns the difference. */
  public PiecewiseAffine minus(PiecewiseAffine other) {
    return plus(other.negate());
  }

  /** Returns the negation. */
  public PiecewiseAffine negate() {
    return new PiecewiseAffine(function.negate());
  }

  /** Returns the product with a constant. */
  public PiecewiseAffine times(long factor) {
    return new PiecewiseAffine(function.scale(BigInteger.valueOf(factor), BigInteger.ONE));
  }

  /** Returns the exact quotient by a positive constant. */
  public PiecewiseAffine divide(long divisor) {
    if (divisor <= 0) {
      throw new IllegalArgumentException("the divisor " + divisor + " is not positive");
    }
    return new PiecewiseAffine(function.scale(BigInteger.ONE, BigInteger.valueOf(divisor)));
  }

  /** Rounds the values down. */
  public PiecewiseAffine floor() {
    return new PiecewiseAffine(function.map(Piecewise.Piece::floor));
  }

  /** Rounds the values up. */
  public PiecewiseAffine ceil() {
    return negate().floor().negate();
  }

  /** Returns the remainder by a positive constant, which is never negative. */
  public PiecewiseAffine modulo(long divisor) {
    return minus(divide(divisor).floor().times(divisor));
  }

  /** Returns the lesser value. */
  public PiecewiseAffine min(PiecewiseAffine other) {
    return new PiecewiseAffine(function.extreme(other.function, false));
  }

  /** Returns the greater value. */
  public PiecewiseAffine max(PiecewiseAffine other) {
    return new PiecewiseAffine(function.extreme(other.function, true));
  }

  /**
   * Returns this function where it is defined, and elsewhere the other. So {@code c ? a : b} is
   * {@code a.intersectDomain(c).orElse(b)}.
   */
  public PiecewiseAffine orElse(PiecewiseAffine other) {
    return new PiecewiseAffine(function.orElse(other.function));
  }

  /** Returns the sum where both are defined, and elsewhere the one that is. */
  public PiecewiseAffine unionPlus(PiecewiseAffine other) {
    return new PiecewiseAffine(function.unionPlus(other.function));
  }

  /** Returns the function that sends this one's values, where they are integers, to the next. */
  public PiecewiseAffine andThen(PiecewiseAffine next) {
    return new PiecewiseAffine(function.andThen(next.function));
  }

  /** Returns the outputs of this function and then the other's, in one flat tuple. */
  public PiecewiseAffine concat(PiecewiseAffine other) {
    return new PiecewiseAffine(function.concat(other.function));
  }

  /** Returns the function of just one of the outputs, counted from 0. */
  public PiecewiseAffine output(int position) {
    return new PiecewiseAffine(
        function.map(
            p -> {
              if (position < 0 || position >= p.range().size()) {
                throw new SpaceMismatchException(p.range() + " has no dimension " + position);
              }
              List<Affine> value = List.of(p.numerators().get(position));
              return new Piecewise.Piece(p.domain(), Tuple.anonymous(1), value, p.denominator());
            }));
  }

  /** Returns the inputs at which the two have the same value. */
  public UnionSet whereEqual(PiecewiseAffine other) {
    return new UnionSet(function.agreeing(other.function).domain());
  }

  /** Returns the inputs at which the two have different values, or values in different tuples. */
  public UnionSet whereNotEqual(PiecewiseAffine other) {
    return new UnionSet(function.differing(other.function).domain());
  }

  /** Returns the inputs at which this value is less than the other's. */
  public UnionSet whereLess(PiecewiseAffine other) {
    return new UnionSet(function.before(other.function, false).domain());
  }

  /** Returns the inputs at which this value is at most the other's. */
  public UnionSet whereAtMost(PiecewiseAffine other) {
    return new UnionSet(function.before(other.function, true).domain());
  }

  /** Returns whether the two have the same domain, and the same values on it. */
  public boolean isEqual(PiecewiseAffine other) {
    return domain().isEqual(other.domain()) && whereNotEqual(other).isEmpty();
  }

  /** Returns the same function, with the cases that have the same expressions joined. */
  public PiecewiseAffine coalesce() {
    return new PiecewiseAffine(function.coalesce());
  }

  /** Returns a function with simpler cases that is the same within a context. */
  public PiecewiseAffine gist(UnionSet context) {
    Piecewise result = Piecewise.NOWHERE;
    Relation known = context.part(Tuple.NONE, Tuple.NONE);
    for (Piecewise.Piece piece : function.pieces()) {
      Relation own = context.part(Tuple.NONE, piece.inputs());
      Relation simpler = Gist.of(piece.domain(), own.pieces().isEmpty() ? known : own);
      // Outside the context the simpler domains may overlap.
      result = result.orElse(Piecewise.of(List.of(piece.on(simpler))));
    }
    return new PiecewiseAffine(result);
  }

  /** Returns the text in isl's notation. */
  @Override
  public String toString() {
    return Printer.print(function);
  }
}
