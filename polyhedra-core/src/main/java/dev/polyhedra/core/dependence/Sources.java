package dev.polyhedra.core.dependence;

import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Placement;
import dev.polyhedra.core.sets.UnionMap;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The accesses from which a sink may get its value, by array. A <em>certain</em> source hides all
 * that touched the element before it; a <em>possible</em> one hides nothing.
 */
final class Sources {
  /** One source, with its {@linkplain Access#constantSubscripts constant subscripts}. */
  record Source(Access access, boolean isCertain, Map<Integer, BigInteger> constantSubscripts) {}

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
      sources.add(new Source(access, isCertain, access.constantSubscripts()));
    }
  }

  /** Returns whether any source touches the array. */
  boolean touch(Tuple array) {
    return byArray.containsKey(array);
  }

  /** Returns the sources that are not plainly in another array, or another plane of it. */
  List<Source> near(Access sink) {
    Map<Integer, BigInteger> subscripts = sink.constantSubscripts();
    List<Source> near = new ArrayList<>();
    for (Source source : byArray.getOrDefault(sink.array(), List.of())) {
      if (agree(subscripts, source.constantSubscripts())) {
        near.add(source);
      }
    }
    return near;
  }

  private static boolean agree(Map<Integer, BigInteger> first, Map<Integer, BigInteger> second) {
    for (Map.Entry<Integer, BigInteger> entry : first.entrySet()) {
      if (!second.getOrDefault(entry.getKey(), entry.getValue()).equals(entry.getValue())) {
        return false;
      }
    }
    return true;
  }
}
