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
