package dev.polyhedra.codegen.lower.guard;

import static dev.polyhedra.codegen.lower.guard.Bench.M;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Extension;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** S runs from 0 to {@code n}. T shares its loop, and {@code m} may take it far away. */
class GapsTest {
  private static final Affine I = Affine.dimension(0);
  private static final Member FUSED = Member.of(Map.of("S", I, "T", I, "U", Affine.ZERO));
  private static final String FROM_M = "T[i] : m <= i < m + n";

  private static Band loop(Member member, ScheduleNode child) {
    return new Band(List.of(member), true, child);
  }

  private static Filter only(String statements, ScheduleNode child) {
    return new Filter(UnionSet.parse("{ " + statements + " }"), child);
  }

  private static Bench guard(String others, ScheduleNode tree) {
    Bench bench = new Bench(48);
    UnionSet domain = UnionSet.parse("[n, m] -> { S[i] : 0 <= i < n; " + others + " }");
    Gaps.requireShort(new Schedule(domain, tree), bench.guard, bench.arithmetic);
    return bench;
  }

  private static boolean passes(Bench bench, long n, long m) {
    return bench.outcome(n, m).equals("optimised");
  }

  @ParameterizedTest
  @CsvSource({
    "1000, 17000, true",
    "1000, 17001, false",
    "1000, -17000, true",
    "1000, -17001, false",
    "2, 1150, true",
    "2, 1151, false",
  })
  void theLoopMayBeSomeTimesAsLongAsItsStatementsNeed(long n, long m, boolean passes) {
    Member shifted = Member.of(Map.of("S", I, "T", I.plus(M)));

    assertThat(passes(guard(FROM_M, loop(FUSED, new Leaf())), n, m)).isEqualTo(passes);
    assertThat(passes(guard("T[i] : 0 <= i < n", loop(shifted, new Leaf())), n, m))
        .isEqualTo(passes);
  }

  @ParameterizedTest
  @CsvSource({"T[i] : i = m", "T[i] : 1000000 <= i < 1000000 + n", "T[i] : m - n < -i <= m"})
  void anyKindOfStartMayBeFar(String statement) {
    assertThat(passes(guard(statement, loop(FUSED, new Leaf())), 10, 1_000_000)).isFalse();
  }

  @Test
  void aLoopIsFoundAnywhereInTheTree() {
    Band fused = loop(FUSED, new Leaf());
    Member outer = Member.of(Map.of("S", Affine.ZERO, "T", Affine.ZERO));
    List<TileSize> size = List.of(new TileSize.Constant(32));
    for (ScheduleNode tree :
        List.of(
            new Tiles(List.of(FUSED), size, false, false, new Leaf()),
            new Tiles(List.of(outer), size, false, false, fused),
            loop(outer, new Mark("kernel", new Extension(UnionMap.parse("{ }"), fused))),
            new Sequence(List.of(only("S[i]; T[i]", fused)), true))) {
      assertThat(passes(guard(FROM_M, tree), 10, 1_000_000)).as("%s", tree).isFalse();
    }
  }

  @Test
  void aGapIsShortBesideAnyLongLoopOfTheNest() {
    assertThat(passes(guard(FROM_M + "; U[k] : 0 <= k < m", loop(FUSED, new Leaf())), 10, 9999))
        .isTrue();
  }

  @Test
  void statementsThatStartTogetherOrShareNoLoopNeedNoTest() {
    Band fused = loop(FUSED, new Leaf());
    Member level = Member.of(Map.of("S", I, "T", I.minus(M).plus(3)));
    Sequence inTurn = new Sequence(List.of(only("S[i]", fused), only("T[i]", fused)), true);
    for (Bench bench :
        List.of(
            guard("T[i] : 2 <= i < m", fused),
            guard(FROM_M, loop(level, new Leaf())),
            guard(FROM_M, inTurn))) {
      assertThat(bench.guard.assumptions()).noneMatch(text -> text.contains("fused"));
    }
  }
}
