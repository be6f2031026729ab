package dev.polyhedra.codegen.optimiser;

import dev.polyhedra.codegen.machine.Machine;
import dev.polyhedra.codegen.optimiser.model.Cycles;
import dev.polyhedra.codegen.plan.microkernel.MicroKernel;
import dev.polyhedra.codegen.plan.microkernel.Operands;

/**
 * The sides of the block that a micro-kernel packs, after the analytical model of Low, Igual, Smith
 * and Quintana-Orti. They are whole register tiles on every target.
 */
public final class BlockSizes {
  /** Rows and columns are best in multiples of these. */
  static final int ROW_GRANULE = 12;

  static final int COLUMN_GRANULE = 32;

  /** The iterations of a loop around the rows that share one packing of the columns. */
  static final int OUTER = 8;

  /** The rows of a tile, and a share for the panel that streams past them. */
  private static final int ROWS_IN_FIRST_CACHE = 16;

  private static final int MOST_COLUMNS = 256;

  /** The rows that repay the packing of the columns, at the least and in full. */
  private static final int FEWEST_ROWS = 96;

  private static final int MOST_ROWS = 504;

  private BlockSizes() {}

  /** Returns as many steps as keep the rows of a register tile in the first cache. */
  static int steps(Machine machine, Operands operands) {
    long steps = machine.level1Bytes() / ((long) ROWS_IN_FIRST_CACHE * operands.columnBytes());
    return whole(steps, Cycles.UNROLLING, MicroKernel.MOST_STEPS);
  }

  /** Returns as many columns as fill half of the second cache. */
  static int columns(Machine machine, Operands operands) {
    long bytes = (long) steps(machine, operands) * operands.columnBytes();
    return whole(machine.level2Bytes() / 2 / bytes, COLUMN_GRANULE, MOST_COLUMNS);
  }

  /** Returns as many rows as leave each core a few blocks, at a typical size. */
  public static int rows(Machine machine) {
    return whole(Math.max(FEWEST_ROWS, 2 * MOST_ROWS / machine.cores()), ROW_GRANULE, MOST_ROWS);
  }

  private static int whole(long size, int granule, int most) {
    return (int) Math.max(granule, Math.min(size, most) / granule * granule);
  }
}
