package dev.polyhedra.core.loops;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.loops.generator.LoopGenerator;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.yaml.YamlReader;
import dev.polyhedra.core.yaml.tree.StatementNames;
import dev.polyhedra.core.yaml.tree.TreeReader;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/** Runs the loops for each kind of node that a file can have, against traces worked out by hand. */
class TreeFilesTest {
  private static void assertTrace(String expected, String tree, long n) {
    StatementNames names = new StatementNames();
    LoopNode loops = LoopGenerator.endless(TreeReader.readExtended(YamlReader.read(tree), names));
    StringJoiner trace = new StringJoiner(" ");
    for (LoopRunner.Step step : new LoopRunner(loops, Map.of("n", n)).steps()) {
      StringJoiner call = new StringJoiner(",", names.original(step.call().statement()).name(), "");
      step.call().point().forEach(coordinate -> call.add(coordinate.toString()));
      trace.add(call.toString());
    }
    assertEquals(expected, trace.toString(), loops::toString);
  }

  @Test
  void aGuardSeesTheValuesOfTheMembersAbove() {
    String tree =
        """
        domain: "{ A[i] : 0 <= i < 4; B[i] : 0 <= i < 4 }"
        child:
          schedule: "[{ A[i] -> [2i]; B[i] -> [2i + 1] }, { A[i] -> [7]; B[i] -> [i] }]"
          child:
            guard: "[n] -> { [t, u] : t < n or t + u = 10 or (u = 7 and t mod 3 = 0) }"
        """;
    assertTrace("A0 B0 A1 A3 B3", tree, 3);
    assertTrace("A0 A3 B3", tree, 0);
  }

  @Test
  void anExtensionAboveAllBandsRunsEvenIfTheDomainIsEmpty() {
    String tree =
        """
        domain: "[n] -> { S[i] : 0 <= i < n }"
        child:
          extension: "{ [] -> open[]; [] -> close[] }"
          child:
            sequence:
            - filter: "{ open[] }"
            - filter: "{ S[i] }"
            - filter: "{ close[] }"
        """;
    assertTrace("open S0 S1 close", tree, 2);
    assertTrace("open close", tree, 0);
  }

  @Test
  void anExtensionAddsOnlyToIterationsThatHoldAnInstance() {
    String tree =
        """
        domain: "[n] -> { S[i] : 0 <= i <= n }"
        child:
          schedule: "[{ S[i] -> [floor(5i/3)] }]"
          child:
            extension: "{ [t] -> read[[t] -> A[k]] : t <= k <= 1 }"
            child:
              sequence:
              - filter: "{ read[[t] -> A[k]] }"
              - filter: "{ S[i] }"
        """;
    assertTrace("read0,0 read0,1 S0 read1,1 S1 S2", tree, 2);
    assertTrace(
        "X0 X1 X3 X5",
        tree.replace("read[[t] -> A[k]]", "X[k]")
            .replace("t <= k <= 1", "k = t")
            .replace("{ S[i] }", "{ }"),
        3);
  }

  @Test
  void aBarrierIsMetByAThreadWithoutWorkButNotBesideAnotherStatement() {
    String tree =
        """
        domain: "{ S[i] : 0 <= i < 6; T[i] : 8 <= i < 10 }"
        child:
          schedule: "[{ S[i] -> [floor(i/4)]; T[i] -> [floor(i/4)] }]"
          child:
            set:
            - filter: "[n] -> { S[i] : i mod 4 = n }"
              child:
                extension: "{ [t] -> sync[] }"
                child:
                  sequence:
                  - filter: "{ S[i] }"
                  - filter: "{ sync[] }"
            - filter: "{ T[i] }"
        """;
    assertTrace("S1 sync S5 sync T8 T9", tree, 1);
    assertTrace("S3 sync sync T8 T9", tree, 3);
  }

