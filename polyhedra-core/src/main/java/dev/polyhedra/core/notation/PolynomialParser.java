package dev.polyhedra.core.notation;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.counting.Cases;
import dev.polyhedra.core.counting.Extremes;
import dev.polyhedra.core.counting.Polynomial;
import dev.polyhedra.core.notation.Tokens.Kind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Reads piecewise quasi-polynomials and folds. */
public final class PolynomialParser {

  /** What was read: the candidates on each set, and "max", "min", or "" for a plain polynomial. */
  public record Result(Cases<List<Polynomial>> cases, String kind) {}

  private final Tokens tokens;
  private final TermParser terms;

  private PolynomialParser(Parser parser) {
    tokens = parser.tokens();
    terms = parser.terms();
  }

  /** Reads pieces. Where they overlap, those of a polynomial add up, and those of a fold join. */
  public static Result parse(Tokens tokens) {
    int offset = tokens.offset();
    List<String> kinds = new ArrayList<>();
    List<Parser.Piece<List<Polynomial>>> pieces =
        Parser.pieces(tokens, parser -> new PolynomialParser(parser).candidates(kinds));
    String kind = kinds.isEmpty() ? "" : kinds.get(0);
    Cases<List<Polynomial>> all = Cases.nowhere(List.of());
    for (Parser.Piece<List<Polynomial>> piece : pieces) {
      if (piece.domain().space().range().isNone()
          != pieces.get(0).domain().space().range().isNone()) {
        throw new NotationException("pieces with and without a tuple cannot be mixed", offset);
      }
      Cases<List<Polynomial>> next = Cases.of(piece.domain(), piece.value());
      all =
          kind.isEmpty()
              ? all.merge(next, (a, b) -> List.of(a.get(0).plus(b.get(0))))
              : Extremes.join(all, next, kind.equals("max"));
    }
    return new Result(all, kind);
  }

  /** {@code candidates := ('max' | 'min') '(' sum (',' sum)* ')' | sum} */
  private List<Polynomial> candidates(List<String> kinds) {
    if (!tokens.at("max") && !tokens.at("min")) {
      return List.of(sum());
    }
    if (!kinds.isEmpty() && !tokens.at(kinds.get(0))) {
      throw tokens.expected("'" + kinds.get(0) + "'");
    }
    kinds.add(tokens.next().text());
    tokens.expect("(");
    List<Polynomial> candidates = new ArrayList<>();
    do {
      candidates.add(sum());
    } while (tokens.accept(","));
    tokens.expect(")");
    return candidates;
  }

  /** {@code sum := product (('+' | '-') product)*} */
  private Polynomial sum() {
    List<Polynomial> parts = new ArrayList<>(List.of(product()));
    while (tokens.at("+") || tokens.at("-")) {
      parts.add(tokens.next().text().equals("+") ? product() : product().negate());
    }
    return Polynomial.sum(parts);
  }

  /** {@code product := power ('*' power | '/' literal)*}. After a number, a name needs no star. */
  private Polynomial product() {
    Polynomial product = power();
    while (true) {
      int offset = tokens.offset();
      if (tokens.accept("/")) {
        BigInteger divisor = terms.literal();
        if (divisor.signum() == 0) {
          throw new NotationException("division by zero", offset);
        }
        product = product.over(divisor);
      } else if (tokens.accept("*")
          || (tokens.peek(0).kind() == Kind.NAME && product.degree() == 0)) {
        product = multiply(product, power(), offset);
      } else {
        return product;
      }
    }
  }

  /** {@code power := '-' power | primary ('^' literal)?} */
  private Polynomial power() {
    tokens.enter();
    if (tokens.accept("-")) {
      return tokens.leave(power().negate());
    }
    Polynomial base = primary();
    int offset = tokens.offset();
    if (!tokens.accept("^")) {
      return tokens.leave(base);
    }
    BigInteger exponent = terms.literal();
    if (exponent.compareTo(BigInteger.valueOf(Limits.DEGREE)) > 0) {
      throw tooLarge(offset);
    }
    Polynomial power = Polynomial.ONE;
    for (int i = 0; i < exponent.intValue(); i++) {
      power = multiply(power, base, offset);
    }
    return tokens.leave(power);
  }

  private static Polynomial multiply(Polynomial a, Polynomial b, int offset) {
    if (a.degree() + b.degree() > Limits.DEGREE
        || a.bitLength() + b.bitLength() > 2 * Limits.BITS) {
      throw tooLarge(offset);
    }
    if ((long) a.size() * b.size() > 10L * Limits.TERMS) {
      throw new NotationException("the product has too many terms", offset);
    }
    return a.times(b);
  }

  private static NotationException tooLarge(int offset) {
    return new NotationException(
        "a degree is above " + Limits.DEGREE + ", or a coefficient has too many bits", offset);
  }

  /** {@code primary := literal | '(' sum ')' | 'infty' | 'NaN' | name | a floor or ceiling} */
  private Polynomial primary() {
    if (tokens.atNumber()) {
      return Polynomial.of(Affine.constant(terms.literal()));
    }
    if (tokens.accept("(")) {
      Polynomial sum = sum();
      tokens.expect(")");
      return sum;
    }
    if (terms.atSpecial()) {
      return Polynomial.infinite(tokens.next().text().equalsIgnoreCase("NaN") ? 0 : 1);
    }
    int offset = tokens.offset();
    if (terms.primary() instanceof Term.Fraction fraction) {
      return Polynomial.of(fraction.numerator(), fraction.denominator());
    }
    throw new NotationException("min and max can only enclose the whole value of a piece", offset);
  }
}
