package dev.polyhedra.core.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.Fusion;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.core.dependence.Program;
import dev.polyhedra.core.dependence.RandomPrograms;
import dev.polyhedra.core.legality.Legality;
import dev.polyhedra.core.legality.Simulation;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** Expected trees are written as {@link Outline} does, with a statement's counters a, b, c. */
class SchedulerTest {
  private static final IntegerSet ANY = IntegerSet.universe(Tuple.NONE);

  private static final String PRODUCT =
      """
      for i 0 n-1
        for j 0 n-1
          S: C[i,j] =
          for k 0 n-1
            T: C[i,j] = C[i,j] A[i,k] B[k,j]
      """;

  private static final String PIPELINE =
      """
      for i 0 n-1
        S: B[i] = A[i]
      for i 0 n-2
        T: C[i] = B[i+1]
      for i 1 n-2
        U: D[i] = C[i-1] C[i]
      """;

  @Provide
  Arbitrary<Program> programs() {
    return RandomPrograms.programs();
  }

  @Property(seed = "3", tries = 150)
  void keepsTheOrderOfAllConflictsAndFlagsOnlyWhatIsTrue(
      @ForAll("programs") Program program, @ForAll Fusion fusion) {
    Dependences dependences = program.dependences(ANY);
    Schedule schedule = Scheduler.schedule(program.original().domain(), ANY, dependences, fusion);
    for (long n : new long[] {1, 2, 4}) {
      assertThat(Simulation.fault(program, schedule.root(), n)).as("%s", schedule).isEmpty();
    }
    Legality.check(schedule, dependences, ANY);
  }

  @Test
  void putsParallelLoopsFirstAndOtherwiseKeepsTheOrder() {
    assertSchedule(
        """
        for k 0 n-1
          for i 0 n-1
            for j 0 n-1
              S: C[i,j] = C[i,j] A[i,k] B[k,j]
        """,
        "[b*, c*, a] S");
  }

  @Test
  void distributesStatementsOfDifferentDepth() {
    assertSchedule(PRODUCT, "{[a*, b*] S; [a*, b*, c] T}");
    assertThat(outline(PRODUCT, Fusion.MAXIMAL)).isEqualTo("[a*, b*, 0 | c] {S; T}");
  }

  @Test
  void fusesByShiftingUnlessThatCostsParallelism() {
    assertSchedule(PIPELINE, "{[a | a + 1*] {S; T}; [a*] U}");
    assertThat(outline(PIPELINE, Fusion.MAXIMAL)).isEqualTo("[a | a + 1 | a + 1] {S; T; U}");
    assertThat(outline(PIPELINE, Fusion.MINIMAL)).isEqualTo("{[a*] S; [a*] T; [a*] U}");
  }

  @Test
  void keepsIndependentStatementsInTheLoopsThatTheyShared() {
    assertSchedule(
        """
        for i 0 n-1
          S: B[i] = A[i]
          T: C[i] = A[i]
        for i 0 n-1
          U: D[i] = E[i]
        """,
        "{[a*] {S; T}; [a*] U}");
  }

  @Test
  void fusesPastAStatementThatThenRunsFirst() {
    assertSchedule(
        """
        for i 0 n-1
          S: B[i] =
        T: x[] =
        for i 0 n-1
          U: C[i] = B[i] x[]
        """,
        "{T; [a*] {S; U}}");
  }

  @Test
  void skewsAndShiftsAStencilInTime() {
    assertSchedule(
        """
        for t 0 n-1
          for i 1 n-2
            for j 1 n-2
              S: B[i,j] = A[i-1,j] A[i+1,j] A[i,j-1] A[i,j+1]
          for i 1 n-2
            for j 1 n-2
              T: A[i,j] = B[i-1,j] B[i+1,j] B[i,j-1] B[i,j+1]
        """,
        "[a, 2a + b | 2a + b + 1, 2a + c | 2a + c + 1] {S; T}");
  }

  @Test
  void reversesALoopThatRunsDownwards() {
    assertSchedule(
        """
        down i 0 n-1
          for j i+1 n-1
            S: T[i,j] = T[i+1,j] T[i,j-1]
        """,
        "[-a, b] S");
  }

