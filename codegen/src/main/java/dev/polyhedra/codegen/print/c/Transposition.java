package dev.polyhedra.codegen.print.c;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Two nested loops over lanes that copy a square of elements, from rows along the inner counter to
 * rows along the outer one. That takes a few shuffles of whole vectors.
 */
record Transposition(Stmt.For outer, Stmt.For inner, Expr to, Expr from, Type element) {
  /** Returns what a loop is, or null if it is anything else. */
  static @Nullable Transposition of(Stmt.For outer) {
    if (onlyStatementInLanes(outer) instanceof Stmt.For inner
        && onlyStatementInLanes(inner) instanceof Stmt.Store store
        && store.value() instanceof Expr.Load load
        && load.type().bytes() >= Type.F32.bytes()
        && isWholeVector(outer, load.type(), store.address())
        && isWholeVector(inner, load.type(), load.address())) {
      return new Transposition(outer, inner, store.address(), load.address(), load.type());
    }
    return null;
  }

  private static @Nullable Stmt onlyStatementInLanes(Stmt.For loop) {
    return loop.mode() == Stmt.For.Mode.LANES && loop.body().size() == 1
        ? loop.body().get(0)
        : null;
  }

  private static boolean isWholeVector(Stmt.For loop, Type element, Expr address) {
    VectorLoop lanes = VectorLoop.of(Stmt.For.lanes(loop.counter(), element, List.of()));
    return loop.laneBytes() == element.bytes()
        && lanes != null
        && lanes.isContiguous(element, address);
  }

  /** Returns the statement. */
  String print(String prefix, Identifiers names, ExpressionPrinter expressions) {
    String shape = "v" + element.bytes();
    List<String> arguments =
        List.of(
            prefix + element + shape,
            prefix + "i" + element.bits() + shape,
            Integer.toString(element.bytes()),
            names.of(outer.counter()),
            names.of(inner.counter()),
            expressions.object(element, to),
            expressions.object(element, from));
    return prefix.toUpperCase(Locale.ROOT) + "TRANSPOSE(" + String.join(", ", arguments) + ");";
  }
}
