package dev.polyhedra.codegen.specialise;

import dev.polyhedra.frontend.detect.Excerpt;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The integers that a nest could be specialised for: their names, their roles, and assumptions. */
public final class Knowables {
  private final Excerpt excerpt;
  private final Inputs inputs;
  private final Names names;
  private final Set<Expr> places;

  /** An assumption gives a nest no premise. */
  public static final class Useless extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String problem;

    private Useless(String problem) {
      super(problem, null, false, false);
      this.problem = problem;
    }

    /** Returns why not. */
    public String problem() {
      return problem;
    }
  }

  /** Looks at an excerpt from a function. */
  public Knowables(Excerpt excerpt, IrFunction function) {
    this.excerpt = excerpt;
    this.inputs = new Inputs(excerpt.code());
    this.names = new Names(function);
    this.places = inputs.all();
  }

  /** Returns what users call a place. */
  public String name(Expr place) {
    return names.of(place);
  }

  /** Returns the names by which an assumption can refer to the nest. */
  private Set<String> names() {
    Set<String> all = new LinkedHashSet<>();
    for (Expr place : places) {
      all.addAll(names.behind(place));
    }
    return all;
  }

  /** Returns the places whose values would change what can be done, and are not known anyway. */
  public Map<Expr, Role> roles() {
    Map<Expr, Role> roles = Roles.of(excerpt.code(), inputs);
    roles.keySet().removeAll(excerpt.constants().keySet());
    return roles;
  }

  /**
   * Returns a formula for each input that likely follows from some others. So {@code area} need not
   * be watched beside {@code n}, after {@code area = n * n}.
   */
  public Map<Expr, Expr> formulas(Collection<Expr> known) {
    Map<String, Expr> given = new HashMap<>();
    for (Expr place : known) {
      given.putIfAbsent(name(place), place);
    }
    Map<Expr, Expr> formulas = new LinkedHashMap<>();
    for (Expr place : places) {
      Expr formula = known.contains(place) ? place : names.guess(place, given);
      if (!known.contains(place) && !(formula instanceof Expr.Int) && isOver(formula, known)) {
        formulas.put(place, formula);
      }
    }
    return formulas;
  }

  private static boolean isOver(Expr formula, Collection<Expr> known) {
    boolean isArithmetic =
        formula.type().isInteger()
            && (formula instanceof Expr.Int
                || formula instanceof Expr.Binary
                || formula instanceof Expr.Convert
                || formula instanceof Expr.Select);
    for (Expr operand : formula.operands()) {
      isArithmetic = isArithmetic && isOver(operand, known);
    }
    return isArithmetic || known.contains(formula);
  }

  /** Returns the cases of some assumptions that bear on the nest, the narrowest first. */
  public List<Assumption.Case> cases(List<Assumption> assumptions) {
    return Assumption.cases(assumptions, names());
  }

  /**
   * Returns what a case says of the nest's inputs.
   *
   * @throws Useless if it cannot hold, or says nothing that a version could use
   */
  public Premise premise(Assumption.Case assumed) {
    Map<Expr, BigInteger> values = new LinkedHashMap<>();
    Map<String, Variable> variables = new HashMap<>();
    Map<String, Expr> given = new HashMap<>();
    for (Map.Entry<String, BigInteger> value : assumed.values().entrySet()) {
      given.put(value.getKey(), new Expr.Int(Type.I128, value.getValue()));
    }
    for (Expr place : places) {
      BigInteger named = assumed.values().get(name(place));
      if (named != null && !place.type().holds(named)) {
        throw new Useless("the type of " + name(place) + " has no such value");
      } else if (names.guess(place, given) instanceof Expr.Int guess
          && !Collections.disjoint(names.behind(place), given.keySet())) {
        values.put(place, guess.value());
      } else if (place instanceof Expr.Read read) {
        variables.put(name(place), read.variable());
      }
    }
    List<String> others = new ArrayList<>(assumed.rest().parameters());
    others.removeAll(variables.keySet());
    if (!others.isEmpty()) {
      String other = others.get(0);
      throw new Useless(
          names().contains(other)
              ? other + " is no variable of the nest's, so only its values can be assumed"
              : "the nest has no unchanging integer " + other);
    } else if (values.isEmpty() && assumed.rest().isUniverse()) {
      throw new Useless("what the nest reads depends on other values too");
    }
    return new Premise(values, assumed.rest(), variables);
  }
}
