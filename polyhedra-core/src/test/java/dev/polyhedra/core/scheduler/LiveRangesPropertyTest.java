package dev.polyhedra.core.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.dependence.Program;
import dev.polyhedra.core.dependence.Program.Instance;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Schedules random programs with only their flow dependences binding, runs them with the loops of
 * each band in both orders, and compares what each read sees.
 */
class LiveRangesPropertyTest {
  private static final int N = 4;
  private static final IntegerSet ANY = IntegerSet.universe(Tuple.NONE);

  @Test
  void everyReadSeesTheSameWriteInAnyOrderOfABand() {
    Random random = new Random(11);
    int reordered = 0;
    for (int trial = 0; trial < 40; trial++) {
      Program program = program(random);
      Schedule schedule = Scheduler.schedule(problem(program));
      List<Instance> original = program.trace(N);
      for (boolean isPermuted : List.of(false, true)) {
        List<Instance> trace = new ArrayList<>(original);
        trace.sort(
            (a, b) -> Arrays.compare(time(schedule, a, isPermuted), time(schedule, b, isPermuted)));
        assertThat(sources(trace))
            .as("%s%s", program, schedule)
            .containsAllEntriesOf(sources(original));
        reordered += writers(trace).equals(writers(original)) ? 0 : 1;
      }
    }
    assertThat(reordered).as("runs that change the order of the writes to an element").isPositive();
  }

  /**
   * Returns a nest whose statements pass values through temporaries, mostly within one iteration.
   */
  private static Program program(Random random) {
    StringBuilder text = new StringBuilder("for i 0 n-1\n  for j 0 n-1\n");
    int statements = 0;
    do {
      String temporary = pick(random, "x[]", "x[]", "y[]", "v[j]", "v[i]");
      String near = pick(random, "A[i,j]", "A[i-1,j]", "A[i,j-1]", "A[i-1,j+1]", "B[j,i]", "v[j]");
      text.append(pick(random, "    ", "    ", "    ", "    if j-1\n      ", "    even j\n      "));
      text.append("S" + statements++ + ": " + temporary + " = " + near + "\n");
      if (random.nextInt(3) == 0) {
        text.append(
            "    for k 0 j\n      S"
                + statements++
                + ": "
                + temporary
                + " = "
                + temporary
                + " B[i,k]\n");
      }
      text.append(
          "    S"
              + statements++
              + ": "
              + pick(random, "A[i,j]", "B[i,j]", "C[i,j]")
              + " = "
              + temporary
              + "\n");
    } while (statements < 4 && random.nextBoolean());
    text.append(pick(random, "", "", "  T: D[i] = x[]", "T: D[0] = x[]"));
    return new Program(text.toString());
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** A reuse is any later write to an element that an instance reads or writes. */
  private static SchedulingProblem problem(Program program) {
    UnionMap flow =
        UnionMap.of(program.dependences(ANY).flow().stream().map(d -> d.pairs()).toList());
    UnionMap time = program.original().toMap();
    UnionMap later = time.lexLess(time);
    UnionMap writes = program.mustWrites();
    UnionMap reuses = program.reads().union(writes).apply(writes.reverse()).intersect(later);
    // The rule protects live ranges. A temporary that nobody reads has none, so it keeps its place.
    UnionSet unread = writes.domain().subtract(flow.domain());
    UnionMap validity =
        flow.union(reuses.intersectDomain(unread).intersect(writes.apply(writes.reverse())))
            .union(reuses.intersectRange(unread));
    return new SchedulingProblem(
        program.original().domain(), ANY, validity, flow, flow, flow, reuses);
  }

  private static long[] time(Schedule schedule, Instance instance, boolean isPermuted) {
    LongStream.Builder time = LongStream.builder();
    Function<Filter, Boolean> passes =
        f ->
            f.instances().sets().stream()
                .anyMatch(s -> s.tuple().name().equals(instance.statement()));
    for (ScheduleNode node = schedule.root(); ; ) {
      if (node instanceof Band band) {
        List<Member> members = new ArrayList<>(band.members());
        if (isPermuted) {
          Collections.reverse(members);
        }
        for (Member member : members) {
          time.add(Program.evaluate(member.value(instance.statement()), instance.point(), N));
        }
        node = band.child();
      } else if (node instanceof Sequence sequence) {
        int position = sequence.children().stream().map(passes).toList().indexOf(true);
        time.add(position);
        node = sequence.children().get(position).child();
      } else {
        return time.build().toArray();
      }
    }
  }

  /** Returns the write that each read sees, if it sees one. */
  private static Map<String, Instance> sources(List<Instance> trace) {
    Map<String, Instance> memory = new HashMap<>();
    Map<String, Instance> sources = new HashMap<>();
    for (Instance instance : trace) {
      for (String element : instance.reads()) {
        sources.compute(instance + " reads " + element, (read, none) -> memory.get(element));
      }
      instance.mustWrites().forEach(element -> memory.put(element, instance));
    }
    return sources;
  }

  private static Map<String, List<Instance>> writers(List<Instance> trace) {
    Map<String, List<Instance>> writers = new HashMap<>();
    for (Instance instance : trace) {
      for (String element : instance.mustWrites()) {
        writers.computeIfAbsent(element, key -> new ArrayList<>()).add(instance);
      }
    }
    return writers;
  }
}
