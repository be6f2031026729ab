package dev.polyhedra.codegen.gpu.promote;

import dev.polyhedra.core.affine.Affine;
import java.util.ArrayList;
import java.util.List;

/**
 * How the threads of a block share out the copying of a buffer. Neighbouring threads take elements
 * that are neighbours in the array, whatever the buffer's layout.
 *
 * <p>For 33 rows of 34 elements, 128 threads form 4 rows of 32. They move over the window in 9 by 2
 * rounds, so that no address takes a division.
 *
 * @param shares one for each of the layout's digits
 */
public record Sweep(List<Share> shares) {
  /**
   * In round {@code r}, a thread takes the value {@code first + r * threads} of one digit, unless
   * that is beyond the digit's count.
   */
  public record Share(Affine first, long threads, long rounds) {}

  /** Shares out the vectors of a layout among {@code threads}, given the number of each. */
  static Sweep of(Layout layout, Affine thread, long threads) {
    List<Layout.Digit> digits = layout.digits();
    long slower = 1;
    for (int k = 0; k < digits.size() - 1; k++) {
      slower *= powerOfTwoFrom(digits.get(k).count());
    }
    List<Share> shares = new ArrayList<>();
    long left = threads;
    for (int k = digits.size() - 1; k >= 0; k--) {
      long count = digits.get(k).count();
      long wanted = powerOfTwoFrom(count);
      if (shares.isEmpty()) {
        wanted = Math.min(wanted, Math.max(Warp.THREADS, threads / slower));
      }
      long taken = k == 0 ? left : Math.min(Long.lowestOneBit(left), Long.highestOneBit(wanted));
      long faster = threads / left;
      Affine first = (taken == left ? thread : thread.modulo(faster * taken)).floorDivide(faster);
      shares.add(0, new Share(taken == 1 ? Affine.ZERO : first, taken, (count - 1) / taken + 1));
      left /= taken;
    }
    return new Sweep(shares);
  }

  private static long powerOfTwoFrom(long count) {
    return Long.highestOneBit(2 * count - 1);
  }

  /** Returns whether each round can have its own code, so that all loads are under way at once. */
  public boolean isShort() {
    return rounds() <= 16;
  }

  /** Returns how many vectors a thread copies at most. */
  long rounds() {
    long rounds = 1;
    for (Share share : shares) {
      rounds *= share.rounds;
    }
    return rounds;
  }
}
