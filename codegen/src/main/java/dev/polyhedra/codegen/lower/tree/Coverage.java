package dev.polyhedra.codegen.lower.tree;

import dev.polyhedra.core.LoopOperator;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.loops.Expr;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.sets.IntegerSet;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a perfect nest of generated loops runs. The names around the nest are parameters here.
 *
 * @param points the instances of its one statement
 * @param coordinates those of an instance, in terms of all names
 */
public record Coverage(IntegerSet points, List<Affine> coordinates) {
  /** Reads a nest back. The result is null if it has a step, a choice or several statements. */
  public static @Nullable Coverage of(LoopNode nest) {
    List<Constraint> known = new ArrayList<>();
    List<String> inner = new ArrayList<>();
    LoopNode node = nest;
    boolean isPlain = true;
    while (isPlain && !(node instanceof LoopNode.Instance)) {
      if (node instanceof LoopNode.For loop) {
        Expr counter = new Expr.Name(loop.counter());
        inner.add(loop.counter());
        isPlain =
            loop.step().value().equals(BigInteger.ONE)
                && addAtMost(loop.lower(), counter, 0, known)
                && addAtMost(counter, loop.upper(), 0, known);
        node = loop.body();
      } else if (node instanceof LoopNode.Let let) {
        inner.add(let.name());
        isPlain =
            add(new Expr.Binary(LoopOperator.EQUAL, new Expr.Name(let.name()), let.value()), known);
        node = let.body();
      } else if (node instanceof LoopNode.If branch) {
        isPlain = branch.otherwise() == null && add(branch.condition(), known);
        node = branch.then();
      } else {
        isPlain = false;
      }
    }
    return isPlain ? of((LoopNode.Instance) node, known, inner) : null;
  }

  private static @Nullable Coverage of(
      LoopNode.Instance instance, List<Constraint> known, List<String> inner) {
    List<Affine> coordinates = new ArrayList<>();
    for (Expr argument : instance.arguments()) {
      Affine value = LoopExpressions.affine(argument);
      if (value == null) {
        return null;
      }
      known.add(Affine.dimension(coordinates.size()).equalTo(value));
      coordinates.add(value);
    }
    IntegerSet points = IntegerSet.of(Tuple.anonymous(coordinates.size()), known);
    return new Coverage(points.projectOutParameters(inner), coordinates);
  }

  private static boolean add(Expr condition, List<Constraint> known) {
    if (!(condition instanceof Expr.Binary binary)) {
      return false;
    }
    Expr left = binary.left();
    Expr right = binary.right();
    return switch (binary.operator()) {
      case AND -> add(left, known) && add(right, known);
      case EQUAL -> addAtMost(left, right, 0, known) && addAtMost(right, left, 0, known);
      case LESS -> addAtMost(left, right, 1, known);
      case LESS_OR_EQUAL -> addAtMost(left, right, 0, known);
      case GREATER -> addAtMost(right, left, 1, known);
      case GREATER_OR_EQUAL -> addAtMost(right, left, 0, known);
      default -> false;
    };
  }

  /** Adds {@code small + gap <= large}, and returns whether that is a conjunction. */
  private static boolean addAtMost(Expr small, Expr large, int gap, List<Constraint> known) {
    if (small instanceof Expr.Binary max && max.operator() == LoopOperator.MAX) {
      return addAtMost(max.left(), large, gap, known) && addAtMost(max.right(), large, gap, known);
    }
    if (large instanceof Expr.Binary min && min.operator() == LoopOperator.MIN) {
      return addAtMost(small, min.left(), gap, known) && addAtMost(small, min.right(), gap, known);
    }
    Affine lower = LoopExpressions.affine(small);
    Affine upper = LoopExpressions.affine(large);
    return lower != null && upper != null && known.add(lower.plus(gap).atMost(upper));
  }
}
