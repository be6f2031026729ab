package dev.polyhedra.codegen.lower.tree;

import dev.polyhedra.core.LoopOperator;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.loops.Expr;
import dev.polyhedra.core.loops.LoopNode;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The floors that the loops around a place keep fixed. From {@code 16 * b} to {@code 16 * b + 15},
 * {@code floor(i / 16)} is {@code b}. No compiler sees that, so it would keep an element with that
 * subscript out of its registers.
 */
public final class BlockNumbers {
  public static final BlockNumbers NONE = new BlockNumbers(Map.of());

  private final Map<Affine, Affine> known;

  private BlockNumbers(Map<Affine, Affine> known) {
    this.known = known;
  }

  /** Returns what is known within one more loop. */
  public BlockNumbers inside(LoopNode.For loop) {
    Map<Affine, Affine> more = new HashMap<>(known);
    Affine counter = Affine.parameter(loop.counter());
    for (Affine lower : terms(loop.lower(), LoopOperator.MAX)) {
      for (Affine upper : terms(loop.upper(), LoopOperator.MIN)) {
        Affine length = upper.minus(lower).plus(1);
        if (length.isConstant() && length.constantTerm().compareTo(BigInteger.ONE) > 0) {
          add(counter, lower, length.constantTerm(), more);
          add(counter.negate(), upper.negate(), length.constantTerm(), more);
        }
      }
    }
    return new BlockNumbers(more);
  }

  private static void add(Affine value, Affine least, BigInteger size, Map<Affine, Affine> known) {
    if (least.modulo(size).equals(Affine.ZERO)) {
      known.put(value.floorDivide(size), least.floorDivide(size));
    }
  }

  private static List<Affine> terms(Expr bound, LoopOperator joiner) {
    List<Affine> terms = new ArrayList<>();
    if (bound instanceof Expr.Binary binary && binary.operator() == joiner) {
      terms.addAll(terms(binary.left(), joiner));
      terms.addAll(terms(binary.right(), joiner));
      return terms;
    }
    Affine value = LoopExpressions.linear(bound);
    return value == null ? terms : List.of(value);
  }

  /** Returns a subscript, or the number of the block if it is that. */
  public Affine simplified(Affine subscript) {
    return known.getOrDefault(subscript, subscript);
  }
}
