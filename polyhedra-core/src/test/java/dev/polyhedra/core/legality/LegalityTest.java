package dev.polyhedra.core.legality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.core.dependence.Program;
import dev.polyhedra.core.dependence.RandomPrograms;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Guard;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;

class LegalityTest {
  private static final IntegerSet ANY = IntegerSet.universe(Tuple.NONE);
  private static final ScheduleNode LEAF = new Leaf();

  /** Has the distances (1, -1) and (0, 1). */
  private static final Program SWEEP =
      new Program(
          """
          for i 1 n
            for j 1 n
              S: A[i,j] = A[i-1,j+1] A[i,j-1]
          """);

  private static final Member I = loop(1, 0);
  private static final Member J = loop(0, 1);
  private static final Member SKEWED = loop(1, 1);
  private static final TileSize SYMBOL = new TileSize.Symbol("size");

  @Test
  void acceptsLegalOrders() {
    assertLegal(band(false, I, J));
    assertLegal(new Mark("skewed", band(true, SKEWED, I)));
    assertLegal(band(false, loop(2, 1), J.withExecution(Execution.VECTOR)));
    assertLegal(tiles(I, SKEWED, SYMBOL, false, band(false, SKEWED, I)));
    assertLegal(tiles(threads(I), SKEWED, SYMBOL, true, band(false, I, J)));
    assertLegal(tiles(I, SKEWED, TileSize.of(1), false, LEAF));
  }

  @Test
  void refusesAnInterchangeAndShowsAPair() {
    Schedule schedule = new Schedule(SWEEP.original().domain(), band(false, J, I));
    IntegerSet two = IntegerSet.parse("[n] -> { : n = 2 }");
    assertThatThrownBy(() -> Legality.check(schedule, SWEEP.dependences(two), two))
        .hasMessageStartingWith("a loop runs the target before the source: flow on A: ")
        .satisfies(
            error -> {
              String pair = error.getMessage().replaceFirst(".*flow on A: ", "");
              IntegerMap expected = IntegerMap.parse("[n] -> { S[1, 2] -> S[2, 1] : n = 2 }");
              assertThat(IntegerMap.parse(pair).isEqual(expected)).as(pair).isTrue();
              assertThat(((LegalityException) error).breach().pairs().isEqual(expected)).isTrue();
            });
  }

  @Test
  void refusesFalseFlags() {
    assertRefused(band(true, I, J), "a band is not permutable");
    assertRefused(band(false, I, J.withCoincident(true)), "a parallel loop carries");
    assertRefused(band(false, threads(I), J), "a parallel loop carries");
    assertRefused(band(false, I, J.withExecution(Execution.VECTOR)), "a parallel loop carries");
  }

  @Test
  void refusesWrongTiles() {
    ScheduleNode points = band(false, I, J);
    assertRefused(tiles(I, J, SYMBOL, false, points), "a tiled band is not permutable");
    assertRefused(tiles(threads(I), SKEWED, SYMBOL, false, points), "a parallel tile loop");
    assertRefused(tiles(I, threads(SKEWED), SYMBOL, false, points), "a parallel tile loop");
    assertRefused(tiles(I, SKEWED, SYMBOL, true, band(false, J, I)), "a loop runs the target");
    assertRefused(tiles(I, SKEWED, TileSize.of(2), false, band(false, J)), "a loop runs");
    assertRefused(tiles(I, SKEWED, SYMBOL, false, band(false, I)), "nothing orders");
  }

  @Test
  void looksBelowMarksAndFilters() {
    assertRefused(new Mark("wrong", band(false, J, I)), "a loop runs the target");
    assertRefused(
        new Filter(SWEEP.original().domain(), band(false, J, I)), "a loop runs the target");
  }

  @Test
  void aWavefrontExcusesOnlyItsOwnTwoLoops() {
    List<Member> members = List.of(I, SKEWED, threads(loop(2, 1)));
    assertRefused(
        new Tiles(members, List.of(SYMBOL, SYMBOL, SYMBOL), true, false, band(false, I, J)),
        "a parallel tile loop");
  }

  @Test
  void refusesANodeThatCouldDropInstances() {
    Program independent = new Program("for i 0 n\n  S: A[i] = B[i]");
    Guard guard = new Guard(IntegerSet.parse("[n] -> { : n > 9 }"), LEAF);
    assertThatThrownBy(
            () ->
                Legality.check(
                    new Schedule(independent.original().domain(), guard),
                    independent.dependences(ANY),
                    ANY))
        .isInstanceOf(LegalityException.class);
  }

