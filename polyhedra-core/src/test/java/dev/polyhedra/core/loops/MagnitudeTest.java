package dev.polyhedra.core.loops;

import static dev.polyhedra.core.schedule.Trees.members;
import static dev.polyhedra.core.schedule.Trees.sizes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.loops.generator.LoopGenerator;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import java.math.BigInteger;
import org.junit.jupiter.api.Test;

/** That the bound is safe is checked on every run, by {@link Enumeration}. */
class MagnitudeTest {
  @Test
  void isTightEnoughToAdmitEveryIntInASkewedWavefront() {
    String skew = "{ S[t, i, j] -> [t, 2t + i, 4t + 2i + j] }";
    Schedule schedule =
        new Schedule(
            UnionSet.parse("[n, m] -> { S[t, i, j] : 0 <= t < m and 0 < i, j < n }"),
            new Tiles(members(skew), sizes(32, 32, 32), true, true, new Leaf()));
    LoopNode loops = LoopGenerator.generate(schedule, IntegerSet.parse("{ : }"));
    BigInteger bound = Magnitude.of(loops, name -> BigInteger.ONE.shiftLeft(31));
    assertThat(bound.bitLength()).isBetween(34, 48);
  }
}
