package dev.polyhedra.core.loops;

import dev.polyhedra.core.schedule.Execution;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Generated code: a tree of loops and conditions around statement instances. A variable never hides
 * another or a parameter, but siblings reuse names. {@code toString} gives C-like text.
 */
public sealed interface LoopNode {
  /**
   * Runs the body for {@code counter = lower, lower + step, ...} while it is at most {@code upper}.
   * The bounds do not involve the counter, and the step is a positive constant.
   */
  record For(
      String counter,
      Expr lower,
      Expr upper,
      Expr.Constant step,
      Execution execution,
      LoopNode body)
      implements LoopNode {
    @Override
    public String toString() {
      return LoopPrinter.print(this);
    }
  }

  /** Runs {@code then} if the condition holds, and else {@code otherwise}, if there is one. */
  record If(Expr condition, LoopNode then, @Nullable LoopNode otherwise) implements LoopNode {
    @Override
    public String toString() {
      return LoopPrinter.print(this);
    }
  }

  /** Runs its children in order. It may have none. */
  record Block(List<LoopNode> children) implements LoopNode {
    /** Copies the list. */
    public Block {
      children = List.copyOf(children);
    }

    @Override
    public String toString() {
      return LoopPrinter.print(this);
    }
  }

  /** Names a value within the body. A loop with one iteration becomes this. */
  record Let(String name, Expr value, LoopNode body) implements LoopNode {
    @Override
    public String toString() {
      return LoopPrinter.print(this);
    }
  }

  /** The code of a marked subtree. Where loops around it are split, there is one in each part. */
  record Mark(String label, LoopNode body) implements LoopNode {
    @Override
    public String toString() {
      return LoopPrinter.print(this);
    }
  }

  /** Runs the instance of a statement that has these coordinates. */
  record Instance(String statement, List<Expr> arguments) implements LoopNode {
    /** Copies the list. */
    public Instance {
      arguments = List.copyOf(arguments);
    }

    @Override
    public String toString() {
      return LoopPrinter.print(this);
    }
  }
}
