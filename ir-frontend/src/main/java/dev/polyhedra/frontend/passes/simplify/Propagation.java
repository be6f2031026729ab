package dev.polyhedra.frontend.passes.simplify;

import dev.polyhedra.frontend.ir.ArrayIndex;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Identities;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Jumps;
import dev.polyhedra.frontend.passes.Usage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Puts the values of variables in the place of their uses: cheap ones everywhere, and others if
 * that repeats no work. A counter's first value is repeated in the setup of its loop.
 *
 * <p>A SCoP runs from one loop to the end of a later one in the same list. What is learnt within
 * such a stretch is forgotten at its end, so that later code still reads the variable, and the SCoP
 * has to set it. A temporary has no place in the source, so none is carried into a loop.
 */
final class Propagation extends Rewriter {
  private static final int MAX_CHEAP_SIZE = 96;
  private static final int MAX_SIZE = 400;

  private final Usage usage;
  private final IdentityHashMap<Variable, Integer> reads = new IdentityHashMap<>();
  private final Facts facts = new Facts();

  /** The variables that a later loop would know by name, as their values are forgotten. */
  private final Set<Variable> keptByName = new HashSet<>();

  private int depth;
  private int conditions;

  /** The depth of the innermost loop around here that is not part of a callee. */
  private int ownDepth;

  private int loopsSeen;
  private boolean inCallee;
  private boolean inSetup;

  private Propagation(IrFunction function) {
    this.usage = new Usage(function);
    for (Expr node : Nodes.expressions(function.body())) {
      if (node instanceof Expr.Read read) {
        reads.put(read.variable(), reads.getOrDefault(read.variable(), 0) + 1);
      }
    }
  }

  static IrFunction apply(IrFunction function) {
    return function.withBody(new Propagation(function).statements(function.body()));
  }

  @Override
  public Expr expression(Expr expression) {
    if (expression instanceof Expr.Read read) {
      Facts.Fact fact = facts.of(read.variable());
      return fact != null && reaches(read.variable(), fact) ? fact.value() : read;
    } else if (expression instanceof Expr.Select select) {
      Expr condition = expression(select.condition());
      conditions++;
      Expr choice =
          Identities.select(
              condition, expression(select.whenTrue()), expression(select.whenFalse()));
      conditions--;
      return choice;
    }
    return Identities.apply(super.expression(expression));
  }

  private boolean reaches(Variable variable, Facts.Fact fact) {
    if (fact.depth() == depth) {
      // A guard can load a link or a bound only if the original does so whatever the data.
      boolean isData = variable.type().isFloating() || fact.value() instanceof Expr.Select;
      return !fact.loads() || fact.conditions() == conditions || isData;
    }
    for (Variable operand : fact.operands()) {
      if (operand.storage() == Variable.Storage.TEMPORARY && fact.depth() < ownDepth) {
        return false;
      }
    }
    // A loop may as well load its own start, which then is known to be what its body loads.
    boolean starts =
        inSetup
            && fact.depth() == depth - 1
            && fact.conditions() == conditions
            && fact.value() instanceof Expr.Load
            && reads.getOrDefault(variable, 0) == 1;
    return starts
        || (!fact.loads() && !keptByName.contains(variable) && tellsLoops(variable, fact.value()));
  }

  /**
   * Returns whether a loop is better off with a value than with its variable, which it would take
   * for an unknown of its own. Unsigned values may be meant to wrap, and a pointer that has a name
   * is often meant as an array of its own.
   */
  private static boolean tellsLoops(Variable variable, Expr value) {
    Type type = variable.type();
    if (value.operands().isEmpty()) {
      return true;
    }
    boolean named = !variable.isMadeUp();
    for (Expr node : Nodes.expressions(value)) {
      boolean plain =
          node instanceof Expr.Index step
              ? !named || !step.member().isEmpty()
              : node.operands().isEmpty() || node instanceof Expr.Not || isLinear(node);
      if (!plain) {
        return false;
      }
    }
    return type != Type.U8 && type != Type.U16 && type != Type.U32;
  }

  private static boolean isLinear(Expr node) {
    Type from = node.operands().get(0).type();
    if (node instanceof Expr.Binary binary && from.isInteger()) {
      return switch (binary.operator()) {
        case ADD, SUBTRACT, MULTIPLY, AND, OR -> true;
        case SHIFT_LEFT -> binary.right() instanceof Expr.Int;
        default -> binary.operator().isComparison();
      };
    }
    return node instanceof Expr.Convert
        && from.isInteger()
        && node.type().isInteger()
        && node.type().bits() >= from.bits();
  }

