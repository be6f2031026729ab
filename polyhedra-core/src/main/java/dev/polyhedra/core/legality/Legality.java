package dev.polyhedra.core.legality;

import dev.polyhedra.core.dependence.Dependence;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.sets.IntegerSet;

/**
 * Checks a schedule against the dependences, with operations on sets alone. It shares no code with
 * what builds schedules, and believes none of a tree's flags.
 */
public final class Legality {
  private Legality() {}

  /**
   * Confirms, for all parameter values in the context, that the schedule runs each instance of the
   * original once; that it runs the source of every dependence before the target; that permutable
   * and tiled bands are permutable; and that no coincident, threaded or vector loop carries a
   * dependence. The answer holds for every value of a symbolic tile size.
   *
   * @throws LegalityException if not
   */
  public static void check(Schedule schedule, Dependences dependences, IntegerSet context) {
    new InstanceCheck(context).check(schedule, dependences.original().domain());
    for (Dependence dependence : dependences.all()) {
      new OrderCheck(dependence, context).check(schedule.root(), dependence.pairs());
    }
  }
}
