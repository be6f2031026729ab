package dev.polyhedra.frontend.passes.inline;

import dev.polyhedra.frontend.ir.CallFacts;
import dev.polyhedra.frontend.ir.CallFacts.Purity;
import dev.polyhedra.frontend.ir.Effects;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Splitting;
import dev.polyhedra.frontend.passes.Usage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Puts callees' bodies in the place of the calls in one function. A body that is not one expression
 * goes before the statement, under the conditions of any {@code &&}, {@code ||} or {@code ?:}. A
 * call that stays is given the reason.
 */
final class Expansion {
  /** The most statements and expressions that the loops of one function may gain. */
  private static final int MAX_GROWTH = 5 * Template.MAX_SIZE;

  private static final int MAX_ACCESSOR_SIZE = 100;

  private final IrFunction function;
  private final Inliner inliner;
  private final Usage usage;

  /** Says which names are in scope; null in a callee, which is yet to get a place. */
  private final @Nullable Callees names;

  private int room;

  /** Whether the nearest loop is ruled out anyway, so that its calls are only explained. */
  private boolean futile;

  private boolean changed;

  /** Whether the calls in a chain are looked through, though they are in no loop. */
  private boolean chains;

  private Expansion(IrFunction function, Inliner inliner, @Nullable Callees names, int room) {
    this.function = function;
    this.inliner = inliner;
    this.usage = new Usage(function);
    this.names = names;
    this.room = room;
  }

  static IrFunction inLoops(IrFunction function, Inliner inliner, Callees names) {
    return new Expansion(function, inliner, names, MAX_GROWTH).run(false);
  }

  static IrFunction inLoopsAndChains(IrFunction function, Inliner inliner, Callees names) {
    Expansion expansion = new Expansion(function, inliner, names, MAX_GROWTH);
    expansion.chains = true;
    return expansion.run(false);
  }

  static IrFunction everywhere(IrFunction callee, Inliner inliner) {
    Expansion expansion = new Expansion(callee, inliner, null, Template.MAX_SIZE);
    return expansion.run(true);
  }

  private IrFunction run(boolean outsideLoops) {
    IrFunction expanded = function.withBody(list(function.body(), outsideLoops));
    if (!changed && !hasParts(expanded)) {
      return expanded;
    }
    // First for the pointers to structures that calls pass, then for the copies of their parts.
    IrFunction direct = Forwarding.apply(expanded);
    return hasParts(direct) ? Forwarding.apply(Splitting.intoKnownParts(direct)) : direct;
  }

  private static boolean hasParts(IrFunction function) {
    for (Variable variable : Nodes.defined(function.body())) {
      if (!variable.parts().isEmpty()) {
        return true;
      }
    }
    return false;
  }

  private List<Stmt> list(List<Stmt> statements, boolean wanted) {
    List<Stmt> out = new ArrayList<>();
    for (int at = 0; at < statements.size(); at++) {
      Stmt statement = statements.get(at);
      if (statement instanceof Stmt.Loop loop) {
        out.add(loop(loop));
        continue;
      }
      Expr.Call copy = wanted ? CopyCalls.in(statement) : null;
      if (copy != null) {
        List<Expr> arguments = expressions(copy.arguments(), statement.origin(), out);
        out.add(CopyCalls.expand(copy.facts().copied(), arguments, function, statement.origin()));
        changed = true;
        continue;
      }
      List<Expr> expressions = statement.expressions();
      if (wanted
          || callsAccessor(statement)
          || (chains && Links.isInChain(statements, at, inliner))) {
        expressions = expressions(expressions, statement.origin(), out);
      }
      List<List<Stmt>> bodies = new ArrayList<>();
      for (List<Stmt> body : statement.bodies()) {
        bodies.add(list(body, wanted));
      }
      if (!(statement instanceof Stmt.Evaluate && isSpent(expressions.get(0)))) {
        out.add(statement.with(expressions, bodies));
      }
      if (wanted && statement instanceof Stmt.Evaluate last && inliner.neverReturns(last.value())) {
        out.add(Stmt.Opaque.unreachable(last.origin()));
      }
    }
    return out;
  }

  private boolean callsAccessor(Stmt statement) {
    if (!(statement instanceof Stmt.Assign || statement instanceof Stmt.Evaluate)
        || !(statement.expressions().get(0) instanceof Expr.Call call)
        || names == null
        || !names.isAccessor(call.function())) {
      return false;
    }
    Template template = inliner.template(call);
    return template != null && template.size <= MAX_ACCESSOR_SIZE && !template.holdsLoop();
  }

  private static boolean isSpent(Expr value) {
    return value instanceof Expr.Read && Nodes.isQuiet(value);
  }

  private Stmt loop(Stmt.Loop loop) {
    boolean outerIsFutile = futile;
    futile = names != null && Obstacle.rulesOut(loop, inliner);
    List<Stmt> setup = list(loop.setup(), true);
    List<Stmt> test = list(loop.test(), true);
    List<Expr> condition = expressions(loop.expressions(), loop.origin(), test);
    List<List<Stmt>> bodies =
        List.of(setup, test, list(loop.body(), true), list(loop.step(), true));
    futile = outerIsFutile;
    return loop.with(condition, bodies);
  }

