package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.scheduler.Roles.Ends;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns a problem into edges. A piece that several of its relations share becomes one edge. */
final class EdgeCollector {
  private final Map<Tuple, IntegerSet> instances = new HashMap<>();
  private final Map<List<Object>, Edge> edges = new LinkedHashMap<>();

  private EdgeCollector(SchedulingProblem problem) {
    for (IntegerSet set : problem.domain().sets()) {
      instances.put(set.tuple(), set.intersect(problem.context()));
    }
  }

  static List<Edge> edgesOf(SchedulingProblem problem) {
    EdgeCollector collector = new EdgeCollector(problem);
    collector.add(problem.validity(), Roles.VALIDITY);
    collector.add(problem.proximity(), Roles.PROXIMITY);
    collector.add(problem.coincidence(), Roles.COINCIDENCE);
    for (IntegerMap map : problem.condition().maps()) {
      collector.addTagged(map, new Roles(0, ends(map), Ends.NONE));
    }
    for (IntegerMap map : problem.conditionalValidity().maps()) {
      collector.addTagged(map, new Roles(0, Ends.NONE, ends(map)));
    }
    return new ArrayList<>(collector.edges.values());
  }

  private static Ends ends(IntegerMap map) {
    return new Ends(List.of(map.domainTuple()), List.of(map.rangeTuple()));
  }

  private void addTagged(IntegerMap map, Roles roles) {
    Tuple source = statementOf(map.domainTuple());
    Tuple target = statementOf(map.rangeTuple());
    if (instances.containsKey(source) && instances.containsKey(target)) {
      int first = map.domainTuple().size();
      IntegerSet points = map.wrap();
      points = without(points, first + target.size(), points.dimensions());
      points = without(points, source.size(), first);
      add(points.withTuple(Tuple.wrap(source, target)).unwrap(), roles);
    }
  }

  private static IntegerSet without(IntegerSet points, int from, int to) {
    return from == to ? points : points.projectOut(from, to - from);
  }

  private Tuple statementOf(Tuple tuple) {
    return tuple.isWrapped() && !instances.containsKey(tuple) ? tuple.domain() : tuple;
  }

  private void add(UnionMap maps, Roles roles) {
    for (IntegerMap map : maps.maps()) {
      add(map, roles);
    }
  }

  private void add(IntegerMap map, Roles roles) {
    IntegerSet sources = instances.get(map.domainTuple());
    IntegerSet targets = instances.get(map.rangeTuple());
    if (sources == null || targets == null) {
      return;
    }
    for (IntegerMap piece : map.intersectDomain(sources).intersectRange(targets).pieces()) {
      for (IntegerMap part : withoutIdentity(piece).pieces()) {
        if (!part.isEmpty()) {
          List<List<Constraint>> constraints = part.constraints();
          List<Object> key = List.of(part.domainTuple(), part.rangeTuple(), constraints);
          Edge twin = edges.get(key);
          edges.put(key, twin == null ? new Edge(part, constraints, roles) : twin.with(roles));
        }
      }
    }
  }

  private static IntegerMap withoutIdentity(IntegerMap pairs) {
    if (!pairs.domainTuple().equals(pairs.rangeTuple())) {
      return pairs;
    }
    IntegerMap identity = IntegerMap.identity(pairs.domainTuple());
    return pairs.intersect(identity).isEmpty() ? pairs : pairs.subtract(identity);
  }
}
