package dev.polyhedra.frontend.passes;

import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns jumps and loops that only serve as syntax into structure.
 *
 * <ul>
 *   <li>{@code continue} becomes conditions: see {@link Jumps}.
 *   <li>So does a switch: see {@link Switches}.
 *   <li>{@code do { a; } while (0)}, as macros write it, becomes a block.
 *   <li>A loop that ends by wrapping gets a test that does not: see {@link Countdowns}.
 * </ul>
 *
 * <p>Loops that are neighbours afterwards were neighbours before.
 */
public final class Normaliser extends Rewriter {
  private Normaliser() {}

  /** Returns a function with the same meaning, in which no statement object occurs twice. */
  public static IrFunction apply(IrFunction function) {
    return function.withBody(new Normaliser().statements(function.body()));
  }

  @Override
  public Expr expression(Expr expression) {
    return expression;
  }

  @Override
  public Stmt statement(Stmt statement) {
    Stmt rewritten = super.statement(statement);
    if (rewritten instanceof Stmt.Opaque choice && choice.kind() == Stmt.Opaque.Kind.SWITCH) {
      return Switches.lower(choice);
    } else if (!(rewritten instanceof Stmt.Loop)) {
      return rewritten;
    }
    Stmt.Loop loop = (Stmt.Loop) rewritten;
    List<Stmt> body = loop.body();
    if (!Jumps.CONTINUE.leaving(body).isEmpty()) {
      body = Jumps.CONTINUE.remove(body);
      if (body == null) {
        return loop;
      }
      body = withSharedEnds(body);
    }
    List<Stmt> once = runsOnce(loop) ? Jumps.BREAK.remove(body) : null;
    if (once != null) {
      return new Stmt.Block(once, loop.origin());
    }
    return loop.with(
        List.of(Countdowns.condition(loop)), List.of(loop.setup(), loop.test(), body, loop.step()));
  }

  private static boolean runsOnce(Stmt.Loop loop) {
    if (!loop.bodyFirst() || loop.setup().size() + loop.test().size() + loop.step().size() > 0) {
      return false;
    }
    return Build.isConstant(loop.condition(), 0);
  }

  /**
   * Moves the assignments that end both sides of a last condition to after it. So a counter has one
   * step in {@code while (i < n) { if (a[i] < 0) { i++; continue; } a[i] = 0; i++; }}.
   */
  public static List<Stmt> withSharedEnds(List<Stmt> code) {
    if (code.isEmpty() || !(code.get(code.size() - 1) instanceof Stmt.If branch)) {
      return code;
    }
    List<Stmt> first = withSharedEnds(branch.whenTrue());
    List<Stmt> second = withSharedEnds(branch.whenFalse());
    int a = first.size();
    int b = second.size();
    while (a > 0 && b > 0 && isSameAssignment(first.get(a - 1), second.get(b - 1))) {
      a--;
      b--;
    }
    List<Stmt> merged = new ArrayList<>(code.subList(0, code.size() - 1));
    merged.add(
        branch.with(branch.expressions(), List.of(first.subList(0, a), second.subList(0, b))));
    merged.addAll(second.subList(b, second.size()));
    return merged;
  }

  private static boolean isSameAssignment(Stmt first, Stmt second) {
    ExprPrinter printer = ExprPrinter.full();
    return first instanceof Stmt.Assign one
        && second instanceof Stmt.Assign other
        && one.variable().equals(other.variable())
        && Nodes.isQuiet(one.value())
        && printer.print(one.value()).equals(printer.print(other.value()));
  }
}
