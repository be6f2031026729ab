package dev.polyhedra.core.sets;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.affine.Value;
import dev.polyhedra.core.counting.Cases;
import dev.polyhedra.core.counting.Extremes;
import dev.polyhedra.core.counting.Polynomial;
import dev.polyhedra.core.notation.PolynomialPrinter;
import dev.polyhedra.core.notation.Tokens;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Subtraction;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * An immutable function that is, on each of some disjoint sets, the greatest or else the least of
 * some quasi-polynomials: {@code [n, m] -> { max(n^2, 3 * m) : n >= 1 }}. Elsewhere it has no
 * value. It is what {@link QuasiPolynomial#upperBound} gives. {@code equals} is identity.
 */
public final class Fold {
  /**
   * The candidates on one set.
   *
   * @param domain is not empty
   * @param candidates each has just one polynomial, on that set
   */
  public record Piece(IntegerSet domain, List<QuasiPolynomial> candidates) {
    /** Keeps a copy of the list. */
    public Piece {
      candidates = List.copyOf(candidates);
    }
  }

  private final Cases<List<Polynomial>> cases;
  private final boolean greatest;
  private final boolean exact;

  Fold(Cases<List<Polynomial>> cases, boolean greatest, boolean exact) {
    this.cases = cases;
    this.greatest = greatest;
    this.exact = exact;
  }

  /**
   * Reads isl's notation, such as {@code { [i] -> max(i, i^2) : i < 9 }}.
   *
   * @throws NotationException if the text is not a fold
   */
  public static Fold parse(String text) {
    Tokens tokens = new Tokens(text);
    Object function = QuasiPolynomial.parse(tokens);
    tokens.expectEnd();
    if (function instanceof Fold fold) {
      return fold;
    }
    throw new NotationException("expected 'max' or 'min' around the value of a piece", 0);
  }

  /** Returns the greatest of the functions that have a piece at a point. */
  public static Fold max(List<QuasiPolynomial> functions) {
    return of(functions, true);
  }

  /** Returns the least of the functions that have a piece at a point. */
  public static Fold min(List<QuasiPolynomial> functions) {
    return of(functions, false);
  }

  private static Fold of(List<QuasiPolynomial> functions, boolean greatest) {
    Cases<List<Polynomial>> all = Cases.nowhere(List.of());
    for (QuasiPolynomial function : functions) {
      all = Extremes.join(all, function.cases.map(List::of), greatest);
    }
    return new Fold(all, greatest, true);
  }

  /** Returns whether the value is the greatest of the candidates, and not the least. */
  public boolean isMax() {
    return greatest;
  }

  /** Returns false if this comes from a bound that is not known to be reached everywhere. */
  public boolean isExact() {
    return exact;
  }

  /** Returns the candidates on their disjoint sets. */
  public List<Piece> pieces() {
    List<Piece> pieces = new ArrayList<>();
    for (Cases.Piece<List<Polynomial>> piece : cases.pieces()) {
      Relation domain = piece.domain();
      pieces.add(
          new Piece(
              new IntegerSet(domain),
              piece.value().stream().map(p -> new QuasiPolynomial(Cases.of(domain, p))).toList()));
    }
    return List.copyOf(pieces);
  }

  /**
   * Returns the fold of the candidates of both.
   *
   * @throws IllegalArgumentException if one is a maximum and the other a minimum
   * @throws SpaceMismatchException if just one of the two is a function of the parameters alone
   */
  public Fold join(Fold other) {
    if (greatest != other.greatest) {
      throw new IllegalArgumentException("a maximum and a minimum cannot be joined");
    }
    return new Fold(Extremes.join(cases, other.cases, greatest), greatest, exact && other.exact);
  }

  /** Gives a parameter a value, and removes it. */
  public Fold fix(String parameter, long value) {
    return fix(parameter, BigInteger.valueOf(value));
  }

  /** Gives a parameter a value, and removes it. */
  public Fold fix(String parameter, BigInteger value) {
    Cases<List<Polynomial>> fixed =
        cases
            .fix(parameter, value)
            .map(all -> all.stream().map(p -> p.fix(parameter, value)).toList());
    return new Fold(Extremes.join(fixed, Cases.nowhere(List.of()), greatest), greatest, exact);
  }

  /**
   * Returns the value of a function of the parameters alone, if it has one.
   *
   * @throws SpaceMismatchException if it needs a point, or depends on a parameter; {@link #fix}
   *     that first
   */
  public Optional<Value> evaluate() {
    if (!cases.pieces().isEmpty() && !cases.pieces().get(0).tuple().isNone()) {
      throw new SpaceMismatchException(
          "the value needs a point of " + cases.pieces().get(0).tuple());
    }
    return evaluate(new Point(Tuple.anonymous(0), List.of()));
  }

  /**
   * Returns the value at a point, if there is one. A function of the parameters alone has the same
   * at any point.
   *
   * @throws SpaceMismatchException if it depends on a parameter; {@link #fix} that first
   */
  public Optional<Value> evaluate(Point input) {
    Relation point = input.toSet().relation;
    List<Affine> coordinates = input.coordinates().stream().map(Affine::constant).toList();
    Cases<List<Polynomial>> here =
        cases.meet(Cases.of(point, input), (candidates, at) -> candidates);
    if (here.pieces().isEmpty()) {
      return Optional.empty();
    }
    boolean constant = Subtraction.isSubset(point, here.pieces().get(0).domain());
    List<Value> values = new ArrayList<>();
    for (Polynomial candidate : here.pieces().get(0).value()) {
      Polynomial value = candidate.at(coordinates);
      constant &= value.degree() == 0;
      values.add(new Value(value.constant(), value.denominator()));
    }
    if (!constant) {
      throw new SpaceMismatchException("the value depends on " + cases.parameters());
    }
    return Optional.of(
        values.contains(Value.NAN)
            ? Value.NAN
            : greatest ? Collections.max(values) : Collections.min(values));
  }

  /** Returns the text in isl's notation. */
  @Override
  public String toString() {
    return PolynomialPrinter.print(cases, greatest ? "max" : "min");
  }
}
