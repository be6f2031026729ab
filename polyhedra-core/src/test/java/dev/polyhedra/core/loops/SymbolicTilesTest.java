package dev.polyhedra.core.loops;

import static dev.polyhedra.core.schedule.Trees.band;
import static dev.polyhedra.core.schedule.Trees.members;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.loops.generator.LoopGenerator;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SymbolicTilesTest {
  private static final IntegerSet ANYTHING = IntegerSet.parse("{ : }");
  private static final String SQUARE = "{ S[i, j] -> [i, j] }";
  private static final long[] SIZES = {1, 1, 2, 3, 4, 5, 7, 30, 100_000};

  /** Tiles all of a band, with the sizes s, t and u. */
  private static Schedule tiled(String domain, String times, boolean wavefront, boolean full) {
    List<Member> band = members(times);
    List<TileSize> sizes =
        Stream.of("s", "t", "u").limit(band.size()).<TileSize>map(TileSize.Symbol::new).toList();
    return new Schedule(
        UnionSet.parse("[n, m] -> " + domain),
        new Tiles(band, sizes, wavefront, full, band(times, new Leaf())));
  }

  @Property(seed = "1", tries = 200)
  void runEachInstanceOnceAndInOrderAtEverySize(
      @ForAll("symbolic") Schedule schedule, @ForAll Random random) {
    LoopNode loops = LoopGenerator.generate(schedule, ANYTHING);
    int instances = 0;
    for (int round = 0; round < 8; round++) {
      long[] sizes = random.ints(3, 0, SIZES.length).mapToLong(k -> SIZES[k]).toArray();
      long n = random.nextInt(9) - 1;
      long m = random.nextInt(9) - 1;
      Map<String, Long> values =
          Map.of("n", n, "m", m, "s", sizes[0], "t", sizes[1], "u", sizes[2]);
      instances += Enumeration.check(schedule, loops, values);
    }
    Statistics.collect(instances > 50);
    Statistics.coverage(coverage -> coverage.check(true).percentage(share -> share > 60));
  }

  @Provide
  Arbitrary<Schedule> symbolic() {
    return Arbitraries.randomValue(
        random -> new RandomSchedules(random, random.nextInt(5) == 0).nextSymbolic());
  }

  @Test
  void nameTheOrigin() {
    Schedule schedule = tiled("{ S[i] : 0 <= i < n }", "{ S[i] -> [i] }", false, true);
    assertThat(LoopGenerator.generate(schedule, ANYTHING))
        .hasToString(
            """
            if (n >= 1)
              for (c0 = 0; c0 <= floord(n - 1, s); c0++)
                let (c1 = s * c0)
                  if (c1 <= n - s)
                    for (c2 = c1; c2 <= c1 + s - 1; c2++)
                      S(c2);
                  else
                    for (c2 = c1; c2 <= n - 1; c2++)
                      S(c2);
            """);
  }

  @Test
  void aWavefrontMissesNoTileOfAWedge() {
    String wedge = "{ S[i, j] : 0 <= i <= 10 and 2i - 10 <= j and 10 - 2i <= j <= 10 }";
    Schedule schedule = tiled(wedge, SQUARE, true, true);
    LoopNode loops = LoopGenerator.generate(schedule, ANYTHING);
    for (long s = 1; s <= 12; s++) {
      for (long t = 1; t <= 12; t++) {
        Map<String, Long> values = Map.of("n", 0L, "m", 0L, "s", s, "t", t);
        assertThat(Enumeration.check(schedule, loops, values)).isEqualTo(61);
      }
    }
  }

  /** Each domain is a strip of 3 by 400 that lies aslant in its box. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          { S[i, j] : 0 <= i < m and 0 <= j < n } | { S[i, j] -> [i, 2i + j] }
          { S[i, j] : 0 <= i < m and 0 <= j < n } | { S[i, j] -> [i + j, i] }
          { S[i, j] : 0 <= i < n and 0 <= j < m } | { S[i, j] -> [i + j, i - j] }
          { S[i, j] : 0 <= i < m and 0 <= j < n } | { S[i, j] -> [-i, i + j] }
          { S[i, j] : 0 <= i < m and 0 <= j < n; T[i, j] : 0 <= i < m and 0 <= j < 2 } \
            | { S[i, j] -> [i, i + j]; T[i, j] -> [i, i + j] }
          """)
  void aWavefrontVisitsFewEmptyTilesAndWakesNoThreadsForNothing(String domain, String times) {
    Schedule schedule = tiled(domain, times, true, false);
    LoopNode loops = LoopGenerator.generate(schedule, ANYTHING);
    for (long[] sizes : new long[][] {{1, 1}, {2, 1}, {1, 3}, {4, 4}, {100_000, 1}, {1, 100_000}}) {
      Map<String, Long> values = Map.of("n", 3L, "m", 400L, "s", sizes[0], "t", sizes[1]);
      int instances = Enumeration.check(schedule, loops, values);
      LoopRunner run = new LoopRunner(loops, values);
      assertThat(run.iterations()).as("at %s", values).isLessThan(8L * instances);
      assertThat(run.idleTeams()).as("at %s", values).isLessThan(3);
    }
  }

  @Test
  void everyIntFitsInASkewedWavefrontWithSizesOfAMillion() {
    String domain = "{ S[k, i, j] : 0 <= k < m and 0 < i, j < n }";
    Schedule schedule = tiled(domain, "{ S[k, i, j] -> [k, k + i, 2k + i + j] }", true, false);
    BigInteger bound =
        Magnitude.of(
            LoopGenerator.generate(schedule, ANYTHING),
            name -> BigInteger.ONE.shiftLeft("nm".contains(name) ? 31 : 20));
    assertThat(bound.bitLength()).isLessThan(59);
  }
}