  private List<Expr> expressions(List<Expr> expressions, Origin site, List<Stmt> out) {
    List<Expr> rewritten = new ArrayList<>();
    for (Expr expression : expressions) {
      rewritten.add(expression(expression, site, out));
    }
    return rewritten;
  }

  private Expr expression(Expr expression, Origin site, List<Stmt> out) {
    if (expression instanceof Expr.Select select) {
      return choice(select, select.condition(), select.whenTrue(), select.whenFalse(), site, out);
    } else if (expression instanceof Expr.Binary both && both.operator() == Operator.AND) {
      return choice(both, both.left(), both.right(), Expr.Int.FALSE, site, out);
    } else if (expression instanceof Expr.Binary either && either.operator() == Operator.OR) {
      return choice(either, either.left(), Expr.Int.TRUE, either.right(), site, out);
    }
    Expr rewritten = expression.withOperands(expressions(expression.operands(), site, out));
    return rewritten instanceof Expr.Call call ? call(call, site, out) : rewritten;
  }

  /** Rewrites an expression that means {@code test ? first : second}. */
  private Expr choice(Expr whole, Expr test, Expr first, Expr second, Origin site, List<Stmt> out) {
    Expr condition = expression(test, site, out);
    List<Stmt> whenTrue = new ArrayList<>();
    List<Stmt> whenFalse = new ArrayList<>();
    Expr a = expression(first, site, whenTrue);
    Expr b = expression(second, site, whenFalse);
    if (whenTrue.isEmpty() && whenFalse.isEmpty()) {
      return whole instanceof Expr.Binary logical
          ? whole.withOperands(List.of(condition, logical.operator() == Operator.AND ? a : b))
          : new Expr.Select(condition, a, b);
    }
    Variable result = new Variable("choice", whole.type(), Variable.Storage.TEMPORARY);
    whenTrue.add(new Stmt.Assign(result, a, site));
    whenFalse.add(new Stmt.Assign(result, b, site));
    out.add(new Stmt.If(condition, whenTrue, whenFalse, site));
    return new Expr.Read(result);
  }

  private Expr call(Expr.Call call, Origin site, List<Stmt> out) {
    Template template = inliner.template(call);
    if (template == null) {
      return kept(call, call.facts().purity(), new Obstacle(""));
    }
    List<Expr> arguments = template.arguments(call);
    if (arguments == null) {
      String phrase = "whose arguments do not match its parameters one by one";
      return kept(call, call.facts().purity(), new Obstacle(phrase));
    }
    Purity purity = template.isConst ? Purity.CONST : call.facts().purity();
    Obstacle obstacle = obstacle(template);
    if (obstacle != null) {
      return kept(call, purity, obstacle);
    } else if (futile) {
      return kept(call, purity, new Obstacle(CallFacts.PASSED_OVER));
    } else if (purity == Purity.CONST && template.searches() && isVisible(call.function())) {
      return kept(call, purity, new Obstacle(""));
    }
    Template.Instance instance = template.instantiate(arguments, site);
    // Calls that are left in the body do not count: no SCoP can run one that writes.
    if (!Effects.of(instance.body()).commutesWith(call.facts().unordered(), this::isExposed)) {
      String phrase = "which C may run before or after the rest of its expression";
      return kept(call, purity, new Obstacle(phrase));
    }
    room -= template.size;
    changed = true;
    Expr formula = template.formula(arguments);
    if (formula != null) {
      return formula;
    }
    if (call.type() != Type.VOID) {
      out.add(new Stmt.Declare(instance.result(), site));
    }
    List<Stmt> code = new ArrayList<>(instance.setup());
    code.addAll(instance.body());
    out.add(new Stmt.Block(code, site.asInlined()));
    return new Expr.Read(instance.result());
  }

  private @Nullable Obstacle obstacle(Template template) {
    for (String name : template.names) {
      if (!isVisible(name)) {
        return new Obstacle(
            "which uses " + name + ", a name that is hidden or not yet declared here");
      }
    }
    return template.size > room ? Obstacle.TOO_LARGE : template.obstacle;
  }

  /** New code can make a call only if it can name the function. */
  private Expr kept(Expr.Call call, Purity purity, Obstacle obstacle) {
    if (purity != Purity.NONE && !call.external() && names != null && !isVisible(call.function())) {
      return kept(call, Purity.NONE, new Obstacle(names.whyHidden()));
    }
    return call.with(
        new CallFacts(purity, Effects.NONE, obstacle.phrase(), obstacle.position(), Type.VOID));
  }

  private boolean isVisible(String name) {
    return names == null || names.isVisible(name, function.name());
  }

  /** The address of a temporary only serves to fetch a call's result. */
  private boolean isExposed(Variable variable) {
    return variable.storage() != Variable.Storage.TEMPORARY && usage.isExposed(variable);
  }
}
