package dev.polyhedra.codegen.lower.tree;

import dev.polyhedra.core.LoopOperator;
import dev.polyhedra.core.loops.Expr;
import dev.polyhedra.core.loops.LoopNode;
import java.math.BigInteger;

/**
 * Cuts a loop whose step is 1 in three, at named values: {@code from} is at least its lower bound,
 * and {@code to} at most its upper bound.
 */
public final class LoopRanges {
  private static final Expr ONE = new Expr.Constant(BigInteger.ONE);

  private LoopRanges() {}

  public static LoopNode before(LoopNode.For loop, String from) {
    Expr last = new Expr.Binary(LoopOperator.SUBTRACT, new Expr.Name(from), ONE);
    return over(loop, loop.lower(), new Expr.Binary(LoopOperator.MIN, loop.upper(), last));
  }

  public static LoopNode between(LoopNode.For loop, String from, String to) {
    return over(loop, new Expr.Name(from), new Expr.Name(to));
  }

  public static LoopNode after(LoopNode.For loop, String from, String to) {
    Expr first = new Expr.Binary(LoopOperator.ADD, new Expr.Name(to), ONE);
    return over(loop, new Expr.Binary(LoopOperator.MAX, new Expr.Name(from), first), loop.upper());
  }

  private static LoopNode over(LoopNode.For loop, Expr lower, Expr upper) {
    return new LoopNode.For(
        loop.counter(), lower, upper, loop.step(), loop.execution(), loop.body());
  }
}
