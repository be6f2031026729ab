package dev.polyhedra.codegen.pipeline.function;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Rewriter;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Puts the calls of regions into the IR of their function, with the originals as fallbacks. */
public final class Splicer extends Rewriter {
  private final IdentityHashMap<Stmt, Installation> byFirstStatement = new IdentityHashMap<>();

  private Splicer(List<Installation> installations) {
    for (Installation code : installations) {
      byFirstStatement.put(code.replaced().get(0), code);
    }
  }

  /** Returns a function with new code in place. */
  public static IrFunction splice(IrFunction host, List<Installation> installations) {
    return host.withBody(new Splicer(installations).statements(host.body()));
  }

  @Override
  public List<Stmt> statements(List<Stmt> statements) {
    List<Stmt> result = new ArrayList<>();
    int next = 0;
    while (next < statements.size()) {
      Installation code = byFirstStatement.get(statements.get(next));
      if (code == null) {
        result.add(statement(statements.get(next++)));
      } else {
        Expr outcome = code.region().call();
        Expr declined = new Expr.Binary(Operator.GREATER, outcome, Expr.integer(Type.I32, 0));
        result.add(
            new Stmt.If(declined, super.statements(code.replaced()), List.of(), Origin.NONE));
        next += code.replaced().size();
      }
    }
    return result;
  }
}
