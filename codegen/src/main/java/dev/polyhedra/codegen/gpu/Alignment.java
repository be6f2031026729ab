package dev.polyhedra.codegen.gpu;

import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.scop.Access;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes warps start on the sectors of memory in regions of stencils, whose loops and subscripts
 * leave room for a halo.
 *
 * <p>In {@code b[j] = a[j - 1] + a[j] + a[j + 1]} for {@code 1 <= j <= 128}, tiles start at {@code
 * j = 1}, so one is enough, and it is {@code a[1]} and {@code b[1]} that start a sector. The same
 * holds if {@code j} starts at 0 and all subscripts are 1 more.
 *
 * @param start the value of the loop along x at which the first tile starts
 * @param columns by the names of arrays, the last subscript that is to start a sector, if not 0
 */
public record Alignment(int start, Map<String, Integer> columns) {
  private static final Alignment NONE = new Alignment(0, Map.of());

  /** The bits of the widest halo. */
  private static final int HALO_BITS = 8;

  /** Returns the alignment that suits all launches. Staged rows and wavefronts count from 0. */
  static Alignment of(List<HostStep> steps) {
    List<HostStep.Launch> launches = new ArrayList<>();
    if (!collectStencils(steps, launches)) {
      return NONE;
    }
    int start = commonStart(launches);
    Map<String, List<Integer>> offsets = new LinkedHashMap<>();
    for (HostStep.Launch launch : launches) {
      for (Workload statement : launch.nest().statements()) {
        addOffsets(statement, alongX(launch).value(statement.name()), offsets);
      }
    }
    Map<String, Integer> columns = new HashMap<>();
    for (Map.Entry<String, List<Integer>> array : offsets.entrySet()) {
      int column = start + commonest(array.getValue());
      if (column != 0) {
        columns.put(array.getKey(), column);
      }
    }
    return new Alignment(start, Map.copyOf(columns));
  }

  /** Lists the launches that have threads, and returns whether no thread has a loop. */
  private static boolean collectStencils(List<HostStep> steps, List<HostStep.Launch> launches) {
    for (HostStep step : steps) {
      if (step instanceof HostStep.Launch launch && !launch.nest().hasLoopsInside(launch.axes())) {
        if (!launch.axes().isEmpty()) {
          launches.add(launch);
        }
      } else if (!(step instanceof HostStep.Loop loop && collectStencils(loop.body(), launches))) {
        return false;
      }
    }
    return true;
  }

  /** Returns the least value along x of any statement, if that is a small constant, and else 0. */
  private static int commonStart(List<HostStep.Launch> launches) {
    List<BigInteger> starts = new ArrayList<>();
    try {
      for (HostStep.Launch launch : launches) {
        for (Workload statement : launch.nest().statements()) {
          Affine x = alongX(launch).value(statement.name());
          IntegerSet domain = statement.statement().domain();
          starts.add(isRagged(domain, x) ? BigInteger.ZERO : domain.min(x).orElseThrow());
        }
      }
    } catch (UnboundedException e) {
      return 0;
    }
    BigInteger least = starts.isEmpty() ? BigInteger.ZERO : Collections.min(starts);
    return least.bitLength() <= HALO_BITS ? least.intValue() : 0;
  }

  /** Returns whether a bound of a loop moves with another, as in {@code j > k}. */
  private static boolean isRagged(IntegerSet domain, Affine loop) {
    for (int d = 0; d < domain.dimensions(); d++) {
      if (loop.involves(d)) {
        IntegerSet along = domain.eliminate(d + 1, domain.dimensions() - d - 1).eliminate(0, d);
        if (!domain.eliminate(d, 1).intersect(along).isSubset(domain)) {
          return true;
        }
      }
    }
    return false;
  }

  private static void addOffsets(Workload statement, Affine x, Map<String, List<Integer>> offsets) {
    for (Access access : statement.accesses()) {
      List<Affine> subscripts = access.subscripts();
      if (!subscripts.isEmpty()) {
        Affine offset = subscripts.get(subscripts.size() - 1).minus(x);
        if (offset.isConstant() && offset.constantTerm().bitLength() <= HALO_BITS) {
          offsets
              .computeIfAbsent(access.array().name(), name -> new ArrayList<>())
              .add(offset.constantTerm().intValue());
        }
      }
    }
  }

  /** Of equally common values, 0 or else the first is taken. */
  private static int commonest(List<Integer> values) {
    int best = 0;
    for (int value : values) {
      if (Collections.frequency(values, value) > Collections.frequency(values, best)) {
        best = value;
      }
    }
    return best;
  }

  private static Member alongX(HostStep.Launch launch) {
    return launch.axes().get(launch.axes().size() - 1);
  }
}
