package dev.polyhedra.codegen.lower.loops;

import static dev.polyhedra.frontend.ir.Build.atMost;
import static dev.polyhedra.frontend.ir.Build.when;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.rewrite.AlignedRows;
import dev.polyhedra.codegen.lower.rewrite.Outliner;
import dev.polyhedra.codegen.lower.storage.Values;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Loads the pointers to rows before an innermost loop that stays within them. The loop then becomes
 * a part that takes them as restricted parameters, for only so does a C compiler learn what the
 * guard has found: that rows are apart.
 */
final class RowPointers {
  private final Scop scop;
  private final Values values;
  private final Arithmetic arithmetic;
  private final Outliner outliner;

  /** The names whose values change within the loop. */
  private final Set<String> inner = new HashSet<>();

  private final List<Row> rows = new ArrayList<>();

  /** The arrays' variables for which the loop loads some pointers itself. */
  private final Set<Variable> loadedWithin = new HashSet<>();

  /** The pointer to one of the rows that a variable stands for. */
  private record Row(Variable family, List<Affine> picks, Variable pointer, Expr load) {}

  /** Starts an innermost loop, which has no condition inside it. */
  RowPointers(Setting setting) {
    this.outliner = setting.outliner();
    this.scop = setting.scop();
    this.values = setting.values();
    this.arithmetic = setting.arithmetic();
  }

  /** Notes a name that the loop defines. */
  void changes(String name) {
    inner.add(name);
  }

  /** Returns the pointer to the row of an access that has a table. */
  Expr pointer(Statement statement, Access access, List<Affine> subscripts) {
    Variable family = access.array().variable();
    List<Affine> picks = subscripts.subList(0, access.array().layout().picks());
    for (Row row : rows) {
      if (row.family().equals(family) && row.picks().equals(picks)) {
        return new Expr.Read(row.pointer());
      }
    }
    Expr load = values.row(Objects.requireNonNull(access.array().table()), picks, arithmetic);
    // In i > 0 && a[i - 1][j], the entry need not be there for each instance.
    if (varies(picks) || !statement.domain().isSubset(access.relation().domain())) {
      loadedWithin.add(family);
      return load;
    }
    Variable pointer = Variable.local(family.name(), Type.POINTER);
    rows.add(new Row(family, picks, pointer, load));
    return new Expr.Read(pointer);
  }

  private boolean varies(List<Affine> picks) {
    for (Affine pick : picks) {
      if (!Collections.disjoint(pick.parameters(), inner)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns the loop after the loads, which are made only if it runs.
   *
   * @param aligned what puts it in explicit vectors, if anything does
   */
  Stmt around(Stmt.For loop, @Nullable AlignedRows aligned) {
    if (rows.isEmpty()) {
      return loop;
    }
    List<Stmt> code = new ArrayList<>();
    for (Row row : rows) {
      Build.define(row.pointer(), row.load(), code);
      if (!isWritten(row.family()) || isAlone(row)) {
        values.arrayPointers().add(row.pointer());
      }
    }
    code.add(
        outliner.partIfSelfContained(List.of(aligned == null ? loop : aligned.statement(loop))));
    Expr runs = atMost(loop.lower(), loop.upper());
    return when(runs, code);
  }

  private boolean isWritten(Variable family) {
    for (ScopArray array : scop.arrays()) {
      if (array.written() && array.variable().equals(family)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether the loop cannot reach a row in any other way. */
  private boolean isAlone(Row row) {
    for (Row other : rows) {
      if (other.family().equals(row.family()) && !other.pointer().equals(row.pointer())) {
        List<Constraint> same = new ArrayList<>();
        for (int d = 0; d < row.picks().size(); d++) {
          same.add(row.picks().get(d).equalTo(other.picks().get(d)));
        }
        if (!IntegerSet.of(Tuple.NONE, same).isEmpty()) {
          return false;
        }
      }
    }
    return !loadedWithin.contains(row.family());
  }
}
