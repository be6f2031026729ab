package dev.polyhedra.codegen.gpu.promote;

import dev.polyhedra.codegen.gpu.Level;
import dev.polyhedra.codegen.gpu.promote.Occurrence.Role;
import dev.polyhedra.codegen.gpu.promote.Occurrence.Step;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.frontend.ir.BlockShape;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides whether a group gains from shared memory, and how its buffer is laid out there. */
final class SharedMemory {
  /** The cache serves fewer uses of an element than this as well as a copy and two barriers do. */
  private static final int REUSE = 4;

  /** What a kernel may declare on every device. */
  static final long BYTES = 48 * 1024;

  static final int VECTOR_BYTES = 16;

  /** Padding by this much leads back to the same banks. */
  private static final int ALL_BANKS_BYTES = 128;

  private final BlockShape shape;
  private final Warp warp;

  SharedMemory(BlockShape shape) {
    this.shape = shape;
    this.warp = new Warp(shape);
  }

  /**
   * Returns whether the block uses the window's elements several times, or uses most of them in a
   * way that wastes more of each sector than the copy would.
   */
  boolean pays(Group group, Window window, List<Integer> order) {
    if (shape.threads() < Warp.THREADS || order.isEmpty()) {
      return false;
    }
    int along = order.get(order.size() - 1);
    long row = window.extents().get(along) * group.array().element().bytes();
    long uses = 0;
    boolean wastes = false;
    for (Reference reference : group.distinct()) {
      uses += reference.occurrence().volume();
      wastes |= 4 * warp.bytesPerSector(reference, along) < 3 * Math.min(row, Warp.SECTOR_BYTES);
    }
    return uses >= REUSE * window.volume() || (wastes && 4 * uses >= 3 * window.volume());
  }

  /** Returns the smallest of the layouts with the fewest bank conflicts, if any fits the room. */
  @Nullable Layout layout(Group group, Window window, List<Integer> order, long room) {
    int bytes = group.array().element().bytes();
    if (window.volume() * bytes > room) {
      return null;
    }
    LongFunction<Layout> padded = layouts(group, window.extents(), order);
    Layout best = padded.apply(0);
    int fewest = conflicts(group, best);
    int width = best.width();
    for (int padding = width; fewest > 0 && padding * bytes < ALL_BANKS_BYTES; padding += width) {
      Layout layout = padded.apply(padding);
      int conflicts = conflicts(group, layout);
      if (conflicts < fewest && layout.size() * bytes <= room) {
        best = layout;
        fewest = conflicts;
      }
    }
    return best;
  }

  /** Returns how the block copies a buffer. */
  Sweep sweep(Layout layout) {
    Affine thread = Affine.ZERO;
    for (int axis = 2; axis >= 0; axis--) {
      if (shape.along(axis) > 1) {
        thread = thread.times(shape.along(axis)).plus(Affine.parameter(Level.thread(axis)));
      }
    }
    return Sweep.of(layout, thread, shape.threads());
  }

  private int conflicts(Group group, Layout layout) {
    int conflicts = warp.conflicts(sweep(layout), layout, group.array().element().bytes());
    for (Reference reference : group.distinct()) {
      conflicts += warp.conflicts(reference, layout);
    }
    return conflicts;
  }

  /** Returns the layout for each padding: a packed one for the operands of a register tile. */
  private LongFunction<Layout> layouts(Group group, List<Long> extents, List<Integer> order) {
    int bytes = group.array().element().bytes();
    for (int d = 0; d < extents.size() && bytes >= Integer.BYTES && !group.writes(); d++) {
      int dimension = d;
      long stride = tileStride(group, d);
      for (int w = VECTOR_BYTES / bytes; w > 1 && stride > 0; w /= 2) {
        int width = w;
        if (extents.get(d) % (stride * width) == 0) {
          return padding -> Layout.packed(extents, order, dimension, stride, width, padding);
        }
      }
    }
    return padding -> Layout.rows(extents, order, padding);
  }

  /**
   * Returns {@code s} if each reference has the index {@code t + s * u} along a dimension, for a
   * thread {@code t} of {@code s} and an unrolled loop {@code u}, and else 0.
   */
  private long tileStride(Group group, int dimension) {
    Reference first = group.references().get(0);
    for (int axis = 0; axis < 3; axis++) {
      Atom thread = new Atom.Parameter(Level.thread(axis));
      long threads = shape.along(axis);
      Predicate<Reference> isOperand =
          reference ->
              Objects.equals(reference.window(), first.window())
                  && reference.stride(dimension, thread) == 1
                  && isUnrolledBy(reference, dimension, threads)
                  && reference.occurrence().instances().isSubset(reference.instances());
      if (group.all(isOperand)) {
        return threads;
      }
    }
    return 0;
  }

  private static boolean isUnrolledBy(Reference reference, int dimension, long stride) {
    for (Step step : reference.occurrence().steps(Role.UNROLLED)) {
      if (reference.stride(dimension, step.name()) == stride) {
        return true;
      }
    }
    return false;
  }
}
