package dev.polyhedra.codegen.lower.device;

import static dev.polyhedra.frontend.ir.Build.ONE;
import static dev.polyhedra.frontend.ir.Build.block;
import static dev.polyhedra.frontend.ir.Build.choose;
import static dev.polyhedra.frontend.ir.Build.define;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.times;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.guard.OverflowException;
import dev.polyhedra.codegen.lower.rewrite.Substitution;
import dev.polyhedra.codegen.lower.storage.Storage;
import dev.polyhedra.codegen.lower.tree.LoopExpressions;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.loops.Magnitude;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Parameter;
import dev.polyhedra.frontend.scop.Scop;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns loops over an array's elements into calls that list them for {@code gpu.c}. A loop along
 * the last subscript becomes one call, so the cost grows with the rows and not with the elements.
 */
final class ElementLists {
  /**
   * Makes the statement that lists the elements from {@code first} up to {@code last}, by a step.
   */
  interface Lister {
    Stmt list(Expr first, Expr last, Expr step);
  }

  /** The names of these loops alone, which may hide parameters that they do not use. */
  private final Arithmetic names = new Arithmetic();

  private final Map<String, Variable> counters = new HashMap<>();
  private final Arithmetic parameters;
  private final Storage storage;
  private final BigInteger magnitude;
  private final Lister lister;

  private ElementLists(
      Scop scop, Arithmetic arithmetic, LoopNode loops, Storage storage, Lister lister) {
    for (Parameter parameter : scop.parameters()) {
      String name = parameter.name();
      names.define(name, arithmetic.variable(name), arithmetic.magnitude(name));
    }
    this.parameters = arithmetic;
    this.storage = storage;
    this.magnitude = Magnitude.of(loops, names::magnitude);
    this.lister = lister;
    if (!Type.I64.holds(magnitude.shiftLeft(2))) {
      throw new OverflowException();
    }
  }

  /**
   * Lowers loops whose instances are elements. The code may run only once the array is known to fit
   * in memory, as nothing else keeps its offsets from overflowing.
   */
  static List<Stmt> lower(
      Scop scop, Arithmetic arithmetic, LoopNode loops, Storage storage, Lister lister) {
    return new ElementLists(scop, arithmetic, loops, storage, lister).code(loops);
  }

  private List<Stmt> code(LoopNode node) {
    if (node instanceof LoopNode.For loop) {
      return List.of(loop(loop));
    }
    if (node instanceof LoopNode.If branch) {
      Expr condition = LoopExpressions.lower(branch.condition(), names);
      List<Stmt> otherwise = branch.otherwise() == null ? List.of() : code(branch.otherwise());
      return List.of(choose(condition, code(branch.then()), otherwise));
    }
    if (node instanceof LoopNode.Let let) {
      Expr value = LoopExpressions.lower(let.value(), names);
      return List.of(let(counter(let.name()), value, code(let.body())));
    }
    if (node instanceof LoopNode.Instance element) {
      return List.of(lister.list(offset(element), offset(element), ONE));
    }
    List<Stmt> code = new ArrayList<>();
    for (LoopNode child : ((LoopNode.Block) node).children()) {
      code.addAll(code(child));
    }
    return code;
  }

  private Stmt loop(LoopNode.For loop) {
    Expr lower = LoopExpressions.lower(loop.lower(), names);
    Expr upper = LoopExpressions.lower(loop.upper(), names);
    Variable counter = counter(loop.counter());
    long step = loop.step().value().longValueExact();
    if (!(loop.body() instanceof LoopNode.Instance element && isRow(element, loop.counter()))) {
      List<Stmt> body = code(loop.body());
      return new Stmt.For(counter, lower, upper, step, Stmt.For.Mode.SERIAL, body, Origin.NONE);
    }
    Expr first = new Substitution(Map.of(counter, lower)).expression(offset(element));
    Expr last = new Substitution(Map.of(counter, upper)).expression(offset(element));
    return lister.list(
        first, last, times(number(step), storage.pitch(element.arguments().size() - 1)));
  }

  /** Returns whether the last subscript is the counter, and no other depends on it. */
  private static boolean isRow(LoopNode.Instance element, String counter) {
    Affine along = Affine.parameter(counter);
    int last = element.arguments().size() - 1;
    for (int d = 0; d < last; d++) {
      Affine subscript = LoopExpressions.linear(element.arguments().get(d));
      if (subscript == null || subscript.parameters().contains(counter)) {
        return false;
      }
    }
    return along.equals(LoopExpressions.linear(element.arguments().get(last)));
  }

  private Expr offset(LoopNode.Instance element) {
    List<Expr> subscripts = new ArrayList<>();
    for (int d = 0; d < element.arguments().size(); d++) {
      subscripts.add(LoopExpressions.lower(element.arguments().get(d), names));
    }
    return storage.position(subscripts, parameters);
  }

  private Variable counter(String name) {
    Variable counter = counters.get(name);
    if (counter == null) {
      counter = Variable.local(name, Type.I64);
      counters.put(name, counter);
      names.define(name, counter, magnitude);
    }
    return counter;
  }

  private static Stmt let(Variable variable, Expr value, List<Stmt> body) {
    List<Stmt> scope = new ArrayList<>();
    define(variable, value, scope);
    scope.addAll(body);
    return block(scope);
  }
}
