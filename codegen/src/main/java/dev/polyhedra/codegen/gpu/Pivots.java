package dev.polyhedra.codegen.gpu;

import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.core.schedule.Member;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits loops that are serial only because of one iteration. In {@code a[j] = f(a[j], a[k])},
 * every dependence along {@code j} starts or ends at {@code j = k}. So the parts {@code j < k},
 * {@code j = k} and {@code j > k} can run in that order, and each is parallel.
 */
final class Pivots {
  /** Each loop that is split triples the kernels. */
  private static final int MOST_LOOPS = 2;

  private Pivots() {}

  /** Returns the parts of a nest in their order, or none unless all of a band becomes parallel. */
  static List<Nest> split(Nest nest, List<Member> band) {
    if (band.size() > MOST_LOOPS) {
      return List.of();
    }
    List<Nest> parts = List.of(nest);
    for (Member loop : band) {
      Member offset = offset(nest, loop);
      if (offset == null) {
        return List.of();
      }
      List<Nest> smaller = new ArrayList<>();
      for (Nest part : parts) {
        smaller.addAll(around(part, offset));
      }
      parts = smaller;
    }
    return parts;
  }

  /** Returns how far a loop is past its pivot, which is the counter of a loop of the host. */
  private static @Nullable Member offset(Nest nest, Member loop) {
    for (Member pivot : nest.around()) {
      Member offset = nest.sum(List.of(loop, Members.negation(pivot)));
      boolean isParallel = true;
      for (Nest part : around(nest, offset)) {
        isParallel &= part.rest().open().isCoincident(loop);
      }
      if (isParallel) {
        return offset;
      }
    }
    return null;
  }

  /** Returns the parts in which an offset is negative, zero and positive. */
  private static List<Nest> around(Nest nest, Member offset) {
    return List.of(
        nest.where(Members.less(Members.negation(offset), 1)),
        nest.pinned(offset),
        nest.where(Members.less(offset, 1)));
  }
}