  @Test
  void anExpansionOrdersEachGroupOnItsOwn() {
    String tree =
        """
        domain: "[n] -> { G[g] : 0 <= 2g < n }"
        child:
          schedule: "[{ G[g] -> [-g] }]"
          child:
            contraction: "{ S[i] -> G[floor(i/2)]; T[g] -> G[g] }"
            expansion: "[n] -> { G[g] -> S[i] : 2g <= i <= 2g + 1 and i < n; G[g] -> T[g] }"
            child:
              sequence:
              - filter: "{ T[g] }"
              - filter: "{ S[i] }"
        """;
    assertTrace("T2 S4 T1 S2 S3 T0 S0 S1", tree, 5);
  }

  @Test
  void placementsFollowGuardsExpansionsAndPieces() {
    String tree =
        """
        domain: "{ G[0:2] }"
        child:
          sequence:
          - filter: "{ G[g] }"
            child:
              schedule: "[{ G[g] -> [-g] : g <= 1; G[g] -> [g] : g >= 2 }]"
              child:
                guard: "{ [t] : t != 0 }"
                child:
                  contraction: "{ S[i] -> G[floor(i/2)] }"
                  expansion: "{ G[g] -> S[i] : 2g <= i <= 2g + 1 }"
        """;
    UnionMap times = UnionMap.empty();
    for (IntegerMap map :
        TreeReader.read(YamlReader.read(tree), new StatementNames()).toMap().maps()) {
      times = times.union(UnionMap.of(map.withTuples(Tuple.of("S", 1), map.rangeTuple())));
    }
    assertTrue(
        times.isEqual(UnionMap.parse("{ S[2:3] -> [0, -1]; S[4:5] -> [0, 2] }")), times::toString);
    assertTrace("S2 S3 S4 S5", tree, 0);
  }

  @Test
  void groupsThatNoBandTellsApartAreScannedOnce() {
    String tree =
        """
        domain: "{ G[g] : 0 <= g <= 1 }"
        child:
          contraction: "{ S[i] -> G[floor(i/3)] }"
          expansion: "{ G[g] -> S[i] : 3g <= i <= 3g + 1 }"
        """;
    assertTrace("S0 S1 S3 S4", tree, 0);
  }

  @Test
  void thePiecesOfABandStayOneStatementForTheNodesBelow() {
    String tree =
        """
        domain: "{ S[i] : -2 <= i <= 3 }"
        child:
          schedule: "[n] -> [{ S[i] -> [i - n] : i >= n; S[i] -> [n - i] : i < n }]"
          child:
            filter: "{ S[i] : i != 2 }"
            child:
              schedule: "[{ S[i] -> [-i] }]"
        """;
    assertTrace("S0 S1 S-1 S-2 S3", tree, 0);
    assertTrace("S1 S0 S3 S-1 S-2", tree, 1);
  }

  @Test
  void tuplesOfOneNameAreToldApartByTheirShapes() {
    String tree =
        """
        domain: "{ S[A[1] -> B[2]]; S[A[3] -> C[4]]; S[5] }"
        child:
          schedule: "([] : { S[A[i] -> B[j]]; S[A[i] -> C[j]]; S[i] })"
          child:
            schedule: "L[{ S[A[i] -> B[j]] -> [j]; S[A[i] -> C[j]] -> [-j]; S[i] -> [(i - 5)/2] }]"
            child:
              leaf
        """;
    assertTrace("S3,4 S5 S1,2", tree, 0);
  }

  @Test
  void isolatingAPartKeepsTheOrder() {
    String tree =
        """
        domain: "[n] -> { S[i, j] : 0 <= i <= 2 and 0 <= j <= n }"
        child:
          schedule: "[{ S[i, j] -> [i] }]"
          child:
            schedule: "[{ S[i, j] -> [-j] }]"
            options: "{ isolate[[i] -> [x]] : i >= 1 and -i <= x <= -1 }"
        """;
    assertTrace("S0,2 S0,1 S0,0 S1,2 S1,1 S1,0 S2,2 S2,1 S2,0", tree, 2);
    assertTrace("S0,0 S1,0 S2,0", tree, 0);
  }
}
