package dev.polyhedra.core.transform;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.scheduler.DependenceCone;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.transform.Part.Loop;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The {@linkplain Steps edits} that make loops over tiles, or change how those run. */
final class TileSteps {
  private TileSteps() {}

  /** Threads move out to the loops over the tiles. Unrolling stays with the point loops. */
  static List<Part> tile(List<Site> band, List<TileSize> sizes) {
    Steps.requireNeighbours(band);
    List<Loop> tiles = new ArrayList<>();
    List<Loop> points = new ArrayList<>();
    for (int k = 0; k < band.size(); k++) {
      Loop loop = band.get(k).affineLoop();
      Tiling tiling = new Tiling(loop.member(), sizes.get(k));
      tiles.add(Loop.overTiles(loop.name() + "_tile", tiling, loop.body()));
      points.add(loop.withExecution(Execution.SERIAL));
    }
    return Part.nest(tiles, Part.nest(points, points.get(points.size() - 1).body()));
  }

  static List<Part> wavefront(Site first, Site second) {
    Steps.requireNeighbours(List.of(first, second));
    if (tiling(first).isJoined() || tiling(second).isFront()) {
      throw misplacedFront();
    }
    Loop fronts = first.loop().withTiling(tiling(first).grouped(false, true, false));
    Loop threads = second.loop().withTiling(tiling(second).grouped(true, false, false));
    return Part.nest(
        List.of(fronts.withExecution(Execution.SERIAL), threads.withExecution(Execution.THREADS)),
        threads.body());
  }

  /** Puts a wavefront of diamonds around a loop over time. {@code ties} are those at the root. */
  static List<Part> diamond(Site site, TileSize size, Ties ties) {
    Loop time = site.affineLoop();
    Map<String, Affine> places = new LinkedHashMap<>();
    for (Part part : time.body()) {
      if (!(part instanceof Loop sweep) || sweep.tiling() != null) {
        throw new IllegalArgumentException(
            "the body of " + site.reference() + " must be loops over points, and nothing else");
      }
      places.putAll(sweep.member().values());
    }
    Ties open = ties.within(time);
    for (Loop outer : site.outer()) {
      open = open.inside(outer);
    }
    List<IntegerMap> pieces = new ArrayList<>();
    for (IntegerMap pairs : open.pairs()) {
      pieces.addAll(pairs.pieces());
    }
    DependenceCone cone =
        open.areRespectedBy(time)
            ? DependenceCone.of(pieces, time.member(), Member.of(places))
            : null;
    DependenceCone.Side rising = cone == null ? null : cone.side(1);
    DependenceCone.Side falling = cone == null ? null : cone.side(-1);
    if (rising == null || falling == null) {
      throw new IllegalArgumentException(
          "no diamond holds the dependences in "
              + site.reference()
              + ": one reaches far, or runs along a sweep");
    }
    Tiling fronts = new Tiling(rising.plane(), size).grouped(false, true, false);
    Tiling across = new Tiling(falling.plane(), size).grouped(true, false, false);
    return Part.nest(
        List.of(
            Loop.overTiles(time.name() + "_tile", fronts, time.body()),
            Loop.overTiles(((Loop) time.body().get(0)).name() + "_tile", across, time.body())
                .withExecution(Execution.THREADS)),
        List.of(time));
  }

  static List<Part> separateFull(List<Site> band) {
    Steps.requireNeighbours(band);
    List<Loop> loops = new ArrayList<>();
    for (Site site : band) {
      boolean joins = !loops.isEmpty();
      if (joins && tiling(site).isFront()) {
        throw misplacedFront();
      }
      loops.add(site.loop().withTiling(tiling(site).grouped(joins, false, true)));
    }
    return Part.nest(loops, loops.get(loops.size() - 1).body());
  }

  /** Returns the parts with constants for the sizes that have a value. */
  static List<Part> withSizes(List<Part> parts, Map<String, Long> values) {
    List<Part> fixed = new ArrayList<>();
    for (Part part : parts) {
      if (part instanceof Loop loop) {
        Tiling tiling = loop.tiling();
        Long value =
            tiling != null && loop.isSymbolic() ? values.get(tiling.size().toString()) : null;
        if (tiling != null && value != null) {
          loop = loop.withTiling(tiling.withSize(TileSize.of(value)));
        }
        fixed.add(loop.around(withSizes(loop.body(), values)));
      } else {
        fixed.add(part);
      }
    }
    return fixed;
  }

  private static Tiling tiling(Site site) {
    Tiling tiling = site.loop().tiling();
    if (tiling == null) {
      throw new IllegalArgumentException(
          site.reference() + " is not a loop over tiles, as the step tile makes them");
    }
    return tiling;
  }

  private static IllegalArgumentException misplacedFront() {
    return new IllegalArgumentException(
        "a wavefront cannot overlap another, and must come first among loops whose full tiles are apart");
  }
}
