package dev.polyhedra.codegen.lower;

import static dev.polyhedra.frontend.ir.Build.ONE;
import static dev.polyhedra.frontend.ir.Build.less;
import static dev.polyhedra.frontend.ir.Build.min;
import static dev.polyhedra.frontend.ir.Build.number;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.guard.Guard;
import dev.polyhedra.codegen.lower.storage.Values;
import dev.polyhedra.codegen.plan.Plan;
import dev.polyhedra.codegen.plan.Sizes;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Parameter;
import dev.polyhedra.frontend.scop.Scop;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The symbolic tile sizes of a user's own schedule, which are parameters of the user's function.
 */
public final class SizeArguments {
  private SizeArguments() {}

  /**
   * Returns the SCoP with the function's parameters of those names among its inputs.
   *
   * @throws IllegalArgumentException if the function has no such integer, or the SCoP computes with
   *     it
   */
  public static Scop reading(Scop scop, IrFunction function, List<String> sizes) {
    List<Variable> inputs = new ArrayList<>(scop.inputs());
    for (String size : sizes) {
      for (Parameter own : scop.parameters()) {
        if (own.name().equals(size)) { // such as a row's length, which no domain shows
          throw new IllegalArgumentException(
              "the tile size " + size + " has the name of a parameter of the SCoP");
        }
      }
      Variable parameter = named(function.parameters(), size);
      if (parameter == null || !parameter.type().isInteger()) {
        throw new IllegalArgumentException(
            "the tile size " + size + " is not an integer parameter of " + function.name());
      }
      inputs.remove(parameter);
      inputs.add(0, parameter); // before any local variable of its name
    }
    return new Scop(
        scop.replaced(),
        inputs,
        scop.perhapsUnset(),
        scop.prologue(),
        scop.parameters(),
        scop.arrays(),
        scop.statements(),
        scop.schedule(),
        scop.context(),
        scop.assumptions(),
        scop.finalValues());
  }

  /** Requires each size to be positive, and defines its symbol as at most the largest size. */
  static void define(Plan plan, Values values, Guard guard, Arithmetic arithmetic) {
    if (!plan.tiles().bands().isEmpty()) {
      return; // the optimiser's sizes are no arguments
    }
    for (String size : plan.schedule().symbols()) {
      Expr given = values.inputs().get(named(plan.scop().inputs(), size));
      // An unsigned value too large for 64 bits is negative here.
      Expr wide = Expr.convert(Type.I64, Objects.requireNonNull(given, size));
      Expr isTooSmall = less(wide, ONE);
      guard.refuseIf(isTooSmall, "the tile size " + size + " is positive", List.of());
      Expr value = min(wide, number(Sizes.LARGEST));
      arithmetic.define(size, guard.let(size, value).variable(), BigInteger.valueOf(Sizes.LARGEST));
    }
  }

  private static @Nullable Variable named(List<Variable> variables, String name) {
    for (Variable variable : variables) {
      if (variable.name().equals(name)) {
        return variable;
      }
    }
    return null;
  }
}
