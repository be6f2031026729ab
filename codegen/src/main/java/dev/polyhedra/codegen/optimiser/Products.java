package dev.polyhedra.codegen.optimiser;

import dev.polyhedra.codegen.machine.Machine;
import dev.polyhedra.codegen.optimiser.cost.Estimate;
import dev.polyhedra.codegen.optimiser.cost.OpenSizes;
import dev.polyhedra.codegen.optimiser.model.Cycles;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.codegen.plan.microkernel.Accumulation;
import dev.polyhedra.codegen.plan.microkernel.MicroKernel;
import dev.polyhedra.codegen.plan.microkernel.Operands;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.frontend.scop.Access;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives each {@link Product} its blocks and its micro-kernel. The statements just before and after
 * it that set or use its sums, one each, share the blocks while these are in the cache:
 *
 * <pre>
 * threads: tiles of (batch, rows, columns)
 *   c[i][j] = 0
 *   tiles of steps: mark: c[i][j] += a[i][k] * b[k][j]
 *   d[i][j] = max(c[i][j], 0)
 * </pre>
 */
final class Products {
  /** To pack an element of an operand, or to load and store a sum. */
  private static final double CYCLES_PER_ELEMENT = 1.5;

  private static final double CYCLES_PER_STEP = 6;
  private static final double CYCLES_PER_ROW = 25;
  private static final double CYCLES_PER_BLOCK = 100;

  /** Panels that a diagonal cuts are slower to pack and to run, and need more rows to serve. */
  private static final int FEWEST_RAGGED_ROWS = 24;

  /** With fewer columns, neither a register tile nor the plain loops fill a vector. */
  private static final int FEWEST_COLUMNS = 4;

  /** Statements that run one after the other, and the scheduler's bands for each. */
  private record Part(Site site, ScheduleNode bands) {}

  private final Planner planner;
  private final Preferences preferences;
  private final Map<String, Accumulation> updates = new HashMap<>();
  private final List<MicroKernel> kernels = new ArrayList<>();

  Products(Planner planner, Variant variant, Preferences preferences) {
    this.planner = planner;
    this.preferences = preferences;
    for (Workload statement : variant.statements()) {
      Accumulation update =
          statement.depth() < 3 ? null : Accumulation.of(variant.scop(), statement.statement());
      if (update != null) {
        updates.put(statement.name(), update);
      }
    }
  }

  /** Returns the kernels of the marks so far. */
  List<MicroKernel> kernels() {
    return kernels;
  }

  /** Returns a plan for a node, or null unless that exposes a product. */
  @Nullable ScheduleNode plan(Site site, ScheduleNode node) {
    List<Part> parts = new ArrayList<>();
    if (Collections.disjoint(site.names(), updates.keySet()) || !addParts(site, node, parts)) {
      return null;
    }
    List<Filter> children = new ArrayList<>();
    int done = 0;
    for (int p = 0; p < parts.size(); p++) {
      Product product = product(parts.get(p).site());
      if (product != null) {
        int first = p;
        while (first > done && loops(site, product, parts.subList(first - 1, p + 1)) != null) {
          first--;
        }
        while (p + 1 < parts.size() && loops(site, product, parts.subList(first, p + 2)) != null) {
          p++;
        }
        addPlain(site, parts.subList(done, first), children);
        children.add(blocks(site, product, parts.subList(first, p + 1)));
        done = p + 1;
      }
    }
    if (done == 0) {
      return node instanceof Band band ? insideOneLoop(site, band) : null;
    }
    addPlain(site, parts.subList(done, parts.size()), children);
    return Trees.sequence(children);
  }

