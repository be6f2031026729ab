package dev.polyhedra.core.loops;

import static dev.polyhedra.core.loops.LoopGeneratorTest.loops;
import static dev.polyhedra.core.schedule.Trees.members;
import static dev.polyhedra.core.schedule.Trees.sequence;
import static dev.polyhedra.core.schedule.Trees.sizes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.LoopKind;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.sets.UnionSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FullTilesTest {
  private static final String TRIANGLE = "{ S[i, j] : 0 <= j <= i < n }";

  /** Jams all members but the last into that one, with so many copies along each. */
  private static ScheduleNode jam(
      String functions, int size, Execution execution, ScheduleNode body) {
    List<Member> tiled = new ArrayList<>(members(functions));
    Member inner = tiled.remove(tiled.size() - 1).withExecution(execution);
    List<Member> unrolled = tiled.stream().map(m -> m.withKind(LoopKind.UNROLL)).toList();
    List<TileSize> sizes = Collections.nCopies(tiled.size(), TileSize.of(size));
    ScheduleNode points = new Band(List.of(inner), true, new Band(unrolled, true, body));
    return new Tiles(tiled, sizes, false, true, points);
  }

  @Test
  void aVectorLoopStaysInnermostWhereTheTileIsNotFull() {
    assertThat(loops(TRIANGLE, jam("{ S[i, j] -> [i, j] }", 3, Execution.VECTOR, new Leaf())))
        .isEqualTo(
            """
            for (c0 = 0; c0 <= floord(n - 1, 3); c0++)
              if (3 * c0 <= n - 3) {
                vector for (c1 = 0; c1 <= 3 * c0; c1++) {
                  S(3 * c0, c1);
                  S(3 * c0 + 1, c1);
                  S(3 * c0 + 2, c1);
                }
                for (c1 = 3 * c0 + 1; c1 <= 3 * c0 + 2; c1++)
                  vector for (c2 = 3 * c0 + 1; c2 <= c1; c2++)
                    S(c1, c2);
              }
              else
                for (c1 = 3 * c0; c1 <= n - 1; c1++)
                  vector for (c2 = 0; c2 <= c1; c2++)
                    S(c1, c2);
            """);
  }

  @Test
  void aSerialLoopKeepsItsPlace() {
    assertThat(loops(TRIANGLE, jam("{ S[i, j] -> [i, j] }", 3, Execution.SERIAL, new Leaf())))
        .isEqualTo(
            """
            for (c0 = 0; c0 <= floord(n - 1, 3); c0++)
              if (3 * c0 <= n - 3) {
                for (c1 = 0; c1 <= 3 * c0; c1++) {
                  S(3 * c0, c1);
                  S(3 * c0 + 1, c1);
                  S(3 * c0 + 2, c1);
                }
                for (c1 = 3 * c0 + 1; c1 <= 3 * c0 + 2; c1++)
                  for (c2 = c1; c2 <= 3 * c0 + 2; c2++)
                    S(c2, c1);
              }
              else
                for (c1 = 0; c1 <= n - 1; c1++)
                  for (c2 = max(c1, 3 * c0); c2 <= n - 1; c2++)
                    S(c2, c1);
            """);
  }

  @Test
  void aStatementInOneIterationCostsTheOthersOnlyThatIteration() {
    String times = "{ S[i, j] -> [i, j]; T[i] -> [i, 0] }";
    ScheduleNode small = jam(times, 2, Execution.VECTOR, sequence("{ T[i] }", "{ S[i, j] }"));
    ScheduleNode root = new Tiles(members(times), sizes(4, 8), false, false, small);
    assertThat(loops("{ S[i, j] : 0 <= i, j < n; T[i] : 0 <= i < n }", root))
        .containsPattern(
            "for \\(c3 = max\\((1, 8 \\* c1|8 \\* c1, 1)\\);.*\\{\\s+S\\(2 \\* c2, c3");
  }

  @Test
  void tilesAwayFromTheDiagonalSkipWhatComesAfterTheFullPart() {
    String times = "{ S[i, j] -> [i, j] }";
    ScheduleNode small = jam(times, 4, Execution.VECTOR, new Leaf());
    ScheduleNode root = new Tiles(members(times), sizes(8, 16), false, false, small);
    assertThat(loops(TRIANGLE, root).replaceAll("(?m)^ +", ""))
        .contains(
            """
            if (c2 <= 4 * c1 + 3)
            for (c3 = 4 * c2 + 1; c3 <= 4 * c2 + 3; c3++)
            vector for (c4 = 4 * c2 + 1; c4 <= c3; c4++)
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 <= i, k, j < n | | i, k, j | | 4
          0 <= j <= i < n and 0 <= k < m | | i, k, j | | 4
          0 <= k < i, j < n | | i, k, j | | 4
          0 <= k < j < i < n | | i, k, j | | 4
          0 <= k, i <= j < n | | i, k, j | | 4
          0 <= i < m and 0 < k, j < n | | i, i + k, 2i + k + j | | 4
          0 <= i < m and 0 < k, j < n | 0 <= i < m and 0 < k, j < n | i, 2i + k, 2i + j | i, 2i + k + 1, 2i + j + 1 | 8
          0 <= i, k, j < n | 0 <= i, k < n and j = 0 | i, k, j | i, k, j | 4
          0 <= k <= i < n and 0 <= j < m | 0 <= i = k < n and 0 <= j < m | i, k, j | i, k, j | 4
          0 <= k < j < i < n | 0 <= k < i <= j < n | i, k, j | i, k, j | 4
          """)
  void theUnrolledBodyIsWholeAndHasNoGuard(String s, String t, String sAt, String tAt, int size) {
    String domain = "{ S[i, k, j] : " + s + (t == null ? "" : "; T[i, k, j] : " + t) + " }";
    String times =
        "{ S[i, k, j] -> [" + sAt + (t == null ? "" : "]; T[i, k, j] -> [" + tAt) + "] }";
    for (Execution execution : List.of(Execution.SERIAL, Execution.VECTOR)) {
      ScheduleNode small = jam(times, 2, execution, sequence("{ S[i, k, j] }", "{ T[i, k, j] }"));
      ScheduleNode root = new Tiles(members(times), sizes(4, 4, 8), false, false, small);
      LoopNode loops =
          Enumeration.checkedLoops(new Schedule(UnionSet.parse("[n, m] -> " + domain), root));
      assertThat(unrolledBodies(loops))
          .as("%s", loops)
          .isNotEmpty()
          .allSatisfy(
              body ->
                  assertThat(body).hasSize(size).hasOnlyElementsOfType(LoopNode.Instance.class));
    }
  }

  /** Returns the bodies of the innermost loops that have more than one copy of a statement. */
  private static List<List<LoopNode>> unrolledBodies(LoopNode node) {
    List<List<LoopNode>> bodies = new ArrayList<>();
    if (node instanceof LoopNode.For loop) {
      String text = loop.body().toString();
      boolean repeats = text.split("S\\(").length > 3 || text.split("T\\(").length > 3;
      if (repeats && !text.contains("for (")) {
        bodies.add(loop.body() instanceof LoopNode.Block b ? b.children() : List.of(loop.body()));
      }
      bodies.addAll(unrolledBodies(loop.body()));
    } else if (node instanceof LoopNode.If branch) {
      bodies.addAll(unrolledBodies(branch.then()));
      bodies.addAll(branch.otherwise() == null ? List.of() : unrolledBodies(branch.otherwise()));
    } else if (node instanceof LoopNode.Let let) {
      bodies.addAll(unrolledBodies(let.body()));
    } else if (node instanceof LoopNode.Block block) {
      block.children().forEach(child -> bodies.addAll(unrolledBodies(child)));
    }
    return bodies;
  }
}
