package dev.polyhedra.codegen.gpu.promote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.codegen.gpu.Level;
import dev.polyhedra.codegen.gpu.MappedKernel;
import dev.polyhedra.codegen.gpu.Mapper;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.frontend.scop.Scop;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The choice for a product, apart from its lowering. */
class PromotionsTest {
  private static final List<Integer> ROW_MAJOR = List.of(0, 1);

  private static Promotions choose(long steps) throws IOException {
    Scop scop = Workbench.scops(Nests.source("float", List.of(TrafficTest.PRODUCT))).get(0);
    Dependences dependences = Variant.analyse(scop);
    MappedKernel kernel = Mapper.map(scop, dependences).orElseThrow().kernels().get(0);
    Level block = Level.root(scop.schedule().domain()).inside(kernel.blocks());
    Map<String, List<Integer>> orders = Map.of("a", ROW_MAJOR, "b", ROW_MAJOR, "c", ROW_MAJOR);
    return Promotions.choose(scop, kernel, block, orders, steps);
  }

  @Test
  void theOperandsAreSharedAndTheResultIsInRegisters() throws IOException {
    assertThat(choose(100_000).scopes().values().stream().flatMap(List::stream))
        .map(p -> p.array().name() + " " + p.space() + " " + p.window().extents())
        .containsExactly("a SHARED [128, 16]", "b SHARED [16, 128]", "c REGISTERS [8, 8]");
  }

  @Test
  void withoutTheStepsAKernelGoesWithout() throws IOException {
    Promotions none = choose(100);
    assertThat(none.scopes()).isEmpty();
    assertThat(none.widened()).isEmpty();
    assertThat(none.sharedBytes()).isZero();
  }
}
