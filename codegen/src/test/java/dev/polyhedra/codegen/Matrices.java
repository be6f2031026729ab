package dev.polyhedra.codegen;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** Makes programs of nests over the matrices {@code a}, {@code b} and {@code c}. */
public final class Matrices {
  private static final String PROLOGUE =
      """
      int printf(const char *, ...);
      #define UP(i, from, to) for (int i = from; i < to; i++)
      #define DOWN(i, from, to) for (int i = to - 1; i >= from; i--)
      """;

  private static final String MAIN =
      """
      static double data[3][N][N];
      int main(void) {
        static const int runs[][2] = {%s};
        for (unsigned k = 0; k < sizeof kernels / sizeof *kernels; k++)
          for (unsigned r = 0; r < sizeof runs / sizeof *runs; r++) {
            unsigned long hash = 0;
            for (volatile int e = 0; e < 3 * N * N; e++)
              data[e / N / N][e / N %% N][e %% N] = (e * 37L %% 1009 - 60) / 20000.0 + (e / N %% N == e %% N) * %s;
            kernels[k](runs[r][0], runs[r][1], data[0], data[1], data[2]);
            for (volatile int e = 0; e < 3 * N * N; e++) {
              union { double value; unsigned long bits; } x = {data[e / N / N][e / N %% N][e %% N]};
              hash = (hash ^ hash >> 29 ^ (x.value == x.value ? x.bits : 1)) * 1099511628211u;
            }
            printf("kernel%%u, run %%u: %%lx\\n", k, r, hash);
          }
        return 0;
      }
      """;

  private Matrices() {}

  private static String function(String name, String body) {
    return "void %s(int n, int m, double a[][N], double b[][N], double c[][N]) {\n  %s\n}\n"
        .formatted(name, body);
  }

  /**
   * Checks that each body gives gcc's results once optimised, and returns the trace.
   *
   * @param sizes pairs of {@code n} and {@code m} in C's braces
   * @param diagonal what is added to the small values on the matrices' diagonals
   */
  public static List<String> compare(
      List<String> bodies, String sizes, double diagonal, Options options) throws IOException {
    String kernels =
        Differential.kernels(0, bodies.size(), (name, seed, k) -> function(name, bodies.get(k)));
    String program = "#define N 150\n" + PROLOGUE + kernels + MAIN.formatted(sizes, diagonal);
    return Differential.compare(program, options, "-O1", List.<Map<String, String>>of());
  }

  /** Returns the C that a body is turned into. */
  public static String code(String body, Options options) throws IOException {
    try (Workbench bench = new Workbench()) {
      return new String(
          new Optimiser(options).rewrite(source(bench, body)).bytes(), StandardCharsets.ISO_8859_1);
    }
  }

  private static SourceFile source(Workbench bench, String body) throws IOException {
    String text = "#define N 2000\n" + PROLOGUE + function("kernel", body);
    return new SourceFile(bench.write("kernel.c", text), List.of("gcc"));
  }

  /** Returns what {@code scops} says was done to the first nest of a body. */
  public static List<String> notes(String body, Options options) throws IOException {
    try (Workbench bench = new Workbench()) {
      SourceFile file = source(bench, body);
      List<RegionReport> regions = new Optimiser(options).explain(file).get(0).regions();
      return regions.isEmpty() ? List.of() : regions.get(0).notes();
    }
  }
}
