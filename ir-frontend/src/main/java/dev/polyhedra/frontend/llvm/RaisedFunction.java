package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.detect.Detector;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.UnreadableFunction;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.llvm.syntax.Block;
import dev.polyhedra.frontend.llvm.syntax.Body;
import dev.polyhedra.frontend.passes.Liveness;
import dev.polyhedra.frontend.passes.simplify.LoopForms;
import dev.polyhedra.frontend.passes.simplify.Simplifier;
import dev.polyhedra.frontend.scop.Scop;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A function of an LLVM module in the IR, which knows where its SCoPs lie in the module. */
public final class RaisedFunction {
  private final LlvmUnit unit;
  private final Body body;
  private final IrFunction function;

  /** The same with its loops still left by {@code break}, which a callee's code may yet decide. */
  private final IrFunction flat;

  private final @Nullable Raising raising;
  private final @Nullable UnreadableFunction unreadable;
  private final IdentityHashMap<Scop, Boundary> boundaries = new IdentityHashMap<>();

  RaisedFunction(LlvmUnit unit, Raising raising) {
    this.unit = unit;
    this.body = raising.body();
    this.flat = Simplifier.apply(raising.function());
    if (!Liveness.isAffordable(flat)) {
      throw new CannotRaise(body.instructions().get(0), LlvmUnit.TOO_LARGE);
    }
    this.function = LoopForms.apply(flat);
    this.raising = raising;
    this.unreadable = null;
  }

  RaisedFunction(LlvmUnit unit, Body body, UnreadableFunction unreadable) {
    this.unit = unit;
    this.body = body;
    this.function =
        new IrFunction(unreadable.name(), List.of(), Type.VOID, List.of(), unreadable.where());
    this.flat = function;
    this.raising = null;
    this.unreadable = unreadable;
  }

  /** Returns the function with its calls, under its name in the source. */
  public IrFunction function() {
    return function;
  }

  /** Returns the code that boundaries refer to. */
  public Body body() {
    return body;
  }

  /** Returns why the function is left as it is, or null if it has been raised. */
  public @Nullable UnreadableFunction unreadable() {
    return unreadable;
  }

  /** Looks through the calls in the function's loops, and finds its SCoPs. */
  public Detector detect() {
    IrFunction expanded =
        hasCalls() ? LoopForms.apply(Simplifier.apply(unit.inliner().apply(flat))) : function;
    return Detector.detect(expanded, function, false);
  }

  /** Returns the blocks of one of the function's own loops, with those of flang's copies of it. */
  public Set<Block> blocksOf(Origin loop) {
    Graph graph = Objects.requireNonNull(raising).graph();
    return Objects.requireNonNull(graph.nodes.get(loop.firstToken()).loop).blocks(graph.nodes);
  }

  private boolean hasCalls() {
    for (Expr node : Nodes.expressions(function.body())) {
      if (node instanceof Expr.Call call && !call.external()) {
        return true;
      }
    }
    return false;
  }

  /** Says why new code cannot take the place of a SCoP, or returns the empty string if it can. */
  public String obstacle(Scop scop) {
    try {
      boundary(scop);
      return "";
    } catch (Boundaries.NoBoundary e) {
      return e.problem;
    }
  }

  /** Returns where a SCoP that has no {@link #obstacle} lies. */
  public Boundary boundary(Scop scop) {
    Boundary boundary = boundaries.get(scop);
    if (boundary == null) {
      boundary = find(scop.replaced(), Boundaries.outputs(scop));
      boundaries.put(scop, boundary);
    }
    return boundary;
  }

  /**
   * Returns where some neighbouring loops lie, or null if new code cannot take their place.
   *
   * @param outputs the scalars that the new code leaves as the loops would
   */
  public @Nullable Boundary boundary(List<Stmt> loops, Set<Variable> outputs) {
    try {
      return find(loops, outputs);
    } catch (Boundaries.NoBoundary e) {
      return null;
    }
  }

  private Boundary find(List<Stmt> loops, Set<Variable> outputs) {
    return new Boundaries(unit, Objects.requireNonNull(raising), loops, outputs).find();
  }
}
