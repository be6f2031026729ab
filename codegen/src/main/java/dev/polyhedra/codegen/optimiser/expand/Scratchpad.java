package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.codegen.machine.Machine;
import dev.polyhedra.codegen.optimiser.BlockSizes;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.edit.Loop;
import dev.polyhedra.core.scheduler.OpenDependences;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Statements that pass a temporary on within the iterations of some parallel loops, and of which
 * one is a product: it sums, and iterations share its operands. A product needs many iterations at
 * once, but copies of the temporary for all of them would not stay in the cache. Blocks do both.
 *
 * @param parts the statements of the first loop that run before these, these, and those after them
 * @param loops the parallel loops around all of them, outermost first
 * @param sizes the size of the blocks of each of the last loops
 */
record Scratchpad(List<Set<String>> parts, List<Loop> loops, List<Integer> sizes) {
  /** The rows of a block whose columns are whole, and so may be long. */
  private static final int WHOLE_ROWS = 72;

  private static final int COLUMNS = 128;

  /** The block of a loop between those of the rows and of the columns. */
  private static final int FEW = 4;

  /** A loop with no more iterations than this gives a product nothing. */
  private static final int SHORT = 8;

  /**
   * Returns the scratchpad of a statement that sums into a temporary or from one, if it has one.
   */
  static @Nullable Scratchpad of(Workload product, Variant variant, Machine machine) {
    List<Loop> around = Loop.around(product.name(), variant.scop().schedule().root());
    OpenDependences open = variant.atRoot();
    for (int first = 0; first < around.size() - 1; first++) {
      Loop outer = around.get(first);
      open = open.among(outer.statements());
      List<Set<String>> parts = parts(product.statement(), open, outer, variant.scop());
      List<Loop> loops = parallel(around.subList(first, around.size()), parts.get(1), open);
      List<Integer> sizes = sizes(product, loops, machine);
      if (!sizes.isEmpty()) {
        return new Scratchpad(parts, loops, sizes);
      }
      open = open.inside(outer.member());
    }
    return null;
  }

  /** Parts the statements of a loop before and after all that share temporaries with a product. */
  private static List<Set<String>> parts(
      Statement product, OpenDependences open, Loop loop, Scop scop) {
    List<List<String>> groups = open.components(loop.statements());
    int first = 0;
    while (!groups.get(first).contains(product.name())) {
      first++;
    }
    int last = first;
    for (int size = 0; size < last - first + 1; ) {
      size = last - first + 1;
      Set<String> used = temporaries(names(groups.subList(first, last + 1)), scop);
      for (int g = 0; g < groups.size(); g++) {
        if (!Collections.disjoint(used, temporaries(groups.get(g), scop))) {
          first = Math.min(first, g);
          last = Math.max(last, g);
        }
      }
    }
    Set<String> before = names(groups.subList(0, first));
    Set<String> own = new LinkedHashSet<>();
    for (List<String> group : groups.subList(first, last + 1)) {
      // Another sum in between need not be parallel in the same loops.
      boolean isStranger =
          temporaries(group, scop).isEmpty()
              && scop.statement(group.get(0)).domain().dimensions() >= product.domain().dimensions()
              && !open.leads(own, new HashSet<>(group));
      (isStranger ? before : own).addAll(group);
    }
    return List.of(before, own, names(groups.subList(last + 1, groups.size())));
  }

  private static Set<String> names(List<List<String>> groups) {
    Set<String> names = new LinkedHashSet<>();
    for (List<String> group : groups) {
      names.addAll(group);
    }
    return names;
  }

  /** Returns the names of the temporaries that some statements use. */
  private static Set<String> temporaries(Collection<String> statements, Scop scop) {
    Set<String> temporaries = new HashSet<>();
    for (String name : statements) {
      for (Access access : scop.statement(name).accesses()) {
        if (access.isTemporary()) {
          temporaries.add(access.array().name());
        }
      }
    }
    return temporaries;
  }

  /**
   * Returns the first of some nested loops, as far as they hold all statements and are parallel.
   */
  private static List<Loop> parallel(List<Loop> nest, Set<String> names, OpenDependences open) {
    OpenDependences own = open.among(names);
    int count = 0;
    while (count < nest.size()
        && nest.get(count).statements().containsAll(names)
        && own.isCoincident(nest.get(count).member())) {
      count++;
    }
    return nest.subList(0, count);
  }

  /** Returns sizes for the loops from that of the rows on, or none if no loop can give the rows. */
  private static List<Integer> sizes(Workload product, List<Loop> loops, Machine machine) {
    Access sum = Objects.requireNonNull(Sums.updated(product.statement()));
    int column = product.depth() - 1;
    while (column >= 0 && !sum.moves(column)) {
      column--;
    }
    for (int row = loops.size() - 1; row >= 0 && sumsInside(product, sum, loops); row--) {
      int d = loops.get(row).depth() - 1;
      if (d < column && areShared(product, d, column)) {
        boolean isWhole = column >= loops.get(loops.size() - 1).depth();
        List<Integer> sizes = new ArrayList<>(Collections.nCopies(loops.size() - row, FEW));
        sizes.set(0, isWhole ? WHOLE_ROWS : BlockSizes.rows(machine));
        if (!isWhole) {
          sizes.set(column - d, COLUMNS);
        }
        return sizes;
      }
    }
    return List.of();
  }

  /** A sum along an outer loop, as in an elimination, has only one term in a block. */
  private static boolean sumsInside(Workload product, Access sum, List<Loop> loops) {
    for (int d = loops.get(loops.size() - 1).depth(); d < product.depth(); d++) {
      if (!sum.moves(d)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether a statement has operands for the rows and for the columns of a product. */
  private static boolean areShared(Workload product, int row, int column) {
    boolean forRows = false;
    boolean forColumns = false;
    for (Access access : product.accesses()) {
      forRows |= access.moves(row) && !access.moves(column);
      forColumns |= access.moves(column) && !access.moves(row);
    }
    return forRows
        && forColumns
        && !Workload.isAtMost(product.extent(row), SHORT)
        && !Workload.isAtMost(product.extent(column), SHORT);
  }

  /** Returns how many loops are around a block. */
  int depth() {
    return loops.get(loops.size() - 1).depth();
  }
}
