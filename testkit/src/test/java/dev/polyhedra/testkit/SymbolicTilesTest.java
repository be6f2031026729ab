package dev.polyhedra.testkit;

import static dev.polyhedra.testkit.TransformationAssert.assertThat;

import dev.polyhedra.core.Fusion;
import dev.polyhedra.core.transform.IllegalScheduleException;
import dev.polyhedra.core.transform.LoopTree;
import dev.polyhedra.core.transform.Schedule;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

/** Whatever is accepted with symbolic sizes keeps every dependence, at any values of the sizes. */
class SymbolicTilesTest {
  private static final long[] SIZES = {1, 2, 3, 4, 5, 1000};

  @Property(seed = "1", tries = 60)
  void theSchedulersBandsTakeThemOnTwoLevelsWithThreads(
      @ForAll ProgramSample sample, @ForAll Fusion fusion, @ForAll Random random) {
    Schedule schedule = sample.scop().schedule(fusion);
    for (List<String> band : deepestBand(schedule)) {
      Schedule tiled = schedule.tile(band, sizes(band, random));
      String statement = statementIn(schedule, band.get(0));
      int depth = schedule.loopsAround(statement).indexOf(band.get(0));
      List<String> tiles = tiled.loopsAround(statement).subList(depth, depth + band.size());
      List<String> points =
          tiled.loopsAround(statement).subList(depth + band.size(), depth + 2 * band.size());
      if (random.nextBoolean()) {
        tiled = tiled.separateFullTiles(tiles);
      }
      if (tiled.parallelLoops().contains(tiles.get(0))) {
        Statistics.collect("parallel");
        tiled = tiled.parallelise(tiles.get(0));
      } else if (tiles.size() > 1) {
        Statistics.collect("wavefront");
        tiled = tiled.wavefront(tiles.get(0), tiles.get(1));
      }
      assertCorrect(
          sample, random.nextInt(3) == 0 ? tiled.tile(points, sizes(band, random)) : tiled, random);
    }
    requireSeveral("parallel", "wavefront");
  }

  @Property(seed = "2", tries = 100)
  void theProgramsOwnLoopsTakeThemOnlyIfThatIsRight(
      @ForAll ProgramSample sample, @ForAll Random random) {
    Schedule schedule = sample.scop().original();
    for (String statement : schedule.statements()) {
      List<String> loops = schedule.loopsAround(statement);
      if (loops.size() < 2) {
        continue;
      }
      List<String> band = loops.subList(loops.size() - 2, loops.size());
      try {
        Schedule tiled = schedule.tile(band, sizes(band, random));
        String tileLoop = tiled.loopsAround(statement).get(loops.size() - 1);
        assertCorrect(sample, random.nextBoolean() ? tiled.parallelise(tileLoop) : tiled, random);
        Statistics.collect("accepted");
      } catch (IllegalScheduleException refusal) {
        Statistics.collect("refused");
      } catch (IllegalArgumentException imperfect) {
        Statistics.collect("imperfect");
      }
    }
    requireSeveral("accepted", "refused");
  }

  private static void requireSeveral(String... labels) {
    Statistics.coverage(
        coverage -> List.of(labels).forEach(label -> coverage.check(label).count(n -> n > 5)));
  }

  private static List<List<String>> deepestBand(Schedule schedule) {
    return schedule.bands().stream().max(Comparator.comparing(List::size)).stream().toList();
  }

  private static String statementIn(Schedule schedule, String loop) {
    return schedule.statements().stream()
        .filter(statement -> schedule.loopsAround(statement).contains(loop))
        .findFirst()
        .orElseThrow();
  }

  private static List<String> sizes(List<String> band, Random random) {
    List<String> choices = List.of("r", "s", "t", "r", "s", "t", "2");
    return band.stream().map(loop -> choices.get(random.nextInt(choices.size()))).toList();
  }

  private static void assertCorrect(ProgramSample sample, Schedule schedule, Random random) {
    LoopTree loops = schedule.loopTree();
    for (int round = 0; round < 4; round++) {
      long[] sizes = random.ints(3, 0, SIZES.length).mapToLong(k -> SIZES[k]).toArray();
      assertThat(sample, Execution.of(loops, Map.of("r", sizes[0], "s", sizes[1], "t", sizes[2])))
          .runsEachInstanceOnce()
          .respectsDependences()
          .computesSameValues();
    }
  }
}
