package dev.polyhedra.codegen.optimiser.stencil;

import dev.polyhedra.codegen.optimiser.Planner;
import dev.polyhedra.codegen.optimiser.Strategy;
import dev.polyhedra.codegen.optimiser.cost.Estimate;
import dev.polyhedra.codegen.optimiser.cost.OpenSizes;
import dev.polyhedra.codegen.optimiser.cost.Proposal;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.codegen.plan.SkewedBlocks;
import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs a recurrence along both axes of a grid, such as a sweep in place or a table of dynamic
 * programming, with the lanes of vectors along its diagonals. Threads share fronts of tiles, and a
 * tile is made of {@link SkewedBlocks}.
 */
public final class Wavefronts implements Strategy {
  private static final String NAME = "vectors along diagonals";

  /** The most that the buffers of a block may take of a thread's stack. */
  private static final long STACK_BYTES = 64 * 1024;

  /** The sides of a block are multiples of the most lanes that there are. */
  private static final long GRANULE = 16;

  /** On a thinner grid the diagonals are too short to repay the copies. */
  private static final int SHORTEST_SIDE = 24;

  /** A light recurrence is as fast in scalar code, and gains only once threads share it. */
  private static final int SHORTEST_LIGHT_SIDE = 1000;

  private static final int MOST_LIGHT_EFFORT = 6;

  /** The diagonals of a tile without time: a long run through each row of memory. */
  private static final long DIAGONALS = 1024;

  // Cycles: to copy an element in and out, to start on a diagonal, and on a row of memory.
  private static final double COPY = 2;
  private static final double DIAGONAL_START = 16;
  private static final double ROW_START = 48;

  /** The share of its instructions' scalar cost that an instance takes in vectors. */
  private static final double IN_VECTORS = 0.125;

  /** The share of the copies that counts: scalar code has the same misses, and is not charged. */
  private static final double CHARGED = 0.5;

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public List<Proposal> propose(Variant variant, Preferences preferences) {
    // The user's tile sizes count iterations, and those of this plan count blocks.
    if (preferences.tileAll()) {
      return List.of();
    }
    Workload heaviest = Workload.heaviest(variant.statements());
    int depth = heaviest.depth();
    if (depth < 2 || depth > 3 || !readsNeighbours(variant.statements(), depth)) {
      return List.of();
    }
    Planner planner = new Planner(variant, preferences);
    Site root = planner.root();
    Set<String> names = new LinkedHashSet<>();
    SkewedBlocks best = null;
    // From the recurrence on, take as many statements along as can run in its order.
    for (List<String> component : root.open().components(root.names())) {
      if (best != null || component.contains(heaviest.name())) {
        names.addAll(component);
        SkewedBlocks blocks = blocks(variant.scop(), root.among(names));
        if (blocks != null) {
          best = blocks;
          continue;
        }
        names.removeAll(component);
        if (best == null || root.open().leads(names, new HashSet<>(component))) {
          break;
        }
      }
    }
    return best == null || root.shared() ? List.of() : propose(variant, planner, sized(best));
  }

  /** Returns whether some read lies beside a write, along the row. That is quick to tell. */
  private static boolean readsNeighbours(List<Workload> statements, int depth) {
    Map<String, Affine> written = new HashMap<>();
    List<Access> reads = new ArrayList<>();
    for (Workload statement : statements) {
      for (Access access : statement.accesses()) {
        if (statement.depth() == depth && access.subscripts().size() >= 2) {
          if (access.isRead()) {
            reads.add(access);
          } else {
            written.put(access.array().name(), access.column());
          }
        }
      }
    }
    for (Access read : reads) {
      Affine beside = written.getOrDefault(read.array().name(), read.column()).minus(read.column());
      if (beside.isConstant() && !beside.equals(Affine.ZERO)) {
        return true;
      }
    }
    return false;
  }

  private static boolean callsSuit(Workload workload) {
    for (Expr node : Nodes.expressions(workload.statement().body())) {
      if (node instanceof Expr.Call call && !MathLibrary.runsInVectors(call)) {
        return false;
      }
    }
    return true;
  }

  private static @Nullable SkewedBlocks blocks(Scop scop, Site site) {
    List<Statement> statements = new ArrayList<>();
    IntegerSet domain = site.heaviest().statement().domain();
    for (Workload workload : site.statements()) {
      Statement statement = workload.statement();
      if (statement.isIrregular()
          || !callsSuit(workload)
          || workload.depth() != domain.dimensions()
          || !statement.domain().withTuple(domain.tuple()).isEqual(domain)) {
        return null;
      }
      statements.add(statement);
    }
    int last = domain.dimensions() - 1;
    if (Grid.isShort(site.heaviest().extent(last))
        || Grid.isShort(site.heaviest().extent(last - 1))
        || domain.pieceCount() > 1) {
      return null;
    }
    boolean isByColumns = false;
    for (Statement statement : statements) {
      for (Access access : statement.accesses()) {
        isByColumns |= access.isWrite() && access.moves(last) && access.column().involves(last - 1);
      }
    }
    Skew skew = isByColumns ? Skew.of(site, last, last - 1) : Skew.of(site, last - 1, last);
    List<SkewedBlocks.Buffer> buffers =
        skew == null ? List.of() : SkewedBuffers.of(scop, statements, skew);
    if (skew == null || buffers.isEmpty()) {
      return null;
    }
    List<Long> least = skew.hasTime() ? List.of(2L, GRANULE, GRANULE) : List.of(GRANULE, GRANULE);
    boolean inLanes = false;
    for (Workload workload : site.statements()) {
      inLanes |= workload.calls() > 0;
    }
    if (inLanes && !new SureElements(scop).allowAllReads(site.statements())) {
      return null;
    }
    SkewedBlocks blocks =
        new SkewedBlocks(statements, skew.planes(), skew.point(), least, buffers, inLanes);
    return blocks.bytes() <= STACK_BYTES ? blocks : null;
  }

