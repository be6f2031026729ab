package dev.polyhedra.frontend.passes.inline;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns a function that only computes a value into one expression, so that a call in a bound, a
 * condition or a subscript looks as if it had been a macro.
 */
final class SingleExpression extends Rewriter {
  private static final int MAX_NODES = 200;

  private final Map<Variable, Expr> values;
  private boolean failed;

  private SingleExpression(Map<Variable, Expr> values) {
    this.values = values;
  }

  /** Returns the last value of {@code result} in terms of the parameters, if there is one. */
  static @Nullable Expr of(IrFunction function, Variable result) {
    SingleExpression formulas = new SingleExpression(new HashMap<>());
    for (Variable parameter : function.parameters()) {
      formulas.values.put(parameter, new Expr.Read(parameter));
    }
    formulas.run(function.body());
    Expr value = formulas.failed ? null : formulas.values.get(result);
    return value != null && isCheap(value) ? value : null;
  }

  /** Returns a formula at some arguments, unless that would repeat or drop what matters. */
  static @Nullable Expr apply(Expr formula, List<Variable> parameters, List<Expr> arguments) {
    Map<Variable, Expr> values = new HashMap<>();
    for (int i = 0; i < parameters.size(); i++) {
      if (!Nodes.isQuiet(arguments.get(i))) {
        return null;
      }
      values.put(parameters.get(i), arguments.get(i));
    }
    Expr value = new SingleExpression(values).expression(formula);
    return isCheap(value) ? value : null;
  }

  /** A value that is used twice is one object, so that repeated floating work shows. */
  private static boolean isCheap(Expr value) {
    List<Expr> nodes = Nodes.expressions(value);
    IdentityHashMap<Expr, Expr> seen = new IdentityHashMap<>();
    for (Expr node : nodes) {
      boolean costly =
          node instanceof Expr.Call || (node instanceof Expr.Binary && node.type().isFloating());
      if (costly && seen.put(node, node) != null) {
        return false;
      }
    }
    return nodes.size() <= MAX_NODES;
  }

  private void run(List<Stmt> code) {
    for (Stmt statement : code) {
      if (failed) {
        return;
      } else if (statement instanceof Stmt.Assign assign) {
        Variable variable = assign.variable();
        failed = variable.isGlobal() || variable.is(Variable.Trait.VOLATILE);
        define(variable, evaluate(assign.value()));
      } else if (statement instanceof Stmt.If branch) {
        branch(branch);
      } else if (statement instanceof Stmt.Block block) {
        run(block.body());
      } else {
        failed = !(statement instanceof Stmt.Declare declare && declare.extents().isEmpty());
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // a side that leaves a variable alone keeps its value
  private void branch(Stmt.If branch) {
    Expr condition = evaluate(branch.condition());
    SingleExpression otherwise = new SingleExpression(new HashMap<>(values));
    run(branch.whenTrue());
    otherwise.run(branch.whenFalse());
    failed |= otherwise.failed;
    values.keySet().retainAll(otherwise.values.keySet());
    for (Map.Entry<Variable, Expr> entry : otherwise.values.entrySet()) {
      Expr first = values.get(entry.getKey());
      if (first != null && first != entry.getValue()) {
        define(entry.getKey(), new Expr.Select(condition, first, entry.getValue()));
      }
    }
  }

  private void define(Variable variable, Expr value) {
    failed |= Nodes.expressions(value).size() > MAX_NODES;
    values.put(variable, value);
  }

  private Expr evaluate(Expr expression) {
    failed |= !Nodes.isQuiet(expression);
    return expression(expression);
  }

  @Override
  public Expr expression(Expr expression) {
    if (expression instanceof Expr.Read read && !read.variable().isGlobal()) {
      failed |= !values.containsKey(read.variable());
      return values.getOrDefault(read.variable(), read);
    }
    failed |= expression instanceof Expr.AddressOf address && !address.variable().isGlobal();
    return super.expression(expression);
  }
}
