package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.codegen.plan.edit.Loop;
import dev.polyhedra.codegen.plan.edit.Piece;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the elements that a read sees in each iteration of a loop, taken at the start or at the
 * end of that iteration. Instances that read the copy need not run before the array changes again.
 */
final class Snapshot {
  /** When a copy is taken. */
  enum Moment {
    START,
    END
  }

  final Moment moment;
  final ScopArray temporary;

  /** The statement that takes the copy. It has a dimension for each of the copy's subscripts. */
  final Statement taker;

  /** The reader's dimensions that remain: those of the loops so far, and those of the read. */
  private final List<Affine> kept = new ArrayList<>();

  /** The reader's dimensions in terms of the taker's. */
  private final List<Affine> point = new ArrayList<>();

  Snapshot(Statement reader, Access read, Loop loop, Moment moment, String name) {
    this.moment = moment;
    List<String> names = new ArrayList<>();
    for (int d = 0; d < reader.domain().dimensions(); d++) {
      boolean stays = d < loop.depth() || read.moves(d);
      point.add(stays ? Affine.dimension(kept.size()) : Affine.ZERO);
      if (stays) {
        kept.add(Affine.dimension(d));
        names.add(reader.dimensionNames().get(d));
      }
    }
    IntegerMap onto = IntegerMap.function(reader.domain().tuple(), Tuple.of(name, names), kept);
    IntegerSet domain = read.relation().domain().apply(onto).coalesce();
    temporary = Accesses.temporary(name + "_" + read.array().name(), kept.size(), read.array());
    List<Affine> element = Accesses.substitute(read.subscripts(), point);
    Access from = Accesses.of(read.array(), Access.Kind.READ, element, domain);
    List<Affine> own = Accesses.dimensions(0, kept.size());
    Access to = Accesses.of(temporary, Access.Kind.MUST_WRITE, own, domain);
    taker = Accesses.copy(from, to, domain, names, reader.position());
  }

  /**
   * Returns a moment at which the elements hold what some instances read, if there is one. That is
   * the start if the iteration writes them only later, and the end if it does so only earlier.
   */
  static @Nullable Moment moment(Scop scop, Loop loop, Access read, List<Constraint> instances) {
    IntegerMap reads = read.relation().where(instances);
    UnionMap times = scop.schedule().toMap();
    UnionMap ofReads = times.intersectDomain(UnionSet.of(reads.domain()));
    boolean start = true;
    boolean end = true;
    for (String name : loop.statements()) {
      for (Access write : Accesses.to(read.array(), scop.statement(name))) {
        IntegerMap pairs = Loop.together(reads.apply(write.relation().reverse()), loop.depth());
        if (write.isWrite() && !pairs.isEmpty()) {
          UnionMap ofWrites = times.intersectDomain(UnionSet.of(pairs.range()));
          start = start && UnionMap.of(pairs).isSubset(ofReads.lexLess(ofWrites));
          end = end && UnionMap.of(pairs.reverse()).isSubset(ofWrites.lexLess(ofReads));
        }
      }
    }
    return start ? Moment.START : end ? Moment.END : null;
  }

  /** Returns a value in the reader's dimensions as one in the taker's, if those are enough. */
  @Nullable Affine forTaker(Affine value) {
    Affine moved = value.substitute(point);
    return moved.substitute(kept).equals(value) ? moved : null;
  }

  /** Returns the read of a piece of the reader as one of the copy. */
  Access inPlaceOf(Access read, Piece piece) {
    return Accesses.redirected(read, temporary, Accesses.substitute(kept, piece.point()));
  }
}
