package dev.polyhedra.codegen.lower.rewrite;

import static dev.polyhedra.frontend.ir.Build.ONE;
import static dev.polyhedra.frontend.ir.Build.ZERO;
import static dev.polyhedra.frontend.ir.Build.atLeast;
import static dev.polyhedra.frontend.ir.Build.block;
import static dev.polyhedra.frontend.ir.Build.choose;
import static dev.polyhedra.frontend.ir.Build.declare;
import static dev.polyhedra.frontend.ir.Build.element;
import static dev.polyhedra.frontend.ir.Build.let;
import static dev.polyhedra.frontend.ir.Build.max;
import static dev.polyhedra.frontend.ir.Build.minus;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.plus;
import static dev.polyhedra.frontend.ir.Build.times;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs the vector loops of sweeps in explicit vectors. With its data in the cache a stencil is
 * bound by its loads, and by the ends of its rows. So:
 *
 * <ul>
 *   <li>The vectors are aligned with the elements that they store, and so mostly with those that
 *       they load from other rows.
 *   <li>Each end of the row is one more vector, which overlaps its neighbour. The two are computed
 *       first and stored last, which is also right for {@code a[j] += ...}.
 *   <li>Two rows go together if they read the same elements.
 * </ul>
 */
public final class AlignedRows extends Rewriter {
  private static final Map<Variable, Expr> THIS_ROW = Map.of();

  /** With more pointers than these for one row, two rows run out of registers. */
  private static final int MOST_POINTERS = 6;

  private final boolean anyLoad;
  private final Variable lane = Variable.local("lane", Type.I64);

  /** {@code anyLoad} says that the loads under conditions may be made without those. */
  public AlignedRows(boolean anyLoad) {
    this.anyLoad = anyLoad;
  }

  @Override
  public Stmt statement(Stmt statement) {
    if (!(statement instanceof Stmt.For loop) || loop.step() != 1) {
      return super.statement(statement);
    }
    RowBody row = RowBody.of(loop, anyLoad);
    if (row != null) {
      return single(row, loop);
    }
    if (loop.mode() == Stmt.For.Mode.SERIAL
        && loop.body().size() == 1
        && loop.body().get(0) instanceof Stmt.For inner) {
      row = RowBody.of(inner, anyLoad);
      if (row != null && pairUp(loop, row)) {
        return inPairs(loop, row, inner);
      }
    }
    return super.statement(loop);
  }

  private Stmt single(RowBody row, Stmt.For plain) {
    return choose(fillsAVector(row), inVectors(row, List.of(THIS_ROW)), List.of(plain));
  }

  /** Returns whether two iterations of the loop around a row are independent, and share loads. */
  private static boolean pairUp(Stmt.For rows, RowBody row) {
    LoopBody outer = new LoopBody(rows);
    Expr.Index element = (Expr.Index) row.store().address();
    if (!outer.isSteady(row.loop().lower())
        || !outer.isSteady(row.loop().upper())
        || Nodes.used(Nodes.expressions(element.index())).contains(rows.counter())
        || !(element.base() instanceof Expr.Index line && outer.rises(line.index()))) {
      return false;
    }
    Map<Expr, Expr> rowOfPlane = new HashMap<>();
    boolean shares = false;
    for (Expr address : row.loaded()) {
      if (outer.mayStoreTo(address) && !address.equals(element)) {
        return false;
      }
      if (address instanceof Expr.Index read
          && read.base() instanceof Expr.Index source
          && outer.rises(source.index())) {
        Expr other = rowOfPlane.put(source.base(), source.index());
        shares |= other != null && !other.equals(source.index());
      }
    }
    return shares && NearbyRows.pointers(row.loaded()) <= MOST_POINTERS;
  }

  /** Runs the rows two at a time, and then the odd one. All go one at a time if they are short. */
  private Stmt inPairs(Stmt.For rows, RowBody row, Stmt.For plain) {
    Variable index = rows.counter();
    List<Stmt> code = new ArrayList<>();
    Expr first = let("first_row", rows.lower(), code);
    Expr last = let("last_row", rows.upper(), code);
    Expr count = max(plus(minus(last, first), ONE), ZERO);
    Expr even = new Expr.Binary(Operator.BIT_AND, count, number(-2));
    Expr single =
        let("single_row", plus(first, new Expr.Select(fillsAVector(row), even, ZERO)), code);
    List<Stmt> pair =
        inVectors(row, List.of(THIS_ROW, Map.of(index, plus(new Expr.Read(index), ONE))));
    code.add(new Stmt.For(index, first, minus(single, ONE), 2, rows.mode(), pair, Origin.NONE));
    code.add(
        new Stmt.For(
            index, single, last, 1, rows.mode(), List.of(single(row, plain)), Origin.NONE));
    return block(code);
  }

