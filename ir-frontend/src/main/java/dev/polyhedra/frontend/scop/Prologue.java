package dev.polyhedra.frontend.scop;

import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Timeline.Event;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Orders the loads that come before a SCoP, and the tests between them, so that none can fault
 * unless the original would.
 *
 * <p>The model says for which parameters the original reaches a read. But the model is right only
 * if no hazard has occurred by then, and no write has changed an earlier load. In
 *
 * <pre>{@code
 * for (i = 0; i < *n; i++) {
 *   x[i] = 0;
 *   if (i == 5) d->y[0] = 1;
 * }
 * }</pre>
 *
 * <p>{@code d} may be null with {@code *n} at 10, if {@code x} points to it. So {@code d->y} is
 * loaded only once all reads that may come before it have been, and all writes and hazards that may
 * have been tested. The original's course up to there depends on nothing else, so it does not
 * matter that the other loads still count as 0. Most nests read everything before they write
 * anything, and need no test.
 */
final class Prologue {
  /** How often reads that wait for each other are tried for the parameters where they do not. */
  private static final int MAX_PARTIAL_ROUNDS = 2;

  /** The least size of a page, on all systems. */
  private static final int PAGE_BYTES = 4096;

  private static final IntegerSet ALWAYS = IntegerSet.universe(Tuple.NONE);
  private static final IntegerSet NEVER = IntegerSet.empty(Tuple.NONE);

  private final Candidate candidate;
  private final Timeline timeline;
  private final Map<Variable, Access> accesses = new HashMap<>();
  private final LoadOverlaps overlaps;
  private final Set<Variable> scalars;

  private final List<Preparation> steps = new ArrayList<>();
  private final Set<Event> waiting = new LinkedHashSet<>();

  /** For which parameters each place has been loaded. */
  private final Map<InvariantLoad, IntegerSet> loaded = new LinkedHashMap<>();

  /** The places of the loads so far. One that was loaded again may have moved. */
  private final List<InvariantLoad> history = new ArrayList<>();

  /** The lengths of rows that are yet to be scanned, in the order of the text. */
  private final List<Lengths.Length> unmeasured;

  private final Map<Event, Tested> tested = new HashMap<>();
  private final Map<String, Event> byElements = new HashMap<>();
  private final Map<Event, IntegerSet> written = new HashMap<>();
  private final Map<Event, Set<Variable>> needs = new HashMap<>();

  /** A write or a hazard was tested for some parameters, after that many loads. */
  private record Tested(IntegerSet when, int loads) {}

  /**
   * Plans the steps.
   *
   * @param scalars the variables that the SCoP reads and does not change
   * @throws NotInvariant if some load cannot be made beforehand
   */
  Prologue(
      Candidate candidate, List<Draft> drafts, List<Statement> statements, Set<Variable> scalars) {
    this.candidate = candidate;
    this.timeline = candidate.timeline;
    this.unmeasured = new ArrayList<>(candidate.lengths.all());
    this.scalars = new LinkedHashSet<>(scalars);
    this.scalars.addAll(candidate.counters);
    for (Statement statement : statements) {
      for (Access access : statement.accesses()) {
        accesses.put(access.address(), access);
      }
    }
    this.overlaps = new LoadOverlaps(candidate.usage, drafts, accesses);
    Set<InvariantLoad> seen = new HashSet<>();
    for (Event read : timeline.reads()) {
      InvariantLoad load = read.read().load();
      if (seen.add(load) && overlaps.isPlainlyWritten(load)) {
        throw giveUp(load, Refusal.Code.OVERWRITTEN_LOAD);
      }
      if (!timeline.parameters(read).isEmpty()) {
        waiting.add(read);
      }
    }
    for (Assumption constant :
        waiting.isEmpty() ? List.<Assumption>of() : candidate.ranges.constants()) {
      steps.add(new Preparation.Test(constant, ALWAYS));
    }
    plan();
    scan();
  }

  /**
   * Adds the scans of indices. The original reads them all if it keeps to the model until its end,
   * so all writes and hazards are tested first. A write whose span needs a scan cannot be.
   */
  private void scan() {
    if (candidate.scans.isEmpty()) {
      return;
    }
    Set<Variable> wanted = new HashSet<>();
    for (Access access : accesses.values()) {
      wanted.addAll(candidate.symbols.variables(ParameterUses.in(access)));
    }
    for (Assumption assumption : candidate.ranges.assumptions()) {
      wanted.addAll(candidate.symbols.variables(ParameterUses.in(assumption)));
    }
    List<Expr.Load> sources = candidate.scans.sources(wanted);
    if (sources.isEmpty()) {
      return;
    }
    for (Assumption constant :
        loaded.isEmpty() ? candidate.ranges.constants() : List.<Assumption>of()) {
      steps.add(new Preparation.Test(constant, ALWAYS));
    }
    for (Event event : timeline.events()) {
      if (!event.isRead() && !isHarmless(event)) {
        test(event, ALWAYS);
      }
    }
    for (Expr.Load source : sources) {
      steps.add(candidate.scans.plan(source, accesses, overlaps.stored()));
    }
  }

