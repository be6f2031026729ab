package dev.polyhedra.codegen.lower.rewrite;

import static dev.polyhedra.frontend.ir.Build.block;
import static dev.polyhedra.frontend.ir.Build.call;
import static dev.polyhedra.frontend.ir.Build.evaluate;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.plan.Work;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Moves code into functions of the variables that it reads. */
public final class Outliner {
  private final String entry;
  private final Set<Variable> arrays;
  private final List<IrFunction> functions = new ArrayList<>();
  private int teams;
  private Expr threads = new Expr.Real(Type.F64, "0");
  private Expr cycles = threads;

  /** {@code arrays} are the pointers through which alone their elements are reached. */
  public Outliner(String entry, Set<Variable> arrays) {
    this.entry = entry;
    this.arrays = arrays;
  }

  /** Lets the forks take only as many threads as their work repays. */
  public void estimate(Work work, Arithmetic arithmetic) {
    if (work.isKnown()) {
      Expr needed = arithmetic.estimate(work.perThread());
      Expr repaid = new Expr.Binary(Operator.DIVIDE, arithmetic.estimate(work.shared()), needed);
      threads = new Expr.Binary(Operator.ADD, repaid, new Expr.Real(Type.F64, "0.001")); // never 0
      cycles = arithmetic.estimate(work.cycles());
    }
  }

  /** Returns the most threads that a fork would take, as an {@code int}. */
  public Expr mostThreads() {
    return call(Type.I32, Stmt.Fork.MOST_THREADS, List.of(threads, cycles));
  }

  /** Keeps the forks from here on to the calling thread, unless a condition holds. */
  public void forkOnlyIf(Expr condition) {
    threads = new Expr.Select(condition, threads, new Expr.Real(Type.F64, "1"));
  }

  /** Returns the functions so far, each before its callers. */
  public List<IrFunction> functions() {
    return functions;
  }

  /** Outlines code that one thread runs without waiting, so that its pointers are restricted. */
  public Expr.Call part(List<Stmt> body) {
    return outline(entry + "_part" + (functions.size() + 1), body, true);
  }

  /** Makes a part of code unless it sets a scalar from around it, or uses a local array. */
  public Stmt partIfSelfContained(List<Stmt> body) {
    Set<Variable> needed = Nodes.defined(body);
    for (Expr node : Nodes.expressions(body)) {
      if (node instanceof Expr.AddressOf address) {
        needed.add(address.variable());
      }
    }
    for (Stmt statement : Nodes.statements(body)) {
      if (statement instanceof Stmt.Declare declaration) {
        needed.remove(declaration.variable());
      }
    }
    if (needed.isEmpty()) {
      return evaluate(part(body));
    }
    return body.size() == 1 ? body.get(0) : block(body);
  }

  /** Outlines what a team runs. Its pointers are plain, as other threads write between barriers. */
  public Stmt fork(List<Stmt> body) {
    Expr.Call team = outline(entry + "_team" + (++teams == 1 ? "" : teams), body, false);
    return new Stmt.Fork(team, threads, cycles, Origin.NONE);
  }

  private Expr.Call outline(String name, List<Stmt> body, boolean restricts) {
    List<Variable> parameters = new ArrayList<>();
    List<Expr> arguments = new ArrayList<>();
    Map<Variable, Expr> inside = new HashMap<>();
    for (Variable variable : freeVariables(body)) {
      Variable parameter = Variable.local(variable.name(), variable.type());
      if (restricts && arrays.contains(variable)) {
        parameter.mark(Variable.Trait.RESTRICT);
      }
      parameters.add(parameter);
      arguments.add(new Expr.Read(variable));
      inside.put(variable, new Expr.Read(parameter));
    }
    List<Stmt> moved = new Substitution(inside).statements(body);
    functions.add(new IrFunction(name, parameters, Type.VOID, moved, Position.NONE));
    return call(Type.VOID, name, arguments);
  }

  /** Returns what the code reads without declaring it: numbers, and then pointers. */
  public static List<Variable> freeVariables(List<Stmt> body) {
    Set<Variable> read = new LinkedHashSet<>();
    for (Expr expression : Nodes.expressions(body)) {
      if (expression instanceof Expr.Read use) {
        read.add(use.variable());
      }
    }
    for (Stmt statement : Nodes.statements(body)) {
      if (statement instanceof Stmt.Declare declaration) {
        read.remove(declaration.variable());
      } else if (statement instanceof Stmt.For loop) {
        read.remove(loop.counter());
      } else if (statement instanceof Stmt.StridedFor loop) {
        read.remove(loop.counter());
      }
    }
    List<Variable> numbers = new ArrayList<>();
    List<Variable> pointers = new ArrayList<>();
    for (Variable variable : read) {
      (variable.type() == Type.POINTER ? pointers : numbers).add(variable);
    }
    numbers.addAll(pointers);
    return numbers;
  }
}
