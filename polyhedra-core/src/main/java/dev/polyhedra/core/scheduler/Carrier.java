package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Member;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds a loop that carries as many edges as any can (Feautrier, "Some efficient solutions to the
 * affine scheduling problem, part II", 1992). It breaks cycles where there is no band.
 */
final class Carrier {
  private Carrier() {}

  /** Returns a legal member with small coefficients inside which fewer edges are open, or null. */
  static @Nullable Member findSmall(Group group) {
    return find(group, true);
  }

  /** Tries what is left when {@link #findSmall} fails and there is no original to go back to. */
  static @Nullable Member findAny(Group group) {
    Member coordinate = findCoordinate(group);
    return coordinate != null ? coordinate : find(group, false);
  }

  /**
   * Tries each dimension as it is, upwards and downwards. This test is exact, so it passes where
   * Farkas' lemma sees rational pairs between strides.
   */
  private static @Nullable Member findCoordinate(Group group) {
    int dimensions = 0;
    for (Statement statement : group.statements()) {
      dimensions = Math.max(dimensions, statement.dimensions());
    }
    for (int k = 0; k < dimensions; k++) {
      for (Affine loop : List.of(Affine.dimension(k), Affine.dimension(k).negate())) {
        Map<String, Affine> values = new LinkedHashMap<>();
        for (Statement statement : group.statements()) {
          values.put(statement.name(), k < statement.dimensions() ? loop : Affine.ZERO);
        }
        Member member = Member.of(values);
        if (group.open().respects(member)
            && (!Edge.areTied(group.open().orderingEdges(), member)
                || group.beside(member).depth() < group.depth())) {
          return member;
        }
      }
    }
    return null;
  }

  private static @Nullable Member find(Group group, boolean isLimited) {
    try {
      return solve(group.statements(), group.open().orderingEdges(), isLimited);
    } catch (ArithmeticException hugeNumbers) {
      return null;
    }
  }

  /** Each edge has a distance of at least 1, less its slack of 0 or 1. The goal is their sum. */
  private static @Nullable Member solve(
      List<Statement> statements, List<Edge> edges, boolean isLimited) {
    Set<String> names = new LinkedHashSet<>();
    for (Edge edge : edges) {
      names.addAll(edge.pairs().parameters());
    }
    List<String> parameters = List.copyOf(names);
    Unknowns unknowns = new Unknowns(statements, parameters, edges.size(), isLimited);
    RowProgram program = unknowns.newProgram();
    long[] goal = unknowns.newRow();
    goal[Unknowns.GOAL + 1] = 1;
    for (int k = 0; k < edges.size(); k++) {
      Edge edge = edges.get(k);
      int slack = unknowns.spare(k);
      long[] offset = unknowns.newRow();
      offset[0] = -1;
      offset[slack] = 1;
      unknowns.require(
          program, edge, Farkas.conditions(edge.pairs(), parameters, isLimited), 1, offset);
      program.require(unknowns.atMost(slack, 1));
      goal[slack] = -1;
    }
    program.require(goal);
    program.require(unknowns.atMost(Unknowns.GOAL + 1, edges.size() - 1));
    long[] solution = program.solve();
    return solution == null ? null : unknowns.member(solution);
  }
}
