package dev.polyhedra.testkit;

import dev.polyhedra.frontend.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A constant plus multiples of the variables {@code n, i, j, k, l}, which are numbered from 0. It
 * shares no code with the core's affine expressions, which it is there to test.
 *
 * @param factors without zeros at the end, so that equal sums are equal records
 */
record Linear(List<Integer> factors, int constant) implements Shrinking.Tree<Linear> {
  static final List<String> NAMES = List.of("n", "i", "j", "k", "l");
  static final Linear ZERO = constant(0);
  static final Linear N = variable(0);

  Linear {
    int used = factors.size();
    while (used > 0 && factors.get(used - 1) == 0) {
      used--;
    }
    factors = List.copyOf(factors.subList(0, used));
  }

  static Linear constant(int value) {
    return new Linear(List.of(), value);
  }

  static Linear variable(int number) {
    return new Linear(
        IntStream.rangeClosed(0, number).mapToObj(v -> v == number ? 1 : 0).toList(), 0);
  }

  int factor(int variable) {
    return variable < factors.size() ? factors.get(variable) : 0;
  }

  Linear plus(int value) {
    return new Linear(factors, constant + value);
  }

  Linear plus(int multiple, Linear other) {
    List<Integer> sum = new ArrayList<>();
    for (int v = 0; v < NAMES.size(); v++) {
      sum.add(factor(v) + multiple * other.factor(v));
    }
    return new Linear(sum, constant + multiple * other.constant);
  }

  /** Replaces a variable by a sum of earlier ones, and renumbers the later ones. */
  Linear eliminate(int variable, Linear value) {
    if (variable >= factors.size()) {
      return this;
    }
    return new Linear(Shrinking.spliced(factors, variable, List.of()), constant)
        .plus(factor(variable), value);
  }

  long at(long[] variables) {
    long sum = constant;
    for (int v = 0; v < factors.size(); v++) {
      sum += factors.get(v) * variables[v];
    }
    return sum;
  }

  Expression build(List<Expression> variables) {
    Stream<Expression> terms =
        IntStream.range(0, factors.size())
            .filter(v -> factor(v) != 0)
            .mapToObj(v -> factor(v) == 1 ? variables.get(v) : variables.get(v).times(factor(v)));
    return terms
        .reduce(Expression::plus)
        .map(sum -> constant == 0 ? sum : sum.plus(constant))
        .orElse(Expression.of(constant));
  }

  @Override
  public long size() {
    long size = weight(constant);
    for (int factor : factors) {
      size += factor == 0 ? 0 : 2 + weight(factor);
    }
    return size;
  }

  @Override
  public Stream<Linear> edits() {
    return Shrinking.concat(
        List.of(
            Stream.of(ZERO),
            Shrinking.withOneChanged(factors, Linear::simpler).map(f -> new Linear(f, constant)),
            simpler(constant).map(c -> new Linear(factors, c))));
  }

  /** Returns text that is both C and isl's notation, such as {@code n - 2*i + 1}. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (int v = 0; v < factors.size(); v++) {
      int magnitude = Math.abs(factor(v));
      append(text, factor(v), (magnitude == 1 ? "" : magnitude + "*") + NAMES.get(v));
    }
    append(text, constant, Integer.toString(Math.abs(constant)));
    return text.isEmpty() ? "0" : text.toString();
  }

  /** Returns the text as an operand of a division. */
  String grouped() {
    return NAMES.contains(toString()) ? toString() : "(" + this + ")";
  }

  private static void append(StringBuilder text, int sign, String term) {
    if (sign != 0) {
      String first = sign < 0 ? "-" : "";
      text.append(text.isEmpty() ? first : sign < 0 ? " - " : " + ").append(term);
    }
  }

  /** Orders the integers 0, 1, -1, 2, -2. */
  private static int weight(int value) {
    return 2 * Math.abs(value) - (value > 0 ? 1 : 0);
  }

  private static Stream<Integer> simpler(int value) {
    return Stream.of(0, value - Integer.signum(value), -value);
  }
}
