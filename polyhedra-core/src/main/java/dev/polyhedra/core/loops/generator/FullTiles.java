package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.loops.Expr;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.loops.facts.Affines;
import dev.polyhedra.core.loops.facts.Conjunction;
import dev.polyhedra.core.loops.facts.Inequality;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Tiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Generates the point loops of one tile, with a copy of their own for where the tile is full. Only
 * that copy is unrolled. Statements that never fill the tile together, like those above and below a
 * diagonal, are different <em>cases</em>, and get a copy each.
 *
 * <p>Under a {@link Jam}, a tile may be full in just some iterations of the first loop, whose range
 * is then cut. With {@code j <= i} and the rows {@code 4c .. 4c + 3}, the unrolled copy runs while
 * {@code j <= 4c}, and plain loops finish the triangle. In the conditions here, the scope's counter
 * stands for that loop's value.
 */
final class FullTiles {
  private static final int MOST_CASES = 3;
  private static final int MOST_JAMMED_CASES = 2;

  /** The most cuts that one case may make in a loop; each adds a copy of the plain loops. */
  private static final int MOST_CUTS = 4;

  private final Tile tile;
  private final ScheduleNode points;
  private final @Nullable Jam jam;
  private final List<Piece> pieces;
  private final Atom counter;

  /** Under a jam, for each piece: where in the first loop it has instances. */
  private final List<Conjunction> shadows = new ArrayList<>();

  private FullTiles(
      Tile tile, ScheduleNode points, @Nullable Jam jam, List<Piece> pieces, Scope scope) {
    this.tile = tile;
    this.points = points;
    this.jam = jam;
    this.pieces = pieces;
    this.counter = scope.counter();
  }

  static Code generate(Tiles tiles, Tile tile, List<Piece> pieces, Scope scope) {
    return new FullTiles(tile, tiles.child(), Jam.of(tiles), pieces, scope).generate(scope);
  }

  private Code generate(Scope scope) {
    List<Conjunction> cases = jam == null ? cases(scope) : jammedCases(jam.loops().get(0), scope);
    return branches(cases, Conjunction.TRUE, scope);
  }

  private List<Conjunction> cases(Scope scope) {
    List<Conjunction> cases = new ArrayList<>();
    for (Piece piece : pieces) {
      addCase(cases, tile.filledBy(piece, false, scope), scope);
    }
    return cases.subList(0, Math.min(cases.size(), MOST_CASES));
  }

  /** Returns cases in which each piece either fills the tile or is absent, so none has a guard. */
  private List<Conjunction> jammedCases(Member loop, Scope scope) {
    List<Conjunction> candidates = new ArrayList<>();
    List<Integer> homes = new ArrayList<>();
    for (Piece piece : pieces) {
      Piece.Timed timed = piece.timed(loop.value(piece.statement().name()), scope.facts());
      Piece located = timed.at(Affine.of(counter));
      shadows.add(linear(located.constraints().shadow(scope.facts())));
      // A piece that the loop runs only once must not shrink the others' range to that iteration.
      homes.add(
          timed.stride().signum() == 0
              ? -1
              : addCase(candidates, linear(tile.filledBy(located, true, scope.deeper())), scope));
    }
    List<Conjunction> cases = new ArrayList<>();
    for (int c = 0; c < candidates.size() && cases.size() < MOST_JAMMED_CASES; c++) {
      Conjunction full = candidates.get(c);
      for (int p = 0; p < pieces.size() && full != null; p++) {
        full = homes.get(p) == c ? full : avoiding(full, shadows.get(p), scope);
      }
      if (full != null) {
        cases.add(full);
      }
    }
    return cases;
  }

  private Conjunction linear(Conjunction conjunction) {
    List<Inequality> linear = new ArrayList<>();
    for (Inequality inequality : conjunction.inequalities()) {
      if (!inequality.hasInFloor(counter)) {
        linear.add(inequality);
      }
    }
    return Conjunction.of(linear);
  }

  /** Adds a condition to the first case that admits it, and returns which, or -1 if it is false. */
  private static int addCase(List<Conjunction> cases, Conjunction full, Scope scope) {
    for (int i = 0; i < cases.size(); i++) {
      Conjunction both = cases.get(i).and(full);
      if (!scope.facts().and(both).isContradictory()) {
        cases.set(i, both);
        return i;
      }
    }
    if (scope.facts().and(full).isContradictory()) {
      return -1;
    }
    cases.add(full);
    return cases.size() - 1;
  }

