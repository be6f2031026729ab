package dev.polyhedra.frontend.detect.walk;

import dev.polyhedra.frontend.detect.value.Refused;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.scop.Refusal;
import java.util.List;

/** A loop, or an {@code if} around loops, has no affine course, and must stay in one statement. */
public final class NotStatic extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Stmt statement;
  private final transient Refusal refusal;

  private NotStatic(Stmt statement, Refusal refusal) {
    super(null, null, false, false);
    this.statement = statement;
    this.refusal = refusal;
  }

  /**
   * Returns what to throw when a statement is refused. It stays whole only if there are loops
   * around it to gain from, and no nest inside it that might gain more.
   */
  static RuntimeException or(Refused refused, Stmt statement, Scope scope, Position position) {
    Refusal refusal = refused.at(position);
    boolean isControl =
        switch (refusal.code()) {
          case DATA_DEPENDENT_BOUND, NON_AFFINE_BOUND, NO_COUNTER, EARLY_EXIT ->
              statement instanceof Stmt.Loop;
          case DATA_DEPENDENT_LOOP -> true;
          default -> false;
        };
    int inner = depth(statement) - (statement instanceof Stmt.Loop ? 1 : 0);
    for (Stmt part : Nodes.statements(List.of(statement))) {
      isControl &= !(part instanceof Stmt.Loop loop && loop.forall() != null);
    }
    return isControl && scope.depth() > 0 && inner <= 1
        ? new NotStatic(statement, refusal)
        : refused;
  }

  private static int depth(Stmt statement) {
    int depth = 0;
    for (List<Stmt> body : statement.bodies()) {
      for (Stmt inner : body) {
        depth = Math.max(depth, depth(inner));
      }
    }
    return depth + (statement instanceof Stmt.Loop ? 1 : 0);
  }

  public Stmt statement() {
    return statement;
  }

  /** Returns the refusal to give if that does not help. */
  public Refusal refusal() {
    return refusal;
  }
}
