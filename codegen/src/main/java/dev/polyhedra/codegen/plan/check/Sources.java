package dev.polyhedra.codegen.plan.check;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.dependence.ValueFlow;
import dev.polyhedra.core.schedule.Placement;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Where each value that a SCoP reads or leaves behind comes from: the instance of an event that
 * wrote it, or the element that held it on entry. Some statements that only copy are seen through.
 */
final class Sources {
  /** The most copies that a value may pass through. */
  private static final int LONGEST_CHAIN = 8;

  private final List<Event> events = new ArrayList<>();

  /** For the name of each reader, maps from its instances to their latest writes or elements. */
  private final Map<String, List<IntegerMap>> direct = new HashMap<>();

  /** For the name of the write of each copy that is seen through, the event that feeds it. */
  private final Map<String, Event> copies = new HashMap<>();

  /** The names of the arrays that hold nothing on entry. */
  private final Set<String> unset = new HashSet<>();

  /**
   * Analyses a SCoP.
   *
   * @param unseen the names of the statements to see through. One that does more than copy stays.
   * @param results the names of the arrays whose last values are wanted
   */
  Sources(Scop scop, Set<String> unseen, Set<String> results) {
    List<Placement> ofStatements = scop.schedule().placements();
    List<Placement> placements = new ArrayList<>();
    for (Statement statement : scop.statements()) {
      List<Event> own = Event.of(statement);
      events.addAll(own);
      place(own, ofStatements, placements);
      if (unseen.contains(statement.name()) && isCopy(statement, own)) {
        copies.put(own.get(1).tuple().name(), own.get(0));
      }
    }
    List<IntegerMap> reads = new ArrayList<>();
    List<IntegerMap> writes = new ArrayList<>();
    for (Event event : events) {
      (event.writes() ? writes : reads).add(event.elements());
    }
    for (ScopArray array : scop.arrays()) {
      if (!array.liveIn()) {
        unset.add(array.name());
      }
      if (array.liveOut() && results.contains(array.name()) && !placements.isEmpty()) {
        IntegerSet all = IntegerSet.universe(afterwards(array));
        List<Affine> last =
            new ArrayList<>(Collections.nCopies(placements.get(0).time().size(), Affine.ZERO));
        last.set(0, Affine.constant(1));
        placements.add(new Placement(all, last, Set.of()));
        reads.add(IntegerMap.identity(array.tuple()).withTuples(all.tuple(), array.tuple()));
      }
    }
    for (IntegerMap link : ValueFlow.origins(UnionMap.of(reads), UnionMap.of(writes), placements)) {
      direct.putIfAbsent(link.domainTuple().name(), new ArrayList<>());
      direct.get(link.domainTuple().name()).add(link);
    }
  }

  /**
   * An event's time is 0, then its statement's, and then its place among that statement's events.
   */
  private static void place(
      List<Event> own, List<Placement> ofStatements, List<Placement> ofEvents) {
    for (int k = 0; k < own.size(); k++) {
      Event event = own.get(k);
      for (Placement whole : ofStatements) {
        if (whole.instances().tuple().name().equals(event.statement().name())) {
          List<Affine> time = new ArrayList<>(List.of(Affine.ZERO));
          time.addAll(whole.time());
          time.add(Affine.constant(k));
          ofEvents.add(new Placement(whole.instances().withTuple(event.tuple()), time, Set.of()));
        }
      }
    }
  }

  private static boolean isCopy(Statement statement, List<Event> own) {
    return own.size() == 2
        && statement.body().size() == 1
        && statement.body().get(0) instanceof Stmt.Store store
        && store.value() instanceof Expr.Load;
  }

  /** Returns the reader that stands for the code after the SCoP, with an instance per element. */
  static Tuple afterwards(ScopArray array) {
    return array.tuple().withName(array.name() + "'afterwards");
  }

  List<Event> events() {
    return events;
  }

  /** Returns whether an event is the write of a copy that is seen through. */
  boolean isSeenThrough(Event event) {
    return copies.containsKey(event.tuple().name());
  }

  /** Returns the sources of a reader's instances. Those that read no value at all have none. */
  List<IntegerMap> of(Tuple reader) {
    List<IntegerMap> sources = new ArrayList<>();
    for (IntegerMap link : direct.getOrDefault(reader.name(), List.of())) {
      follow(link, LONGEST_CHAIN, sources);
    }
    return sources;
  }

  private void follow(IntegerMap link, int copiesLeft, List<IntegerMap> sources) {
    Event feed = copiesLeft > 0 ? copies.get(link.rangeTuple().name()) : null;
    if (feed != null) {
      for (IntegerMap earlier : direct.getOrDefault(feed.tuple().name(), List.of())) {
        IntegerMap longer = link.withTuples(link.domainTuple(), feed.tuple()).apply(earlier);
        if (!longer.isEmpty()) {
          follow(longer, copiesLeft - 1, sources);
        }
      }
    } else if (!unset.contains(link.rangeTuple().name())) {
      sources.add(link);
    }
  }
}
