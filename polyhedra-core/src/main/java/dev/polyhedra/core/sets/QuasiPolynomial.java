package dev.polyhedra.core.sets;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Value;
import dev.polyhedra.core.counting.Bernstein;
import dev.polyhedra.core.counting.Cases;
import dev.polyhedra.core.counting.Counting;
import dev.polyhedra.core.counting.Polynomial;
import dev.polyhedra.core.notation.PolynomialParser;
import dev.polyhedra.core.notation.PolynomialPrinter;
import dev.polyhedra.core.notation.Tokens;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Space;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * An immutable function that is, on each of some disjoint sets, a polynomial in parameters,
 * dimensions and floors, and that is 0 elsewhere. It is what {@link Presburger#card} gives: {@code
 * [n] -> { 1/2 * n^2 + 1/2 * n : n >= 1 }}.
 *
 * <p>It is a function of the parameters alone, or also of points, in any number of tuples.
 * Parameters align by name. {@code equals} is identity.
 */
public final class QuasiPolynomial {
  /**
   * A coefficient times a product.
   *
   * @param coefficient is not zero
   * @param factors in order, each as often as its exponent says
   */
  public record Term(Value coefficient, List<Atom> factors) {
    /** Keeps a copy of the list. */
    public Term {
      factors = List.copyOf(factors);
    }
  }

  /**
   * One polynomial, and where it is the function's value.
   *
   * @param domain is not empty
   * @param terms those of the highest degree first
   */
  public record Piece(IntegerSet domain, List<Term> terms) {
    /** Keeps a copy of the list. */
    public Piece {
      terms = List.copyOf(terms);
    }
  }

  final Cases<Polynomial> cases;

  QuasiPolynomial(Cases<Polynomial> cases) {
    this.cases = cases.without(Polynomial.ZERO).coalesce();
  }

  static QuasiPolynomial count(Collection<Relation> relations) {
    return new QuasiPolynomial(Counting.card(relations));
  }

  /**
   * Reads isl's notation, such as {@code [n] -> { [i] -> 1/2 * i^2 + floor(n/2) * i : i > 0 }}.
   * Pieces that overlap are added.
   *
   * @throws NotationException if the text is not a quasi-polynomial
   */
  public static QuasiPolynomial parse(String text) {
    Tokens tokens = new Tokens(text);
    Object function = parse(tokens);
    tokens.expectEnd();
    if (function instanceof QuasiPolynomial polynomial) {
      return polynomial;
    }
    throw new NotationException("expected a quasi-polynomial but found a fold", 0);
  }

  /** Reads a quasi-polynomial or a {@link Fold}. */
  static Object parse(Tokens tokens) {
    PolynomialParser.Result result = PolynomialParser.parse(tokens);
    return result.kind().isEmpty()
        ? new QuasiPolynomial(result.cases().map(only -> only.get(0)))
        : new Fold(result.cases(), result.kind().equals("max"), true);
  }

  /**
   * Returns the function that has the value of an expression on a set.
   *
   * @throws SpaceMismatchException if the expression has a dimension that the set lacks
   */
  public static QuasiPolynomial of(IntegerSet domain, Affine value) {
    // Encoding a constraint checks its dimensions, and brings in its parameters.
    Space space = domain.where(value.atLeast(Affine.ZERO)).relation.space();
    Relation aligned = domain.relation.in(space);
    return new QuasiPolynomial(Cases.of(aligned, Polynomial.of(value)));
  }

  /** Returns the names of the parameters. */
  public List<String> parameters() {
    return List.copyOf(cases.parameters());
  }

  /** Returns the polynomials, none of them plainly 0, on their disjoint sets. */
  public List<Piece> pieces() {
    List<Piece> pieces = new ArrayList<>();
    for (Cases.Piece<Polynomial> piece : cases.pieces()) {
      BigInteger denominator = piece.value().denominator();
      List<Term> terms = new ArrayList<>();
      piece
          .value()
          .numerators()
          .forEach(
              (key, value) -> terms.add(new Term(new Value(value, denominator), key.factors())));
      if (terms.isEmpty()) {
        terms.add(new Term(Value.NAN, List.of()));
      }
      pieces.add(new Piece(new IntegerSet(piece.domain()), List.copyOf(terms)));
    }
    return List.copyOf(pieces);
  }

  /** Gives a parameter a value, and removes it. */
  public QuasiPolynomial fix(String parameter, long value) {
    return fix(parameter, BigInteger.valueOf(value));
  }

  /** Gives a parameter a value, and removes it. */
  public QuasiPolynomial fix(String parameter, BigInteger value) {
    return new QuasiPolynomial(cases.fix(parameter, value).map(p -> p.fix(parameter, value)));
  }

  /**
   * Returns the value of a function of the parameters alone.
   *
   * @throws SpaceMismatchException if it needs a point, or depends on a parameter; {@link #fix}
   *     that first
   */
  public Value evaluate() {
    return asFold().evaluate().orElse(Value.ZERO);
  }

  /**
   * Returns the value at a point, which is 0 in a tuple where there is no piece. A function of the
   * parameters alone has the same at any point.
   *
   * @throws SpaceMismatchException if it depends on a parameter; {@link #fix} that first
   */
  public Value evaluate(Point input) {
    return asFold().evaluate(input).orElse(Value.ZERO);
  }

  private Fold asFold() {
    return new Fold(cases.map(List::of), true, true);
  }

  /**
   * Returns the sum.
   *
   * @throws SpaceMismatchException if just one of the two is a function of the parameters alone
   */
  public QuasiPolynomial plus(QuasiPolynomial other) {
    return new QuasiPolynomial(cases.merge(other.cases, Polynomial::plus));
  }

  /**
   * Returns the difference.
   *
   * @throws SpaceMismatchException if just one of the two is a function of the parameters alone
   */
  public QuasiPolynomial minus(QuasiPolynomial other) {
    return plus(other.negate());
  }

  /** Returns the negation. */
  public QuasiPolynomial negate() {
    return times(Value.of(-1));
  }

  /** Returns the product. A function of the parameters alone counts in every tuple. */
  public QuasiPolynomial times(QuasiPolynomial other) {
    return new QuasiPolynomial(cases.meet(other.cases, Polynomial::times));
  }

  /** Returns the function with each piece multiplied by a number. */
  public QuasiPolynomial times(Value factor) {
    Polynomial constant =
        factor.isFinite()
            ? Polynomial.of(Affine.constant(factor.numerator()), factor.denominator())
            : Polynomial.infinite(factor.numerator().signum());
    return new QuasiPolynomial(cases.map(constant::times));
  }

  /** Returns the function that is this one on a set, which may be a parameter set, and else 0. */
  public QuasiPolynomial intersectDomain(IntegerSet set) {
    return times(of(set, Affine.constant(1)));
  }

  /**
   * Returns a function of the parameters that no value on any of the {@linkplain #pieces pieces}
   * exceeds. Where a tuple wraps a pair {@code [A -> B]}, it is a bound over {@code B} for each
   * {@code A}. It is infinite on a piece that is unbounded, unless the value is constant there.
   */
  public Fold upperBound() {
    return bound(true);
  }

  /** As {@link #upperBound}, but from below. */
  public Fold lowerBound() {
    return bound(false);
  }

  private Fold bound(boolean greatest) {
    Bernstein.Bound bound = Bernstein.bound(cases, greatest);
    return new Fold(bound.fold(), greatest, bound.exact());
  }

  /** Returns the text in isl's notation. */
  @Override
  public String toString() {
    return PolynomialPrinter.print(cases.map(List::of), "");
  }
}
