package dev.polyhedra.frontend.scop;

import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import java.util.List;

/**
 * What became of an outermost loop.
 *
 * @param refusals why the loop as a whole is in no SCoP; none if it is in one
 * @param scops the SCoP that holds the loop, perhaps with its neighbours; or, if the loop is
 *     refused, the SCoPs inside it
 */
public record Nest(Stmt loop, NestClass nestClass, List<Refusal> refusals, List<Scop> scops) {
  /** Returns where the loop starts. */
  public Position position() {
    return loop.origin().position();
  }

  /** Returns whether the whole loop is in a SCoP. */
  public boolean isModelled() {
    return refusals.isEmpty();
  }
}
