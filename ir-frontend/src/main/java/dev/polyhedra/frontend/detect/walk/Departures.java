package dev.polyhedra.frontend.detect.walk;

import dev.polyhedra.frontend.detect.value.Binding;
import dev.polyhedra.frontend.detect.value.Condition;
import dev.polyhedra.frontend.detect.value.Formula;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.ir.Variable;
import java.util.LinkedHashMap;
import java.util.Map;

/** The trips of a loop that have met a {@code break} so far, and the counters' values there. */
final class Departures {
  private Formula trips = Formula.FALSE;
  private Map<Variable, Binding> values = Map.of();

  /** Notes that all of a scope breaks. */
  void add(Scope scope, Map<Variable, Binding> bindings) {
    Scope both = scope.withDomain(trips.or(scope.domain()));
    values = merge(scope, new LinkedHashMap<>(bindings), both);
    trips = both.domain();
  }

  /** Returns the part of a scope that is still in the loop. */
  Scope remaining(Scope scope) {
    return trips.cases().isEmpty()
        ? scope
        : scope.withDomain(scope.domain().minus(trips, scope.depth()));
  }

  /** Returns the values in {@code all}, given those on the trips that have not left. */
  Map<Variable, Binding> merge(Scope remaining, Map<Variable, Binding> bindings, Scope all) {
    return trips.cases().isEmpty()
        ? bindings
        : Binding.join(new Condition(remaining.domain(), trips), bindings, values, all);
  }
}
