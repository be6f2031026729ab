package dev.polyhedra.codegen.optimiser.reduction;

import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.codegen.plan.reduce.Operation;
import dev.polyhedra.codegen.plan.reduce.Update;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The updates by which all iterations of a loop accumulate into the same elements, with one
 * operation. Nothing else in a run of the loop touches those, so the updates may come in any order.
 */
record Reduction(List<Update> updates) {
  /**
   * Returns the reductions of a loop. An array has some only if the loop writes it in no other way,
   * so that all of its dependences within the loop are theirs.
   *
   * @param statements those in the loop
   * @param candidates those of their updates that may be reordered
   * @param dimension the loop's own, which has those of the loops around it before it
   */
  static List<Reduction> of(
      List<Statement> statements, List<Update> candidates, int dimension, IntegerSet context) {
    List<Reduction> found = new ArrayList<>();
    for (Update update : candidates) {
      if (!update.write().moves(dimension)) {
        join(update, found);
      }
    }
    Set<String> refused = new HashSet<>();
    for (Statement statement : statements) {
      for (Access access : statement.accesses()) {
        String array = access.array().name();
        if (!refused.contains(array) && disturbs(statement, access, found, dimension, context)) {
          refused.add(array);
        }
      }
    }
    List<Reduction> reductions = new ArrayList<>();
    for (Reduction reduction : found) {
      if (!refused.contains(reduction.array().name())) {
        reductions.add(reduction);
      }
    }
    return reductions;
  }

  private static void join(Update update, List<Reduction> found) {
    for (Reduction reduction : found) {
      if (reduction.first().covers(update.write()) && reduction.operation() == update.operation()) {
        reduction.updates.add(update);
        return;
      }
    }
    found.add(new Reduction(new ArrayList<>(List.of(update))));
  }

  /** Returns whether an access keeps its array from having reductions. */
  private static boolean disturbs(
      Statement statement, Access access, List<Reduction> found, int outer, IntegerSet context) {
    List<Update> others = new ArrayList<>();
    boolean isOwned = false;
    for (Reduction reduction : found) {
      if (reduction.owns(statement, access)) {
        isOwned = true;
      } else if (reduction.array().name().equals(access.array().name())) {
        others.addAll(reduction.updates);
      }
    }
    for (Update other : others) {
      if ((!isOwned && access.isWrite())
          || access.reach() != Access.Reach.EXACT
          || !byRun(access, outer)
              .intersect(byRun(other.write(), outer))
              .intersectParameters(context)
              .isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** Returns the elements that an access touches in each iteration of some outer loops. */
  private static IntegerMap byRun(Access access, int outer) {
    IntegerMap relation = access.relation();
    return IntegerMap.function(
            relation.domainTuple(), Tuple.anonymous(outer), Accesses.dimensions(0, outer))
        .reverse()
        .apply(relation);
  }

  /** Returns whether an access of a statement is a part of this reduction. */
  boolean owns(Statement statement, Access access) {
    for (Update update : updates) {
      if (update.statement().name().equals(statement.name()) && update.covers(access)) {
        return true;
      }
    }
    return false;
  }

  Update first() {
    return updates.get(0);
  }

  Operation operation() {
    return first().operation();
  }

  /** Returns the array that holds the results. */
  ScopArray array() {
    return first().write().array();
  }
}
