package dev.polyhedra.codegen.gpu;

import dev.polyhedra.codegen.optimiser.model.Motion;
import dev.polyhedra.codegen.optimiser.model.Motion.Stride;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.frontend.ir.BlockShape;
import dev.polyhedra.frontend.scop.Access;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Chooses the sizes of one launch: the threads of a block, the copies of the body that each thread
 * runs, and the chunks of its serial loops. All are powers of two. Axis 0 is x.
 */
final class Shapes {
  /** The most loops that a wavefront spans. */
  static final int DEEPEST_WAVEFRONT = 3;

  /** The threads of a block in which few work, and the others only copy. */
  static final int CREW = 128;

  private static final int WARP = 32;
  private static final int BLOCK = 256;
  private static final int DEEPEST_BLOCK = 64;

  /** The 32-bit registers for a thread's accumulators, of the 255 that it can have. */
  private static final int ACCUMULATOR_WORDS = 128;

  /** The operations in all copies of a product's statements, and of any others. */
  private static final int LARGEST_PRODUCT = 1024;

  private static final int LARGEST_BODY = 256;
  private static final int OPERATIONS_PER_DIVISION = 16;

  /** What one chunk may read. It leaves room for halos and padding, in 48 KiB. */
  private static final int CHUNK_BYTES = 32 << 10;

  private final Nest nest;
  private final List<Member> axes;
  private final int[] threads = {1, 1, 1};
  private final int[] copies = {1, 1, 1};
  private int longestChunk = 2 * WARP;

  /** How many times more threads the block has than those that work. */
  private int crews = 1;

  Shapes(HostStep.Launch launch) {
    nest = launch.nest();
    axes = launch.axes();
    boolean hasLoops = nest.hasLoopsInside(axes);
    if (axes.isEmpty()) {
      longestChunk = BLOCK;
      threads[0] = hasLoops ? CREW : 1;
    } else if (axes.size() == 1) {
      line(hasLoops);
    } else if (hasLoops) {
      product();
    } else {
      plane(Axes.coalesce(launch));
    }
  }

  /** Returns the sizes of a wavefront's tiles. All loops but the last have a thread for each. */
  static List<Integer> wavefront(int depth) {
    return depth == 2 ? List.of(WARP, WARP) : List.of(8, 16, WARP);
  }

  /** Where each thread streams through data of its own, small blocks reach more of the device. */
  private void line(boolean hasLoops) {
    boolean streams = false;
    for (Workload statement : nest.statements()) {
      for (Access access : streamed(statement)) {
        streams |= moves(statement, access, 0);
      }
    }
    threads[0] = streams ? WARP : Math.max(WARP, Math.min(span(0), hasLoops ? CREW : BLOCK));
    crews = streams ? CREW / WARP : 1;
  }

  /**
   * Wide tiles have the fewest ends of rows, which fill their sectors only in part. What is read
   * across rows has its ends along y, so the tile is then nearly square.
   */
  private void plane(boolean coalesces) {
    spread(WARP);
    int alongX = Math.max(1, Math.min(coalesces ? 4 : 2, span(0) / threads[0]));
    copy(alongX, Math.min(4, 8 / alongX), LARGEST_BODY);
  }

  /** Copies along an axis pay if an operand stands still along it, so that they share its load. */
  private void product() {
    Workload statement = nest.heaviest();
    boolean alongX = false;
    boolean alongY = false;
    for (Access access : streamed(statement)) {
      alongX |= !moves(statement, access, 0);
      alongY |= !moves(statement, access, 1);
    }
    int side = alongX && alongY ? 8 : 4;
    longestChunk = 16;
    spread(alongX && alongY ? WARP / 2 : WARP);
    copy(alongX ? side : 1, alongY ? side : 1, LARGEST_PRODUCT);
  }

