package dev.polyhedra.testkit;

import static dev.polyhedra.testkit.TransformationAssert.assertSameValues;
import static dev.polyhedra.testkit.TransformationAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.polyhedra.testkit.Node.Assignment;
import dev.polyhedra.testkit.Node.Loop;
import dev.polyhedra.testkit.Node.Reference;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TransformationAssertTest {
  private static final Linear I = Linear.variable(1);
  private static final Linear J = Linear.variable(2);
  private static final ProgramSample SCAN = sample(loop(assign(I, I.plus(-1))));

  @Test
  void aFailureShowsTheFaultTheValuesAndTheProgram() {
    Execution reversed =
        (n, trace) -> LongStream.range(0, n).forEach(i -> trace.run("S0", n - 1 - i));
    // u starts as 1000, 1001, ...; 3 * (3 * 1000 + 1) + 2 = 9005, and 3 * 1001 + 2 = 3005.
    assertThatThrownBy(
            () -> assertThat(SCAN, reversed).runsEachInstanceOnce().respectsDependences())
        .hasMessage(
            """
            For n = 2, S0[1] runs before S0[0], despite their flow dependence on u[1].
              u[2] is 3005, not 9005
            Original:
              void sample(int n, unsigned u[7]) {
                for (int i = 0; i < n; i++)
                  u[i + 1] = 3*u[i] + i + 1; // S0
              }
            """);
  }

  @Test
  void eachKindOfDependenceCounts() {
    Execution parallel = (n, trace) -> trace.parallel(n, i -> trace.run("S0", i));
    assertThatThrownBy(
            () -> assertThat(sample(loop(assign(I, I.plus(1)))), parallel).respectsDependences())
        .hasMessageContaining("S0[1] races with S0[0], despite their anti dependence on u[1]");
    assertThatThrownBy(
            () -> assertThat(sample(loop(assign(Linear.ZERO))), parallel).respectsDependences())
        .hasMessageContaining("output dependence on u[0]");
    assertThat(sample(loop(assign(I, I))), parallel).respectsDependences().computesSameValues();
  }

  @Test
  void onlyDifferentIterationsOfOneParallelLoopRace() {
    ProgramSample rows = sample(loop(loop(assign(I, I))));
    ProgramSample columns = sample(loop(loop(assign(J, J))));
    Execution outer =
        (n, trace) ->
            trace.parallel(n, i -> LongStream.range(0, n).forEach(j -> trace.run("S0", i, j)));
    Execution inner =
        (n, trace) ->
            LongStream.range(0, n).forEach(i -> trace.parallel(n, j -> trace.run("S0", i, j)));
    Execution both =
        (n, trace) -> trace.parallel(n, i -> trace.parallel(n, j -> trace.run("S0", i, j)));
    assertThat(rows, outer).respectsDependences().computesSameValues();
    assertThat(columns, inner).respectsDependences().computesSameValues();
    for (Execution racing : List.of(inner, both)) {
      assertThatThrownBy(() -> assertThat(rows, racing).respectsDependences())
          .hasMessageContaining("S0[0, 1] races with S0[0, 0]");
    }
    for (Execution racing : List.of(outer, both)) {
      assertThatThrownBy(() -> assertThat(columns, racing).respectsDependences())
          .hasMessageContaining("S0[1, 0] races with S0[0, 0]");
    }
  }

  @Test
  void aStrayInstanceShowsWhatItOverwrites() {
    Execution tooLong = (n, trace) -> LongStream.rangeClosed(0, n).forEach(i -> trace.run("S0", i));
    assertThatThrownBy(() -> assertThat(SCAN, tooLong).runsEachInstanceOnce())
        .hasMessageStartingWith(
            "For n = 0, S0[0] runs, but not in the original.\n  u[1] is 3001, not 1001");
  }

  @Test
  void nonsenseFailsAtOnce() {
    assertThatThrownBy(() -> assertThat(SCAN, (n, trace) -> trace.run("S1", 0)))
        .hasMessageContaining("S1[0] runs, but no statement has that name and depth");
    assertThatThrownBy(() -> assertThat(SCAN, (n, trace) -> trace.run("S0", 0, 0)))
        .hasMessageContaining("S0[0, 0] runs, but");
    assertThatThrownBy(
            () ->
                assertThat(
                    SCAN, (n, trace) -> trace.parallel(Long.MAX_VALUE, i -> trace.run("S0", i))))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("more than 100000 instances");
  }

  @Test
  void realCodeMayChangeNoOtherElement() {
    assertThatThrownBy(() -> assertSameValues(SCAN, arguments -> ((int[]) arguments[1])[6] = -1))
        .hasMessageStartingWith("For n = 0, values differ.\n  u[6] is 4294967295, not 1006");
    assertThatThrownBy(
            () -> assertSameValues(SCAN, arguments -> SCAN.program().run(7, arguments[1])))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("the run stops");
  }

  private static ProgramSample sample(Node root) {
    return new ProgramSample(new Nests(List.of(root), 0));
  }

  private static Node loop(Node body) {
    return new Loop(Linear.ZERO, Linear.N, false, List.of(body));
  }

  private static Node assign(Linear write, Linear... reads) {
    return new Assignment(
        List.of(),
        new Reference(false, List.of(write)),
        List.of(reads).stream().map(read -> new Reference(false, List.of(read))).toList());
  }
}
