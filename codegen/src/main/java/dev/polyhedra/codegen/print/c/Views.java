package dev.polyhedra.codegen.print.c;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds C types for the pointers and arrays of one function, as the IR has none. A variable whose
 * accesses agree is declared so that they read {@code a[i][j]} if its rows have a constant length,
 * and else {@code a[i * m + j]}. All other accesses count bytes.
 */
final class Views {
  /** Elements of one type, in rows of these constant extents, or flat if there are none. */
  record View(Type element, List<Long> rows) {}

  /** An address, taken apart: what it starts from, and its indices from the outermost on. */
  record Path(Expr root, List<Expr.Index> steps) {
    static Path of(Expr address) {
      List<Expr.Index> steps = new ArrayList<>();
      Expr root = address;
      while (root instanceof Expr.Index step) {
        steps.add(0, step);
        root = step.base();
      }
      return new Path(root, steps);
    }

    /** Returns the pointer or the array that the address starts from, if it is a variable. */
    @Nullable Variable variable() {
      if (root instanceof Expr.AddressOf address && address.variable().type() == Type.OPAQUE) {
        return address.variable();
      }
      return root instanceof Expr.Read read ? read.variable() : null;
    }
  }

  private static final View BYTES = new View(Type.VOID, List.of());

  private final Map<Variable, View> views = new HashMap<>();

  Views(List<Stmt> body) {
    for (Stmt statement : Nodes.statements(body)) {
      if (statement instanceof Stmt.Store store) {
        note(Path.of(store.address()), store.value().type());
      }
    }
    for (Expr expression : Nodes.expressions(body)) {
      if (expression instanceof Expr.Load load) {
        note(Path.of(load.address()), load.type());
      }
    }
  }

  /** Returns the view on which all accesses through the variable agree, if there is one. */
  @Nullable View of(@Nullable Variable variable) {
    View view = views.get(variable);
    return view == null || view.element() == Type.VOID ? null : view;
  }

  private void note(Path path, Type element) {
    Variable variable = path.variable();
    if (variable == null) {
      return;
    }
    View view = viewOf(path.steps(), element);
    View earlier = views.get(variable);
    if (earlier != null && earlier.element() != view.element()) {
      view = BYTES;
    } else if (earlier != null && !earlier.rows().equals(view.rows())) {
      view = new View(view.element(), List.of());
    }
    views.put(variable, view);
  }

  private static View viewOf(List<Expr.Index> steps, Type element) {
    List<Long> rows = steps.isEmpty() ? List.of() : constants(steps.get(0).extents());
    boolean shaped = rows.size() + 1 == steps.size();
    for (int k = 0; k < steps.size(); k++) {
      Expr.Index step = steps.get(k);
      if (step.elementBytes() != element.bytes()) {
        return BYTES;
      }
      shaped =
          shaped
              && step.extents().size() == rows.size() - k
              && constants(step.extents()).equals(rows.subList(k, rows.size()));
    }
    return new View(element, shaped ? rows : List.of());
  }

  /** Returns those of the extents that are positive constants. */
  private static List<Long> constants(List<Expr> extents) {
    List<Long> constants = new ArrayList<>();
    for (Expr extent : extents) {
      if (extent instanceof Expr.Int constant && constant.value().signum() > 0) {
        constants.add(constant.value().longValueExact());
      }
    }
    return constants;
  }
}
