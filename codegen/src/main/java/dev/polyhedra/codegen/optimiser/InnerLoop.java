package dev.polyhedra.codegen.optimiser;

import dev.polyhedra.codegen.optimiser.model.Cycles;
import dev.polyhedra.codegen.optimiser.model.Motion;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.core.schedule.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The best innermost loop for a statement, and the outer loops to unroll and jam into it.
 *
 * @param unrolling how often each of those is written out
 * @param cycles for one instance
 */
record InnerLoop(Member inner, List<Member> jammed, int unrolling, double cycles) {
  private static final int MOST_JAMMED = 2;

  /** The most operations that an unrolled body may have, or it would run out of registers. */
  private static final int LARGEST_BODY = 128;

  /** What each unrolled loop must save, to be worth its code. */
  private static final double WORTHWHILE = 0.85;

  /** Chooses among permutable loops, for the heaviest statement at a site. Ties go to the last. */
  static InnerLoop choose(Site site, List<Member> loops) {
    Workload statement = site.heaviest();
    Site alone = site.among(List.of(statement.name()));
    List<Member> moving = moving(alone, loops);
    InnerLoop best = null;
    for (Member inner : moving.isEmpty() ? loops : moving) {
      InnerLoop kernel = around(alone, inner, moving);
      best = best == null || kernel.cycles <= best.cycles ? kernel : best;
    }
    return Objects.requireNonNull(best);
  }

  /** Returns the last of some loops as the innermost, with nothing jammed. */
  static InnerLoop plain(Site site, List<Member> loops) {
    Member inner = loops.get(loops.size() - 1);
    Motion motion = site.motion(site.heaviest(), inner, loops);
    return new InnerLoop(inner, List.of(), 1, Cycles.perInstance(motion, false, List.of(), true));
  }

  /** Returns the loops along which the heaviest statement moves, given those before them. */
  static List<Member> moving(Site site, List<Member> loops) {
    List<Member> moving = new ArrayList<>();
    for (Member loop : loops) {
      if (site.motion(site.heaviest(), loop, moving).moves()) {
        moving.add(loop);
      }
    }
    return moving;
  }

  private static InnerLoop around(Site site, Member inner, List<Member> loops) {
    Workload statement = site.heaviest();
    List<Member> outer = Members.without(loops, inner);
    Motion motion = site.motion(statement, inner, loops);
    boolean independent = site.inside(outer).open().isCoincident(inner);
    boolean inVectors = independent || motion.readsOnlyAhead();
    InnerLoop best =
        new InnerLoop(inner, List.of(), 1, Cycles.perInstance(motion, inVectors, List.of(), true));
    int body = (1 + statement.operations()) * Cycles.UNROLLING;
    for (int count = 0;
        count < MOST_JAMMED && body <= LARGEST_BODY;
        count++, body *= Cycles.UNROLLING) {
      InnerLoop base = best;
      List<Member> plain = Members.without(outer, base.jammed);
      for (Member candidate : plain) {
        List<Member> jammed = Members.without(outer, Members.without(plain, candidate));
        double cycles = jammedCycles(site, inner, independent, jammed, loops);
        if (cycles <= Math.min(best.cycles, WORTHWHILE * base.cycles)) {
          // Each step of a sum waits as long as eight others take.
          boolean overlapsSums = !independent && loops.size() == 2 && motion.accumulates();
          boolean doubles = overlapsSums && 2 * body <= LARGEST_BODY;
          best = new InnerLoop(inner, jammed, (doubles ? 2 : 1) * Cycles.UNROLLING, cycles);
        }
      }
    }
    return best;
  }

  private static double jammedCycles(
      Site site, Member inner, boolean independent, List<Member> jammed, List<Member> loops) {
    Workload statement = site.heaviest();
    List<Motion> motions = new ArrayList<>();
    for (Member loop : jammed) {
      motions.add(site.motion(statement, loop, loops));
      if (motions.get(motions.size() - 1).typicalLength() < 2 * Cycles.UNROLLING) {
        return Double.POSITIVE_INFINITY;
      }
    }
    List<Member> outside = Members.without(Members.without(loops, inner), jammed);
    if (independent && !site.inside(outside).open().isCoincident(inner)) {
      return Double.POSITIVE_INFINITY; // the copies would depend on each other across iterations
    }
    return Cycles.perInstance(site.motion(statement, inner, loops), independent, motions, true);
  }
}