  @Test
  void followsFiltersThatSplitAStatement() {
    assertLegal(parts("i <= 3", "i > 3"));
    assertRefused(parts("i > 3", "i <= 3"), "a sequence runs the target before the source");
    assertRefused(parts("j <= 3", "j > 3"), "a sequence runs the target before the source");
    assertRefused(parts("i < 3", "i > 3"), "an instance never runs");
    assertRefused(parts("i <= 3", "i >= 3"), "an instance runs twice");
  }

  @Test
  void refusesAnotherDomain() {
    Schedule larger =
        new Schedule(UnionSet.parse("[n] -> { S[i, j] : 0 <= i, j <= n }"), band(false, I, J));
    assertThatThrownBy(() -> Legality.check(larger, SWEEP.dependences(ANY), ANY))
        .hasMessageStartingWith("an instance is not in the program");
  }

  @Provide
  Arbitrary<Program> programs() {
    return RandomPrograms.programs();
  }

  @Property(seed = "2", tries = 150)
  void agreesWithSimulationOnDamagedTrees(
      @ForAll("programs") Program program, @ForAll Random random) {
    IntegerSet three = IntegerSet.parse("[n] -> { : n = 3 }");
    ScheduleNode root = damage(program.original().root(), random);
    Schedule schedule = new Schedule(program.original().domain(), root);
    boolean isLegal = Simulation.fault(program, root, 3).isEmpty();
    Dependences dependences = program.dependences(three);
    if (isLegal) {
      assertThatCode(() -> Legality.check(schedule, dependences, three)).doesNotThrowAnyException();
    } else {
      assertThatThrownBy(() -> Legality.check(schedule, dependences, three), "%s", schedule)
          .isInstanceOf(LegalityException.class);
    }
    Statistics.collect(isLegal);
    Statistics.coverage(
        coverage -> {
          coverage.check(true).percentage(share -> share > 20);
          coverage.check(false).percentage(share -> share > 20);
        });
  }

  /** Here and there, reverses a sequence or a loop, shifts a statement, or claims parallelism. */
  private static ScheduleNode damage(ScheduleNode node, Random random) {
    int choice = random.nextInt(6);
    if (node instanceof Sequence sequence) {
      List<Filter> children = new ArrayList<>();
      for (Filter filter : sequence.children()) {
        Filter damaged = new Filter(filter.instances(), damage(filter.child(), random));
        children.add(choice == 0 ? 0 : children.size(), damaged);
      }
      return new Sequence(children);
    }
    if (!(node instanceof Band band)) {
      return node;
    }
    Map<String, Affine> values = new LinkedHashMap<>(band.members().get(0).values());
    values.replaceAll(
        (name, value) ->
            choice == 0 ? value.negate() : value.plus(choice == 1 ? random.nextInt(2) : 0));
    Member member = Member.of(values).withCoincident(choice == 2);
    return new Band(List.of(member), false, damage(band.child(), random));
  }

  private static Member loop(long i, long j) {
    return Member.of(Map.of("S", Affine.dimension(0).times(i).plus(Affine.dimension(1).times(j))));
  }

  private static Member threads(Member member) {
    return member.withExecution(Execution.THREADS);
  }

  private static Band band(boolean permutable, Member... members) {
    return new Band(List.of(members), permutable, LEAF);
  }

  private static Tiles tiles(
      Member first, Member second, TileSize size, boolean wavefront, ScheduleNode points) {
    return new Tiles(List.of(first, second), List.of(size, size), wavefront, false, points);
  }

  private static Sequence parts(String... conditions) {
    return new Sequence(
        Stream.of(conditions)
            .map(c -> new Filter(UnionSet.parse("{ S[i, j] : " + c + " }"), band(false, I, J)))
            .toList());
  }

  private static void check(ScheduleNode root) {
    Legality.check(new Schedule(SWEEP.original().domain(), root), SWEEP.dependences(ANY), ANY);
  }

  private static void assertLegal(ScheduleNode root) {
    assertThatCode(() -> check(root)).doesNotThrowAnyException();
  }

  private static void assertRefused(ScheduleNode root, String fault) {
    assertThatThrownBy(() -> check(root))
        .isInstanceOf(LegalityException.class)
        .hasMessageStartingWith(fault);
  }
}
