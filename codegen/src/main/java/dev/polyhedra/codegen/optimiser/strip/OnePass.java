package dev.polyhedra.codegen.optimiser.strip;

import dev.polyhedra.codegen.optimiser.Planner;
import dev.polyhedra.codegen.optimiser.Strategy;
import dev.polyhedra.codegen.optimiser.cost.OpenSizes;
import dev.polyhedra.codegen.optimiser.cost.Proposal;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.frontend.scop.Access;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The strategy for a matrix that is summed along its rows and also down its columns. No one loop is
 * parallel for both, so they would each fetch it from memory. Here they take it band by band: the
 * threads share the rows of a band for the one, and its columns, now in the cache, for the other.
 */
public final class OnePass implements Strategy {
  private static final int ROWS_PER_CORE = 32;
  private static final int MOST_ROWS = 256;

  /** The rows of the largest strips, which a band should hold whole. */
  private static final int GRANULE = 16;

  /** What is expected of reading from the last cache what would have come from memory. */
  private static final double GAIN = 1.3;

  @Override
  public String name() {
    return "one pass";
  }

  @Override
  public List<Proposal> propose(Variant variant, Preferences preferences) {
    Map<String, Integer> rows = preferences.tileAll() ? Map.of() : rows(variant.statements());
    if (rows.isEmpty()) {
      return List.of();
    }
    Planner planner = new Planner(variant, preferences);
    Site root = planner.root();
    List<Site> parts = new ArrayList<>();
    int first = -1;
    int end = 0;
    for (List<String> component : root.open().components(root.names())) {
      if (component.size() > 1) {
        return List.of();
      }
      parts.add(root.among(component));
      if (rows.containsKey(component.get(0))) {
        first = first < 0 ? parts.size() - 1 : first;
        end = parts.size();
      }
    }
    Map<String, Affine> values = new LinkedHashMap<>();
    for (Site part : parts.subList(first, end)) {
      String name = part.heaviest().name();
      boolean isInLoop = part.heaviest().depth() > 0;
      values.put(name, isInLoop ? Affine.dimension(rows.getOrDefault(name, 0)) : Affine.ZERO);
    }
    Member row = Member.of(values);
    Site banded = root.among(values.keySet());
    if (!banded.open().respects(row)) {
      return List.of();
    }
    Site next = parts.get(first + 1);
    if (sumsColumns(parts.get(first), row)
        && !root.open().leads(parts.get(first).names(), next.names())) {
      Collections.swap(parts, first, first + 1); // whole rows come faster from memory
    }
    List<Filter> steps = new ArrayList<>();
    ScheduleNode order = variant.scop().schedule().root();
    for (Site part : parts) {
      StripTree tree = new StripTree(planner, variant, new Search(part, order, null).found());
      steps.add(part.filter(tree.build(part, order)));
    }
    ScheduleNode band = new Sequence(steps.subList(first, end));
    steps.subList(first, end).clear();
    steps.add(first, banded.filter(inBands(planner, preferences, banded, row, band)));
    Schedule schedule = new Schedule(variant.scop().schedule().domain(), new Sequence(steps));
    return List.of(planner.proposal(schedule));
  }

  /**
   * Returns, for the statements that sweep some matrix, the dimension that picks its row. There are
   * none unless they sum in both directions, and no statement is deeper.
   */
  private static Map<String, Integer> rows(List<Workload> statements) {
    Map<String, Map<String, Integer>> byMatrix = new LinkedHashMap<>();
    Map<String, Integer> directions = new HashMap<>();
    for (Workload statement : statements) {
      if (statement.depth() > 2) {
        return Map.of();
      }
      for (Access access : statement.accesses()) {
        Integer row = rowDimension(statement, access);
        if (row != null) {
          String matrix = access.array().name();
          byMatrix.putIfAbsent(matrix, new LinkedHashMap<>());
          byMatrix.get(matrix).put(statement.name(), row);
          int sums =
              (Strides.accumulates(statement, row) ? 1 : 0)
                  | (Strides.accumulates(statement, 1 - row) ? 2 : 0);
          directions.put(matrix, sums | directions.getOrDefault(matrix, 0));
        }
      }
    }
    for (Map.Entry<String, Map<String, Integer>> matrix : byMatrix.entrySet()) {
      if (matrix.getValue().size() > 1 && directions.getOrDefault(matrix.getKey(), 0) == 3) {
        return matrix.getValue();
      }
    }
    return Map.of();
  }

  private static @Nullable Integer rowDimension(Workload statement, Access access) {
    if (statement.depth() == 2 && access.subscripts().size() == 2 && !access.isTemporary()) {
      for (int row = 0; row < 2; row++) {
        if (access.moves(row)
            && Strides.isAlongRow(access, 1 - row)
            && !Strides.isShort(statement, row)) {
          return row;
        }
      }
    }
    return null;
  }

  private static boolean sumsColumns(Site part, Member row) {
    return Strides.accumulates(part.heaviest(), along(row, part.heaviest()));
  }

  private static int along(Member row, Workload statement) {
    return row.value(statement.name()).involves(0) ? 0 : 1;
  }

  private static ScheduleNode inBands(
      Planner planner, Preferences preferences, Site site, Member row, ScheduleNode band) {
    int rows = Math.min(MOST_ROWS, ROWS_PER_CORE * preferences.machine().cores());
    planner.estimate().note("one pass over a matrix");
    planner.estimate().speedUp(site, GAIN);
    for (Workload statement : site.statements()) {
      if (statement.depth() == 2) {
        planner.estimate().meetInBands(statement, along(row, statement), rows);
      }
    }
    Workload heaviest = site.heaviest();
    Affine extent = heaviest.extent(along(row, heaviest));

    List<TileSize> size =
        planner.sizes().add(List.of(new OpenSizes.Loop(rows, GRANULE, extent)), "band", heaviest);
    return new Tiles(List.of(row), size, false, false, band);
  }
}
