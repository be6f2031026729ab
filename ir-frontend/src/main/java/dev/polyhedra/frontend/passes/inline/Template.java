package dev.polyhedra.frontend.passes.inline;

import dev.polyhedra.frontend.ir.CallFacts;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Normaliser;
import dev.polyhedra.frontend.passes.Usage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A function in the form in which it takes the place of calls: it runs to the end of its body. */
final class Template {
  /** The most statements and expressions in a function, before and after it is prepared. */
  static final int MAX_SIZE = 3000;

  /** Why it does not take the place of any call, if it does not. */
  final @Nullable Obstacle obstacle;

  /** Whether the function could be declared {@code const}. */
  final boolean isConst;

  /** Whether it ends the program, as a wrapper of {@code exit} does. */
  boolean neverReturns;

  final int size;

  /** The global variables and the functions that new code would have to name. */
  final Set<String> names = new LinkedHashSet<>();

  private final IrFunction function;
  private final Variable result;
  private final Set<Variable> fixedParameters = new HashSet<>();
  private final @Nullable Expr formula;

  private Template(
      IrFunction function, Variable result, @Nullable Obstacle obstacle, boolean isConst) {
    this.isConst = isConst;
    this.function = function;
    this.result = result;
    this.obstacle = obstacle;
    List<Expr> nodes = Nodes.expressions(function.body());
    this.size = Nodes.statements(function.body()).size() + nodes.size();
    this.formula = SingleExpression.of(function, result);
    Usage usage = new Usage(function);
    for (Variable parameter : function.parameters()) {
      if (usage.isFixedParameter(parameter) && !parameter.is(Variable.Trait.VOLATILE)) {
        fixedParameters.add(parameter);
      }
    }
    for (Variable variable : Nodes.named(function.body())) {
      if (variable.isGlobal()) {
        names.add(variable.name());
      }
    }
    for (Expr node : nodes) {
      if (node instanceof Expr.Call call
          && !call.external()
          && call.facts().purity() != CallFacts.Purity.NONE) {
        names.add(call.function());
      }
    }
  }

  /** Takes a function that has no {@link Obstacle}. */
  static Template of(IrFunction function, boolean isConst) {
    Variable result = resultOf(function);
    List<Stmt> body = Returns.remove(Normaliser.apply(function).body(), result);
    return new Template(function.withBody(body), result, null, isConst);
  }

  static Template unusable(IrFunction function, Obstacle obstacle, boolean isConst) {
    return new Template(function.withBody(List.of()), resultOf(function), obstacle, isConst);
  }

  static Template fatal(IrFunction function, Obstacle obstacle) {
    Template template = unusable(function, obstacle, false);
    template.neverReturns = true;
    return template;
  }

  private static Variable resultOf(IrFunction function) {
    return new Variable(function.name(), function.result(), Variable.Storage.TEMPORARY);
  }

  /**
   * Returns a call's arguments in the types of the parameters, or null if they do not fit. Without
   * a prototype, narrow values travel promoted.
   */
  @Nullable List<Expr> arguments(Expr.Call call) {
    List<Variable> parameters = function.parameters();
    if (call.type() != function.result() || call.arguments().size() != parameters.size()) {
      return null;
    }
    List<Expr> arguments = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      Type wanted = parameters.get(arguments.size()).type();
      Type promoted =
          wanted == Type.F32
              ? Type.F64
              : wanted.isInteger() && wanted.bytes() < 4 ? Type.I32 : wanted;
      if (argument.type() != wanted && argument.type() != promoted) {
        return null;
      }
      arguments.add(Expr.convert(wanted, argument));
    }
    return arguments;
  }

  boolean holdsLoop() {
    return Nodes.holdLoop(function.body());
  }

  /** Returns whether the body has a loop that does not plainly count. */
  boolean searches() {
    for (Stmt statement : Nodes.statements(function.body())) {
      if (statement instanceof Stmt.Break
          || (statement instanceof Stmt.Loop loop && loop.step().isEmpty())) {
        return true;
      }
    }
    return false;
  }

  /** Returns one expression that does all that a call does, if there is a good one. */
  @Nullable Expr formula(List<Expr> arguments) {
    return formula == null
        ? null
        : SingleExpression.apply(formula, function.parameters(), arguments);
  }

  /**
   * The function's body, with variables of its own.
   *
   * @param setup gives the parameters their values
   * @param result has the function's value after the body
   */
  record Instance(List<Stmt> setup, List<Stmt> body, Variable result) {}

  /** Returns a copy for a call in the statement that has that origin. */
  Instance instantiate(List<Expr> arguments, Origin site) {
    Copier copier = new Copier();
    List<Stmt> setup = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Variable parameter = function.parameters().get(i);
      Expr argument = arguments.get(i);
      if (fixedParameters.contains(parameter) && isFixedAddress(argument)) {
        copier.values.put(parameter, argument);
      } else {
        setup.add(new Stmt.Declare(copier.own(parameter), site));
        setup.add(new Stmt.Assign(copier.own(parameter), argument, site));
      }
    }
    return new Instance(setup, copier.statements(function.body()), copier.own(result));
  }

  static boolean isFixedAddress(Expr value) {
    for (Expr node : Nodes.expressions(value)) {
      if (!(node instanceof Expr.AddressOf
          || node instanceof Expr.Index
          || node instanceof Expr.Int)) {
        return false;
      }
    }
    return value.type() == Type.POINTER;
  }

  /** Gives a copy new variables. They lose {@code restrict}, which holds only within one call. */
  private static final class Copier extends Rewriter {
    private final Map<Variable, Variable> copies = new HashMap<>();
    private final Map<Variable, Expr> values = new HashMap<>();

    Variable own(Variable variable) {
      Variable copy = variable.isGlobal() ? variable : copies.get(variable);
      if (copy == null) {
        copy = variable.namesake();
        if (variable.is(Variable.Trait.VOLATILE)) {
          copy.mark(Variable.Trait.VOLATILE);
        }
        if (variable.is(Variable.Trait.HIDDEN_USES)) {
          copy.mark(Variable.Trait.HIDDEN_USES);
        }
        copies.put(variable, copy);
      }
      return copy;
    }

    @Override
    public Expr expression(Expr expression) {
      if (expression instanceof Expr.Read read) {
        Expr value = values.get(read.variable());
        return value != null ? value : new Expr.Read(own(read.variable()));
      }
      return expression instanceof Expr.AddressOf address
          ? new Expr.AddressOf(own(address.variable()))
          : super.expression(expression);
    }

    @Override
    public Stmt statement(Stmt statement) {
      Stmt copy = super.statement(statement);
      if (copy instanceof Stmt.Assign assign) {
        return new Stmt.Assign(own(assign.variable()), assign.value(), assign.origin());
      } else if (copy instanceof Stmt.Declare old) {
        return new Stmt.Declare(
            own(old.variable()), old.extents(), old.elementBytes(), old.origin());
      } else if (copy instanceof Stmt.Loop loop && loop.forall() != null) {
        List<Variable> privates = new ArrayList<>();
        for (Variable variable : loop.forall().privates()) {
          privates.add(own(variable));
        }
        return loop.with(loop.forall().withPrivates(privates));
      }
      return copy;
    }
  }
}
