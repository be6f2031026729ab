package dev.polyhedra.core.relation;

import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.solver.FourierMotzkin;
import dev.polyhedra.core.solver.Polyhedron;
import dev.polyhedra.core.solver.Tableau;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A superset of a map's transitive closure: the pairs from its domain to its range that differ by a
 * sum of its steps (Verdoolaege, Cohen and Beletska, "Transitive closures of affine integer tuple
 * relations and their overapproximations"). It forgets where each step may be taken.
 *
 * <p>The steps of {@code { [i] -> [j] : 0 <= i and i + 2 <= j <= i + 3 }} are {@code 2 <= d <= 3},
 * so {@code k} of them add up to {@code 2k <= d <= 3k}.
 */
final class StepSums {
  /** Each kind of step may double the pieces of the sums. Past this, their hull stands in. */
  private static final int MAX_PIECES = 16;

  private final Relation map;

  /** The space of a sum: the offset, and then the number of steps. */
  private final Space space;

  private final int count;
  private final Relation sums;
  private final Relation pairs;

  StepSums(Relation map) {
    this.map = map;
    space = map.space().with(Tuple.NONE, Tuple.anonymous(map.space().range().size() + 1));
    count = space.width() - 1;
    Relation steps = Coalescer.coalesce(Shapes.deltas(map));
    Relation found = sumsOf(steps);
    if (found == null) {
      found = Objects.requireNonNull(sumsOf(Hulls.polyhedral(steps)));
    }
    sums = found.intersect(Relation.of(space, Polyhedron.universe(count + 1).and(atLeast(1))));
    Relation offsets = Shapes.splice(sums, space.range().size() - 1, 1, 0, map.space().range());
    pairs = Coalescer.coalesce(inside(translations(Coalescer.coalesce(offsets))));
  }

  /** Returns the superset. */
  Relation pairs() {
    return pairs;
  }

  private Relation inside(Relation candidates) {
    return candidates
        .intersectDomain(Coalescer.coalesce(map.domain()))
        .intersectRange(Coalescer.coalesce(map.range()));
  }

  private Row atLeast(int steps) {
    return Row.unit(count).plus(-steps);
  }

  /** Returns the sums of any number of steps, or null if they have too many pieces. */
  private @Nullable Relation sumsOf(Relation steps) {
    List<Row> zeros = new ArrayList<>();
    for (int column = space.firstOutput(); column <= count; column++) {
      zeros.add(Row.unit(column));
    }
    Relation none = Relation.of(space, new Polyhedron(space.width(), zeros, List.of()));
    Relation all = none;
    for (Polyhedron step : steps.pieces()) {
      Relation multiples =
          isPlain(step) ? multiples(step, true) : multiples(step, false).union(none);
      all = Coalescer.coalesce(all.apply(translations(multiples)));
      if (all.pieces().size() > MAX_PIECES) {
        return null;
      }
    }
    return all;
  }

  /** Returns whether the steps are finitely many, and no bound of theirs has a parameter. */
  private boolean isPlain(Polyhedron step) {
    for (Row row : step.halfSpaces()) {
      if (row.involves(1, space.firstOutput()) && row.last() >= space.firstOutput()) {
        return false;
      }
    }
    return step.bounds(space.firstOutput(), space.firstOutput(), count);
  }

  /**
   * Returns the sums of {@code k >= 1} steps of one kind, or of {@code k >= 0} plain ones.
   *
   * <p>A constraint {@code a*d + g >= 0}, where {@code g} holds the parameters and the constant,
   * adds up to {@code a*sum + k*g >= 0}. That is not affine, but if {@code g} is at most {@code m},
   * it implies {@code a*sum + g + (k - 1)*m >= 0}. Locals add up as the dimensions do.
   */
  private Relation multiples(Polyhedron step, boolean plain) {
    int[] columns = new int[step.width()];
    Arrays.setAll(columns, column -> column < count ? column : column + 1);
    List<Row> rows = new ArrayList<>(List.of(atLeast(plain ? 0 : 1)));
    List<Row> constraints = step.halfSpaces();
    Polyhedron shadow = plain ? null : FourierMotzkin.shadow(step, 1, space.firstOutput());
    constraints.addAll(shadow == null ? List.of() : shadow.halfSpaces());
    Tableau tableau = new Tableau(step);
    for (Row row : constraints) {
      if (row.last() >= space.firstOutput()) {
        BigInteger most = tableau.integerMaximum(row.prefix(space.firstOutput()));
        if (most != null) {
          rows.add(Row.combine(BigInteger.ONE, row.move(columns), most, atLeast(1)));
        }
      } else if (!plain) {
        rows.add(row);
      }
    }
    return Relation.of(space, new Polyhedron(step.width() + 1, List.of(), rows));
  }

  /** Returns the map that adds any of the offsets in a set. */
  private static Relation translations(Relation offsets) {
    Space from = offsets.space();
    Space target = from.with(from.range(), from.range());
    int size = from.range().size();
    Pieces result = new Pieces(target);
    for (Polyhedron piece : offsets.pieces()) {
      Row[] values = new Row[piece.width()];
      for (int column = 0; column < values.length; column++) {
        values[column] = Row.unit(column < from.firstOutput() ? column : column + size);
        if (column >= from.firstOutput() && column < from.width()) {
          values[column] = Row.combine(1, values[column], -1, Row.unit(column));
        }
      }
      result.add(piece.compose(values).and(Polyhedron.universe(piece.width() + size)));
    }
    return result.toRelation();
  }

  /**
   * Returns whether the superset is proved to be the closure. It is if each of its pairs is a step
   * of the map, or another of its pairs and then a step, provided that this cannot go on for ever.
   */
  boolean isExact() {
    return Subtraction.isSubset(pairs, map.union(pairs.apply(map)))
        && (lengthsAreBounded() || isFiniteAndAcyclic() || shortensEachPath());
  }

  private boolean lengthsAreBounded() {
    for (Polyhedron piece : sums.pieces()) {
      if (!piece.bounds(count, count, count + 1)) {
        return false;
      }
    }
    return true;
  }

  private boolean isFiniteAndAcyclic() {
    Relation ends = map.range();
    for (Polyhedron piece : ends.pieces()) {
      if (!piece.bounds(space.firstOutput(), space.firstOutput(), count)) {
        return false;
      }
    }
    Space set = ends.space();
    return pairs
        .rearrange(set, map.space().columnsIn(set, set.firstInput(), set.firstInput()))
        .isEmpty();
  }

  /** The proof by induction on the number of steps, which holds for any map but costs most. */
  private boolean shortensEachPath() {
    Space plain = map.space();
    Space counted = plain.with(space.range(), space.range());
    int[] columns = plain.columnsIn(counted, counted.firstInput(), counted.firstOutput());
    Row length = Row.combine(1, Row.unit(counted.width() - 1), -1, Row.unit(count));
    Relation later =
        Relation.of(counted, Polyhedron.universe(counted.width()).and(length.plus(-1)));
    Relation step = map.rearrange(counted, columns).intersect(later);
    Relation paths = translations(sums).intersect(pairs.rearrange(counted, columns));
    return Subtraction.isSubset(paths, step.union(paths.apply(step)));
  }
}
