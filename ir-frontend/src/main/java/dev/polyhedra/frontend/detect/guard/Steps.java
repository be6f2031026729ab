package dev.polyhedra.frontend.detect.guard;

import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.detect.candidate.Candidate;
import dev.polyhedra.frontend.detect.candidate.Hazard;
import dev.polyhedra.frontend.detect.candidate.Incident;
import dev.polyhedra.frontend.detect.candidate.InvariantLoad;
import dev.polyhedra.frontend.detect.candidate.NotInvariant;
import dev.polyhedra.frontend.detect.candidate.Timeline.Event;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Assumption;
import dev.polyhedra.frontend.scop.Preparation;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The steps of a prologue so far: what they have loaded, and which of their tests still stand. */
public final class Steps {
  private static final IntegerSet ALWAYS = IntegerSet.universe(Tuple.NONE);
  private static final IntegerSet NEVER = IntegerSet.empty(Tuple.NONE);

  private final Candidate candidate;
  private final Map<Variable, Access> accesses;
  private final LoadOverlaps overlaps;
  private final Set<Variable> scalars;
  private final List<Preparation> steps = new ArrayList<>();

  /** For which parameters each place has been loaded. */
  private final Map<InvariantLoad, IntegerSet> loaded = new LinkedHashMap<>();

  /** The places of the loads so far. One that was loaded again may have moved. */
  private final List<InvariantLoad> history = new ArrayList<>();

  /** The inputs that a load, or a scan of lengths, has set for some parameters. */
  private final Set<Variable> known = new HashSet<>();

  private final Map<Event, Tested> tested = new HashMap<>();
  private final Map<String, Event> byElements = new HashMap<>();
  private final Map<Event, IntegerSet> written = new HashMap<>();
  private final Map<Event, Set<Variable>> needs = new HashMap<>();

  /** A write or a hazard was tested for some parameters, after that many loads. */
  private record Tested(IntegerSet when, int loads) {}

  /** Takes the accesses by their stand-ins. */
  Steps(Candidate candidate, Map<Variable, Access> accesses, LoadOverlaps overlaps) {
    this.candidate = candidate;
    this.accesses = accesses;
    this.overlaps = overlaps;
    this.scalars = candidate.steady();
    this.scalars.addAll(candidate.counters());
  }

  /** Returns the steps, in order. */
  public List<Preparation> all() {
    return steps;
  }

  /** Returns the variables that the steps set, and the pointers that they start from. */
  public Set<Variable> inputs() {
    Set<Variable> inputs = new LinkedHashSet<>();
    for (InvariantLoad load : loaded.keySet()) {
      if (load.base().type() == Type.POINTER) {
        inputs.add(load.base());
      }
      inputs.add(load.variable());
    }
    for (Preparation step : steps) {
      if (step instanceof Preparation.Scan scan) {
        inputs.addAll(scan.targets());
      }
    }
    return inputs;
  }

  /** Returns what must hold, once all is loaded, for the values to stay right. */
  public List<Assumption> assumptions() {
    return overlaps.assume(new ArrayList<>(loaded.keySet()));
  }

  /** Returns the places that have been loaded for some parameters. */
  Set<InvariantLoad> loads() {
    return loaded.keySet();
  }

  /** Returns the parameters for which a place has been loaded. */
  IntegerSet loaded(InvariantLoad load) {
    return loaded.getOrDefault(load, NEVER);
  }

  /** Returns whether each of the variables that is loaded has been, for some parameters. */
  boolean isKnown(Set<Variable> variables) {
    for (Variable variable : variables) {
      if (variable.is(Variable.Trait.LOADED) && !known.contains(variable)) {
        return false;
      }
    }
    return true;
  }

  /** Adds a load, and the tests that its place is none of the counters. */
  void load(InvariantLoad load, IntegerSet when) {
    steps.add(new Preparation.Load(load.variable(), load.location(), when));
    history.add(load);
    known.add(load.variable());
    IntegerSet before = loaded.get(load);
    loaded.put(load, before == null ? when : before.union(when).coalesce());
    test(overlaps.spare(load, candidate.counters()), when);
  }

  /** Adds a scan of lengths, on which later hazards may rest. */
  void measure(Preparation.Scan scan) {
    steps.add(scan);
    known.add(scan.least());
  }

  /** Adds a scan of indices. */
  void scan(Preparation.Scan scan) {
    steps.add(scan);
  }

  /** Adds a test of each assumption. */
  void test(List<Assumption> assumptions, IntegerSet when) {
    for (Assumption assumption : assumptions) {
      steps.add(new Preparation.Test(assumption, when));
    }
  }

  /** Tests what has not been since the last load that bears on a write or a hazard. */
  void test(Event given, IntegerSet when) {
    Event event = firstLike(given);
    Tested last = tested.get(event);
    boolean stands = last != null && when.isSubset(last.when());
    List<InvariantLoad> since = history.subList(last == null ? 0 : last.loads(), history.size());
    for (InvariantLoad load : since) {
      stands = stands && !needs(event).contains(load.variable());
    }
    List<Assumption> assumptions = new ArrayList<>();
    if (event.incident() instanceof Incident.Write write) {
      Access access = access(write);
      if (access.array().table() != null) {
        testHazardsBefore(event);
      }
      IntegerSet elements = elements(event, access);
      List<InvariantLoad> places = new ArrayList<>(new LinkedHashSet<>(stands ? since : history));
      assumptions.addAll(overlaps.assume(places, access.array(), elements));
      assumptions.addAll(stands ? List.of() : overlaps.spare(scalars, access.array(), elements));
    } else if (!stands) {
      assumptions.add(candidate.assumptions().against((Hazard) event.incident()));
    }
    if (!assumptions.isEmpty() && candidate.scans().anyOf(needs(event))) {
      throw new NotInvariant(candidate.scans().sources(needs(event)), null);
    }
    test(assumptions, when);
    tested.put(event, new Tested(when, history.size()));
  }

  /** The test of a write to rows reads their table, so the model must have the right entries. */
  private void testHazardsBefore(Event write) {
    for (Event event : candidate.timeline().events()) {
      if (event.isBefore(write) && event.isHazard() && isKnown(needs(event))) {
        test(event, ALWAYS);
      }
    }
  }

  /** Returns the first write to be tested that has the same elements, or a hazard itself. */
  private Event firstLike(Event event) {
    if (!(event.incident() instanceof Incident.Write write)) {
      return event;
    }
    Event first = byElements.putIfAbsent(elements(event, access(write)).toString(), event);
    return first == null ? event : first;
  }

  private IntegerSet elements(Event write, Access access) {
    if (!written.containsKey(write)) {
      written.put(write, access.relation().range());
    }
    return written.get(write);
  }

  /** Returns the variables on whose values the test of a write or a hazard depends. */
  Set<Variable> needs(Event event) {
    Set<Variable> variables = needs.get(event);
    if (variables == null) {
      if (event.incident() instanceof Incident.Write write) {
        variables = candidate.symbols().variables(ParameterUses.in(access(write)));
        for (ScopArray array = access(write).array(); array != null; array = array.table()) {
          variables.add(array.variable());
        }
      } else {
        Assumption assumption = candidate.assumptions().against((Hazard) event.incident());
        variables = candidate.symbols().variables(ParameterUses.in(assumption));
      }
      needs.put(event, variables);
    }
    return variables;
  }

  Access access(Incident.Write write) {
    return Objects.requireNonNull(accesses.get(write.standIn()));
  }
}
