package dev.polyhedra.codegen.gpu.transfer;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds the variables that code reads whichever way its conditions go. In {@code if (c) y = a + 1;
 * else y = a - b;} they are {@code c} and {@code a}. An access counts as a read of its address.
 */
final class EveryPath {
  private EveryPath() {}

  static Set<Variable> reads(List<Stmt> code) {
    Set<Variable> read = new HashSet<>();
    for (Stmt statement : code) {
      for (Expr expression : statement.expressions()) {
        read.addAll(reads(expression));
      }
      if (statement instanceof Stmt.If branch) {
        read.addAll(common(reads(branch.whenTrue()), reads(branch.whenFalse())));
      }
    }
    return read;
  }

  private static Set<Variable> reads(Expr expression) {
    Set<Variable> read = new HashSet<>();
    if (expression instanceof Expr.Read use) {
      read.add(use.variable());
    } else if (expression instanceof Expr.Select choice) {
      read.addAll(reads(choice.condition()));
      read.addAll(common(reads(choice.whenTrue()), reads(choice.whenFalse())));
    } else if (expression instanceof Expr.Binary binary && binary.isLogical()) {
      read.addAll(reads(binary.left()));
    } else {
      for (Expr operand : expression.operands()) {
        read.addAll(reads(operand));
      }
    }
    return read;
  }

  private static Set<Variable> common(Set<Variable> first, Set<Variable> second) {
    first.retainAll(second);
    return first;
  }
}
