package dev.polyhedra.core.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.polyhedra.core.NoScheduleException;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Expected trees are written as {@link Outline} says. */
class SchedulingProblemTest {
  private static final String SQUARE = "S[i, j] : 0 <= i, j < n";
  private static final String TWO_SQUARES = SQUARE + "; T[i, j] : 0 <= i, j < n";

  /** In each iteration, S writes a scalar and T reads it. */
  private static final String LIVE = "[S[i, j] -> w[]] -> [T[i, j] -> r[]]";

  private static final String REUSE = "[T[i, j] -> r[]] -> [S[k, l] -> w[]] : i, j << k, l";

  private static String outline(String domain, Map<String, String> parts) {
    return Outline.of(
        Scheduler.schedule(
            new SchedulingProblem(
                UnionSet.parse("[n] -> { " + domain + " }"),
                IntegerSet.parse("[n] -> { : " + parts.getOrDefault("context", "") + " }"),
                pairs(parts, "validity"),
                pairs(parts, "proximity"),
                pairs(parts, "coincidence"),
                pairs(parts, "condition"),
                pairs(parts, "conditional"))));
  }

  private static UnionMap pairs(Map<String, String> parts, String key) {
    return UnionMap.parse("[n] -> { " + parts.getOrDefault(key, "") + " }");
  }

  @Test
  void coincidencePutsTheParallelLoopFirst() {
    assertThat(outline(SQUARE, Map.of("coincidence", "S[i, j] -> S[i + 1, j]")))
        .isEqualTo("[b*, a] S");
  }

  @Test
  void proximityPutsTheLoopThatCarriesItLast() {
    assertThat(outline(SQUARE, Map.of("proximity", "S[i, j] -> S[i - 1, j]")))
        .isEqualTo("[b*, a*] S");
  }

  @Test
  void proximityAloneFusesStatementsAndLinesThemUp() {
    assertThat(outline(TWO_SQUARES, Map.of())).isEqualTo("{[a*, b*] S; [a*, b*] T}");
    assertThat(outline(TWO_SQUARES, Map.of("proximity", "T[i, j] -> S[j, i]")))
        .isEqualTo("[a | b*, b | a*] {S; T}");
  }

  @Test
  void aReusedScalarDoesNotBlockTiling() {
    String flow = "S[i, j] -> T[i, j]";
    String always = flow + "; T[i, j] -> S[k, l] : i, j << k, l";

    assertThat(outline(TWO_SQUARES, Map.of("validity", always))).isEqualTo("[a*] [b*] {S; T}");
    assertThat(
            outline(TWO_SQUARES, Map.of("validity", flow, "condition", LIVE, "conditional", REUSE)))
        .isEqualTo("[a*, b*] {S; T}");
  }

  @Test
  void aLiveRangeAcrossIterationsKeepsItsNeighboursInOrder() {
    String flow = "S[i, j] -> T[i, j]; S[i, j] -> T[i, j + 1]";
    String live = LIVE + "; [S[i, j] -> w[]] -> [T[i, j + 1] -> r[]]";
    String ofAnother = live.replace("w[]", "v[]").replace("r[]", "q[]");

    assertThat(
            outline(TWO_SQUARES, Map.of("validity", flow, "condition", live, "conditional", REUSE)))
        .isEqualTo("[a*] [b*] {S; T}");
    assertThat(
            outline(
                TWO_SQUARES,
                Map.of("validity", flow, "condition", ofAnother, "conditional", REUSE)))
        .isEqualTo("[a*, b*] {S; T}");
  }

  @Test
  void aLiveRangeThatLeavesTheLoopsKeepsItsNeighboursInOrder() {
    String flow = "S[i, j] -> T[i, j]; S[n - 1, n - 1] -> U[]";
    String live = LIVE + "; [S[n - 1, n - 1] -> w[]] -> [U[] -> r[]]";

    assertThat(
            outline(
                TWO_SQUARES + "; U[]",
                Map.of("validity", flow, "condition", live, "conditional", REUSE)))
        .isEqualTo("{[a*] [b*] {S; T}; U}");
  }

  @Test
  void pairsOutsideTheDomainOrContextOrOfOneInstanceAskForNothing() {
    String validity =
        "S[i, j] -> S[i, j]; S[i, j] -> X[]; X[] -> S[i, j]; S[i, j] -> S[j, i] : n > 9";

    assertThat(outline(SQUARE, Map.of("validity", validity, "context", "n <= 9")))
        .isEqualTo("[a*, b*] S");
    assertThatExceptionOfType(NoScheduleException.class)
        .isThrownBy(() -> outline(SQUARE, Map.of("validity", validity)));
  }

  @Test
  void aCycleThatOnlyALargeShiftBreaksIsScheduled() {
    String validity = "S[i] -> T[i - 1000]; T[i] -> S[i + 1001]";

    assertThat(outline("S[i]; T[i]", Map.of("validity", validity)))
        .isEqualTo("[2a | 2a + 2001] {S; T}");
  }

  @Test
  void aSkewThatIsTooSteepEndsTheBand() {
    assertThat(
            outline(
                "S[i, j]",
                Map.of("validity", "S[i, j] -> S[i + 1, j - 1000]; S[i, j] -> S[i, j + 1]")))
        .isEqualTo("[a*] [b*] S");
  }
}