  /** Returns the blocks in the sizes that fit, and lose the least to their copies and ends. */
  private static SkewedBlocks sized(SkewedBlocks least) {
    SkewedBlocks best = least;
    for (long steps = least.hasTime() ? 2 : 1;
        steps <= (least.hasTime() ? GRANULE : 1);
        steps *= 2) {
      for (long rows = GRANULE; rows <= 4 * GRANULE; rows += GRANULE) {
        for (long diagonals = GRANULE; diagonals <= GRANULE * GRANULE; diagonals *= 2) {
          SkewedBlocks blocks =
              least.withSizes(
                  least.hasTime() ? List.of(steps, rows, diagonals) : List.of(rows, diagonals));
          best = blocks.bytes() <= STACK_BYTES && overhead(blocks) < overhead(best) ? blocks : best;
        }
      }
    }
    return best;
  }

  /** Returns the cycles of one point that go to anything but its arithmetic. */
  private static double overhead(SkewedBlocks blocks) {
    double points = 1;
    for (long size : blocks.sizes()) {
      points *= (double) size;
    }
    double cycles = DIAGONAL_START / (double) blocks.sizes().get(blocks.sizes().size() - 2);
    for (SkewedBlocks.Buffer buffer : blocks.buffers()) {
      double lines = (double) blocks.extent(buffer, 0);
      double copy = blocks.hasTime() ? COPY : COPY / 4; // in whole squares
      cycles +=
          (copy * lines + (lines > 1 ? ROW_START : 0)) * (double) blocks.extent(buffer, 1) / points;
    }
    return cycles;
  }

  private static List<Proposal> propose(Variant variant, Planner planner, SkewedBlocks blocks) {
    List<String> names = new ArrayList<>();
    for (Statement statement : blocks.statements()) {
      names.add(statement.name());
    }
    Site site = planner.root().among(names);
    Estimate estimate = planner.estimate();
    for (Workload statement : site.statements()) {
      double work =
          (double) statement.effort() + statement.accesses().size() + 8.0 * statement.divisions();
      estimate.expect(statement, IN_VECTORS * work + CHARGED * overhead(blocks) / names.size());
    }
    int shortest = isLight(site, variant.scop()) ? SHORTEST_LIGHT_SIDE : SHORTEST_SIDE;
    for (int side = 1; side <= 2; side++) {
      estimate.need(site.heaviest(), site.heaviest().depth() - side, shortest);
    }
    estimate.note(NAME);
    estimate.buffers();
    estimate.wavefront(site);
    if (blocks.hasTime()) {
      estimate.reuse(site);
    }
    IntegerSet block = IntegerSet.universe(blocks.tuple());
    ScheduleNode below =
        new Sequence(
            List.of(new Filter(UnionSet.of(block), new Leaf()), site.filter(points(site, blocks))));
    ScheduleNode tiles = tiles(site, blocks, planner.sizes(), new Mark(SkewedBlocks.NAME, below));
    Filter taken = new Filter(site.filter(tiles).instances().union(UnionSet.of(block)), tiles);
    Schedule schedule = Surroundings.around(taken, variant, planner);
    return schedule == null ? List.of() : List.of(planner.proposal(schedule).with(blocks));
  }

  /** Returns whether a point takes only a few steps on integers, with no branch to mispredict. */
  private static boolean isLight(Site site, Scop scop) {
    SureElements sure = new SureElements(scop);
    long effort = 0;
    for (Workload statement : site.statements()) {
      effort += statement.effort();
      for (Access access : statement.accesses()) {
        if (!access.array().element().isInteger() || !sure.isAlwaysMade(access)) {
          return false;
        }
      }
    }
    return effort <= MOST_LIGHT_EFFORT;
  }

  /** A tile holds the blocks whose origins lie in it, so it may have any size. */
  private static ScheduleNode tiles(
      Site site, SkewedBlocks blocks, OpenSizes open, ScheduleNode block) {
    List<Member> origins = new ArrayList<>();
    List<OpenSizes.Loop> loops = new ArrayList<>();
    Workload heaviest = site.heaviest();
    int rank = blocks.planes().size();
    for (int k = 0; k < rank; k++) {
      long size = blocks.sizes().get(k);
      Affine plane = blocks.planes().get(k);
      Member ofBlocks = Members.of(List.of(SkewedBlocks.NAME), Affine.dimension(k).times(size));
      origins.add(Members.joined(site.loop(plane.floorDivide(size).times(size)), ofBlocks));
      loops.add(
          new OpenSizes.Loop(
              (int) (k == rank - 1 ? DIAGONALS : size), (int) size, heaviest.spread(plane)));
    }
    List<TileSize> sizes = open.add(loops, NAME, heaviest);
    return new Tiles(origins, sizes, true, false, new Band(origins, false, block));
  }

  /** Returns the order within a block: by time, by diagonals, and along each in vectors. */
  private static ScheduleNode points(Site site, SkewedBlocks blocks) {
    List<Member> loops = new ArrayList<>();
    for (Affine plane : blocks.planes()) {
      loops.add(site.loop(plane));
    }
    loops.add(Members.inVectors(loops.remove(loops.size() - 2)));
    List<Filter> statements = new ArrayList<>();
    for (String name : site.names()) {
      statements.add(site.among(List.of(name)).filter(new Leaf()));
    }
    return new Band(loops, false, new Sequence(statements));
  }
}
