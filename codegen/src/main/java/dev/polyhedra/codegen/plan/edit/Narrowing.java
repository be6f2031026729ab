package dev.polyhedra.codegen.plan.edit;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts temporaries into the blocks of a loop. {@code t[i][j]} becomes {@code t[b][i - 64b][j]},
 * whose first subscript needs no storage once the blocks run one after the other.
 */
final class Narrowing {
  private final Scop scop;
  private final List<ScopArray> arrays;

  Narrowing(Scop scop) {
    this.scop = scop;
    this.arrays = new ArrayList<>(scop.arrays());
  }

  /** Returns the SCoP's arrays as they are now. */
  List<ScopArray> arrays() {
    return arrays;
  }

  /**
   * Cuts the temporaries that only these pieces use, and that have a subscript which follows the
   * loop. It replaces the pieces in the list.
   *
   * @param block the dimension that numbers the loop's blocks
   */
  void narrow(List<Piece> pieces, int block, Member loop, int size) {
    for (int a = 0; a < arrays.size(); a++) {
      ScopArray array = arrays.get(a);
      int rank = array.kind() == ScopArray.Kind.TEMPORARY ? array.tuple().size() : 0;
      for (int position = 0; position < rank && arrays.get(a).equals(array); position++) {
        if (follows(array, position, loop, pieces)) {
          arrays.set(a, Accesses.temporary(array.name(), rank + 1, array));
          for (int p = 0; p < pieces.size(); p++) {
            Affine offset = pieces.get(p).value(loop).minus(Affine.dimension(block).times(size));
            pieces.set(p, cut(pieces.get(p), arrays.get(a), position, block, offset));
          }
        }
      }
    }
  }

  /** Returns whether a subscript is the loop's time in all accesses, or its negation in all. */
  private boolean follows(ScopArray array, int position, Member loop, List<Piece> pieces) {
    boolean rises = true;
    boolean falls = true;
    boolean used = false;
    for (Statement statement : scop.statements()) {
      if (!Accesses.to(array, statement).isEmpty()
          && Piece.of(List.of(statement.name()), pieces).isEmpty()) {
        return false;
      }
    }
    for (Piece piece : pieces) {
      for (Access access : Accesses.to(array, piece.statement())) {
        Affine subscript = access.subscripts().get(position);
        boolean exact = access.reach() == Access.Reach.EXACT;
        rises &= exact && subscript.equals(piece.value(loop));
        falls &= exact && subscript.equals(piece.value(loop).negate());
        used = true;
      }
    }
    return used && (rises || falls);
  }

  private static Piece cut(Piece piece, ScopArray array, int position, int block, Affine offset) {
    List<Access> accesses = new ArrayList<>();
    for (Access access : piece.statement().accesses()) {
      if (access.isTo(array)) {
        List<Affine> subscripts = new ArrayList<>(access.subscripts());
        subscripts.set(position, offset);
        subscripts.add(position, Affine.dimension(block));
        accesses.add(Accesses.redirected(access, array, subscripts));
      } else {
        accesses.add(access);
      }
    }
    return piece.with(accesses);
  }
}
