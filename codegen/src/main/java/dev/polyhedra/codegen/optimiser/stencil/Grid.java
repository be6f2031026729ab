package dev.polyhedra.codegen.optimiser.stencil;

import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/**
 * Where in space the instances of a loop over time work. Their coordinates are the subscripts of
 * what they write: {@code u[t % 2][i][j]} is at {@code (i, j)}, and the edge {@code u[0][j]} at
 * {@code (0, j)}. This is only a guess, which the dependences then confirm or not.
 */
final class Grid {
  /** A loop of so few iterations goes over components or neighbours, and not over space. */
  static final int SHORT_LOOP = 16;

  private final List<Workload> statements;

  /** For each written array, the positions of the subscripts that move through space. */
  private final Map<String, Set<Integer>> axes = new HashMap<>();

  private final Map<String, List<Affine>> coordinates = new LinkedHashMap<>();
  private int rank = Integer.MAX_VALUE;

  /** Looks at the statements of a loop, which is their first dimension. */
  Grid(List<Workload> statements) {
    this.statements = statements;
    for (Workload statement : statements) {
      for (Access access : statement.accesses()) {
        if (access.isWrite()) {
          addAxes(statement, access);
        }
      }
    }
    for (Workload statement : statements) {
      List<Affine> place = place(statement.statement());
      coordinates.put(statement.name(), place);
      rank = Math.min(rank, place.size());
    }
  }

  private void addAxes(Workload statement, Access write) {
    axes.putIfAbsent(write.array().name(), new TreeSet<>());
    for (int k = 0; k < write.subscripts().size(); k++) {
      for (int d = 1; d < statement.depth(); d++) {
        if (write.subscripts().get(k).involves(d) && !isShort(statement.extent(d))) {
          axes(write).add(k);
        }
      }
    }
  }

  /** Returns whether a loop of that extent is known to be short. */
  static boolean isShort(Affine extent) {
    return Workload.isAtMost(extent, SHORT_LOOP);
  }

  private Set<Integer> axes(Access access) {
    return axes.getOrDefault(access.array().name(), Set.of());
  }

  /** A statement that writes no grid, as a probe does, is where it reads one. */
  private List<Affine> place(Statement statement) {
    List<Affine> place = new ArrayList<>();
    for (Access access : statement.accesses()) {
      int least = place.size() + (access.isRead() ? 1 : 0);
      if (access.reach() == Access.Reach.EXACT && axes(access).size() >= least) {
        place.clear();
        for (int position : axes(access)) {
          place.add(access.subscripts().get(position));
        }
      }
    }
    return place;
  }

  /** Returns how many coordinates all statements have. */
  int rank() {
    return rank;
  }

  /** Returns one coordinate of each statement. */
  Member coordinate(int axis) {
    Map<String, Affine> values = new LinkedHashMap<>();
    for (Map.Entry<String, List<Affine>> place : coordinates.entrySet()) {
      values.put(place.getKey(), place.getValue().get(axis));
    }
    return Member.of(values);
  }

  /** Replaces the first coordinate of each statement. */
  void setFirst(Member coordinate) {
    for (Map.Entry<String, List<Affine>> place : coordinates.entrySet()) {
      place.getValue().set(0, coordinate.value(place.getKey()));
    }
  }

  /** Returns the lengths of the grid of the heaviest statement, which may have more axes. */
  List<Affine> extents() {
    Workload heaviest = Workload.heaviest(statements);
    List<Affine> extents = new ArrayList<>();
    for (Affine coordinate : Objects.requireNonNull(coordinates.get(heaviest.name()))) {
      extents.add(heaviest.spread(coordinate));
    }
    return extents;
  }

  /** Returns the length of the arrays' rows along one of those axes, or 0 if it is not known. */
  long declaredLength(int axis) {
    Affine extent = extents().get(axis);
    long length = extent.isConstant() ? extent.constantTerm().longValue() : 0;
    for (Access access : Workload.heaviest(statements).accesses()) {
      List<Integer> positions = new ArrayList<>(axes(access));
      if (length == 0 && axis < positions.size()) {
        length = access.array().layout().constantExtent(positions.get(axis));
      }
    }
    return length;
  }

  /** Returns the bytes that all arrays of the grid's rank have at one point. */
  long bytesPerPoint() {
    int axisCount = extents().size();
    Set<String> seen = new HashSet<>();
    long bytes = 0;
    for (Workload statement : statements) {
      for (Access access : statement.accesses()) {
        ScopArray array = access.array();
        boolean isGrid =
            array.kind() != ScopArray.Kind.TEMPORARY && array.tuple().size() >= axisCount;
        bytes += isGrid && seen.add(array.name()) ? array.element().bytes() : 0;
      }
    }
    return Math.max(1, bytes);
  }
}
