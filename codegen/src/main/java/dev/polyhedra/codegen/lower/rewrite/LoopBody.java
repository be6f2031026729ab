package dev.polyhedra.codegen.lower.rewrite;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells how the values in the body of a lowered loop change from one iteration to the next. */
final class LoopBody {
  private final Variable counter;
  private final Set<Variable> changing;
  private final Set<Expr> storedTo = new HashSet<>();

  LoopBody(Stmt.For loop) {
    counter = loop.counter();
    changing = Nodes.defined(loop.body());
    changing.add(counter);
    for (Stmt statement : Nodes.statements(loop.body())) {
      if (statement instanceof Stmt.Store store) {
        storedTo.add(Nodes.root(store.address()));
      }
    }
  }

  /** Returns statements without the blocks around them. */
  static List<Stmt> flattened(List<Stmt> statements) {
    List<Stmt> flat = new ArrayList<>();
    for (Stmt statement : statements) {
      flat.addAll(
          statement instanceof Stmt.Block block ? flattened(block.body()) : List.of(statement));
    }
    return flat;
  }

  /** Returns whether the body may store to what an address points to. */
  boolean mayStoreTo(Expr address) {
    Expr root = Nodes.root(address);
    return storedTo.contains(root) || root instanceof Expr.Load; // two rows may be the same
  }

  /** Returns whether a value is the same in all iterations. */
  boolean isSteady(Expr value) {
    for (Expr node : Nodes.expressions(value)) {
      if ((node instanceof Expr.Read read && changing.contains(read.variable()))
          || (node instanceof Expr.Load load && mayStoreTo(load.address()))
          || node instanceof Expr.Call) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether a value is the counter plus steady ones. */
  boolean rises(Expr value) {
    Expr moving = movingTerm(value);
    return moving instanceof Expr.Read read && read.variable().equals(counter);
  }

  /**
   * Returns whether a subscript rises, also through conversions to types that hold any subscript of
   * the program. Those cannot wrap between the elements of one array.
   */
  boolean risesAsAnIndex(Expr value) {
    if (value instanceof Expr.Binary sum && sum.wraps() && sum.type().bytes() < Long.BYTES) {
      return false;
    }
    Expr moving = movingTerm(value);
    return moving instanceof Expr.Convert conversion
        ? (moving.type() == Type.I32 || moving.type() == Type.I64 || moving.type() == Type.U64)
            && risesAsAnIndex(conversion.operand())
        : rises(moving);
  }

  /** Returns what is left of a sum without its steady terms, if that is one term that is added. */
  Expr movingTerm(Expr value) {
    if (value instanceof Expr.Binary sum) {
      boolean adds = sum.operator() == Operator.ADD;
      if ((adds || sum.operator() == Operator.SUBTRACT) && isSteady(sum.right())) {
        return movingTerm(sum.left());
      }
      if (adds && isSteady(sum.left())) {
        return movingTerm(sum.right());
      }
    }
    return value;
  }

  /** Returns whether the iterations access elements of that type one after the other. */
  boolean isConsecutive(Expr address, Type type) {
    return address instanceof Expr.Index element
        && element.extents().isEmpty()
        && element.elementBytes() == type.bytes()
        && isSteady(element.base())
        && rises(element.index());
  }
}
