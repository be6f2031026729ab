package dev.polyhedra.core.loops;

import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.sets.IntegerSet;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class LoopGeneratorPropertyTest {
  @Property(seed = "1", tries = 500)
  void skewedAndTiledNestsRunAsScheduled(@ForAll("plain") Schedule schedule) {
    checkEverywhere(schedule);
  }

  @Property(seed = "2", tries = 500)
  void unionsStridesAndFloorsRunAsScheduled(@ForAll("wild") Schedule schedule) {
    checkEverywhere(schedule);
  }

  @Property(seed = "3", tries = 200)
  void loopsAreRightThroughoutTheirContext(@ForAll("wild") Schedule schedule) {
    IntegerSet context = IntegerSet.parse("[n, m] -> { : n mod 2 = 0 and (0 <= m < n or m = 7) }");
    LoopNode loops = LoopGenerator.generate(schedule, context);
    for (long[] values : new long[][] {{2, 0}, {2, 1}, {6, 3}, {-2, 7}, {4, 7}}) {
      Enumeration.check(schedule, loops, Map.of("n", values[0], "m", values[1], "s", 3L));
    }
  }

  static void checkEverywhere(Schedule schedule) {
    LoopNode loops = LoopGenerator.generate(schedule, IntegerSet.universe(Tuple.NONE));
    for (long[] v :
        new long[][] {{-1, 3, 2}, {0, 0, 1}, {1, -2, 3}, {3, 4, 20}, {7, 5, 2}, {4, 8, 3}}) {
      Enumeration.check(schedule, loops, Map.of("n", v[0], "m", v[1], "s", v[2]));
    }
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
