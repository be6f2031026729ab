package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.Fusion;
import dev.polyhedra.core.NoScheduleException;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds an order of a program's instances that has deep permutable bands, with parallel loops
 * outermost.
 *
 * <p>From the root down, it splits the statements into clusters, gives each the deepest band that
 * it finds, and goes on with the dependences that the band leaves open. A cluster without a band
 * gets a loop that carries some of its dependences, by Feautrier's method or else from the
 * original, if there is one.
 */
public final class Scheduler {

  private final Fusion fusion;

  /** Null for a problem that is not a program. */
  private final @Nullable OriginalOrder original;

  Scheduler(Fusion fusion, @Nullable OriginalOrder original) {
    this.fusion = fusion;
    this.original = original;
  }

  /**
   * Returns a schedule of bands, sequences and filters that respects the dependences. Its members
   * are serial, and marked coincident if they could be parallel at any place in their band.
   *
   * @param domain the instances; where there is a choice, statements keep their order in it
   * @param context what is known about the parameters
   */
  public static Schedule schedule(
      UnionSet domain, IntegerSet context, Dependences dependences, Fusion fusion) {
    return new Schedule(domain, Unscheduled.of(domain, context, dependences).schedule(fusion));
  }

  /**
   * Returns a schedule that solves a problem. Its bands are as deep as they can be, and a member is
   * marked coincident if it keeps the open pairs of the problem's coincidence together.
   *
   * @throws NoScheduleException if no order of the validity pairs is found
   */
  public static Schedule schedule(SchedulingProblem problem) {
    OpenDependences open = new OpenDependences(EdgeCollector.edgesOf(problem));
    Group all = Group.of(problem.domain(), open, /* defersShortLoops= */ false);
    return new Schedule(problem.domain(), new Scheduler(Fusion.SMART, null).arrange(all));
  }

  ScheduleNode arrange(Group group) {
    if (group.statements().isEmpty()) {
      return new Leaf();
    }
    List<Cluster> clusters = Clustering.of(group, fusion, original);
    if (clusters.size() == 1) {
      return loops(clusters.get(0));
    }
    List<Filter> children = new ArrayList<>();
    for (Cluster cluster : clusters) {
      children.add(new Filter(cluster.group().universe(), loops(cluster)));
    }
    return new Sequence(children);
  }

  private ScheduleNode loops(Cluster cluster) {
    Group group = cluster.group();
    if (!cluster.band().isEmpty()) {
      List<Member> band = cluster.band().subList(0, membersToKeep(cluster));
      return new Band(band, true, arrange(group.inside(band)));
    }
    if (group.depth() == 0 && group.open().isEmpty()) {
      return new Leaf();
    }
    Member carrier = Carrier.findSmall(group);
    if (carrier == null) {
      carrier = original == null ? Carrier.findAny(group) : original.firstCarrier(group);
    }
    if (carrier == null) {
      if (original == null) {
        throw new NoScheduleException(
            "found no valid order for " + String.join(", ", group.names()));
      }
      return original.of(group);
    }
    return new Band(List.of(carrier), true, arrange(group.inside(List.of(carrier))));
  }

  /**
   * A band that has no parallel member and leaves loops outside is worth little. It is cut short if
   * that lets the statements part into complete bands with parallel members, as in a Gram-Schmidt
   * process, where a band over both columns would keep the loops along the rows innermost.
   */
  private int membersToKeep(Cluster cluster) {
    List<Member> band = cluster.band();
    if (original != null
        && fusion != Fusion.MAXIMAL
        && !cluster.isComplete()
        && cluster.parallelMembers() == 0) {
      for (int kept = 1; kept < band.size(); kept++) {
        if (partsIntoParallelBands(cluster.group().inside(band.subList(0, kept)))) {
          return kept;
        }
      }
    }
    return band.size();
  }

  private static boolean partsIntoParallelBands(Group group) {
    for (Group component : group.components()) {
      if (component.depth() == group.depth() && !BandFinder.find(component, 1).isComplete()) {
        return false;
      }
    }
    return true;
  }
}
