package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.Fusion;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What is left to schedule below some loops that the caller has chosen. It lets a caller keep part
 * of a band and ask again: inside the time loop of a stencil, the other loops need no skew. Values
 * are immutable.
 */
public final class Unscheduled {
  /** Facts of the context with larger constants are limits of types and arrays, and of no use. */
  private static final int FACT_BITS = 3;

  private final Group group;
  private final OriginalOrder original;

  private Unscheduled(Group group, OriginalOrder original) {
    this.group = group;
    this.original = original;
  }

  /** Returns a whole program, with the arguments of {@link Scheduler#schedule}. */
  public static Unscheduled of(UnionSet domain, IntegerSet context, Dependences dependences) {
    List<Constraint> facts = new ArrayList<>();
    for (Constraint fact : Constraints.commonTo(context)) {
      if (fact.expression().constantTerm().bitLength() <= FACT_BITS) {
        facts.add(fact);
      }
    }
    Group all =
        Group.of(domain, OpenDependences.of(dependences, facts), /* defersShortLoops= */ true);
    return new Unscheduled(all, new OriginalOrder(dependences.original()));
  }

  /** Returns what is left of some of the statements. */
  public Unscheduled among(Set<String> statements) {
    return new Unscheduled(group.among(statements), original);
  }

  /** Returns what is left within one iteration of some loops, which must be legal here. */
  public Unscheduled inside(List<Member> members) {
    return new Unscheduled(group.inside(members), original);
  }

  /** Returns what is left of the instances for which a value is not negative. */
  public Unscheduled where(Member bound) {
    return new Unscheduled(new Group(group.statements(), group.open().where(bound)), original);
  }

  /** Returns the dependences that are still to be ordered. */
  public OpenDependences open() {
    return group.open();
  }

  /** Returns the scheduler's tree for what is left. */
  public ScheduleNode schedule(Fusion fusion) {
    return new Scheduler(fusion, original).arrange(group);
  }
}
