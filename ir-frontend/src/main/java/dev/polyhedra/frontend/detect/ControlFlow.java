package dev.polyhedra.frontend.detect;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Liveness;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells whether the trips of a nest's loops are known before it runs, affine or not. They are if no
 * <em>data</em> decides them: what is loaded from a place that moves or that the nest stores to, or
 * is carried round a loop by more than a step such as {@code i *= 2}.
 *
 * <p>Only a nest's class rests on this, never its code.
 */
final class ControlFlow {
  /** More rounds than this are needed only by chains of copies that nobody writes. */
  private static final int MAX_ROUNDS = 16;

  private final Set<String> stored = new HashSet<>();
  private final Set<Variable> varying = new HashSet<>();
  private final Set<Variable> data = new HashSet<>();
  private boolean known = true;

  private ControlFlow() {}

  static boolean isKnown(Stmt nest, Liveness liveness) {
    ControlFlow flow = new ControlFlow();
    for (Stmt statement : Nodes.statements(List.of(nest))) {
      if (statement instanceof Stmt.Store store) {
        flow.stored.add(place(store.address()));
      } else if (statement instanceof Stmt.Loop loop) {
        flow.noteCarried(loop.trip(), liveness);
      }
    }
    flow.stored.remove("");
    int size = -1;
    for (int round = 0; round < MAX_ROUNDS && size < flow.size(); round++) {
      size = flow.size();
      flow.visit(List.of(nest), false);
    }
    return flow.known;
  }

  private int size() {
    return varying.size() + data.size();
  }

  private void noteCarried(List<Stmt> trip, Liveness liveness) {
    for (Stmt statement : Nodes.statements(trip)) {
      if (statement instanceof Stmt.Assign assign
          && liveness.isLiveBefore(assign.variable(), trip.get(0))) {
        varying.add(assign.variable());
        if (!isStep(assign)) {
          data.add(assign.variable());
        }
      }
    }
  }

  /** The old value in {@code k++} is in a temporary of the same name. */
  private static boolean isStep(Stmt.Assign assign) {
    boolean steps = assign.value() instanceof Expr.Int;
    for (Expr operand : unconverted(assign.value()).operands()) {
      steps |=
          unconverted(operand) instanceof Expr.Read read
              && read.variable().name().equals(assign.variable().name());
    }
    return steps;
  }

  private static Expr unconverted(Expr value) {
    return value instanceof Expr.Convert convert ? unconverted(convert.operand()) : value;
  }

  private void visit(List<Stmt> code, boolean underData) {
    for (Stmt statement : code) {
      boolean usesData = false;
      for (Expr expression : statement.expressions()) {
        usesData |= isData(expression);
      }
      if (statement instanceof Stmt.Assign assign) {
        if (underData || usesData) {
          data.add(assign.variable());
        } else if (varies(assign.value())) {
          varying.add(assign.variable());
        }
      } else if (statement instanceof Stmt.Loop || statement instanceof Stmt.Break) {
        known &= !underData && !usesData;
      } else if (statement instanceof Stmt.Check) {
        known &= !usesData;
      }
      for (List<Stmt> body : statement.bodies()) {
        visit(body, underData || usesData);
      }
    }
  }

  private boolean isData(Expr expression) {
    for (Expr node : Nodes.expressions(expression)) {
      if ((node instanceof Expr.Read read && data.contains(read.variable()))
          || (node instanceof Expr.Call call && !call.isArithmetic())
          || (node instanceof Expr.Load load
              && (varies(load.address()) || stored.contains(place(load.address()))))) {
        return true;
      }
    }
    return false;
  }

  private boolean varies(Expr expression) {
    return !Collections.disjoint(Nodes.used(expression), varying);
  }

  /** Names the array or member that an address is in; empty if it is reached through memory. */
  private static String place(Expr address) {
    Expr root = Nodes.root(address);
    String member = address instanceof Expr.Index index ? index.member() : "";
    return root.operands().isEmpty() ? Nodes.used(List.of(root)) + member : "";
  }
}
