package dev.polyhedra.codegen.plan;

import dev.polyhedra.core.affine.Affine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * The loops of a plan whose tile sizes are open.
 *
 * @param bands in the order of the schedule, each with its outermost loop first
 * @param operations what the region does in all, as the products of a {@link Work}
 */
public record TiledBands(List<List<TileLoop>> bands, List<List<Affine>> operations) {
  /** What a plan has if all its sizes are constants. */
  static final TiledBands NONE = new TiledBands(List.of(), List.of());

  /** Returns the loops, band by band. */
  public List<TileLoop> loops() {
    List<TileLoop> loops = new ArrayList<>();
    for (List<TileLoop> band : bands) {
      loops.addAll(band);
    }
    return loops;
  }

  /** Returns the same loops with other sizes. */
  public TiledBands with(Sizes sizes) {
    List<List<TileLoop>> resized = new ArrayList<>();
    for (List<TileLoop> band : bands) {
      List<TileLoop> loops = new ArrayList<>();
      for (TileLoop loop : band) {
        loops.add(loop.withSize(sizes.at(resized.size(), loops.size())));
      }
      resized.add(loops);
    }
    return new TiledBands(resized, operations);
  }

  /** Returns the size of each symbol. */
  public Map<String, Long> values() {
    Map<String, Long> values = new HashMap<>();
    for (TileLoop loop : loops()) {
      values.put(loop.symbol(), (long) loop.size());
    }
    return values;
  }

  /** Returns the sizes, as {@link Sizes} reads them. */
  public String sizes() {
    StringJoiner text = new StringJoiner("/");
    for (List<TileLoop> band : bands) {
      StringJoiner sizes = new StringJoiner(",");
      for (TileLoop loop : band) {
        sizes.add(Integer.toString(loop.size()));
      }
      text.add(sizes.toString());
    }
    return text.toString();
  }
}
