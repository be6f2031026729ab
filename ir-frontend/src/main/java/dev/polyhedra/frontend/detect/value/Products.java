package dev.polyhedra.frontend.detect.value;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.scop.Refusal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Computes the polynomials that the sets cannot hold, in arithmetic that wraps at 64 bits. */
public final class Products {
  /** Larger coefficients belong to hashes, not to addresses. */
  static final int MAX_COEFFICIENT_BITS = 48;

  private Products() {}

  /**
   * Returns a polynomial, whose products must not vary, with a parameter for each product. The two
   * agree in 64 bits, and addresses have no more. As the guard limits all parameters, they are
   * equal wherever the polynomial fits in 64 bits.
   */
  public static Affine hoist(Polynomial value, Symbols symbols) {
    Affine sum = value.linear();
    for (Polynomial.Term term : value.terms()) {
      if (term.atoms().size() > 1) {
        StringJoiner name = new StringJoiner("_times_");
        StringJoiner text = new StringJoiner(" * ");
        List<Expr> factors = new ArrayList<>();
        for (Atom atom : term.atoms()) {
          name.add(atom instanceof Atom.Parameter parameter ? parameter.name() : "quotient");
          text.add(factorText(atom, symbols));
          factors.add(atom(atom, symbols));
        }
        Expr product = Expr.convert(Type.I64, product(factors));
        Affine parameter = symbols.parameter(name.toString(), product, text.toString());
        sum = sum.plus(parameter.times(term.coefficient()));
      }
    }
    return sum;
  }

  /** Returns what messages call a factor. */
  private static String factorText(Atom atom, Symbols symbols) {
    String text;
    if (atom instanceof Atom.Parameter parameter) {
      text = symbols.of(parameter).text();
    } else {
      Atom.Floor floor = (Atom.Floor) atom;
      text = sumText(floor.numerator(), symbols) + " / " + floor.denominator();
    }
    return enclosed(text);
  }

  private static String sumText(Affine value, Symbols symbols) {
    StringJoiner text = new StringJoiner(" + ");
    for (Atom atom : value.atoms()) {
      BigInteger coefficient = value.coefficient(atom);
      String times = coefficient.equals(BigInteger.ONE) ? "" : coefficient + " * ";
      text.add(times + factorText(atom, symbols));
    }
    if (value.constantTerm().signum() != 0) {
      text.add(value.constantTerm().toString());
    }
    return enclosed(text.toString().replace("+ -", "- "));
  }

  private static String enclosed(String text) {
    return text.indexOf(' ') < 0 ? text : "(" + text + ")";
  }

  /** Returns the product of one or more integers. */
  public static Expr product(List<Expr> factors) {
    Expr product = Expr.convert(Type.U64, factors.get(0));
    for (Expr factor : factors.subList(1, factors.size())) {
      product = new Expr.Binary(Operator.MULTIPLY, product, Expr.convert(Type.U64, factor));
    }
    return product;
  }

  private static Expr atom(Atom atom, Symbols symbols) {
    if (atom instanceof Atom.Parameter parameter) {
      return symbols.of(parameter).value();
    }
    Atom.Floor floor = (Atom.Floor) atom;
    return floor(wide(floor.numerator(), symbols), wide(floor.denominator()));
  }

  /**
   * Returns a parameter for a quotient that is rounded down, if the divisor is positive.
   *
   * @param text what messages call it
   */
  public static Affine quotient(Affine dividend, Affine divisor, String text, Symbols symbols) {
    Expr positive = Build.max(wide(divisor, symbols), wide(BigInteger.ONE));
    return symbols.parameter(
        "trip_count", saturated(floor(wide(dividend, symbols), positive)), text);
  }

  /** Returns the 64-bit integer that is nearest to one of 128 bits. */
  private static Expr saturated(Expr value) {
    Expr notAbove = Build.min(value, new Expr.Int(Type.I128, Type.I64.max()));
    return Expr.convert(Type.I64, Build.max(notAbove, new Expr.Int(Type.I128, Type.I64.min())));
  }

  private static Expr floor(Expr dividend, Expr divisor) {
    Expr remainder = new Expr.Binary(Operator.REMAINDER, dividend, divisor);
    Expr roundedUp = Build.less(remainder, wide(BigInteger.ZERO));
    Expr quotient = new Expr.Binary(Operator.DIVIDE, dividend, divisor);
    return Build.minus(quotient, Expr.convert(Type.I128, roundedUp));
  }

  /** Computes in 128 bits, which hold the sum unless floors are nested. */
  private static Expr wide(Affine value, Symbols symbols) {
    Expr sum = wide(value.constantTerm());
    for (Atom atom : value.atoms()) {
      BigInteger coefficient = value.coefficient(atom);
      if (atom instanceof Atom.Floor && coefficient.bitLength() > Byte.SIZE) {
        throw tooLarge();
      }
      Expr term = Expr.convert(Type.I128, atom(atom, symbols));
      if (!coefficient.equals(BigInteger.ONE)) {
        term = new Expr.Binary(Operator.MULTIPLY, wide(coefficient), term);
      }
      sum = new Expr.Binary(Operator.ADD, sum, term);
    }
    return sum;
  }

  static Refused tooLarge() {
    return new Refused(Refusal.Code.TOO_COMPLEX, "digits in the constants of a stride");
  }

  private static Expr wide(BigInteger constant) {
    if (constant.bitLength() > MAX_COEFFICIENT_BITS) {
      throw tooLarge();
    }
    return new Expr.Int(Type.I128, constant);
  }
}
