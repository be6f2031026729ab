package dev.polyhedra.core.loops;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Finds the names that some loops read and do not define. */
public final class FreeNames {
  private final Set<String> names = new TreeSet<>();

  private FreeNames() {}

  /** Returns the names, sorted, in a set that the caller may change. */
  public static Set<String> of(LoopNode loops) {
    FreeNames free = new FreeNames();
    free.visit(loops);
    return free.names;
  }

  /** As no variable hides another name, leaving a scope can simply strike its variable out. */
  private void visit(LoopNode node) {
    if (node instanceof LoopNode.For loop) {
      visit(List.of(loop.lower(), loop.upper()));
      visit(loop.body());
      names.remove(loop.counter());
    } else if (node instanceof LoopNode.Let let) {
      visit(List.of(let.value()));
      visit(let.body());
      names.remove(let.name());
    } else if (node instanceof LoopNode.If branch) {
      visit(List.of(branch.condition()));
      visit(branch.then());
      if (branch.otherwise() != null) {
        visit(branch.otherwise());
      }
    } else if (node instanceof LoopNode.Block block) {
      for (LoopNode child : block.children()) {
        visit(child);
      }
    } else if (node instanceof LoopNode.Mark mark) {
      visit(mark.body());
    } else if (node instanceof LoopNode.Instance instance) {
      visit(instance.arguments());
    }
  }

  private void visit(List<Expr> expressions) {
    for (Expr expression : expressions) {
      if (expression instanceof Expr.Name name) {
        names.add(name.name());
      } else if (expression instanceof Expr.Negation negation) {
        visit(List.of(negation.operand()));
      } else if (expression instanceof Expr.Binary binary) {
        visit(List.of(binary.left(), binary.right()));
      }
    }
  }
}
