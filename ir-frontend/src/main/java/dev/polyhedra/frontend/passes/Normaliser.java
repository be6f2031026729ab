package dev.polyhedra.frontend.passes;

import dev.polyhedra.frontend.ir.Expr;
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
 *   <li>{@code if (c) { a; continue; } b;} becomes {@code if (c) { a; } else { b; }}.
 *   <li>{@code do { a; } while (0)}, as macros write it, becomes a block.
 * </ul>
 *
 * <p>Statements that are neighbours afterwards were neighbours before.
 */
public final class Normaliser extends Rewriter {
  /** Each {@code continue} that goes nests the rest of the body one level deeper. */
  private static final int MAX_CONTINUES = 16;

  private Normaliser() {}

  /** Returns a function with the same meaning, in which no statement object occurs twice. */
  public static IrFunction apply(IrFunction function) {
    List<Stmt> body = new Normaliser().statements(function.body());
    return new IrFunction(
        function.name(), function.parameters(), function.result(), body, function.position());
  }

  @Override
  public Expr expression(Expr expression) {
    return expression;
  }

  @Override
  public Stmt statement(Stmt statement) {
    Stmt rewritten = super.statement(statement);
    if (!(rewritten instanceof Stmt.Loop loop)) {
      return rewritten;
    }
    List<Stmt> body = loop.body();
    int continues = count(body, Stmt.Continue.class);
    if (continues > 0 && continues <= MAX_CONTINUES) {
      body = withoutContinues(body);
    }
    if (runsOnce(loop) && count(body, Stmt.Continue.class) + count(body, Stmt.Break.class) == 0) {
      return new Stmt.Block(body, loop.origin());
    }
    return loop.with(loop.expressions(), List.of(loop.setup(), loop.test(), body, loop.step()));
  }

  private static boolean runsOnce(Stmt.Loop loop) {
    if (!loop.bodyFirst() || loop.setup().size() + loop.test().size() + loop.step().size() > 0) {
      return false;
    }
    return loop.condition() instanceof Expr.Int constant && constant.value().signum() == 0;
  }

  /** Rewrites a list after which the iteration ends anyway. */
  private static List<Stmt> withoutContinues(List<Stmt> tail) {
    List<Stmt> kept = new ArrayList<>();
    for (Stmt statement : tail) {
      List<Stmt> rest = tail.subList(kept.size() + 1, tail.size());
      if (rest.isEmpty() && statement instanceof Stmt.Continue) {
        break;
      }
      if (rest.isEmpty() && (statement instanceof Stmt.Block || statement instanceof Stmt.If)) {
        List<List<Stmt>> bodies = new ArrayList<>();
        for (List<Stmt> body : statement.bodies()) {
          bodies.add(withoutContinues(body));
        }
        kept.add(statement.with(statement.expressions(), bodies));
      } else if (statement instanceof Stmt.If branch && endsInContinue(branch.whenTrue())) {
        List<Stmt> otherwise = new ArrayList<>(rest);
        if (!branch.whenFalse().isEmpty()) {
          otherwise.add(0, new Stmt.Block(branch.whenFalse(), branch.origin()));
        }
        List<List<Stmt>> bodies =
            List.of(withoutContinues(branch.whenTrue()), withoutContinues(otherwise));
        kept.add(branch.with(branch.expressions(), bodies));
        break;
      } else {
        kept.add(statement);
      }
    }
    return kept;
  }

  private static boolean endsInContinue(List<Stmt> list) {
    if (list.isEmpty()) {
      return false;
    }
    Stmt last = list.get(list.size() - 1);
    return last instanceof Stmt.Continue
        || (last instanceof Stmt.Block block && endsInContinue(block.body()));
  }

  private static int count(List<Stmt> body, Class<? extends Stmt> kind) {
    int count = 0;
    for (Stmt statement : Nodes.statements(body)) {
      count += kind.isInstance(statement) ? 1 : 0;
    }
    return count;
  }
}
