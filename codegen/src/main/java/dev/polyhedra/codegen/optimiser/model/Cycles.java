package dev.polyhedra.codegen.optimiser.model;

import dev.polyhedra.codegen.optimiser.model.Motion.Stride;
import dev.polyhedra.frontend.scop.Access;
import java.util.ArrayList;
import java.util.List;

/**
 * A rough count of the cycles that one instance of a statement takes in an innermost loop. Only its
 * comparisons matter: between innermost loops, and between the new code and the original.
 */
public final class Cycles {
  /** How often an unrolled loop is written out. */
  public static final int UNROLLING = 4;

  /** What is expected of threads on the smallest machine. */
  public static final double THREADS_GAIN = 1.6;

  /** The operations between two barriers below which threads cost more than they save. */
  public static final long WORK_FOR_THREADS = 200_000;

  private static final double LANES = 4;
  private static final double NARROW_LANES = 16;
  private static final double OPERATION = 0.5;
  private static final double DIVISION = 4;
  private static final double CALL = 20;
  private static final double LOAD = 0.5;
  private static final double STORE = 1;

  /** The wait for a result that the next iteration needs. */
  private static final double LATENCY = 3;

  /** What it costs to touch a new cache line: within a tile, and across a whole array. */
  private static final double NEAR_LINE = 1;

  private static final double FAR_LINE = 6;

  /** A compiler writes out a loop of so few steps, and leaves no loop. */
  private static final double LONGEST_WRITTEN_OUT = 8;

  private Cycles() {}

  /**
   * Returns the estimate.
   *
   * @param independent whether the iterations of the innermost loop are
   * @param jammed outer loops that are unrolled into the innermost one
   */
  public static double perInstance(
      Motion inner, boolean independent, List<Motion> jammed, boolean tiled) {
    Workload workload = inner.workload();
    double length = inner.typicalLength();
    if (!independent && isQuickRecurrence(inner)) {
      return Math.max(1, workload.operations() * OPERATION) + 8 / length;
    }
    double lanes = independent && workload.calls() == 0 ? lanes(workload, length) : 1;
    for (Access access : workload.accesses()) {
      lanes = access.isWrite() && inner.skips(access) ? 1 : lanes;
      // A C compiler does not divide in the lanes that a condition leaves out, as that may trap.
      lanes = access.kind() == Access.Kind.MAY_WRITE && workload.divisions() > 0 ? 1 : lanes;
    }
    double cycles =
        (workload.operations() * OPERATION + workload.divisions() * DIVISION) / lanes
            + workload.calls() * CALL;
    for (Access access : workload.accesses()) {
      double cost = access.isRead() ? LOAD : STORE;
      cost =
          switch (inner.stride(access)) {
            case NONE -> 0;
            case SHORT -> inner.skips(access) ? cost + NEAR_LINE : cost / lanes;
            case LONG -> cost + (tiled ? NEAR_LINE : FAR_LINE);
          };
      for (Motion outer : jammed) {
        cost /= outer.stride(access) == Stride.NONE ? UNROLLING : 1;
      }
      cycles += cost;
    }
    double copies = Math.pow(UNROLLING, jammed.size());
    double chain = independent ? 0 : chain(inner) / copies;
    return Math.max(cycles, chain) + 8 / (length * copies); // and the loop's entry and exit
  }

  private static double lanes(Workload workload, double length) {
    if (length >= NARROW_LANES && workload.isNarrow()) {
      return NARROW_LANES;
    }
    return length >= LANES ? LANES : 1;
  }

  /** A prefix sum of integers along a row keeps its value in a register, and hardly waits. */
  private static boolean isQuickRecurrence(Motion inner) {
    Workload workload = inner.workload();
    boolean recurs = false;
    for (Access access : workload.accesses()) {
      if (inner.stride(access) == Stride.LONG) {
        return false;
      }
      recurs |= access.isWrite() && readsANeighbour(workload, access);
    }
    return recurs && workload.isQuick() && workload.calls() == 0;
  }

  /**
   * An accumulator waits for one operation, and a recurrence on a neighbour for about half of them.
   * Other dependences, such as those on a pivot, hold up only a few of the iterations.
   */
  private static double chain(Motion inner) {
    Workload workload = inner.workload();
    double chain = 0;
    for (Access write : workload.accesses()) {
      if (write.isWrite() && inner.stride(write) == Stride.NONE) {
        chain = Math.max(chain, LATENCY);
      } else if (write.isWrite() && readsANeighbour(workload, write)) {
        return LATENCY * ((1 + workload.operations()) / 2.0 + DIVISION * workload.divisions());
      }
    }
    return chain;
  }

  private static boolean readsANeighbour(Workload workload, Access write) {
    for (Access read : workload.accesses()) {
      boolean isNeighbour =
          read.isTo(write.array()) && !read.subscripts().equals(write.subscripts());
      for (int k = 0; isNeighbour && k < read.subscripts().size(); k++) {
        isNeighbour = read.subscripts().get(k).minus(write.subscripts().get(k)).isConstant();
      }
      if (isNeighbour) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns the estimate for lanes that go through the statement's inner loops side by side.
   *
   * @param roots how many of its calls are instructions, and cost about a division
   * @param vectors how many of its accesses move a whole vector in each step
   * @param elements how many move an element for each lane
   */
  public static double inLanes(Workload workload, int roots, int vectors, int elements) {
    double arithmetic =
        workload.operations() * OPERATION + (workload.divisions() + roots) * DIVISION;
    return Math.max(arithmetic, vectors * LOAD) / LANES + elements * LOAD;
  }

  /** Returns the estimate for the statement as it was written. */
  static double asWritten(Workload workload, boolean independent, boolean inCache) {
    if (workload.depth() == 0) {
      return 1;
    }
    Motion inner = Motion.along(workload, workload.depth() - 1);
    double cycles = perInstance(inner, independent, new ArrayList<>(), inCache);
    boolean isWrittenOut = inner.typicalLength() <= LONGEST_WRITTEN_OUT;
    if (!isWrittenOut) {
      return cycles;
    }
    // It then vectorises the loop around, and on narrow data does so better than explicit lanes.
    // For small sizes, the original is given the benefit of the doubt.
    double lanes = inCache && workload.calls() == 0 ? 2 * LANES : 1;
    lanes = workload.isNarrow() ? Math.max(lanes, NARROW_LANES) : lanes;
    return Math.min(cycles, unchained(workload) / lanes);
  }

  /** Returns the estimate for scalar code whose chains are too short to hold it up. */
  public static double unchained(Workload workload) {
    return (1 + workload.operations()) * OPERATION
        + workload.divisions() * DIVISION
        + workload.calls() * CALL;
  }
}
