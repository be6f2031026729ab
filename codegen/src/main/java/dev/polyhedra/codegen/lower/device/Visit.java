package dev.polyhedra.codegen.lower.device;

import static dev.polyhedra.frontend.ir.Build.call;
import static dev.polyhedra.frontend.ir.Build.define;
import static dev.polyhedra.frontend.ir.Build.equal;
import static dev.polyhedra.frontend.ir.Build.evaluate;
import static dev.polyhedra.frontend.ir.Build.returning;
import static dev.polyhedra.frontend.ir.Build.when;

import dev.polyhedra.codegen.lower.region.Offload;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/** Writes the calls of {@code gpu.c} that make up one visit of a region to the GPU. */
final class Visit extends Rewriter {
  private static final String LIBRARY = "polyhedra_gpu_";

  private final Expr module;
  private final Variable state = Variable.local("gpu", Type.POINTER);

  /** {@code entry} is the name of the region. */
  Visit(String entry) {
    this.module = call(Type.POINTER, Offload.module(entry), List.of());
  }

  /** Returns the condition that so much work may be worth a visit. */
  Expr isWanted(Expr work) {
    return call(Type.BOOL, LIBRARY + "wanted", List.of(module, work));
  }

  /** Starts the visit, and returns the condition that this has failed. */
  Expr open(List<Stmt> code) {
    Expr opened = call(Type.POINTER, LIBRARY + "open", List.of(module));
    define(state, opened, code);
    return equal(new Expr.Read(state), Expr.integer(Type.POINTER, 0));
  }

  /** Returns the result of a step of the visit. */
  Expr ask(Type result, String step, Expr... arguments) {
    return inVisit(result, LIBRARY + step, List.of(arguments));
  }

  /** Returns a step that has no result. */
  Stmt tell(String step, Expr... arguments) {
    return evaluate(ask(Type.VOID, step, arguments));
  }

  /** Turns a launch into the call of its launcher. One that fails ends the function. */
  @Override
  public Stmt statement(Stmt statement) {
    if (!(statement instanceof Stmt.Launch launch)) {
      return super.statement(statement);
    }
    List<Expr> arguments = new ArrayList<>(launch.blocks());
    arguments.addAll(launch.call().arguments());
    Expr failed = new Expr.Not(inVisit(Type.BOOL, launch.call().function(), arguments));
    return when(failed, List.of(returning(null)));
  }

  private Expr inVisit(Type result, String function, List<Expr> arguments) {
    List<Expr> all = new ArrayList<>(List.of(new Expr.Read(state)));
    all.addAll(arguments);
    return call(result, function, all);
  }
}
