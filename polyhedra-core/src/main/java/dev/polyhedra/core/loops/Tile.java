package dev.polyhedra.core.loops;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.schedule.Member;
import java.util.ArrayList;
import java.util.List;

/**
 * The tile that the enclosing loops have chosen.
 *
 * @param origins along each member, the least value in the tile
 */
record Tile(List<Member> members, List<Member> origins, List<Affine> sizes) {
  /** The most copies of the point loops for full tiles; there is one more for the others. */
  private static final int MOST_CASES = 3;

  /**
   * Returns the code of the point loops, with a copy of their own for full tiles. Statements that
   * never fill the same tile, like those above and below a diagonal, get a copy each.
   */
  Code isolatingFull(List<Piece> pieces, Scope scope, Body points) {
    List<Conjunction> cases = new ArrayList<>();
    for (Piece piece : pieces) {
      Conjunction full = fullness(piece, scope);
      if (!scope.facts().and(full).isContradictory()) {
        addCase(cases, full, scope);
      }
    }
    return branches(cases, pieces, scope, points);
  }

  private static void addCase(List<Conjunction> cases, Conjunction full, Scope scope) {
    for (int i = 0; i < cases.size(); i++) {
      Conjunction both = cases.get(i).and(full);
      if (!scope.facts().and(both).isContradictory()) {
        cases.set(i, both);
        return;
      }
    }
    if (cases.size() < MOST_CASES) {
      cases.add(full);
    }
  }

  private static Code branches(
      List<Conjunction> cases, List<Piece> pieces, Scope scope, Body points) {
    List<Inequality> full =
        cases.isEmpty() ? List.of() : cases.get(0).given(scope.facts()).inequalities();
    if (full.isEmpty()) {
      return points.generate(pieces, scope);
    }
    Scope inFull = scope.assuming(full);
    Scope elsewhere = full.size() == 1 ? scope.assuming(List.of(full.get(0).negate())) : scope;
    LoopNode then = points.generate(pieces, inFull).toNode(inFull);
    Code rest = branches(cases.subList(1, cases.size()), pieces, elsewhere, points);
    LoopNode otherwise = rest.isEmpty() ? null : rest.toNode(elsewhere);
    return Code.of(List.of(), new LoopNode.If(Expressions.condition(full, scope), then, otherwise));
  }

  /** Returns the condition that each bound on the members holds at the tile's worst corner. */
  private Conjunction fullness(Piece piece, Scope scope) {
    String statement = piece.statement().name();
    List<Atom> point = new ArrayList<>();
    List<Affine> corner = new ArrayList<>();
    Scope names = scope;
    Piece located = piece;
    for (int k = 0; k < members.size(); k++) {
      point.add(names.counter());
      corner.add(piece.timed(origins.get(k).value(statement), scope.facts()).offset());
      located =
          located
              .timed(members.get(k).value(statement), scope.facts())
              .at(Affine.of(names.counter()));
      names = names.deeper();
    }
    List<Inequality> conditions = new ArrayList<>();
    for (Inequality bound : located.constraints().shadow(scope.facts()).inequalities()) {
      boolean isOnPoint = false;
      boolean isLinear = true;
      Affine worst = bound.expression();
      for (int k = 0; k < point.size(); k++) {
        int side = bound.sign(point.get(k));
        isOnPoint |= side != 0;
        isLinear &= !bound.hasInFloor(point.get(k));
        Affine value = side < 0 ? corner.get(k).plus(sizes.get(k)).plus(-1) : corner.get(k);
        worst = Inequality.substitute(worst, point.get(k), value);
      }
      if (isOnPoint && isLinear) {
        conditions.add(Inequality.of(worst));
      }
    }
    return Conjunction.of(conditions);
  }
}
