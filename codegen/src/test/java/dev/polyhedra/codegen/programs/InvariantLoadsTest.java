package dev.polyhedra.codegen.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Differential;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Loads that are made before a nest: when they are safe, what the trace says, and the guard's size.
 */
class InvariantLoadsTest {
  private static final Options FORCED = Options.defaults().withForce(true);

  private static final String DESCRIPTORS =
      """
      typedef struct { long lo[3], hi[3], blk[3]; double *data; } Impl;
      typedef struct { long id; Impl *impl; } Array;
      #define TERM(a, i, d) (i - a->impl->lo[d]) * a->impl->blk[d]
      #define AT(a, i) a->impl->data[TERM(a, i, 0) + TERM(a, j, 1) + TERM(a, k, 2)]
      #define EACH(i, d) for (long i = a0->impl->lo[d] + 1; i < a0->impl->hi[d]; i++)
      """;

  @Test
  void eachAssumptionFailsByItsOwnNameAndNothingFaults() throws IOException {
    String program;
    try (Workbench bench = new Workbench()) {
      program = Files.readString(bench.resource("loads.c"));
    }
    String not = ": original: cannot assume that ";

    assertThat(Differential.compare(program, FORCED, "-O2", List.of()))
        .containsExactly(
            "19: optimised",
            "19" + not + "x does not overlap *n",
            "27: optimised",
            "35: optimised",
            "35" + not + "the magnitude of a->impl->lo is at most 2^48",
            "35" + not + "the magnitude of a->impl->blk is at most 2^48",
            "40: optimised",
            "40" + not + "x does not overlap *n",
            "45" + not + "s->data is on one page of memory with s->hi",
            "45: optimised",
            "51: optimised",
            "51" + not + "counter does not overlap *n",
            "56: optimised");
  }

  @Test
  void aLoadThatDecidesTheCasesOfItsStatementIsMadeInAllOfThem() throws IOException {
    String program =
        """
        #define KERNEL __attribute__((noinline)) void
        #define EACH for (int i = 0; i < n; i++)
        #define CLAMP(v, low, high) (v < low ? low : v > high ? high : v)
        KERNEL fixed(int n, long *x, long *y, int *k) { EACH x[i] += y[CLAMP(k[0], 2, 6)] * y[k[1]]; }
        KERNEL moving(int n, long *x, long *y, int *k) { EACH x[i] += y[CLAMP(i, k[0], k[1])] * y[k[2]]; }
        KERNEL twice(int n, long *x, long *y, int *k) { EACH x[i] += y[CLAMP(k[0], 2, 6)] * y[CLAMP(k[1], 1, 4)] - y[k[2]]; }
        KERNEL late(int n, long *restrict x, long *restrict y, int *k) { EACH { long t = y[i] * 3; x[i] += t; x[i + 9] += t * y[CLAMP(k[0], 2, 6)] - y[k[1]]; } }
        KERNEL sometimes(int n, long *restrict x, long *restrict y, int *k) { EACH if (x[i] & 1) x[i] += y[CLAMP(k[0], 2, 6)] * y[k[1]]; }
        int printf(const char *, ...);
        int main(void) {
          for (volatile int a = 0; a < 9; a++)
            for (volatile int b = 0; b < 9; b += 2) {
              long x[18] = {1, 2, 3}, y[9] = {2, 3, 5, 7, 11, 13, 17, 19, 23}, sum = 0;
              int k[] = {a, b, 8 - a};
              fixed(8, x, y, k), moving(8, x, y, k), twice(8, x, y, k);
              late(8, x, y, k), sometimes(8, x, y, k);
              for (volatile int e = 0; e < 18; e++) sum = sum * 3 + x[e];
              printf("%ld\\n", sum);
            }
        }
        """;

    assertThat(Differential.compare(program, FORCED, "-O1", List.of()))
        .containsExactly(
            "4: optimised", "5: optimised", "6: optimised", "7: optimised", "8: optimised");
  }

  @Test
  void theGuardOfEightDescriptorsFitsTheBudgetAndGrowsAtMostQuadratically() throws IOException {
    List<Stmt> small = entry(4);
    List<Stmt> large = entry(8);
    int size = Nodes.expressions(large).size();

    assertThat(size).isLessThanOrEqualTo(4 * Nodes.expressions(small).size());
    // Without loops, it runs each node at most once: a few microseconds.
    assertThat(Nodes.statements(large)).noneMatch(statement -> statement instanceof Stmt.For);
    assertThat(size).isLessThan(15_000);
  }

  /** Returns the entry for a nest that writes each of that many descriptors in turn. */
  private static List<Stmt> entry(int arrays) throws IOException {
    String parameters =
        IntStream.range(0, arrays).mapToObj(a -> "Array *a" + a).collect(Collectors.joining(", "));
    String body =
        IntStream.range(0, arrays)
            .mapToObj(a -> "AT(a%d, i) += AT(a%d, i - 1);".formatted(a, (a + 1) % arrays))
            .collect(Collectors.joining());
    String text = "void f(%s) { EACH(i, 0) EACH(j, 1) EACH(k, 2) { %s } }";
    try (Workbench bench = new Workbench()) {
      Path source = bench.write("many.c", DESCRIPTORS + text.formatted(parameters, body));
      IrFunction function = TranslationUnit.read(source, List.of("gcc")).functions().get(0);
      List<IrFunction> functions = Differential.optimise(function, FORCED);

      assertThat(functions.get(0).body().get(0)).as("the whole nest").isInstanceOf(Stmt.If.class);
      return functions.get(functions.size() - 1).body();
    }
  }
}
