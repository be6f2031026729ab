package dev.polyhedra.codegen.plan.microkernel;

import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A statement as pure expressions: the new value of each element that it writes. {@code d = a[i][k]
 * + b[k][j]; if (d < c[i][j]) c[i][j] = d} is {@code c' = a + b < c ? a + b : c}.
 *
 * <p>Integers wrap in them, so that they may be evaluated on any values.
 */
public final class Accumulation {
  /** The most nodes in one expression. Each is written out for every register of a tile. */
  private static final int LARGEST = 96;

  /**
   * An element that the statement writes.
   *
   * @param old stands for its value before the instance
   * @param conditional whether the original may leave it unwritten
   */
  public record Accumulator(Access access, Variable old, boolean conditional) {}

  private final Scop scop;
  private final Statement statement;
  private final List<Accumulator> accumulators = new ArrayList<>();

  /** What the address of each access gives when it is loaded. */
  private final Map<Variable, Expr> loads = new HashMap<>();

  private final List<Access> reads = new ArrayList<>();
  private Map<Variable, Expr> values = new HashMap<>();
  private boolean suitable = true;

  private Accumulation(Scop scop, Statement statement) {
    this.scop = scop;
    this.statement = statement;
  }

  /** Returns the statement in this form, or null if it has none. */
  public static @Nullable Accumulation of(Scop scop, Statement statement) {
    if (statement.isIrregular()) {
      return null;
    }
    Accumulation update = new Accumulation(scop, statement);
    update.findAccumulators();
    if (update.suitable && !update.accumulators.isEmpty() && !update.summedDimensions().isEmpty()) {
      update.findReads();
      update.run(update.suitable ? statement.body() : List.of());
      return update.suitable ? update : null;
    }
    return null;
  }

  /** Returns the statement. */
  Statement statement() {
    return statement;
  }

  /** Returns the access of the first element that it writes. */
  public Access output() {
    return accumulators.get(0).access();
  }

  /** Returns the dimensions along which it keeps writing the same elements, outermost first. */
  public List<Integer> summedDimensions() {
    List<Integer> summed = new ArrayList<>();
    for (int d = 0; d < statement.domain().dimensions(); d++) {
      boolean moves = false;
      for (Accumulator accumulator : accumulators) {
        moves |= accumulator.access().moves(d);
      }
      if (!moves) {
        summed.add(d);
      }
    }
    return summed;
  }

  /** Returns the elements that it writes. */
  public List<Accumulator> accumulators() {
    return accumulators;
  }

  /** Returns the value that an instance leaves in an accumulator. */
  Expr next(Accumulator accumulator) {
    return Objects.requireNonNull(values.get(accumulator.old()));
  }

  /** Returns whether a part of such a value, apart from the accumulators, follows a dimension. */
  public boolean varies(Expr value, int dimension) {
    for (Variable variable : Nodes.used(Nodes.expressions(value))) {
      Affine counter = statement.counters().get(variable);
      Access read = readAt(variable);
      if ((counter != null && counter.involves(dimension))
          || (read != null && read.moves(dimension))) {
        return true;
      }
    }
    return false;
  }

  /** Returns the read whose address a variable stands for, if there is one. */
  @Nullable Access readAt(Variable address) {
    for (Access read : reads) {
      if (read.address().equals(address)) {
        return read;
      }
    }
    return null;
  }

  /** Returns whether a read may be made for every instance, whatever the conditions around it. */
  boolean isAlwaysThere(Access read) {
    return isSure(read, false);
  }

  private void findAccumulators() {
    for (Access access : statement.accesses()) {
      if (access.isWrite() && accumulatorOf(access) == null) {
        Variable old = Variable.local(access.array().variable().name(), access.array().element());
        accumulators.add(new Accumulator(access, old, !isSure(access, true)));
        values.put(old, new Expr.Read(old));
        suitable &= isSure(access, false) && Accesses.isTotal(access, statement);
      }
    }
  }

  private void findReads() {
    for (Access access : statement.accesses()) {
      Accumulator accumulator = accumulatorOf(access);
      suitable = suitable && !mayMeetAnAccumulator(access);
      if (accumulator != null) {
        loads.put(access.address(), new Expr.Read(accumulator.old()));
      } else {
        reads.add(access);
        int first = 0;
        while (!reads.get(first).isAlike(access)) {
          first++;
        }
        Expr address = new Expr.Read(reads.get(first).address());
        loads.put(access.address(), new Expr.Load(access.array().element(), address));
      }
    }
  }

  private @Nullable Accumulator accumulatorOf(Access access) {
    for (Accumulator accumulator : accumulators) {
      if (accumulator.access().isAlike(access)) {
        return accumulator;
      }
    }
    return null;
  }

  /** Returns whether the region touches, or writes, the element of each instance in any case. */
  private boolean isSure(Access wanted, boolean written) {
    for (Access access : statement.accesses()) {
      if (access.isAlike(wanted)
          && (!written || access.kind() == Access.Kind.MUST_WRITE)
          && Accesses.isAlwaysMade(access, statement)) {
        return true;
      }
    }
    return Accesses.isTotal(wanted, statement)
        && wanted
            .relation()
            .range()
            .isSubset(Accesses.surelyTouched(scop, wanted.array(), written));
  }

  /** In {@code p[i][j] = f(p[i][j], p[i][k])} the two reads meet where {@code k} is {@code j}. */
  private boolean mayMeetAnAccumulator(Access access) {
    for (Accumulator accumulator : accumulators) {
      Access other = accumulator.access();
      if (other.isTo(access.array()) && !access.isAlike(other)) {
        List<Constraint> meet = new ArrayList<>();
        for (int k = 0; k < access.subscripts().size(); k++) {
          meet.add(access.subscripts().get(k).equalTo(other.subscripts().get(k)));
        }
        if (!access.relation().domain().where(meet).isEmpty()) {
          return true;
        }
      }
    }
    return false;
  }

  private void run(List<Stmt> body) {
    for (Stmt step : body) {
      if (step instanceof Stmt.Assign assignment) {
        set(assignment.variable(), evaluate(assignment.value()));
      } else if (step instanceof Stmt.Store store
          && loaded(store.address()) instanceof Expr.Read to) {
        set(to.variable(), evaluate(store.value()));
      } else if (step instanceof Stmt.Block block) {
        run(block.body());
      } else if (step instanceof Stmt.If branch) {
        run(branch);
      } else {
        suitable &= step instanceof Stmt.Declare local && local.variable().type().isArithmetic();
      }
    }
  }

  private void run(Stmt.If branch) {
    Expr condition = evaluate(branch.condition());
    Map<Variable, Expr> before = new HashMap<>(values);
    run(branch.whenTrue());
    Map<Variable, Expr> ifTrue = values;
    values = before;
    run(branch.whenFalse());
    for (Map.Entry<Variable, Expr> entry : ifTrue.entrySet()) {
      Expr value = entry.getValue();
      Expr other = values.getOrDefault(entry.getKey(), value);
      set(entry.getKey(), value.equals(other) ? value : new Expr.Select(condition, value, other));
    }
  }

  private void set(Variable variable, Expr value) {
    suitable = suitable && Nodes.expressions(value).size() <= LARGEST;
    values.put(variable, suitable ? value : new Expr.Read(variable));
  }

  private @Nullable Expr loaded(Expr address) {
    return address instanceof Expr.Read read ? loads.get(read.variable()) : null;
  }

  private Expr evaluate(Expr expression) {
    suitable &=
        expression.type().isArithmetic()
            && (!(expression instanceof Expr.Call call) || call.isArithmetic());
    if (expression instanceof Expr.Read read) {
      return values.getOrDefault(read.variable(), read);
    }
    if (expression instanceof Expr.Load load) {
      Expr value = loaded(load.address());
      suitable &= value != null && value.type() == load.type();
      return value instanceof Expr.Read ? evaluate(value) : Objects.requireNonNullElse(value, load);
    }
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : expression.operands()) {
      operands.add(evaluate(operand));
    }
    return expression instanceof Expr.Binary binary
        ? new Expr.Binary(
            binary.operator(), operands.get(0), operands.get(1), binary.left().type().isInteger())
        : expression.withOperands(operands);
  }
}
