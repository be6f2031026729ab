package dev.polyhedra.frontend.detect;

import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Liveness;
import dev.polyhedra.frontend.passes.Usage;
import dev.polyhedra.frontend.scop.Refusal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes an {@link Excerpt} from a function. */
final class Extraction extends Rewriter {
  private final Stmt first;
  private final Stmt last;
  private final Usage usage;
  private final Liveness liveness;
  private final List<Variable> parameters = new ArrayList<>();
  private final List<Stmt> before = new ArrayList<>();
  private final List<Stmt> after = new ArrayList<>();
  private final List<Expr> arguments = new ArrayList<>();

  private Extraction(List<Stmt> statements, Usage usage, Liveness liveness) {
    this.first = statements.get(0);
    this.last = statements.get(statements.size() - 1);
    this.usage = usage;
    this.liveness = liveness;
  }

  static @Nullable Excerpt of(List<Stmt> statements, Usage usage, Liveness liveness) {
    for (Stmt statement : statements) {
      for (Refusal refusal : Screen.obstacles(statement, usage)) {
        if (refusal.code() == Refusal.Code.ERROR_STATE) {
          return null;
        }
      }
    }
    return new Extraction(statements, usage, liveness).extract(statements);
  }

  private @Nullable Excerpt extract(List<Stmt> statements) {
    List<Stmt> code = statements(statements);
    Set<Variable> own = new HashSet<>();
    for (Stmt statement : Nodes.statements(statements)) {
      if (statement instanceof Stmt.Declare declare) {
        own.add(declare.variable());
      }
    }
    Set<Variable> changed = Nodes.defined(statements);
    Set<Variable> named = Nodes.usedIn(code);
    named.addAll(changed);
    for (Variable variable : named) {
      if (usage.isExposed(variable)) {
        keep(new Expr.AddressOf(variable));
      }
      boolean isTemporary = variable.storage() == Variable.Storage.TEMPORARY;
      if (isTemporary && !changed.contains(variable) && variable.type() != Type.OPAQUE) {
        return null;
      } else if (!isTemporary && !own.contains(variable)) {
        pass(variable, changed.contains(variable));
      }
    }
    List<Stmt> body = List.of(Build.block(before), Build.block(code), Build.block(after));
    return new Excerpt(new IrFunction("", parameters, Type.VOID, body, Position.NONE), arguments);
  }

  private void pass(Variable variable, boolean changes) {
    Expr value = new Expr.Read(variable);
    Expr address = new Expr.AddressOf(variable);
    boolean isLive = liveness.isLiveAfter(variable, last);
    if (variable.is(Variable.Trait.VOLATILE) || variable.is(Variable.Trait.ALIASED)) {
      return; // only code that rules the nest out names it
    } else if (variable.type() == Type.OPAQUE) {
      arguments.add(address);
      if (isLive) {
        keep(new Expr.Load(Type.U8, address));
      }
      return;
    }
    BigInteger likely = changes ? usage.likelyConstant(variable, first) : usage.constant(variable);
    if (usage.isFixedParameter(variable)) {
      parameters.add(variable);
    } else if (likely != null) {
      before.add(new Stmt.Assign(variable, new Expr.Int(variable.type(), likely), Origin.NONE));
    }
    if (changes ? isLive : usage.isCopied(variable)) {
      keep(value);
    }
    boolean isReached = usage.isExposed(variable) && !variable.is(Variable.Trait.CONSTANT);
    if (isReached || (changes && isLive)) {
      arguments.add(address);
    } else if (liveness.isLiveBefore(variable, first) || !changes) {
      arguments.add(liveness.mayBeReadUnset(variable) ? address : value);
    }
  }

  private void keep(Expr use) {
    after.add(Build.evaluate(use));
  }

  @Override
  public Expr expression(Expr expression) {
    return expression;
  }

  /** Leaves only a mark of what no SCoP could run, and forgets which code is a callee's. */
  @Override
  public Stmt statement(Stmt statement) {
    Origin origin = statement.origin();
    if (statement instanceof Stmt.Opaque opaque && !Screen.rulesOut(opaque, usage)) {
      return new Stmt.Block(List.of(), origin);
    } else if (Screen.rulesOut(statement, usage)) {
      return Excerpt.obstacle(Stmt.Opaque.Kind.OTHER, origin);
    } else if (statement instanceof Stmt.Check check) {
      Stmt end = Excerpt.obstacle(Stmt.Opaque.Kind.UNREACHABLE, origin);
      List<Stmt> handler = check.isFatal() ? List.of(end) : List.of();
      return new Stmt.Check(check.failure(), handler, origin);
    } else if (statement instanceof Stmt.Block block) {
      return Build.block(statements(block.body()));
    }
    return super.statement(statement);
  }
}
