package dev.polyhedra.stress.run;

import java.util.List;
import java.util.SplittableRandom;

/** Random choices that a seed repeats. Neighbouring seeds give unrelated choices. */
public final class Dice {
  private final SplittableRandom random;

  /** Creates the dice for one of a run's many cases. */
  public Dice(long seed, long number) {
    random = new SplittableRandom(new SplittableRandom(seed).nextLong() ^ number);
  }

  /** Returns a number from 0 to {@code count - 1}. */
  public int below(int count) {
    return random.nextInt(count);
  }

  /** Returns a number from {@code least} to {@code most}. */
  public int between(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  /** Returns true once in {@code times}. */
  public boolean oneIn(int times) {
    return below(times) == 0;
  }

  /** Returns one of the choices. */
  public <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  /** Returns one of the choices. */
  @SafeVarargs
  public final <T> T pick(T... choices) {
    return choices[below(choices.length)];
  }
}
