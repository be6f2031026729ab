package dev.polyhedra.frontend.detect.walk;

import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.frontend.detect.candidate.Incident;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds what both sides of a condition on data load. The guard may load that too, whatever the
 * data.
 */
final class BothSides {
  private BothSides() {}

  /**
   * Notes that what both sides of an {@code if} read at their start is read whatever the data, as
   * {@code out->data} is in {@code if (x > 0) out->data[i] = x; else out->data[i] = 0;}.
   *
   * @param incidents from {@code first} on, those of the two sides
   */
  static void noteInvariants(Stmt.If choice, Scope scope, List<Incident> incidents, int first) {
    IdentityHashMap<Expr, Incident.Read> reads = new IdentityHashMap<>();
    for (Incident incident : incidents.subList(first, incidents.size())) {
      if (incident instanceof Incident.Read read && !read.certain()) {
        reads.put(read.source(), read);
      }
    }
    if (reads.isEmpty() || !scope.certain()) {
      return;
    }
    int at = first;
    Set<Variable> joined = new HashSet<>();
    for (Incident.Read read : onBothSides(choice, reads).values()) {
      // Only then is the address right on both sides, whatever else they assume.
      if (isFixed(read.source().address(), reads, joined)) {
        joined.add(read.load().variable());
        incidents.add(at++, read.in(scope, true));
      }
    }
  }

  private static boolean isFixed(
      Expr address, IdentityHashMap<Expr, Incident.Read> reads, Set<Variable> joined) {
    if (address instanceof Expr.Index step) {
      return step.constantBytes() != null && isFixed(step.base(), reads, joined);
    }
    Incident.Read link = reads.get(address);
    return link == null
        ? address instanceof Expr.Read || address instanceof Expr.AddressOf
        : joined.contains(link.load().variable());
  }

  private static Map<Variable, Incident.Read> onBothSides(
      Stmt.If choice, IdentityHashMap<Expr, Incident.Read> reads) {
    Map<Variable, Incident.Read> both = atStart(choice.whenTrue(), reads);
    both.keySet().retainAll(atStart(choice.whenFalse(), reads).keySet());
    return both;
  }

  /** Returns what some code surely reads before it writes to memory, in that order. */
  private static Map<Variable, Incident.Read> atStart(
      List<Stmt> code, IdentityHashMap<Expr, Incident.Read> reads) {
    Map<Variable, Incident.Read> found = new LinkedHashMap<>();
    for (Stmt statement : Nodes.flatten(code)) {
      if (statement instanceof Stmt.Assign
          || statement instanceof Stmt.Store
          || statement instanceof Stmt.If) {
        for (Expr expression : statement.expressions()) {
          collect(expression, reads, found);
        }
      }
      if (statement instanceof Stmt.If inner) {
        found.putAll(onBothSides(inner, reads));
      }
      if (!(statement instanceof Stmt.Assign assign) || assign.variable().isGlobal()) {
        break;
      }
    }
    return found;
  }

  private static void collect(
      Expr node, IdentityHashMap<Expr, Incident.Read> reads, Map<Variable, Incident.Read> found) {
    for (Expr operand : Nodes.eagerOperands(node)) {
      collect(operand, reads, found);
    }
    Incident.Read read = reads.get(node);
    if (read != null) {
      found.putIfAbsent(read.load().variable(), read);
    }
  }

  /**
   * Returns the loads of pointers that both make, as {@code b[i]} is in {@code if (x > 0) b[i][j] =
   * x; else b[i][j] = 0;}.
   */
  static List<Expr> pointerLoads(Stmt.If choice) {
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
    for (Stmt statement : Nodes.flatten(code)) {
      for (Expr expression : statement.expressions()) {
        addSureLoads(expression, loads);
      }
      if (statement instanceof Stmt.If inner) {
        loads.addAll(pointerLoads(inner));
      }
    }
    return loads;
  }

  private static void addSureLoads(Expr node, List<Expr> loads) {
    for (Expr operand : Nodes.eagerOperands(node)) {
      addSureLoads(operand, loads);
    }
    if (node instanceof Expr.Load && node.type() == Type.POINTER) {
      loads.add(node);
    }
  }
}
