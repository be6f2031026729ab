package dev.polyhedra.stress.programs;

import dev.polyhedra.stress.run.Dice;
import java.util.List;

/**
 * Writes random kernels over flat, strided and moving addresses. Whatever {@code shapes.c} passes,
 * they stay within its pools, but rows may overlap, strides may be 0 or negative, and unsigned
 * indices may wrap.
 */
final class Shapes {
  /** The element of the array {@code @} in the row {@code R} and the column {@code C}. */
  private static final List<String> ELEMENTS =
      List.of(
          "@[R * ld + C]",
          "@[C * ld + R]",
          "@[R * m + C]",
          "@[R * (m + 2) + C]",
          "@[R * w + C]",
          "@[R * 2 * ld + C]",
          "@[R * (ld / 2 + 1) + C]",
          "@[R * ld + ld - 1 - C]",
          "@[R * ld + C * inc]",
          "@[(R - lo) * (long) ld + (C - lo) * (long) inc]",
          "@[R * 20 + C]",
          "@[R * 20 + 19 - C]",
          "@[R * uld + C + 400u]",
          "@[(unsigned char) (R * ld + C + 31)]",
          "@[(size_t) R * ld + C]",
          "@[(t * (n + 2) + R) * ld + C]",
          "@[lo * ld + ((R + 2) << 1) * ld + C]",
          "(@ + R * ld)[C]",
          "(&@[R + R * ld])[C]",
          "((double *) ((char *) @ + R * pitch))[C]",
          "((double (*)[26]) @)[R][C + 1]",
          "@[polyhedra_array_index_2(n, ld, R, C + 1)]",
          "@[polyhedra_array_index_3(2, n + 2, m + 2, t, R + 1, C + 1)]");

  private static final List<String> MEMBERS =
      List.of(
          "c[R * ld + C].x",
          "c[R * ld + C].f",
          "c[R * ld + C].count",
          "c[R * ld + C].v[t]",
          "c[R * ld + C].v[2]");

  /** Loops in which {@code i} and {@code j} count, and {@code p} or {@code k} may move. */
  private static final List<String> LOOPS =
      List.of(
          "for (i = 0; i < n; i++) for (j = 0; j < m; j++) { BODY }",
          "for (j = 0; j < m; j++) for (i = 1; i < n; i++) { BODY }",
          "for (i = n - 1; i >= 0; i--) for (j = 0; j <= i; j++) { BODY }",
          "for (i = 0; i < n; i += step) for (j = 0; j < m; j++) { BODY }",
          "for (k = lo; k < n; k += step) for (j = 0; j < m; j++) { i = (k - lo) / step; BODY }",
          "for (i = n; i > 0; i -= step) for (j = 1; j <= m; j += step) { BODY }",
          "for (i = n; i >= lo; i += down) for (j = 0; j < m; j++) { BODY }",
          "for (i = 0; i < n; i++) for (j = 0; j < m; j++) { BODY *p++ += j; }",
          "for (i = 0; i < n; i++) { for (j = 0; j < m; j++) { *p-- *= 0.5; BODY } p += m - ld; }",
          "for (i = 0; i < n; i++, p += ld) for (j = 0; j < m; j++) { BODY p[j] -= p[j - ld]; }",
          "for (i = 0; i < n; i++) for (j = 0; j < m; j++, p += inc) { *p += i; BODY }",
          "for (i = 0; i < n; i++) for (j = 0; j < m; j++) { BODY b[k++] += i; }",
          "for (i = 0; i < n; i++) for (j = 0; j < m; j++) { k = i * ld + j; b[k] += k; BODY }",
          "for (i = 0; i < n; i++) for (k = i * m, j = 0; k < (i + 1) * m; k++, j++) { BODY }",
          "for (i = 0; i < n; i++) { double *q = b + i * ld, *end = q + m;"
              + " for (j = 0; q < end; q++, j++) { BODY *q += j; } }",
          "for (i = 0; p < b + n * w; p += w, i++) for (j = 0; j < m; j++) { p[j] += i; BODY }",
          "for (i = 0; p != last; p++, i++) for (j = 0; j < m; j++) { BODY *p += j; }",
          "for (i = 0; i < n; i++) { j = m; while (j-- > 0) { *p++ += i; BODY } }");

  private final Dice dice;
  private final String first;
  private final String second;

  private Shapes(Dice dice) {
    this.dice = dice;
    first = dice.pick(ELEMENTS).replace("@", "a");
    second = dice.oneIn(4) ? "" : dice.pick(ELEMENTS).replace("@", "b");
  }

  /** Returns a function. */
  static String write(Dice dice) {
    Shapes shapes = new Shapes(dice);
    String loops = dice.pick(LOOPS);
    String nest =
        loops.replace("BODY", shapes.statement(loops.contains("*p") || loops.contains("p[")));
    if (dice.oneIn(4)) {
      nest += "\n    " + dice.pick(LOOPS.subList(0, 3)).replace("BODY", shapes.statement(true));
    }
    return """
        __attribute__((noinline)) long kernel(int n, int m, int ld, int inc, int step, int lo,
            double *a, double *b, struct cell *c) {
          int w = m < 0 ? 1 : m + 1, down = -step, t = 1, i = -1, j = -1, k = lo;
          long pitch = 8L * ld;
          unsigned uld = ld;
          double *p = b, *last = b + n;
          %s{ %s }
          return (p - b) * 1000003L + k * 10007 + i * 101 + j;
        }
        """
        .formatted(shapes.repeats(loops), nest);
  }

  private String repeats(String loops) {
    boolean once = loops.contains("p <") || loops.contains("p !=") || dice.below(3) > 0;
    return once ? "" : "for (t = 0; t < 2; t++) ";
  }

  private String statement(boolean spareB) {
    String other = second.isEmpty() ? dice.pick(MEMBERS) : spareB ? first : second;
    String read = dice.oneIn(10) ? dice.pick(ELEMENTS).replace("@", "a") : first;
    String update = at(first) + " = 0.5 * " + at(read) + " + " + at(other) + " / 4 + i - j;";
    if (second.isEmpty()) {
      return update + " " + at(dice.pick(MEMBERS)) + " = " + at(dice.pick(MEMBERS)) + " / 2 + j;";
    }
    return dice.below(4) > 0 ? update : "if (" + at(other) + " > 0.4) " + update;
  }

  private String at(String element) {
    List<String> rows = List.of("i", "i", "i", "(i - 1)", "(i + 1)", "(n - 1)", "0");
    List<String> columns = List.of("j", "j", "j", "j", "(j - 1)", "(j + 1)", "0");
    return element.replace("R", dice.pick(rows)).replace("C", dice.pick(columns));
  }
}
