package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.loops.Expr;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.loops.facts.Conjunction;
import dev.polyhedra.core.loops.facts.Inequality;
import dev.polyhedra.core.schedule.Member;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The tiles along one member that may hold instances, where the size need not be constant. Their
 * origins are the multiples of the size in the shadow of {@code origin <= value < origin + size}.
 * For {@code 0 <= value < n} that is {@code -size < origin < n}, or the indices from 0 to {@code
 * floor((n - 1) / size)}.
 *
 * @param pieces those that have instances, each within the tile
 * @param range that of the origin
 * @param scope its counter is the origin
 */
record Axis(List<Piece> pieces, Affine size, Range range, Scope scope) {
  /** Returns the tiles, if there are any. */
  static @Nullable Axis of(Member member, Affine size, List<Piece> pieces, Scope scope) {
    Affine origin = Affine.of(scope.counter());
    List<Piece> present = new ArrayList<>();
    List<Conjunction> shadows = new ArrayList<>();
    for (Piece piece : pieces) {
      Affine value = member.value(piece.statement().name());
      Piece inTile = piece.where(List.of(value.atLeast(origin), value.lessThan(origin.plus(size))));
      Conjunction shadow = Span.shadow(inTile, scope);
      if (shadow != null) {
        present.add(inTile);
        shadows.add(shadow);
      }
    }
    return present.isEmpty()
        ? null
        : new Axis(present, size, Range.covering(shadows, scope), scope);
  }

  Atom.Parameter origin() {
    return scope.counter();
  }

  /** Returns the origin as a member. */
  Member origins() {
    Map<String, Affine> values = new LinkedHashMap<>();
    for (Piece piece : pieces) {
      values.put(piece.statement().name(), Affine.of(origin()));
    }
    return Member.of(values);
  }

  /** Returns the least index. */
  Expr first() {
    return Formulas.quotient(range.lowerPlus(size.plus(-1), scope), value(size));
  }

  /** Returns the greatest index. */
  Expr last() {
    return Formulas.quotient(range.upper(scope), value(size));
  }

  /** Returns what is known of every origin. As a multiple of the size, none straddles 0. */
  List<Inequality> facts() {
    Conjunction facts = range.common();
    Conjunction known = scope.facts().and(facts);
    Inequality startsAtZero = Inequality.of(Affine.of(origin()));
    Inequality reachesZero = Inequality.of(Affine.of(origin()).plus(size).plus(-1));
    if (known.implies(reachesZero)) {
      facts = facts.and(startsAtZero);
    } else if (known.implies(startsAtZero.negate())) {
      facts = facts.and(reachesZero.negate());
    }
    return facts.inequalities();
  }

  /** Returns the body in the tile with an index. */
  LoopNode atIndex(Expr index, LoopNode body) {
    return Formulas.let(origin().name(), Formulas.product(value(size), index), body);
  }

  private Expr value(Affine affine) {
    return Expressions.value(affine, scope);
  }
}
