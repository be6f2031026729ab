package dev.polyhedra.codegen.lower.tree;

import dev.polyhedra.core.loops.Expr;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.schedule.Execution;
import java.util.List;
import java.util.Set;

/** Questions about generated loops that decide how threads run them. */
public final class LoopShapes {
  private LoopShapes() {}

  /** Returns whether any loop in the tree is meant for threads. */
  public static boolean usesThreads(LoopNode node) {
    if (node instanceof LoopNode.For loop && loop.execution() == Execution.THREADS) {
      return true;
    }
    for (LoopNode child : children(node)) {
      if (usesThreads(child)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether a node is a loop for threads, but for definitions and conditions around it. */
  public static boolean isOnlyThreads(LoopNode node) {
    if (node instanceof LoopNode.For loop) {
      return loop.execution() == Execution.THREADS;
    }
    boolean only = node instanceof LoopNode.Let || node instanceof LoopNode.If;
    for (LoopNode child : children(node)) {
      only = only && isOnlyThreads(child);
    }
    return only;
  }

  /** Returns how deeply loops nest in the tree. */
  public static int depth(LoopNode node) {
    int deepest = 0;
    for (LoopNode child : children(node)) {
      deepest = Math.max(deepest, depth(child));
    }
    return node instanceof LoopNode.For ? deepest + 1 : deepest;
  }

  public static boolean mentions(Expr expression, Set<String> names) {
    if (expression instanceof Expr.Binary binary) {
      return mentions(binary.left(), names) || mentions(binary.right(), names);
    }
    return (expression instanceof Expr.Negation negation && mentions(negation.operand(), names))
        || (expression instanceof Expr.Name name && names.contains(name.name()));
  }

  /** Returns a node with others in the place of its {@link #children}. */
  public static LoopNode withChildren(LoopNode node, List<LoopNode> children) {
    if (node instanceof LoopNode.For loop) {
      return with(loop, loop.execution(), children.get(0));
    } else if (node instanceof LoopNode.If branch) {
      return new LoopNode.If(
          branch.condition(), children.get(0), children.size() > 1 ? children.get(1) : null);
    } else if (node instanceof LoopNode.Let let) {
      return new LoopNode.Let(let.name(), let.value(), children.get(0));
    } else if (node instanceof LoopNode.Mark mark) {
      return new LoopNode.Mark(mark.label(), children.get(0));
    }
    return node instanceof LoopNode.Block ? new LoopNode.Block(children) : node;
  }

  public static List<LoopNode> children(LoopNode node) {
    if (node instanceof LoopNode.For loop) {
      return List.of(loop.body());
    }
    if (node instanceof LoopNode.If branch) {
      LoopNode otherwise = branch.otherwise();
      return otherwise == null ? List.of(branch.then()) : List.of(branch.then(), otherwise);
    }
    if (node instanceof LoopNode.Let let) {
      return List.of(let.body());
    }
    if (node instanceof LoopNode.Mark mark) {
      return List.of(mark.body());
    }
    return node instanceof LoopNode.Block block ? block.children() : List.of();
  }

  /** Returns whether a node holds neither a loop nor a condition. */
  public static boolean isStraight(LoopNode node) {
    boolean straight = !(node instanceof LoopNode.For || node instanceof LoopNode.If);
    for (LoopNode child : children(node)) {
      straight = straight && isStraight(child);
    }
    return straight;
  }

  /** Returns a loop over the same values, which runs another body in some way. */
  public static LoopNode.For with(LoopNode.For loop, Execution how, LoopNode body) {
    return new LoopNode.For(loop.counter(), loop.lower(), loop.upper(), loop.step(), how, body);
  }
}
