package dev.polyhedra.frontend.passes.inline;

import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Identities;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Jumps;
import dev.polyhedra.frontend.passes.Usage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Puts the cheap values of temporaries in the place of their uses, and drops the temporaries that
 * are then unused. So an inlined loop runs to the caller's {@code n}, not to a copy of it.
 *
 * <p>The user's own variables and statements stay, as new code must fit into their text. Flat code
 * has no such text, and gets the bolder {@code Propagation}.
 */
final class Forwarding extends Rewriter {
  private static final int MAX_NODES = 32;

  /** Only the latest values are kept, so that a long function takes linear time. */
  private static final int MAX_KNOWN = 96;

  /** A value, which holds until one of its variables changes. */
  private record Known(Expr value, Set<Variable> operands) {}

  private final Usage usage;
  private Map<Variable, Known> known = new LinkedHashMap<>();

  /** Elsewhere even a dead loop stays, as each of the user's loops gets a report. */
  private boolean inCallee;

  private Forwarding(Usage usage) {
    this.usage = usage;
  }

  static IrFunction apply(IrFunction function) {
    List<Stmt> body = new Forwarding(new Usage(function)).statements(function.body());
    return function.withBody(withoutUnused(body, Nodes.usedIn(body)));
  }

  @Override
  public Expr expression(Expr expression) {
    if (expression instanceof Expr.Read read) {
      Known value = known.get(read.variable());
      return value == null ? read : value.value();
    }
    Expr rewritten = super.expression(expression);
    if (rewritten instanceof Expr.Load load) {
      Variable scalar = Nodes.scalarAt(load.address(), load.type());
      return scalar == null ? load : new Expr.Read(scalar);
    }
    return folded(rewritten);
  }

  /** Decides the tests by which a function asks whether an out-parameter is wanted. */
  private static Expr folded(Expr node) {
    boolean chooses = node instanceof Expr.Not || node instanceof Expr.Select;
    boolean tests =
        node instanceof Expr.Binary test
            && (test.isLogical() || test.left().type() == Type.POINTER);
    return tests || (chooses && node.operands().get(0) instanceof Expr.Int)
        ? Identities.apply(node)
        : node;
  }

  @Override
  public Stmt statement(Stmt statement) {
    if (statement instanceof Stmt.Loop loop) {
      return loop(loop);
    } else if (statement instanceof Stmt.If branch) {
      return branch(branch);
    } else if (statement instanceof Stmt.Opaque opaque) {
      return opaque(opaque);
    }
    boolean wasInCallee = inCallee;
    inCallee |= statement.origin().inlined();
    Stmt rewritten = super.statement(statement);
    inCallee = wasInCallee;
    if (rewritten instanceof Stmt.Store store) {
      Variable scalar = Nodes.scalarAt(store.address(), store.value().type());
      return scalar == null ? store : new Stmt.Assign(scalar, store.value(), store.origin());
    } else if (rewritten instanceof Stmt.Declare declare) {
      forget(Set.of(declare.variable()));
    } else if (rewritten instanceof Stmt.Assign assign) {
      forget(Set.of(assign.variable()));
      learn(assign.variable(), assign.value());
    }
    return rewritten;
  }

  private Stmt loop(Stmt.Loop loop) {
    List<Stmt> setup = statements(loop.setup());
    forgetAllIn(loop);
    Map<Variable, Known> throughout = known;
    known = new LinkedHashMap<>(throughout);
    List<Stmt> test = statements(loop.test());
    Expr condition = expression(loop.condition());
    known = throughout;
    return loop.with(
        List.of(condition), List.of(setup, test, aside(loop.body()), aside(loop.step())));
  }

