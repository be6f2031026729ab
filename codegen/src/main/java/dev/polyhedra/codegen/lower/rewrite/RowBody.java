package dev.polyhedra.codegen.lower.rewrite;

import static dev.polyhedra.frontend.ir.Build.declare;
import static dev.polyhedra.frontend.ir.Build.minus;
import static dev.polyhedra.frontend.ir.Build.plus;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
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
import org.jspecify.annotations.Nullable;

/**
 * A vector loop in a form that suits explicit vectors: it sets some variables, and then stores one
 * element. Each of its accesses is to one steady element, or to consecutive ones.
 *
 * @param loop the whole, with a 64-bit counter
 * @param widest the type that decides the number of lanes
 * @param loaded the addresses of the loads
 */
record RowBody(
    Stmt.For loop, List<Stmt> preparation, Stmt.Store store, Type widest, Set<Expr> loaded) {
  /** The most nodes in a statement that is written out several times. */
  private static final int LARGEST = 1500;

  /**
   * Returns a loop in this form, or null if it has none.
   *
   * @param anyLoad whether the loads under conditions may be made without those
   */
  static @Nullable RowBody of(Stmt.For loop, boolean anyLoad) {
    if (loop.mode() != Stmt.For.Mode.VECTOR
        || loop.step() != 1
        || Nodes.expressions(loop.body()).size() > LARGEST) {
      return null;
    }
    List<Stmt> steps = withOneStore(withoutIndexVariables(loop));
    if (steps.isEmpty()) {
      return null;
    }
    Variable counter =
        loop.counter().type() == Type.I64 ? loop.counter() : Variable.local("column", Type.I64);
    Stmt.For plain =
        new Stmt.For(
            loop.counter(), loop.lower(), loop.upper(), 1, loop.mode(), steps, loop.origin());
    steps = new Consecutive(plain, counter).statements(steps);
    plain =
        new Stmt.For(
            counter,
            Expr.convert(Type.I64, loop.lower()),
            Expr.convert(Type.I64, loop.upper()),
            1,
            loop.mode(),
            steps,
            loop.origin());
    Check check = new Check(new LoopBody(plain), anyLoad);
    Stmt.Store store = (Stmt.Store) steps.get(steps.size() - 1);
    List<Stmt> preparation = steps.subList(0, steps.size() - 1);
    boolean suits =
        check.suits(preparation, true)
            && check.suits(store.value(), true)
            && check.body.isConsecutive(store.address(), store.value().type())
            && check.loaded.size() > 1
            && check.pays(store.value().type());
    return suits ? new RowBody(plain, preparation, store, check.widest, check.loaded) : null;
  }

  /** Writes out the variables that only name a steady or a rising integer. */
  private static List<Stmt> withoutIndexVariables(Stmt.For loop) {
    LoopBody body = new LoopBody(loop);
    List<Variable> assigned = new ArrayList<>();
    for (Stmt step : Nodes.statements(loop.body())) {
      if (step instanceof Stmt.Assign assign) {
        assigned.add(assign.variable());
      }
    }
    Map<Variable, Expr> values = new HashMap<>();
    Set<Variable> declared = new HashSet<>();
    List<Stmt> rest = new ArrayList<>();
    for (Stmt original : LoopBody.flattened(loop.body())) {
      Stmt step = new Substitution(values).statement(original);
      if (step instanceof Stmt.Assign assign
          && declared.contains(assign.variable())
          && assign.variable().type().isInteger()
          && Collections.frequency(assigned, assign.variable()) == 1
          && (body.isSteady(assign.value()) || body.risesAsAnIndex(assign.value()))) {
        values.put(assign.variable(), assign.value());
      } else {
        rest.add(step);
      }
      if (step instanceof Stmt.Declare declare) {
        declared.add(declare.variable());
      }
    }
    List<Stmt> steps = new ArrayList<>();
    for (Stmt step : rest) {
      if (!(step instanceof Stmt.Declare declare && values.containsKey(declare.variable()))) {
        steps.add(step);
      }
    }
    return steps;
  }

  /** Returns code that ends in its only store, by joining those of two branches; or else none. */
  private static List<Stmt> withOneStore(List<Stmt> code) {
    List<Stmt> steps = LoopBody.flattened(code);
    Stmt last = steps.isEmpty() ? null : steps.get(steps.size() - 1);
    if (!(last instanceof Stmt.If branch)) {
      return last instanceof Stmt.Store ? steps : List.of();
    }
    List<List<Stmt>> sides = new ArrayList<>();
    Stmt.Store joined = null;
    for (List<Stmt> original : branch.bodies()) {
      List<Stmt> side = withOneStore(original);
      if (side.isEmpty()) {
        return side;
      }
      Stmt.Store store = (Stmt.Store) side.remove(side.size() - 1);
      if (joined == null) {
        joined =
            new Stmt.Store(
                store.address(),
                new Expr.Read(Variable.local("chosen", store.value().type())),
                store.origin());
      } else if (!joined.address().equals(store.address())) {
        return List.of();
      }
      side.add(
          new Stmt.Assign(((Expr.Read) joined.value()).variable(), store.value(), store.origin()));
      sides.add(side);
    }
    Variable chosen = ((Expr.Read) Objects.requireNonNull(joined).value()).variable();
    steps.set(steps.size() - 1, declare(chosen));
    steps.addAll(List.of(branch.with(branch.expressions(), sides), joined));
    return steps;
  }

  /** Writes each rising subscript as its first value, plus how far a 64-bit counter has come. */
  private static final class Consecutive extends Rewriter {
    private final Stmt.For loop;
    private final LoopBody body;
    private final Expr counter;

    Consecutive(Stmt.For loop, Variable counter) {
      this.loop = loop;
      this.body = new LoopBody(loop);
      this.counter = new Expr.Read(counter);
    }

    @Override
    public Expr expression(Expr expression) {
      if (expression instanceof Expr.Read read && read.variable().equals(loop.counter())) {
        return Expr.convert(read.type(), counter);
      }
      if (!(expression instanceof Expr.Index element)
          || !element.extents().isEmpty()
          || !body.risesAsAnIndex(element.index())
          || (loop.counter().type() == Type.I64 && body.rises(element.index()))) {
        return super.expression(expression);
      }
      Expr first =
          new Substitution(Map.of(loop.counter(), loop.lower())).expression(element.index());
      Expr atZero = minus(Expr.convert(Type.I64, first), Expr.convert(Type.I64, loop.lower()));
      return element.withOperands(List.of(expression(element.base()), plus(atZero, counter)));
    }
  }

  /** Goes over the values in a body. */
  private static final class Check {
    final LoopBody body;
    final Set<Expr> loaded = new HashSet<>();
    Type widest = Type.U8;
    private final boolean anyLoad;
    private final Set<Variable> own = new HashSet<>();
    private boolean chooses;

    Check(LoopBody body, boolean anyLoad) {
      this.body = body;
      this.anyLoad = anyLoad;
    }

    boolean suits(List<Stmt> steps, boolean isCertain) {
      for (Stmt step : steps) {
        boolean suits;
        if (step instanceof Stmt.Declare declare) {
          suits = declare.extents().isEmpty();
          own.add(declare.variable());
        } else if (step instanceof Stmt.Assign assign) {
          suits = own.contains(assign.variable()) && suits(assign.value(), isCertain);
        } else if (step instanceof Stmt.If branch) {
          suits =
              suits(branch.condition(), isCertain)
                  && suits(branch.whenTrue(), false)
                  && suits(branch.whenFalse(), false);
        } else {
          suits = step instanceof Stmt.Block block && suits(block.body(), isCertain);
        }
        if (!suits) {
          return false;
        }
      }
      return true;
    }

    boolean suits(Expr value, boolean isCertain) {
      Type type = value.type();
      boolean isSteady = body.isSteady(value);
      widest = !isSteady && type.bytes() > widest.bytes() ? type : widest;
      if (value instanceof Expr.Load load) {
        chooses |= !isCertain;
        boolean isSafe = isCertain || anyLoad || loaded.contains(load.address());
        loaded.add(load.address());
        return isSafe && (isSteady || body.isConsecutive(load.address(), type));
      }
      int eager = Nodes.eagerOperands(value).size();
      for (int k = 0; k < value.operands().size(); k++) {
        if (!suits(value.operands().get(k), isCertain && k < eager)) {
          return false;
        }
      }
      boolean divides =
          value instanceof Expr.Binary binary
              && type.isInteger()
              && !(binary.right() instanceof Expr.Int)
              && (binary.operator() == Operator.DIVIDE || binary.operator() == Operator.REMAINDER);
      return !(value instanceof Expr.Call) && (isSteady || !divides);
    }

    /** A compiler narrows the sums of small integers, and so is better at them if it can be. */
    boolean pays(Type stored) {
      boolean fits = widest.bytes() <= Long.BYTES && stored.isArithmetic() && stored != Type.BOOL;
      return fits
          && (chooses
              || (stored.bytes() == widest.bytes()
                  && (stored.isFloating() || stored.bytes() == 4)));
    }
  }
}
