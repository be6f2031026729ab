package dev.polyhedra.frontend.detect.candidate;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.detect.value.Formula;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The reads of invariants, the writes and the hazards of a SCoP, in the order of the text. It tells
 * which of them may come before another happens for the first time.
 */
public final class Timeline {
  private final List<Event> events = new ArrayList<>();
  private final List<Event> reads = new ArrayList<>();
  private final Map<List<Object>, IntegerSet> leads = new HashMap<>();
  private final Map<Formula, IntegerSet> projections = new HashMap<>();
  private List<Level> levels = List.of();

  /** A loop, whose dimension changes by {@code direction} from one trip to the next. */
  private static final class Level {
    final int direction;

    Level(int direction) {
      this.direction = direction;
    }
  }

  /** An incident, with its place in the text and in the loops. */
  public static final class Event {
    private final Incident incident;
    private final int position;
    private final List<Level> levels;

    private Event(Incident incident, int position, List<Level> levels) {
      this.incident = incident;
      this.position = position;
      this.levels = levels;
    }

    public Incident incident() {
      return incident;
    }

    public boolean isHazard() {
      return incident instanceof Hazard;
    }

    public boolean isRead() {
      return incident instanceof Incident.Read;
    }

    public Incident.Read read() {
      return (Incident.Read) incident;
    }

    /** Returns whether it stands earlier in the text. */
    public boolean isBefore(Event other) {
      return position < other.position;
    }

    /** Returns how many loops are around both. */
    private int sharedLevels(Event other) {
      int most = Math.min(levels.size(), other.levels.size());
      most = Math.min(most, Math.min(incident.depth(), other.incident.depth()));
      int shared = 0;
      while (shared < most && levels.get(shared).equals(other.levels.get(shared))) {
        shared++;
      }
      return shared;
    }

    /** Returns whether its conditions plainly hold wherever those of the other do. */
    public boolean encloses(Event other) {
      if (sharedLevels(other) != incident.depth()) {
        return false;
      }
      for (List<Constraint> inner : other.incident.where().cases()) {
        boolean implied = false;
        for (List<Constraint> outer : incident.where().cases()) {
          implied |= inner.containsAll(outer);
        }
        if (!implied) {
          return false;
        }
      }
      return true;
    }
  }

  /** Notes that what follows is inside a further loop. */
  public void enter(int direction) {
    levels = new ArrayList<>(levels);
    levels.add(new Level(direction));
  }

  public void leave() {
    levels = levels.subList(0, levels.size() - 1);
  }

  /** Adds an event, unless it is a read that always repeats an earlier one. */
  void add(Incident incident) {
    Event event = new Event(incident, events.size(), levels);
    if (event.isRead()) {
      if (repeats(event.read())) {
        return;
      }
      reads.add(event);
    }
    events.add(event);
  }

  /** Returns whether a read that comes next would always repeat an earlier one. */
  public boolean repeats(Incident.Read next) {
    Event event = new Event(next, events.size(), levels);
    Meter.current().spend(reads.size());
    for (Event earlier : reads) {
      Incident.Read read = earlier.read();
      if (read.load().equals(next.load()) && read.certain() && earlier.encloses(event)) {
        return true;
      }
    }
    return false;
  }

  public List<Event> events() {
    return events;
  }

  /** Returns the events that are reads. */
  public List<Event> reads() {
    return reads;
  }

  /** Returns the parameters for which an event happens at all. */
  public IntegerSet parameters(Event event) {
    Formula where = event.incident.where();
    IntegerSet parameters = projections.get(where);
    if (parameters == null) {
      parameters = where.toSet(event.incident.depth()).parameterSet().coalesce();
      projections.put(where, parameters);
    }
    return parameters;
  }

  /** Returns whether one event plainly never happens before the other first does. */
  public static boolean plainlyFollows(Event rival, Event event) {
    return event.isBefore(rival) && (event.sharedLevels(rival) == 0 || event.encloses(rival));
  }

  /** Returns the parameters for which both happen, and the rival does so first. */
  public IntegerSet leads(Event rival, Event event) {
    if (plainlyFollows(rival, event)) {
      return IntegerSet.empty(Tuple.NONE);
    }
    List<Level> shared = event.levels.subList(0, event.sharedLevels(rival));
    boolean winsTies = rival.isBefore(event);
    List<Object> key = List.of(rival.incident.where(), event.incident.where(), shared, winsTies);
    IntegerSet result = leads.get(key);
    if (result == null) {
      IntegerSet own = iterations(event, shared.size());
      IntegerSet early = iterations(rival, shared.size()).intersectParameters(parameters(event));
      early = winsTies ? early : early.subtract(own);
      for (int level = 0; level < shared.size() && !early.isPlainlyEmpty(); level++) {
        early = early.subtract(own.apply(later(shared, level)));
      }
      result = early.isEmpty() ? IntegerSet.empty(Tuple.NONE) : early.parameterSet().coalesce();
      leads.put(key, result);
    }
    return result;
  }

  private static IntegerSet iterations(Event event, int levels) {
    int depth = event.incident.depth();
    IntegerSet all = event.incident.where().toSet(depth);
    return all.projectOut(levels, depth - levels).withTuple(Tuple.anonymous(levels));
  }

  /** Maps an iteration to those that first differ from it by a later trip of one loop. */
  private static IntegerMap later(List<Level> loops, int level) {
    int depth = loops.size();
    List<Constraint> constraints = new ArrayList<>();
    for (int outer = 0; outer < level; outer++) {
      constraints.add(Affine.dimension(outer).equalTo(Affine.dimension(depth + outer)));
    }
    Affine time = Affine.dimension(level).times(loops.get(level).direction);
    constraints.add(time.lessThan(time.shiftDimensions(depth)));
    return IntegerMap.of(Tuple.anonymous(depth), Tuple.anonymous(depth), constraints);
  }
}
