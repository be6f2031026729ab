package dev.polyhedra.core.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.UnboundedException;
import org.junit.jupiter.api.Test;

class LoopsTaskTest {
  private static final String SHIFTED =
      """
      domain: "{ A[i] : 0 <= i < 3; B[i] : 0 <= i < 3 }"
      child:
        schedule: "[{ A[i] -> [i]; B[i] -> [i + 1] }]"
        options: "{ %s }"
      """;

  private static String loops(String tree) {
    return Task.parse(Task.Kind.LOOPS, tree).run().toString();
  }

  private static void assertRefused(String tree, String culprit, String message) {
    NotationException refusal = assertThrows(NotationException.class, () -> loops(tree));
    assertEquals(message, refusal.getMessage());
    assertEquals(tree.indexOf(culprit), refusal.offset());
  }

  @Test
  void anAtomicLoopIsNotSplit() {
    assertEquals(
        """
        for (int c0 = 0; c0 <= 3; c0 += 1) {
          if (c0 <= 2)
            A(c0);
          if (c0 >= 1)
            B(c0 - 1);
        }
        """,
        loops(SHIFTED.formatted("atomic[x]")));
  }

  @Test
  void aSeparatedLoopHasNoGuards() {
    assertEquals(
        """
        {
          A(0);
          for (int c0 = 1; c0 <= 2; c0 += 1) {
            A(c0);
            B(c0 - 1);
          }
          B(2);
        }
        """,
        loops(SHIFTED.formatted("separate[0]; unroll[1]")));
  }

  @Test
  void anUnrolledLoopIsGone() {
    assertEquals(
        "{\n  A(0);\n  A(1);\n  B(0);\n  A(2);\n  B(1);\n  B(2);\n}\n",
        loops(SHIFTED.formatted("unroll[0]")));
  }

  @Test
  void anIsolatedPartHasOptionsOfItsOwn() {
    assertEquals(
        """
        {
          for (int c0 = 0; c0 <= 3; c0 += 1)
            S(c0);
          S(4);
          S(5);
          for (int c0 = 6; c0 <= 9; c0 += 1)
            S(c0);
        }
        """,
        loops(
            """
            domain: "{ S[0:9] }"
            child:
              schedule: "[{ S[i] -> [i] }]"
              options: "{ isolate[[] -> [4:5]]; [isolate[] -> unroll[0]] }"
            """));
  }

  @Test
  void aContextIsReliedOnAndAMarkStaysAComment() {
    assertEquals(
        """
        // kernel 0
        for (int c0 = 0; c0 <= n; c0 += 1)
          S(c0);
        """,
        loops(
            """
            domain: "[n] -> { S[i] : 0 <= i <= n and i <= 99 }"
            child:
              context: "[n] -> { [] : n <= 50 }"
              child:
                mark: "kernel\t0"
                child:
                  schedule: "[{ S[i] -> [i] }]"
            """));
  }

  @Test
  void tilesThatBlocksAndThreadsShareOutHaveNoRemainders() {
    assertEquals(
        """
        for (int c0 = 32 * b; c0 <= n - 1; c0 += 256)
          for (int c1 = t; c1 <= min(n - c0 - 1, 31); c1 += 16)
            S(c0 + c1);
        """,
        loops(
            """
            domain: "[n] -> { S[i] : 0 <= i < n }"
            child:
              context: "[b, t] -> { [] : 0 <= b < 8 and 0 <= t < 16 }"
              child:
                filter: "[b] -> { S[i] : 32b <= i mod 256 < 32b + 32 }"
                child:
                  schedule: "[{ S[i] -> [i - i mod 32] }]"
                  child:
                    filter: "[t] -> { S[i] : (i - t) mod 16 = 0 }"
                    child:
                      schedule: "[{ S[i] -> [i mod 32] }]"
            """));
  }

  @Test
  void anEndlessLoopIsEnteredOnlyIfItHasInstances() {
    assertEquals(
        """
        {
          if (n >= 1)
            for (int c0 = 0; 1; c0 += 1)
              for (int c1 = 0; c1 <= n - 1; c1 += 1)
                S(c0, c1);
          T();
        }
        """,
        loops(
            """
            domain: "[n] -> { S[i, j] : i >= 0 and 0 <= j < n; T[] }"
            child:
              sequence:
              - filter: "{ S[i, j] }"
              - filter: "{ T[] }"
            """));
  }

  @Test
  void aLoopNeedsAFirstIteration() {
    assertThrows(UnboundedException.class, () -> loops("domain: \"{ S[i] : i <= 0 }\""));
  }

  @Test
  void anElseKeepsItsIfAndNamesDoNotClash() {
    assertEquals(
        """
        if (n >= 0) {
          for (int cc0 = 0; cc0 <= 5; cc0 += 1)
            c0(cc0);
        }
        else {
          B();
        }
        """,
        loops("domain: \"[n] -> { c0[0:5] : n >= 0; B[] : n < 0 }\""));
  }

  @Test
  void aRemainderOfEitherSignNeedsOnlyFloord() {
    assertEquals("S(n - 3 * floord(n, 3));\n", loops("domain: \"[n] -> { S[n mod 3] }\""));
  }

  @Test
  void aBandUnderAGuardThatNeverHoldsNeedsNoTimes() {
    String tree =
        """
        domain: "{ A[i] : 0 <= i < 4 }"
        child: { guard: "{ : false }", child: { schedule: "[{ B[i] -> [i] }]" } }
        """;
    assertThat(loops(tree)).doesNotContain("A");
  }

  @Test
  void aStatementWithoutInstancesNeedsNoTimeInAnyBand() {
    String tree =
        """
        domain: "[n] -> { A[i] : 0 <= i < -n; B[0] }"
        child:
          context: "[n] -> { : n >= 0 }"
          child: { schedule: "[{ B[i] -> [i] }]", child: { schedule: "[{ B[i] -> [0] }]" } }
        """;
    assertEquals("B(0);\n", loops(tree));
  }

  @Test
  void anEmptyDomainIsAnEmptyStatement() {
    assertEquals("{\n}\n", loops("{ domain: \"{ }\", child: { leaf } }"));
    assertEquals(
        "{\n}\n",
        loops(
            """
            domain: "{ }"
            child: { schedule: "[{ }]", child: { extension: "{ [t] -> X[] }" } }
            """));
  }

  @Test
  void aTreeWhosePartsDoNotFitIsRefused() {
    String start = "domain: \"{ S[0:1] }\"\nchild:\n  ";
    String depth = "expected 0 dimensions, one for each member of the bands above";
    assertRefused(start + "guard: \"{ [t] : t > 0 }\"", "{ [t]", depth);
    assertRefused(start + "extension: \"{ [t] -> X[] }\"", "{ [t]", depth);
    assertRefused(
        start + "schedule: \"[{ S[0] -> [0] }]\"", "[{ S[0]", "the band gives no time to { S[1] }");
    assertRefused(
        start + "schedule: \"[{ S[i] -> [i] }]\"\n  options: \"{ isolate[[x] -> [y]] }\"",
        "{ isolate",
        "expected 'isolate' to have 1 dimensions");
  }
}
