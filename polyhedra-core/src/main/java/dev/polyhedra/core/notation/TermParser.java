package dev.polyhedra.core.notation;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.notation.Tokens.Kind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads quasi-affine expressions. */
final class TermParser {

  private static final Term NAN = new Term.Choice(List.of(), List.of());

  private final Tokens tokens;
  private final Map<String, Affine> scope;

  TermParser(Tokens tokens, Map<String, Affine> scope) {
    this.tokens = tokens;
    this.scope = scope;
  }

  /** {@code sum := product (('+' | '-') product)*} */
  Term sum() {
    Term sum = product();
    int extremes = 0;
    while (tokens.at("+") || tokens.at("-")) {
      Term term = tokens.next().text().equals("+") ? product() : product().negate();
      if (term instanceof Term.Extreme
          && (++extremes > Limits.DEPTH || size(term) * size(sum) > Limits.TERMS)) {
        throw new NotationException("too many uses of min and max in one sum", tokens.offset());
      }
      sum = sum.plus(term);
      if (sum instanceof Term.Fraction fraction) {
        check(fraction);
      }
    }
    return sum;
  }

  /** Adding to a sum takes as long as that is, so it may not grow without bound. */
  private void check(Term.Fraction sum) {
    if (sum.denominator().bitLength() > Limits.BITS) {
      throw tooLarge(tokens.offset());
    } else if (sum.numerator().atoms().size() > 2 * Limits.VARIABLES) {
      throw new NotationException(
          "a sum has more than " + 2 * Limits.VARIABLES + " variables and floors", tokens.offset());
    }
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
    return tokens.leave(suffixes(limited(result)));
  }

  /** A remainder names its operand twice, so a short chain of them can be a huge expression. */
  private Term limited(Term term) {
    if (size(term) > Limits.TERMS) {
      throw new NotationException(
          "the nested expression has more than " + Limits.TERMS + " terms", tokens.offset());
    }
    return term;
  }

  private static long size(Term term) {
    long size = term instanceof Term.Fraction fraction ? size(fraction.numerator()) : 1;
    for (Term part : term.terms()) {
      size += size(part);
    }
    return size;
  }

  private static long size(Affine expression) {
    long size = 0;
    for (Atom atom : expression.atoms()) {
      size += atom instanceof Atom.Floor floor ? 1 + size(floor.numerator()) : 1;
    }
    return size;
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

  Term primary() {
    if (tokens.peek(0).kind() == Kind.NAME) {
      Tokens.Token name = tokens.next();
      Affine value = scope.get(name.text());
      if (value != null) {
        return Term.of(value);
      }
      if (name.text().equalsIgnoreCase("NaN")) {
        return NAN;
      }
      String problem = isSpecial(name.text()) ? "is not an affine value" : "is not declared";
      throw new NotationException("'" + name.text() + "' " + problem, name.offset());
    }
    return switch (tokens.peek(0).text()) {
      case "(" -> enclosed("(", ")");
      case "[" -> enclosed("[", "]").floor();
      case "min", "max" -> extreme();
      case "floor", "ceil", "floord", "ceild" -> rounded();
      default -> throw tokens.expected("an expression");
    };
  }

  /** Returns whether an infinity or "not a number" comes next. */
  boolean atSpecial() {
    return isSpecial(tokens.peek(0).text()) && !scope.containsKey(tokens.peek(0).text());
  }

  /** Returns whether a name, unless it is declared, stands for a value that is no number. */
  static boolean isSpecial(String name) {
    return name.equalsIgnoreCase("NaN")
        || name.equalsIgnoreCase("infty")
        || name.equalsIgnoreCase("infinity");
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
    return terms.contains(NAN) ? NAN : new Term.Extreme(greatest, terms);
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
  BigInteger literal() {
    int offset = tokens.offset();
    BigInteger base = digits();
    if (!tokens.at("^") && base.bitLength() <= Limits.BITS) {
      return base;
    }
    BigInteger power = tokens.accept("^") ? digits() : BigInteger.ONE;
    if (power.bitLength() > 16 || (long) base.bitLength() * power.intValue() > Limits.BITS) {
      throw tooLarge(offset);
    }
    return base.pow(power.intValue());
  }

  private BigInteger digits() {
    if (tokens.peek(0).kind() != Kind.NUMBER) {
      throw tokens.expected("a number");
    }
    if (tokens.peek(0).text().length() > Limits.BITS / 3) {
      throw tooLarge(tokens.offset());
    }
    String digits = tokens.next().text();
    return digits.length() < 19
        ? BigInteger.valueOf(Long.parseLong(digits))
        : new BigInteger(digits);
  }

  private static NotationException tooLarge(int offset) {
    return new NotationException("a number may have at most " + Limits.BITS + " bits", offset);
  }
}
