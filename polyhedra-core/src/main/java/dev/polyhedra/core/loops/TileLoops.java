package dev.polyhedra.core.loops;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.loops.Expr.Operator;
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
import org.jspecify.annotations.Nullable;

/**
 * Generates the loops over tiles.
 *
 * <p>With constant sizes a tile's index is quasi-affine, and its loop is like any other. With a
 * symbolic size, index times size is not affine. That product then gets a name, the tile's origin,
 * which is an ordinary parameter below; the index runs through the multiples of the size in the
 * shadow of {@code origin <= value < origin + size}.
 */
final class TileLoops {
  private static final Expr.Constant ONE = new Expr.Constant(BigInteger.ONE);

  /**
   * The tiles along one member that may hold instances.
   *
   * @param pieces those that have instances, each within the tile
   * @param facts what is known of the origin of any of the tiles
   */
  private record Axis(List<Piece> pieces, Expr first, Expr last, List<Inequality> facts) {}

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

  Code generate(List<Piece> pieces, Scope scope) {
    if (tiles.hasConstantSizes()) {
      return overIndices(pieces, scope);
    }
    List<Inequality> positive = new ArrayList<>();
    for (Affine size : sizes) {
      positive.add(Inequality.of(size.plus(-1)));
    }
    return tiles.wavefront()
        ? wavefront(pieces, scope.assuming(positive))
        : overOrigins(pieces, List.of(), scope.assuming(positive));
  }

  private Code overIndices(List<Piece> pieces, Scope scope) {
    List<Member> origins = new ArrayList<>();
    for (int k = 0; k < sizes.size(); k++) {
      Member member = tiles.members().get(k);
      BigInteger size = sizes.get(k).constantTerm();
      Map<String, Affine> values = new LinkedHashMap<>();
      for (Piece piece : pieces) {
        String statement = piece.statement().name();
        values.put(statement, member.value(statement).floorDivide(size).times(size));
      }
      origins.add(Member.of(values));
    }
    Body body = (inTile, inner) -> tile(inTile, origins, inner);
    List<Member> indices = tiles.indices();
    for (int k = indices.size() - 1; k >= 0; k--) {
      // Splitting a tile loop would copy all point loops, to save tests that run once in a tile.
      Member index = indices.get(k);
      index = index.kind() == LoopKind.SEPARATE ? index : index.withKind(LoopKind.ATOMIC);
      body = new MemberLoops(index, Map.of(), body);
    }
    // Fronts have many bounds that differ only where the domain is empty.
    return tiles.wavefront()
        ? Preconditions.guarding(body, pieces, scope)
        : body.generate(pieces, scope);
  }

  private Code tile(List<Piece> pieces, List<Member> origins, Scope scope) {
    return tiles.isolateFull()
        ? FullTiles.generate(tiles, new Tile(tiles.members(), origins, sizes), pieces, scope)
        : LoopGenerator.generate(tiles.child(), pieces, scope);
  }

  /** Generates the loops for the members that have no origin yet. */
  private Code overOrigins(List<Piece> pieces, List<Member> origins, Scope scope) {
    int k = origins.size();
    if (k == sizes.size()) {
      return tile(pieces, origins, scope);
    }
    Scope atOrigin = scope.deeper();
    Axis axis = axis(pieces, k, atOrigin);
    if (axis == null) {
      return new Code();
    }
    Scope inside = atOrigin.assuming(axis.facts()).deeper();
    Code code = overOrigins(axis.pieces(), withOrigin(origins, pieces, atOrigin), inside);
    if (code.isEmpty()) {
      return code;
    }
    Expr index = new Expr.Name(scope.counter().name());
    LoopNode body = defineOrigin(k, index, code.toNode(inside), atOrigin);
    Execution execution = tiles.members().get(k).execution();
    return Code.of(List.of(), loop(scope, axis.first(), axis.last(), execution, body));
  }

