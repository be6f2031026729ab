package dev.polyhedra.codegen.optimiser.stencil;

import dev.polyhedra.codegen.machine.Machine;
import dev.polyhedra.codegen.optimiser.cost.OpenSizes;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.core.schedule.TileSize;
import java.util.ArrayList;
import java.util.List;

/**
 * Chooses the sizes of a diamond band. Rows stay long, for a short loop loses more at its ends than
 * it gains from the first cache. The other sides get what then fits in the second.
 */
final class DiamondSizes {
  /** The length of a row in a tile from which on its ends do not matter. */
  private static final long ROW = 1024;

  /** The guess at the side of a grid of three dimensions. */
  private static final long SIDE = 256;

  /** The steps that a diamond should take a point through, even if it outgrows the cache so. */
  private static final long STEPS = 6;

  private static final long WIDEST = 64;

  private static final int GRANULE = 4;

  private final TimeLoop loop;
  private final Grid grid;
  private final Machine machine;
  private final int spread;

  /** Prepares for sides that move apart by {@code spread} in each step. */
  DiamondSizes(TimeLoop loop, Machine machine, int spread) {
    this.loop = loop;
    this.grid = loop.grid();
    this.machine = machine;
    this.spread = spread;
  }

  /** Returns how many axes are worth tiling: of three or more, the last is too short. */
  static int axesToTile(Grid grid) {
    int axes = grid.extents().size();
    return Math.min(grid.rank(), axes < 3 ? axes : axes - 1);
  }

  /** Returns a size for each plane. The two sides of the diamonds have one symbol between them. */
  List<TileSize> symbols(int planes, OpenSizes open) {
    List<OpenSizes.Loop> loops = new ArrayList<>();
    for (int axis = 0; axis < planes - 1; axis++) {
      loops.add(new OpenSizes.Loop((int) size(axis), GRANULE, grid.extents().get(axis)));
    }
    Workload heaviest = Workload.heaviest(loop.statements());
    List<TileSize> sizes = new ArrayList<>(open.add(loops, "diamond", heaviest));
    sizes.add(0, sizes.get(0));
    return sizes;
  }

  private long size(int axis) {
    int last = grid.extents().size() - 1;
    if (last == 0) {
      return Long.highestOneBit(Math.max(ROW, machine.level1Bytes() / grid.bytesPerPoint() / 2));
    }
    long row = last == 1 ? ROW : SIDE;
    long declared = grid.declaredLength(last);
    if (declared > 0 && (last > 1 || declared <= 2 * ROW)) {
      row = declared;
    }
    if (axis == last) {
      return row == declared ? 4 * ROW : ROW;
    }
    long rows = machine.level2Bytes() / row / grid.bytesPerPoint();
    long width = Math.max(STEPS * spread, last == 1 ? Math.min(rows, WIDEST) : 0);
    // Each core should have two diamonds in a front, if the grid is about as high as it is wide.
    width = Math.max(2L * spread, Math.min(width, row / (2L * machine.cores())));
    long size = axis == 0 ? width : Math.min(WIDEST, Math.max(rows / width, width / 2));
    return (size + GRANULE - 1) / GRANULE * GRANULE;
  }
}
