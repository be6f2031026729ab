package dev.polyhedra.codegen.optimiser.cost;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.scop.Preparation;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import org.jspecify.annotations.Nullable;

/** Weighs the passes that a guard makes over arrays of indices. They run on one thread. */
public final class Scans {
  /** A dimension that stays this near to 0 costs next to nothing. */
  private static final int SHORT = 64;

  private Scans() {}

  /** Returns an array whose pass has as many long loops as the nest, or null if there is none. */
  public static @Nullable ScopArray tooDear(Scop scop) {
    for (Preparation step : scop.prologue()) {
      if (step instanceof Preparation.Scan scan) {
        int deepest = 0;
        for (Statement statement : scop.statements()) {
          deepest =
              Math.max(deepest, longSides(statement.domain()) + (statement.holdsLoop() ? 1 : 0));
        }
        if (longSides(scan.elements()) >= Math.max(deepest, 1)) {
          return scan.array();
        }
      }
    }
    return null;
  }

  private static int longSides(IntegerSet points) {
    IntegerSet all = points.withoutFloors().projectOutParameters(points.parameters());
    int count = 0;
    for (int d = 0; d < all.dimensions(); d++) {
      IntegerSet above = all.where(Affine.dimension(d).atLeast(Affine.constant(SHORT)));
      IntegerSet below = all.where(Affine.dimension(d).atMost(Affine.constant(-SHORT)));
      count += above.isEmpty() && below.isEmpty() ? 0 : 1;
    }
    return count;
  }
}
