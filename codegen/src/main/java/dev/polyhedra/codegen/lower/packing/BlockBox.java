package dev.polyhedra.codegen.lower.packing;

import static dev.polyhedra.frontend.ir.Build.plus;
import static dev.polyhedra.frontend.ir.Build.times;

import dev.polyhedra.codegen.plan.microkernel.MicroKernel;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.ir.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The box around a {@link Block}, as the code has computed it. Operands are packed by it. */
final class BlockBox {
  private final CodeWriter code;
  private final List<Integer> steps;
  private final Map<Integer, Span> sides = new HashMap<>();

  /** Names the sides. */
  BlockBox(MicroKernel kernel, Block block, CodeWriter code) {
    this.code = code;
    this.steps = kernel.steps();
    for (int loop : kernel.loops()) {
      sides.put(loop, code.let(kernel.statement().dimensionNames().get(loop), block.box(loop)));
    }
  }

  Span side(int dimension) {
    return Objects.requireNonNull(sides.get(dimension));
  }

  /** Returns the product of some sides, as a {@code double} for its range. */
  Expr volume(List<Integer> dimensions) {
    List<Affine> lengths =
        new ArrayList<>(dimensions.isEmpty() ? List.of(Affine.constant(1)) : List.of());
    for (int dimension : dimensions) {
      lengths.add(side(dimension).length());
    }
    return code.product(lengths);
  }

  /** Returns the steps other than the outermost. */
  List<Integer> innerSteps() {
    return steps.subList(1, steps.size());
  }

  /** Returns how many steps there are in all within so many of the outermost. */
  Expr depth(Affine outermost) {
    Expr count = code.value(outermost);
    for (int step : innerSteps()) {
      count = times(count, code.value(side(step).length()));
    }
    return count;
  }

  /** Returns how many steps of a chunk come before that of a point. */
  Expr position(Span chunk, Point point) {
    Expr position = code.value(point.get(steps.get(0)).minus(chunk.first()));
    for (int step : innerSteps()) {
      Expr offset = code.value(point.get(step).minus(side(step).first()));
      position = plus(times(position, code.value(side(step).length())), offset);
    }
    return position;
  }
}
