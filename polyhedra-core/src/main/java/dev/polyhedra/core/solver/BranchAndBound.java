package dev.polyhedra.core.solver;

import dev.polyhedra.core.arith.Row;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a short, depth-first search for an integer point.
 *
 * @param isDecided whether the search ended in time, so that no point means that there is none
 */
record BranchAndBound(@Nullable Row point, boolean isDecided) {
  /** A branch that has not been solved yet. */
  private record Branch(Tableau parent, Row inequality) {}

  /** Searches a polyhedron through at most so many branches. Its tableau is left as it is. */
  static BranchAndBound search(Polyhedron polyhedron, Tableau root, int branches) {
    Deque<Branch> open = new ArrayDeque<>();
    Tableau tableau = root;
    for (int taken = 0; ; taken++) {
      if (!tableau.isEmpty()) {
        Row point = tableau.roundedVertex();
        if (polyhedron.contains(point)) {
          return new BranchAndBound(point, true);
        }
        int column = tableau.fractionalVariable();
        Row atLeast = Row.unit(column).with(0, point.get(column).add(BigInteger.ONE).negate());
        open.push(new Branch(tableau, atLeast.complement()));
        open.push(new Branch(tableau, atLeast));
      }
      if (open.isEmpty() || taken == branches) {
        return new BranchAndBound(null, open.isEmpty());
      }
      Branch branch = open.pop();
      tableau = branch.parent().copy();
      tableau.add(branch.inequality());
    }
  }
}
