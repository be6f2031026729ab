package dev.polyhedra.codegen.optimiser.strip;

import dev.polyhedra.codegen.optimiser.Planner;
import dev.polyhedra.codegen.optimiser.Strategy;
import dev.polyhedra.codegen.optimiser.cost.Proposal;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.dependence.Dependence;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.LoopKind;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.frontend.scop.Access;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The strategy for pipelines: neighbouring nests that each sweep the rows of some arrays, and read
 * only nearby rows of what the others write. They run row by row, so that each finds its input in
 * the cache, and each lags behind the others by as many rows as it looks ahead.
 *
 * <p>Threads take bands of rows. With {@code h} the lag of a stage, no dependence goes backwards
 * along {@code y + h} or along {@code h - y}, so tiles along both make two fronts: bands that
 * narrow from stage to stage, and then the seams that they leave. Nothing is computed twice.
 */
public final class Stages implements Strategy {
  /** Neighbours that reach further than this many rows are not fused. */
  private static final int LONGEST_REACH = 16;

  private static final int LEAST_ROWS = 32;
  private static final int ROWS_PER_LAG = 16;

  /** What is expected of reading from the cache what would have come from memory. */
  private static final double GAIN = 1.5;

  @Override
  public String name() {
    return "stages";
  }

  @Override
  public List<Proposal> propose(Variant variant, Preferences preferences) {
    Schedule order = variant.scop().schedule();
    if (preferences.tileAll()
        || !(order.root() instanceof Sequence sequence)
        || !sweepRows(variant, sequence.children())) {
      return List.of();
    }
    Map<String, Integer> lags = lags(variant, sequence.children());
    if (lags.isEmpty()) {
      return List.of();
    }
    List<Search.Found> strips = new Search(variant, preferences, null).found();
    for (Search.Found found : strips) {
      if (found.depth() == 0) {
        return List.of(); // a strip takes several rows at once
      }
    }
    Planner planner = new Planner(variant, preferences);
    Site root = planner.root();
    Member forwards = rows(lags, 1);
    Site row = root.inside(List.of(forwards)).within(false, true);
    StripTree tree = new StripTree(planner, variant, strips);
    List<Filter> stages = new ArrayList<>();
    for (Filter stage : sequence.children()) {
      Site part = row.among(Trees.names(stage));
      stages.add(part.filter(tree.build(part, ((Band) stage.child()).child())));
    }
    ScheduleNode all =
        new Band(List.of(forwards.withKind(LoopKind.ATOMIC)), true, new Sequence(stages));
    planner.estimate().note("stages fused by rows");
    planner.estimate().speedUp(root, GAIN);
    planner.estimate().buffers();
    if (!root.shared()) {
      planner.estimate().parallel(root);
      all = inBands(lags, all);
    }
    return List.of(planner.proposal(new Schedule(order.domain(), all)));
  }

  /**
   * Returns whether each part is a nest whose outer loop moves all of its matrices by rows, and
   * some matrix is in more than one.
   */
  private static boolean sweepRows(Variant variant, List<Filter> parts) {
    Set<String> earlier = new HashSet<>();
    boolean shares = false;
    for (Filter part : parts) {
      List<Workload> statements = Workload.among(variant.statements(), Trees.names(part));
      if (!(part.child() instanceof Band) || statements.isEmpty()) {
        return false;
      }
      Set<String> matrices = new HashSet<>();
      for (Workload statement : statements) {
        if (!addMatrices(statement, matrices)) {
          return false;
        }
      }
      Workload heaviest = Workload.heaviest(statements);
      if (heaviest.depth() < 2 || Strides.isShort(heaviest, 0) || Strides.isShort(heaviest, 1)) {
        return false;
      }
      shares |= !Collections.disjoint(earlier, matrices);
      earlier.addAll(matrices);
    }
    return shares;
  }

  /** Adds those that a statement sweeps by rows. Returns false if it sweeps one in another way. */
  private static boolean addMatrices(Workload statement, Set<String> matrices) {
    for (Access access : statement.accesses()) {
      if (access.subscripts().size() >= 2 && !access.isTemporary()) {
        if (access.subscripts().get(0).coefficient(0).equals(BigInteger.ONE)) {
          matrices.add(access.array().name());
        } else if (access.moves(0) || access.moves(1)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns the lag of each statement, or none at all if some dependence reaches too far. */
  private static Map<String, Integer> lags(Variant variant, List<Filter> stages) {
    Map<String, Integer> lags = new LinkedHashMap<>();
    for (Filter stage : stages) {
      Set<String> names = Trees.names(stage);
      int lag = 0;
      for (Dependence dependence : variant.dependences().all()) {
        if (names.contains(dependence.target())) {
          int most = names.contains(dependence.source()) ? 0 : LONGEST_REACH;
          int reach = reach(dependence.pairs(), most);
          if (reach > most) {
            return Map.of();
          }
          lag = Math.max(lag, lags.getOrDefault(dependence.source(), 0) + reach);
        }
      }
      for (String name : names) {
        lags.put(name, lag);
      }
    }
    return lags;
  }

  /** Returns the most rows between the two ends of a dependence, or one more than a limit. */
  private static int reach(IntegerMap pairs, int limit) {
    Affine distance = Affine.dimension(pairs.domainTuple().size()).minus(Affine.dimension(0));
    int reach = 0;
    while (reach <= limit
        && !(pairs.where(distance.greaterThan(Affine.constant(reach))).isEmpty()
            && pairs.where(distance.lessThan(Affine.constant(-reach))).isEmpty())) {
      reach++;
    }
    return reach;
  }

  private static Member rows(Map<String, Integer> lags, int direction) {
    Map<String, Affine> values = new LinkedHashMap<>();
    for (Map.Entry<String, Integer> lag : lags.entrySet()) {
      values.put(lag.getKey(), Affine.dimension(0).times(direction).plus(lag.getValue()));
    }
    return Member.of(values);
  }

  private static ScheduleNode inBands(Map<String, Integer> lags, ScheduleNode rows) {
    int longest = Collections.max(lags.values());
    if (longest == 0) {
      Member chunks = Members.onThreads(rows(lags, 1));
      return new Tiles(List.of(chunks), List.of(TileSize.of(LEAST_ROWS)), false, false, rows);
    }
    TileSize size = TileSize.of(Math.max(LEAST_ROWS, ROWS_PER_LAG * longest));
    return new Tiles(
        List.of(rows(lags, 1), rows(lags, -1)), List.of(size, size), true, false, rows);
  }
}
