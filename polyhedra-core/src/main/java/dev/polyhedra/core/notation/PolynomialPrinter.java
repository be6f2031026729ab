package dev.polyhedra.core.notation;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Value;
import dev.polyhedra.core.counting.Cases;
import dev.polyhedra.core.counting.Monomial;
import dev.polyhedra.core.counting.Polynomial;
import dev.polyhedra.core.relation.Relation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Writes piecewise quasi-polynomials and folds in isl's notation. */
public final class PolynomialPrinter {
  private PolynomialPrinter() {}

  /** Returns the text of a fold of the kind "max" or "min", or, for "", of single polynomials. */
  public static String print(Cases<List<Polynomial>> cases, String kind) {
    if (cases.pieces().isEmpty()) {
      String body = kind.isEmpty() ? "{ 0 }" : "{ " + kind + "(0) : false }";
      return cases.parameters().isEmpty() ? body : cases.parameters() + " -> " + body;
    }
    List<Relation> domains = cases.pieces().stream().map(Cases.Piece::domain).toList();
    return Printer.print(
        domains,
        (index, names) -> {
          StringJoiner text = new StringJoiner(", ");
          for (Polynomial candidate : cases.pieces().get(index).value()) {
            text.add(print(candidate, names));
          }
          return kind.isEmpty() ? text.toString() : kind + "(" + text + ")";
        });
  }

  private static String print(Polynomial polynomial, List<String> names) {
    if (polynomial.degree() == 0) {
      return new Value(polynomial.constant(), polynomial.denominator()).toString();
    }
    StringBuilder text = new StringBuilder();
    for (Map.Entry<Monomial, BigInteger> term : polynomial.numerators().entrySet()) {
      if (term.getValue().signum() < 0) {
        text.append(text.isEmpty() ? "-" : " - ");
      } else if (!text.isEmpty()) {
        text.append(" + ");
      }
      Value size = new Value(term.getValue().abs(), polynomial.denominator());
      List<String> factors = powers(term.getKey().factors(), names);
      if (factors.isEmpty() || !size.equals(Value.ONE)) {
        factors.add(0, size.toString());
      }
      text.append(String.join(" * ", factors));
    }
    return text.toString();
  }

  private static List<String> powers(List<Atom> factors, List<String> names) {
    List<String> powers = new ArrayList<>();
    int next = 0;
    while (next < factors.size()) {
      int exponent = Collections.frequency(factors, factors.get(next));
      powers.add(
          Affine.of(factors.get(next)).toString(names) + (exponent > 1 ? "^" + exponent : ""));
      next += exponent;
    }
    return powers;
  }
}
