package dev.polyhedra.codegen.lower;

import static dev.polyhedra.frontend.ir.Build.and;
import static dev.polyhedra.frontend.ir.Build.atMost;
import static dev.polyhedra.frontend.ir.Build.call;
import static dev.polyhedra.frontend.ir.Build.returning;
import static dev.polyhedra.frontend.ir.Build.when;

import dev.polyhedra.codegen.lower.guard.Guard;
import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.lower.storage.Values;
import dev.polyhedra.codegen.plan.Polynomial;
import dev.polyhedra.codegen.plan.Work;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Parameter;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Puts a function before an entry that turns tiny calls away by one comparison for each size. The
 * compiler inlines it, and leaves the guard out of line. So a tiny call pays next to nothing, and
 * the user's function stays small enough to be inlined with its constant sizes.
 */
final class Screen {
  private static final long LARGEST_LIMIT = 1 << 20;

  private Screen() {}

  /** Returns the region with a screen, or as it is if its sizes are not plain arguments. */
  static Region before(Region region, Scop scop, Work work, Values values) {
    if (!work.isKnown()) {
      return region;
    }
    Work.Threshold first = work.thresholds().get(0);
    IrFunction entry = region.entry();
    Set<String> names = parameters(first.value());
    Set<Variable> sizes = new LinkedHashSet<>();
    for (Parameter parameter : scop.parameters()) {
      if (parameter.value() instanceof Expr.Read read
          && values.inputs().containsKey(read.variable())
          && entry.parameters().contains(values.holding(read.variable()))
          && names.remove(parameter.name())) {
        sizes.add(values.holding(read.variable()));
      }
    }
    long limit = names.isEmpty() ? limit(first) : 0;
    if (sizes.isEmpty() || limit == 0) {
      return region;
    }
    Expr isTiny = Expr.Int.TRUE;
    for (Variable size : sizes) {
      Expr value = Expr.convert(Type.U64, new Expr.Read(size));
      Expr test = atMost(value, Expr.integer(Type.U64, limit));
      isTiny = and(isTiny, test);
    }
    return split(region, isTiny);
  }

  private static Region split(Region region, Expr isTiny) {
    IrFunction entry = region.entry();
    String guarded = entry.name() + Region.GUARDED;
    List<Expr> arguments = new ArrayList<>();
    for (Variable parameter : entry.parameters()) {
      arguments.add(new Expr.Read(parameter));
    }
    Expr small = Expr.integer(Type.I32, region.outcomes().indexOf(Guard.SMALL));
    List<Stmt> body =
        List.of(
            when(isTiny, List.of(returning(small))), returning(call(Type.I32, guarded, arguments)));
    List<IrFunction> functions = region.functionsWithEntry(guarded);
    functions.add(new IrFunction(entry.name(), entry.parameters(), Type.I32, body, Position.NONE));
    return region.with(functions);
  }

  private static Set<String> parameters(Polynomial polynomial) {
    Set<String> names = new HashSet<>();
    for (List<Affine> extents : polynomial.terms().keySet()) {
      for (Affine extent : extents) {
        names.addAll(extent.parameters());
      }
    }
    return names;
  }

  /** Returns the largest size at which the threshold is missed, if all sizes are that large. */
  private static long limit(Work.Threshold threshold) {
    long limit = 0;
    for (long step = LARGEST_LIMIT / 2; step > 0; step /= 2) {
      limit += threshold.isMetAt(limit + step) ? 0 : step;
    }
    return limit;
  }
}
