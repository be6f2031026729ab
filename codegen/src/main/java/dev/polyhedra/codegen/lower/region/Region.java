package dev.polyhedra.codegen.lower.region;

import dev.polyhedra.codegen.plan.Choice;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A region, outlined into functions of its live values that name nothing else of the user's.
 *
 * @param functions each before its callers, so the entry is the last
 * @param call the call of the entry, over the user's variables. It gives an index into {@code
 *     outcomes}: 0 if the new code has run, and any other if it has changed nothing, so that the
 *     original must run. A negated index means that other code has run in the original's place.
 * @param outcomes what the trace says for each result
 * @param assumptions what the entry tests
 * @param choice what the entry leaves open about tile sizes
 * @param offload the kernels that the functions launch, if any
 * @param watch the values that the running program watches, if any
 */
public record Region(
    List<IrFunction> functions,
    Expr.Call call,
    List<String> outcomes,
    List<String> assumptions,
    Choice choice,
    @Nullable Offload offload,
    @Nullable Watch watch) {
  /**
   * Ends the name of the function that holds the guard, if the entry only turns tiny calls away.
   */
  public static final String GUARDED = "_guarded";

  /** Ends the name of a function into which the C compiler is to inline all that it calls. */
  public static final String FLATTENED = "_tiny";

  /** Returns the function that {@link #call} calls. */
  public IrFunction entry() {
    return functions.get(functions.size() - 1);
  }

  /** Returns the functions with another name for the entry, so that a new one can call it. */
  public List<IrFunction> functionsWithEntry(String name) {
    List<IrFunction> renamed = new ArrayList<>(functions.subList(0, functions.size() - 1));
    renamed.add(
        new IrFunction(name, entry().parameters(), Type.I32, entry().body(), Position.NONE));
    return renamed;
  }

  /** Returns this region with other functions that do the same. */
  public Region with(List<IrFunction> others) {
    return new Region(others, call, outcomes, assumptions, choice, offload, watch);
  }

  /** Returns this region with the kernels that its functions launch. */
  public Region with(Offload kernels) {
    return new Region(functions, call, outcomes, assumptions, choice, kernels, watch);
  }
}
