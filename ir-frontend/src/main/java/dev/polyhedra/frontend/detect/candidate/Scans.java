package dev.polyhedra.frontend.detect.candidate;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * The indices whose least and greatest values the guard finds, as those of {@code index[i]} limit
 * {@code a[index[i]]}. Each of the two is a loaded input.
 */
public final class Scans {
  private final IdentityHashMap<Expr.Load, Extremes> extremes = new IdentityHashMap<>();
  private final List<Extremes> inOrder = new ArrayList<>();
  private final Set<Variable> variables = new HashSet<>();

  /** For each load that a statement makes, the stand-ins of its accesses. */
  private final IdentityHashMap<Expr.Load, List<Variable>> standIns = new IdentityHashMap<>();

  public record Extremes(Expr.Load source, Variable least, Variable greatest) {}

  public Extremes of(Expr.Load load) {
    Extremes known = extremes.get(load);
    if (known == null) {
      known = new Extremes(load, variable("least", load), variable("greatest", load));
      extremes.put(load, known);
      inOrder.add(known);
    }
    return known;
  }

  private Variable variable(String role, Expr.Load load) {
    String text = ExprPrinter.brief(load);
    String name = role + "_" + InvariantLoads.identifier(text);
    Variable variable =
        new Variable(name, "the " + role + " " + text, load.type(), Variable.Storage.LOCAL);
    variables.add(variable.mark(Variable.Trait.LOADED));
    return variable;
  }

  /** Notes the address that a load has in a statement's body. */
  public void note(Expr.Load load, Expr address) {
    if (load.type().isInteger() && Nodes.root(address) instanceof Expr.Read standIn) {
      standIns.putIfAbsent(load, new ArrayList<>());
      standIns.get(load).add(standIn.variable());
    }
  }

  public boolean isEmpty() {
    return inOrder.isEmpty();
  }

  /** Returns whether one of the variables is set by a scan. */
  public boolean anyOf(Set<Variable> needed) {
    return !Collections.disjoint(variables, needed);
  }

  /** Returns the loads whose extremes are among the variables. */
  public List<Expr.Load> sources(Set<Variable> needed) {
    List<Expr.Load> sources = new ArrayList<>();
    for (Extremes range : inOrder) {
      if (needed.contains(range.least()) || needed.contains(range.greatest())) {
        sources.add(range.source());
      }
    }
    return sources;
  }

  /** Returns the stand-ins of the accesses that statements make for a load. */
  public List<Variable> standIns(Expr.Load load) {
    return standIns.getOrDefault(load, List.of());
  }
}
