package dev.polyhedra.codegen.pipeline.function;

import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.lower.region.Signature;
import dev.polyhedra.codegen.runtime.profile.Tally;
import dev.polyhedra.codegen.specialise.Knowables;
import dev.polyhedra.frontend.detect.Excerpt;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Chooses the values that a profile samples: those that {@code --jit} would watch. */
final class Tallies {
  private Tallies() {}

  /** Returns the tallies of a function, by their first loops. */
  static IdentityHashMap<Stmt, Tally> of(Survey survey, Outlet outlet) {
    IdentityHashMap<Stmt, Tally> tallies = new IdentityHashMap<>();
    for (CallSite site : CallSite.of(survey)) {
      List<Stmt> loops = site.statements();
      Excerpt excerpt = survey.detector().excerpt(loops);
      Watchlist list =
          excerpt == null
              ? null
              : Watchlist.of(site, excerpt, new Knowables(excerpt, survey.function()));
      if (excerpt != null && list != null && outlet.admits(loops, excerpt.arguments())) {
        String name = outlet.entryName() + Region.GUARDED;
        Signature signature = needed(list, new Signature(readOnly(excerpt)));
        int lastLine = ProbedLoops.lastLine(loops.get(loops.size() - 1));
        List<IrFunction> probe = list.probe(name, signature, false);
        tallies.put(
            loops.get(0), new Tally(loops, lastLine, list.names(), probe, signature.arguments()));
      }
    }
    return tallies;
  }

  /**
   * A scalar whose address is taken would slow the loops, which are to run as they were written.
   */
  private static List<Expr> readOnly(Excerpt excerpt) {
    List<Expr> arguments = new ArrayList<>();
    for (Expr argument : excerpt.arguments()) {
      Variable variable = Signature.variableOf(argument);
      arguments.add(variable.type() == Type.OPAQUE ? argument : new Expr.Read(variable));
    }
    return arguments;
  }

  /** Returns the part of a signature that a probe reads. */
  private static Signature needed(Watchlist list, Signature all) {
    List<IrFunction> functions = list.probe("", all, false);
    Set<Variable> used = Nodes.used(Nodes.expressions(functions.get(functions.size() - 1).body()));
    List<Expr> arguments = new ArrayList<>();
    for (int k = 0; k < all.arguments().size(); k++) {
      if (used.contains(all.parameters().get(k))) {
        arguments.add(all.arguments().get(k));
      }
    }
    return new Signature(arguments);
  }
}
