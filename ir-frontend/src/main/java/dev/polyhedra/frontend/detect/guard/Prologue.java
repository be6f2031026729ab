package dev.polyhedra.frontend.detect.guard;

import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.detect.candidate.Candidate;
import dev.polyhedra.frontend.detect.candidate.Draft;
import dev.polyhedra.frontend.detect.candidate.Hazard;
import dev.polyhedra.frontend.detect.candidate.Incident;
import dev.polyhedra.frontend.detect.candidate.InvariantLoad;
import dev.polyhedra.frontend.detect.candidate.NotInvariant;
import dev.polyhedra.frontend.detect.candidate.RowLengths;
import dev.polyhedra.frontend.detect.candidate.Timeline;
import dev.polyhedra.frontend.detect.candidate.Timeline.Event;
import dev.polyhedra.frontend.detect.value.Refused;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Assumption;
import dev.polyhedra.frontend.scop.Location;
import dev.polyhedra.frontend.scop.Parameter;
import dev.polyhedra.frontend.scop.Refusal;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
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
public final class Prologue {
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
  private final ScanSteps scans;

  private final Steps steps;
  private final Set<Event> waiting = new LinkedHashSet<>();

  /** The lengths of rows that are yet to be scanned, in the order of the text. */
  private final List<RowLengths.Length> unmeasured;

  private Prologue(Candidate candidate, List<Draft> drafts, List<Statement> statements) {
    this.candidate = candidate;
    this.timeline = candidate.timeline();
    this.unmeasured = new ArrayList<>(candidate.lengths().all());
    for (Statement statement : statements) {
      for (Access access : statement.accesses()) {
        accesses.put(access.address(), access);
      }
    }
    this.overlaps = new LoadOverlaps(candidate.usage(), drafts, accesses);
    this.scans = new ScanSteps(accesses, overlaps.stored());
    this.steps = new Steps(candidate, accesses, overlaps);
  }

  /**
   * Plans the steps for some statements, given the drafts that they were made from.
   *
   * @throws NotInvariant if some load cannot be made beforehand
   */
  public static Steps plan(Candidate candidate, List<Draft> drafts, List<Statement> statements) {
    Prologue prologue = new Prologue(candidate, drafts, statements);
    prologue.findReads();
    prologue.loadAll();
    prologue.scanIndices();
    return prologue.steps;
  }

  private void findReads() {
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
  }

