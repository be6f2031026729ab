package dev.polyhedra.codegen.optimiser.stencil;

import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.edit.Piece;
import dev.polyhedra.codegen.plan.edit.Splitter;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.scheduler.DependenceCone;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.PiecewiseAffine;
import dev.polyhedra.frontend.scop.Assumption;
import dev.polyhedra.frontend.scop.Preparation;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Folds a periodic grid in the middle of its first axis (Bondhugula and others, 2014), so that the
 * two ends lie side by side. Each statement is split into halves, and the upper one counts from the
 * far end: on {@code 0 <= x < n}, the dependence from {@code n - 1} to 0 then has the distance 0.
 * It does not matter how the program wraps around: by a remainder, a choice or a copied halo.
 */
final class Fold {
  /**
   * Grids as thin as this are left to the original code. On them a point may be at both ends at
   * once, which makes for more statements, and for dependences that no diamond holds.
   */
  private static final long THIN = 4;

  private final Variant variant;
  private final Member coordinate;

  /** The sum of the coordinates of two points that face each other. */
  private final Affine mirror;

  private final List<Piece> pieces = new ArrayList<>();
  private final Map<String, Affine> folded = new LinkedHashMap<>();
  private final List<Constraint> thick = new ArrayList<>();

  private Fold(Variant variant, TimeLoop loop, Affine mirror) {
    this.variant = variant;
    this.coordinate = loop.grid().coordinate(0);
    this.mirror = mirror;
    for (Affine extent : loop.grid().extents()) {
      if (!extent.isConstant() && !guardsALoad(variant.scop())) {
        thick.add(extent.greaterThan(Affine.constant(THIN)));
      }
    }
  }

  /**
   * Returns the folded loop, or null unless each far dependence joins points that face each other.
   */
  static @Nullable TimeLoop of(TimeLoop loop) {
    Member coordinate = loop.grid().coordinate(0);
    Statement heaviest = Workload.heaviest(loop.statements()).statement();
    Affine place = coordinate.value(heaviest.name());
    if (place.involves(0)) {
      return null;
    }
    Affine mirror =
        anyValue(heaviest.domain().parametricMin(place))
            .plus(anyValue(heaviest.domain().parametricMax(place)));
    for (IntegerMap pairs : loop.dependences()) {
      Affine source = coordinate.atSource(pairs);
      Affine target = coordinate.atTarget(pairs);
      if (!DependenceCone.isSmall(pairs, target.minus(source))
          && !DependenceCone.isSmall(pairs, target.plus(source).minus(mirror))) {
        return null;
      }
    }
    return new Fold(loop.variant(), loop, mirror).result();
  }

  /** A test that comes before a load may need all that the original writes, also on a thin grid. */
  private static boolean guardsALoad(Scop scop) {
    for (Preparation step : scop.prologue()) {
      if (step instanceof Preparation.Test test
          && !(test.assumption() instanceof Assumption.InRange)) {
        return true;
      }
    }
    return false;
  }

  private static Affine anyValue(PiecewiseAffine function) {
    return function.pieces().get(0).values().get(0);
  }

  private @Nullable TimeLoop result() {
    Scop scop = variant.scop();
    for (Statement statement : scop.statements()) {
      Affine place = coordinate.values().get(statement.name());
      if (place == null) {
        add(statement, statement.domain(), null);
      } else {
        add(statement, statement.domain().where(place.times(2).atMost(mirror)), place);
        add(
            statement,
            statement.domain().where(place.times(2).greaterThan(mirror)),
            mirror.minus(place));
      }
    }
    Scop halves = new Splitter(scop).scop(pieces, scop.schedule().root());
    if (!thick.isEmpty()) {
      String text = "the grid is more than " + THIN + " points thick";
      halves =
          halves.assuming(
              new Assumption.InRange(text, IntegerSet.of(Tuple.NONE, thick).complement()));
    }
    TimeLoop result = TimeLoop.of(variant.rewritten(halves, pieces, "periodic grid folded"));
    // Halved, the loop may no longer be the heaviest.
    return result != null && folded.keySet().equals(Workload.names(result.statements()))
        ? result.along(Member.of(folded))
        : null;
  }

  private void add(Statement statement, IntegerSet part, @Nullable Affine place) {
    IntegerSet instances = part.where(thick);
    if (!instances.intersectParameters(variant.scop().context()).isEmpty()) {
      Piece piece = Piece.part(statement, "S" + pieces.size(), instances.removeRedundancies());
      pieces.add(piece);
      if (place != null) {
        folded.put(piece.name(), place);
      }
    }
  }
}
