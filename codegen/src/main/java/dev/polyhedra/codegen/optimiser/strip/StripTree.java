package dev.polyhedra.codegen.optimiser.strip;

import dev.polyhedra.codegen.optimiser.Planner;
import dev.polyhedra.codegen.optimiser.cost.OpenSizes;
import dev.polyhedra.codegen.optimiser.model.Motion;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.optimiser.strip.Search.Found;
import dev.polyhedra.codegen.plan.Strip;
import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.LoopKind;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.frontend.scop.Access;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Builds the tree for the strips that were found. The loops around and within them keep the
 * program's order, and the {@link Planner} arranges all that lies beside them.
 */
final class StripTree {
  /** What is expected of keeping columns in the cache for many steps. */
  private static final double COLUMNS_GAIN = 1.5;

  private final Planner planner;
  private final Variant variant;
  private final List<Found> found;

  StripTree(Planner planner, Variant variant, List<Found> found) {
    this.planner = planner;
    this.variant = variant;
    this.found = found;
  }

  ScheduleNode build(Site site, ScheduleNode node) {
    if (!holdsStrips(site.names())) {
      return planner.plan(site, bands(site, node));
    }
    if (node instanceof Sequence sequence) {
      return build(site, sequence.children());
    }
    Band band = (Band) node;
    Found here = at(site.names(), site.around().size());
    if (here == null) {
      return around(site, band);
    }
    Columns columns = here.columns();
    return columns == null ? shared(site, band.child()) : tiles(site, columns, band.child());
  }

  /** Returns the bands for statements without strips. The scheduler is spared the plain cases. */
  private ScheduleNode bands(Site site, ScheduleNode node) {
    int depth = 0;
    for (Workload statement : site.statements()) {
      depth = Math.max(depth, statement.depth());
    }
    if (depth <= site.around().size() + 1) {
      return node;
    }
    if (site.statements().size() > 1 || !site.open().isEmpty()) {
      return variant.bands().root();
    }
    List<Member> loops = new ArrayList<>();
    for (int d = site.around().size(); d < depth; d++) {
      loops.add(site.heaviest().loop(d));
    }
    return new Band(loops, true, new Leaf());
  }

