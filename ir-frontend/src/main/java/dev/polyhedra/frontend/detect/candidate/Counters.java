package dev.polyhedra.frontend.detect.candidate;

import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.frontend.ir.ArrayIndex;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Chooses the variables that are worth following as functions of the loops' dimensions. */
final class Counters {
  private Counters() {}

  /**
   * Returns the integers and pointers that the statements assign, that lead to a condition or an
   * address, and that are not plainly computed from data.
   *
   * @param data variables that have already turned out to have no affine value
   */
  static Set<Variable> choose(List<Stmt> statements, Set<Variable> data) {
    List<Stmt.Assign> assignments = new ArrayList<>();
    Set<Variable> wanted = new LinkedHashSet<>();
    for (Stmt statement : Nodes.statements(statements)) {
      if (statement instanceof Stmt.Assign assign) {
        assignments.add(assign);
        if (assign.variable().type() == Type.POINTER) {
          wanted.add(assign.variable()); // the model has no other way to hold it
        }
      } else if (statement instanceof Stmt.Loop
          || statement instanceof Stmt.If
          || statement instanceof Stmt.Check
          || statement instanceof Stmt.Store) {
        wanted.addAll(Nodes.used(statement.expressions().get(0)));
      }
    }
    for (Expr node : Nodes.expressions(statements)) {
      if (node instanceof Expr.Load load) {
        wanted.addAll(Nodes.used(load.address()));
      }
    }
    Set<Variable> tainted = tainted(statements, assignments, data);
    Set<Variable> counters = new LinkedHashSet<>();
    for (boolean grown = true; grown; ) {
      grown = false;
      Meter.current().spend(assignments.size());
      for (Stmt.Assign assign : assignments) {
        if (wanted.contains(assign.variable()) && !tainted.contains(assign.variable())) {
          counters.add(assign.variable());
          grown |= wanted.addAll(Nodes.used(assign.value()));
        }
      }
    }
    return counters;
  }

  private static Set<Variable> tainted(
      List<Stmt> statements, List<Stmt.Assign> assignments, Set<Variable> data) {
    Set<Variable> tainted = new HashSet<>(data);
    // A load whose address has none of these may well be invariant. A pointer may be a row.
    Set<Variable> stepped = new HashSet<>();
    for (Stmt statement : Nodes.statements(statements)) {
      if (statement instanceof Stmt.Loop loop) {
        stepped.addAll(Nodes.defined(loop.step()));
      }
    }
    for (boolean grown = true; grown; ) {
      grown = false;
      Meter.current().spend(assignments.size());
      for (Stmt.Assign assign : assignments) {
        Type type = assign.variable().type();
        if ((!type.isIndex() && type != Type.POINTER)
            || usesData(assign.value(), tainted, stepped)) {
          grown |= tainted.add(assign.variable());
        }
      }
    }
    return tainted;
  }

  private static boolean usesData(Expr value, Set<Variable> tainted, Set<Variable> stepped) {
    for (Expr node : Nodes.expressions(value)) {
      if ((node instanceof Expr.Load load
              && load.type() != Type.POINTER
              && !Collections.disjoint(Nodes.used(load.address()), stepped))
          || (node instanceof Expr.Call call
              && !ArrayIndex.matches(call)
              && !call.isConst()
              && !MathLibrary.contains(call))
          || (node instanceof Expr.Read read && tainted.contains(read.variable()))) {
        return true;
      }
    }
    return false;
  }
}
