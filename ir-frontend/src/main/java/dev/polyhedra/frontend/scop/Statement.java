package dev.polyhedra.frontend.scop;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import java.util.List;
import java.util.Map;

/**
 * Code that runs once for each point of its domain.
 *
 * @param domain has one dimension for each loop around the statement: the counter if its step is 1
 *     or -1, and else the number of the iteration
 * @param dimensionNames distinct names for the dimensions, for people to read
 * @param body declarations of its own scalars, assignments to those, stores, conditions, and loops
 *     that are not affine. Beyond its own scalars it reads the SCoP's inputs, the counters and the
 *     accesses' addresses.
 * @param counters the statement's own variables that follow from the instance, each with a value
 *     that is still to be converted to the variable's type
 */
public record Statement(
    IntegerSet domain,
    List<String> dimensionNames,
    List<Stmt> body,
    Map<Variable, Affine> counters,
    List<Access> accesses,
    Position position) {

  /** Returns the name of the domain's tuple. */
  public String name() {
    return domain.tuple().name();
  }

  /** Returns whether the body has a loop, whose course the model does not know. */
  public boolean holdsLoop() {
    return Nodes.holdLoop(body);
  }

  /** Returns whether it has a subscript or a loop that is not affine. */
  public boolean isIrregular() {
    for (Access access : accesses) {
      if (access.reach() != Access.Reach.EXACT) {
        return true;
      }
    }
    return holdsLoop();
  }
}