  List<Preparation> steps() {
    return steps;
  }

  /** Returns the variables that the steps set, and the pointers that they start from. */
  Set<Variable> inputs() {
    Set<Variable> inputs = new LinkedHashSet<>();
    for (InvariantLoad load : loaded.keySet()) {
      if (load.base().type() == Type.POINTER) {
        inputs.add(load.base());
      }
      inputs.add(load.variable);
    }
    for (Preparation step : steps) {
      if (step instanceof Preparation.Scan scan) {
        inputs.addAll(scan.targets());
      }
    }
    return inputs;
  }

  /** Returns what must hold, once all is loaded, for the values to stay right. */
  List<Assumption> assumptions() {
    return overlaps.assume(new ArrayList<>(loaded.keySet()));
  }

  private void plan() {
    int partialRounds = 0;
    while (!waiting.isEmpty() || !unmeasured.isEmpty()) {
      if (!round(false)
          && !measure()
          && !(partialRounds++ < MAX_PARTIAL_ROUNDS && round(true))
          && !loadNeighbour()) {
        throw giveUp(waiting.iterator().next().read().load(), Refusal.Code.CONDITIONAL_LOAD);
      }
    }
  }

  /** Scans the next lengths if all is loaded that says where they are, and returns whether so. */
  private boolean measure() {
    if (unmeasured.isEmpty()) {
      return false;
    }
    Lengths.Length length = unmeasured.get(0);
    List<Event> before = new ArrayList<>();
    for (Event event : timeline.events()) {
      if (event.hazard.touch() == null && needs(event).contains(length.least())) {
        break;
      } else if (waiting.contains(event)) {
        return false;
      }
      before.add(event);
    }
    Access entries = Objects.requireNonNull(accesses.get(length.end().standIn()));
    if (!isKnown(candidate.symbols.variables(ParameterUses.in(entries)))) {
      throw new NotInvariant(List.of(length.source()), null);
    }
    for (Event event : before) {
      if (event.hazard.touch() == null && isKnown(needs(event))) {
        test(event, ALWAYS);
      }
    }
    steps.add(Lengths.plan(unmeasured.remove(0), accesses, overlaps.stored()));
    return true;
  }

  /** Goes through the text, loads what it can, and returns whether anything changed. */
  private boolean round(boolean partial) {
    int before = steps.size();
    List<Event> run = new ArrayList<>();
    for (Event event : timeline.events()) {
      if (event.isRead() && !waiting.contains(event)) {
        continue;
      }
      boolean loadable = event.isRead() && event.read().certain();
      if (!run.isEmpty()
          && !(loadable && run.get(0).encloses(event) && event.encloses(run.get(0)))) {
        attempt(run, partial);
        run.clear();
      }
      if (loadable && waiting.contains(event)) {
        run.add(event);
      }
    }
    if (!run.isEmpty()) {
      attempt(run, partial);
    }
    return steps.size() > before;
  }

  /**
   * Loads reads that directly follow each other, if nothing that may come first stands in the way.
   * If {@code partial}, it does so for those parameters where nothing does.
   */
  private void attempt(List<Event> run, boolean partial) {
    Event first = run.get(0);
    IntegerSet blocked = NEVER;
    List<Event> rivals = new ArrayList<>();
    Meter.current().spend(timeline.events().size());
    for (Event rival : timeline.events()) {
      if (run.contains(rival) || Timeline.plainlyFollows(rival, first) || isHarmless(rival)) {
        continue;
      }
      if (rival.isRead()) {
        IntegerSet leads = timeline.leads(rival, first);
        blocked = blocked.union(leads.subtract(loaded.getOrDefault(rival.read().load(), NEVER)));
      } else if (rival.hazard.touch() == null && !isKnown(needs(rival))) {
        boolean decidedLater = rival.isBefore(first) && isDecidedBy(rival, first);
        IntegerSet leads = decidedLater ? NEVER : timeline.leads(rival, first);
        if (!leads.isPlainlyEmpty() && lacksOnlySteps(rival)) {
          rivals.add(rival);
        } else {
          blocked = blocked.union(leads); // with 0 for what is missing, it might always fail
        }
      } else if (isPast(rival) || !timeline.leads(rival, first).isPlainlyEmpty()) {
        rivals.add(rival);
      }
      if (!partial && !blocked.isEmpty()) {
        return;
      }
    }
    IntegerSet when = timeline.parameters(first);
    when = blocked.isEmpty() ? when : when.subtract(blocked).coalesce();
    List<InvariantLoad> loads = new ArrayList<>();
    for (Event read : run) {
      InvariantLoad load = read.read().load();
      if (!loads.contains(load) && !when.isSubset(loaded.getOrDefault(load, NEVER))) {
        loads.add(load);
      }
    }
    while (!loads.isEmpty()) {
      for (Event rival : rivals) {
        boolean always = rival.hazard.touch() == null || isPast(rival);
        IntegerSet where = always ? ALWAYS : timeline.leads(rival, first).intersect(when);
        if (!where.isEmpty()) {
          test(rival, where);
        }
      }
      for (InvariantLoad load : takeLinks(loads)) {
        load(load, when);
      }
    }
  }

