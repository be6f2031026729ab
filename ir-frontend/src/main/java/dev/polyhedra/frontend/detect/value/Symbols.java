package dev.polyhedra.frontend.detect.value;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Parameter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Gives out the names of a SCoP's parameters and arrays, and knows the parameters' values. */
public final class Symbols {
  private final Set<String> taken = new HashSet<>();
  private final ExprPrinter printer = ExprPrinter.full();
  private final Map<String, String> namesByText = new HashMap<>();
  private final Map<String, Parameter> parameters = new LinkedHashMap<>();
  private final Set<Variable> changing;

  /** Makes a table for a SCoP that changes these variables. */
  public Symbols(Set<Variable> changing) {
    this.changing = changing;
  }

  /** Returns a name that is like the wanted one, and is neither taken nor that of a statement. */
  public String fresh(String wanted) {
    boolean reserved =
        wanted.length() > 1 && wanted.charAt(0) == 'S' && Character.isDigit(wanted.charAt(1));
    String stem = reserved ? "_" + wanted : wanted;
    String name = stem;
    for (int number = 2; !taken.add(name); number++) {
      name = stem + "_" + number;
    }
    return name;
  }

  /** Returns the parameter for the value that a variable has at the start. */
  public Affine parameter(Variable variable) {
    String suffix = changing.contains(variable) ? "_start" : "";
    return parameter(variable.name() + suffix, new Expr.Read(variable));
  }

  /** Returns the parameter for a value that can be computed at the start. */
  public Affine parameter(String wanted, Expr value) {
    return parameter(wanted, value, ExprPrinter.brief(value));
  }

  /** Returns the parameter for a value that messages call by the words {@code written}. */
  public Affine parameter(String wanted, Expr value, String written) {
    String text = printer.print(value);
    String name = namesByText.get(text);
    if (name == null) {
      name = fresh(wanted);
      namesByText.put(text, name);
      parameters.put(name, new Parameter(name, value, written));
    }
    return Affine.parameter(name);
  }

  /** Returns what an atom stands for. */
  public Parameter of(Atom.Parameter atom) {
    return Objects.requireNonNull(parameters.get(atom.name()));
  }

  /** Returns the parameters of these names, in the order in which they were met. */
  public List<Parameter> parameters(Collection<String> names) {
    List<Parameter> found = new ArrayList<>();
    for (Parameter parameter : parameters.values()) {
      if (names.contains(parameter.name())) {
        found.add(parameter);
      }
    }
    return found;
  }

  /** Returns the variables that these parameters are computed from, in a new set. */
  public Set<Variable> variables(Collection<String> names) {
    Set<Variable> variables = new LinkedHashSet<>();
    for (Parameter parameter : parameters(names)) {
      variables.addAll(Nodes.used(parameter.value()));
    }
    return variables;
  }

  /** Returns the values that the types of these parameters allow. */
  public IntegerSet limits(Collection<String> names) {
    List<Constraint> limits = new ArrayList<>();
    for (Parameter parameter : parameters(names)) {
      Type type = parameter.value().type();
      limits.add(Affine.parameter(parameter.name()).atLeast(Affine.constant(type.min())));
      limits.add(Affine.parameter(parameter.name()).atMost(Affine.constant(type.max())));
    }
    return IntegerSet.of(Tuple.NONE, limits);
  }
}
