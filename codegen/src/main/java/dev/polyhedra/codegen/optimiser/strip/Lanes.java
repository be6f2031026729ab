package dev.polyhedra.codegen.optimiser.strip;

import dev.polyhedra.codegen.optimiser.cost.Estimate;
import dev.polyhedra.codegen.optimiser.model.Cycles;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.Strip;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.scop.Access;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Some statements as they would run in strips.
 *
 * @param dimensions for each statement, the one that the lanes go along
 */
record Lanes(List<Workload> statements, Map<String, Integer> dimensions) {
  private static final int LEAST_LANES = 4;
  private static final int LEAST_ROW = 12;

  /** The vector registers that every machine can spare for values that stay across a loop. */
  private static final int REGISTERS = 12;

  private static final int MOST_VECTORS = 8;

  int dimension(Workload statement) {
    return dimensions.getOrDefault(statement.name(), -1);
  }

  /** Returns the innermost of a statement's loops that the lanes go through, or -1. */
  int inner(Workload statement) {
    int last = statement.depth() - 1;
    return last == dimension(statement) ? last - 1 : last;
  }

  /** Returns the statements that are as deep as any. */
  List<Workload> deepest() {
    List<Workload> deepest = new ArrayList<>();
    for (Workload statement : statements) {
      if (!deepest.isEmpty() && loops(statement) > loops(deepest.get(0))) {
        deepest.clear();
      }
      if (deepest.isEmpty() || loops(statement) == loops(deepest.get(0))) {
        deepest.add(statement);
      }
    }
    return deepest;
  }

  private static int loops(Workload statement) {
    int loops = 0;
    for (int d = 0; d < statement.depth(); d++) {
      loops += statement.extent(d).equals(Affine.constant(1)) ? 0 : 1;
    }
    return loops;
  }

  /**
   * Returns the strip: as many vectors as the registers hold, to hide the wait for each sum. Lanes
   * that go along rows of their own are kept to 8, which is what a prefetcher follows.
   */
  Strip strip() {
    Type widest = LaneCode.widest(deepest());
    if (scatters(deepest())) {
      return new Strip(widest.bytes() / 4, widest, false);
    }
    int kept = 1;
    boolean crossesRows = false;
    for (Workload statement : deepest()) {
      Set<List<Object>> elements = new HashSet<>();
      for (Access access : statement.accesses()) {
        if (access.moves(dimension(statement))) {
          boolean moves = access.moves(inner(statement));
          if (!moves || (access.isTemporary() && !access.isWrite())) {
            elements.add(List.of(access.array().name(), access.subscripts()));
          }
          crossesRows |= isFar(statement, access) || (access.isTemporary() && moves);
        }
      }
      kept = Math.max(kept, elements.size());
    }
    int vectors = Integer.highestOneBit(Math.max(1, REGISTERS / kept));
    return new Strip(
        Math.min(vectors, crossesRows ? MOST_VECTORS / 2 : MOST_VECTORS), widest, false);
  }

  /** Returns the strip for lanes whose columns should stay in the cache for many passes. */
  Strip overColumns() {
    return new Strip(MOST_VECTORS / 2, LaneCode.widest(deepest()), true);
  }

  /** Returns whether each step of the innermost loops has lanes go to memory one by one. */
  boolean scatters(List<Workload> some) {
    for (Workload statement : some) {
      for (Access access : statement.accesses()) {
        if (Strides.isScattered(access, dimension(statement)) && access.moves(inner(statement))) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns whether the lanes go down the whole of some columns, and not just through a window. */
  boolean isFar(Workload statement, Access access) {
    int inner = inner(statement);
    if (inner < 0
        || access.isTemporary()
        || !access.moves(dimension(statement))
        || Strides.isShort(statement, inner)) {
      return false;
    }
    List<Affine> subscripts = access.subscripts();
    for (Affine row : subscripts.subList(0, subscripts.size() - 1)) {
      boolean slides = false;
      for (int outer = 0; outer < inner; outer++) {
        slides |= row.involves(outer);
      }
      if (row.involves(inner) && !slides) {
        return true;
      }
    }
    return false;
  }

  /** Returns an estimate for one instance of a statement. */
  double cycles(Workload statement) {
    int vectors = 0;
    int elements = 0;
    for (Access access : statement.accesses()) {
      if (access.moves(inner(statement)) && access.moves(dimension(statement))) {
        boolean isScattered = Strides.isScattered(access, dimension(statement));
        elements += isScattered ? 1 : 0;
        vectors += isScattered ? 0 : 1;
      }
    }
    return Cycles.inLanes(statement, LaneCode.calls(List.of(statement), true), vectors, elements);
  }

  /** Asks for enough lanes to fill a vector, and for rows that repay being turned into lanes. */
  void requireLengths(Workload statement, Estimate estimate) {
    if (dimension(statement) < 0) {
      return;
    }
    estimate.need(statement, dimension(statement), LEAST_LANES);
    for (Access access : statement.accesses()) {
      if (access.isWrite()
          && inner(statement) >= 0
          && access.moves(inner(statement))
          && Strides.isScattered(access, dimension(statement))) {
        estimate.need(statement, inner(statement), LEAST_ROW);
      }
    }
  }
}