  /** Returns whether an event has no bearing on what the original goes on to read. */
  private boolean isHarmless(Event event) {
    if (event.hazard.touch() instanceof Touch.Write write) {
      ScopArray array = access(write).array();
      return array.kind() == ScopArray.Kind.TEMPORARY
          || (array.kind() == ScopArray.Kind.SCALAR
              && !candidate.usage.isExposed(array.variable()));
    }
    if (event.hazard.touch() == null) {
      return candidate.scans.anyOf(needs(event)); // only spans rest on it
    }
    return !waiting.contains(event);
  }

  /** Returns whether all reads that stand before an event have been made. */
  private boolean isPast(Event event) {
    return waiting.isEmpty() || event.isBefore(waiting.iterator().next());
  }

  /**
   * Returns whether a hazard is about what the reads right after it give, as "the loop on i != p->n
   * ends" is. It cannot occur before them.
   */
  private boolean isDecidedBy(Event hazard, Event read) {
    Set<Variable> missing = new HashSet<>(needs(hazard));
    for (Event event : timeline.events()) {
      if (hazard.isBefore(event)) {
        if (event.hazard.touch() instanceof Touch.Write) {
          return false;
        } else if (event.isRead()) {
          missing.remove(event.read().load().variable);
        }
        if (isKnown(missing)) {
          return !event.isBefore(read);
        }
      }
    }
    return false;
  }

  /**
   * Returns whether an overflow waits only for loads that stand after it, as in {@code x[k] = 0; k
   * += *step;}. Until the first of those loads, {@code k} has the values that a step of 0 gives it.
   */
  private boolean lacksOnlySteps(Event hazard) {
    Set<Variable> earlier = new HashSet<>();
    Set<Variable> later = new HashSet<>();
    for (Event read : timeline.reads()) {
      (read.isBefore(hazard) ? earlier : later).add(read.read().load().variable);
    }
    later.removeAll(earlier);
    Set<Variable> rest = new HashSet<>(needs(hazard));
    rest.removeAll(later);
    return hazard.hazard.overflow() != null && isKnown(rest);
  }

  /** Returns whether each of the variables that is loaded has been, for some parameters. */
  private boolean isKnown(Set<Variable> variables) {
    int missing = 0;
    for (Variable variable : variables) {
      missing += variable.is(Variable.Trait.LOADED) ? 1 : 0;
    }
    for (InvariantLoad load : loaded.keySet()) {
      missing -= variables.contains(load.variable) ? 1 : 0;
    }
    for (Lengths.Length length : candidate.lengths.all()) {
      missing -= variables.contains(length.least()) && !unmeasured.contains(length) ? 1 : 0;
    }
    return missing == 0;
  }

  /** Removes and returns those of the loads whose addresses need none of the others. */
  private List<InvariantLoad> takeLinks(List<InvariantLoad> loads) {
    List<InvariantLoad> ready = new ArrayList<>();
    for (InvariantLoad load : loads) {
      Set<Variable> needed = candidate.symbols.variables(ParameterUses.in(load.location));
      needed.add(load.base());
      boolean free = true;
      for (InvariantLoad other : loads) {
        free &= !needed.contains(other.variable);
      }
      if (free) {
        ready.add(load);
      }
    }
    loads.removeAll(ready);
    return ready;
  }

  private void load(InvariantLoad load, IntegerSet when) {
    steps.add(new Preparation.Load(load.variable, load.location, when));
    history.add(load);
    IntegerSet before = loaded.get(load);
    IntegerSet done = before == null ? when : before.union(when).coalesce();
    loaded.put(load, done);
    for (Event read : new ArrayList<>(waiting)) {
      if (read.read().load().equals(load) && isWithin(timeline.parameters(read), done)) {
        waiting.remove(read);
      }
    }
    for (Assumption assumption : overlaps.spare(load, candidate.counters)) {
      steps.add(new Preparation.Test(assumption, when));
    }
  }

