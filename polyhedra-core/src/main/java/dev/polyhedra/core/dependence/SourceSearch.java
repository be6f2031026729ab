package dev.polyhedra.core.dependence;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.dependence.Sources.Source;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds, for each event of one sink, the last certain source before it and the possible sources
 * that are no earlier than that (Feautrier, "ValueFlow analysis of array and scalar references",
 * 1991).
 *
 * <p>The search goes back in time from the sink, and stops once every event has a certain source.
 * The more leading coordinates an earlier time shares with the sink's, the later it is, so levels
 * are tried from the innermost outwards (Maslov, "Lazy array data-flow dependence analysis", 1994).
 * Coordinates that are constants, the positions in sequences, are compared without the solver. In
 *
 * <pre>
 * for (i...) { S: s = 0; for (k...) T: s = s + 1; }
 * </pre>
 *
 * the level of {@code k} gives {@code T[i, k - 1]} to the reads with {@code k > 0}, the sequence
 * gives {@code S[i]} to the rest, and earlier iterations of {@code i} are never looked at.
 */
final class SourceSearch {
  /** A map from events of the sink to instances of a source that touch the same element. */
  record Link(Source source, IntegerMap instances) {
    private Affine time(int level) {
      return source.access().time().get(level);
    }

    private Link with(IntegerMap newInstances) {
      return new Link(source, newInstances);
    }
  }

  private final Access sink;
  private final List<Link> links = new ArrayList<>();

  /** With {@link #settled} taken out, the events that have no certain source so far. */
  private IntegerSet open;

  /** The events that the last step settled. Mostly none is looked for after the last step. */
  private @Nullable IntegerSet settled;

  private boolean isNarrowed;

  SourceSearch(Access sink, Sources sources) {
    this.sink = sink;
    open = sink.elements().wrap();
    IntegerMap elements = sink.eventToElement().intersectDomain(open);
    List<Link> candidates = new ArrayList<>();
    for (Source source : sources.near(sink)) {
      candidates.add(new Link(source, elements.apply(source.access().elements().reverse())));
    }
    searchFrom(0, candidates);
  }

  /** Returns the sources that were found. No link is empty. */
  List<Link> links() {
    return links;
  }

  /** Returns the events that have no certain source. */
  IntegerSet open() {
    if (settled != null) {
      open = open.subtract(settled).coalesce();
      settled = null;
      isNarrowed = true;
    }
    return open;
  }

  /** Searches among candidates whose times agree with the sink's before {@code level}. */
  private void searchFrom(int level, List<Link> candidates) {
    if (level == sink.time().size() || candidates.isEmpty()) {
      return;
    }
    List<Link> tied = new ArrayList<>();
    for (Link candidate : candidates) {
      addWhere(tied, candidate, Constraint.zero(lead(candidate, level)));
    }
    searchFrom(level + 1, tied);
    if (sink.placement().unordered().contains(level)) {
      return;
    }
    List<Link> earlier = new ArrayList<>();
    for (Link candidate : candidates) {
      addWhere(earlier, candidate, Constraint.nonNegative(lead(candidate, level).plus(-1)));
    }
    takeLatest(level, earlier);
  }

  /** Returns by how much the source is ahead of the sink at a level. */
  private Affine lead(Link link, int level) {
    return sink.time().get(level).minus(link.time(level).shiftDimensions(open.dimensions()));
  }

  private static void addWhere(List<Link> links, Link link, Constraint constraint) {
    if (constraint.expression().isConstant()) {
      int sign = constraint.expression().constantTerm().signum();
      if (sign == 0 || (sign > 0 && !constraint.isEquality())) {
        links.add(link);
      }
      return;
    }
    IntegerMap rest = link.instances().where(constraint);
    if (!rest.isPlainlyEmpty()) {
      links.add(link.with(rest));
    }
  }

  /** Takes the latest of candidates that precede the sink and are tied before {@code level}. */
  private void takeLatest(int level, List<Link> candidates) {
    if (candidates.size() < 2 || !arePlacedByConstants(candidates, level)) {
      settle(level, stillNeeded(candidates));
      return;
    }
    TreeMap<BigInteger, List<Link>> byPosition = new TreeMap<>();
    for (Link candidate : candidates) {
      BigInteger position = candidate.time(level).constantTerm();
      List<Link> group = byPosition.getOrDefault(position, new ArrayList<>());
      group.add(candidate);
      byPosition.put(position, group);
    }
    for (List<Link> group : byPosition.descendingMap().values()) {
      takeLatest(level + 1, group);
    }
  }

  private boolean arePlacedByConstants(List<Link> candidates, int level) {
    for (Link candidate : candidates) {
      if (level == sink.time().size() || !candidate.time(level).isConstant()) {
        return false;
      }
    }
    return true;
  }

  /** Restricts candidates to the open events, and drops those of which nothing is left. */
  private List<Link> stillNeeded(List<Link> candidates) {
    List<Link> needed = new ArrayList<>();
    for (Link candidate : candidates) {
      IntegerMap instances = candidate.instances();
      if ((isNarrowed && open.isPlainlyEmpty()) || instances.isEmpty()) {
        continue;
      }
      IntegerSet events = open();
      if (isNarrowed) {
        instances = instances.intersectDomain(events);
      }
      if (!isNarrowed || !instances.isEmpty()) {
        needed.add(candidate.with(instances));
      }
    }
    return needed;
  }

  /** Links the events to the latest certain candidates, and to the possible ones from then on. */
  private void settle(int level, List<Link> candidates) {
    IntegerMap certainTimes = null;
    for (Link candidate : candidates) {
      if (candidate.source().isCertain()) {
        IntegerMap times = candidate.instances().apply(timeFrom(level, candidate));
        certainTimes = certainTimes == null ? times : certainTimes.union(times);
      }
    }
    if (certainTimes == null) {
      links.addAll(candidates);
      return;
    }
    IntegerMap latest = certainTimes.lexMax();
    settled = latest.domain();
    for (Link candidate : candidates) {
      IntegerMap atTime = timeFrom(level, candidate).reverse();
      IntegerMap instances = candidate.instances();
      if (candidate.source().isCertain()) {
        instances = instances.intersect(latest.apply(atTime));
      } else {
        IntegerMap before = IntegerMap.lexLess(latest.rangeTuple()).reverse();
        instances = instances.subtract(latest.apply(before).apply(atTime));
      }
      if (!instances.isEmpty()) {
        links.add(candidate.with(instances));
      }
    }
  }

  /** Returns the map from a source's instances to their time, without its first coordinates. */
  private static IntegerMap timeFrom(int level, Link link) {
    Access access = link.source().access();
    List<Affine> time = access.time().subList(level, access.time().size());
    return IntegerMap.function(access.statement(), Tuple.anonymous(time.size()), time);
  }
}