  private static Expr fillsAVector(RowBody row) {
    Expr length = plus(minus(row.loop().upper(), row.loop().lower()), ONE);
    return atLeast(length, Expr.Target.lanes(row.widest()));
  }

  /**
   * Returns the code for some rows that each fill a vector.
   *
   * @param rows for each, what stands for the counter of the loop around
   */
  private List<Stmt> inVectors(RowBody row, List<Map<Variable, Expr>> rows) {
    Type type = row.store().value().type();
    Expr lanes = Expr.Target.lanes(row.widest());
    List<Stmt> code = new ArrayList<>();
    Expr first = let("first", row.loop().lower(), code);
    Expr last = let("last", minus(plus(row.loop().upper(), ONE), lanes), code);
    Variable ends = Variable.local("ends", Type.OPAQUE);
    Expr length = times(number(2L * rows.size()), lanes);
    code.add(new Stmt.Declare(ends, List.of(length), type.bytes(), Origin.NONE));
    List<Stmt> atLast = new ArrayList<>();
    int slots = 0;
    for (Expr end : List.of(first, last)) {
      List<Expr> kept = new ArrayList<>();
      List<Stmt> stores = new ArrayList<>();
      for (Expr target : targets(row, rows, inLane(end))) {
        Expr slot = inLane(times(number(slots++), lanes));
        Expr address = element(new Expr.AddressOf(ends), slot, type.bytes());
        kept.add(address);
        stores.add(new Stmt.Store(target, new Expr.Load(type, address), row.store().origin()));
      }
      code.add(vectors(row, rows, end, kept));
      atLast.add(Stmt.For.lanes(lane, row.widest(), stores));
    }
    Variable counter = row.loop().counter();
    Expr column = new Expr.Read(counter);
    Expr elements =
        new Expr.Binary(
            Operator.SHIFT_RIGHT,
            Expr.convert(Type.I64, targets(row, rows, first).get(0)),
            number(Integer.numberOfTrailingZeros(type.bytes())));
    Expr aligned =
        minus(plus(first, lanes), new Expr.Binary(Operator.BIT_AND, elements, minus(lanes, ONE)));
    List<Stmt> middle = List.of(vectors(row, rows, column, targets(row, rows, inLane(column))));
    code.add(new Stmt.StridedFor(counter, aligned, minus(last, ONE), lanes, middle, Origin.NONE));
    code.addAll(atLast);
    return NearbyRows.in(code);
  }

  /** Computes one vector of each row, and only then stores them, so that loads can be shared. */
  private Stmt vectors(
      RowBody row, List<Map<Variable, Expr>> rows, Expr column, List<Expr> targets) {
    Stmt.Store store = row.store();
    List<Stmt> code = new ArrayList<>();
    List<Stmt> stores = new ArrayList<>();
    for (int r = 0; r < rows.size(); r++) {
      Variable result = Variable.local("result", store.value().type());
      List<Stmt> steps = new ArrayList<>(row.preparation());
      steps.add(new Stmt.Assign(result, store.value(), store.origin()));
      steps = at(row, rows.get(r), inLane(column)).statements(steps);
      code.add(declare(result));
      code.add(steps.size() == 1 ? steps.get(0) : block(steps));
      stores.add(new Stmt.Store(targets.get(r), new Expr.Read(result), store.origin()));
    }
    code.addAll(stores);
    return Stmt.For.lanes(lane, row.widest(), code);
  }

  private static List<Expr> targets(RowBody row, List<Map<Variable, Expr>> rows, Expr column) {
    List<Expr> targets = new ArrayList<>();
    for (Map<Variable, Expr> one : rows) {
      targets.add(at(row, one, column).expression(row.store().address()));
    }
    return targets;
  }

  private static Substitution at(RowBody row, Map<Variable, Expr> outer, Expr column) {
    Map<Variable, Expr> values = new HashMap<>(outer);
    values.put(row.loop().counter(), column);
    return new Substitution(values);
  }

  private Expr inLane(Expr index) {
    return plus(index, new Expr.Read(lane));
  }
}
