package dev.polyhedra.codegen.print.ptx;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * An integer of any size, as a constant plus multiples of registers. It costs no instruction until
 * it is needed in a register itself, and by then much has cancelled: with {@code k = 16*b + t}, the
 * subscript {@code k - 16*b + 1} is {@code t + 1}, which is known to be small, and whose constant
 * goes into the load.
 *
 * <p>Invariant: no coefficient is 0, and the terms that change least often come first, so that sums
 * share their beginnings and ptxas can take those out of loops.
 */
record Linear(List<Term> terms, BigInteger constant) {
  static final Linear ZERO = of(0);

  /** A multiple of the one number in {@code range} that has the register's bits. */
  record Term(BigInteger coefficient, Operand register, ValueRange range) {
    private Term times(BigInteger factor) {
      return new Term(coefficient.multiply(factor), register, range);
    }

    private boolean isBefore(Term other) {
      return register.depth == other.register.depth
          ? register.number < other.register.number
          : register.depth < other.register.depth;
    }
  }

  static Linear of(BigInteger constant) {
    return new Linear(List.of(), constant);
  }

  static Linear of(long constant) {
    return of(BigInteger.valueOf(constant));
  }

  /** Returns the value of a register that is not mutable. */
  static Linear of(Operand register, ValueRange range) {
    return range.low().equals(range.high())
        ? of(range.low())
        : new Linear(List.of(new Term(BigInteger.ONE, register, range)), BigInteger.ZERO);
  }

  boolean isConstant() {
    return terms.isEmpty();
  }

  Linear withoutConstant() {
    return new Linear(terms, BigInteger.ZERO);
  }

  Linear plus(Linear other) {
    List<Term> sum = new ArrayList<>(terms);
    for (Term term : other.terms) {
      insert(term, sum);
    }
    return new Linear(sum, constant.add(other.constant));
  }

  private static void insert(Term term, List<Term> sum) {
    int at = 0;
    for (; at < sum.size() && !term.isBefore(sum.get(at)); at++) {
      Term like = sum.get(at);
      if (like.register == term.register && like.range.isSameAs(term.range)) {
        BigInteger coefficient = like.coefficient.add(term.coefficient);
        if (coefficient.signum() == 0) {
          sum.remove(at);
        } else {
          sum.set(at, new Term(coefficient, term.register, term.range));
        }
        return;
      }
    }
    sum.add(at, term);
  }

  Linear minus(Linear other) {
    return plus(other.negate());
  }

  Linear negate() {
    return times(BigInteger.ONE.negate());
  }

  Linear times(BigInteger factor) {
    if (factor.signum() == 0) {
      return ZERO;
    }
    List<Term> scaled = new ArrayList<>();
    for (Term term : terms) {
      scaled.add(term.times(factor));
    }
    return new Linear(scaled, constant.multiply(factor));
  }

  /** Returns the quotient of the terms that a positive number divides, and of the constant. */
  Linear wholeMultiplesOf(BigInteger divisor) {
    List<Term> quotients = new ArrayList<>();
    for (Term term : terms) {
      if (term.coefficient.mod(divisor).signum() == 0) {
        quotients.add(new Term(term.coefficient.divide(divisor), term.register, term.range));
      }
    }
    return new Linear(quotients, constant.subtract(constant.mod(divisor)).divide(divisor));
  }

  ValueRange range() {
    BigInteger low = constant;
    BigInteger high = constant;
    for (Term term : terms) {
      BigInteger a = term.coefficient.multiply(term.range.low());
      BigInteger b = term.coefficient.multiply(term.range.high());
      low = low.add(a.min(b));
      high = high.add(a.max(b));
    }
    return new ValueRange(low, high);
  }
}
