package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.loops.Expr;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.loops.facts.Inequality;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.LoopKind;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.Tiles;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Generates the loops over tiles.
 *
 * <p>With a constant size a tile's index is quasi-affine, and its loop is like any other. With a
 * symbolic size, index times size is not affine. That product then gets a name, the tile's origin,
 * which is an ordinary parameter below; the index runs along an {@link Axis}.
 */
final class TileLoops {
  private final Tiles tiles;
  private final List<Affine> sizes = new ArrayList<>();

  TileLoops(Tiles tiles) {
    this.tiles = tiles;
    for (TileSize size : tiles.sizes()) {
      sizes.add(
          size instanceof TileSize.Constant constant
              ? Affine.constant(constant.value())
              : Affine.parameter(((TileSize.Symbol) size).name()));
    }
  }

  Code generate(List<Piece> pieces, Scope outer) {
    List<Inequality> positive = new ArrayList<>();
    for (Affine size : sizes) {
      positive.add(Inequality.of(size.plus(-1)));
    }
    Scope scope = outer.assuming(positive);
    if (!tiles.wavefront()) {
      // An axis knows only its own bounds, and would run in full around an empty loop.
      Body loops = (present, inside) -> from(List.of(), present, inside);
      return tiles.hasConstantSizes()
          ? loops.generate(pieces, scope)
          : Preconditions.guarding(loops, pieces, scope);
    }
    // Fronts have many bounds that differ only where the domain is empty.
    boolean isAffine = sizes.get(0).isConstant() && sizes.get(1).isConstant();
    return Preconditions.guarding(isAffine ? affineFronts() : this::fronts, pieces, scope);
  }

  /** Generates the loops for the members that have no origin yet, and then the tile. */
  private Code from(List<Member> origins, List<Piece> pieces, Scope scope) {
    int k = origins.size();
    if (k == sizes.size()) {
      return tiles.isolateFull()
          ? FullTiles.generate(tiles, new Tile(tiles.members(), origins, sizes), pieces, scope)
          : LoopGenerator.generate(tiles.child(), pieces, scope);
    }
    if (!sizes.get(k).isConstant()) {
      return alongAxis(origins, pieces, scope);
    }
    Member index = index(k);
    List<Member> more = with(origins, origin(k));
    return overIndex(index, (inTile, inner) -> from(more, inTile, inner)).generate(pieces, scope);
  }

  private Body affineFronts() {
    List<Member> origins = List.of(origin(0), origin(1));
    List<Member> indices = Tiles.inFronts(index(0), index(1));
    Body body = (inTile, inner) -> from(origins, inTile, inner);
    return overIndex(indices.get(0), overIndex(indices.get(1), body));
  }

  /** Splitting a tile loop would copy all point loops, to save tests that run once in a tile. */
  private static Body overIndex(Member index, Body body) {
    Member whole = index.kind() == LoopKind.SEPARATE ? index : index.withKind(LoopKind.ATOMIC);
    return new MemberLoops(whole, Map.of(), body);
  }

  private Code alongAxis(List<Member> origins, List<Piece> pieces, Scope scope) {
    int k = origins.size();
    Scope atOrigin = scope.deeper();
    Axis axis = Axis.of(tiles.members().get(k), sizes.get(k), pieces, atOrigin);
    if (axis == null) {
      return new Code();
    }
    Iteration iteration = scope.iteration().inner(Affine.of(scope.counter()), axis.pieces());
    Scope inside = atOrigin.assuming(axis.facts()).deeper().in(iteration);
    Code code = from(with(origins, axis.origins()), axis.pieces(), inside);
    if (code.isEmpty()) {
      return code;
    }
    List<Inequality> hoisted = code.hoist(scope.counter(), atOrigin.counter());
    Expr index = new Expr.Name(scope.counter().name());
    LoopNode body = axis.atIndex(index, code.toNode(inside.assuming(hoisted)));
    Execution execution = tiles.members().get(k).execution();
    return Code.of(hoisted, Formulas.loop(scope, axis.first(), axis.last(), execution, body));
  }

  private Code fronts(List<Piece> pieces, Scope scope) {
    Fronts fronts = Fronts.of(tiles.members(), sizes, pieces, scope);
    if (fronts == null) {
      return new Code();
    }
    Code code = from(fronts.origins(), fronts.pieces(), fronts.inside());
    return code.isEmpty() ? code : Code.of(List.of(), fronts.around(code.toNode(fronts.inside())));
  }

  /** Returns the index along a member whose size is constant. */
  private Member index(int k) {
    return tiles.members().get(k).floorDivide(sizes.get(k).constantTerm().longValueExact());
  }

  /** Returns the origin along a member whose size is constant. */
  private Member origin(int k) {
    BigInteger size = sizes.get(k).constantTerm();
    Map<String, Affine> values = new LinkedHashMap<>();
    for (Map.Entry<String, Affine> entry : tiles.members().get(k).values().entrySet()) {
      values.put(entry.getKey(), entry.getValue().floorDivide(size).times(size));
    }
    return Member.of(values);
  }

  private static List<Member> with(List<Member> members, Member last) {
    List<Member> more = new ArrayList<>(members);
    more.add(last);
    return more;
  }
}
