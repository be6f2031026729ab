package dev.polyhedra.core.dependence;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Writes small imperfect nests with conditions, strides, scalars, floors and may-writes. */
public final class RandomPrograms {
  private static final int MAX_STATEMENTS = 4;

  private final Random random;
  private final StringBuilder text = new StringBuilder();
  private int statements;

  private RandomPrograms(Random random) {
    this.random = random;
  }

  public static Arbitrary<Program> programs() {
    return Arbitraries.randomValue(RandomPrograms::program);
  }

  public static Program program(Random random) {
    RandomPrograms writer = new RandomPrograms(random);
    writer.block("", List.of());
    return new Program(writer.text.toString());
  }

  private void block(String indent, List<String> counters) {
    do {
      int choice = random.nextInt(10);
      if (choice < 8 - 3 * counters.size()) {
        String counter = "ijk".substring(counters.size(), counters.size() + 1);
        String outer = counters.isEmpty() ? "1" : pick(counters);
        String lower = pick(List.of("0", "0", "1", outer));
        String upper = pick(List.of("n-1", "n-1", "n", "3", outer));
        line(indent, pick(List.of("for", "for", "for", "down")), counter, lower, upper);
        block(indent + "  ", Stream.concat(counters.stream(), Stream.of(counter)).toList());
      } else if (choice == 9 && !counters.isEmpty()) {
        line(indent, pick(List.of("if", "if", "even")), subscript(counters));
        statement(indent + "  ", counters);
      } else {
        statement(indent, counters);
      }
    } while (statements < MAX_STATEMENTS && random.nextInt(5) < 2);
  }

  private void statement(String indent, List<String> counters) {
    String write = (random.nextInt(6) == 0 ? "?" : "") + reference(counters);
    String second = random.nextInt(3) == 0 ? write.replace("?", "") : reference(counters);
    line(indent, "S" + statements++ + ":", write, "=", reference(counters), second);
  }

  private String reference(List<String> counters) {
    return switch (random.nextInt(8)) {
      case 0 -> "x[]";
      case 1, 2 -> "v[" + subscript(counters) + "]";
      default -> pick(List.of("A[", "B[")) + subscript(counters) + "," + subscript(counters) + "]";
    };
  }

  private String subscript(List<String> counters) {
    if (counters.isEmpty()) {
      return pick(List.of("0", "1", "n-1"));
    }
    String counter = pick(counters);
    return switch (random.nextInt(24)) {
      case 0, 1, 2 -> counter + "-1";
      case 3, 4, 5 -> counter + "+1";
      case 6 -> "n-" + counter;
      case 7 -> "2" + counter;
      case 8 -> counter + "/2";
      case 9 -> counter + "+" + pick(counters);
      case 10 -> counter + "-" + pick(counters);
      case 11 -> "1";
      default -> counter;
    };
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private void line(String indent, String... words) {
    text.append(indent).append(String.join(" ", words)).append('\n');
  }
}
