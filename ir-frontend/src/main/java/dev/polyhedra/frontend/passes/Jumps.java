package dev.polyhedra.frontend.passes;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Stmt.Opaque.Kind;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@code break} or {@code continue} statements that leave some code, and replaces those
 * that lead to its end by conditions.
 *
 * <p>{@code if (c) { a; continue; } b} becomes {@code if (c) a else b}. Where both sides of an
 * {@code if} may go on, the rest is put under a flag. Nothing is copied.
 */
public enum Jumps {
  BREAK,
  CONTINUE;

  /** Each jump that goes nests the rest of the code one level deeper. */
  private static final int MAX_REMOVED = 32;

  /** Returns the jumps of this kind whose loop or switch is not part of the code. */
  public List<Stmt> leaving(List<Stmt> code) {
    List<Stmt> found = new ArrayList<>();
    collect(code, true, found);
    return found;
  }

  /** Returns whether a jump of this kind may leave the statement. */
  public boolean mayLeave(Stmt statement) {
    return !leaving(List.of(statement)).isEmpty();
  }

  /** Returns whether every path through the code ends in a jump of this kind. */
  public boolean alwaysLeaves(List<Stmt> code) {
    return neverEnds(code, this);
  }

  /** Returns whether no path through code without labels reaches its end. */
  public static boolean neverEnds(List<Stmt> code) {
    return neverEnds(code, null);
  }

  private static boolean neverEnds(List<Stmt> code, @Nullable Jumps only) {
    for (Stmt statement : code) {
      if ((only == null ? leaves(statement) : only.is(statement))
          || (statement instanceof Stmt.Block block && neverEnds(block.body(), only))
          || (statement instanceof Stmt.If branch
              && neverEnds(branch.whenTrue(), only)
              && neverEnds(branch.whenFalse(), only))) {
        return true;
      }
    }
    return false;
  }

  private static boolean leaves(Stmt statement) {
    return BREAK.is(statement)
        || CONTINUE.is(statement)
        || statement instanceof Stmt.Return
        || statement.is(Kind.GOTO)
        || statement.is(Kind.UNREACHABLE);
  }

  /** Returns whether a jump may lead into the code. */
  public static boolean holdsLabel(List<Stmt> code) {
    for (Stmt statement : Nodes.statements(code)) {
      if (statement.is(Kind.LABEL) || statement.is(Kind.CASE)) {
        return true;
      }
    }
    return false;
  }

  /** Takes code whose end these jumps lead to, and returns it without them; or null. */
  @Nullable List<Stmt> remove(List<Stmt> code) {
    int count = leaving(code).size();
    if (count == 0) {
      return code;
    }
    List<Stmt> plain = new ArrayList<>();
    collect(code, false, plain);
    return count > MAX_REMOVED || plain.size() < count || holdsLabel(code)
        ? null
        : tail(code, null);
  }

  private boolean is(Stmt statement) {
    return this == BREAK ? statement instanceof Stmt.Break : statement instanceof Stmt.Continue;
  }

  /** Unless {@code thorough}, looks into blocks and conditions only. */
  private void collect(List<Stmt> code, boolean thorough, List<Stmt> found) {
    for (Stmt statement : code) {
      List<List<Stmt>> bodies = statement.bodies();
      if (is(statement)) {
        found.add(statement);
      } else if (statement instanceof Stmt.Loop loop) {
        // Compilers differ on which loop a jump in the header leaves.
        bodies = List.of(loop.setup(), loop.test(), loop.step());
      } else if (this == BREAK && statement.is(Kind.SWITCH)) {
        continue;
      }
      if (thorough || statement instanceof Stmt.Block || statement instanceof Stmt.If) {
        for (List<Stmt> body : bodies) {
          collect(body, thorough, found);
        }
      }
    }
  }

  /** Rewrites code after which nothing runs if it has jumped. A jump sets the flag, if any. */
  private List<Stmt> tail(List<Stmt> code, @Nullable Variable flag) {
    int at = 0;
    while (at < code.size() && !mayLeave(code.get(at))) {
      at++;
    }
    List<Stmt> kept = new ArrayList<>(code.subList(0, at));
    if (at == code.size()) {
      return kept;
    }
    Stmt statement = code.get(at);
    List<Stmt> rest = code.subList(at + 1, code.size());
    if (is(statement)) {
      if (flag != null) {
        kept.add(new Stmt.Assign(flag, Expr.Int.TRUE, statement.origin()));
      }
    } else if (rest.isEmpty() || alwaysLeaves(List.of(statement))) {
      kept.add(tails(statement, statement.bodies(), flag));
    } else if (statement instanceof Stmt.If branch && alwaysLeaves(branch.whenTrue())) {
      List<Stmt> otherwise = joined(branch.whenFalse(), branch, rest);
      kept.add(tails(branch, List.of(branch.whenTrue(), otherwise), flag));
    } else if (statement instanceof Stmt.If branch && alwaysLeaves(branch.whenFalse())) {
      List<Stmt> then = joined(branch.whenTrue(), branch, rest);
      kept.add(tails(branch, List.of(then, branch.whenFalse()), flag));
    } else {
      Variable skipped = flag;
      if (skipped == null) {
        skipped =
            new Variable(
                this == BREAK ? "broke" : "continued", Type.BOOL, Variable.Storage.TEMPORARY);
        kept.add(new Stmt.Assign(skipped, Expr.Int.FALSE, statement.origin()));
      }
      kept.add(tails(statement, statement.bodies(), skipped));
      Expr goesOn = new Expr.Not(new Expr.Read(skipped));
      kept.add(new Stmt.If(goesOn, tail(rest, flag), List.of(), statement.origin()));
    }
    return kept;
  }

  private Stmt tails(Stmt statement, List<List<Stmt>> bodies, @Nullable Variable flag) {
    List<List<Stmt>> rewritten = new ArrayList<>();
    for (List<Stmt> body : bodies) {
      rewritten.add(tail(body, flag));
    }
    return statement.with(statement.expressions(), rewritten);
  }

  /** The side stays a block, as its statements are no neighbours of the rest. */
  private static List<Stmt> joined(List<Stmt> side, Stmt branch, List<Stmt> rest) {
    List<Stmt> both = new ArrayList<>(rest);
    if (!side.isEmpty()) {
      both.add(0, new Stmt.Block(side, branch.origin()));
    }
    return both;
  }
}
