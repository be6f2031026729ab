package dev.polyhedra.codegen.plan.edit;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.List;

/** Splits the statements of a SCoP into pieces, each with a name that no other has. */
public final class Splitter {
  /** Where a value lies, against an interval. */
  public enum Side {
    BEFORE,
    WITHIN,
    AFTER;

    /** Returns what puts a value on this side of an interval. */
    public List<Constraint> constraints(Affine value, Affine first, Affine last) {
      return switch (this) {
        case BEFORE -> List.of(value.lessThan(first));
        case WITHIN ->
            first.equals(last)
                ? List.of(value.equalTo(first))
                : List.of(value.atLeast(first), value.atMost(last));
        case AFTER -> List.of(value.greaterThan(last));
      };
    }
  }

  private final Scop scop;
  private final Narrowing narrowing;
  private int names;

  /** Prepares to split the statements of a SCoP. */
  public Splitter(Scop scop) {
    this.scop = scop;
    this.narrowing = new Narrowing(scop);
    this.names = scop.firstFreeNumber();
  }

  /** Returns a name for a new statement. */
  public String newName() {
    return "S" + names++;
  }

  /** Adds the instances of a piece that meet some constraints to a list, if there are any. */
  public void add(Piece piece, List<Constraint> constraints, List<Piece> pieces) {
    if (!piece
        .statement()
        .domain()
        .where(constraints)
        .intersectParameters(scop.context())
        .isEmpty()) {
      pieces.add(piece.where(newName(), constraints));
    }
  }

  /** Returns the pieces, each cut where one loop of its source is before, at and after another. */
  public List<Piece> cut(List<Piece> pieces, Member loop, Member pivot) {
    List<Piece> cut = new ArrayList<>();
    for (Piece piece : pieces) {
      for (Side side : Side.values()) {
        add(
            piece,
            side.constraints(piece.value(loop), piece.value(pivot), piece.value(pivot)),
            cut);
      }
    }
    return cut;
  }

  /** Returns each way to pick a side in that many loops, in lexicographic order. */
  public static List<List<Side>> combinations(int loops) {
    if (loops == 0) {
      return List.of(List.of());
    }
    List<List<Side>> all = new ArrayList<>();
    for (List<Side> outer : combinations(loops - 1)) {
      for (Side side : Side.values()) {
        List<Side> sides = new ArrayList<>(outer);
        sides.add(side);
        all.add(sides);
      }
    }
    return all;
  }

  /** Returns the pieces {@linkplain Piece#inBlocks in blocks}. */
  public static List<Piece> inBlocks(List<Piece> pieces, int position, Member loop, int size) {
    List<Piece> blocked = new ArrayList<>();
    for (Piece piece : pieces) {
      blocked.add(piece.inBlocks(position, loop, size));
    }
    return blocked;
  }

  /** See {@link Narrowing#narrow}. */
  public void narrow(List<Piece> pieces, int block, Member loop, int size) {
    narrowing.narrow(pieces, block, loop, size);
  }

  /**
   * Returns the SCoP of some pieces, in which each instance runs when it did.
   *
   * @param order a tree for their sources
   */
  public Scop scop(List<Piece> pieces, ScheduleNode order) {

    return scop.with(narrowing.arrays(), Piece.statements(pieces), Trees.schedule(pieces, order));
  }
}
