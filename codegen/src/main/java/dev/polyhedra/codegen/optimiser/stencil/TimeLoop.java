package dev.polyhedra.codegen.optimiser.stencil;

import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.dependence.Dependence;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.scheduler.DependenceCone;
import dev.polyhedra.core.sets.IntegerMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An outermost loop of the original, taken as the steps of a stencil. */
final class TimeLoop {
  /** The most colours or stages in one step. */
  private static final int MOST_PHASES = 4;

  private final Variant variant;
  private final Band loop;
  private final List<Workload> statements;
  private final Grid grid;
  private final List<IntegerMap> dependences = new ArrayList<>();

  private TimeLoop(Variant variant, Band loop, List<Workload> statements, Grid grid) {
    this.variant = variant;
    this.loop = loop;
    this.statements = statements;
    this.grid = grid;
    for (Dependence dependence : variant.dependences().among(Workload.names(statements))) {
      dependences.addAll(dependence.pairs().pieces());
    }
  }

  /** Returns the outermost loop around the heaviest statement, if its body works on a grid. */
  static @Nullable TimeLoop of(Variant variant) {
    if (variant.statements().isEmpty()) {
      return null;
    }
    String heaviest = Workload.heaviest(variant.statements()).name();
    List<Workload> statements = variant.statements();
    ScheduleNode node = variant.scop().schedule().root();
    while (node instanceof Sequence sequence) {
      for (Filter filter : sequence.children()) {
        if (Trees.names(filter).contains(heaviest)) {
          statements = Workload.among(statements, Trees.names(filter));
          node = filter.child();
        }
      }
    }
    Grid grid = new Grid(statements);
    return node instanceof Band band && band.members().size() == 1 && grid.rank() > 0
        ? new TimeLoop(variant, band, statements, grid)
        : null;
  }

  Variant variant() {
    return variant;
  }

  Band loop() {
    return loop;
  }

  List<Workload> statements() {
    return statements;
  }

  Grid grid() {
    return grid;
  }

  /** Returns the dependences within the loop, in convex pieces. */
  List<IntegerMap> dependences() {
    return dependences;
  }

  /** Gives the first axis another coordinate, and returns this loop. */
  TimeLoop along(Member coordinate) {
    grid.setFirst(coordinate);
    return this;
  }

  /** Returns the cone along an axis, or null if a dependence reaches far along it. */
  @Nullable DependenceCone cone(int axis) {
    return DependenceCone.of(dependences, time(), grid.coordinate(axis));
  }

  /** A short loop around the whole body, as over red and black points, divides each step. */
  private Member time() {
    Member steps = loop.members().get(0);
    if (!(loop.child() instanceof Band phases)) {
      return steps;
    }
    Affine count = Workload.heaviest(statements).extent(1);
    if (!Workload.isAtMost(count, MOST_PHASES)) {
      return steps;
    }
    Map<String, Affine> values = new LinkedHashMap<>();
    for (String name : Workload.names(statements)) {
      values.put(
          name,
          steps.value(name).times(count.constantTerm()).plus(phases.members().get(0).value(name)));
    }
    return Member.of(values);
  }
}
