package dev.polyhedra.stress.programs;

import dev.polyhedra.stress.run.Dice;
import java.util.List;

/**
 * Writes nests of reductions in all their spellings, among look-alikes that are none. Floating data
 * are small whole numbers, whose sums are exact in any order.
 */
public final class Reductions {
  /** The type of a result {@code @}, and what is done to it. */
  private static final List<String> UPDATES =
      """
      int|@ += a[i][j];
      long|@ = a[i][j] + @ - u[i][j] * 3;
      unsigned|@ *= a[i][j] | 1;
      short|@ -= a[i][j];
      unsigned char|@ ^= a[i][j];
      int|@ &= a[i][j] | 0x5a5;
      long|@ |= 1L << u[i][j] % 50;
      int|if (a[i][j] % 3 == 0) @++;
      int|if (u[i][j] > 99) @ += a[i][j]; else @ -= 2;
      int|@ = u[i][j] ? @ + a[i][j] / u[i][j] : @;
      int|if (a[i][j] > @) @ = a[i][j];
      short|if (u[i][j] > 9 && u[i][j] <= @) @ = u[i][j];
      long|@ = MAX(@, a[i][j] + j);
      unsigned|@ = @ < a[i][j] ? @ : a[i][j];
      int|{ int w = @; w += a[i][j]; @ = w; }
      int|{ int x = a[i][j] * 3; b[i][j] = x; if (x < @) @ = x; }
      double|@ += rows[i][j] * f[i][j];
      float|@ = @ - f[i][j] + 0.5;
      double|if (d[i][j] > 0) @ += d[i][j];
      double|if (u[i][j] & 1) @ += d[i][j];
      double|@ *= f[i][j] < 0 ? -1 : 1;
      double|@ = fmax(@, fabs(d[i][j]) + i);
      float|@ = fminf(f[i][j], @);
      float|if (fabs(f[i][j]) > @) @ = fabs(f[i][j]);
      double|{ b[i][j] = a[i][j] + 1; @ = d[i][j] < @ ? d[i][j] : @; }
      double|if (j != i) @ += f[i][j];
      """
          .lines()
          .toList();

  private static final List<String> LOOK_ALIKES =
      """
      int|@ = a[i][j] - @;
      unsigned|@ = @ * 3 + a[i][j];
      int|{ @ += a[i][j]; b[i][j] = @; }
      unsigned|{ @ += a[i][j]; @ ^= u[i][j]; }
      signed char|if (a[i][j] > @) @ = a[i][j];
      int|if (a[i][j] > @) @ = a[i][j] - 9;
      int|if (a[i][j] > @) { @ = a[i][j]; b[0][0] = j; }
      int|@ += f[i][j] * 0.3;
      int|if (@ < 500) @ += u[i][j];
      int|@ = (signed char) @ + a[i][j];
      int|@ = (unsigned) @ > u[i][j] ? @ : u[i][j];
      """
          .lines()
          .toList();

  /** Nests around a body {@code $}; and where a result {@code #} is, if it is in an array. */
  private static final List<String> NESTS =
      List.of(
          "for (i = 0; i < n; i++) for (j = 0; j < m; j++) { $ }|#[1]",
          "for (j = 0; j < m; j++) for (i = n - 1; i >= 0; i--) { $ }|#[0]",
          "i = 2; for (j = m - 1; j >= n; j--) { $ }|#[2]",
          "i = 1; for (j = 0; j < m; j++) { $ }|#[n]",
          "for (i = 0; i < n; i++) for (j = i; j < m; j++) { $ }|#[i]",
          "for (i = 0; i < n; i++) for (j = 0; j < 3; j++) { $ }|#[j]",
          "for (t = 0; t < 2; t++) for (i = 0; i < n; i++) for (j = t; j < m; j += 2) { $ }|#[t]",
          "for (i = 1; i < n; i++) for (j = 1; j < m; j++)"
              + " { a[i][j] = (a[i - 1][j] + a[i][j - 1] + u[i][j]) % 999; $ }|#[0]");

  private Reductions() {}

  /** Writes a kernel with two results. */
  static String write(Dice dice) {
    String[] nest = dice.pick(NESTS).split("\\|", 2);
    List<String> others = dice.oneIn(3) ? LOOK_ALIKES : UPDATES;
    List<String> rows = List.of(dice.pick(UPDATES), dice.pick(others));
    return kernel(nest[0], rows, dice.oneIn(2) ? nest[1] : "#");
  }

  /** Returns a program for each spelling of a reduction. */
  public static List<String> spellings() {
    return UPDATES.stream().map(Reductions::alone).toList();
  }

  /** Returns a program for each update that only looks like a reduction. */
  public static List<String> lookAlikes() {
    return LOOK_ALIKES.stream().map(Reductions::alone).toList();
  }

  private static String alone(String update) {
    return kernel(NESTS.get(0).split("\\|", 2)[0], List.of(update), "#");
  }

  private static String kernel(String nest, List<String> rows, String place) {
    StringBuilder before = new StringBuilder();
    StringBuilder body = new StringBuilder();
    StringBuilder after = new StringBuilder();
    for (int r = 0; r < rows.size(); r++) {
      String[] row = rows.get(r).split("\\|", 2);
      String result = "r" + r;
      body.append(row[1].replace("@", place.replace("#", result))).append(' ');
      if (place.equals("#")) {
        before.append(row[0] + " " + result + " = -3;\n");
        after.append("out[" + r + "] = " + result + ";\n");
      } else {
        before.append(row[0] + " " + result + "[SIZE] = {-3, 77, 5};\n");
        after.append("out[%d] = fold(%s);\n".formatted(r, result));
      }
    }
    return "static void kernel(int n, int m) {\nint i, j, t;\n%s%s\n%s}\n"
        .formatted(before, nest.replace("$", body), after);
  }
}
