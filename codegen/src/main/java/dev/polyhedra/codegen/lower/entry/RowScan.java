package dev.polyhedra.codegen.lower.entry;

import static dev.polyhedra.frontend.ir.Build.ONE;
import static dev.polyhedra.frontend.ir.Build.ZERO;
import static dev.polyhedra.frontend.ir.Build.assign;
import static dev.polyhedra.frontend.ir.Build.define;
import static dev.polyhedra.frontend.ir.Build.element;
import static dev.polyhedra.frontend.ir.Build.less;
import static dev.polyhedra.frontend.ir.Build.max;
import static dev.polyhedra.frontend.ir.Build.min;
import static dev.polyhedra.frontend.ir.Build.minus;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.plus;
import static dev.polyhedra.frontend.ir.Build.serialLoop;
import static dev.polyhedra.frontend.ir.Build.store;
import static dev.polyhedra.frontend.ir.Build.times;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.guard.Box;
import dev.polyhedra.codegen.lower.guard.Guard;
import dev.polyhedra.codegen.lower.guard.Spread;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.ScopArray;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the loops in which a guard visits the rows of one table. They read only the entries of
 * rows that are accessed, and find for each the span from its first accessed byte to its last.
 *
 * <p>A write to a row might change which entries the original goes on to read, as by changing a
 * bound. So each row is held against the fixed spans before the next entry is read.
 */
final class RowScan {
  private static final String REACH = "the offsets into each row are at most 2^60";

  private final Entry entry;
  private final ScopArray table;
  private final List<String> picks = new ArrayList<>();
  private final List<Part> parts = new ArrayList<>();
  private final List<IntegerSet> rows = new ArrayList<>();
  private final List<Barrier> barriers = new ArrayList<>();
  private IntegerSet accessed = IntegerSet.empty(Tuple.NONE);

  /** Elements of an array that lie in the same rows, with the picks as parameters. */
  private record Part(ScopArray array, IntegerSet rows, List<IntegerSet> columns) {}

  /** A span that no row may overlap, and the assumption that says so. */
  private record Barrier(Guard.Span span, String assumption) {}

  /** The first pick's least value, and the number of its values. */
  private record Range(Expr low, Expr length) {}

  /** Where the spans are to be stored, and the variable that counts them. */
  record Output(Expr list, Variable count) {}

  private @Nullable Output output;

  RowScan(Entry entry, ScopArray table) {
    this.entry = entry;
    this.table = table;
    for (int d = 0; d < table.tuple().size(); d++) {
      picks.add("pick " + d + " of " + table.name());
    }
  }

  /** Adds elements of an array whose rows are in the table. */
  void include(ScopArray array, IntegerSet elements) {
    int rank = picks.size();
    for (IntegerSet piece : elements.pieces()) {
      IntegerSet own = piece.projectOut(rank, piece.dimensions() - rank).withTuple(table.tuple());
      IntegerSet condition = own.dimensionsToParameters(0, picks).parameterSet();
      Part part = null;
      for (Part other : parts) {
        boolean same = other.array.name().equals(array.name()) && other.rows.isEqual(condition);
        part = same ? other : part;
      }
      if (part == null) {
        part = new Part(array, condition, new ArrayList<>());
        parts.add(part);
        rows.add(own);
        accessed = accessed.union(own.parameterSet()).coalesce();
      }
      part.columns.add(piece.dimensionsToParameters(0, picks));
    }
  }

  /** Requires that no row overlaps a span. */
  void avoid(Guard.Span span, String assumption) {
    barriers.add(new Barrier(span, assumption));
  }

  /** Has the spans stored in a list, with room for the {@link #capacity}. */
  void storeIn(Output where) {
    output = where;
  }

  /** Returns a number that the rows do not exceed, in 128 bits. */
  Expr capacity() {
    Box box = new Box(picks.size(), rows);
    Expr product = Expr.integer(Type.I128, 1);
    for (int d = 0; d < picks.size(); d++) {
      product = times(product, Expr.convert(Type.I128, length(box, d)));
    }
    return ifAccessed(entry.arithmetic.checked(product));
  }

  private Expr length(Box box, int d) {
    Expr end = box.high(d, 1, entry.arithmetic);
    Expr length = minus(end, box.low(d, entry.arithmetic));
    return entry.arithmetic.checked(max(length, ZERO));
  }

  private Expr ifAccessed(Expr value) {
    Expr condition = entry.guard.contains(accessed);
    return condition.equals(Expr.Int.TRUE)
        ? value
        : new Expr.Select(condition, value, Expr.integer(value.type(), 0));
  }

