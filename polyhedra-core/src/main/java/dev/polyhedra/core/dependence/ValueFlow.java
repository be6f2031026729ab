package dev.polyhedra.core.dependence;

import dev.polyhedra.core.dependence.SourceSearch.Link;
import dev.polyhedra.core.schedule.Placement;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import java.util.ArrayList;
import java.util.List;

/**
 * Where the values that some accesses, the <em>sinks</em>, see come from. The source of a sink is
 * the last must-source that touched its element at an earlier time, or any may-source since.
 *
 * @param mayDependences every source with its sink, as {@code source -> [sink -> element]}
 * @param mustDependences those in which a must-source is the sink's only source
 * @param mayNoSource the sinks that no must-source or kill precedes, as {@code sink -> element}
 * @param mustNoSource those that no may-source precedes either
 */
public record ValueFlow(
    UnionMap mustDependences,
    UnionMap mayDependences,
    UnionMap mustNoSource,
    UnionMap mayNoSource) {

  /**
   * Computes the dataflow exactly. All accesses map instances to elements; those of instances that
   * have no placement are ignored.
   *
   * @param kills accesses that hide earlier sources as a must-source does, but are no source
   */
  public static ValueFlow of(
      UnionMap sinks,
      UnionMap mustSources,
      UnionMap maySources,
      UnionMap kills,
      List<Placement> placements) {
    Sources sources = new Sources(mustSources.union(kills), maySources, placements);
    UnionMap anySources = mustSources.union(maySources);
    List<IntegerMap> must = new ArrayList<>();
    List<IntegerMap> may = new ArrayList<>();
    List<IntegerMap> mustNoSource = new ArrayList<>();
    List<IntegerMap> mayNoSource = new ArrayList<>();
    for (Access sink : Access.pieces(Access.of(sinks.maps(), placements))) {
      SourceSearch search = new SourceSearch(sink, sources);
      IntegerSet sourceless = search.open();
      mayNoSource.add(sourceless.unwrap());
      for (Link link : search.links()) {
        may.add(among(anySources, link, sink).reverse());
        IntegerMap certain = among(mustSources, link, sink);
        if (!certain.isPlainlyEmpty()) {
          must.add(certain.intersectDomain(withOneSource(link, search.links())).reverse());
        }
        if (!link.source().isCertain()) {
          sourceless = sourceless.subtract(link.instances().domain());
        }
      }
      mustNoSource.add(sourceless.unwrap());
    }
    return new ValueFlow(
        UnionMap.of(must), UnionMap.of(may), UnionMap.of(mustNoSource), UnionMap.of(mayNoSource));
  }

  /**
   * Returns only where each sink's value comes from, if all sources are certain: maps from
   * instances of the sinks to those of their sources, and to their elements where there is no
   * source.
   */
  public static List<IntegerMap> origins(
      UnionMap sinks, UnionMap certain, List<Placement> placements) {
    Sources sources = new Sources(certain, UnionMap.empty(), placements);
    List<IntegerMap> origins = new ArrayList<>();
    for (Access sink : Access.pieces(Access.of(sinks.maps(), placements))) {
      SourceSearch search = new SourceSearch(sink, sources);
      origins.add(search.open().unwrap());
      for (Link link : search.links()) {
        origins.add(link.instances().domainFactorDomain());
      }
    }
    return origins;
  }

  /** Returns a line for each of the four relations, as isl writes them. */
  @Override
  public String toString() {
    return line("must_dependence", mustDependences)
        + line("may_dependence", mayDependences)
        + line("must_no_source", mustNoSource)
        + line("may_no_source", mayNoSource);
  }

  private static String line(String key, UnionMap relation) {
    return key + ": \"" + relation + "\"\n";
  }

  /** Returns the part of a link whose source is one of {@code accesses}. */
  private static IntegerMap among(UnionMap accesses, Link link, Access sink) {
    IntegerMap access = accesses.in(link.instances().rangeTuple(), sink.array());
    return link.instances().intersect(sink.eventToElement().apply(access.reverse()));
  }

  /** Returns the events to which this link gives one source, and the other links none. */
  @SuppressWarnings("ReferenceEquality") // the link is one of the list
  private static IntegerSet withOneSource(Link link, List<Link> links) {
    IntegerMap instances = link.instances();
    IntegerMap lesser = instances.apply(IntegerMap.lexLess(instances.rangeTuple()));
    IntegerSet events = instances.domain().subtract(instances.intersect(lesser).domain());
    for (Link other : links) {
      if (other != link) {
        events = events.subtract(other.instances().domain());
      }
    }
    return events;
  }
}
