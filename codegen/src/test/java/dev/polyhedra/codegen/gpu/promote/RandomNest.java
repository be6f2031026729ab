package dev.polyhedra.codegen.gpu.promote;

import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Writes a random nest of the kinds that promotion acts on: products, rows for each thread, sweeps
 * and stencils. It varies their bounds, subscripts, conditions and what comes before and after.
 * Subscripts stay below twice the largest size plus 8.
 */
final class RandomNest {
  private final Random random;

  private RandomNest(long seed) {
    this.random = new Random(seed);
  }

  static String write(long seed) {
    RandomNest nest = new RandomNest(seed);
    return switch (nest.random.nextInt(5)) {
      case 0, 1 -> nest.product();
      case 2 -> nest.rows();
      case 3 -> nest.sweep();
      default -> nest.stencil();
    };
  }

  private String product() {
    String result = pick("c[i][j]", "c[i][j]", "c[j][i]", "c[i + 1][m - j + 20]");
    String sum = pick(result, result, "s");
    String term =
        element(pick("a", "a", "b"), "i", "k")
            + pick(" * ", " * ", " - ")
            + element(pick("a", "b"), "k", "j");
    String update =
        pick(
            "@ += %s;",
            "@ += %s;",
            "@ -= x[k] * %s;",
            "{ T t = %s; if (t < @) @ = t; }",
            "if (i != k) @ += %s;");
    String before =
        sum.equals("s") ? pick("T s = 0;", "T s = y[i];") : pick("", "@ = 0;", "@ *= 3;");
    String after =
        sum.equals("s")
            ? result + pick(" = s;", " += s;")
            : pick("", "", "@ += y[j];", "if (i == j) @ = 1;");
    return loop("i", "n", null)
        + loop("j", "m", "i")
        + ("{" + before + loop("k", "p", pick("i", "j")) + update.formatted(term) + after + "}")
            .replace("@", sum);
  }

  private String rows() {
    String body =
        pick(
            "y[i] += %s * x[j];",
            "{ y[i] = y[i] / 2 + %s; c[i][j] = y[i]; }",
            "c[i][j + 1] = c[i][j] / 2 + %s;",
            "if (%s > 0) c[i][j] = 2;");
    String back = "for (int j = m - 1; j >= 1; j--) c[i][j - 1] += c[i][j] / 4;";
    return loop("i", "n", null)
        + "{"
        + pick("", "y[i] = 0;")
        + loop("j", "m", "i")
        + body.formatted(element("a", "i", "j"))
        + pick("", "", back)
        + "}";
  }

  private String sweep() {
    String neighbours = pick("c[i][j + 1] + c[i + 1][j]", "c[i][j] + c[i + 1][j] - c[i][j + 2]");
    return loop("i", "n", null)
        + loop("j", "m", "i")
        + "c[i + 1][j + 1] = (%s + %s) / 4;"
            .formatted(neighbours, element(pick("a", "a", "c"), "i", "j"));
  }

  private String stencil() {
    StringBuilder sum = new StringBuilder(pick("x[i]", "x[j]", "x[i + j]", "c[j][i]"));
    String form = pick("a[i + %d][j + %d]", "a[j + %d][i + %d]");
    for (int count = random.nextInt(8); count >= 0; count--) {
      sum.append(" + ").append(form.formatted(random.nextInt(3), random.nextInt(3)));
    }
    String result = pick("c[i][j]", "c[j][i]");
    return loop("i", "n", null)
        + loop("j", "m", "i")
        + "{ %s = %s; %s }"
            .formatted(result, sum, pick("", "if ((i + j) % 3 == 0) " + result + " *= 2;"));
  }

  private String loop(String counter, String size, @Nullable String outer) {
    String low = pick("0", "0", "0", "1", outer == null ? "0" : outer);
    String high = pick(size, size, size, size, "19", outer == null ? size : outer + " + 1");
    return "for (int @ = %s; @ < %s; @ += %s) "
        .replace("@", counter)
        .formatted(low, high, pick("1", "1", "1", "1", "1", "2"));
  }

  private String element(String array, String row, String column) {
    String form =
        pick(
            "[#][@]",
            "[#][@]",
            "[#][@]",
            "[@][#]",
            "[@][#]",
            "[# + 1][@ + 3]",
            "[#][2 * @]",
            "[#][# + @]");
    return array + form.replace("#", row).replace("@", column);
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
