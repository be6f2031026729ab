package dev.polyhedra.stress.programs;

import dev.polyhedra.stress.run.Dice;
import java.util.List;

/**
 * Writes random kernels over row pointers and rotating buffers, for {@code rows.c}. Their
 * subscripts stay between -1 and 10, whatever it passes.
 */
final class Rows {
  /** The element of {@code @} in the row {@code R} and the column {@code C}. */
  private static final List<String> ELEMENTS =
      List.of(
          "@[R][C]",
          "@[C][R]",
          "@_matrix->rows[R][C]",
          "@_lines[R].data[C]",
          "@_cube[t & 1][R][C]",
          "@_cube[R][C][t]",
          "@_global[R + 1][C]",
          "(*(@ + R))[C]",
          "((struct pair *) @[R])[(C + 1) / 2].second",
          "@[t % 2][(R + 1) * 3 + (C + 1) / 4]",
          "@[cur][C]",
          "@[R][C]");

  /** Loops in which {@code i} and {@code j} count. */
  private static final List<String> LOOPS =
      List.of(
          "for (i = 0; i < n; i++) for (j = 0; j < m; j++) { BODY }",
          "for (j = 0; j < m; j++) for (i = 1; i < n; i++) { BODY }",
          "for (i = n - 1; i >= 0; i--) for (j = 0; j <= i; j++) { BODY }",
          "for (i = 0; i < n; i++) { double *row = b[i]; for (j = 0; j < m; j++) { BODY if (x[j] > 0.5) row[j] += j; } }",
          "for (i = 0; i < n; i += 2) { double *p = a[i]; for (j = 0; j < m; j++) { *p++ += 1; BODY } }",
          "for (i = 0; i < n; i++) for (j = 0; j < m; j++) { if (x[j] > 0.5) b[i][j] = i; else b[i][j] *= 0.5; BODY }",
          "for (i = 0; i < n; i++) for (j = 0; j < m; j++) for (int k = 0; k < n; k++) a[i][j] += b[i][k] * b[k][j];");

  /** What ends a step of time. */
  private static final List<String> ROTATIONS =
      List.of(
          "",
          "{ double **old = a; a = b; b = old; }",
          "{ double *old = x; x = y; y = z; z = old; }",
          "cur = 1 - cur;",
          "{ struct matrix *old = a_matrix; a_matrix = b_matrix; b_matrix = old; }",
          "{ double *old = x; x = y; y = old; cur ^= 1; }",
          "cur = (cur + 1) % 3;",
          "cur = !cur;");

  private final Dice dice;

  private Rows(Dice dice) {
    this.dice = dice;
  }

  /** Returns a function. */
  static String write(Dice dice) {
    Rows rows = new Rows(dice);
    String rotation = dice.pick(ROTATIONS);
    int loops = dice.below(LOOPS.size());
    String nest = LOOPS.get(loops).replace("BODY", rows.statement(rotation, loops));
    if (!rotation.isEmpty() || dice.oneIn(2)) {
      nest = "for (t = 0; t < steps; t++) { " + nest + " " + rotation + " }";
    }
    return """
        __attribute__((noinline)) long kernel(PARAMETERS) {
          int t = 0, cur = 0, i = -1, j = -1;
          %s
          return (x - pool) * 1000003L + (z - y) * 10007 + (a == a_global + 1) * 5 + cur * 1009 + i * 101 + j;
        }
        """
        .formatted(nest);
  }

  private String statement(String rotation, int loops) {
    String form =
        rotation.contains("matrix")
            ? "@_matrix->rows[R][C]"
            : rotation.startsWith("cur")
                ? "@_cube[cur][R][C]"
                : rotation.contains("**") ? "@[R][C]" : dice.pick(ELEMENTS);
    // One table under two shapes is right, but would seldom pass its guard.
    boolean plain = loops >= 3 && !form.startsWith("@_");
    String written = (plain ? "@[R][C]" : form).replace("@", "a");
    String read = (dice.oneIn(2) ? form : dice.pick(ELEMENTS.subList(0, 8))).replace("@", "b");
    String update = at(written) + " = 0.5 * " + at(written) + " + " + at(read) + " / 4 + i - j;";
    return rotation.contains("= x;")
        ? update + " " + at("y[C]") + " += 0.25 * " + at("x[C]") + " - " + at("z[C]") + ";"
        : update;
  }

  private String at(String element) {
    List<String> rows = List.of("i", "i", "i", "(i - 1)", "(i + 1)", "(n - 1)", "0");
    List<String> columns = List.of("j", "j", "j", "j", "(j - 1)", "(j + 1)", "0");
    return element.replace("R", dice.pick(rows)).replace("C", dice.pick(columns));
  }
}