  /** Distributes the statements as far as they go, and returns whether each is in just one part. */
  private static boolean addParts(Site site, ScheduleNode node, List<Part> parts) {
    if (node instanceof Sequence sequence) {
      Set<String> seen = new HashSet<>();
      for (Filter filter : sequence.children()) {
        Site own = site.among(Trees.names(filter));
        if (!Collections.disjoint(seen, own.names()) || !addParts(own, filter.child(), parts)) {
          return false;
        }
        seen.addAll(own.names());
      }
      return true;
    }
    for (List<String> component : site.open().components(site.names())) {
      parts.add(new Part(site.among(component), node));
    }
    return node instanceof Band || node instanceof Leaf;
  }

  private @Nullable Product product(Site site) {
    Accumulation update =
        site.statements().size() == 1 ? updates.get(site.heaviest().name()) : null;
    return update == null ? null : Product.at(site, update, preferences);
  }

  /** Adds parts that have no kernel here. Those from one band stay fused. */
  @SuppressWarnings("ReferenceEquality")
  private void addPlain(Site site, List<Part> parts, List<Filter> children) {
    int start = 0;
    for (int p = 1; p <= parts.size(); p++) {
      if (p == parts.size() || parts.get(p).bands() != parts.get(start).bands()) {
        Site together = among(site, parts.subList(start, p));
        children.add(together.filter(planner.plan(together, parts.get(start).bands())));
        start = p;
      }
    }
  }

  /** Takes a loop out of a band, such as one over time, if a product comes free inside it. */
  private @Nullable ScheduleNode insideOneLoop(Site site, Band band) {
    Workload heaviest = site.heaviest();
    if (!band.permutable() || band.members().size() < 2 || heaviest.depth() < 4) {
      return null;
    }
    for (Member member : band.members()) {
      Site inside = site.inside(List.of(member));
      List<String> alone = List.of(heaviest.name());
      if (!site.open().isCoincident(member)
          && inside.open().components(site.names()).contains(alone)
          && product(inside.among(alone)) != null) {
        Band rest = new Band(Members.without(band.members(), member), true, band.child());
        return new Band(List.of(member), true, planner.plan(inside, rest));
      }
    }
    return null;
  }

  private static Site among(Site site, List<Part> parts) {
    List<String> names = new ArrayList<>();
    for (Part part : parts) {
      names.addAll(part.site().names());
    }
    return site.among(names);
  }

  /**
   * Returns the product's parallel loops for all of some parts, or null if they cannot share them.
   */
  private static @Nullable List<Member> loops(Site site, Product product, List<Part> parts) {
    Site together = among(site, parts);
    List<Member> loops = new ArrayList<>();
    for (int dimension : product.parallel()) {
      Map<String, Affine> values = new LinkedHashMap<>();
      for (Workload statement : together.statements()) {
        Affine value =
            statement.name().equals(product.statement().name())
                ? Affine.dimension(dimension)
                : counterpart(product, dimension, statement);
        if (value == null) {
          return null;
        }
        values.put(statement.name(), value);
      }
      loops.add(Member.of(values).withCoincident(true));
      if (!together.open().isCoincident(loops.get(loops.size() - 1))) {
        return null;
      }
    }
    return loops;
  }

  /** Returns the value of the product's dimension for the sum that a lighter statement touches. */
  private static @Nullable Affine counterpart(Product product, int dimension, Workload other) {
    Access output = product.kernel().operands().update().output();
    int summed = product.kernel().steps().size();
    for (Access access :
        other.depth() <= product.statement().depth() - summed
            ? other.accesses()
            : List.<Access>of()) {
      for (int k = 0; access.isTo(output.array()) && k < output.subscripts().size(); k++) {
        Affine offset = output.subscripts().get(k).minus(Affine.dimension(dimension));
        if (!offset.involves(atom -> atom instanceof Atom.Dimension)) {
          return access.subscripts().get(k).minus(offset);
        }
      }
    }
    return null;
  }

