package dev.polyhedra.core.dependence;

import dev.polyhedra.core.DependenceKind;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.dependence.SourceSearch.Link;
import dev.polyhedra.core.schedule.Placement;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the dependences between accesses and the writes nearest to them in one direction of time.
 * Searching backwards gives flow and output dependences; under reversed times, the same search
 * gives anti dependences.
 */
final class DependenceFinder {
  private final UnionMap mustWrites;
  private final List<Placement> placements;
  private final Sources writes;
  private final IntegerSet context;

  /** In {@code x += y}, the read and the write of {@code x} follow the same writes. */
  private final Map<List<Object>, List<IntegerMap>> known = new HashMap<>();

  DependenceFinder(
      UnionMap mustWrites, UnionMap mayWrites, List<Placement> placements, IntegerSet context) {
    this.mustWrites = mustWrites;
    this.placements = placements;
    this.context = context;
    writes = new Sources(mustWrites, mayWrites, placements);
  }

  List<Dependence> find(DependenceKind kind, UnionMap accesses) {
    Map<List<Tuple>, Dependence> found = new LinkedHashMap<>();
    for (Access sink : sinks(kind, accesses)) {
      for (IntegerMap toWrite : nearestWrites(sink)) {
        IntegerMap pairs = kind == DependenceKind.ANTI ? toWrite : toWrite.reverse();
        List<Tuple> key = List.of(sink.array(), pairs.domainTuple(), pairs.rangeTuple());
        Dependence before = found.get(key);
        pairs = before == null ? pairs : before.pairs().union(pairs);
        found.put(key, new Dependence(kind, sink.array(), pairs));
      }
    }
    return new ArrayList<>(found.values());
  }

  private List<Access> sinks(DependenceKind kind, UnionMap accesses) {
    List<IntegerMap> toWrittenArrays = new ArrayList<>();
    for (IntegerMap access : accesses.maps()) {
      if (writes.touch(access.rangeTuple())) {
        toWrittenArrays.add(access);
      }
    }
    List<Access> sinks = Access.pieces(Access.of(toWrittenArrays, placements));
    if (kind != DependenceKind.ANTI) {
      return sinks;
    }
    List<Access> surviving = new ArrayList<>();
    for (Access read : sinks) {
      IntegerMap overwritten = mustWrites.in(read.statement(), read.array());
      surviving.add(new Access(read.elements().subtract(overwritten), read.placement()));
    }
    return Access.pieces(surviving);
  }

  /** Returns convex maps from the instances of a sink to those of its nearest writes. */
  private List<IntegerMap> nearestWrites(Access sink) {
    List<Object> key = List.of(sink.events(), sink.time(), sink.elements().constraints());
    List<IntegerMap> pieces = known.get(key);
    if (pieces != null) {
      return pieces;
    }
    pieces = new ArrayList<>();
    IntegerMap events = sink.eventToInstance().reverse();
    for (Link link : new SourceSearch(sink, writes).links()) {
      for (IntegerMap piece : events.apply(link.instances()).coalesce().pieces()) {
        if (!piece.intersectParameters(context).isEmpty()) {
          pieces.add(piece);
        }
      }
    }
    known.put(key, pieces);
    return pieces;
  }
}
