package dev.polyhedra.stress.programs;

import dev.polyhedra.stress.run.Dice;

/**
 * Writes nests whose iterations share scratch storage that outlives them. They may write only a
 * part of it, write it under conditions, read it too early, or read it after the loop.
 */
final class Scratch {
  private final Dice dice;
  private final String row;
  private final String scalar;

  private Scratch(Dice dice) {
    this.dice = dice;
    row = dice.pick("given", "shared", "local");
    scalar = dice.pick("s", "last");
  }

  static String write(Dice dice) {
    return new Scratch(dice).kernel();
  }

  private String kernel() {
    String loop =
        dice.pick(
            "for (int i = 0; i < n; i++)",
            "for (int i = n - 1; i >= 0; i--)",
            "for (int i = 1; i < n; i += 2)");
    String after =
        dice.pick(
            "",
            "",
            "b[15][t] += %s[0] + %s;".formatted(row, scalar),
            "if (a[t][0] > 0.5) %s[1] = 3;".formatted(row));
    return """
        static double kernel(int n, int m, double a[][16], double b[][16], double *given) {
          double s = 5, local[16] = {1, 2, 3};
          %s {
            %s {
              %s
            }
            %s
          }
          return s + local[0] + local[1] * 3 + local[5] * 7;
        }
        """
        .formatted(dice.pick("int t = 0;", "for (int t = 0; t < 3; t++)"), loop, body(), after);
  }

  private String body() {
    String range =
        dice.pick(
            "j = 0; j < m", "j = 0; j <= i", "j = 0; j < m - i", "j = i; j < n", "j = 0; j < 2");
    String each = "for (int " + range + "; j++) ";
    String first =
        dice.pick(
            "@[j] = a[i][j] + t;",
            "{ # = a[i][j] * 2; @[j] = # - j; }",
            "{ double v = a[i][j]; @[j] = v; b[i][j] += v * @[j]; }",
            "{ @[j] = 0; for (int k = 0; k < m; k++) @[j] += a[i][k] * a[k][j]; }",
            "if (j % 2 == 0 || j >= 0) @[j] = a[j][i];",
            "if (a[i][j] > 0.3) @[j] = i;");
    String middle =
        dice.pick(
            "",
            "",
            each + "if (@[j] > 0.6) @[j] = 0.6;",
            "# = 0; " + each + "# += @[j]; b[i][15] = #;",
            "if (i != 3) # = i;");
    String use =
        dice.pick(
            "b[i][j] += @[j];",
            "b[i][j] = @[j] * @[j] - b[i][j];",
            "{ # = @[j]; b[j][i] = # * #; }",
            "b[i][j] -= @[j + 1];");
    return (each + first + "\n      " + middle + "\n      " + each + use)
        .replace("@", row)
        .replace("#", scalar);
  }
}
