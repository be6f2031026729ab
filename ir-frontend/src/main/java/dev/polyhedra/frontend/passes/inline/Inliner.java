package dev.polyhedra.frontend.passes.inline;

import dev.polyhedra.frontend.ir.ArrayIndex;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.passes.Normaliser;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks through the calls in loops, and splits structures and complex numbers into scalars.
 *
 * <p>The result serves to find SCoPs. The source itself keeps its calls, as the fallback, so what
 * comes from a callee has no text that could be replaced by itself: see {@code Origin.inlined}.
 *
 * <p>Each callee is prepared once, with all of its own calls looked through.
 */
public final class Inliner {
  private static final int MAX_DEPTH = 16;

  private final Callees callees;
  private final Map<String, Template> templates = new HashMap<>();
  private final Set<String> open = new HashSet<>();

  /** Makes the pass for the functions of one source. */
  public Inliner(Callees callees) {
    this.callees = callees;
  }

  /** Returns a function with the same meaning, and with the same loops outside of other loops. */
  public IrFunction apply(IrFunction function) {
    return Expansion.inLoops(function, this, callees);
  }

  /**
   * As {@link #apply}, but also looks through calls outside of loops that may be the stages of a
   * pipeline. Their loops are in blocks whose origins are inlined.
   */
  public IrFunction applyWithChains(IrFunction function) {
    return Expansion.inLoopsAndChains(function, this, callees);
  }

  /** Returns the body of the function that is called: nothing if it has none. */
  List<Stmt> bodyAsWritten(Expr.Call call) {
    IrFunction function = callees.definition(call.function());
    return function == null ? List.of() : function.body();
  }

  /** Returns what can take the place of a call, or null if the function has no body. */
  @Nullable Template template(Expr.Call call) {
    if (call.external() || ArrayIndex.matches(call)) {
      return null;
    }
    String name = call.function();
    Template template = templates.get(name);
    IrFunction function = callees.definition(name);
    if (template != null || function == null) {
      return template;
    } else if (open.contains(name)) {
      return Template.unusable(function, new Obstacle("which is recursive"), false);
    } else if (open.size() >= MAX_DEPTH) {
      return Template.unusable(
          function, new Obstacle("which is more than " + MAX_DEPTH + " calls deep"), false);
    }
    open.add(name);
    try {
      template = prepare(function);
    } finally {
      open.remove(name);
    }
    templates.put(name, template);
    return template;
  }

  /** Returns whether a call is of a function whose body shows that it never comes back. */
  boolean neverReturns(Expr value) {
    Template template = value instanceof Expr.Call call ? template(call) : null;
    return template != null && template.neverReturns;
  }

  private Template prepare(IrFunction function) {
    String linkage = callees.obstacle(function.name());
    if (!linkage.isEmpty()) {
      return Template.unusable(function, new Obstacle(linkage), false);
    }
    boolean isConst = Constness.holds(function, this);
    Obstacle obstacle = Obstacle.in(function, this);
    if (obstacle != null) {
      return Obstacle.dies(function.body(), this)
          ? Template.fatal(function, obstacle)
          : Template.unusable(function, obstacle, isConst);
    }
    IrFunction expanded = callees.simplified(Expansion.everywhere(function, this));
    // That is how people mark a kernel, which should keep its own code, thresholds and trace.
    return callees.isKeptApart(function.name()) && Nodes.holdLoop(Normaliser.apply(expanded).body())
        ? Template.unusable(function, new Obstacle("which is noinline and has loops"), isConst)
        : Template.of(expanded, isConst);
  }
}