  private boolean holdsStrips(Set<String> statements) {
    for (Found loop : found) {
      if (!Collections.disjoint(loop.statements(), statements)) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Found at(Set<String> statements, int depth) {
    for (Found loop : found) {
      if (loop.depth() == depth && !Collections.disjoint(loop.statements(), statements)) {
        return loop;
      }
    }
    return null;
  }

  private ScheduleNode around(Site site, Band band) {
    Member loop = band.members().get(0);
    Site inside = site.inside(List.of(loop));
    if (!site.shared()
        && !Strides.isShort(site.heaviest(), site.around().size())
        && site.open().isCoincident(loop)) {
      planner.estimate().parallel(site);
      loop = Members.onThreads(loop);
      inside = inside.within(false, true);
    }
    return new Band(List.of(loop), true, build(inside, band.child()));
  }

  /** Neighbours without strips are planned together, and those that can join a strip do. */
  private ScheduleNode build(Site site, List<Filter> parts) {
    List<Filter> children = new ArrayList<>();
    int start = 0;
    while (start < parts.size()) {
      Set<String> names = Trees.names(parts.get(start));
      Found first = at(names, site.around().size());
      boolean isStrip = first != null && first.columns() == null && isLoop(parts.get(start));
      boolean isPlain = !holdsStrips(names);
      int end = start + 1;
      while (end < parts.size()
          && (isStrip
              ? joins(site, names, parts.get(end))
              : isPlain && !holdsStrips(Trees.names(parts.get(end))))) {
        names.addAll(Trees.names(parts.get(end++)));
      }
      Site part = site.among(names);
      List<Filter> run = parts.subList(start, end);
      if (!part.statements().isEmpty()) {
        ScheduleNode whole = run.size() == 1 ? run.get(0).child() : new Sequence(run);
        children.add(part.filter(isStrip ? shared(part, bodies(run)) : build(part, whole)));
      }
      start = end;
    }
    return new Sequence(children);
  }

  private static boolean isLoop(Filter part) {
    return part.child() instanceof Band;
  }

  /**
   * Returns whether a loop as long as a strip's can take up its rows while they are in the cache.
   */
  private boolean joins(Site site, Set<String> strip, Filter next) {
    int depth = site.around().size();
    Set<String> names = Trees.names(next);
    List<Workload> before = Workload.among(site.statements(), strip);
    List<Workload> after = Workload.among(site.statements(), names);
    if (!isLoop(next)
        || after.isEmpty()
        || (holdsStrips(names) && at(names, depth) == null)
        || Workload.heaviest(after).depth() != Workload.heaviest(before).depth()
        || !Workload.heaviest(after).extent(depth).equals(Workload.heaviest(before).extent(depth))
        || Collections.disjoint(rows(before, depth), rows(after, depth))) {
      return false;
    }
    Found own = at(names, depth);
    names.addAll(strip);
    Site both = site.among(names);
    return (own == null || own.columns() == null)
        && both.open().isCoincident(counter(both, depth))
        && LaneCode.fitLanes(after);
  }

  /**
   * Returns the arrays of several dimensions that a loop moves through, each with the subscript.
   */
  private static Set<List<Object>> rows(List<Workload> statements, int dimension) {
    Set<List<Object>> rows = new HashSet<>();
    for (Workload statement : statements) {
      for (Access access : statement.accesses()) {
        for (int k = 0; k < access.subscripts().size() - 1; k++) {
          if (access.subscripts().get(k).involves(dimension)) {
            rows.add(List.of(access.array().name(), k));
          }
        }
      }
    }
    return rows;
  }

  private static ScheduleNode bodies(List<Filter> loops) {
    List<Filter> bodies = new ArrayList<>();
    for (Filter loop : loops) {
      bodies.add(new Filter(loop.instances(), ((Band) loop.child()).child()));
    }
    return Trees.sequence(bodies);
  }

  /** Returns a loop upwards from about 0, so that the first chunk of it holds whole strips. */
  private static Member counter(Site site, int dimension) {
    Affine value = Affine.dimension(dimension);
    for (List<Constraint> piece : site.heaviest().statement().domain().constraints()) {
      for (Constraint bound : piece) {
        if (bound.expression().minus(Affine.dimension(dimension)).isConstant()) {
          value = bound.expression();
        }
      }
    }
    return site.loop(value);
  }

  /** Returns the strips of a parallel loop, in chunks for the threads if they are still free. */
  private ScheduleNode shared(Site site, ScheduleNode body) {
    int depth = site.around().size();
    Member loop = counter(site, depth);
    Lanes lanes = Search.along(site.statements(), depth);
    ScheduleNode strips = strips(site, loop, lanes, lanes.strip(), body);
    if (site.shared()) {
      return strips;
    }
    planner.estimate().parallel(site);
    Member chunks = Members.onThreads(loop);
    TileSize size = TileSize.of(lanes.strip().granule());
    return new Tiles(List.of(chunks), List.of(size), false, false, strips);
  }

  private ScheduleNode tiles(Site site, Columns columns, ScheduleNode body) {
    Lanes lanes = columns.lanes();
    Strip strip = lanes.scatters(lanes.deepest()) ? lanes.strip() : lanes.overColumns();
    Set<String> early = columns.pivots(false);
    Set<String> names = new LinkedHashSet<>(early);
    names.addAll(lanes.dimensions().keySet());
    Site tiled = site.among(names);
    Site inStep = tiled.inside(List.of(columns.step())).within(true, true);
    Site pivots = inStep.among(early);
    Site updates = inStep.among(lanes.dimensions().keySet());
    List<Filter> step =
        List.of(
            pivots.filter(planner.plan(pivots, body)),
            updates.filter(strips(updates, columns.column(), lanes, strip, body)));

    int size = strip.granule();
    Workload heaviest = updates.heaviest();
    List<OpenSizes.Loop> loops =
        List.of(
            new OpenSizes.Loop(size, 1, heaviest.extent(site.around().size())),
            new OpenSizes.Loop(size, size, heaviest.extent(lanes.dimension(heaviest))));

    List<TileSize> sizes = planner.sizes().add(loops, "columns " + size, heaviest);
    if (!site.shared()) {
      planner.estimate().wavefront(tiled);
    }
    planner.estimate().reuse(tiled);
    planner.estimate().speedUp(updates, COLUMNS_GAIN);
    planner.estimate().buffers();
    ScheduleNode points =
        new Band(List.of(columns.step().withKind(LoopKind.ATOMIC)), true, new Sequence(step));
    ScheduleNode all =
        new Tiles(List.of(columns.step(), columns.column()), sizes, !site.shared(), false, points);
    Site late = site.among(columns.pivots(true));
    if (late.statements().isEmpty()) {
      return all;
    }
    ScheduleNode rest = planner.plan(late, new Band(List.of(columns.step()), true, body));
    return new Sequence(List.of(tiled.filter(all), late.filter(rest)));
  }

  private ScheduleNode strips(Site site, Member loop, Lanes lanes, Strip strip, ScheduleNode body) {
    planner.estimate().note("strips of vector lanes");
    for (Workload statement : lanes.statements()) {
      planner.estimate().expect(statement, lanes.cycles(statement));
      lanes.requireLengths(statement, planner.estimate());
    }
    ScheduleNode inner = within(site.inside(List.of(loop)), lanes, body);
    Member vector = Members.inVectors(loop).withKind(LoopKind.ATOMIC);
    return new Band(List.of(vector), true, new Mark(strip.label(), inner));
  }

  /** Returns the loops that are left in one lane. One along its row may be a vector loop itself. */
  private static ScheduleNode within(Site site, Lanes lanes, ScheduleNode node) {
    if (node instanceof Sequence sequence) {
      return site.eachPart(sequence, (part, child) -> within(part, lanes, child));
    }
    if (!(node instanceof Band band)) {
      return new Leaf();
    }
    Member loop = band.members().get(0);
    boolean moves = false;
    boolean isInnermost = true;
    for (Workload statement : site.statements()) {
      moves |= Motion.of(statement, loop, site.around()).moves();
      isInnermost &= loop.value(statement.name()).involves(lanes.inner(statement));
    }
    if (!moves) {
      return within(site, lanes, band.child());
    }
    if (isInnermost && isAlongRows(site, lanes) && site.open().isCoincident(loop)) {
      loop = Members.inVectors(loop);
    }
    return new Band(List.of(loop), true, within(site.inside(List.of(loop)), lanes, band.child()));
  }

  private static boolean isAlongRows(Site site, Lanes lanes) {
    for (Workload statement : site.statements()) {
      int inner = lanes.inner(statement);
      for (Access access : statement.accesses()) {
        if (access.moves(inner) && !Strides.isAlongRow(access, inner)) {
          return false;
        }
      }
    }
    return lanes.scatters(site.statements());
  }
}
