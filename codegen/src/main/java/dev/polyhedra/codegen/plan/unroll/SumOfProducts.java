package dev.polyhedra.codegen.plan.unroll;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * An address, multiplied out. With 8-byte elements, {@code &a[m * (i - 1) + n]} is {@code a + 8 i m
 * - 8 m + 8 n}.
 */
public final class SumOfProducts {
  private static final int MOST = 64;
  private static final Set<Operator> RING =
      Set.of(Operator.ADD, Operator.SUBTRACT, Operator.MULTIPLY);

  /** A constant times some factors, which are neither sums nor products. */
  public record Term(long coefficient, List<Expr> factors) {}

  private final ExprPrinter printer;

  /** By the texts of their factors, in order. */
  private final Map<List<String>, Term> terms = new LinkedHashMap<>();

  private boolean isComplete = true;

  private SumOfProducts(ExprPrinter printer) {
    this.printer = printer;
  }

  /** Takes a value apart as if nothing wrapped. Only the results of one printer can be compared. */
  public static SumOfProducts roughly(Expr value, ExprPrinter printer) {
    return new SumOfProducts(printer).split(value, false);
  }

  /** Takes a value apart, but for operations that may wrap in fewer bits than an address has. */
  static SumOfProducts exactly(Expr value, ExprPrinter printer) {
    return new SumOfProducts(printer).split(value, true);
  }

  private SumOfProducts split(Expr value, boolean exact) {
    boolean isWide = !exact || value.type().bytes() == Long.BYTES;
    if (value instanceof Expr.Convert cast && cast.operand().type().isInteger()) {
      Type from = cast.operand().type();
      if (isWide || (cast.type().holds(from.min()) && cast.type().holds(from.max()))) {
        return split(cast.operand(), exact);
      }
    } else if (value instanceof Expr.Index step) {
      SumOfProducts offset = split(Expr.integer(Type.I64, step.elementBytes()), exact);
      for (Expr factor : step.operands().subList(1, step.operands().size())) {
        offset = offset.times(split(factor, exact));
      }
      return split(step.base(), exact).plus(offset, 1);
    } else if (value instanceof Expr.Binary binary
        && RING.contains(binary.operator())
        && (isWide || !binary.wraps())) {
      SumOfProducts left = split(binary.left(), exact);
      SumOfProducts right = split(binary.right(), exact);
      return binary.operator() == Operator.MULTIPLY
          ? left.times(right)
          : left.plus(right, binary.operator() == Operator.ADD ? 1 : -1);
    }
    SumOfProducts sum = new SumOfProducts(printer);
    sum.add(
        value instanceof Expr.Int constant
            ? new Term(constant.value().longValue(), List.of())
            : new Term(1, List.of(value)));
    return sum;
  }

  /** Returns whether no term has been left out for their number. */
  boolean isComplete() {
    return isComplete;
  }

  long constant() {
    Term term = terms.get(List.<String>of());
    return term == null ? 0 : term.coefficient;
  }

  /** Returns a text that two sums have in common only if they differ by a constant. */
  String withoutConstant() {
    Set<String> texts = new TreeSet<>();
    for (Map.Entry<List<String>, Term> term : terms.entrySet()) {
      if (!term.getKey().isEmpty()) {
        texts.add(term.getValue().coefficient + " " + term.getKey());
      }
    }
    return texts.toString();
  }

  /** Returns the terms. */
  public List<Term> all() {
    return new ArrayList<>(terms.values());
  }

  /** Returns the sum with a multiple of another. */
  public SumOfProducts plus(SumOfProducts other, long factor) {
    SumOfProducts sum = new SumOfProducts(printer);
    sum.terms.putAll(terms);
    sum.isComplete = isComplete && other.isComplete;
    for (Term term : other.terms.values()) {
      sum.add(new Term(factor * term.coefficient, term.factors));
    }
    return sum;
  }

  private SumOfProducts times(SumOfProducts other) {
    SumOfProducts product = new SumOfProducts(printer);
    product.isComplete = isComplete && other.isComplete;
    for (Term left : terms.values()) {
      for (Term right : other.terms.values()) {
        List<Expr> factors = new ArrayList<>(left.factors);
        factors.addAll(right.factors);
        product.add(new Term(left.coefficient * right.coefficient, factors));
      }
    }
    return product;
  }

  private void add(Term term) {
    List<String> key = new ArrayList<>();
    for (Expr factor : term.factors) {
      key.add(printer.print(factor));
    }
    Collections.sort(key);
    Term known = terms.remove(key);
    long coefficient = term.coefficient + (known == null ? 0 : known.coefficient);
    isComplete &= terms.size() < MOST;
    if (coefficient != 0 && terms.size() < MOST) {
      terms.put(key, new Term(coefficient, term.factors));
    }
  }
}
