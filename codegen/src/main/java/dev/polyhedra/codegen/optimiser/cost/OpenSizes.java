package dev.polyhedra.codegen.optimiser.cost;

import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.TileLoop;
import dev.polyhedra.codegen.plan.TiledBands;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.frontend.scop.Parameter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives each loop over tiles a symbol for its size, and decides what a tuner should try. Every knob
 * multiplies its search, so bands of one shape share theirs, and light bands have none.
 */
public final class OpenSizes {
  /** The share of the heaviest band's work below which a band's sizes are lost in the noise. */
  private static final double LIGHT = 0.02;

  /** What is known of one loop. */
  public record Loop(int size, int granule, Affine extent) {}

  /** Bands of equal {@code shape} use their loops in the same way. */
  private record Band(List<Loop> loops, String shape, double work) {}

  private final List<Band> bands = new ArrayList<>();
  private String stem = "size";
  private int symbols;

  /** Takes names that the parameters leave free. */
  public OpenSizes(List<Parameter> parameters) {
    for (Parameter parameter : parameters) {
      while (parameter.name().startsWith(stem)) {
        stem += "_";
      }
    }
  }

  /** Adds a band, given its heaviest statement, and returns the symbols for its loops. */
  public List<TileSize> add(List<Loop> loops, String shape, Workload heaviest) {
    bands.add(new Band(loops, shape, heaviest.instances() * (double) heaviest.effort()));
    List<TileSize> sizes = new ArrayList<>();
    while (sizes.size() < loops.size()) {
      sizes.add(new TileSize.Symbol(stem + symbols++));
    }
    return sizes;
  }

  /** Returns the bands, as part of a region with these statements. */
  public TiledBands result(List<Workload> statements) {
    double most = 0;
    for (Band band : bands) {
      most = Math.max(most, band.work());
    }
    Map<String, Integer> knobs = new HashMap<>();
    List<List<TileLoop>> result = new ArrayList<>();
    int symbol = 0;
    for (Band band : bands) {
      List<TileLoop> loops = new ArrayList<>();
      for (Loop loop : band.loops()) {
        String role = band.shape() + " " + loops.size();
        if (band.work() >= LIGHT * most) {
          knobs.putIfAbsent(role, knobs.size());
        }
        int knob = knobs.getOrDefault(role, TileLoop.UNTUNED);
        loops.add(new TileLoop(stem + symbol++, loop.size(), loop.granule(), knob, loop.extent()));
      }
      result.add(loops);
    }
    return new TiledBands(result, operations(statements));
  }

  private static List<List<Affine>> operations(List<Workload> statements) {
    Map<List<Affine>, Long> efforts = new LinkedHashMap<>();
    for (Workload statement : statements) {
      efforts.put(
          statement.extents(), efforts.getOrDefault(statement.extents(), 0L) + statement.effort());
    }
    List<List<Affine>> products = new ArrayList<>();
    for (Map.Entry<List<Affine>, Long> box : efforts.entrySet()) {
      List<Affine> product = new ArrayList<>(List.of(Affine.constant(box.getValue())));
      product.addAll(box.getKey());
      products.add(product);
    }
    return products;
  }
}
