package dev.polyhedra.codegen.optimiser.stencil;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Differential;
import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.Reason;
import dev.polyhedra.codegen.RegionReport;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Makes programs of nests over the grids {@code a}, {@code b} and {@code c} of {@code n} by {@code
 * m} elements, with a halo of 2. Their type {@code T} is given before a colon: {@code float: ...}.
 */
final class Grids {
  private static final String PROLOGUE =
      """
      int printf(const char *, ...);
      void *malloc(unsigned long), free(void *);
      #define UP(i, from, to) for (int i = from; i < to; i++)
      #define DOWN(i, from, to) for (int i = to - 1; i >= from; i--)
      #define MIN(x, y) ((x) < (y) ? (x) : (y))
      #define MAX(x, y) ((x) >= (y) ? (x) : (y))
      """;

  private static final String FUNCTION =
      """
      #undef T
      #define T %s
      enum { %s_bytes = sizeof(T) };
      void %s(int steps, int n, int m, void *a0, void *b0, void *c0) {
        T (*a)[m + 4] = a0, (*b)[m + 4] = b0, (*c)[m + 4] = c0;
        %s
      }
      """;

  /** The words are small positive numbers, as floats and as doubles. The grids start unaligned. */
  private static final String MAIN =
      """
      int main(void) {
        static const int runs[][3] = {%s}, bytes[] = {%s};
        for (unsigned k = 0; k < sizeof kernels / sizeof *kernels; k++)
          for (unsigned r = 0; r < sizeof runs / sizeof *runs; r++) {
            unsigned words = (runs[r][1] + 4) * (runs[r][2] + 4) * bytes[k] / 4, *grid[3], x = 1;
            unsigned long hash = 0;
            for (volatile int g = 0; g < 3; g++) {
              grid[g] = malloc(4 * words + 8 * g);
              for (volatile unsigned w = 0; w < words; w++)
                grid[g][2 * g + w] = 0x3f000000 + ((x = x * 1664525 + 1013904223) >> 9);
            }
            kernels[k](runs[r][0], runs[r][1], runs[r][2], grid[0], grid[1] + 2, grid[2] + 4);
            for (volatile int g = 0; g < 3; g++) {
              for (volatile unsigned w = 0; w < words; w++)
                hash = (hash ^ hash >> 29 ^ grid[g][2 * g + w]) * 1099511628211u;
              free(grid[g]);
            }
            printf("kernel%%u, run %%u: %%lx\\n", k, r, hash);
          }
        return 0;
      }
      """;

  private Grids() {}

  private static String function(String name, String nest) {
    int colon = nest.indexOf(':');
    return FUNCTION.formatted(nest.substring(0, colon), name, name, nest.substring(colon + 1));
  }

  /**
   * Checks that each nest gives gcc's results once optimised, and that all say so in a note.
   *
   * @param runs triples of {@code steps}, {@code n} and {@code m} in C's braces
   * @param sizes the tile sizes of further runs
   */
  static void compare(
      List<String> nests, String note, String runs, Options options, String... sizes)
      throws IOException {
    StringJoiner bytes = new StringJoiner(", ");
    for (int k = 0; k < nests.size(); k++) {
      bytes.add("kernel" + k + "_bytes");
    }
    String kernels =
        Differential.kernels(0, nests.size(), (name, seed, k) -> function(name, nests.get(k)));
    try (Workbench bench = new Workbench()) {
      Path source = bench.write("kernels.c", PROLOGUE + kernels + MAIN.formatted(runs, bytes));
      String expected = bench.run("gcc", source, "-lm").out();
      OptimisedFile file = new Optimiser(options).prepare(new SourceFile(source, List.of("gcc")));
      for (int k = 0; k < nests.size(); k++) {
        assertThat(notes(file.nests(), "kernel" + k)).as(nests.get(k)).contains(note);
      }
      String[] flags = System.getProperty("flags", "-O1 -march=native -lm").split(" ");
      Workbench.Output after =
          bench.run(
              System.getProperty("compiler", "gcc"), bench.write("after.i", file.bytes()), flags);
      assertThat(after.out().lines())
          .as("%s", nests)
          .containsExactlyElementsOf(expected.lines().toList());
      for (NestReport nest : file.nests()) {
        if (nest.transformed() && nest.function().startsWith("kernel")) {
          assertThat(after.trace()).contains(nest.line() + ": optimised");
        }
      }
      for (String other : sizes) {
        assertThat(bench.runAgain(Map.of("POLYHEDRA_TILE_SIZES", other)).out())
            .as(other)
            .isEqualTo(expected);
      }
    }
  }

  /** Returns what {@code scops} says was done to a nest. */
  static List<String> notes(String nest, Options options) throws IOException {
    try (Workbench bench = new Workbench()) {
      Path source = bench.write("kernel.c", PROLOGUE + function("kernel", nest));
      return notes(
          new Optimiser(options).explain(new SourceFile(source, List.of("gcc"))), "kernel");
    }
  }

  /** Returns the C that a nest becomes. */
  static String code(String nest) throws IOException {
    try (Workbench bench = new Workbench()) {
      Path source = bench.write("kernel.c", PROLOGUE + function("kernel", nest));
      byte[] code =
          new Optimiser(Options.defaults()).prepare(new SourceFile(source, List.of("gcc"))).bytes();
      return new String(code, StandardCharsets.ISO_8859_1);
    }
  }

  private static List<String> notes(List<NestReport> nests, String function) {
    List<String> notes = new ArrayList<>();
    for (NestReport nest : nests) {
      assertThat(nest.reasons()).noneMatch(reason -> reason.code().equals(Reason.INTERNAL_ERROR));
      for (RegionReport region :
          nest.function().equals(function) ? nest.regions() : List.<RegionReport>of()) {

        notes.addAll(region.notes());
      }
    }
    return notes;
  }
}
