package dev.polyhedra.core.legality;

import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.dependence.Program;
import dev.polyhedra.core.dependence.Program.Instance;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import java.util.List;
import java.util.Optional;

/** Judges a tree of bands and sequences by trying it on every two instances that conflict. */
public final class Simulation {
  private Simulation() {}

  /** Returns the first fault at one value of the parameter, if there is any. */
  public static Optional<String> fault(Program program, ScheduleNode root, long n) {
    List<Instance> trace = program.trace(n);
    for (int second = 0; second < trace.size(); second++) {
      for (Instance first : trace.subList(0, second)) {
        if (first.conflictsWith(trace.get(second)) && !orders(root, first, trace.get(second), n)) {
          return Optional.of(first + " before " + trace.get(second) + " at n = " + n);
        }
      }
    }
    return Optional.empty();
  }

  /** Returns whether the first instance runs first, in every order that the flags allow. */
  private static boolean orders(ScheduleNode node, Instance first, Instance second, long n) {
    if (node instanceof Sequence sequence) {
      int from = position(sequence, first);
      int to = position(sequence, second);
      return from < to
          || (from == to && orders(sequence.children().get(to).child(), first, second, n));
    }
    if (!(node instanceof Band band)) {
      return false;
    }
    boolean isCarried = false;
    for (Member member : band.members()) {
      long distance = value(member, second, n) - value(member, first, n);
      if ((band.permutable() || !isCarried)
          && (distance < 0 || (distance > 0 && member.coincident()))) {
        return false;
      }
      isCarried |= distance > 0;
    }
    return isCarried || orders(band.child(), first, second, n);
  }

  private static long value(Member member, Instance instance, long n) {
    return Program.evaluate(member.value(instance.statement()), instance.point(), n);
  }

  private static int position(Sequence sequence, Instance instance) {
    Tuple tuple = Tuple.of(instance.statement(), instance.point().size());
    int position = 0;
    while (sequence.children().get(position).instances().in(tuple).isPlainlyEmpty()) {
      position++;
    }
    return position;
  }
}
