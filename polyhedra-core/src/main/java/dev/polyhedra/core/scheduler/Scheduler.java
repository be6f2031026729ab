package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.affine.Constraint;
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

/**
 * Finds an order of a program's instances that has deep permutable bands, with parallel loops
 * outermost.
 *
 * <p>From the root down, it splits the statements into clusters, gives each the deepest band that
 * it finds, and goes on with the dependences that the band leaves open. A cluster without a band
 * gets a loop that carries some of its dependences, by Feautrier's method or else from the
 * original.
 */
public final class Scheduler {
  /** Facts of the context with larger constants are limits of types and arrays, and of no use. */
  private static final int FACT_BITS = 3;

  private final Fusion fusion;
  private final OriginalOrder original;

  private Scheduler(Fusion fusion, OriginalOrder original) {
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
    List<Statement> statements = new ArrayList<>();
    for (IntegerSet instances : domain.sets()) {
      statements.add(Statement.of(instances));
    }
    Group all = new Group(statements, OpenDependences.of(dependences, usefulFacts(context)));
    Scheduler scheduler = new Scheduler(fusion, new OriginalOrder(dependences.original()));
    return new Schedule(domain, statements.isEmpty() ? new Leaf() : scheduler.arrange(all));
  }

  private static List<Constraint> usefulFacts(IntegerSet context) {
    List<Constraint> facts = new ArrayList<>();
    for (Constraint fact : Constraints.commonTo(context)) {
      if (fact.expression().constantTerm().bitLength() <= FACT_BITS) {
        facts.add(fact);
      }
    }
    return facts;
  }

  private ScheduleNode arrange(Group group) {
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
    Member carrier = Carrier.find(group);
    if (carrier == null) {
      carrier = original.firstCarrier(group);
    }
    if (carrier == null) {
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
    if (fusion != Fusion.MAXIMAL && !cluster.isComplete() && cluster.parallelMembers() == 0) {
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
