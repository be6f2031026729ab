package dev.polyhedra.codegen.optimiser.strip;

import dev.polyhedra.codegen.optimiser.expand.Panels;
import dev.polyhedra.codegen.optimiser.expand.Privatisation.Scratch;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.scheduler.OpenDependences;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.ScopArray;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A serial loop whose steps each prepare a pivot, and then update every later column of a matrix by
 * a sum along it, as orthogonalisation does. "Column" is whichever subscript works.
 *
 * <p>Each instance gets the column that it serves: the updates take it from the matrix, and hand it
 * on through the other arrays that they touch. If no dependence leads to an earlier column, the
 * steps and the columns can be tiled, and a tile applies many steps to columns that are in the
 * cache.
 */
final class Columns {
  private final Site site;
  private final Member step;
  private final int depth;
  private final ScopArray matrix;
  private final int position;
  private Affine pivot = Affine.ZERO;
  private final Map<String, Affine> columns = new LinkedHashMap<>();
  private final Map<String, Integer> dimensions = new LinkedHashMap<>();

  /** For a position of an array's subscripts, what makes a column of it. */
  private final Map<List<Object>, Affine> offsets = new HashMap<>();

  private Columns(Site site, Member step, int depth, ScopArray matrix, int position) {
    this.matrix = matrix;
    this.position = position;
    this.site = site;
    this.step = step;
    this.depth = depth;
  }

  /** Returns the ways to give columns to the statements of a loop that lies in so many others. */
  static List<Columns> candidates(Site site, Member step, int depth) {
    List<Columns> found = new ArrayList<>();
    Access matrix = matrix(site.statements(), depth);
    for (int position = 0; matrix != null && position < 2; position++) {
      Columns columns = new Columns(site, step, depth, matrix.array(), position);
      if (columns.assign() && columns.sumAlongColumns()) {
        found.add(columns);
      }
    }
    return found;
  }

  /** Returns false, at little cost, for most loops that have no candidates. */
  static boolean mayBeIn(List<Workload> statements, int depth) {
    return statements.size() > 2 && matrix(statements, depth) != null;
  }

  /** Returns a write, two loops further in, that sweeps a matrix. */
  private static @Nullable Access matrix(List<Workload> statements, int depth) {
    for (Workload statement : statements) {
      for (Access access : statement.accesses()) {
        if (statement.depth() == depth + 3
            && access.isWrite()
            && !access.isTemporary()
            && access.subscripts().size() == 2
            && access.moves(depth + 1)
            && access.moves(depth + 2)) {
          return access;
        }
      }
    }
    return null;
  }

  private boolean assign() {
    offsets.put(List.of(matrix.name(), position), Affine.ZERO);
    for (int known = -1; known < columns.size(); ) {
      known = columns.size();
      for (Workload statement : site.statements()) {
        if (!columns.containsKey(statement.name())) {
          takeColumn(statement);
        }
      }
    }
    for (Workload statement : site.statements()) {
      for (Access access : statement.accesses()) {
        if (!columns.containsKey(statement.name()) && access.isTo(matrix)) {
          pivot = access.subscripts().get(position);
        }
      }
    }
    if (!pivot.involves(depth) || !innerDimensions(pivot, depth + 3).isEmpty()) {
      return false;
    }
    return !dimensions.isEmpty();
  }

  private void takeColumn(Workload statement) {
    for (Access access : statement.accesses()) {
      for (int k = 0; k < access.subscripts().size(); k++) {
        Affine offset = offsets.get(List.of(access.array().name(), k));
        Affine subscript = access.subscripts().get(k);
        List<Integer> inner = innerDimensions(subscript, statement.depth());
        if (offset != null
            && inner.size() == 1
            && subscript.coefficient(inner.get(0)).equals(BigInteger.ONE)) {
          columns.put(statement.name(), subscript.plus(offset));
          dimensions.put(statement.name(), inner.get(0));
          handOn(statement, subscript.plus(offset));
          return;
        }
      }
    }
  }

  private void handOn(Workload statement, Affine column) {
    for (Access access : statement.accesses()) {
      for (int k = 0; k < access.subscripts().size(); k++) {
        Affine offset = column.minus(access.subscripts().get(k));
        if (innerDimensions(offset, statement.depth()).isEmpty()) {
          offsets.putIfAbsent(List.of(access.array().name(), k), offset);
        }
      }
    }
  }

  private List<Integer> innerDimensions(Affine value, int dimensionCount) {
    List<Integer> inner = new ArrayList<>();
    for (int d = depth + 1; d < dimensionCount; d++) {
      if (value.involves(d)) {
        inner.add(d);
      }
    }
    return inner;
  }

  private boolean sumAlongColumns() {
    Lanes lanes = lanes();
    for (Workload statement : lanes.deepest()) {
      if (statement.depth() == depth + 3
          && Strides.accumulates(statement, lanes.inner(statement))) {
        return true;
      }
    }
    return false;
  }

  /** Returns the updates, with lanes across the columns. */
  Lanes lanes() {
    return new Lanes(Workload.among(site.statements(), dimensions.keySet()), dimensions);
  }

  Member step() {
    return step;
  }

  Member column() {
    Map<String, Affine> values = new LinkedHashMap<>();
    for (String name : site.names()) {
      values.put(name, columns.getOrDefault(name, pivot));
    }
    return Member.of(values);
  }

  Panels.Updates sweep() {
    return new Panels.Updates(matrix, position, pivot, column(), dimensions);
  }

  /** Returns these columns in the loop as it is with {@link Panels}, or null for any other loop. */
  @Nullable Columns in(Site rewritten, Member loop) {
    if (!rewritten.names().containsAll(site.names()) || !rewritten.around().isEmpty()) {
      return null;
    }
    Columns same = new Columns(rewritten, loop, depth, matrix, position);
    same.pivot = pivot;
    same.columns.putAll(columns);
    same.dimensions.putAll(dimensions);
    return same;
  }

  /** Returns the arrays that each step fills anew, and that so tie the steps together. */
  List<Scratch> scratch() {
    Set<Scratch> scratch = new LinkedHashSet<>();
    String any = site.heaviest().name();
    for (Workload statement : lanes().statements()) {
      for (Access access : statement.accesses()) {
        if (access.isWrite() && !access.isTemporary() && access.subscripts().size() < 2) {
          scratch.add(new Scratch(access.array().name(), any, depth + 1));
        }
      }
    }
    return List.copyOf(scratch);
  }

  /** Returns the other statements that come before the updates of their step, or after them. */
  Set<String> pivots(boolean after) {
    OpenDependences inStep = site.open().inside(step);
    Set<String> late = new LinkedHashSet<>(dimensions.keySet());
    Set<String> early = new LinkedHashSet<>();
    for (String name : site.names()) {
      if (!dimensions.containsKey(name)) {
        (inStep.leads(late, Set.of(name)) ? late : early).add(name);
      }
    }
    late.removeAll(dimensions.keySet());
    return after ? late : early;
  }

  /** Returns whether the tiles are legal, with the late statements after them all. */
  boolean canBeTiled() {
    Set<String> late = pivots(true);
    Set<String> tiled = site.names();
    tiled.removeAll(late);
    return !site.open().leads(late, tiled)
        && site.open().among(tiled).respects(column())
        && site.open().among(dimensions.keySet()).inside(step).isCoincident(column());
  }
}
