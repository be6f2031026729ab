package dev.polyhedra.codegen.specialise;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Identities;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Replacer;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Parameter;
import dev.polyhedra.frontend.scop.Scop;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What one version of a nest takes for granted.
 *
 * @param values of places
 * @param rest constraints on some variables
 * @param variables those, by their names in {@code rest}
 */
public record Premise(
    Map<Expr, BigInteger> values, IntegerSet rest, Map<String, Variable> variables) {
  /** A constraint counts as false for a larger value, so that its arithmetic fits. */
  private static final BigInteger LIMIT = BigInteger.ONE.shiftLeft(48);

  /** Makes a premise of values alone. */
  public Premise(Map<Expr, BigInteger> values) {
    this(values, IntegerSet.universe(Tuple.NONE), Map.of());
  }

  /**
   * Returns the condition on the user's variables. The version's own guard tests the places in
   * memory.
   */
  public Expr condition() {
    Expr all = Expr.Int.TRUE;
    for (Map.Entry<Expr, BigInteger> value : values.entrySet()) {
      if (value.getKey() instanceof Expr.Read read) {
        all = both(all, Operator.EQUAL, read, value.getValue());
      }
    }
    Arithmetic arithmetic = new Arithmetic();
    Map<Expr, Expr> wide = new HashMap<>();
    for (String name : rest.parameters()) {
      Expr read = new Expr.Read(Objects.requireNonNull(variables.get(name)));
      Variable standIn = Variable.local(name, Type.I64);
      if (read.type().holds(LIMIT)) {
        all = both(all, Operator.LESS_EQUAL, read, LIMIT);
      }
      if (read.type().holds(LIMIT.negate())) {
        all = both(all, Operator.GREATER_EQUAL, read, LIMIT.negate());
      }
      arithmetic.define(name, standIn, LIMIT.min(BigInteger.ONE.shiftLeft(read.type().bits())));
      wide.put(new Expr.Read(standIn), Expr.convert(Type.I64, read));
    }

    return Identities.binary(
        Operator.AND, all, new Replacer(wide).expression(arithmetic.contains(rest)));
  }

  private static Expr both(Expr first, Operator order, Expr value, BigInteger constant) {
    Expr test = new Expr.Binary(order, value, new Expr.Int(value.type(), constant));
    return Identities.binary(Operator.AND, first, test);
  }

  /** Returns a SCoP that knows the constraints on its parameters. */
  public Scop narrow(Scop scop) {
    List<String> names = new ArrayList<>();
    List<String> parameters = new ArrayList<>();
    for (String name : rest.parameters()) {
      for (Parameter parameter : scop.parameters()) {
        if (parameter.value() instanceof Expr.Read read
            && read.variable().equals(variables.get(name))) {
          names.add(name);
          parameters.add(parameter.name());
        }
      }
    }
    if (names.isEmpty()) {
      return scop;
    }
    IntegerSet known = rest.parametersToDimensions(names, 0);
    known = known.projectOutParameters(known.parameters());
    return scop.within(known.dimensionsToParameters(0, parameters).parameterSet());
  }
}
