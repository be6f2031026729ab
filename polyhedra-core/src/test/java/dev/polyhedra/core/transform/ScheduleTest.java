package dev.polyhedra.core.transform;

import static dev.polyhedra.core.transform.Scops.pipeline;
import static dev.polyhedra.core.transform.Scops.product;
import static dev.polyhedra.core.transform.Scops.square;
import static dev.polyhedra.core.transform.Scops.trace;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.polyhedra.core.DependenceKind;
import dev.polyhedra.core.Fusion;
import dev.polyhedra.core.sets.Point;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  private static final List<String> IJ = List.of("i", "j");

  private final Schedule free = square("i, j").original();

  @Test
  void eachStepGivesItsOrder() {
    assertThat(trace(free, 2)).isEqualTo("S00 S01 S10 S11");
    assertThat(trace(free.interchange("j", "i"), 2)).isEqualTo("S00 S10 S01 S11");
    assertThat(trace(free.reverse("i"), 2)).isEqualTo("S10 S11 S00 S01");
    assertThat(trace(free.skew("i", "j", 1), 3)).isEqualTo("S00 S10 S01 S20 S11 S02 S21 S12 S22");
    assertThat(trace(free.skew("j", "i", -1).interchange("i", "j"), 2))
        .isEqualTo("S10 S00 S11 S01");
    assertThat(trace(free.tile(IJ, 2), 3)).isEqualTo("S00 S01 S10 S11 S02 S12 S20 S21 S22");
    assertThat(trace(free.shift("j", 1).tile(IJ, 3, 2), 3))
        .isEqualTo("S00 S10 S20 S01 S02 S11 S12 S21 S22");
  }

  @Test
  void fusesAndDistributes() {
    Schedule fused = pipeline("i + 1").original().shift("T.i", 1).fuse("S.i", "T.i");
    assertThat(fused.loops()).containsExactly("i");
    assertThat(trace(fused, 3)).isEqualTo("S0 S1 T0 S2 T1 T2");
    assertThat(trace(fused.shift("i", "T", 1), 3)).isEqualTo("S0 S1 S2 T0 T1 T2");
    assertThat(trace(fused.distribute("i"), 2)).isEqualTo("S0 S1 T0 T1");
    assertThat(trace(pipeline("n").original().fuse("S.i", "T.i").distribute("i", List.of("T")), 2))
        .isEqualTo("T0 T1 S0 S1");
  }

  @Test
  void distributesThroughInnerLoops() {
    Schedule split = product().original().distribute("i", List.of("Z")).interchange("M.j", "k");
    assertThat(split.parallelise("M.i").unroll("M.j", 4))
        .hasToString(
            """
            for i
              for j
                Z[i, j] at [i, j]
            parallel for i
              for k
                for j unrolled by 4
                  M[i, j, k] at [i, k, j]
            """);
    assertThat(split.loopsAround("M")).containsExactly("M.i", "k", "M.j");
    assertThat(split.statements()).containsExactly("Z", "M");
  }

  @Test
  void findsParallelLoopsAndBands() {
    assertThat(product().original().parallelLoops()).containsExactly("i", "j");
    assertThat(product().original().bands()).containsExactly(IJ, List.of("k"));
    Schedule stencil = square("i - 1, j + 1").original();
    assertThat(stencil.parallelLoops()).containsExactly("j");
    assertThat(stencil.bands()).containsExactly(List.of("i"), List.of("j"));
    assertThat(stencil.skew("j", "i", 1).bands()).containsExactly(IJ);
  }

  @Test
  void threadsMoveToTheTileLoop() {
    Schedule tiled = free.parallelise("i").tile(IJ, 8).tile(IJ, 2);
    assertThat(tiled.loops()).containsExactly("i_tile", "j_tile", "i_tile_2", "j_tile_2", "i", "j");
    assertThat(tiled.parallelisedLoops()).containsExactly("i_tile");
  }

  @Test
  void unrollingKeepsTheOrder() {
    Schedule unrolled = free.unroll("j", 2);
    assertThat(trace(unrolled, 5)).isEqualTo(trace(free, 5));
    assertThat(unrolled.loopTree().toString()).contains("S(c0, 2 * c1);", "S(c0, 2 * c1 + 1);");
    Schedule jammed = free.tile(List.of("i"), 2).interchange("i", "j").unroll("i");
    assertThat(trace(jammed, 3)).isEqualTo("S00 S10 S01 S11 S02 S12 S20 S21 S22");
    assertThat(jammed.loopTree().toString()).contains("S(2 * c0, c1);", "S(2 * c0 + 1, c1);");
  }

  @Test
  void anIllegalStepNamesAPairThatItTurnsRound() {
    assertBreaks(square("i - 1, j + 1"), s -> s.interchange("i", "j"), DependenceKind.FLOW);
    assertBreaks(square("i + 1, j - 1"), s -> s.tile(IJ, 2), DependenceKind.ANTI);
    assertBreaks(square("i, j - 1"), s -> s.reverse("j"), DependenceKind.FLOW);
    assertBreaks(square("i, j - 1"), s -> s.skew("i", "j", -1), DependenceKind.FLOW);
    assertBreaks(pipeline("i + 1"), s -> s.fuse("S.i", "T.i"), DependenceKind.FLOW);
    assertBreaks(product(), s -> s.shift("j", "Z", 1), DependenceKind.FLOW);
    assertBreaks(product(), s -> s.distribute("i", List.of("M")), DependenceKind.FLOW);
  }

  private static void assertBreaks(Scop scop, UnaryOperator<Schedule> step, DependenceKind kind) {
    Violation violation =
        catchThrowableOfType(IllegalScheduleException.class, () -> step.apply(scop.original()))
            .violation()
            .orElseThrow();
    assertThat(violation.dependence()).isIn(scop.dependences());
    assertThat(violation.dependence().kind()).isEqualTo(kind);
    Schedule faulty = step.apply(scop.original().unchecked());
    assertThat(positions(scop.original(), violation)).containsExactly("source", "target");
    assertThat(positions(faulty, violation)).containsExactly("target", "source");
    assertThatThrownBy(faulty::checked).isInstanceOf(IllegalScheduleException.class);
  }

  private static List<String> positions(Schedule schedule, Violation violation) {
    List<String> met = new ArrayList<>();
    Map<String, Point> ends = Map.of("source", violation.source(), "target", violation.target());
    schedule
        .loopTree()
        .run(
            Map.of("n", violation.parameters().get("n").longValueExact()),
            (statement, point) ->
                ends.forEach(
                    (name, end) -> {
                      if (end.tuple().name().equals(statement) && end.toLongs().equals(point)) {
                        met.add(name);
                      }
                    }));
    return met;
  }

  @Test
  void aParallelLoopMustStayParallel() {
    Schedule stencil = square("i - 1, j - 1").original();
    assertThatThrownBy(() -> stencil.parallelise("i"))
        .hasMessage(
            "cannot parallelise i: a parallel loop carries a dependence:"
                + " the flow dependence on A from S[0, 0] to S[1, 1] when n = 2");
    assertThatThrownBy(() -> stencil.parallelise("j").interchange("i", "j"))
        .isInstanceOf(IllegalScheduleException.class);
  }

  @Test
  void aStepThatDoesNotFitSaysWhy() {
    Schedule product = product().original();
    Schedule two = pipeline("i").original();
    assertMisfit(() -> product.reverse("x"), "there is no loop x; the loops are [i, j, k]");
    assertMisfit(() -> product.reverse("Z.k"), "there is no loop Z.k");
    assertMisfit(() -> two.reverse("i"), "say one of [S.i, T.i]");
    assertMisfit(() -> product.interchange("j", "k"), "not perfectly nested");
    assertMisfit(() -> product.skew("j", "k", 1), "not perfectly nested");
    assertMisfit(() -> product.skew("j", "j", -1), "not one inside the other");
    assertMisfit(() -> two.fuse("T.i", "S.i"), "does not come right after");
    assertMisfit(() -> free.tile(List.of("j", "i"), 2), "not the next loop");
    assertMisfit(() -> free.tile(IJ, 0), "not positive");
    assertMisfit(() -> free.tile(IJ), "2 loops with 0 sizes");
    assertMisfit(() -> free.unroll("i"), "unroll it by a factor");
    assertMisfit(() -> free.unroll("i", 65), "between 1 and 64");
    assertMisfit(() -> free.shift("i", "T", 1), "no statement T");
  }

  private static void assertMisfit(Runnable step, String message) {
    assertThatThrownBy(step::run)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(message);
  }

  @Test
  void theSchedulerFindsATileableBand() {
    Scop seidel =
        Scops.of(
            "{ S[t, i] : 0 <= t < n and 0 < i < n }",
            "{ S[t, i] -> [t, i] }",
            "{ S[t, i] -> A[k] : i - 1 <= k <= i + 1 }",
            "{ S[t, i] -> A[i] }");
    Schedule found = seidel.schedule();
    assertThat(found.bands()).containsExactly(List.of("t", "c1"));
    Schedule fronts = found.tile(found.loops(), 2).skew("t_tile", "c1_tile", 1);
    assertThat(trace(fronts.parallelise("c1_tile"), 5).split(" "))
        .containsExactlyInAnyOrder(trace(seidel.original(), 5).split(" "));
    assertThat(pipeline("i").schedule(Fusion.MAXIMAL).loops()).containsExactly("i");
    assertThat(pipeline("i").schedule(Fusion.MINIMAL).loops()).containsExactly("S.i", "T.i");
  }
}
