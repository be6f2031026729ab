package dev.polyhedra.testkit;

import static dev.polyhedra.testkit.TransformationAssert.assertSameValues;
import static dev.polyhedra.testkit.TransformationAssert.assertThat;

import dev.polyhedra.core.transform.LoopTree;
import dev.polyhedra.core.transform.Schedule;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;

/** Each fault is found, and shrinks to one statement in as few loops as can show it. */
@PropertyDefaults(tries = 100)
class PlantedFaultsTest {
  private static final int TILE = 3;
  private static final String DIFFERENCE = "\n  \\w(\\[\\d+])+ is \\d+, not \\d+";

  @Provide
  Arbitrary<ProgramSample> twoDeep() {
    return Generators.perfectNests(2);
  }

  @Property(seed = "1", tries = 10)
  void theRightTileBoundPasses(@ForAll ProgramSample sample) {
    assertThat(sample, tiled(sample, TILE)).runsEachInstanceOnce();
  }

  @Property
  @ShrinksTo(
      lines = 4,
      message = {"^For n = 3, S0\\[2] never runs", DIFFERENCE})
  void aTileThatEndsEarly(@ForAll ProgramSample sample) {
    assertThat(sample, tiled(sample, TILE - 1)).runsEachInstanceOnce();
  }

  @Property
  @ShrinksTo(
      lines = 4,
      message = {"^For n = 1, S0\\[0] runs more than once", DIFFERENCE})
  void aTileThatEndsLate(@ForAll ProgramSample sample) {
    assertThat(sample, tiled(sample, TILE + 1)).computesSameValues();
  }

  @Property
  @ShrinksTo(
      lines = 5,
      message = {"^For n = [23], S0\\[.*] runs before S0\\[.*], despite their", DIFFERENCE})
  void anIllegalInterchange(@ForAll("twoDeep") ProgramSample sample) {
    assertThat(sample, unchecked(sample).interchange("i", "j"))
        .runsEachInstanceOnce()
        .computesSameValues();
  }

  @Property
  @ShrinksTo(
      lines = 5,
      message = {"values differ", DIFFERENCE},
      seeds = 1)
  void anIllegalInterchangeInTheInterpreter(@ForAll("twoDeep") ProgramSample sample) {
    assertSameValues(sample, sample.kernel().with(unchecked(sample).interchange("i", "j"))::run);
  }

  @Property
  @ShrinksTo(
      lines = 4,
      message = {"^For n = 2, S0\\[1] races with S0\\[0]", DIFFERENCE})
  void aRacingLoop(@ForAll ProgramSample sample) {
    Schedule original = unchecked(sample);
    assertThat(sample, original.parallelise(original.loops().get(0))).respectsDependences();
  }

  @Property
  @ShrinksTo(lines = 4, message = DIFFERENCE + " \\(if parallel loops run backwards", seeds = 1)
  void aRaceShowsInTheValues(@ForAll ProgramSample sample) {
    Schedule original = unchecked(sample);
    assertThat(sample, original.parallelise(original.loops().get(0))).computesSameValues();
  }

  private static Schedule unchecked(ProgramSample sample) {
    return sample.scop().original().unchecked();
  }

  /** Tiles the outermost loops. Each tile has {@code width} iterations, which should be TILE. */
  private static Execution tiled(ProgramSample sample, int width) {
    LoopTree loops = sample.scop().original().loopTree();
    return (n, trace) -> {
      for (long tile = -TILE; tile <= ProgramSample.MAX_SIZE; tile += TILE) {
        long first = tile;
        loops.run(
            Map.of("n", (long) n),
            (statement, counters) -> {
              if (first <= counters.get(0) && counters.get(0) < first + width) {
                trace.run(statement, counters.stream().mapToLong(Long::longValue).toArray());
              }
            });
      }
    };
  }
}
