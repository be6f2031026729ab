package dev.polyhedra.core.relation;

import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.solver.Polyhedron;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where the paths along some maps lead. Presburger formulas cannot always say that, so the result
 * may hold more pairs than it should. It never holds fewer.
 *
 * @param exact whether the pairs are proved to be the right ones; false means not known
 */
public record Closure(Union pairs, boolean exact) {
  /** Returns the pairs that are joined by a path of one step or more. */
  public static Closure transitive(Union maps) {
    Map<Tuple, Integer> nodes = new LinkedHashMap<>();
    PathMatrix matrix = new PathMatrix();
    for (Relation map : maps.members()) {
      nodes.putIfAbsent(map.space().domain(), nodes.size());
      nodes.putIfAbsent(map.space().range(), nodes.size());
      matrix.add(
          nodes.getOrDefault(map.space().domain(), 0),
          nodes.getOrDefault(map.space().range(), 0),
          map);
    }
    boolean exact = true;
    for (int node = 0; node < nodes.size(); node++) {
      Relation loop = matrix.loopAt(node);
      Relation repeated = loop == null ? null : ExactClosure.find(loop);
      if (loop != null && repeated == null) {
        exact = false;
        repeated = new StepSums(loop).pairs();
      }
      matrix.passThrough(node, repeated);
    }
    return new Closure(new Union(matrix.entries()), exact);
  }

  /** Returns <code>{ [k] -> [x -> y] }</code> where {@code k >= 1} steps lead from x to y. */
  public static Closure power(Union maps) {
    Closure counted = transitive(maps.each(Closure::counted));
    return new Closure(counted.pairs.each(Closure::byLength), counted.exact);
  }

  /** Returns <code>{ y -> [k] }</code> where a path of {@code k >= 1} steps ends at y. */
  public static Closure pathLengths(Union maps) {
    Closure power = power(maps);
    return new Closure(power.pairs.each(Closure::byEnd).each(Coalescer::coalesce), power.exact);
  }

  /** Returns <code>{ [x -> [c]] -> [y -> [c + 1]] }</code> for each pair {@code x -> y}. */
  private static Relation counted(Relation map) {
    Space space = map.space();
    Tuple counter = Tuple.anonymous(1);
    Space target =
        space.with(Tuple.wrap(space.domain(), counter), Tuple.wrap(space.range(), counter));
    Row tick = Row.combine(1, Row.unit(target.width() - 1), -1, Row.unit(target.firstOutput() - 1));
    Polyhedron ticks = Polyhedron.universe(target.width()).andZero(tick.plus(-1));
    return map.rearrange(target, space.columnsIn(target, target.firstInput(), target.firstOutput()))
        .conjoin(Relation.of(target, ticks));
  }

  /** Starts the counter at zero, and makes its last value the input. */
  private static Relation byLength(Relation counted) {
    Space space = counted.space();
    Tuple pair = Tuple.wrap(space.domain().domain(), space.range().domain());
    Space target = space.with(Tuple.of("", List.of("k")), pair);
    int start = space.firstOutput() - 1;
    int[] columns = space.columnsIn(target, target.firstOutput(), space.firstOutput());
    columns[start] = target.width();
    columns[space.width() - 1] = target.firstInput();
    Polyhedron fromZero = Polyhedron.universe(space.width()).andZero(Row.unit(start));
    return counted.conjoin(new Relation(space, List.of(fromZero))).rearrange(target, columns);
  }

  private static Relation byEnd(Relation power) {
    Space space = power.space();
    Tuple pair = space.range();
    Relation starts = power.reverse();
    Space target = space.with(pair.range(), space.domain());
    int[] columns = starts.space().columnsIn(target, target.width(), target.firstOutput());
    for (int i = 0; i < pair.range().size(); i++) {
      columns[target.firstInput() + pair.domain().size() + i] = target.firstInput() + i;
    }
    return starts.rearrange(target, columns);
  }
}
