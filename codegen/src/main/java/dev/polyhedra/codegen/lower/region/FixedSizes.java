package dev.polyhedra.codegen.lower.region;

import static dev.polyhedra.frontend.ir.Build.and;
import static dev.polyhedra.frontend.ir.Build.atMost;
import static dev.polyhedra.frontend.ir.Build.call;
import static dev.polyhedra.frontend.ir.Build.equal;
import static dev.polyhedra.frontend.ir.Build.minus;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.returning;
import static dev.polyhedra.frontend.ir.Build.when;

import dev.polyhedra.codegen.lower.guard.Guard;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Parameter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Adds a path for calls whose sizes are all equal and tiny. It calls the original loops, behind the
 * guard, with each such size as a constant. The C compiler inlines them, and as it knows their
 * lengths and that the arrays are apart, it writes them out in vectors and folds the guard.
 */
public final class FixedSizes {
  private static final int LEAST = 2;
  private static final int MOST = 8;

  private FixedSizes() {}

  /**
   * Returns a region with that path, or as it is if a size is not a plain argument.
   *
   * @param asWritten the same SCoP in its own order, with no test of size
   */
  public static Region add(Region region, Region asWritten, List<Parameter> sizes) {
    Alternatives both = new Alternatives();
    Expr.Call general = both.include(region, "_general");
    Expr.Call plain = both.include(asWritten, "");
    List<Expr> values = new ArrayList<>();
    for (Parameter size : sizes) {
      int place = asWritten.call().arguments().indexOf(Expr.convert(Type.I64, size.value()));
      if (place < 0) {
        return region;
      }
      values.add(plain.arguments().get(place));
    }
    String name = region.call().function() + Region.FLATTENED;
    int small = region.outcomes().indexOf(Guard.SMALL);
    List<Variable> parameters = new ArrayList<>();
    for (Expr argument : plain.arguments()) {
      parameters.add(((Expr.Read) argument).variable());
    }
    both.add(
        new IrFunction(name, parameters, Type.I32, cases(plain, values, small), Position.NONE));
    Expr tiny = call(Type.I32, name, plain.arguments());
    return both.as(region, new Expr.Select(areTiny(values), tiny, general), region.offload());
  }

  private static Expr areTiny(List<Expr> values) {
    Expr first = Expr.convert(Type.U64, values.get(0));
    Expr excess = minus(first, Expr.integer(Type.U64, LEAST));
    Expr all = atMost(excess, Expr.integer(Type.U64, MOST - LEAST));
    for (Expr other : values.subList(1, values.size())) {
      all = and(all, equal(other, values.get(0)));
    }
    return all;
  }

  /** The trace says {@code small} whether the guard passes or not. */
  private static List<Stmt> cases(Expr.Call plain, List<Expr> values, int small) {
    List<Stmt> code = new ArrayList<>();
    Expr declined = Expr.integer(Type.I32, small);
    for (int size = LEAST; size <= MOST; size++) {
      Expr constant = number(size);
      List<Expr> arguments = new ArrayList<>(plain.arguments());
      for (Expr value : values) {
        Collections.replaceAll(arguments, value, constant);
      }
      Expr call = call(Type.I32, plain.function(), arguments);
      Expr ran = equal(call, Expr.integer(Type.I32, 0));
      Stmt exit = returning(new Expr.Select(ran, Expr.integer(Type.I32, -small), declined));
      Expr matches = equal(values.get(0), constant);
      code.add(when(matches, List.of(exit)));
    }
    code.add(returning(declined));
    return code;
  }
}
