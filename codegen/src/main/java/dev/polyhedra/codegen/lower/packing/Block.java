package dev.polyhedra.codegen.lower.packing;

import dev.polyhedra.codegen.plan.microkernel.MicroKernel;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The instances that one pass through a {@link MicroKernel}'s mark runs, and the ranges that scan
 * them. All but the boxes are exact, so the code touches only what the original does. Descending
 * steps have their sign changed here.
 */
final class Block {
  private final MicroKernel kernel;
  private final IntegerSet points;
  private boolean suitable = true;

  /** For each loop, given those before it in {@link MicroKernel#loops}. */
  private final Map<Integer, Range> nested = new HashMap<>();

  private final Map<Integer, Range> boxes = new HashMap<>();

  /** The columns that a row has at any step. */
  final Range columnsOfRow;

  /** The columns that any row has at a step. */
  final Range columnsOfStep;

  /** The outermost steps of one accumulator. */
  final Range stepsOfElement;

  private Block(MicroKernel kernel, IntegerSet points) {
    this.kernel = kernel;
    this.points = points;
    int row = kernel.operands().row();
    int column = kernel.operands().column();
    List<Integer> loops = kernel.loops();
    for (int k = 0; k < loops.size(); k++) {
      int loop = loops.get(k);
      nested.put(loop, range(onto(loops.subList(0, k + 1)), loop));
      boxes.put(loop, range(onto(List.of(loop)).withoutFloors().simpleHull(), loop));
    }
    List<Integer> element = new ArrayList<>(kernel.outer());
    element.addAll(List.of(row, column));
    columnsOfRow = range(onto(element), column);
    columnsOfStep = range(onto(loops.subList(kernel.outer().size() + 1, loops.size())), column);
    element.add(outermostStep());
    IntegerSet sums = onto(element);
    stepsOfElement = range(sums, outermostStep());
    suitable =
        suitable
            && columnsOfRow.isMonotonicIn(row)
            && nested(outermostStep()).isMonotonicIn(row)
            && stepsOfElement.isMonotonicIn(row)
            && stepsOfElement.isMonotonicIn(column)
            && hasEvenInnerSteps(sums);
  }

  /** Returns the block of some instances, or null if register tiles cannot cover them. */
  static @Nullable Block of(MicroKernel kernel, IntegerSet instances) {
    List<Affine> counted = new ArrayList<>();
    for (int d = 0; d < instances.dimensions(); d++) {
      counted.add(kernel.counted(d, Affine.dimension(d)));
    }
    Block block = new Block(kernel, instances.preimage(instances.tuple(), counted));
    return block.suitable ? block : null;
  }

  /**
   * Returns whether all columns of a row take the same inner steps, and whether two rows can be
   * compared in that respect before any step is taken.
   */
  private boolean hasEvenInnerSteps(IntegerSet sums) {
    List<Integer> steps = kernel.steps();
    for (int step : innerStepsFollowingRows()) {
      for (int other : steps) {
        if (nested(step).follows(other)) {
          return false;
        }
      }
    }
    List<Integer> loops = kernel.loops();
    return steps.size() == 1
        || sums.intersect(onto(loops.subList(0, loops.size() - 1))).isSubset(onto(loops));
  }

  /** Returns the points with all but some dimensions let free. */
  private IntegerSet onto(List<Integer> dimensions) {
    IntegerSet projection = points;
    for (int d = points.dimensions() - 1; d >= 0; d--) {
      projection = dimensions.contains(d) ? projection : projection.eliminate(d, 1);
    }
    return projection;
  }

  private Range range(IntegerSet set, int dimension) {
    Range range = Range.of(set, dimension);
    suitable &= range != null;
    return range != null ? range : new Range(List.of(), List.of());
  }

  /** Returns the values of a loop within those before it. */
  Range nested(int dimension) {
    return Objects.requireNonNull(nested.get(dimension));
  }

  /** Returns a range that holds all values of a loop. */
  Range box(int dimension) {
    return Objects.requireNonNull(boxes.get(dimension));
  }

  int outermostStep() {
    return kernel.steps().get(0);
  }

  /** Returns the inner steps whose ranges differ between rows, as at the edges of an image. */
  List<Integer> innerStepsFollowingRows() {
    List<Integer> uneven = new ArrayList<>();
    for (int step : kernel.steps().subList(1, kernel.steps().size())) {
      if (nested(step).follows(kernel.operands().row())) {
        uneven.add(step);
      }
    }
    return uneven;
  }

  /** Returns the values of the parameters for which there are instances. */
  IntegerSet presence() {
    return points.parameterSet();
  }

  /** Returns the condition that any instance takes the steps of a point, which are in the boxes. */
  IntegerSet takes(Point point) {
    IntegerSet known = IntegerSet.universe(points.tuple()).intersectParameters(presence());
    for (int step : kernel.steps()) {
      for (Affine bound : box(step).lower()) {
        known = known.where(Affine.dimension(step).atLeast(bound));
      }
      for (Affine bound : box(step).upper()) {
        known = known.where(Affine.dimension(step).atMost(bound));
      }
    }
    return onto(kernel.steps()).gist(known).preimage(Tuple.anonymous(0), point.values());
  }
}
