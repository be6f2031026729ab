package dev.polyhedra.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.Point;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.constraints.IntRange;

@PropertyDefaults(tries = 30)
class GeneratorsTest {
  @Provide
  Arbitrary<ScheduleSample> illegal() {
    return Generators.illegalSchedules();
  }

  @Property(seed = "1")
  void aSetHasThePointsOfItsSample(
      @ForAll SetSample sample, @ForAll @IntRange(min = -5, max = 5) int n) {
    assertThat(points(sample.set(), n)).isEqualTo(square(p -> sample.contains(n, p)));
  }

  @Property(seed = "2")
  void aMapHasThePairsOfItsSample(
      @ForAll MapSample sample, @ForAll @IntRange(min = -5, max = 5) int n) {
    assertThat(points(sample.map().reverse().wrap(), n))
        .isEqualTo(square(p -> sample.contains(n, p[1], p[0])));
  }

  @Example
  void allShapesParse() {
    for (int size = 0; size <= 4; size++) {
      assertThat(draw(Generators.sets(size), 1).get(0).set().dimensions()).isEqualTo(size);
      assertThat(draw(Generators.maps(size, 4 - size), 1).get(0).map().rangeTuple().size())
          .isEqualTo(4 - size);
    }
  }

  @Example
  void otherShapesAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Generators.sets(5))
        .withMessageContaining("from 0 to 4");
    assertThatIllegalArgumentException().isThrownBy(() -> Generators.maps(-1, 2));
    assertThatIllegalArgumentException().isThrownBy(() -> Generators.maps(3, 2));
    assertThatIllegalArgumentException().isThrownBy(() -> Generators.perfectNests(0));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> draw(Generators.sets(2), 1).get(0).contains(0, 1));
  }

  @Property(tries = 200)
  @ShrinksTo(lines = 1, message = "<= 4 and [^()]{1,12} >= 0 }$")
  void aSetShrinksToOneShortConstraint(@ForAll SetSample sample) {
    if (sample.contains(0, 1, 2) && !sample.contains(0, 2, 1)) {
      throw new AssertionError(sample);
    }
  }

  @Property(seed = "3")
  void theInterpreterComputesWhatTheSampleDoes(@ForAll ProgramSample sample) {
    TransformationAssert.assertSameValues(sample, sample.program()::run);
  }

  @Property(seed = "4")
  void theScopHasTheSamplesInstancesInOrder(@ForAll ProgramSample sample) {
    Execution loops = Execution.of(sample.scop().original().loopTree());
    Model.sizes()
        .forEach(n -> assertThat(loops.instances(n)).isEqualTo(sample.execution().instances(n)));
  }

  @Example
  void programsVary() {
    List<ProgramSample> samples = draw(Generators.programs(), 100);
    assertThat(samples).extracting(ProgramSample::statementCount).containsOnly(1, 2, 3, 4);
    for (String feature : List.of("int k", "j--", "% 2", ">= 0) ", "j = i", "j < i", "S3")) {
      assertThat(samples).as(feature).anyMatch(sample -> sample.toString().contains(feature));
    }
  }

  @Example
  void legalSchedulesChangeTheOrder() {
    assertThat(draw(Generators.legalSchedules(), 10))
        .noneMatch(s -> s.execution().instances(6).equals(s.program().execution().instances(6)));
  }

  @Property
  @ShrinksTo(lines = 6, message = "runs before")
  void anIllegalScheduleShrinksAndStaysIllegal(@ForAll("illegal") ScheduleSample sample) {
    TransformationAssert.assertThat(sample.program(), sample.execution()).respectsDependences();
  }

  @Example
  void shrinkingKeepsWhatTheGeneratorPromises() {
    assertThat(neighbours(Generators.perfectNests(2)))
        .isNotEmpty()
        .allMatch(
            sample -> sample.model().statements().stream().allMatch(s -> s.loops().size() == 2));
    assertThat(neighbours(Generators.legalSchedules()).limit(20))
        .isNotEmpty()
        .allSatisfy(
            s -> TransformationAssert.assertThat(s.program(), s.execution()).computesSameValues());
  }

  private static <T> List<T> draw(Arbitrary<T> arbitrary, int count) {
    return arbitrary.generator(count).stream(new Random(1))
        .limit(count)
        .map(Shrinkable::value)
        .toList();
  }

  private static <T> Stream<T> neighbours(Arbitrary<T> arbitrary) {
    return arbitrary.generator(1).next(new Random(1)).shrink().map(Shrinkable::value);
  }

  private static List<List<Long>> points(IntegerSet set, int n) {
    return set.fix("n", n).projectOutParameters(List.of("n")).points().map(Point::toLongs).toList();
  }

  /** Returns the points that pass a test, of a square that is wider than the samples' box. */
  private static List<List<Long>> square(Predicate<long[]> test) {
    return IntStream.range(0, 11 * 11)
        .mapToObj(at -> new long[] {at / 11 - 5, at % 11 - 5})
        .filter(test)
        .map(point -> LongStream.of(point).boxed().toList())
        .toList();
  }
}
