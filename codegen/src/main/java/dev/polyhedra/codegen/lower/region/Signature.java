package dev.polyhedra.codegen.lower.region;

import static dev.polyhedra.frontend.ir.Build.call;
import static dev.polyhedra.frontend.ir.Build.define;
import static dev.polyhedra.frontend.ir.Build.zero;

import dev.polyhedra.frontend.detect.Excerpt;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parameters that all versions of a region have in common, whichever of them each needs. */
public final class Signature {
  /** For each argument, which is over the user's variables, its parameter. */
  private final Map<Expr, Variable> parameters = new LinkedHashMap<>();

  /** Takes some arguments, but for the values that it has in 64 bits already. */
  public Signature(List<Expr> arguments) {
    for (Expr argument : arguments) {
      Expr wide = argument instanceof Expr.Read ? Expr.convert(Type.I64, argument) : argument;
      if (!parameters.containsKey(argument) && !parameters.containsKey(wide)) {
        parameters.put(argument, Variable.local(variableOf(argument).name(), argument.type()));
      }
    }
  }

  /** Returns the variable whose value, perhaps converted, or whose address an argument is. */
  public static Variable variableOf(Expr argument) {
    if (argument instanceof Expr.Convert conversion) {
      return variableOf(conversion.operand());
    }
    return argument instanceof Expr.AddressOf address
        ? address.variable()
        : ((Expr.Read) argument).variable();
  }

  /** Returns what the call passes. */
  public List<Expr> arguments() {
    return List.copyOf(parameters.keySet());
  }

  /** Returns the parameters, in a new list. */
  public List<Variable> parameters() {
    return new ArrayList<>(parameters.values());
  }

  /** Returns the call of a function that has these parameters, from another such. */
  public Expr.Call forward(String function) {
    List<Expr> reads = new ArrayList<>();
    for (Variable parameter : parameters.values()) {
      reads.add(new Expr.Read(parameter));
    }
    return call(Type.I32, function, reads);
  }

  /** Returns an expression over the user's variables in terms of the parameters. */
  public Expr translate(Expr value) {
    Expr passed = passed(value);
    if (passed != null) {
      return passed;
    } else if (value instanceof Expr.Read read) {
      return valueOf(read.variable());
    } else if (value instanceof Expr.AddressOf address) {
      throw new IllegalStateException("the address of " + address.variable() + " is not passed");
    }
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : value.operands()) {
      operands.add(translate(operand));
    }
    return value.withOperands(operands);
  }

  /** A variable that is not passed in any way is not read before it is set. */
  private Expr valueOf(Variable variable) {
    Type type = variable.type();
    Expr wide = passed(Expr.convert(Type.I64, new Expr.Read(variable)));
    Expr address = passed(new Expr.AddressOf(variable));
    if (variable.equals(Excerpt.ONE)) {
      return call(type, MathLibrary.HIDDEN_ONE, List.of());
    } else if (wide != null) {
      return Expr.convert(type, wide);
    }
    return address != null ? new Expr.Load(type, address) : zero(type);
  }

  private @Nullable Expr passed(Expr argument) {
    Variable parameter = parameters.get(argument);
    return parameter == null ? null : new Expr.Read(parameter);
  }

  /**
   * Returns a region's call in terms of the parameters. If that wants the address of a scalar which
   * is not passed, it gets that of a copy.
   *
   * @param code gets the declarations of such copies
   * @param copies gets the copies, by their originals
   */
  public Expr translate(Expr.Call call, List<Stmt> code, Map<Variable, Variable> copies) {
    List<Expr> arguments = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      Variable original = variableOf(argument);
      if (argument instanceof Expr.AddressOf
          && original.type() != Type.OPAQUE
          && passed(argument) == null) {
        Variable copy = Variable.local(original.name(), original.type());
        define(copy, translate(new Expr.Read(original)), code);
        copies.put(original, copy);
        arguments.add(new Expr.AddressOf(copy));
      } else {
        arguments.add(translate(argument));
      }
    }
    return call.withOperands(arguments);
  }
}
