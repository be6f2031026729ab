package dev.polyhedra.codegen.lower.rewrite;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.Map;

/**
 * Puts expressions in the place of variables that are only read. An access to what then is the
 * address of a scalar becomes a plain use of that scalar.
 */
public final class Substitution extends Rewriter {
  private final Map<Variable, Expr> values;

  public Substitution(Map<Variable, Expr> values) {
    this.values = values;
  }

  @Override
  public Expr expression(Expr expression) {
    if (expression instanceof Expr.Read read) {
      return values.getOrDefault(read.variable(), read);
    }
    Expr rewritten = super.expression(expression);
    if (rewritten instanceof Expr.Load load
        && load.address() instanceof Expr.AddressOf scalar
        && scalar.variable().type() != Type.OPAQUE) {
      return new Expr.Read(scalar.variable());
    }
    return rewritten;
  }

  @Override
  public Stmt statement(Stmt statement) {
    Stmt rewritten = super.statement(statement);
    if (rewritten instanceof Stmt.Store store
        && store.address() instanceof Expr.AddressOf scalar
        && scalar.variable().type() != Type.OPAQUE) {
      return new Stmt.Assign(scalar.variable(), store.value(), store.origin());
    }
    return rewritten;
  }
}
