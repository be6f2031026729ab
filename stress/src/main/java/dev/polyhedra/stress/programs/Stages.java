package dev.polyhedra.stress.programs;

import dev.polyhedra.stress.run.Dice;

/** Writes pipelines of sweeps over three matrices, some of whose stages are functions. */
final class Stages {
  private static final String[] MATRICES = {"a", "b", "c"};

  private final Dice dice;

  private Stages(Dice dice) {
    this.dice = dice;
  }

  /** Returns a function for the frame {@code strips.c}, after those that it calls. */
  static String write(Dice dice) {
    Stages pipeline = new Stages(dice);
    StringBuilder functions = new StringBuilder();
    StringBuilder body = new StringBuilder();
    for (int stage = dice.between(2, 4); stage > 0; stage--) {
      int target = dice.below(3);
      String to = MATRICES[target];
      String from = MATRICES[(target + 1 + dice.below(2)) % 3];
      if (dice.oneIn(3)) {
        body.append(pipeline.sweep(from, to));
        continue;
      }
      String callee = "kernel_stage" + stage;
      functions.append(
          "static void %s(int n, int m, int side, float (*from)[side], float (*to)[side]) {\n%s}\n"
              .formatted(callee, pipeline.sweep("from", "to")));
      String rows = dice.oneIn(2) ? "n" : "n - 3";
      body.append("%s(%s, m, side, %s, %s);\n".formatted(callee, rows, from, to));
    }
    return functions + Strips.function(body.toString());
  }

  private String sweep(String from, String to) {
    String loops = "for (int i = 2; i < n; i++)\n for (int j = 2; j < m; j++) ";
    String own = to + "[i][j]";
    return loops
        + switch (dice.below(4)) {
          case 0 -> own + " += " + from + "[i][j] / 2;\n";
          case 1 ->
              "{ float s = 0; for (int k = -1; k <= 1; k++) s += %s[i + k][j - k]; %s = s / 3; }\n"
                  .formatted(from, own);
          default -> own + " = " + near(from) + " - " + near(from) + " / 2;\n";
        };
  }

  private String near(String matrix) {
    return "%s[i + %d][j + %d]".formatted(matrix, dice.below(5) - 2, dice.below(5) - 2);
  }
}
