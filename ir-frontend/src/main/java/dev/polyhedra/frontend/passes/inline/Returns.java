package dev.polyhedra.frontend.passes.inline;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes a function's body run to its end, where a variable holds the result.
 *
 * <p>{@code if (c) return x; rest} becomes {@code if (c) result = x; else rest}. Where both sides
 * of an {@code if} may go on, the rest is put under a flag. Loops are left by {@code break}.
 */
final class Returns {
  private final Variable result;
  private final Variable returned = new Variable("returned", Type.BOOL, Variable.Storage.TEMPORARY);

  private Returns(Variable result) {
    this.result = result;
  }

  /** Takes a body without {@code goto}, in which no statement {@link #trapsOne}. */
  static List<Stmt> remove(List<Stmt> body, Variable result) {
    if (body.isEmpty()) {
      return body;
    }
    Returns returns = new Returns(result);
    Origin origin = body.get(0).origin();
    List<Stmt> code = new ArrayList<>();
    code.add(new Stmt.Declare(returns.returned, origin));
    code.add(new Stmt.Assign(returns.returned, Expr.Int.FALSE, origin));
    code.addAll(returns.tail(body));
    return code;
  }

  /** Returns whether a statement holds a {@code return} that {@code break} cannot stand for. */
  static boolean trapsOne(Stmt statement) {
    if (statement instanceof Stmt.Loop loop) {
      return holdsOne(loop.setup()) || holdsOne(loop.test()) || holdsOne(loop.step());
    }
    return statement instanceof Stmt.Opaque opaque
        && opaque.kind() != Stmt.Opaque.Kind.SWITCH
        && holdsOne(opaque.body());
  }

  /** Rewrites a list after which nothing runs if it has returned. */
  private List<Stmt> tail(List<Stmt> list) {
    int at = 0;
    while (at < list.size() && !holdsOne(list.subList(at, at + 1))) {
      at++;
    }
    List<Stmt> code = new ArrayList<>(list.subList(0, at));
    if (at == list.size()) {
      return code;
    }
    Stmt statement = list.get(at);
    List<Stmt> rest = list.subList(at + 1, list.size());
    if (statement instanceof Stmt.Return exit) {
      note(exit, code);
    } else if (statement instanceof Stmt.Block block) {
      code.addAll(tail(join(block.body(), rest)));
    } else if (statement instanceof Stmt.If branch) {
      boolean first = alwaysReturns(branch.whenTrue());
      boolean second = alwaysReturns(branch.whenFalse());
      List<Stmt> whenTrue = tail(second ? join(branch.whenTrue(), rest) : branch.whenTrue());
      List<Stmt> whenFalse = tail(first ? join(branch.whenFalse(), rest) : branch.whenFalse());
      code.add(branch.with(branch.expressions(), List.of(whenTrue, whenFalse)));
      addUnlessReturned(first || second ? List.of() : rest, code);
    } else {
      code.add(breaking(statement));
      addUnlessReturned(rest, code);
    }
    return code;
  }

  private void addUnlessReturned(List<Stmt> rest, List<Stmt> code) {
    if (!rest.isEmpty()) {
      Expr goesOn = new Expr.Not(new Expr.Read(returned));
      code.add(new Stmt.If(goesOn, tail(rest), List.of(), rest.get(0).origin()));
    }
  }

  /** Rewrites a loop or a switch, or a statement in one. */
  private Stmt breaking(Stmt outer) {
    List<List<Stmt>> bodies = new ArrayList<>();
    for (List<Stmt> body : outer.bodies()) {
      List<Stmt> code = new ArrayList<>();
      for (Stmt statement : body) {
        Origin origin = statement.origin();
        if (statement instanceof Stmt.Return exit) {
          note(exit, code);
          code.add(new Stmt.Break(origin));
          continue;
        }
        code.add(breaking(statement));
        boolean catchesBreak = statement instanceof Stmt.Loop || statement instanceof Stmt.Opaque;
        if (catchesBreak && holdsOne(List.of(statement))) {
          List<Stmt> leave = List.of(new Stmt.Break(origin));
          code.add(new Stmt.If(new Expr.Read(returned), leave, List.of(), origin));
        }
      }
      bodies.add(code);
    }
    return outer.with(outer.expressions(), bodies);
  }

  private void note(Stmt.Return exit, List<Stmt> code) {
    Expr value = exit.value();
    if (value != null) {
      code.add(new Stmt.Assign(result, value, exit.origin()));
    }
    code.add(new Stmt.Assign(returned, Expr.Int.TRUE, exit.origin()));
  }

  private static boolean holdsOne(List<Stmt> list) {
    for (Stmt statement : Nodes.statements(list)) {
      if (statement instanceof Stmt.Return) {
        return true;
      }
    }
    return false;
  }

  private static boolean alwaysReturns(List<Stmt> list) {
    for (Stmt statement : list) {
      if (statement instanceof Stmt.Return
          || (statement instanceof Stmt.Block block && alwaysReturns(block.body()))
          || (statement instanceof Stmt.If branch
              && alwaysReturns(branch.whenTrue())
              && alwaysReturns(branch.whenFalse()))) {
        return true;
      }
    }
    return false;
  }

  private static List<Stmt> join(List<Stmt> first, List<Stmt> second) {
    List<Stmt> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
