package dev.polyhedra.core.loops;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.loops.LoopRunner.Call;
import dev.polyhedra.core.loops.LoopRunner.Step;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.sets.IntegerSet;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** What a tree means for given parameters, found by sending each instance down it on its own. */
final class Enumeration {
  /** One coordinate of an instance's time, and how the loop along it may run. */
  private record Tick(long value, Execution execution) {}

  private final Map<String, Long> parameters;
  private final Map<Call, List<Tick>> times = new HashMap<>();
  private final Map<IntegerSet, IntegerSet> fixed = new HashMap<>();

  private Enumeration(Schedule schedule, Map<String, Long> parameters) {
    this.parameters = parameters;
    for (IntegerSet set : schedule.domain().sets()) {
      for (List<Long> point : fix(set).points()) {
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
    for (Step step : runner.steps()) {
      List<Tick> now = waiting.remove(step.call());
      assertNotNull(now, () -> step + " is repeated or not scheduled" + story.get());
      int k = 0;
      while (k < before.size() && before.get(k).equals(now.get(k))) {
        k++;
      }
      boolean isTie = k == before.size();
      assertTrue(
          isTie || before.get(k).value < now.get(k).value, () -> step + " is late" + story.get());
      if (step.loop() != Execution.SERIAL) {
        assertEquals(isTie ? Execution.SERIAL : now.get(k).execution, step.loop(), story);
      }
      before = now;
    }
    assertEquals(Set.of(), waiting.keySet(), () -> "instances are missed" + story.get());
    BigInteger bound = Magnitude.of(loops, name -> BigInteger.valueOf(parameters.get(name)).abs());
    assertTrue(bound.compareTo(BigInteger.valueOf(runner.largest())) >= 0, story);
    return runner.steps().size();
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
      descend(tiles.child(), call, time);
    } else {
      times.put(call, time);
    }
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
