package dev.polyhedra.codegen.pipeline.function;

import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.pipeline.region.Attempt;
import dev.polyhedra.codegen.pipeline.region.Nests;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Assumption;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * New code, and the statements that it stands before. They may hold those of others.
 *
 * @param scop what the code was made from, or null if it has versions or is watched
 * @param loops the outermost of the statements' own loops
 * @param called where the outermost loops of the functions that they call are
 * @param unaliased the scalars for whose addresses those of copies will do
 */
public record Installation(
    List<Stmt> replaced,
    Region region,
    @Nullable Scop scop,
    List<Stmt> loops,
    List<Position> called,
    Set<Variable> unaliased) {
  /** Returns those of the attempts that have succeeded. */
  public static List<Installation> of(List<Attempt> attempts) {
    List<Installation> all = new ArrayList<>();
    for (Attempt attempt : attempts) {
      Scop scop = attempt.scop();
      if (attempt.region() != null) {
        all.add(
            new Installation(
                scop.replaced(),
                attempt.region(),
                scop,
                attempt.loops(),
                Nests.called(scop),
                unaliasedScalars(scop)));
      }
    }
    return all;
  }

  /** Returns the code of each. */
  public static List<Region> regions(List<Installation> installations) {
    List<Region> regions = new ArrayList<>();
    for (Installation installation : installations) {
      regions.add(installation.region);
    }
    return regions;
  }

  /** Returns the scalars that some statements assign, and that are among arguments by address. */
  public static Set<Variable> outputs(List<Stmt> statements, List<Expr> arguments) {
    Set<Variable> outputs = new LinkedHashSet<>();
    for (Variable variable : Nodes.defined(statements)) {
      if (variable.type() != Type.OPAQUE && arguments.contains(new Expr.AddressOf(variable))) {
        outputs.add(variable);
      }
    }
    return outputs;
  }

  /** Returns whether it replaces some of these statements, or any in or around them. */
  public boolean overlaps(List<Stmt> statements) {
    return CallSite.holds(statements, replaced.get(0))
        || CallSite.holds(replaced, statements.get(0));
  }

  /** Returns the origin of the first statement that it stands for. */
  public Origin first() {
    return replaced.get(0).origin();
  }

  /** Returns the origin of the last statement that it stands for. */
  public Origin last() {
    return replaced.get(replaced.size() - 1).origin();
  }

  /** Returns the local scalars that a SCoP writes, and whose addresses the guard never tests. */
  static Set<Variable> unaliasedScalars(Scop scop) {
    Set<Variable> scalars = new HashSet<>();
    for (ScopArray array : scop.arrays()) {
      if (array.kind() == ScopArray.Kind.SCALAR && !array.variable().isGlobal()) {
        scalars.add(array.variable());
      }
    }
    for (Assumption assumption : scop.assumptions()) {
      if (assumption instanceof Assumption.Disjoint pair) {
        scalars.remove(pair.first().variable());
        scalars.remove(pair.second().variable());
      } else if (assumption instanceof Assumption.Untouched untouched) {
        scalars.remove(untouched.scalar());
        scalars.remove(untouched.array().variable());
      } else if (assumption instanceof Assumption.Unwritten unwritten) {
        scalars.remove(unwritten.array().variable());
      }
    }
    return scalars;
  }
}
