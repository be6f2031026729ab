package dev.polyhedra.frontend.passes.simplify;

import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Identities;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Jumps;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Recovers the conditions that flat code spells out in jumps.
 *
 * <ul>
 *   <li>{@code if (a) { if (b) x else y } else y} becomes {@code if (a && b) x else y}, if {@code
 *       y} is no more than an assignment or a jump; and likewise for {@code ||}.
 *   <li>{@code f = false; if (c) f = true else x; if (f) y} becomes {@code if (c) y else x}.
 *   <li>{@code if (c) t = a else t = b} becomes {@code t = c ? a : b}.
 *   <li>A {@code break} on a value that the condition before it has just chosen moves into both of
 *       its sides, where it may be decided. So it is after a function that gives the next element
 *       or none.
 *   <li>A block without loops is merged with the list around it.
 * </ul>
 */
final class Branches extends Rewriter {
  private static final int MAX_SIZE = 200;

  /** How often each variable is read or assigned. */
  private final IdentityHashMap<Variable, Integer> mentions = new IdentityHashMap<>();

  private Branches() {}

  static IrFunction apply(IrFunction function) {
    Branches branches = new Branches();
    for (Stmt statement : Nodes.statements(function.body())) {
      if (statement instanceof Stmt.Assign assign) {
        branches.count(assign.variable(), 1);
      }
    }
    for (Expr node : Nodes.expressions(function.body())) {
      if (node instanceof Expr.Read read) {
        branches.count(read.variable(), 1);
      } else if (node instanceof Expr.AddressOf address) {
        branches.count(address.variable(), MAX_SIZE);
      }
    }
    return function.withBody(branches.statements(function.body()));
  }

  private void count(Variable variable, int change) {
    mentions.put(variable, mentions.getOrDefault(variable, 0) + change);
  }

  @Override
  public Expr expression(Expr expression) {
    return expression;
  }

  @Override
  public List<Stmt> statements(List<Stmt> statements) {
    List<Stmt> out = new ArrayList<>();
    for (Stmt original : statements) {
      Stmt statement = statement(original);
      if (statement instanceof Stmt.If branch) {
        add(joined(branch), out);
      } else if (statement instanceof Stmt.Block block && !Nodes.holdLoop(block.body())) {
        out.addAll(block.body());
      } else {
        out.add(statement);
      }
    }
    return out;
  }

  private void add(Stmt.If branch, List<Stmt> out) {
    Stmt.If fused = fused(branch, out);
    if (fused != null) {
      out.remove(out.size() - 1);
      add(joined(fused), out);
    } else if (!out.isEmpty()
        && out.get(out.size() - 1) instanceof Stmt.If before
        && decides(before, branch)) {
      out.set(
          out.size() - 1,
          before.with(
              before.expressions(),
              List.of(with(before.whenTrue(), branch), with(before.whenFalse(), branch))));
    } else if (Jumps.BREAK.alwaysLeaves(branch.whenFalse()) && !Nodes.holdsLoop(branch)) {
      out.add(
          new Stmt.If(
              Identities.not(branch.condition()), branch.whenFalse(), List.of(), branch.origin()));
      out.addAll(branch.whenTrue());
    } else if (!branch.whenTrue().isEmpty() || !branch.whenFalse().isEmpty()) {
      out.add(asChoice(branch));
    } else if (!Nodes.isQuiet(branch.condition())) {
      out.add(new Stmt.Evaluate(branch.condition(), branch.origin()));
    }
  }

  /**
   * Returns whether a condition's last side ends by giving a constant to all that an exit tests.
   */
  private static boolean decides(Stmt.If before, Stmt.If exit) {
    List<Stmt> side = before.whenFalse();
    return LoopForms.isBreak(exit)
        && !side.isEmpty()
        && side.get(side.size() - 1) instanceof Stmt.Assign last
        && last.value() instanceof Expr.Int
        && Nodes.used(exit.condition()).equals(Set.of(last.variable()));
  }

  private List<Stmt> with(List<Stmt> code, Stmt.If exit) {
    for (Variable variable : Nodes.used(exit.condition())) {
      count(variable, MAX_SIZE);
    }
    List<Stmt> longer = new ArrayList<>(code);
    longer.add(
        new Stmt.If(
            exit.condition(), List.of(new Stmt.Break(exit.origin())), List.of(), exit.origin()));
    return longer;
  }

  private Stmt.If joined(Stmt.If outer) {
    for (boolean side : new boolean[] {true, false}) {
      List<Stmt> code = side(outer, side);
      if (code.size() == 1
          && code.get(0) instanceof Stmt.If inner
          && isSmall(outer.condition())
          && isSmall(inner.condition())) {
        for (boolean innerSide : new boolean[] {true, false}) {
          List<Stmt> shared = side(inner, !innerSide);
          if (isSame(shared, side(outer, !side))) {
            for (Variable variable : Nodes.defined(shared)) {
              count(variable, -1);
            }
            return both(outer, side, inner, innerSide);
          }
        }
      }
    }
    return outer.whenTrue().isEmpty()
        ? new Stmt.If(
            Identities.not(outer.condition()), outer.whenFalse(), List.of(), outer.origin())
        : outer;
  }

