package dev.polyhedra.core.loops;

import dev.polyhedra.core.loops.generator.LoopGenerator;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.sets.IntegerSet;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class LoopGeneratorPropertyTest {
  @Property(seed = "1", tries = 300)
  void skewedAndTiledNestsRunAsScheduled(@ForAll("plain") Schedule schedule) {
    Enumeration.checkedLoops(schedule);
  }

  @Property(seed = "2", tries = 300)
  void unionsStridesAndFloorsRunAsScheduled(@ForAll("wild") Schedule schedule) {
    Enumeration.checkedLoops(schedule);
  }

  @Property(seed = "3", tries = 100)
  void loopsAreRightThroughoutTheirContext(@ForAll("wild") Schedule schedule) {
    IntegerSet context = IntegerSet.parse("[n, m] -> { : n mod 2 = 0 and (0 <= m < n or m = 7) }");
    LoopNode loops = LoopGenerator.generate(schedule, context);
    for (long[] values : new long[][] {{2, 0}, {2, 1}, {6, 3}, {-2, 7}, {4, 7}}) {
      Enumeration.check(schedule, loops, Map.of("n", values[0], "m", values[1], "s", 3L));
    }
  }

  @Property(seed = "4", tries = 150)
  void unrolledAndJammedNestsRunAsScheduled(@ForAll("jammed") Schedule schedule) {
    Enumeration.checkedLoops(schedule);
  }

  @Provide
  Arbitrary<Schedule> jammed() {
    return Arbitraries.randomValue(
        random -> new RandomSchedules(random, random.nextInt(4) == 0).nextJammed());
  }

  @Provide
  Arbitrary<Schedule> plain() {
    return Arbitraries.randomValue(random -> new RandomSchedules(random, false).next());
  }

  @Provide
  Arbitrary<Schedule> wild() {
    return Arbitraries.randomValue(random -> new RandomSchedules(random, true).next());
  }
}
