package dev.polyhedra.frontend.scop;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows pointers that are loaded from a table at a place that varies, as {@code a[i]} is in
 * {@code a[i][j]}. All rows of a table count as one array, whose leading subscripts pick the entry.
 * That is right if no write reaches the table, and if rows that are written overlap no others.
 */
final class RowTables {
  /** For the variable of a table and the member that holds its pointers, that of its rows. */
  private final Map<Variable, Map<Long, Variable>> rows = new HashMap<>();

  /** Loads on one side of a condition that the other side makes too. */
  private final Set<Expr> onBothSides = Collections.newSetFromMap(new IdentityHashMap<>());

  /** Returns the pointer that a load takes from an entry, for the iterations of a scope. */
  Sum row(Expr.Load load, Sum entry, Scope scope) {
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
   * Notes the entries that an {@code if} reads whatever its condition, as {@code b[i]} is in {@code
   * if (x > 0) b[i][j] = x; else b[i][j] = 0;}. The {@code if} itself must be sure to run.
   */
  void joinSides(Stmt.If choice) {
    onBothSides.addAll(sharedLoads(choice));
  }

  private static List<Expr> sharedLoads(Stmt.If choice) {
    List<Expr> whenTrue = sureLoads(choice.whenTrue());
    List<Expr> whenFalse = sureLoads(choice.whenFalse());
    ExprPrinter printer = ExprPrinter.full();
    List<Expr> shared = new ArrayList<>();
    Meter.current().spend((long) whenTrue.size() * whenFalse.size());
    for (Expr first : whenTrue) {
      for (Expr second : whenFalse) {
        if (printer.print(first).equals(printer.print(second))) {
          shared.addAll(List.of(first, second));
        }
      }
    }
    return shared;
  }

  /** Returns the loads of pointers that each run of some code makes. */
  private static List<Expr> sureLoads(List<Stmt> code) {
    List<Expr> loads = new ArrayList<>();
    for (Stmt statement : Runs.flatten(code)) {
      for (Expr expression : statement.expressions()) {
        addSureLoads(expression, loads);
      }
      if (statement instanceof Stmt.If inner) {
        loads.addAll(sharedLoads(inner));
      }
    }
    return loads;
  }

  private static void addSureLoads(Expr node, List<Expr> loads) {
    List<Expr> operands = node.operands();
    for (Expr operand : Invariants.isLazy(node) ? operands.subList(0, 1) : operands) {
      addSureLoads(operand, loads);
    }
    if (node instanceof Expr.Load && node.type() == Type.POINTER) {
      loads.add(node);
    }
  }

  /** Returns the read of the entry that a reference's row comes from, or null if it has none. */
  static @Nullable Reference entryOf(Reference reference) {
    Sum.Entry entry = reference.base().entry();
    return entry == null
        ? null
        : new Reference(
            entry.address(),
            Type.POINTER,
            Access.Kind.READ,
            reference.scope(),
            reference.certain() || entry.certain(),
            Variable.local("entry", Type.POINTER),
            reference.position());
  }

  /**
   * Makes sure that the tables are those of which some entry varies. Then {@code a[0][j]} is in the
   * array of {@code a[i][j]}, and not behind an invariant pointer that would overlap it.
   *
   * @return the refusals of pointers that are in no such table, and are no invariants either
   * @throws NotInvariant if entries of a table have been taken for invariants
   */
  static List<Refusal> settle(List<Draft> drafts, InvariantLoads loads) {
    Set<Variable> varying = new HashSet<>();
    Map<Variable, Reference> tables = new LinkedHashMap<>();
    for (Draft draft : drafts) {
      for (Reference reference : draft.references()) {
        Reference row = reference;
        for (Reference entry = entryOf(row); entry != null; row = entry, entry = entryOf(row)) {
          tables.putIfAbsent(row.base().variable(), entry);
          if (entry.address().value().varies() || entry.base().entry() != null) {
            varying.add(row.base().variable());
          }
        }
      }
    }
    List<Refusal> refusals = new ArrayList<>();
    List<Expr.Load> mistaken = new ArrayList<>();
    for (Map.Entry<Variable, Reference> table : tables.entrySet()) {
      Reference entry = table.getValue();
      if (varying.contains(table.getKey())) {
        mistaken.addAll(loads.pointersIn(entry.base()));
      } else {
        refusals.add(new Refusal(Refusal.Code.VARYING_POINTER, entry.position(), entry.name()));
      }
    }
    if (!mistaken.isEmpty()) {
      throw new NotInvariant(mistaken, null);
    }
    return refusals;
  }

  /**
   * Requires that the original reads each entry that the guard will.
   *
   * @param entries all references to a table
   * @param subscripts theirs, in the same order
   */
  static void requireRead(List<Reference> entries, List<List<Affine>> subscripts) {
    IntegerSet read = null;
    for (int k = 0; k < entries.size(); k++) {
      Reference entry = entries.get(k);
      if (!entry.certain()) {
        read = read == null ? surelyRead(entries, subscripts) : read;
        if (!entry.image(subscripts.get(k)).isSubset(read)) {
          throw new Refused(Refusal.Code.CONDITIONAL_ROW, entry.name()).within(entry.position());
        }
      }
    }
  }

  private static IntegerSet surelyRead(List<Reference> entries, List<List<Affine>> subscripts) {
    IntegerSet read = IntegerSet.empty(Tuple.anonymous(subscripts.get(0).size()));
    for (int k = 0; k < entries.size(); k++) {
      read = entries.get(k).certain() ? read.union(entries.get(k).image(subscripts.get(k))) : read;
    }
    return read.coalesce();
  }
}
