package dev.polyhedra.core.notation;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.notation.Tokens.Kind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads quasi-affine expressions. */
final class TermParser {
  private static final int MAX_LITERAL_BITS = 1 << 16;

  private final Tokens tokens;
  private final Map<String, Affine> scope;

  TermParser(Tokens tokens, Map<String, Affine> scope) {
    this.tokens = tokens;
    this.scope = scope;
  }

  /** {@code sum := product (('+' | '-') product)*} */
  Term sum() {
    Term sum = product();
    int levels = 0;
    while (tokens.at("+") || tokens.at("-")) {
      Term term = tokens.next().text().equals("+") ? product() : product().negate();
      if (term instanceof Term.Extreme && ++levels > Tokens.MAX_DEPTH) {
        throw new NotationException("too many uses of min and max in one sum", tokens.offset());
      }
      sum = sum.plus(term);
    }
    return sum;
  }

  /** A leading number multiplies all that follows it, so {@code 2i % 4} is {@code 2*(i % 4)}. */
  private Term product() {
    tokens.enter();
    boolean negative = tokens.accept("-");
    if (tokens.peek(0).kind() != Kind.NUMBER) {
      return tokens.leave(negative ? product().negate() : suffixes(primary()));
    }
    BigInteger number = negative ? literal().negate() : literal();
    if (tokens.accept("*") || tokens.peek(0).kind() == Kind.NAME) {
      return tokens.leave(product().scale(number, BigInteger.ONE));
    }
    return tokens.leave(suffixes(Term.of(Affine.constant(number))));
  }

  private Term suffixes(Term operand) {
    tokens.enter();
    int offset = tokens.offset();
    if (tokens.accept("*")) {
      boolean negative = tokens.accept("-");
      Term factor =
          tokens.peek(0).kind() == Kind.NUMBER ? Term.of(Affine.constant(literal())) : primary();
      return tokens.leave(suffixes(multiply(operand, negative ? factor.negate() : factor, offset)));
    }
    if (!tokens.at("/") && !tokens.at("//") && !tokens.at("mod")) {
      return tokens.leave(operand);
    }
    String operator = tokens.next().text();
    BigInteger divisor = divisor();
    Term quotient = operand.scale(BigInteger.ONE, divisor);
    Term result =
        switch (operator) {
          case "/" -> quotient;
          case "//" -> quotient.floor();
          default -> operand.minus(quotient.floor().scale(divisor, BigInteger.ONE));
        };
    return tokens.leave(suffixes(result));
  }

  private static Term multiply(Term a, Term b, int offset) {
    if (b instanceof Term.Fraction factor && factor.numerator().isConstant()) {
      return a.scale(factor.numerator().constantTerm(), factor.denominator());
    }
    if (a instanceof Term.Fraction factor && factor.numerator().isConstant()) {
      return multiply(b, a, offset);
    }
    throw new NotationException("a product of two variables is not affine", offset);
  }

  private Term primary() {
    if (tokens.peek(0).kind() == Kind.NAME) {
      Tokens.Token name = tokens.next();
      Affine value = scope.get(name.text());
      if (value == null) {
        throw new NotationException("'" + name.text() + "' is not declared", name.offset());
      }
      return Term.of(value);
    }
    return switch (tokens.peek(0).text()) {
      case "(" -> enclosed("(", ")");
      case "[" -> enclosed("[", "]").floor();
      case "min", "max" -> extreme();
      case "floor", "ceil", "floord", "ceild" -> rounded();
      default -> throw tokens.expected("an expression");
    };
  }

  private Term enclosed(String open, String close) {
    tokens.expect(open);
    Term term = sum();
    tokens.expect(close);
    return term;
  }

  private Term extreme() {
    boolean greatest = tokens.next().text().equals("max");
    tokens.expect("(");
    List<Term> terms = list();
    tokens.expect(")");
    return new Term.Extreme(greatest, terms);
  }

  private Term rounded() {
    String function = tokens.next().text();
    tokens.expect("(");
    Term term = sum();
    if (function.endsWith("d")) {
      tokens.expect(",");
      term = term.scale(BigInteger.ONE, divisor());
    }
    tokens.expect(")");
    return function.startsWith("floor") ? term.floor() : term.negate().floor().negate();
  }

  /** {@code list := sum (',' sum)*} */
  List<Term> list() {
    List<Term> terms = new ArrayList<>();
    do {
      terms.add(sum());
    } while (tokens.accept(","));
    return terms;
  }

  private BigInteger divisor() {
    int offset = tokens.offset();
    BigInteger divisor = literal();
    if (divisor.signum() == 0) {
      throw new NotationException("division by zero", offset);
    }
    return divisor;
  }

  /** {@code literal := digits ('^' digits)?} */
  private BigInteger literal() {
    int offset = tokens.offset();
    BigInteger base = digits();
    BigInteger power = tokens.accept("^") ? digits() : BigInteger.ONE;
    if (power.bitLength() > 16 || (long) base.bitLength() * power.intValue() > MAX_LITERAL_BITS) {
      throw tooLarge(offset);
    }
    return base.pow(power.intValue());
  }

  private BigInteger digits() {
    if (tokens.peek(0).kind() != Kind.NUMBER) {
      throw tokens.expected("a number");
    }
    if (tokens.peek(0).text().length() > MAX_LITERAL_BITS / 3) {
      throw tooLarge(tokens.offset());
    }
    return new BigInteger(tokens.next().text());
  }

  private static NotationException tooLarge(int offset) {
    return new NotationException("a number may have at most " + MAX_LITERAL_BITS + " bits", offset);
  }
}
