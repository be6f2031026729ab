package dev.polyhedra.stress.programs;

import dev.polyhedra.stress.run.Dice;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes a random affine function in C: imperfect nests with triangular bounds, steps, conditions,
 * scalars and local arrays. For sizes from -1 to 41, every subscript stays within its array.
 */
final class Affine {
  private static final int WIDTH = 192;
  private static final List<String> COUNTERS = List.of("i", "j", "k");

  private final Dice dice;
  private final StringBuilder text = new StringBuilder();
  private int statementsLeft;

  private Affine(Dice dice) {
    this.dice = dice;
  }

  static String write(Dice dice) {
    Affine kernel = new Affine(dice);
    StringBuilder text = kernel.text;
    text.append(
        "double kernel(int n, long m, double a[][%d], double b[][%1$d], double *v) {\n"
            .formatted(WIDTH));
    text.append("int i = -7, j = -8;\nlong k = -9;\ndouble s = 0.125;\n");
    int nests = 1 + dice.below(2);
    for (int nest = 0; nest < nests; nest++) {
      kernel.statementsLeft = 4 / nests;
      kernel.loop(0, List.of());
    }
    String result = dice.pick("0", "0", "s", "s + i + 32 * j + 1024 * k");
    return text.append("return ").append(result).append(";\n}\n").toString();
  }

  private void loop(int depth, List<String> locals) {
    String counter = COUNTERS.get(depth);
    String outer = depth == 0 ? "1" : COUNTERS.get(dice.below(depth));
    String low = dice.pick("0", "0", "0", "1", "-1", outer);
    String high = dice.pick("n", "n", "m", "m - 1", "5", depth == 0 ? "n" : outer);
    int step = dice.oneIn(5) ? 2 + dice.below(2) : 1;
    boolean down = dice.oneIn(5);
    String header =
        down ? "for (@ = %2$s; @ >= %1$s; @ -= %3$d) {\n" : "for (@ = %s; @ < %s; @ += %d) {\n";
    text.append(header.replace("@", counter).formatted(low, high, step));
    List<String> inScope = new ArrayList<>(locals);
    if (dice.oneIn(4)) {
      declare(depth + 1, inScope);
    }
    do {
      if (depth < 2 && dice.below(3) >= depth) {
        loop(depth + 1, inScope);
      } else {
        statement(depth + 1, inScope);
      }
    } while (statementsLeft > 0 && dice.oneIn(2));
    if (inScope.size() > locals.size()) {
      text.append(element(depth + 1))
          .append(" = ")
          .append(inScope.get(inScope.size() - 1))
          .append(";\n");
    }
    text.append("}\n");
  }

  private void declare(int depth, List<String> locals) {
    String name = "t" + depth;
    if (dice.below(4) > 0) {
      text.append("double %s = %s;\n".formatted(name, element(depth)));
      locals.add(name);
    } else {
      text.append(
          "double %1$s[2];\n%1$s[0] = %2$s;\n%1$s[1] = 0.5;\n".formatted(name, element(depth)));
      locals.addAll(List.of(name + "[1]", name + "[0]"));
    }
  }

  private void statement(int depth, List<String> locals) {
    statementsLeft--;
    String counter = COUNTERS.get(dice.below(depth));
    switch (dice.below(12)) {
      case 0 -> text.append("if (%s + %s < n) ".formatted(counter, COUNTERS.get(depth - 1)));
      case 1 -> text.append("if (%s %% 2 == 0) ".formatted(counter));
      case 2 -> text.append("if (%s > 0.5) ".formatted(element(depth)));
      default -> {}
    }
    text.append(
        "%s %s 0.25 * %s - 0.125 * %s + %s;\n"
            .formatted(
                place(depth, locals),
                dice.pick("=", "+="),
                place(depth, locals),
                place(depth, locals),
                dice.pick("0.1", counter, "n")));
  }

  private String place(int depth, List<String> locals) {
    if (!locals.isEmpty() && dice.oneIn(3)) {
      return dice.pick(locals);
    }
    return dice.oneIn(16) ? "s" : element(depth);
  }

  private String element(int depth) {
    if (dice.oneIn(5)) {
      return "v[" + subscript(depth, depth - 1) + "]";
    }
    int row = dice.below(depth);
    return "%s[%s][%s]"
        .formatted(dice.pick("a", "b"), subscript(depth, row), subscript(depth, (row + 1) % depth));
  }

  private String subscript(int depth, int level) {
    String counter = COUNTERS.get(level);
    String other = COUNTERS.get(dice.below(depth));
    String term =
        dice.below(8) > 0
            ? counter
            : dice.pick("-" + counter, "2 * " + counter, counter + " + " + other, "0");
    return term + " + " + (WIDTH / 2 + (dice.below(3) > 0 ? 0 : dice.below(3) - 1));
  }
}