  private Filter blocks(Site around, Product product, List<Part> parts) {
    Site site = among(around, parts);
    List<Member> loops = Objects.requireNonNull(loops(around, product, parts));
    List<TileSize> sizes = sizes(product);
    TileSize depth = sizes.remove(sizes.size() - 1);
    List<Member> batch = loops.subList(0, product.batch().size());
    Site inside = site.within(true, true).inside(batch);
    List<Filter> children = new ArrayList<>();
    for (Part part : parts) {
      Site own = inside.among(part.site().names());
      Member step = product.loop(product.kernel().steps().get(0));
      children.add(
          own.filter(
              own.names().contains(product.statement().name())
                  ? new Tiles(List.of(step), List.of(depth), false, false, product.marked())
                  : planner.plan(own, part.bands())));
    }
    ScheduleNode body = Trees.sequence(children);
    List<Member> tiled = new ArrayList<>();
    for (Member loop : loops) {
      tiled.add(site.shared() ? loop : loop.withExecution(Execution.THREADS));
    }
    account(site, product);
    return site.filter(
        new Tiles(
            tiled, sizes, false, false, batch.isEmpty() ? body : new Band(batch, true, body)));
  }

  /** Returns the sizes of the parallel loops, and then that of the outermost step. */
  private List<TileSize> sizes(Product product) {
    Machine machine = preferences.machine();
    MicroKernel kernel = product.kernel();
    Workload statement = product.statement();
    List<OpenSizes.Loop> loops = new ArrayList<>();
    for (int dimension : product.batch()) {
      loops.add(new OpenSizes.Loop(1, 1, statement.extent(dimension)));
    }
    for (int dimension : kernel.outer()) {
      loops.add(new OpenSizes.Loop(BlockSizes.OUTER, 1, statement.extent(dimension)));
    }
    Operands operands = kernel.operands();
    loops.add(
        new OpenSizes.Loop(
            BlockSizes.rows(machine), BlockSizes.ROW_GRANULE, statement.extent(operands.row())));
    loops.add(
        new OpenSizes.Loop(
            BlockSizes.columns(machine, operands),
            BlockSizes.COLUMN_GRANULE,
            statement.extent(operands.column())));
    loops.add(
        new OpenSizes.Loop(
            kernel.depth(), Cycles.UNROLLING, statement.extent(kernel.steps().get(0))));
    String shape = "blocks " + product.batch().size() + " " + loops.size() + " " + kernel.depth();
    return planner.sizes().add(loops, shape, statement);
  }

  private void account(Site site, Product product) {
    Estimate estimate = planner.estimate();
    kernels.add(product.kernel());
    estimate.expect(product.statement(), product.cycles());
    addOverheads(product, estimate);
    estimate.need(product.statement(), product.kernel().operands().column(), FEWEST_COLUMNS);
    if (product.hasRaggedPanels()) {
      estimate.need(product.statement(), product.kernel().operands().row(), FEWEST_RAGGED_ROWS);
    }
    estimate.buffers();
    estimate.note("micro-kernel");
    if (!site.shared()) {
      estimate.parallel(site);
    }
    estimate.reuse(site);
  }

  /** What blocks cost besides their arithmetic, which tells only where a loop is short. */
  private static void addOverheads(Product product, Estimate estimate) {
    Workload statement = product.statement();
    List<Integer> steps = product.kernel().steps();
    List<Integer> rows =
        joined(product.kernel().outer(), List.of(product.kernel().operands().row()));
    List<Integer> columns = List.of(product.kernel().operands().column());
    estimate.overhead(statement, steps, CYCLES_PER_ELEMENT);
    estimate.overhead(statement, rows, CYCLES_PER_ELEMENT);
    estimate.overhead(statement, columns, CYCLES_PER_ELEMENT);
    estimate.overhead(statement, joined(rows, columns), CYCLES_PER_STEP);
    estimate.overhead(statement, joined(steps, columns), CYCLES_PER_ROW);
    estimate.overhead(statement, joined(rows, joined(steps, columns)), CYCLES_PER_BLOCK);
  }

  private static List<Integer> joined(List<Integer> first, List<Integer> second) {
    List<Integer> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }
}