  @Override
  public List<Stmt> statements(List<Stmt> statements) {
    List<Stmt> out = new ArrayList<>(statements.size());
    int stretch = -1;
    for (Stmt statement : statements) {
      int loops = loopsSeen;
      out.add(statement(statement));
      if (loopsSeen > loops) {
        if (stretch >= 0) {
          facts.forgetSince(stretch);
        }
        stretch = facts.mark();
      } else if (stretch >= 0
          && statement instanceof Stmt.Assign assign
          && isSharedByName(assign)) {
        keptByName.add(assign.variable());
      }
    }
    return out;
  }

  /** Neighbouring loops that knew one array by two names would take it to overlap itself. */
  private boolean isSharedByName(Stmt.Assign assign) {
    boolean renames =
        assign.variable().type() == Type.POINTER && assign.value() instanceof Expr.Read;
    return (renames || !assign.variable().isMadeUp())
        && !(assign.value() instanceof Expr.Int)
        && reads.getOrDefault(assign.variable(), 0) > 1;
  }

  @Override
  public Stmt statement(Stmt statement) {
    if (statement instanceof Stmt.Loop loop) {
      return loop(loop);
    } else if (statement instanceof Stmt.Block block) {
      return block(block.body(), block.origin());
    } else if (statement.is(Stmt.Opaque.Kind.LABEL)) {
      facts.clear();
    }
    List<Expr> expressions = operands(statement);
    if (statement instanceof Stmt.If branch) {
      return branch(branch, expressions.get(0));
    }
    Stmt rewritten = statement.with(expressions, statement.bodies());
    if (rewritten instanceof Stmt.Store store) {
      Variable scalar = Nodes.scalarAt(store.address(), store.value().type());
      rewritten = scalar == null ? store : new Stmt.Assign(scalar, store.value(), store.origin());
    }
    noteWrites(rewritten);
    if (rewritten instanceof Stmt.Assign assign) {
      learn(assign.variable(), assign.value());
      // After t = i + 1; i = t; the value of t is best known as that of i.
      if (statement.expressions().get(0) instanceof Expr.Read copied
          && !(assign.value() instanceof Expr.Read)
          && facts.of(copied.variable()) == null) {
        learn(copied.variable(), new Expr.Read(assign.variable()));
      }
    }
    return rewritten;
  }

  /** A load stays before a call, even if it is one of its arguments. */
  private List<Expr> operands(Stmt statement) {
    List<Expr> expressions = new ArrayList<>();
    for (Expr expression : statement.expressions()) {
      boolean isCall = expression instanceof Expr.Call || expression instanceof Expr.Opaque;
      boolean quiet = Nodes.isQuiet(expression);
      for (Expr inner :
          quiet ? List.<Expr>of() : isCall ? expression.operands() : List.of(expression)) {
        if (!Nodes.isQuiet(inner)) {
          facts.changeMemory();
        }
      }
      expressions.add(expression(expression));
      if (!quiet) {
        facts.changeMemory();
      }
    }
    return expressions;
  }

  private void noteWrites(Stmt statement) {
    Variable target =
        statement instanceof Stmt.Assign assign
            ? assign.variable()
            : statement instanceof Stmt.Declare declare ? declare.variable() : null;
    if (target != null) {
      facts.change(target);
    }
    // A load may have come from an array whose address goes nowhere else.
    if (statement instanceof Stmt.Store
        || statement instanceof Stmt.Opaque
        || (target != null && (target.type() == Type.OPAQUE || usage.isExposed(target)))) {
      facts.changeMemory();
    }
  }

  private void learn(Variable variable, Expr value) {
    if (usage.isExposed(variable) || !Nodes.isQuiet(value)) {
      return;
    }
    List<Expr> nodes = Nodes.expressions(value);
    List<Variable> operands = new ArrayList<>();
    boolean loads = false;
    boolean costly = false;
    for (Expr node : nodes) {
      if (node instanceof Expr.Read read) {
        operands.add(read.variable());
        loads |= usage.isExposed(read.variable());
      } else if (!node.operands().isEmpty()) {
        loads |=
            node instanceof Expr.Load || (node instanceof Expr.Call call && call.readsMemory());
        costly |=
            (node instanceof Expr.Call call && !ArrayIndex.matches(call))
                || (node.type().isFloating() && !(node instanceof Expr.Load));
      }
    }
    // The compiler of the new code merges repeated loads, and addresses are worked out anew.
    boolean cheap = !costly && nodes.size() <= MAX_CHEAP_SIZE;
    if (cheap || (reads.getOrDefault(variable, 0) == 1 && nodes.size() <= MAX_SIZE)) {
      facts.learn(variable, value, operands, loads, depth, conditions);
    }
  }

