package dev.polyhedra.codegen.optimiser.stencil;

import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.codegen.plan.reduce.Operation;
import dev.polyhedra.codegen.plan.reduce.Update;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Statement;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A nest that fills a triangular table, where each entry is the best over all ways to split its
 * interval: {@code c[i][j] = min(c[i][j], f(c[i][k], c[k + 1][j]))}. The loops may go by rows, by
 * columns or by lengths.
 *
 * @param others the statements beside the sum, in order. Each writes one entry.
 * @param place how many of those come before the sum
 * @param commuting how many of those just before it have its operation, and so may follow it
 * @param operandRow the row of what the sum reads from its own column
 * @param operandColumn the column of what it reads from its own row
 * @param direction 1 if entries depend on those to their left and below, and -1 if on the others
 */
record IntervalTable(
    Statement sum,
    List<Statement> others,
    int place,
    int commuting,
    Affine operandRow,
    Affine operandColumn,
    int direction) {
  /** Returns the table that the heaviest statement fills, if the order of its terms is free. */
  static @Nullable IntervalTable of(Variant variant, boolean reassociate) {
    Workload heaviest = Workload.heaviest(variant.statements());
    Statement sum = heaviest.statement();
    Access entry = Accesses.onlyWrite(sum);
    if (heaviest.depth() != 3
        || entry == null
        || entry.subscripts().size() != 2
        || entry.moves(2)
        || sum.isIrregular()) {
      return null;
    }
    Affine row = operand(sum, entry, 0);
    Affine column = operand(sum, entry, 1);
    if (row == null || column == null) {
      return null;
    }
    Affine leftwards = entry.subscripts().get(1).minus(column);
    Affine downwards = row.minus(entry.subscripts().get(0));
    int direction = sum.domain().where(leftwards.atMost(Affine.ZERO)).isEmpty() ? 1 : -1;
    Operation operation = operation(sum, entry, reassociate);
    if (operation == null
        || !sum.domain().where(downwards.times(direction).atMost(Affine.ZERO)).isEmpty()) {
      return null;
    }
    List<Statement> nest = bodyAround(sum, variant);
    int place = nest.indexOf(sum);
    if (place < 0) {
      return null;
    }
    nest.remove(place);
    for (Statement other : nest) {
      Access write = Accesses.onlyWrite(other);
      if (write == null
          || other.isIrregular()
          || other.domain().dimensions() != 2
          || !write.isTo(entry.array())) {
        return null;
      }
    }
    int commuting = 0;
    while (commuting < place
        && operation(nest.get(place - commuting - 1), entry, reassociate) == operation) {
      commuting++;
    }
    return new IntervalTable(sum, nest, place, commuting, row, column, direction);
  }

  /** Returns the statements in the loops over the first two dimensions of the sum, in order. */
  private static List<Statement> bodyAround(Statement sum, Variant variant) {
    Set<String> names = Workload.names(variant.statements());
    ScheduleNode node = variant.scop().schedule().root();
    for (int depth = 0; depth < 2; ) {
      if (node instanceof Band band && isOver(band, depth, names)) {
        node = band.child();
        depth++;
      } else if (!(node instanceof Sequence sequence)) {
        return List.of();
      } else {
        for (Filter filter : sequence.children()) {
          if (Trees.names(filter).contains(sum.name())) {
            names = Trees.names(filter);
            node = filter.child();
          }
        }
      }
    }
    List<Statement> body = new ArrayList<>();
    for (Set<String> part : Trees.parts(node, names)) {
      for (String name : part) {
        body.add(variant.scop().statement(name));
      }
    }
    return body;
  }

  private static boolean isOver(Band loop, int dimension, Set<String> statements) {
    Affine up = Affine.dimension(dimension);
    Set<Affine> values = new HashSet<>();
    for (Member member : loop.members()) {
      for (String name : statements) {
        values.add(member.value(name));
      }
    }
    return values.equals(Set.of(up)) || values.equals(Set.of(up.negate()));
  }

  /** Returns a subscript that follows the summed loop, in a read that shares the entry's other. */
  private static @Nullable Affine operand(Statement sum, Access entry, int position) {
    for (Access read : sum.accesses()) {
      if (read.isTo(entry.array())
          && read.subscripts().get(1 - position).equals(entry.subscripts().get(1 - position))
          && read.subscripts().get(position).coefficient(2).abs().equals(BigInteger.ONE)) {
        return read.subscripts().get(position);
      }
    }
    return null;
  }

  /**
   * Returns how a statement accumulates into the entry, if no other read of it can be the entry.
   */
  private static @Nullable Operation operation(
      Statement statement, Access entry, boolean reassociate) {
    List<Update> updates = Update.all(statement, reassociate);
    if (updates.size() != 1 || !updates.get(0).write().isAlike(entry)) {
      return null;
    }
    IntegerMap written =
        IntegerMap.function(statement.domain().tuple(), entry.array().tuple(), entry.subscripts());
    for (Access read : statement.accesses()) {
      if (read.isTo(entry.array())
          && !read.isAlike(entry)
          && !read.relation().isDisjoint(written)) {
        return null;
      }
    }
    return updates.get(0).operation();
  }

  /** Returns a value that rises with the order in which the rows can be filled. */
  Affine rowOrder(Affine row) {
    return row.times(-direction);
  }

  /** Returns a value that rises with the order in which the columns can be filled. */
  Affine columnOrder(Affine column) {
    return column.times(direction);
  }
}