  /** Narrows a case to one side of a thin shadow, such as a diagonal's, if that can be done. */
  private @Nullable Conjunction avoiding(Conjunction full, Conjunction shadow, Scope scope) {
    Conjunction known = scope.facts().and(full);
    if (known.and(shadow).isContradictory()) {
      return full;
    }
    Conjunction present = scope.facts().and(shadow);
    // Cutting the loop loses less than giving up whole tiles, so its bounds come first.
    List<Inequality> bounds = new ArrayList<>(shadow.bounds(counter, -1));
    bounds.addAll(shadow.bounds(counter, 1));
    bounds.addAll(shadow.bounds(counter, 0));
    for (Inequality bound : bounds) {
      if (present.parallelTo(bound.negate()) != null && !known.implies(bound)) {
        return full.and(bound.negate());
      }
    }
    return null;
  }

  /** Returns the code for a part of the first loop's range, or for all of a tile without a jam. */
  private Code branches(List<Conjunction> cases, Conjunction part, Scope scope) {
    if (cases.isEmpty()) {
      return plainCopy(part, scope.compact());
    }
    List<Conjunction> others = cases.subList(1, cases.size());
    Conjunction known = scope.facts().and(part);
    if (known.and(cases.get(0)).isContradictory()) {
      return branches(others, part, scope);
    }
    Conjunction full = telling(cases.get(0).given(known), known);
    List<Inequality> tests = full.bounds(counter, 0);
    if (full.inequalities().size() - tests.size() > MOST_CUTS) {
      return branches(others, part, scope);
    }
    Scope inFull = scope.assuming(tests);
    Code then = cut(full, others, part, inFull);
    if (tests.isEmpty()) {
      return then;
    }
    Scope elsewhere = tests.size() == 1 ? scope.assuming(List.of(tests.get(0).negate())) : scope;
    Code rest = branches(others, part, elsewhere);
    LoopNode otherwise = rest.isEmpty() ? null : rest.toNode(elsewhere);
    Expr condition = Expressions.condition(tests, scope);
    return Code.of(List.of(), new LoopNode.If(condition, then.toNode(inFull), otherwise));
  }

  /** Drops the conditions that hold wherever there is anything to run. */
  private Conjunction telling(Conjunction conditions, Conjunction known) {
    List<Inequality> telling = new ArrayList<>();
    for (Inequality condition : conditions.inequalities()) {
      boolean mayFail = jam == null;
      for (int p = 0; p < shadows.size() && !mayFail; p++) {
        mayFail = !known.and(shadows.get(p)).implies(condition);
      }
      if (mayFail) {
        telling.add(condition);
      }
    }
    return Conjunction.of(telling);
  }

  /** Returns what comes before the tile is full, the full copy, and what comes after. */
  private Code cut(Conjunction full, List<Conjunction> others, Conjunction part, Scope scope) {
    Code code = new Code();
    for (Inequality start : full.bounds(counter, 1)) {
      code.append(branches(others, part.and(start.negate()), scope));
      part = part.and(start);
    }
    List<Code> after = new ArrayList<>();
    for (Inequality end : full.bounds(counter, -1)) {
      after.add(0, branches(others, part.and(end.negate()), scope));
      part = part.and(end);
    }
    code.append(fullCopy(within(part), scope.unrolling()));
    for (Code rest : after) {
      code.append(rest);
    }
    return code;
  }

  private Code plainCopy(Conjunction part, Scope scope) {
    Body loops = LoopGenerator.body(jam == null ? points : jam.rolled());
    // Most tiles have nothing before or after their full part, which one test then tells.
    return part.inequalities().isEmpty()
        ? loops.generate(pieces, scope)
        : Preconditions.guarding(loops, within(part), scope);
  }

  private Code fullCopy(List<Piece> inPart, Scope scope) {
    Jam inner = jam == null ? null : jam.inner();
    if (jam == null || inner == null) {
      return LoopGenerator.generate(points, inPart, scope);
    }
    Body body = (some, at) -> new FullTiles(tile, inner.jammed(), inner, some, at).generate(at);
    return new MemberLoops(jam.loops().get(0), Map.of(), body).generate(inPart, scope);
  }

  private List<Piece> within(Conjunction part) {
    if (jam == null) {
      return pieces;
    }
    List<Piece> result = new ArrayList<>();
    for (Piece piece : pieces) {
      Affine value = jam.loops().get(0).value(piece.statement().name());
      List<Constraint> bounds = new ArrayList<>();
      for (Inequality bound : part.inequalities()) {
        bounds.add(Constraint.nonNegative(Affines.substitute(bound.expression(), counter, value)));
      }
      result.add(piece.where(bounds));
    }
    return result;
  }
}