  private Stmt branch(Stmt.If branch) {
    Expr condition = expression(branch.condition());
    if (condition instanceof Expr.Int && !(branch.condition() instanceof Expr.Int)) {
      boolean fails = Build.isConstant(condition, 0);
      List<Stmt> dead = fails ? branch.whenTrue() : branch.whenFalse();
      if (!Jumps.holdsLabel(dead) && (inCallee || !Nodes.holdLoop(dead))) {
        List<Stmt> taken = fails ? branch.whenFalse() : branch.whenTrue();
        return new Stmt.Block(statements(taken), branch.origin());
      }
    }
    List<List<Stmt>> bodies = List.of(aside(branch.whenTrue()), aside(branch.whenFalse()));
    forgetAllIn(branch);
    return branch.with(List.of(condition), bodies);
  }

  private Stmt opaque(Stmt.Opaque opaque) {
    if (opaque.kind() == Stmt.Opaque.Kind.LABEL || opaque.kind() == Stmt.Opaque.Kind.CASE) {
      known.clear();
    }
    forgetAllIn(opaque);
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : opaque.operands()) {
      operands.add(expression(operand));
    }
    return opaque.with(operands, List.of(aside(opaque.body())));
  }

  /** Rewrites code that may or may not run. */
  private List<Stmt> aside(List<Stmt> code) {
    Map<Variable, Known> before = known;
    known = new LinkedHashMap<>(before);
    List<Stmt> rewritten = statements(code);
    known = before;
    return rewritten;
  }

  private void learn(Variable variable, Expr value) {
    if (variable.storage() != Variable.Storage.TEMPORARY || !isPlain(variable)) {
      return;
    }
    List<Expr> nodes = Nodes.expressions(value);
    Set<Variable> operands = new HashSet<>();
    for (Expr node : nodes) {
      if (node instanceof Expr.Read read && isPlain(read.variable())) {
        operands.add(read.variable());
      } else if (!isCheap(node)) {
        return;
      }
    }
    if (nodes.size() <= MAX_NODES && !operands.contains(variable)) {
      known.put(variable, new Known(value, operands));
    }
    if (known.size() > MAX_KNOWN) {
      known.remove(known.keySet().iterator().next());
    }
  }

  private boolean isPlain(Variable variable) {
    return !usage.isExposed(variable) && !variable.is(Variable.Trait.VOLATILE);
  }

  private static boolean isCheap(Expr node) {
    return !(node instanceof Expr.Read
        || node instanceof Expr.Load
        || node instanceof Expr.Call
        || node instanceof Expr.Opaque
        || (node instanceof Expr.Binary && node.type().isFloating()));
  }

  private void forgetAllIn(Stmt statement) {
    if (!known.isEmpty()) {
      forget(Nodes.defined(List.of(statement)));
    }
  }

  private void forget(Set<Variable> changed) {
    Iterator<Map.Entry<Variable, Known>> entries = known.entrySet().iterator();
    while (entries.hasNext()) {
      Map.Entry<Variable, Known> entry = entries.next();
      if (changed.contains(entry.getKey())
          || !Collections.disjoint(changed, entry.getValue().operands())) {
        entries.remove();
      }
    }
  }

  private static List<Stmt> withoutUnused(List<Stmt> code, Set<Variable> used) {
    List<Stmt> kept = new ArrayList<>();
    for (Stmt statement : code) {
      if (statement instanceof Stmt.Assign assign && isUnused(assign.variable(), used)) {
        if (!Nodes.isQuiet(assign.value())) {
          kept.add(new Stmt.Evaluate(assign.value(), assign.origin()));
        }
      } else if (!(statement instanceof Stmt.Declare declare
          && declare.extents().isEmpty()
          && isUnused(declare.variable(), used))) {
        List<List<Stmt>> bodies = new ArrayList<>();
        for (List<Stmt> body : statement.bodies()) {
          bodies.add(withoutUnused(body, used));
        }
        kept.add(statement.with(statement.expressions(), bodies));
      }
    }
    return kept;
  }

  private static boolean isUnused(Variable variable, Set<Variable> used) {
    return variable.storage() == Variable.Storage.TEMPORARY
        && !used.contains(variable)
        && !variable.is(Variable.Trait.VOLATILE)
        && !variable.is(Variable.Trait.HIDDEN_USES);
  }
}
