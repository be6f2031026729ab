package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.schedule.Member;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds a permutable band for a group, one member at a time (Bondhugula, Hartono, Ramanujam and
 * Sadayappan, "A practical automatic polyhedral parallelizer and locality optimizer", 2008).
 *
 * <p>Each member gives every open dependence a distance that is not negative. Of those that are
 * independent of the loops so far, it has the least <em>reach</em>, which is its greatest distance,
 * and then the smallest coefficients. So parallel loops, whose reach is 0, come first. Once no loop
 * has a short reach, only the coefficients count: a bound that grows with the problem tells good
 * loops from bad ones no better than none, and treats constant and symbolic sizes differently.
 */
final class BandFinder {
  private static final int SHORT_REACH = 8;

  private final Unknowns unknowns;
  private final RowProgram legal;

  /** Also makes the goal the reach, and keeps it short. Null once there is no such member. */
  private @Nullable RowProgram near;

  private Group rest;

  private BandFinder(Group group) {
    rest = group;
    unknowns = new Unknowns(group.statements(), List.of(), 0);
    legal = unknowns.newProgram();
    long[] zero = unknowns.newRow();
    for (Edge edge : group.open().edges()) {
      unknowns.require(legal, edge, edge.conditions(), 1, zero);
    }
    RowProgram bounded = legal.copy();
    bounded.require(unknowns.atMost(Unknowns.GOAL + 1, SHORT_REACH));
    long[] reach = unknowns.newRow();
    reach[Unknowns.GOAL + 1] = 1;
    for (Edge edge : group.open().edges()) {
      unknowns.require(bounded, edge, edge.conditions(), -1, reach);
    }
    near = bounded;
  }

  /**
   * Returns the group with its deepest band, which may have no members.
   *
   * @param parallel how many parallel members make the band of use; with fewer, it has none
   */
  static Cluster find(Group group, int parallel) {
    Cluster none = new Cluster(group, List.of(), 0);
    if (group.depth() == 0) {
      return none;
    }
    try {
      BandFinder finder = new BandFinder(group);
      List<Member> members = new ArrayList<>();
      int nearMembers = 0;
      while (members.size() < group.depth()) {
        Member member = finder.next(members.size() < parallel);
        if (member == null || (!members.isEmpty() && flattens(member, group))) {
          break;
        }
        members.add(member);
        nearMembers += finder.near == null ? 0 : 1;
        finder.rest = finder.rest.beside(member);
      }
      return members.size() < parallel ? none : new Cluster(group, members, nearMembers);
    } catch (ArithmeticException hugeNumbers) {
      return none;
    }
  }

  private @Nullable Member next(boolean mustBeParallel) {
    if (near != null) {
      long[] solution = search(near, mustBeParallel ? 0 : SHORT_REACH);
      if (solution != null) {
        return unknowns.member(solution).withCoincident(solution[Unknowns.GOAL] == 0);
      }
      near = null;
    }
    long[] solution = mustBeParallel ? null : search(legal, 0);
    return solution == null ? null : unknowns.member(solution);
  }

  private long @Nullable [] search(RowProgram program, int maxGoal) {
    // A statement with fewer loops to go may wait: the band's later members can still serve it.
    List<List<long[]>> directions = rest.directions();
    int depth = rest.depth();
    List<List<long[]>> slopes = new ArrayList<>();
    for (int k = 0; k < directions.size(); k++) {
      if (directions.get(k).size() == depth) {
        slopes.add(unknowns.slopes(rest.statements().get(k), directions.get(k)));
      }
    }
    return new IndependentSearch(unknowns, slopes, maxGoal).bestIn(program);
  }

  /** Returns whether the member flattens all the statements that have the most dimensions. */
  private static boolean flattens(Member member, Group group) {
    int most = 0;
    for (Statement statement : group.statements()) {
      most = Math.max(most, statement.dimensions());
    }
    for (Statement statement : group.statements()) {
      if (statement.dimensions() == most
          && !statement.isFlattenedBy(member.value(statement.name()))) {
        return false;
      }
    }
    return true;
  }
}