  @Test
  void doesNotReverseALoopJustToSkewLess() {
    assertSchedule(
        """
        for t 0 n-1
          for i 1 n
            S: B[i] = A[i+1]
          for i 1 n
            T: C[i] = B[i+1]
          for i 1 n
            U: A[i] = C[i+1]
        """,
        "[a, 3a + b | 3a + b + 1 | 3a + b + 2] {S; T; U}");
  }

  @Test
  void findsParallelismAlongADiagonal() {
    assertSchedule("for i 1 n\n  for j 1 n\n    S: A[i,j] = A[i-1,j-1]", "[a - b*, a] S");
  }

  @Test
  void findsAFullBandForAnImperfectTriangularNest() {
    assertSchedule(
        """
        for k 0 n-1
          for i k+1 n-1
            S: A[i,k] = A[i,k] A[k,k]
            for j k+1 n-1
              T: A[i,j] = A[i,j] A[i,k] A[k,j]
        """,
        "[a, b, a | c] {S; T}");
  }

  @Test
  void givesEachSweepItsOwnBandWhereTimeCannotBeSkewed() {
    assertSchedule(
        """
        for t 0 n-1
          for i 1 n-1
            for j 1 n-1
              S: A[i,j] = B[j,i] A[i,j-1]
          for i 1 n-1
            down j 0 n-2
              T: B[j,i] = A[j,i] B[j+1,i]
        """,
        "[a] {[b*, c] S; [b*, -c] T}");
  }

  @Test
  void cutsASerialBandShortForParallelBandsBelow() {
    assertSchedule(
        """
        for k 0 n-1
          for j k+1 n-1
            for i 0 n-1
              S: R[k,j] = R[k,j] A[i,k] A[i,j]
            for i 0 n-1
              T: A[i,j] = A[i,j] A[i,k] R[k,j]
        """,
        "[a] {[b*, c] S; [b*, c*] T}");
  }

  @Test
  void givesNoLoopToWhatTheDomainFixes() {
    assertThat(outline("for i 1 n\n  for j i i\n    S: A[j] = A[i-1]", Fusion.SMART))
        .isEqualTo("[a] S");
  }

  @Test
  void doesNotSkewAChainThroughAShortLoop() {
    assertSchedule("for i 0 n\n  for j 0 11\n    S: x[] = x[]", "[a] [b] S");
  }

  @Test
  void seesTheRowsOfAFlattenedArray() {
    assertSchedule(
        """
        for t 0 n-1
          for i 1 98
            for j 1 98
              S: A[100i+j] = A[100i+j-1] A[100i+j+1] A[100i+j-100] A[100i+j+100]
        """,
        "[a, a + b, a + c] S");
  }

  @Test
  void takesALoopFromTheOriginalIfOnlyTheExactSizeMakesItLegal() {
    assertSchedule(
        "for i 1 100\n  for j 0 n\n    for k 0 n\n      S: A[2i,j,k] = A[100-i,n-j,n-k]",
        "[a] [b*, c*] S");
  }

  @Test
  void keepsAnOriginalThatSplitsAStatementIfNothingElseIsLegal() {
    // The odd instances run first and upwards, then the even ones downwards, in one chain.
    Affine i = Affine.dimension(0);
    Sequence halves = new Sequence(List.of(half("1", i), half("0", i.negate())));
    UnionSet domain = UnionSet.parse("[n] -> { S[i] : 0 <= i < n }");
    UnionMap x = UnionMap.parse("{ S[i] -> x[] }");
    Dependences chain = Dependences.of(new Schedule(domain, halves), x, x, UnionMap.empty(), ANY);
    Schedule schedule = Scheduler.schedule(domain, ANY, chain, Fusion.SMART);
    assertThat(((Filter) schedule.root()).child()).isSameAs(halves);
    Legality.check(schedule, chain, ANY);
  }

