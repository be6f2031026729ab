package dev.polyhedra.stress.programs;

import dev.polyhedra.stress.run.Dice;

/** Writes parallel loops around sums and recurrences, and sweeps over the columns of a matrix. */
final class Strips {
  private final Dice dice;
  private final boolean byRows;
  private final StringBuilder text = new StringBuilder();

  private Strips(Dice dice) {
    this.dice = dice;
    byRows = dice.below(4) > 0;
  }

  /** Returns a function for the frame {@code strips.c}. */
  static String write(Dice dice) {
    Strips kernel = new Strips(dice);
    if (dice.oneIn(4)) {
      kernel.columns();
    } else {
      kernel.lanes();
    }
    return function(kernel.text.toString());
  }

  /** Returns a function for the frame {@code strips.c} that has some body. */
  static String function(String body) {
    return """
        static void kernel(int n, int m, int side, void *pa, void *pb, void *pc, float *x, float *w) {
          float (*a)[side] = pa, (*b)[side] = pb, (*c)[side] = pc;
        %s}
        """
        .formatted(body);
  }

  private void line(String line) {
    text.append(line).append('\n');
  }

  /** Returns an element that only the iteration {@code i} has. */
  private String own(String array, String j) {
    return byRows ? array + "[i][" + j + "]" : array + "[" + j + "][i]";
  }

  private String input() {
    return dice.pick("c[i][j]", "c[j][i]", "c[i + 1][j]", "c[0][j]", "c[i][0]", "(float) (i - j)");
  }

  private void lanes() {
    line(dice.pick("", "for (int t = 0; t < 2; t++)"));
    line(dice.pick("for (int i = 0; i < n; i++) {", "for (int i = n - 1; i >= 1; i--) {"));
    line("float s = c[i][1], u = 0;");
    for (int pieces = 1 + dice.below(3); pieces > 0; pieces--) {
      line(dice.pick("", "", "", "if (i > 6)", "if (m > 4)", "if (i % 3 != 1)"));
      line("{");
      switch (dice.below(5)) {
        case 0, 1 -> sum();
        case 2 -> recurrence(own("a", "%s"));
        case 3 -> solve();
        default -> line("for (int j = 0; j < m; j++) " + own("b", "j") + " += s * c[0][j];");
      }
      line("}");
    }
    line("x[i] = s - u; }");
  }

  private void sum() {
    line(
        dice.pick(
            "for (int j = 0; j < m; j++)",
            "for (int j = 0; j < i; j++)",
            "for (int j = i + 1; j < m; j++)",
            "for (int j = 0; j < m; j += 2)",
            "for (int j = i; j <= i + 1; j++)",
            "for (int j = 0; j < n; j++) if (j != i)"));
    String term = input();
    line(
        dice.pick(
            "s += " + term + " * " + input() + ";",
            "x[i] -= " + term + ";",
            own("a", "i") + " += " + own("a", "j") + " / 64;",
            "{ if (" + term + " > s) { s = " + term + "; u = (float) j; } }",
            "{ if (s > 5) " + own("b", "j") + " = s; s = " + term + " + s / 2; }",
            "{ float before = u; u = s; s = " + term + " - before / 4; }",
            "s += (float) sqrt(c[i][j] + 1);"));
  }

  private void recurrence(String element) {
    String here = element.formatted("j");
    boolean forwards = dice.oneIn(2);
    line(forwards ? "for (int j = 2; j < m; j++)" : "for (int j = m - 1; j >= 0; j--)");
    String first = element.formatted(forwards ? "j - 1" : "j + 1");
    String second = element.formatted(forwards ? "j - 2" : "j + 2");
    line(
        here
            + " = "
            + input()
            + " + "
            + dice.pick(first, second, first + " / 4 - " + second)
            + " / 2;");
  }

  /** Fills a scratch row, and reads it backwards. */
  private void solve() {
    String row = dice.pick("w[%s]", own("a", "%s"), "local[%s]");
    line(row.startsWith("local") ? "float local[150];" : "");
    line(row.formatted("0") + " = s;");
    line("for (int j = 1; j < m; j++)");
    line(row.formatted("j") + " = " + input() + " + " + row.formatted("j - 1") + " / 2;");
    line("for (int j = m - 1; j >= 0; j--)");
    line(own("b", "j") + " = " + row.formatted("j") + " - " + own("b", "j + 1") + " / 4;");
  }

  private void columns() {
    String matrix = dice.oneIn(2) ? "a[%1$s][%2$s]" : "a[%2$s][%1$s]";
    String rows = "for (int i = " + dice.pick("0", "k") + "; i < m; i++)";
    String later = "for (int j = k + 1; j < n; j++)";
    String pivot = matrix.formatted("i", "k");
    String own = matrix.formatted("i", "j");
    String operand = dice.pick(pivot, "b[i][k]", "b[k][i]");
    String diagonal = matrix.formatted("k", "k");
    String sum = dice.pick("w[j]", "c[k][j]", "w[j - k - 1]");
    boolean restores = dice.oneIn(2);
    line(dice.pick("for (int k = 0; k < n; k++) {", "for (int k = 1; k < n - 2; k++) {"));
    line("float norm = 1, saved = " + diagonal + ";");
    line(rows + " norm += " + pivot + " * " + pivot + ";");
    line(rows + " " + operand + " = " + pivot + " / (float) sqrt(norm);");
    line(restores ? diagonal + " = (float) 0.125;" : "x[k] = saved;");
    String add = sum + " += " + operand + " * " + own + ";";
    String update = own + " -= " + operand + " * " + sum + ";";
    switch (dice.below(3)) {
      case 0 -> line(later + "{" + sum + " = 0; " + rows + add + rows + update + "}");
      case 1 -> line(later + "{" + sum + " = 0; " + rows + add + "}" + later + rows + update);
      default -> line(later + sum + " = 0; " + rows + later + add + rows + later + update);
    }
    line(restores ? diagonal + " = saved; }" : "}");
  }
}