  /** Scans the fronts of the box around the first two members' tiles, so that none is missed. */
  private Code wavefront(List<Piece> pieces, Scope atFront) {
    Scope atIndex = atFront.deeper();
    Scope atRow = atIndex.deeper();
    Scope atColumn = atRow.deeper();
    Axis rows = axis(pieces, 0, atRow);
    Axis columns = axis(pieces, 1, atColumn);
    if (rows == null || columns == null) {
      return new Code();
    }
    Scope inside = atColumn.assuming(rows.facts()).assuming(columns.facts()).deeper();
    List<Piece> inTile = new ArrayList<>();
    for (Piece piece : rows.pieces()) {
      inTile.add(within(piece, 1, atColumn));
    }
    List<Member> origins = withOrigin(withOrigin(List.of(), pieces, atRow), pieces, atColumn);
    Code code = overOrigins(inTile, origins, inside);
    if (code.isEmpty()) {
      return code;
    }
    Expr front = new Expr.Name(atFront.counter().name());
    Expr row = new Expr.Name(atIndex.counter().name());
    LoopNode body = defineOrigin(1, minus(front, row), code.toNode(inside), atColumn);
    Expr firstRow = new Expr.Binary(Operator.MAX, rows.first(), minus(front, columns.last()));
    Expr lastRow = new Expr.Binary(Operator.MIN, rows.last(), minus(front, columns.first()));
    body = loop(atIndex, firstRow, lastRow, Execution.THREADS, defineOrigin(0, row, body, atRow));
    Expr firstFront = apply(Operator.ADD, rows.first(), columns.first());
    Expr lastFront = apply(Operator.ADD, rows.last(), columns.last());
    return Code.of(List.of(), loop(atFront, firstFront, lastFront, Execution.SERIAL, body));
  }

  /** Returns the tiles along member {@code k}, if any, with the scope's counter as their origin. */
  private @Nullable Axis axis(List<Piece> pieces, int k, Scope scope) {
    List<Piece> present = new ArrayList<>();
    List<Conjunction> shadows = new ArrayList<>();
    for (Piece piece : pieces) {
      Piece inTile = within(piece, k, scope);
      Conjunction shadow = Span.shadow(inTile, scope);
      if (shadow != null) {
        present.add(inTile);
        shadows.add(shadow);
      }
    }
    if (present.isEmpty()) {
      return null;
    }
    Range range = Range.covering(shadows, scope);
    Expr size = Expressions.value(sizes.get(k), scope);
    Expr roundedUp = range.lowerPlus(sizes.get(k).plus(-1), scope);
    Expr first = apply(Operator.FLOOR_DIVIDE, roundedUp, size);
    Expr last = apply(Operator.FLOOR_DIVIDE, range.upper(scope), size);
    return new Axis(present, first, last, range.common().inequalities());
  }

  private Piece within(Piece piece, int k, Scope atOrigin) {
    Affine value = tiles.members().get(k).value(piece.statement().name());
    Affine origin = Affine.of(atOrigin.counter());
    return piece.where(List.of(value.atLeast(origin), value.lessThan(origin.plus(sizes.get(k)))));
  }

  private static List<Member> withOrigin(List<Member> origins, List<Piece> pieces, Scope atOrigin) {
    Map<String, Affine> values = new LinkedHashMap<>();
    for (Piece piece : pieces) {
      values.put(piece.statement().name(), Affine.of(atOrigin.counter()));
    }
    List<Member> more = new ArrayList<>(origins);
    more.add(Member.of(values));
    return more;
  }

  private LoopNode defineOrigin(int k, Expr index, LoopNode body, Scope atOrigin) {
    Expr size = Expressions.value(sizes.get(k), atOrigin);
    Expr origin = new Expr.Binary(Operator.MULTIPLY, size, index);
    return Definitions.let(atOrigin.counter().name(), origin, body);
  }

  private static LoopNode loop(Scope scope, Expr first, Expr last, Execution how, LoopNode body) {
    return new LoopNode.For(scope.counter().name(), first, last, ONE, how, body);
  }

  private static Expr minus(Expr left, Expr right) {
    return apply(Operator.SUBTRACT, left, right);
  }

  /** Adds, subtracts or divides, and leaves out the zeros that domains so often start at. */
  private static Expr apply(Operator operator, Expr left, Expr right) {
    if (isZero(right) || (isZero(left) && operator == Operator.FLOOR_DIVIDE)) {
      return left;
    }
    return isZero(left) && operator == Operator.ADD
        ? right
        : new Expr.Binary(operator, left, right);
  }

  private static boolean isZero(Expr expression) {
    return expression instanceof Expr.Constant constant && constant.value().signum() == 0;
  }
}