  private static Filter half(String parity, Affine time) {
    Band loop = new Band(List.of(Member.of(Map.of("S", time))), false, new Leaf());
    return new Filter(UnionSet.parse("{ S[i] : i mod 2 = " + parity + " }"), loop);
  }

  @Test
  void carriesWhatNoBandCanByAParametricShift() {
    Program program =
        new Program(
            """
            for t 0 n
              for i 0 n
                S: x[] = x[]
              T: x[] = x[]
            """);
    Dependences dependences = program.dependences(ANY);
    List<Statement> statements =
        program.original().domain().sets().stream().map(set -> Statement.of(set, true)).toList();
    Member time = Member.of(Map.of("S", Affine.dimension(0), "T", Affine.dimension(0)));
    Group step = new Group(statements, OpenDependences.of(dependences)).inside(List.of(time));
    Member carrier = Carrier.findSmall(step);
    assertThat(carrier).isNotNull();
    assertThat(step.open().respects(carrier)).isTrue();
    assertThat(step.open().inside(carrier).isEmpty()).isTrue();
    assertThat(carrier.values()).hasToString("{S=i1, T=n + 1}");
  }

  @Test
  void keepsASumOverAShortWindowWithTheStatementsAroundIt() {
    assertSchedule(
        """
        for i 0 n
          for j 0 n
            S: s[i,j] =
            for k j-1 j+1
              T: s[i,j] = s[i,j] A[i,k]
            U: B[i,j] = s[i,j]
        """,
        "[a*, b*] {S; [c] T; U}");
  }

  @Test
  void skewsALargeCycleWithinASmallBudget() {
    StringBuilder text = new StringBuilder("for i 1 n\n  for j 1 n\n");
    for (int k = 0; k < 60; k++) {
      String line = "    S%d: A[%d,i,j] = A[%d,i-1,j+1] A[%d,i,j-1]\n";
      text.append(line.formatted(k, k, (k + 1) % 60, (k + 59) % 60));
    }
    String outline = Budget.within(1_000_000, () -> outline(text.toString(), Fusion.SMART));
    assertThat(outline).matches("\\[[^,]+, [^,]+] \\{[S0-9; ]+}");
  }

  @Test
  void skewsAStencilEvenIfThatFlattensItsBorder() {
    assertSchedule(
        """
        for t 0 n
          for i 0 8
            S: A[i] = A[i+9]
          for i 9 n
            T: A[i] = A[i-1] A[i+9]
        """,
        "[a, 9a + b] {S; T}");
  }

  @Test
  void usesTheContext() {
    Program program = new Program("for i 1 n\n  for j 1 n\n    S: A[i,j] = A[i-1,j+m]");
    IntegerSet context = IntegerSet.parse("[n, m] -> { : m = 0 and n <= 2147483647 }");
    Dependences dependences = program.dependences(context);
    Schedule schedule =
        Scheduler.schedule(program.original().domain(), context, dependences, Fusion.SMART);
    assertThat(Outline.of(schedule)).isEqualTo("[b*, a] S");
  }

  @Test
  void fusesALongChainWithinASmallBudget() {
    StringBuilder text = new StringBuilder();
    for (int k = 0; k < 100; k++) {
      text.append("for i 0 n\n  S%d: A%d[i] = A%d[i]\n".formatted(k, k + 1, k));
    }
    String outline = Budget.within(2_000_000, () -> outline(text.toString(), Fusion.SMART));
    assertThat(outline).startsWith("[a*] {S0; S1; S2; ").endsWith("S98; S99}");
  }

  /** A constant size must lead to the same loops as a symbolic one. */
  private static void assertSchedule(String text, String expected) {
    assertThat(outline(text, Fusion.SMART)).isEqualTo(expected);
    assertThat(outline(text.replaceAll("\\bn\\b", "1000"), Fusion.SMART)).isEqualTo(expected);
  }

  private static String outline(String text, Fusion fusion) {
    Program program = new Program(text);
    Dependences dependences = program.dependences(ANY);
    Schedule schedule = Scheduler.schedule(program.original().domain(), ANY, dependences, fusion);
    Legality.check(schedule, dependences, ANY);
    return Outline.of(schedule);
  }
}