  /** Fills a block, starting with up to that many threads along x. */
  private void spread(int width) {
    threads[0] = Math.min(width, span(0));
    threads[1] = Math.min(BLOCK / threads[0], span(1));
    threads[2] = Math.min(BLOCK / threads[0] / threads[1], Math.min(span(2), DEEPEST_BLOCK));
    int rows = threads[1] * threads[2];
    threads[0] = Math.max(WARP / rows, Math.min(BLOCK / rows, span(0)));
  }

  /** Gives each thread as many of the wanted copies as the loops and the registers allow. */
  private void copy(int alongX, int alongY, int largestBody) {
    copies[0] = Math.max(1, Math.min(alongX, span(0) / threads[0]));
    copies[1] = Math.max(1, Math.min(alongY, span(1) / threads[1]));
    long body = 0;
    for (Workload statement : nest.statements()) {
      body += statement.effort() + (long) OPERATIONS_PER_DIVISION * statement.divisions();
    }
    long most = Math.min(largestBody / body, ACCUMULATOR_WORDS / Math.max(1, accumulatorWords()));
    while ((long) copies[0] * copies[1] > Math.max(1, most)) {
      copies[copies[0] > copies[1] ? 0 : 1] /= 2;
    }
  }

  private int accumulatorWords() {
    Set<String> seen = new HashSet<>();
    int words = 0;
    for (Workload statement : nest.statements()) {
      boolean hasLoops = !nest.loopsInside(statement, axes).isEmpty();
      for (Access access : statement.accesses()) {
        if (hasLoops && access.isWrite() && seen.add(access.array().name())) {
          words += Math.max(1, access.array().element().bytes() / Integer.BYTES);
        }
      }
    }
    return words;
  }

  /** Returns a statement's accesses that move along its serial loops. */
  private List<Access> streamed(Workload statement) {
    List<Motion> loops = nest.loopsInside(statement, axes);
    List<Access> streamed = new ArrayList<>();
    for (Access access : statement.accesses()) {
      boolean moves = false;
      for (Motion loop : loops) {
        moves |= loop.stride(access) != Stride.NONE;
      }
      if (moves && !access.isTemporary()) {
        streamed.add(access);
      }
    }
    return streamed;
  }

  private boolean moves(Workload statement, Access access, int axis) {
    return nest.motion(statement, axes, axes.size() - 1 - axis).stride(access) != Stride.NONE;
  }

  /** Returns the least power of two that covers a loop, as far as blocks could. */
  private int span(int axis) {
    double length = axis < axes.size() ? nest.length(axes, axes.size() - 1 - axis) : 1;
    int span = 1;
    while (span < length && span < BLOCK) {
      span *= 2;
    }
    return span;
  }

  BlockShape block() {
    return new BlockShape(threads[0], threads[1] * crews, threads[2]);
  }

  /** Returns how many threads work along an axis that has a loop. */
  int threads(int axis) {
    return threads[axis];
  }

  int copies(int axis) {
    return copies[axis];
  }

  /** Returns how many iterations of an axis's loop one block runs. */
  int tile(int axis) {
    return threads[axis] * copies[axis];
  }

  /** Returns how many iterations of some statements' serial loop fit in shared memory at once. */
  int chunk(Nest loop) {
    Set<String> seen = new HashSet<>();
    long bytes = 0;
    for (Workload statement : loop.statements()) {
      for (Access access : streamed(statement)) {
        long footprint = access.array().element().bytes();
        StringBuilder kind = new StringBuilder(access.array().name());
        for (int axis = 0; axis < axes.size(); axis++) {
          boolean moves = moves(statement, access, axis);
          footprint *= moves ? tile(axis) : 1;
          kind.append(moves ? '+' : '-');
        }
        bytes += seen.add(kind.toString()) ? footprint : 0;
      }
    }
    int chunk = longestChunk;
    while (chunk > 4 && chunk * bytes > CHUNK_BYTES) {
      chunk /= 2;
    }
    return chunk;
  }
}