  @SuppressWarnings("ReferenceEquality") // most often they are the same object
  private static boolean isWithin(IntegerSet part, IntegerSet whole) {
    return part == whole || part.isSubset(whole);
  }

  /** Tests what has not been since the last load that bears on a write or a hazard. */
  private void test(Event given, IntegerSet when) {
    Event event = firstLike(given);
    Tested last = tested.get(event);
    boolean stands = last != null && when.isSubset(last.when());
    List<InvariantLoad> since = history.subList(last == null ? 0 : last.loads(), history.size());
    for (InvariantLoad load : since) {
      stands = stands && !needs(event).contains(load.variable);
    }
    List<Assumption> assumptions = new ArrayList<>();
    if (event.hazard.touch() instanceof Touch.Write write) {
      Access access = access(write);
      if (access.array().table() != null) {
        testHazardsBefore(event);
      }
      IntegerSet elements = elements(event, access);
      List<InvariantLoad> places = new ArrayList<>(new LinkedHashSet<>(stands ? since : history));
      assumptions.addAll(overlaps.assume(places, access.array(), elements));
      assumptions.addAll(stands ? List.of() : overlaps.spare(scalars, access.array(), elements));
    } else if (!stands) {
      assumptions.add(candidate.ranges.against(event.hazard));
    }
    if (!assumptions.isEmpty() && candidate.scans.anyOf(needs(event))) {
      throw new NotInvariant(candidate.scans.sources(needs(event)), null);
    }
    for (Assumption assumption : assumptions) {
      steps.add(new Preparation.Test(assumption, when));
    }
    tested.put(event, new Tested(when, history.size()));
  }

  /** The test of a write to rows reads their table, so the model must have the right entries. */
  private void testHazardsBefore(Event write) {
    for (Event event : timeline.events()) {
      if (event.isBefore(write) && event.hazard.touch() == null && isKnown(needs(event))) {
        test(event, ALWAYS);
      }
    }
  }

  /** Returns the first write to be tested that has the same elements, or a hazard itself. */
  private Event firstLike(Event event) {
    if (!(event.hazard.touch() instanceof Touch.Write write)) {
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
  private Set<Variable> needs(Event event) {
    Set<Variable> variables = needs.get(event);
    if (variables == null) {
      if (event.hazard.touch() instanceof Touch.Write write) {
        variables = candidate.symbols.variables(ParameterUses.in(access(write)));
        for (ScopArray array = access(write).array(); array != null; array = array.table()) {
          variables.add(array.variable());
        }
      } else {
        Assumption assumption = candidate.ranges.against(event.hazard);
        variables = candidate.symbols.variables(ParameterUses.in(assumption));
      }
      needs.put(event, variables);
    }
    return variables;
  }

  private Access access(Touch.Write write) {
    return Objects.requireNonNull(accesses.get(write.standIn()));
  }

  /**
   * Loads a member of a structure that is known to exist, whether the original would or not, and
   * returns whether there was one. A structure may have been allocated only in part, so a member
   * must also share a page with one that has been read.
   */
  private boolean loadNeighbour() {
    for (Event read : waiting) {
      InvariantLoad load = read.read().load();
      if (load.isInVariable()) {
        load(load, ALWAYS);
        return true;
      }
      InvariantLoad neighbour = neighbour(load);
      if (neighbour != null) {
        boolean after = Objects.requireNonNull(load.distanceFrom(neighbour)) > 0;
        Location both =
            after ? LoadOverlaps.from(neighbour, load) : LoadOverlaps.from(load, neighbour);
        String text = load.variable + " is on one page of memory with " + neighbour.variable;
        IntegerSet when = Objects.requireNonNull(loaded.get(neighbour));
        steps.add(new Preparation.Test(new Assumption.Within(text, both, PAGE_BYTES), when));
        load(load, when);
        return true;
      }
    }
    return false;
  }

  /** Returns the nearest member of the same structure that is loaded for more parameters. */
  private @Nullable InvariantLoad neighbour(InvariantLoad load) {
    InvariantLoad nearest = null;
    long least = PAGE_BYTES / 16;
    for (Map.Entry<InvariantLoad, IntegerSet> entry : loaded.entrySet()) {
      InvariantLoad other = entry.getKey();
      Integer distance = load.distanceFrom(other);
      if (distance != null
          && Math.abs((long) distance) < least
          && load.structure != null
          && load.structure.equals(other.structure)
          && !entry.getValue().isSubset(loaded.getOrDefault(load, NEVER))) {
        nearest = other;
        least = Math.abs(distance);
      }
    }
    return nearest;
  }

  private NotInvariant giveUp(InvariantLoad load, Refusal.Code code) {
    Refused refused = new Refused(code, load.variable.toString()).within(load.reference.position());
    return new NotInvariant(
        load.sources, refused.at(candidate.statements.get(0).origin().position()));
  }
}
