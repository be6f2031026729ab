package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.codegen.optimiser.model.Motion;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.edit.Piece;
import dev.polyhedra.codegen.plan.edit.Splitter;
import dev.polyhedra.codegen.plan.edit.Splitter.Side;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.dependence.Dependence;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.frontend.scop.Access;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A permutable band in which a sum runs along one loop, the pivot, and the other loops are parallel
 * except on their {@link Diagonal}s: a factorisation, or a triangular product or solution.
 *
 * <p>For each block of the pivot, every such loop is cut before and after the block. In LU that
 * gives the diagonal block, a panel of rows, a panel of columns and the bulk, in which both loops
 * are parallel. The parts run in the order of the cuts, which is a tiling, and so is legal.
 */
final class Elimination {
  /** The steps in a block. More give the bulk longer sums, but leave more to the slower panels. */
  static final int STEPS = 64;

  private final Band band;
  private final Member pivot;
  private final List<Diagonal> diagonals = new ArrayList<>();

  /** The parallel loops whose iterations share no data. They stay outside the blocks. */
  private final List<Member> batch = new ArrayList<>();

  private Elimination(Band band, Member pivot) {
    this.band = band;
    this.pivot = pivot;
  }

  /** Returns a band as an elimination, if that gives its heaviest statement two parallel loops. */
  static @Nullable Elimination of(Site site, Band band, Dependences dependences, boolean force) {
    Workload update = site.heaviest();
    Member pivot = band.permutable() && band.members().size() >= 3 ? pivot(site, band) : null;
    if (pivot == null
        || (!force && site.motion(update, pivot, band.members()).typicalLength() < 2 * STEPS)) {
      return null;
    }
    int parallelLoops = 0;
    Elimination found = new Elimination(band, pivot);
    for (Member loop : band.members()) {
      Motion motion = site.motion(update, loop, band.members());
      if (loop.equals(pivot) || !motion.moves()) {
        continue;
      }
      if (!site.open().isCoincident(loop)) {
        found.diagonals.add(new Diagonal(loop, 0, 0));
      } else if (movesAll(motion, update)) {
        found.batch.add(loop);
      } else {
        parallelLoops++;
      }
    }
    int cuts = found.diagonals.size();
    if (cuts == 0 || cuts > 2 || cuts + parallelLoops < 2) {
      return null;
    }
    for (int c = 0; c < cuts; c++) {
      for (IntegerMap pairs : carried(site, found.diagonals.get(c).loop(), dependences)) {
        // In Cholesky's method, the rows also share what lies on the diagonal of the columns.
        if (!found.widen(c, pairs) && !found.widen(cuts - 1 - c, pairs)) {
          return null;
        }
      }
    }
    return found;
  }

  /** Returns whether one of the diagonals can hold some pairs, and makes it do so. */
  private boolean widen(int cut, IntegerMap pairs) {
    Diagonal wider = diagonals.get(cut).holding(pairs, pivot);
    if (wider != null) {
      diagonals.set(cut, wider);
    }
    return wider != null;
  }

  /** Returns the only loop along which the heaviest statement keeps updating one element. */
  private static @Nullable Member pivot(Site site, Band band) {
    Workload update = site.heaviest();
    Access write = Sums.updated(update.statement());
    List<Member> found = new ArrayList<>();
    for (Member loop : band.members()) {
      Motion motion = site.motion(update, loop, band.members());
      if (write != null && motion.moves() && motion.stride(write) == Motion.Stride.NONE) {
        found.add(loop);
      }
    }
    return found.size() == 1 ? found.get(0) : null;
  }

  private static boolean movesAll(Motion motion, Workload statement) {
    for (Access access : statement.accesses()) {
      if (motion.stride(access) == Motion.Stride.NONE) {
        return false;
      }
    }
    return true;
  }

  /** Returns the pairs of dependent instances at a site that differ in one of its loops. */
  private static List<IntegerMap> carried(Site site, Member loop, Dependences dependences) {

    List<IntegerMap> carried = new ArrayList<>();
    for (Dependence dependence : dependences.among(site.names())) {
      List<Constraint> constraints = new ArrayList<>();
      for (Member outer : site.around()) {
        constraints.add(Constraint.zero(outer.distance(dependence.pairs())));
      }
      constraints.add(loop.distance(dependence.pairs()).greaterThan(Affine.ZERO));
      for (IntegerMap pairs : dependence.pairs().where(constraints).pieces()) {
        if (!pairs.isEmpty()) {
          carried.add(pairs);
        }
      }
    }
    return carried;
  }

  /** Splits the band's statements. It adds the pieces to a list, and returns their tree. */
  ScheduleNode split(List<Piece> statements, Splitter splitter, List<Piece> result) {
    List<Piece> blocked = Splitter.inBlocks(statements, 0, pivot, STEPS);
    splitter.narrow(blocked, 0, pivot, STEPS);
    List<Member> loops = new ArrayList<>(band.members());
    loops.removeAll(batch);
    ScheduleNode order = new Band(loops, true, band.child());
    List<Piece> pieces = new ArrayList<>();
    List<Filter> parts = new ArrayList<>();
    for (List<Side> sides : Splitter.combinations(diagonals.size())) {
      List<Piece> part = new ArrayList<>();
      for (Piece piece : blocked) {
        splitter.add(piece, Diagonal.constraints(diagonals, sides, piece, 0, STEPS), part);
      }
      if (!part.isEmpty()) {
        parts.add(Trees.filter(part, Trees.of(part, order)));
        pieces.addAll(part);
      }
    }
    result.addAll(pieces);
    ScheduleNode blocks = Trees.loop(pieces, 0, Trees.sequence(parts));
    return batch.isEmpty() ? blocks : new Band(Trees.of(pieces, batch), true, blocks);
  }
}
