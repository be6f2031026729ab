package dev.polyhedra.cli.plot;

import dev.polyhedra.codegen.RegionReport;
import dev.polyhedra.codegen.command.RegionModel;
import dev.polyhedra.core.sets.Approximation;
import dev.polyhedra.core.sets.Calculator;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.Presburger;
import dev.polyhedra.core.sets.PresburgerMap;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;

/**
 * What a picture is of, in all its dimensions and for all values of its parameters.
 *
 * @param arrows pairs of points; for a nest, those along which a value flows
 * @param weakArrows the other dependences
 * @param tiles from points to the tiles that they lie in
 * @param isNest whether the points are iterations, whose first dimension goes up and not across
 */
public record Subject(
    String title,
    UnionSet points,
    UnionMap arrows,
    UnionMap weakArrows,
    UnionMap tiles,
    boolean isNest) {
  /** Returns the iterations, dependences and tiles of a region. */
  public static Subject ofRegion(String title, RegionReport report) {
    RegionModel region = new RegionModel(report);
    return new Subject(
        title,
        region.iterations(),
        region.flowDependences(),
        region.dependences(),
        region.tiles(),
        true);
  }

  /** Returns the set or the map that a line of {@code calc} stands for. */
  public static Subject ofText(String text) {
    Object result = Calculator.parse(text).evaluate();
    Object value = result instanceof Approximation<?> closure ? closure.map() : result;
    boolean isSuperset = result instanceof Approximation<?> closure && !closure.isExact();
    UnionMap none = UnionMap.empty();
    UnionMap arrows =
        value instanceof IntegerMap map
            ? UnionMap.of(map)
            : value instanceof UnionMap maps ? maps : none;
    UnionSet points;
    if (value instanceof PresburgerMap) {
      points = arrows.domain().union(arrows.range());
    } else if (value instanceof Presburger) {
      points = value instanceof IntegerSet set ? UnionSet.of(set) : (UnionSet) value;
    } else {
      throw new PlotException("only a set or a map can be drawn, and this is " + value);
    }
    String title = (isSuperset ? "a superset of " : "") + text.strip();
    return new Subject(title, points, arrows, none, none, false);
  }
}
