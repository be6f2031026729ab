package dev.polyhedra.core.sets;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** A random condition on {@code n, i, j}, as text and as plain Java that shares no code with it. */
record Condition(String text, Predicate<long[]> test) {
  /** Every variable lies between minus this and this. */
  static final int BOX = 4;

  private static final List<String> NAMES = List.of("n", "i", "j");

  private record Sum(String text, ToLongFunction<long[]> value) {}

  static Arbitrary<Condition> arbitrary() {
    return Arbitraries.longs().map(seed -> random(new Random(seed)));
  }

  boolean holds(long n, long i, long j) {
    return test.test(new long[] {n, i, j});
  }

  IntegerSet set() {
    return IntegerSet.parse("[n] -> { [i, j] : " + text + " }");
  }

  IntegerMap map() {
    return IntegerMap.parse("[n] -> { [i] -> [j] : " + text + " }");
  }

  @Override
  public String toString() {
    return text;
  }

  static Condition random(Random random) {
    Condition union = conjunction(random);
    for (int more = random.nextInt(3); more > 0; more--) {
      Condition next = conjunction(random);
      union = new Condition(union.text + " or " + next.text, union.test.or(next.test));
    }
    return new Condition(
        "-%d <= n, i, j <= %d and (%s)".formatted(BOX, BOX, union.text),
        union.test.and(p -> LongStream.of(p).allMatch(x -> Math.abs(x) <= BOX)));
  }

  private static Condition conjunction(Random random) {
    Condition all = atom(random);
    for (int more = random.nextInt(3); more > 0; more--) {
      Condition next = atom(random);
      all = new Condition(all.text + " and " + next.text, all.test.and(next.test));
    }
    return all;
  }

  private static Condition atom(Random random) {
    Sum a = sum(random);
    Sum b = sum(random);
    long d = 2 + random.nextInt(4);
    long r = random.nextInt((int) d);
    ToLongFunction<long[]> x = a.value;
    ToLongFunction<long[]> y = b.value;
    return switch (random.nextInt(10)) {
      case 0 -> new Condition(a.text + " = 0", p -> x.applyAsLong(p) == 0);
      case 1 -> new Condition(a.text + " != 0", p -> x.applyAsLong(p) != 0);
      case 2 ->
          new Condition(
              "(%s) mod %d <= %d".formatted(a.text, d, r),
              p -> Math.floorMod(x.applyAsLong(p), d) <= r);
      case 3 ->
          new Condition(
              "(%s) mod %d = %d".formatted(a.text, d, r),
              p -> Math.floorMod(x.applyAsLong(p), d) == r);
      case 4 ->
          new Condition(
              "floor((%s)/%d) >= %s".formatted(a.text, d, b.text),
              p -> Math.floorDiv(x.applyAsLong(p), d) >= y.applyAsLong(p));
      case 5 ->
          new Condition(
              "(exists e : %de >= %s and 3e <= %s)".formatted(d, a.text, b.text),
              p ->
                  LongStream.rangeClosed(-40, 40)
                      .anyMatch(e -> d * e >= x.applyAsLong(p) && 3 * e <= y.applyAsLong(p)));
      default -> new Condition(a.text + " >= 0", p -> x.applyAsLong(p) >= 0);
    };
  }

  private static Sum sum(Random random) {
    long[] factors = new long[NAMES.size()];
    long constant = random.nextInt(9) - 4;
    List<String> terms = new ArrayList<>(List.of(Long.toString(constant)));
    for (int k = 0; k < factors.length; k++) {
      factors[k] = random.nextInt(3) == 0 ? random.nextInt(7) - 3 : random.nextInt(3) - 1;
      terms.add(factors[k] + NAMES.get(k));
    }
    return new Sum(
        String.join(" + ", terms),
        p -> constant + factors[0] * p[0] + factors[1] * p[1] + factors[2] * p[2]);
  }
}