  private Stmt block(List<Stmt> body, Origin origin) {
    boolean wasInCallee = inCallee;
    inCallee |= origin.inlined();
    Stmt block = new Stmt.Block(statements(body), origin);
    inCallee = wasInCallee;
    return block;
  }

  private Stmt branch(Stmt.If branch, Expr condition) {
    if (condition instanceof Expr.Int truth) {
      boolean holds = truth.value().signum() != 0;
      List<Stmt> dead = holds ? branch.whenFalse() : branch.whenTrue();
      // Each of the user's loops gets a report, even a dead one.
      if (!Jumps.holdsLabel(dead) && (inCallee || !Nodes.holdLoop(dead))) {
        return block(holds ? branch.whenTrue() : branch.whenFalse(), branch.origin());
      }
    }
    List<List<Stmt>> sides = new ArrayList<>();
    List<Variable> changed = new ArrayList<>();
    for (List<Stmt> side : branch.bodies()) {
      int mark = facts.mark();
      conditions++;
      sides.add(statements(side));
      conditions--;
      List<Variable> own = facts.undo(mark);
      if (!Jumps.neverEnds(side) || Jumps.holdsLabel(side)) {
        changed.addAll(own);
      }
    }
    for (Variable variable : changed) {
      facts.change(variable);
    }
    return branch.with(List.of(condition), sides);
  }

  private Stmt loop(Stmt.Loop loop) {
    int start = facts.mark();
    List<Stmt> inside = Nodes.statements(loop.trip());
    int outerDepth = ownDepth;
    // What the setup reads is an input of the loop, so it counts as inside.
    ownDepth = inCallee ? ownDepth : depth + 1;
    depth++;
    List<Stmt> setup = setup(loop, inside);
    noteAllWrites(inside, loop.condition());
    int head = facts.mark();
    List<Stmt> test = loop.bodyFirst() ? List.of() : statements(loop.test());
    Expr condition = loop.bodyFirst() ? loop.condition() : operands(loop).get(0);
    List<Stmt> body = statements(loop.body());
    List<Stmt> step = statements(loop.step());
    if (loop.bodyFirst()) {
      // The condition is to be on the counters as the step leaves them.
      facts.forgetSince(step.isEmpty() ? facts.mark() : head);
      test = statements(loop.test());
      condition = operands(loop).get(0);
    }
    facts.forgetSince(start);
    depth--;
    ownDepth = outerDepth;
    loopsSeen += inCallee ? 0 : 1;
    return loop.with(List.of(condition), List.of(setup, test, body, step));
  }

  private List<Stmt> setup(Stmt.Loop loop, List<Stmt> inside) {
    List<Stmt> setup = new ArrayList<>();
    Set<Variable> started = Nodes.defined(loop.setup());
    for (Stmt statement : inside) {
      if (statement instanceof Stmt.Assign step && LoopForms.counts(step)) {
        Facts.Fact first = facts.of(step.variable());
        if (first != null
            && first.depth() == depth - 1
            && hasPlace(first)
            && started.add(step.variable())) {
          setup.add(new Stmt.Assign(step.variable(), first.value(), loop.origin()));
        }
      }
    }
    inSetup = true;
    setup.addAll(statements(loop.setup()));
    inSetup = false;
    return setup;
  }

  private boolean hasPlace(Facts.Fact first) {
    for (Variable operand : first.operands()) {
      if (operand.storage() == Variable.Storage.TEMPORARY && !inCallee) {
        return false;
      }
    }
    return true;
  }

  private void noteAllWrites(List<Stmt> inside, Expr condition) {
    boolean quiet = Nodes.isQuiet(condition);
    for (Stmt statement : inside) {
      noteWrites(statement);
      if (statement.is(Stmt.Opaque.Kind.LABEL)) {
        facts.clear();
      }
      for (Expr expression : statement.expressions()) {
        quiet = quiet && Nodes.isQuiet(expression);
      }
    }
    if (!quiet) {
      facts.changeMemory();
    }
  }
}
