package dev.polyhedra.testkit;

import static dev.polyhedra.testkit.TransformationAssert.assertSameValues;
import static dev.polyhedra.testkit.TransformationAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.polyhedra.core.Fusion;
import dev.polyhedra.core.transform.IllegalScheduleException;
import dev.polyhedra.core.transform.Schedule;
import dev.polyhedra.core.transform.ScheduleTree;
import dev.polyhedra.core.transform.Scop;
import dev.polyhedra.core.transform.Violation;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;

/** The scheduler, the legality check and the loop generator, against enumeration. */
@PropertyDefaults(tries = 40)
class SchedulesTest {
  @Property(seed = "1")
  void theSchedulersBandsCanBeTiledAndItsParallelLoopsDoNotRace(
      @ForAll ProgramSample sample, @ForAll Fusion fusion) {
    Schedule schedule = sample.scop().schedule(fusion).unchecked();
    assertSameValues(sample, sample.kernel().with(schedule)::run);
    for (String loop : schedule.parallelLoops()) {
      assertCorrect(sample, schedule.parallelise(loop));
    }
    for (List<String> band : schedule.bands()) {
      assertCorrect(sample, schedule.tile(band, 2));
    }
  }

  @Property(seed = "2")
  void theLegalityCheckAgreesWithEnumeration(@ForAll ScheduleSample sample) {
    Scop scop = sample.scop();
    ScheduleTree tree = ScheduleTree.of(scop.domain(), sample.times());
    var refusal = catchThrowableOfType(IllegalScheduleException.class, () -> scop.schedule(tree));
    assertThat(refusal == null).isEqualTo(sample.isLegal());
    if (refusal != null) {
      Violation pair = refusal.violation().orElseThrow();
      int n = pair.parameters().get("n").intValueExact();
      String source = pair.source().toString();
      String target = pair.target().toString();
      assertThat(sample.program().execution().instances(n)).containsSubsequence(source, target);
      assertThat(sample.execution().instances(n)).containsSubsequence(target, source);
    }
  }

  @Property(seed = "3")
  void loopsRunInTheOrderOfTheTimes(@ForAll ScheduleSample sample) {
    Scop scop = sample.program().scop();
    Schedule schedule = scop.uncheckedSchedule(ScheduleTree.of(scop.domain(), sample.times()));
    Execution loops = Execution.of(schedule.loopTree());
    Model.sizes()
        .forEach(n -> assertThat(loops.instances(n)).isEqualTo(sample.execution().instances(n)));
  }

  static void assertCorrect(ProgramSample sample, Schedule schedule) {
    assertThat(sample, schedule).runsEachInstanceOnce().respectsDependences().computesSameValues();
  }
}
