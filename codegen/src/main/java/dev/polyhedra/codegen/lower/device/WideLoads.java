package dev.polyhedra.codegen.lower.device;

import static dev.polyhedra.frontend.ir.Build.declare;
import static dev.polyhedra.frontend.ir.Build.element;
import static dev.polyhedra.frontend.ir.Build.number;

import dev.polyhedra.codegen.gpu.promote.Layout;
import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Turns the loads of neighbouring elements of a packed buffer into one load of their vector, which
 * goes before the first of them. No load leaves a loop. It leaves a condition if it surely stays in
 * its buffer, all of which has a value.
 */
final class WideLoads extends Rewriter {
  /** The vector that starts so many elements after an aligned address. */
  private record Vector(Expr.Index base, long first, int width) {}

  private final Map<Expr, Layout> layouts;
  private final Intervals intervals;

  /**
   * Prepares the pass.
   *
   * @param layouts those of buffers that the code does not write, by their starts
   * @param intervals knows the threads' indices
   */
  WideLoads(Map<Expr, Layout> layouts, Intervals intervals) {
    this.layouts = layouts;
    this.intervals = intervals;
  }

  /**
   * Returns the address of a place in a buffer. If its place in its vector is constant, it has the
   * form that this pass looks for: a constant index on an aligned address.
   */
  static Expr address(Expr base, Type element, int width, Affine place, Arithmetic arithmetic) {
    Affine constant = Affine.constant(place.constantTerm());
    Affine rest = place.minus(constant);

    return width > 1 && rest.modulo(width).equals(Affine.ZERO)
        ? element(
            element(base, arithmetic.of(rest), element.bytes()),
            arithmetic.of(constant),
            element.bytes())
        : element(base, arithmetic.of(place), element.bytes());
  }

  @Override
  public Stmt statement(Stmt statement) {
    if (statement instanceof Stmt.For loop) {
      intervals.limit(loop.counter(), loop.lower(), loop.upper());
    }
    return super.statement(statement);
  }

  @Override
  public List<Stmt> statements(List<Stmt> statements) {
    Map<Vector, Set<Expr>> users = new HashMap<>();
    for (Stmt statement : statements) {
      for (Expr load : movableLoads(statement)) {
        users.computeIfAbsent(vectorOf(load), vector -> new HashSet<>()).add(load);
      }
    }
    Map<Vector, List<Variable>> loaded = new HashMap<>();
    Rewriter fromRegisters =
        new Rewriter() {
          @Override
          public Expr expression(Expr expression) {
            List<Variable> elements =
                isPacked(expression) ? loaded.get(vectorOf(expression)) : null;
            return elements == null
                ? super.expression(expression)
                : new Expr.Read(elements.get(Math.floorMod(offset(expression), elements.size())));
          }
        };
    List<Stmt> code = new ArrayList<>();
    for (Stmt statement : statements) {
      for (Expr load : movableLoads(statement)) {
        Vector vector = vectorOf(load);
        if (users.getOrDefault(vector, Set.of()).size() > 1 && !loaded.containsKey(vector)) {
          loaded.put(vector, load(vector, load.type(), code));
        }
      }
      code.add(statement(fromRegisters.statement(statement)));
    }
    return code;
  }

  private static List<Variable> load(Vector vector, Type element, List<Stmt> code) {
    List<Variable> elements = new ArrayList<>();
    for (int e = 0; e < vector.width; e++) {
      elements.add(Variable.local("operand", element));
      code.add(declare(elements.get(e)));
    }
    Expr address = element(vector.base, number(vector.first), element.bytes());
    code.add(new Stmt.LoadWide(elements, address, Origin.NONE));
    return elements;
  }

  /** Returns the loads of a statement that may come before it. */
  private List<Expr> movableLoads(Stmt statement) {
    List<Expr> loads = new ArrayList<>();
    if (statement instanceof Stmt.Block || statement instanceof Stmt.If) {
      for (List<Stmt> body : statement.bodies()) {
        for (Stmt inner : body) {
          loads.addAll(movableLoads(inner));
        }
      }
      Set<Variable> defined = Nodes.defined(List.of(statement));
      loads.removeIf(load -> !Collections.disjoint(defined, Nodes.used(Nodes.expressions(load))));
      loads.removeIf(load -> statement instanceof Stmt.If && !staysInBuffer(vectorOf(load)));
    }
    for (Expr expression : statement.expressions()) {
      loads.addAll(Nodes.expressions(expression));
    }
    loads.removeIf(load -> !isPacked(load));
    return loads;
  }

  private boolean isPacked(Expr expression) {
    return expression instanceof Expr.Load load
        && load.address() instanceof Expr.Index element
        && element.base() instanceof Expr.Index aligned
        && layouts.containsKey(aligned.base());
  }

  private boolean staysInBuffer(Vector vector) {
    long last = layout(vector.base).size() - vector.width;
    return intervals.isWithin(vector.base.index(), -vector.first, last - vector.first);
  }

  private Layout layout(Expr.Index aligned) {
    return Objects.requireNonNull(layouts.get(aligned.base()));
  }

  private Vector vectorOf(Expr load) {
    Expr.Index base = (Expr.Index) ((Expr.Index) ((Expr.Load) load).address()).base();
    int width = layout(base).width();
    return new Vector(base, offset(load) - Math.floorMod(offset(load), width), width);
  }

  private static long offset(Expr load) {
    return ((Expr.Int) ((Expr.Index) ((Expr.Load) load).address()).index()).value().longValue();
  }
}
