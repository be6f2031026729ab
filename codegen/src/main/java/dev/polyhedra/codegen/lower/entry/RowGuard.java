package dev.polyhedra.codegen.lower.entry;

import static dev.polyhedra.frontend.ir.Build.ONE;
import static dev.polyhedra.frontend.ir.Build.ZERO;
import static dev.polyhedra.frontend.ir.Build.call;
import static dev.polyhedra.frontend.ir.Build.declare;
import static dev.polyhedra.frontend.ir.Build.element;
import static dev.polyhedra.frontend.ir.Build.equal;
import static dev.polyhedra.frontend.ir.Build.evaluate;
import static dev.polyhedra.frontend.ir.Build.greater;
import static dev.polyhedra.frontend.ir.Build.min;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.plus;
import static dev.polyhedra.frontend.ir.Build.times;

import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.SpanLists;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Tests the assumptions about arrays whose rows are reached through tables. All arrays behind one
 * table, such as the members of a structure, count as one. The spans of their rows go into a list,
 * which is sorted and then compared with the others.
 */
final class RowGuard {
  /** The operations for each row below which the guard would cost what the new code gains. */
  private static final String WORK_PER_ROW = "300";

  private static final long MOST_ROWS = 1L << 24;

  private final Entry entry;
  private final Scop scop;

  /** By the names of the tables. */
  private final Map<String, RowScan> scans = new LinkedHashMap<>();

  /** The assumption that one table's rows are apart, by its name. They are the written ones. */
  private final Map<String, String> separate = new HashMap<>();

  /** The assumption that the rows of two tables are apart, by their names. */
  private final Map<List<String>, String> pairs = new LinkedHashMap<>();

  /** The tables whose rows are compared with each other, or with others. */
  private final Set<String> listed = new LinkedHashSet<>();

  RowGuard(Entry entry, Scop scop) {
    this.entry = entry;
    this.scop = scop;
  }

  /** Notes that the rows of a table are to be apart. */
  void requireSeparate(ScopArray table, String assumption) {
    scan(table);
    listed.add(table.name());
    separate.put(table.name(), assumption);
  }

  /** Notes that two arrays, of which at least one has a table, are to be apart. */
  void requireApart(ScopArray first, ScopArray second, String assumption) {
    ScopArray table = first.table();
    ScopArray other = second.table();
    if (table == null) {
      requireApart(second, first, assumption);
    } else if (other == null) {
      scan(table).avoid(entry.span(second), assumption);
    } else {
      scan(table);
      scan(other);
      List<String> names = List.of(table.name(), other.name());
      listed.addAll(names);
      if (!pairs.containsKey(List.of(other.name(), table.name()))) {
        pairs.putIfAbsent(names, assumption);
      }
    }
  }

  /** Returns the scan of all accessed rows of a table. */
  RowScan scan(ScopArray table) {
    RowScan scan = scans.get(table.name());
    if (scan == null) {
      scan = new RowScan(entry, table);
      scans.put(table.name(), scan);
      for (ScopArray array : scop.arrays()) {
        if (array.table() != null && array.table().name().equals(table.name())) {
          for (IntegerSet elements : scop.elements(array)) {
            scan.include(array, elements);
          }
        }
      }
    }
    return scan;
  }

  /** Writes the tests. They read memory, so they must come after all others. */
  void write() {
    if (scans.isEmpty()) {
      return;
    }
    Map<String, Expr> capacities = new HashMap<>();
    Expr sum = Expr.integer(Type.I128, 0);
    for (Map.Entry<String, RowScan> scan : scans.entrySet()) {
      Expr most = Expr.integer(Type.I128, MOST_ROWS + 1);
      Expr capacity = entry.guard.let(scan.getKey() + "_room", scan.getValue().capacity());
      capacities.put(scan.getKey(), Expr.convert(Type.I64, capacity));
      sum = plus(sum, min(capacity, most));
    }
    Expr rows = entry.guard.let("rows", Expr.convert(Type.I64, sum));
    Expr each = new Expr.Real(Type.F64, WORK_PER_ROW);
    entry.guard.requireOperations(
        new Expr.Binary(Operator.MULTIPLY, Expr.convert(Type.F64, rows), each));
    Expr tooMany = greater(rows, number(MOST_ROWS));
    entry.guard.refuseIf(tooMany, "there are at most 2^24 rows");
    if (listed.isEmpty()) {
      writeScans(List.of());
    } else {
      compare(rows, capacities);
    }
  }

  /** The lists lie one after the other in a buffer, with the room for sorting at its end. */
  private void compare(Expr rows, Map<String, Expr> capacities) {
    Variable buffer = Variable.local("spans", Type.POINTER);
    Expr spans = plus(times(number(3), rows), ONE);
    Expr bytes = times(spans, number(SpanLists.BYTES));
    entry.code.add(declare(buffer));
    entry.code.add(new Stmt.Allocate(buffer, Expr.convert(Type.U64, bytes), Origin.NONE));
    Expr next = new Expr.Read(buffer);
    Expr failed = equal(next, Expr.integer(Type.POINTER, 0));
    entry.guard.refuseIf(failed, "there is memory to compare the rows");
    List<Stmt> release = List.of(new Stmt.Free(next, Origin.NONE));
    Map<String, List<Expr>> lists = new HashMap<>();
    for (String table : listed) {
      Expr list = entry.guard.let(table + "_spans", next);
      Expr.Read count = entry.guard.let(table + "_count", ZERO);
      Objects.requireNonNull(scans.get(table)).storeIn(new RowScan.Output(list, count.variable()));
      lists.put(table, List.of(list, count));
      Expr capacity = Objects.requireNonNull(capacities.get(table));
      next = element(list, capacity, SpanLists.BYTES);
    }
    writeScans(release);
    for (String table : listed) {
      Expr sort = ask(SpanLists.SORT, Objects.requireNonNull(lists.get(table)), List.of(next));
      String assumption = separate.get(table);
      if (assumption == null) {
        entry.code.add(evaluate(sort));
      } else {
        entry.guard.refuseIf(Expr.convert(Type.BOOL, sort), assumption, release);
      }
    }
    for (Map.Entry<List<String>, String> pair : pairs.entrySet()) {
      List<Expr> first = Objects.requireNonNull(lists.get(pair.getKey().get(0)));
      Expr meet =
          ask(SpanLists.MEET, first, Objects.requireNonNull(lists.get(pair.getKey().get(1))));
      entry.guard.refuseIf(Expr.convert(Type.BOOL, meet), pair.getValue(), release);
    }
    entry.code.addAll(release);
  }

  /** Visits the written rows first, as they decide whether the original reads the other tables. */
  private void writeScans(List<Stmt> cleanUp) {
    List<RowScan> written = new ArrayList<>();
    List<RowScan> read = new ArrayList<>();
    for (Map.Entry<String, RowScan> scan : scans.entrySet()) {
      (separate.containsKey(scan.getKey()) ? written : read).add(scan.getValue());
    }
    RowScan.write(written, entry, cleanUp);
    for (RowScan scan : read) {
      RowScan.write(List.of(scan), entry, cleanUp);
    }
  }

  private static Expr ask(String function, List<Expr> list, List<Expr> more) {
    List<Expr> arguments = new ArrayList<>(list);
    arguments.addAll(more);
    return call(Type.I32, function, arguments);
  }
}
