package dev.polyhedra.core.loops;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.loops.LoopRunner.Call;
import dev.polyhedra.core.loops.LoopRunner.Step;
import dev.polyhedra.core.loops.generator.LoopGenerator;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.LoopKind;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.Point;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** What a tree means for given parameters, found by sending each instance down it on its own. */
final class Enumeration {
  /**
   * One coordinate of an instance's time, and how the loop along it may run.
   *
   * @param isFree whether instances that first differ here may run in any order
   */
  private record Tick(long value, Execution execution, boolean isFree) {
    Tick(long value, Execution execution) {
      this(value, execution, false);
    }
  }

  private final Map<String, Long> parameters;
  private final Map<Call, List<Tick>> times = new HashMap<>();
  private final Map<IntegerSet, IntegerSet> fixed = new HashMap<>();

  private Enumeration(Schedule schedule, Map<String, Long> parameters) {
    this.parameters = parameters;
    for (IntegerSet set : schedule.domain().sets()) {
      for (List<Long> point : fix(set).points().map(Point::toLongs).toList()) {
        descend(schedule.root(), new Call(set.tuple().name(), point), List.of());
      }
    }
  }

  /**
   * Asserts that the loops run each instance of the schedule once and in order, that they are
   * parallel only along members that say so, and that they stay within their {@link Magnitude}.
   * Returns the number of instances.
   */
  static int check(Schedule schedule, LoopNode loops, Map<String, Long> parameters) {
    Map<Call, List<Tick>> waiting = new Enumeration(schedule, parameters).times;
    LoopRunner runner = new LoopRunner(loops, parameters);
    Supplier<String> story = () -> " at " + parameters + " for\n" + schedule + loops;
    List<Tick> before = List.of();
    Map<List<Tick>, List<Tick>> latest = new HashMap<>(); // overall, and in each free iteration
    for (Step step : runner.steps()) {
      List<Tick> now = waiting.remove(step.call());
      assertNotNull(now, () -> step + " is repeated or not scheduled" + story.get());
      for (int length = 0; length <= now.size(); length++) {
        if (length == 0 || now.get(length - 1).isFree) {
          List<Tick> last = latest.put(now.subList(0, length), now);
          assertTrue(last == null || mayFollow(last, now), () -> step + " is late" + story.get());
        }
      }
      int k = firstDifference(before, now);
      if (step.loop() != Execution.SERIAL) {
        assertTrue(k < before.size(), story);
        // Once a free loop has moved inwards, the loops that it has passed may step first.
        int end = now.get(k).isFree ? now.size() : k + 1;
        assertTrue(now.subList(k, end).stream().anyMatch(t -> t.execution == step.loop()), story);
      }
      before = now;
    }
    assertEquals(Set.of(), waiting.keySet(), () -> "instances are missed" + story.get());
    BigInteger bound = Magnitude.of(loops, name -> BigInteger.valueOf(parameters.get(name)).abs());
    assertTrue(bound.compareTo(BigInteger.valueOf(runner.largest())) >= 0, story);
    return runner.steps().size();
  }

  private static boolean mayFollow(List<Tick> before, List<Tick> now) {
    int k = firstDifference(before, now);
    return k == before.size() || now.get(k).isFree || before.get(k).value < now.get(k).value;
  }

  private static int firstDifference(List<Tick> before, List<Tick> now) {
    int k = 0;
    while (k < before.size() && before.get(k).equals(now.get(k))) {
      k++;
    }
    return k;
  }

  /** Generates loops, and checks them for some values of {@code n}, {@code m} and {@code s}. */
  static LoopNode checkedLoops(Schedule schedule) {
    LoopNode loops = LoopGenerator.generate(schedule, IntegerSet.universe(Tuple.NONE));
    long[][] samples = {{-1, 3, 2}, {0, 0, 1}, {1, -2, 3}, {3, 4, 20}, {7, 5, 2}, {4, 8, 3}};
    for (long[] values : samples) {
      check(schedule, loops, Map.of("n", values[0], "m", values[1], "s", values[2]));
    }
    return loops;
  }

  private IntegerSet fix(IntegerSet set) {
    for (String name : set.parameters()) {
      set = set.fix(name, parameters.get(name));
    }
    return set;
  }

  private void descend(ScheduleNode node, Call call, List<Tick> above) {
    List<Tick> time = new ArrayList<>(above);
    if (node instanceof Sequence sequence) {
      time.add(new Tick(0, Execution.SERIAL));
      for (int k = 0; k < sequence.children().size(); k++) {
        time.set(above.size(), new Tick(k, Execution.SERIAL));
        descend(sequence.children().get(k), call, time);
      }
    } else if (node instanceof Filter filter) {
      IntegerSet set = filter.instances().in(Tuple.of(call.statement(), call.point().size()));
      long[] point = call.point().stream().mapToLong(Long::longValue).toArray();
      if (!set.isPlainlyEmpty() && fixed.computeIfAbsent(set, this::fix).contains(point)) {
        descend(filter.child(), call, time);
      }
    } else if (node instanceof Mark mark) {
      descend(mark.child(), call, time);
    } else if (node instanceof Band band) {
      band.members().forEach(m -> time.add(new Tick(value(m, call), m.execution())));
      descend(band.child(), call, time);
    } else if (node instanceof Tiles tiles) {
      time.addAll(tile(tiles, call));
      descend(tiles.isolateFull() ? pointLoops(tiles, call, time) : tiles.child(), call, time);
    } else {
      times.put(call, time);
    }
  }

  /**
   * Adds the ticks of the bands right below a tile, and returns the node after them. A vector loop
   * just outside of the first unrolled one may move, so it orders nothing.
   */
  private ScheduleNode pointLoops(Tiles tiles, Call call, List<Tick> time) {
    List<Member> members = new ArrayList<>();
    ScheduleNode node = tiles.child();
    for (; node instanceof Band band; node = band.child()) {
      members.addAll(band.members());
    }
    int unrolled = members.stream().map(Member::kind).toList().indexOf(LoopKind.UNROLL);
    for (int k = 0; k < members.size(); k++) {
      Execution execution = members.get(k).execution();
      boolean isFree = k == unrolled - 1 && execution == Execution.VECTOR;
      time.add(new Tick(value(members.get(k), call), execution, isFree));
    }
    return node;
  }

  private List<Tick> tile(Tiles tiles, Call call) {
    List<Tick> time = new ArrayList<>();
    for (int k = 0; k < tiles.members().size(); k++) {
      Member member = tiles.members().get(k);
      TileSize size = tiles.sizes().get(k);
      long width =
          size instanceof TileSize.Constant c ? c.value() : parameters.get(size.toString());
      time.add(new Tick(Math.floorDiv(value(member, call), width), member.execution()));
    }
    if (tiles.wavefront()) {
      long row = time.get(0).value;
      time.set(0, new Tick(row + time.get(1).value, Execution.SERIAL));
      time.set(1, new Tick(row, Execution.THREADS));
    }
    return time;
  }

  private long value(Member member, Call call) {
    return member
        .value(call.statement())
        .evaluate(
            atom ->
                BigInteger.valueOf(
                    atom instanceof Atom.Dimension d
                        ? call.point().get(d.position())
                        : parameters.get(atom.toString())))
        .longValueExact();
  }
}