  /** Writes loops that go through some tables side by side. A failed test cleans up first. */
  static void write(List<RowScan> scans, Entry entry, List<Stmt> cleanUp) {
    List<Range> ranges = new ArrayList<>();
    Expr longest = null;
    for (RowScan scan : scans) {
      Box box = new Box(scan.picks.size(), scan.rows);
      Expr length =
          entry.guard.let(scan.table.name() + "_entries", scan.ifAccessed(scan.length(box, 0)));
      ranges.add(new Range(box.low(0, entry.arithmetic), length));
      longest = longest == null ? length : max(longest, length);
      for (int d = 0; d < scan.picks.size(); d++) {
        BigInteger low = entry.arithmetic.magnitude(box.low(d, entry.arithmetic));
        BigInteger high = entry.arithmetic.magnitude(box.high(d, 0, entry.arithmetic));
        entry.arithmetic.define(
            scan.picks.get(d), Variable.local("row" + d, Type.I64), low.max(high));
      }
    }
    if (longest == null) {
      return;
    }
    Variable step = Variable.local("entry", Type.I64);
    int start = entry.code.size();
    for (int k = 0; k < scans.size(); k++) {
      int own = entry.code.size();
      Variable first = entry.arithmetic.variable(scans.get(k).picks.get(0));
      define(first, plus(new Expr.Read(step), ranges.get(k).low()), entry.code);
      scans.get(k).loops(1, cleanUp);
      Expr within = less(new Expr.Read(step), ranges.get(k).length());
      entry.enclose(own, scans.size() == 1 ? Expr.Int.TRUE : within);
    }
    Expr last = minus(longest, ONE);
    entry.code.add(serialLoop(step, ZERO, last, entry.cut(start)));
  }

  /** Writes the loops over the picks from {@code d} on. */
  private void loops(int d, List<Stmt> cleanUp) {
    if (d == picks.size()) {
      row(cleanUp);
      return;
    }
    List<IntegerSet> rest = new ArrayList<>();
    for (IntegerSet set : rows) {
      rest.add(set.dimensionsToParameters(0, picks.subList(0, d)));
    }
    // The whole box gives the pick its magnitude, and the earlier picks may narrow it.
    Arithmetic arithmetic = entry.arithmetic;
    Box whole = new Box(picks.size(), rows);
    Box box = new Box(picks.size() - d, rest);
    Expr low = tighter(Operator.MAX, whole.low(d, arithmetic), box.low(0, arithmetic));
    Expr high = tighter(Operator.MIN, whole.high(d, 0, arithmetic), box.high(0, 0, arithmetic));
    int start = entry.code.size();
    loops(d + 1, cleanUp);
    Variable pick = arithmetic.variable(picks.get(d));
    entry.code.add(serialLoop(pick, low, high, entry.cut(start)));
  }

  private static Expr tighter(Operator choice, Expr first, Expr second) {
    return first.equals(second) ? first : new Expr.Binary(choice, first, second);
  }

  private void row(List<Stmt> cleanUp) {
    Guard guard = entry.guard;
    Expr.Read from = guard.let("from", new Expr.Int(Type.I64, Type.I64.max()));
    Expr.Read to = guard.let("to", new Expr.Int(Type.I64, Type.I64.max().negate()));

    for (Part part : parts) {
      int start = entry.code.size();
      Box box = new Box(part.columns.get(0).dimensions(), part.columns);
      Spread spread = new Spread("column", part.array.layout(), box, guard, entry.arithmetic);
      if (!spread.isTooFar().equals(Expr.Int.FALSE)) {
        guard.refuseIf(spread.isTooFar(), REACH, cleanUp);
      }
      Expr end = plus(spread.greatest(), number(part.array.element().bytes()));
      entry.code.add(assign(from.variable(), min(from, spread.least())));
      entry.code.add(assign(to.variable(), max(to, end)));
      entry.enclose(start, guard.contains(part.rows.gist(accessed)));
    }
    int start = entry.code.size();
    List<Affine> subscripts = new ArrayList<>();
    for (String pick : picks) {
      subscripts.add(Affine.parameter(pick));
    }
    Expr pointer = entry.values.row(table, subscripts, entry.arithmetic);
    Expr row = guard.let("row", unsigned(pointer));
    Expr begin = guard.let("begin", plus(row, unsigned(from)));
    Expr end = guard.let("end", plus(row, unsigned(to)));
    guard.refuseIf(less(end, begin), REACH, cleanUp);
    visit(begin, end, cleanUp);
    entry.enclose(start, less(from, to));
  }

  private void visit(Expr begin, Expr end, List<Stmt> cleanUp) {
    Guard.Span span = new Guard.Span(Expr.convert(Type.I128, begin), Expr.convert(Type.I128, end));
    for (Barrier barrier : barriers) {
      entry.guard.refuseIf(Guard.overlap(span, barrier.span()), barrier.assumption(), cleanUp);
    }
    if (output != null) {
      Expr count = new Expr.Read(output.count());
      Expr index = times(number(2), count);
      for (Expr address : List.of(begin, end)) {
        Expr place = element(output.list(), index, Long.BYTES);
        entry.code.add(store(place, address));
        index = plus(index, ONE);
      }
      entry.code.add(assign(output.count(), plus(count, ONE)));
    }
  }

  private static Expr unsigned(Expr value) {
    return Expr.convert(Type.U64, value);
  }
}
