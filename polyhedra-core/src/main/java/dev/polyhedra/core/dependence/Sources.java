package dev.polyhedra.core.dependence;

import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Placement;
import dev.polyhedra.core.sets.UnionMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The accesses from which a sink may get its value, by array. A <em>certain</em> source hides all
 * that touched the element before it; a <em>possible</em> one hides nothing.
 */
final class Sources {
  /** One source. */
  record Source(Access access, boolean isCertain) {}

  private final Map<Tuple, List<Source>> byArray = new HashMap<>();

  /** What is both certain and possible counts as certain. */
  Sources(UnionMap certain, UnionMap possible, List<Placement> placements) {
    add(certain, true, placements);
    add(possible.subtract(certain), false, placements);
  }

  private void add(UnionMap accesses, boolean isCertain, List<Placement> placements) {
    for (Access access : Access.of(accesses.maps(), placements)) {
      List<Source> sources = byArray.get(access.array());
      if (sources == null) {
        sources = new ArrayList<>();
        byArray.put(access.array(), sources);
      }
      sources.add(new Source(access, isCertain));
    }
  }

  /** Returns the sources that touch an array. */
  List<Source> of(Tuple array) {
    return byArray.getOrDefault(array, List.of());
  }
}
