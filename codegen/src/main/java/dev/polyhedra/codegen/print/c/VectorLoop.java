package dev.polyhedra.codegen.print.c;

import static dev.polyhedra.frontend.ir.Build.isConstant;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Prefetch;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A loop over lanes, made ready to run once for all of them. It knows which variables are vectors.
 * In its {@link #body}, a branch that differs among lanes has become selections; and what no vector
 * instruction can do stands in a serial loop of its own over the same counter. A condition that
 * still differs among lanes asks whether any of them meets it.
 */
final class VectorLoop {
  private final Stmt.For loop;
  private final Set<Variable> vectors = new HashSet<>();
  private final List<Stmt> body;

  private VectorLoop(Stmt.For loop) {
    this.loop = loop;
    for (int known = -1; known < vectors.size(); ) {
      known = vectors.size();
      findVectors(loop.body());
    }
    body = prepare(loop.body());
  }

  /** Returns null if the loop must stay a loop, as when each lane has a pointer of its own. */
  static @Nullable VectorLoop of(Stmt.For loop) {
    Set<Variable> declared = new HashSet<>();
    for (Stmt statement : Nodes.statements(loop.body())) {
      if (statement instanceof Stmt.Declare declare) {
        declared.add(declare.variable());
      } else if (!isSupported(statement, declared)) {
        return null;
      }
    }
    for (Expr node : Nodes.expressions(loop.body())) {
      if (node instanceof Expr.AddressOf address && declared.contains(address.variable())) {
        return null;
      }
    }
    VectorLoop lanes = new VectorLoop(loop);
    for (Variable vector : lanes.vectors) {
      if (!fitsVectors(vector.type())) {
        return null;
      }
    }
    return lanes;
  }

  private static boolean isSupported(Stmt statement, Set<Variable> declared) {
    if (statement instanceof Stmt.Assign assignment) {
      return declared.contains(assignment.variable());
    }
    if (statement instanceof Stmt.Evaluate hint) {
      return hint.value() instanceof Expr.Call call && Prefetch.matches(call);
    }
    if (statement instanceof Stmt.For inner) {
      return inner.mode() == Stmt.For.Mode.SERIAL || inner.mode() == Stmt.For.Mode.VECTOR;
    }
    return statement instanceof Stmt.Store
        || statement instanceof Stmt.If
        || statement instanceof Stmt.Block
        || statement instanceof Stmt.StridedFor;
  }

  /** Returns whether there are vectors of that type. */
  static boolean fitsVectors(Type type) {
    return type.isArithmetic() && type.bytes() <= 8;
  }

  /**
   * Returns whether a lane that would have skipped the expression may evaluate it, given that its
   * sums and products wrap. That its loads are safe is the promise of whoever made the loop.
   */
  static boolean isHarmless(Expr expression) {
    for (Expr node : Nodes.expressions(expression)) {
      if (node instanceof Expr.Call call ? !MathLibrary.contains(call) : Nodes.isPartial(node)) {
        return false;
      }
    }
    return true;
  }

  Variable counter() {
    return loop.counter();
  }

  /** Returns the size of the elements that fill a register. */
  int widestBytes() {
    return loop.laneBytes();
  }

  List<Stmt> body() {
    return body;
  }

  boolean isVector(Variable variable) {
    return vectors.contains(variable);
  }

  /** Returns a new variable that is a vector. */
  Variable newVector(String name, Type type) {
    Variable variable = Variable.local(name, type);
    vectors.add(variable);
    return variable;
  }

  /** Returns whether the value may differ among lanes. */
  boolean varies(Expr expression) {
    if (expression instanceof Expr.Read read) {
      return read.variable().equals(counter()) || isVector(read.variable());
    }
    return anyVaries(expression.operands());
  }

  private boolean anyVaries(List<Expr> expressions) {
    for (Expr expression : expressions) {
      if (varies(expression)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether the lanes' elements of that type follow one another in memory. */
  boolean isContiguous(Type type, Expr address) {
    Long bytes = stride(address);
    return fitsVectors(type) && type != Type.BOOL && bytes != null && bytes == type.bytes();
  }

  /** Returns by how much an address or an index grows from lane to lane, if that is a constant. */
  private @Nullable Long stride(Expr expression) {
    if (!varies(expression)) {
      return 0L;
    }
    if (expression instanceof Expr.Read read) {
      return read.variable().equals(counter()) ? Long.valueOf(1) : null;
    }
    if (expression instanceof Expr.Convert conversion) {
      boolean isIndex = conversion.type().bytes() == 8 || conversion.type() == Type.I32;
      return isIndex && conversion.type().isInteger() ? stride(conversion.operand()) : null;
    }
    if (expression instanceof Expr.Index index && !anyVaries(index.extents())) {
      boolean isLast = index.extents().isEmpty() || !varies(index.index());
      return isLast ? combined(index.base(), index.elementBytes(), index.index()) : null;
    }
    if (expression instanceof Expr.Binary sum && (!sum.wraps() || sum.type().bytes() == 8)) {
      return switch (sum.operator()) {
        case ADD -> combined(sum.left(), 1, sum.right());
        case SUBTRACT -> combined(sum.left(), -1, sum.right());
        default -> null;
      };
    }
    return null;
  }

  /** Returns the stride of {@code left + factor * right}. */
  private @Nullable Long combined(Expr left, long factor, Expr right) {
    Long first = stride(left);
    Long second = stride(right);
    return first == null || second == null ? null : Long.valueOf(first + factor * second);
  }

  /** Returns the first lane's value of a contiguous address. */
  Expr inFirstLane(Expr address) {
    if (!varies(address)) {
      return address;
    }
    if (address instanceof Expr.Read read) {
      return Expr.integer(read.type(), 0);
    }
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : address.operands()) {
      operands.add(inFirstLane(operand));
    }
    if (address instanceof Expr.Convert conversion) {
      return Expr.convert(conversion.type(), operands.get(0));
    }
    if (address instanceof Expr.Binary sum) {
      if (isConstant(operands.get(1), 0)) {
        return operands.get(0);
      }
      if (isConstant(operands.get(0), 0) && sum.operator() == Operator.ADD) {
        return operands.get(1);
      }
    }
    return address.withOperands(operands);
  }

  private void findVectors(List<Stmt> statements) {
    for (Stmt statement : statements) {
      if (anyVaries(statement.expressions())) {
        vectors.addAll(Nodes.defined(List.of(statement)));
      } else {
        for (List<Stmt> inner : statement.bodies()) {
          findVectors(inner);
        }
      }
    }
  }

  private List<Stmt> prepare(List<Stmt> statements) {
    List<Stmt> prepared = new ArrayList<>();
    for (Stmt statement : statements) {
      if (statement instanceof Stmt.Assign) {
        prepared.add(statement);
      } else if (!anyVaries(statement.expressions())) {
        List<List<Stmt>> bodies = new ArrayList<>();
        for (List<Stmt> inner : statement.bodies()) {
          bodies.add(prepare(inner));
        }
        prepared.add(statement.with(statement.expressions(), bodies));
      } else if (statement instanceof Stmt.Store store) {
        prepared.add(isContiguous(store.value().type(), store.address()) ? store : scatter(store));
      } else if (onlyAssigns(statement)) {
        addSelections(statement, confined(statement, statements), prepared);
      } else {
        prepared.add(laneByLane(statement));
      }
    }
    return prepared;
  }

  private Stmt scatter(Stmt.Store store) {
    Expr value = store.value();
    if (value instanceof Expr.Read || !varies(value) || !fitsVectors(value.type())) {
      return laneByLane(store);
    }
    Variable values = newVector("values", value.type());
    Origin origin = store.origin();
    return new Stmt.Block(
        List.of(
            new Stmt.Declare(values, origin),
            new Stmt.Assign(values, value, origin),
            laneByLane(new Stmt.Store(store.address(), new Expr.Read(values), origin))),
        origin);
  }

  private Stmt laneByLane(Stmt statement) {
    List<Stmt> alone = List.of(statement);
    for (Stmt inner : Nodes.statements(alone)) {
      if (inner instanceof Stmt.Declare declare) {
        vectors.remove(declare.variable());
      }
    }
    Stmt.For.Mode serial = Stmt.For.Mode.SERIAL;
    return new Stmt.For(counter(), loop.lower(), loop.upper(), 1, serial, alone, loop.origin());
  }

  private static boolean onlyAssigns(Stmt branch) {
    for (Stmt statement : Nodes.statements(List.of(branch))) {
      boolean isPlain =
          statement instanceof Stmt.Assign
              || statement instanceof Stmt.Declare
              || statement instanceof Stmt.If
              || statement instanceof Stmt.Block;
      if (!isPlain) {
        return false;
      }
      for (Expr expression : statement.expressions()) {
        if (!isHarmless(expression)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns the variables that a list declares, and that only one of its statements uses. */
  @SuppressWarnings("ReferenceEquality")
  private static Set<Variable> confined(Stmt user, List<Stmt> statements) {
    Set<Variable> confined = new HashSet<>();
    List<Stmt> others = new ArrayList<>();
    for (Stmt statement : statements) {
      if (statement instanceof Stmt.Declare declare) {
        confined.add(declare.variable());
      } else if (statement != user) {
        others.add(statement);
      }
    }
    confined.removeAll(Nodes.used(Nodes.expressions(others)));
    confined.removeAll(Nodes.defined(others));
    return confined;
  }

  /** Flattens a statement, but keeps a test around a slow side, which no lane may be taking. */
  private void addSelections(Stmt statement, Set<Variable> confined, List<Stmt> code) {
    if (!(statement instanceof Stmt.If branch)
        || !(isSlow(branch.whenTrue()) || isSlow(branch.whenFalse()))) {
      flatten(statement, confined, code);
      return;
    }
    Expr taken = remembered(branch, code);
    addSide(taken, confined, branch.whenTrue(), code);
    addSide(new Expr.Not(taken), confined, branch.whenFalse(), code);
  }

  private void addSide(Expr taken, Set<Variable> confined, List<Stmt> side, List<Stmt> code) {
    List<Stmt> flat = new ArrayList<>();
    addUnder(taken, confined, flattened(side), flat);
    code.addAll(isSlow(side) ? List.of(new Stmt.If(taken, flat, List.of(), Origin.NONE)) : flat);
  }

  /** Returns whether some code has a floating division or a root. */
  private static boolean isSlow(List<Stmt> code) {
    for (Expr node : Nodes.expressions(code)) {
      boolean divides = node instanceof Expr.Binary binary && binary.operator() == Operator.DIVIDE;
      if ((divides && node.type().isFloating())
          || (node instanceof Expr.Call call
              && MathLibrary.family(call.function()).equals("sqrt"))) {
        return true;
      }
    }
    return false;
  }

  /** Returns a branch's condition in a variable, which its assignments cannot change. */
  private Expr remembered(Stmt.If branch, List<Stmt> code) {
    Variable taken = newVector("taken", Type.BOOL);
    code.add(new Stmt.Declare(taken, branch.origin()));
    code.add(new Stmt.Assign(taken, branch.condition(), branch.origin()));
    return new Expr.Read(taken);
  }

  /**
   * Adds declarations and assignments that do what a statement of {@link #onlyAssigns} does. Lanes
   * that skip it may have any value in the {@code confined} variables that cannot overflow.
   */
  private void flatten(Stmt statement, Set<Variable> confined, List<Stmt> flat) {
    if (statement instanceof Stmt.If branch) {
      select(branch, confined, flat);
    } else if (statement instanceof Stmt.Block block) {
      flat.addAll(flattened(block.body()));
    } else {
      flat.add(statement);
    }
  }

  private List<Stmt> flattened(List<Stmt> statements) {
    List<Stmt> flat = new ArrayList<>();
    for (Stmt statement : statements) {
      flatten(statement, Set.of(), flat);
    }
    return flat;
  }

  private void select(Stmt.If branch, Set<Variable> confined, List<Stmt> flat) {
    List<Stmt> whenTrue = flattened(branch.whenTrue());
    List<Stmt> whenFalse = flattened(branch.whenFalse());
    Expr condition = branch.condition();
    Origin origin = branch.origin();
    if (whenTrue.size() == 1
        && whenFalse.size() == 1
        && whenTrue.get(0) instanceof Stmt.Assign first
        && whenFalse.get(0) instanceof Stmt.Assign second
        && first.variable().equals(second.variable())) {
      Expr value = new Expr.Select(condition, first.value(), second.value());
      flat.add(new Stmt.Assign(first.variable(), value, origin));
      return;
    }
    if (whenTrue.size() + whenFalse.size() > 1) {
      condition = remembered(branch, flat);
    }
    addUnder(condition, confined, whenTrue, flat);
    addUnder(new Expr.Not(condition), confined, whenFalse, flat);
  }

  private static void addUnder(
      Expr condition, Set<Variable> confined, List<Stmt> statements, List<Stmt> flat) {
    Set<Variable> own = new HashSet<>(confined);
    for (Stmt statement : statements) {
      if (statement instanceof Stmt.Declare declare) {
        own.add(declare.variable());
      }
      if (statement instanceof Stmt.Assign assignment
          && !(own.contains(assignment.variable()) && assignment.value().type().isFloating())) {
        Variable variable = assignment.variable();
        Expr old =
            own.contains(variable) ? Expr.integer(variable.type(), 0) : new Expr.Read(variable);
        Expr value = new Expr.Select(condition, assignment.value(), old);
        flat.add(new Stmt.Assign(variable, value, assignment.origin()));
      } else {
        flat.add(statement);
      }
    }
  }
}
