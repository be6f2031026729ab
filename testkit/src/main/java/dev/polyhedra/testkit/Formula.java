package dev.polyhedra.testkit;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A union of conjunctions inside a box, as text and as plain Java.
 *
 * @param variables how many there are, with the parameter
 */
record Formula(int variables, List<List<Formula.Test>> union) implements Shrinking.Tree<Formula> {
  /** The forms of a test, the simplest first. */
  enum Form {
    AT_LEAST("%s >= 0"),
    EQUAL("%s = 0"),
    UNEQUAL("%s != 0"),
    DIVISIBLE("(%s) mod %3$d = 0"),
    SMALL_REMAINDER("(%s) mod %3$d <= 1"),
    FLOOR("floor((%s)/%3$d) >= %2$s"),
    EXISTS("(exists e : %3$de >= %1$s and 3e <= %2$s)");

    private final String pattern;

    Form(String pattern) {
      this.pattern = pattern;
    }
  }

  /** One test. The simpler forms ignore {@code b} and {@code divisor}. */
  record Test(Form form, Linear a, Linear b, int divisor) implements Shrinking.Tree<Test> {
    boolean holds(long[] values) {
      long x = a.at(values);
      long y = b.at(values);
      return switch (form) {
        case AT_LEAST -> x >= 0;
        case EQUAL -> x == 0;
        case UNEQUAL -> x != 0;
        case DIVISIBLE -> x % divisor == 0;
        case SMALL_REMAINDER -> Math.floorMod(x, divisor) <= 1;
        case FLOOR -> Math.floorDiv(x, divisor) >= y;
        case EXISTS -> divisor * Math.floorDiv(y, 3) >= x;
      };
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // the constants are in order of simplicity
    public long size() {
      return 20L * form.ordinal() + a.size() + b.size() + divisor;
    }

    @Override
    public Stream<Test> edits() {
      return Shrinking.concat(
          List.of(
              halfSpaces(),
              Stream.of(Form.values())
                  .flatMap(f -> Stream.of(new Test(f, a, b, divisor), new Test(f, b, a, divisor))),
              a.edits().map(simpler -> new Test(form, simpler, b, divisor)),
              b.edits().map(simpler -> new Test(form, a, simpler, divisor)),
              Stream.of(2, Math.max(2, divisor - 1)).map(d -> new Test(form, a, b, d))));
    }

    /** No small edit leads from a stride to a bound, though a bound often fails as well. */
    private Stream<Test> halfSpaces() {
      return IntStream.range(0, Math.max(a.factors().size(), b.factors().size()))
          .mapToObj(Linear::variable)
          .flatMap(x -> Stream.of(x, Linear.ZERO.plus(-1, x)))
          .flatMap(x -> IntStream.rangeClosed(-SetSample.BOUND, SetSample.BOUND).mapToObj(x::plus))
          .map(sum -> new Test(Form.AT_LEAST, sum, Linear.ZERO, 2));
    }

    @Override
    public String toString() {
      return String.format(Locale.ROOT, form.pattern, a, b, divisor);
    }
  }

  static Formula random(Random random, int variables) {
    return new Formula(variables, some(random, () -> some(random, () -> test(random, variables))));
  }

  private static <E> List<E> some(Random random, Supplier<E> element) {
    return Stream.generate(element).limit(1 + random.nextInt(3)).toList();
  }

  private static Test test(Random random, int variables) {
    int choice = random.nextInt(Form.values().length + 3);
    Form form = Form.values()[Math.max(0, choice - 3)];
    return new Test(form, sum(random, variables), sum(random, variables), 2 + random.nextInt(4));
  }

  private static Linear sum(Random random, int variables) {
    Supplier<Integer> factor =
        () -> random.nextInt(3) == 0 ? random.nextInt(7) - 3 : random.nextInt(3) - 1;
    return new Linear(Stream.generate(factor).limit(variables).toList(), random.nextInt(9) - 4);
  }

  boolean holds(long n, long[] point) {
    if (point.length != variables - 1) {
      throw new IllegalArgumentException(
          "expected " + (variables - 1) + " coordinates, not " + point.length);
    }
    long[] values = Samples.prepend(n, point);
    return Arrays.stream(values).allMatch(x -> -SetSample.BOUND <= x && x <= SetSample.BOUND)
        && union.stream().anyMatch(tests -> tests.stream().allMatch(test -> test.holds(values)));
  }

  /** Returns the set or map with these tuples, in isl's notation. */
  String text(String tuples) {
    String pieces =
        union.stream()
            .map(tests -> tests.isEmpty() ? "true" : Samples.join(tests, " and "))
            .collect(joining(" or "));
    String names = String.join(", ", Linear.NAMES.subList(0, variables));
    String box = -SetSample.BOUND + " <= " + names + " <= " + SetSample.BOUND;
    String rest = union.size() == 1 ? pieces : "(" + pieces + ")";
    return "[n] -> { " + tuples + " : " + box + (rest.equals("true") ? "" : " and " + rest) + " }";
  }

  @Override
  public long size() {
    return union.stream().mapToLong(tests -> 1 + Shrinking.size(tests)).sum();
  }

  @Override
  public Stream<Formula> edits() {
    return Shrinking.<List<List<Test>>>concat(
            List.of(
                Shrinking.withoutOne(union).filter(rest -> !rest.isEmpty()),
                Shrinking.withOneChanged(union, Shrinking::withoutOne),
                Shrinking.withOneChanged(
                    union, tests -> Shrinking.withOneChanged(tests, Test::edits))))
        .map(simpler -> new Formula(variables, simpler));
  }
}
