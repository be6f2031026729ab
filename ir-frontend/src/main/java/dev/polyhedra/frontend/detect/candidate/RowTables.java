package dev.polyhedra.frontend.detect.candidate;

import dev.polyhedra.frontend.detect.value.Polynomial;
import dev.polyhedra.frontend.detect.value.Rows;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.detect.value.Sum;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Follows pointers that are loaded from a table at a place that varies, as {@code a[i]} is in
 * {@code a[i][j]}. All rows of a table count as one array, whose leading subscripts pick the entry.
 * That is right if no write reaches the table, and if rows that are written overlap no others.
 */
public final class RowTables {
  /** For the variable of a table and the member that holds its pointers, that of its rows. */
  private final Map<Variable, Map<Long, Variable>> rows = new HashMap<>();

  /** Loads on one side of a condition that the other side makes too. */
  private final Set<Expr> onBothSides = Collections.newSetFromMap(new IdentityHashMap<>());

  /** Returns the pointer that a load takes from an entry, for the iterations of a scope. */
  public Sum row(Expr.Load load, Sum entry, Scope scope) {
    Sum.Base table = Objects.requireNonNull(entry.base());
    rows.putIfAbsent(table.variable(), new HashMap<>());
    Map<Long, Variable> members = rows.get(table.variable());
    if (!members.containsKey(table.member())) {
      String name = table.variable().name() + table.path().replace('.', '_') + "_row";
      String text = "a row of " + table.variable() + table.path();
      Variable variable = new Variable(name, text, Type.POINTER, Variable.Storage.LOCAL);
      members.put(table.member(), variable.mark(Variable.Trait.LOADED));
    }
    Sum.Entry source = new Sum.Entry(entry, scope.certain() || onBothSides.contains(load));
    Sum.Base base = new Sum.Base(members.get(table.member()), 0, "", source);
    return new Sum(Polynomial.ZERO, List.of(), base, Rows.NONE);
  }

  /**
   * Notes loads of entries that are made whatever the data, though they stand under a condition.
   */
  public void noteSure(List<Expr> loads) {
    onBothSides.addAll(loads);
  }
}