  private void loadAll() {
    if (!waiting.isEmpty()) {
      steps.test(candidate.assumptions().constants(), ALWAYS);
    }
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

  /**
   * Adds the scans of indices. The original reads them all if it keeps to the model until its end,
   * so all writes and hazards are tested first. A write whose span needs a scan cannot be.
   */
  private void scanIndices() {
    if (candidate.scans().isEmpty()) {
      return;
    }
    Set<Variable> wanted = new HashSet<>();
    for (Access access : accesses.values()) {
      wanted.addAll(candidate.symbols().variables(ParameterUses.in(access)));
    }
    for (Assumption assumption : candidate.assumptions().all()) {
      wanted.addAll(candidate.symbols().variables(ParameterUses.in(assumption)));
    }
    List<Expr.Load> sources = candidate.scans().sources(wanted);
    if (sources.isEmpty()) {
      return;
    }
    if (steps.loads().isEmpty()) {
      steps.test(candidate.assumptions().constants(), ALWAYS);
    }
    for (Event event : timeline.events()) {
      if (!event.isRead() && !isHarmless(event)) {
        steps.test(event, ALWAYS);
      }
    }
    for (Expr.Load source : sources) {
      steps.scan(scans.of(source, candidate.scans()));
    }
  }

  /** Scans the next lengths if all is loaded that says where they are, and returns whether so. */
  private boolean measure() {
    if (unmeasured.isEmpty()) {
      return false;
    }
    RowLengths.Length length = unmeasured.get(0);
    List<Event> before = new ArrayList<>();
    for (Event event : timeline.events()) {
      if (event.isHazard() && steps.needs(event).contains(length.least())) {
        break;
      } else if (waiting.contains(event)) {
        return false;
      }
      before.add(event);
    }
    Access entries = Objects.requireNonNull(accesses.get(length.end().standIn()));
    if (!steps.isKnown(candidate.symbols().variables(ParameterUses.in(entries)))) {
      throw new NotInvariant(List.of(length.source()), null);
    }
    for (Event event : before) {
      if (event.isHazard() && steps.isKnown(steps.needs(event))) {
        steps.test(event, ALWAYS);
      }
    }
    steps.measure(scans.of(unmeasured.remove(0)));
    return true;
  }

  /** Goes through the text, loads what it can, and returns whether anything changed. */
  private boolean round(boolean partial) {
    int before = steps.all().size();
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
    return steps.all().size() > before;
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
        blocked = blocked.union(leads.subtract(steps.loaded(rival.read().load())));
      } else if (rival.isHazard() && !steps.isKnown(steps.needs(rival))) {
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
    if (!steps.isKnown(comparedIn(when))) {
      return; // whether to load would depend on a value that is not there yet
    }
    List<InvariantLoad> loads = new ArrayList<>();
    for (Event read : run) {
      InvariantLoad load = read.read().load();
      if (!loads.contains(load) && !when.isSubset(steps.loaded(load))) {
        loads.add(load);
      }
    }
    while (!loads.isEmpty()) {
      for (Event rival : rivals) {
        boolean always = rival.isHazard() || isPast(rival);
        IntegerSet where = always ? ALWAYS : timeline.leads(rival, first).intersect(when);
        if (!where.isEmpty()) {
          steps.test(rival, where);
        }
      }
      for (InvariantLoad load : takeLinks(loads)) {
        load(load, when);
      }
    }
  }

  /**
   * Returns the variables that are themselves parameters of a condition. The step within a count of
   * trips is none: a loop makes its first trip whatever the step, and may load it after that.
   */
  private Set<Variable> comparedIn(IntegerSet condition) {
    Set<Variable> variables = new HashSet<>();
    List<String> names = condition.dropUnusedParameters().parameters();
    for (Parameter parameter : candidate.symbols().parameters(names)) {
      if (parameter.value() instanceof Expr.Read read) {
        variables.add(read.variable());
      }
    }
    return variables;
  }

  /** Returns whether an event has no bearing on what the original goes on to read. */
  private boolean isHarmless(Event event) {
    if (event.incident() instanceof Incident.Write write) {
      ScopArray array = steps.access(write).array();
      return array.kind() == ScopArray.Kind.TEMPORARY
          || (array.kind() == ScopArray.Kind.SCALAR
              && !candidate.usage().isExposed(array.variable()));
    }
    if (event.isHazard()) {
      return candidate.scans().anyOf(steps.needs(event)); // only spans rest on it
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
    Set<Variable> missing = new HashSet<>(steps.needs(hazard));
    for (Event event : timeline.events()) {
      if (hazard.isBefore(event)) {
        if (event.incident() instanceof Incident.Write) {
          return false;
        } else if (event.isRead()) {
          missing.remove(event.read().load().variable());
        }
        if (steps.isKnown(missing)) {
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
      (read.isBefore(hazard) ? earlier : later).add(read.read().load().variable());
    }
    later.removeAll(earlier);
    Set<Variable> rest = new HashSet<>(steps.needs(hazard));
    rest.removeAll(later);
    return ((Hazard) hazard.incident()).overflow() != null && steps.isKnown(rest);
  }

  /** Removes and returns those of the loads whose addresses need none of the others. */
  private List<InvariantLoad> takeLinks(List<InvariantLoad> loads) {
    List<InvariantLoad> ready = new ArrayList<>();
    for (InvariantLoad load : loads) {
      Set<Variable> needed = candidate.symbols().variables(ParameterUses.in(load.location()));
      needed.add(load.base());
      boolean free = true;
      for (InvariantLoad other : loads) {
        free &= !needed.contains(other.variable());
      }
      if (free) {
        ready.add(load);
      }
    }
    loads.removeAll(ready);
    return ready;
  }

  private void load(InvariantLoad load, IntegerSet when) {
    steps.load(load, when);
    for (Event read : new ArrayList<>(waiting)) {
      if (read.read().load().equals(load)
          && isWithin(timeline.parameters(read), steps.loaded(load))) {
        waiting.remove(read);
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // most often they are the same object
  private static boolean isWithin(IntegerSet part, IntegerSet whole) {
    return part == whole || part.isSubset(whole);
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
        String text = load.variable() + " is on one page of memory with " + neighbour.variable();
        IntegerSet when = steps.loaded(neighbour);
        steps.test(List.of(new Assumption.Within(text, both, PAGE_BYTES)), when);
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
    for (InvariantLoad other : steps.loads()) {
      Integer distance = load.distanceFrom(other);
      if (distance != null
          && Math.abs((long) distance) < least
          && load.sharesStructureWith(other)
          && !steps.loaded(other).isSubset(steps.loaded(load))) {
        nearest = other;
        least = Math.abs(distance);
      }
    }
    return nearest;
  }

  private NotInvariant giveUp(InvariantLoad load, Refusal.Code code) {
    Refused refused =
        new Refused(code, load.variable().toString()).within(load.reference().position());
    return new NotInvariant(
        load.sources(), refused.at(candidate.statements().get(0).origin().position()));
  }
}
