package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.schedule.Member;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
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

  /** What a member is to achieve. The first aim that can be met is taken. */
  private enum Aim {
    PARALLEL_AND_NEAR,
    PARALLEL,
    NEAR,
    LEGAL;

    boolean isParallel() {
      return this == PARALLEL_AND_NEAR || this == PARALLEL;
    }

    boolean isNear() {
      return this == PARALLEL_AND_NEAR || this == NEAR;
    }
  }

  private final Group group;
  private final Unknowns unknowns;
  private final RowProgram legal;

  /** Whether proximity and coincidence are the same edges, so that reach 0 means parallel. */
  private boolean reachTellsAll = true;

  /** The aims that no member has failed at, and the program of the first, once it is needed. */
  private final Deque<Aim> aims = new ArrayDeque<>(List.of(Aim.values()));

  private @Nullable RowProgram program;
  private Group rest;

  /**
   * Prepares the search.
   *
   * @param local the live ranges to keep in one iteration, if reuses of storage may be reversed
   */
  private BandFinder(Group group, @Nullable List<Edge> local) {
    this.group = group;
    rest = group;
    unknowns = new Unknowns(group.statements(), List.of(), 0, true);
    legal = unknowns.newProgram();
    long[] zero = unknowns.newRow();
    for (Edge edge : group.open().edges()) {
      Roles roles = edge.roles();
      if (local == null ? roles.order() : roles.include(Roles.VALIDITY)) {
        unknowns.require(legal, edge, edge.conditions(), 1, zero);
      }
      reachTellsAll &= roles.include(Roles.PROXIMITY) == roles.include(Roles.COINCIDENCE);
    }
    for (Edge edge : local == null ? List.<Edge>of() : local) {
      limit(legal, edge, zero);
    }
    if (reachTellsAll) {
      aims.removeAll(List.of(Aim.PARALLEL_AND_NEAR, Aim.PARALLEL));
    }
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
      Cluster best = new BandFinder(group, null).band(parallel);
      if (!best.isComplete() && group.open().hasConditional()) {
        best = reorderingLiveRanges(best, parallel);
      }
      return best.band().size() < parallel ? none : best;
    } catch (ArithmeticException hugeNumbers) {
      return none;
    }
  }

  /**
   * Looks for a deeper band without regard to reuses of storage. If that breaks live ranges, it
   * tries again with those kept in one iteration.
   */
  private static Cluster reorderingLiveRanges(Cluster strict, int parallel) {
    Group group = strict.group();
    Cluster best = strict;
    List<Edge> local = new ArrayList<>();
    while (true) {
      Cluster bold = new BandFinder(group, local).band(parallel);
      List<Edge> broken = List.of();
      for (int size = best.band().size() + 1;
          size <= bold.band().size() && broken.isEmpty();
          size++) {
        broken = LiveRanges.brokenBy(bold.band().subList(0, size), group.open().edges());
        best = broken.isEmpty() ? bold.firstMembers(size) : best;
      }
      if (broken.isEmpty()) {
        return best;
      }
      local.addAll(broken);
    }
  }

  private Cluster band(int parallel) {
    List<Member> members = new ArrayList<>();
    int nearMembers = 0;
    while (members.size() < group.depth()) {
      Member member = next(members.size() < parallel);
      if (member == null || (!members.isEmpty() && flattens(member))) {
        break;
      }
      members.add(member);
      nearMembers += aims.getFirst().isNear() ? 1 : 0;
      rest = rest.beside(member);
    }
    return new Cluster(group, members, nearMembers);
  }

  private @Nullable Member next(boolean mustBeParallel) {
    for (; !aims.isEmpty(); aims.removeFirst(), program = null) {
      Aim aim = aims.getFirst();
      boolean parallelByReach = reachTellsAll && aim.isNear();
      if (mustBeParallel && !aim.isParallel() && !parallelByReach) {
        return null;
      }
      program = program == null ? programFor(aim) : program;
      boolean mayReach = aim.isNear() && !(mustBeParallel && parallelByReach);
      long[] solution = search(program, mayReach ? SHORT_REACH : 0);
      if (solution != null) {
        boolean isParallel = aim.isParallel() || (parallelByReach && solution[Unknowns.GOAL] == 0);
        return unknowns.member(solution).withCoincident(isParallel);
      }
    }
    return null;
  }

  /** Under an aim that is near, the goal of the program is the reach. */
  private RowProgram programFor(Aim aim) {
    RowProgram narrowed = legal.copy();
    narrowed.require(unknowns.atMost(Unknowns.GOAL + 1, SHORT_REACH));
    long[] zero = unknowns.newRow();
    long[] reach = unknowns.newRow();
    reach[Unknowns.GOAL + 1] = 1;
    for (Edge edge : group.open().edges()) {
      if (aim.isParallel() && edge.roles().include(Roles.COINCIDENCE)) {
        limit(narrowed, edge, zero);
      } else if (aim.isNear() && edge.roles().include(Roles.PROXIMITY)) {
        limit(narrowed, edge, reach);
      }
    }
    return narrowed;
  }

  /** Limits the magnitude of an edge's distances. Validity has limited them from below already. */
  private void limit(RowProgram limited, Edge edge, long[] bound) {
    unknowns.require(limited, edge, edge.conditions(), -1, bound);
    if (!edge.roles().include(Roles.VALIDITY)) {
      unknowns.require(limited, edge, edge.conditions(), 1, bound);
    }
  }

  private long @Nullable [] search(RowProgram rows, int maxGoal) {
    // A statement with fewer loops to go may wait: the band's later members can still serve it.
    List<List<long[]>> directions = rest.directions();
    int depth = rest.depth();
    List<List<long[]>> slopes = new ArrayList<>();
    for (int k = 0; k < directions.size(); k++) {
      if (directions.get(k).size() == depth) {
        slopes.add(unknowns.slopes(rest.statements().get(k), directions.get(k)));
      }
    }
    return new IndependentSearch(unknowns, slopes, maxGoal).bestIn(rows);
  }

  /** Returns whether the member flattens all the statements that have the most dimensions. */
  private boolean flattens(Member member) {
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
