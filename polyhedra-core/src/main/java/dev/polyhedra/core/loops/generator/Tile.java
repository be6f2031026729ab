package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.loops.facts.Affines;
import dev.polyhedra.core.loops.facts.Conjunction;
import dev.polyhedra.core.loops.facts.Inequality;
import dev.polyhedra.core.schedule.Member;
import java.util.ArrayList;
import java.util.List;

/**
 * The tile that the enclosing loops have chosen.
 *
 * @param origins along each member, the least value in the tile
 */
record Tile(List<Member> members, List<Member> origins, List<Affine> sizes) {
  /**
   * Returns the condition that the piece fills the tile: each bound on the members holds at the
   * tile's worst corner.
   *
   * @param withOthers whether to add the piece's bounds that are the same throughout the tile
   */
  Conjunction filledBy(Piece piece, boolean withOthers, Scope scope) {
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
      boolean isWanted = withOthers;
      boolean isLinear = true;
      Affine worst = bound.expression();
      for (int k = 0; k < point.size(); k++) {
        int side = bound.sign(point.get(k));
        isWanted |= side != 0;
        isLinear &= !bound.hasInFloor(point.get(k));
        Affine value = side < 0 ? corner.get(k).plus(sizes.get(k)).plus(-1) : corner.get(k);
        worst = Affines.substitute(worst, point.get(k), value);
      }
      if (isWanted && isLinear) {
        conditions.add(Inequality.of(worst));
      }
    }
    return Conjunction.of(conditions);
  }
}
