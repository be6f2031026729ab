package dev.polyhedra.core.loops;

import java.util.List;

/** Makes definitions that are used: C compilers warn of any other. */
final class Definitions {
  private Definitions() {}

  /** Returns the body under a definition of the name, or alone if it does not use the name. */
  static LoopNode let(String name, Expr value, LoopNode body) {
    return uses(body, name) ? new LoopNode.Let(name, value, body) : body;
  }

  private static boolean uses(LoopNode node, String name) {
    if (node instanceof LoopNode.For loop) {
      return uses(List.of(loop.lower(), loop.upper()), name) || uses(loop.body(), name);
    }
    if (node instanceof LoopNode.If branch) {
      return uses(List.of(branch.condition()), name)
          || uses(branch.then(), name)
          || (branch.otherwise() != null && uses(branch.otherwise(), name));
    }
    if (node instanceof LoopNode.Let let) {
      return uses(List.of(let.value()), name) || uses(let.body(), name);
    }
    if (node instanceof LoopNode.Mark mark) {
      return uses(mark.body(), name);
    }
    if (node instanceof LoopNode.Instance instance) {
      return uses(instance.arguments(), name);
    }
    for (LoopNode child : ((LoopNode.Block) node).children()) {
      if (uses(child, name)) {
        return true;
      }
    }
    return false;
  }

  private static boolean uses(List<Expr> expressions, String name) {
    for (Expr expression : expressions) {
      if ((expression instanceof Expr.Name variable && variable.name().equals(name))
          || (expression instanceof Expr.Negation minus && uses(List.of(minus.operand()), name))
          || (expression instanceof Expr.Binary b && uses(List.of(b.left(), b.right()), name))) {
        return true;
      }
    }
    return false;
  }
}
