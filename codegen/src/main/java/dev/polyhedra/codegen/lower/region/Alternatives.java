package dev.polyhedra.codegen.lower.region;

import static dev.polyhedra.frontend.ir.Build.call;
import static dev.polyhedra.frontend.ir.Build.equal;
import static dev.polyhedra.frontend.ir.Build.returning;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins a region's code for a GPU and that for the CPU under one entry. */
public final class Alternatives {
  private final List<IrFunction> functions = new ArrayList<>();
  private final List<Variable> parameters = new ArrayList<>();
  private final List<Expr> arguments = new ArrayList<>();

  /**
   * Returns a region that tries the GPU, and then the CPU. Both have the name that it takes over.
   * Its outcomes are the CPU's, whose guard fails for the same causes.
   */
  public static Region inTurn(Region onGpu, Region onCpu) {
    Alternatives both = new Alternatives();
    Expr success = Expr.integer(Type.I32, 0);
    Expr ran = equal(both.include(onGpu, "_gpu"), success);
    Expr outcome = new Expr.Select(ran, success, both.include(onCpu, "_cpu"));
    return both.as(onCpu, outcome, onGpu.offload());
  }

  /** Returns the whole, which takes over the name and the outcomes of one of its regions. */
  Region as(Region model, Expr outcome, @Nullable Offload offload) {
    String name = model.call().function();
    List<Stmt> body = List.of(returning(outcome));
    add(new IrFunction(name, parameters, Type.I32, body, Position.NONE));
    Expr.Call call = call(Type.I32, name, arguments);
    return new Region(
        functions, call, model.outcomes(), model.assumptions(), model.choice(), offload, null);
  }

  void add(IrFunction function) {
    functions.add(function);
  }

  /** Adds a region's functions, with a suffix on its entry, and returns the call of that. */
  Expr.Call include(Region region, String suffix) {
    IrFunction entry = region.entry();
    String name = entry.name() + suffix;
    functions.addAll(region.functionsWithEntry(name));
    List<Expr> passed = new ArrayList<>();
    for (int p = 0; p < entry.parameters().size(); p++) {
      Expr argument = region.call().arguments().get(p);
      if (!arguments.contains(argument)) {
        arguments.add(argument);
        parameters.add(Variable.local(entry.parameters().get(p).name(), argument.type()));
      }
      passed.add(new Expr.Read(parameters.get(arguments.indexOf(argument))));
    }
    return call(Type.I32, name, passed);
  }
}
