package dev.polyhedra.frontend.detect.candidate;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Statement;
import java.util.List;
import java.util.Map;

/** A {@link Statement} that has references in the place of its accesses. */
public record Draft(
    IntegerSet domain,
    List<String> dimensionNames,
    List<Stmt> body,
    Map<Variable, Affine> counters,
    List<Reference> references,
    Position position) {

  public String name() {
    return domain.tuple().name();
  }

  public Statement with(List<Access> accesses) {
    return new Statement(domain, dimensionNames, body, counters, accesses, position);
  }
}