  /** Makes one condition of two, of which the second is on one side of the first. */
  private static Stmt.If both(Stmt.If outer, boolean side, Stmt.If inner, boolean innerSide) {
    Expr second = side == innerSide ? inner.condition() : Identities.not(inner.condition());
    Expr condition = new Expr.Binary(side ? Operator.AND : Operator.OR, outer.condition(), second);
    List<Stmt> own = side(inner, innerSide);
    List<Stmt> shared = side(outer, !side);
    return new Stmt.If(condition, side ? own : shared, side ? shared : own, outer.origin());
  }

  private static List<Stmt> side(Stmt.If branch, boolean side) {
    return side ? branch.whenTrue() : branch.whenFalse();
  }

  private static boolean isSmall(Expr expression) {
    return Nodes.expressions(expression).size() <= MAX_SIZE;
  }

  private static boolean isSame(List<Stmt> first, List<Stmt> second) {
    boolean same = first.size() == second.size();
    for (int at = 0; same && at < first.size(); at++) {
      if (first.get(at) instanceof Stmt.Assign one && second.get(at) instanceof Stmt.Assign other) {
        same = one.variable().equals(other.variable()) && isSame(one.value(), other.value());
      } else {
        same = first.get(at) instanceof Stmt.Break && second.get(at) instanceof Stmt.Break;
      }
    }
    return same;
  }

  private static boolean isSame(Expr first, Expr second) {
    if (first instanceof Expr.Int constant) {
      return second instanceof Expr.Int other && constant.value().equals(other.value());
    }
    return first instanceof Expr.Read one
        && second instanceof Expr.Read other
        && one.variable().equals(other.variable());
  }

  /** Returns the statement before a test of a flag, with the flagged code where the flag is set. */
  private Stmt.@Nullable If fused(Stmt.If test, List<Stmt> before) {
    if (!(test.condition() instanceof Expr.Read flag)
        || flag.variable().storage() != Variable.Storage.TEMPORARY
        || !test.whenFalse().isEmpty()
        || mentions.getOrDefault(flag.variable(), 0) != 3
        || before.isEmpty()
        || !(before.get(before.size() - 1) instanceof Stmt.If)
        || !isCleared(flag.variable(), before)
        || Jumps.holdsLabel(test.whenTrue())) {
      return null;
    }
    List<Stmt> code =
        Nodes.holdLoop(test.whenTrue())
            ? List.of(new Stmt.Block(test.whenTrue(), test.origin()))
            : test.whenTrue();
    List<Stmt> fused =
        replaceLast(before.subList(before.size() - 1, before.size()), flag.variable(), code);
    return fused == null ? null : (Stmt.If) fused.get(0);
  }

  private static boolean isCleared(Variable flag, List<Stmt> before) {
    for (int at = before.size() - 1; at >= Math.max(0, before.size() - MAX_SIZE); at--) {
      if (before.get(at) instanceof Stmt.Assign assign && assign.variable().equals(flag)) {
        return Build.isConstant(assign.value(), 0);
      }
    }
    return false;
  }

  /** Puts code in the place of {@code flag = true}, if that is the last thing on some path. */
  private static @Nullable List<Stmt> replaceLast(List<Stmt> list, Variable flag, List<Stmt> code) {
    if (list.isEmpty()) {
      return null;
    }
    List<Stmt> result = new ArrayList<>(list);
    Stmt last = result.remove(list.size() - 1);
    if (last instanceof Stmt.Assign set
        && set.variable().equals(flag)
        && Build.isConstant(set.value(), 1)) {
      result.addAll(code);
      return result;
    }
    for (int side = 0; last instanceof Stmt.If && side < 2; side++) {
      List<List<Stmt>> sides = new ArrayList<>(last.bodies());
      List<Stmt> replaced = replaceLast(sides.get(side), flag, code);
      if (replaced != null) {
        sides.set(side, replaced);
        result.add(last.with(last.expressions(), sides));
        return result;
      }
    }
    return null;
  }

  private Stmt asChoice(Stmt.If branch) {
    if (branch.whenTrue().size() == 1
        && branch.whenFalse().size() == 1
        && branch.whenTrue().get(0) instanceof Stmt.Assign first
        && branch.whenFalse().get(0) instanceof Stmt.Assign second
        && first.variable().equals(second.variable())
        && first.variable().isMadeUp()
        && isSmall(first.value())
        && isSmall(second.value())) {
      count(first.variable(), MAX_SIZE);
      Expr choice = Identities.select(branch.condition(), first.value(), second.value());
      return new Stmt.Assign(first.variable(), choice, branch.origin());
    }
    return branch;
  }
}
