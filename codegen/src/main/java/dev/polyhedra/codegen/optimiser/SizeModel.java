package dev.polyhedra.codegen.optimiser;

import dev.polyhedra.codegen.machine.Machine;
import dev.polyhedra.codegen.optimiser.model.Cycles;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.core.schedule.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Chooses the tile sizes of a band: the powers of two with the fewest estimated cycles for one
 * instance. The estimate adds up its arithmetic, the starts of tiles and loops, and the bytes that
 * miss each cache, and then allows for threads that have no tile to run.
 *
 * <p>A cache keeps what one iteration of a loop touches for the next, if that fits. So, going
 * outwards, data is reused up to the first loop whose whole footprint does not fit, and that
 * footprint comes in once for each run of the loop.
 */
final class SizeModel {
  /** The share of a cache that a tile can count on, given conflicts and other data. */
  private static final double USABLE = 0.5;

  private static final double LINE_BYTES = 64;

  /** What is lost at the start of a row, before the prefetcher follows it. */
  private static final double ROW_START_BYTES = 1024;

  /** Most of this wait overlaps with arithmetic. */
  private static final double CYCLES_PER_BYTE_FROM_LEVEL2 = 1.0 / 256;

  private static final double CYCLES_PER_BYTE_FROM_BEYOND = 1.0 / 8;
  private static final double CYCLES_TO_START_A_LOOP = 120;
  private static final double CYCLES_TO_START_A_TILE = 1000;

  /** The gain for which a size changes. Less is noise to this model. */
  private static final double WORTHWHILE = 0.998;

  /** The most instances that a nest is taken to have: the deeper it is, the shorter its loops. */
  private static final double MOST_INSTANCES = 1e12;

  private static final int LEAST = Cycles.UNROLLING;
  private static final int FIRST = 32;
  private static final int MOST = 4096;

  private final Machine machine;
  private final InnerLoop kernel;

  /** The tiled loops, and then the others around the statement. */
  private final List<Member> loops;

  /** The positions of the point loops in {@link #loops}, innermost first. */
  private final List<Integer> outwards = new ArrayList<>();

  private final int tiled;
  private final int divided;
  private final double[] lengths;
  private final Footprint footprint;

  /**
   * Prepares for a band.
   *
   * @param tiled its loops over tiles, outermost first
   * @param nest all the loops from the band down that move its heaviest statement, in order
   * @param divided how many of the tiled loops threads divide: 1, 2 in a wavefront, or none
   */
  SizeModel(
      Machine machine,
      Site site,
      List<Member> tiled,
      List<Member> nest,
      InnerLoop kernel,
      int divided) {
    this.machine = machine;
    this.kernel = kernel;
    this.tiled = tiled.size();
    this.divided = divided;
    loops = new ArrayList<>(tiled);
    loops.addAll(Members.without(nest, tiled));
    footprint = new Footprint(site, loops);
    lengths = new double[loops.size()];
    double longest =
        nest.size() > 4 ? Math.pow(MOST_INSTANCES, 1.0 / nest.size()) : Double.MAX_VALUE;
    for (int k = 0; k < lengths.length; k++) {
      lengths[k] =
          Math.min(longest, site.motion(site.heaviest(), loops.get(k), nest).typicalLength());
    }
    List<Member> last = new ArrayList<>(kernel.jammed());
    last.add(kernel.inner());
    List<Member> order = new ArrayList<>(Members.without(nest, last));
    order.addAll(last);
    for (Member loop : order) {
      outwards.add(0, Members.indexOf(loops, loop));
    }
  }

  /** Changes one size at a time, until no change gains. */
  int[] sizes() {
    int[] best = new int[tiled];
    Arrays.fill(best, FIRST);
    for (int[] start = null; !Arrays.equals(start, best); ) {
      start = best;
      double least = WORTHWHILE * cycles(start);
      for (int k = 0; k < tiled; k++) {
        for (int size = least(k); size <= MOST; size *= 2) {
          int[] other = start.clone();
          other[k] = size;
          double cycles = cycles(other);
          if (cycles < least) {
            best = other;
            least = WORTHWHILE * cycles;
          }
        }
      }
    }
    return best;
  }

  /** A parallel loop may be cut as fine as threads want it, unless its tiles must hold a jam. */
  private int least(int loop) {
    boolean isJammed = Members.contains(kernel.jammed(), loops.get(loop));
    return isJammed ? kernel.unrolling() : loop == 0 && divided == 1 ? 1 : LEAST;
  }

  private double cycles(int[] sizes) {
    double[] tile = lengths.clone();
    for (int k = 0; k < tiled; k++) {
      tile[k] = Math.min(sizes[k], lengths[k]);
    }
    double copies = Math.pow(kernel.unrolling(), kernel.jammed().size());
    double cycles =
        kernel.cycles()
            + CYCLES_TO_START_A_TILE / points(tile)
            + CYCLES_TO_START_A_LOOP / (tile[outwards.get(0)] * copies)
            + CYCLES_PER_BYTE_FROM_LEVEL2 * misses(tile, machine.level1Bytes(), LINE_BYTES)
            + CYCLES_PER_BYTE_FROM_BEYOND * misses(tile, machine.level2Bytes(), ROW_START_BYTES);
    return cycles * (1 + idleness(tile));
  }

  /** Returns the bytes that a cache takes in for one instance. */
  private double misses(double[] tile, long capacity, double perRow) {
    double[] box = new double[tile.length];
    for (int k = 0; k < box.length; k++) {
      boolean isJammed = Members.contains(kernel.jammed(), loops.get(k));
      box[k] = Math.min(tile[k], isJammed ? kernel.unrolling() : 1);
    }
    int inOrder = divided < 2 ? tiled : tiled - divided; // a front's tiles are not neighbours
    for (int step = 0; step < outwards.size() + inOrder; step++) {
      boolean isPoint = step < outwards.size();
      int k = isPoint ? outwards.get(step) : tiled - 1 - (step - outwards.size());
      box[k] = isPoint ? tile[k] : lengths[k];
      if (footprint.bytes(box, LINE_BYTES) > USABLE * (double) capacity) {
        break;
      }
    }
    return footprint.bytes(box, perRow) / points(box);
  }

  private static double points(double[] box) {
    double points = 1;
    for (double side : box) {
      points *= side;
    }
    return points;
  }

  /**
   * Returns the time that threads wait, as a share of their work. Each loses about half a tile at
   * the end of a parallel loop, and a wavefront has as many ends as it has fronts.
   */
  private double idleness(double[] tile) {
    double idleness = 0;
    for (int k = 0; k < divided; k++) {
      idleness += (machine.cores() - 1) * tile[k] / lengths[k];
    }
    return idleness;
  }
}
