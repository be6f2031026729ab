package dev.polyhedra.testkit;

import dev.polyhedra.testkit.Model.Dependence;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One run of a transformed program at one size, and the faults that it shows. */
record Outcome(Model model, int n, Trace trace) {
  static Outcome of(Model model, int n, Execution execution) {
    Trace trace = new Trace();
    execution.run(n, trace);
    return new Outcome(model, n, trace);
  }

  /** Returns an instance that belongs to no statement. The other questions assume there is none. */
  Optional<String> unknownInstance() {
    return trace.forwards().stream()
        .filter(instance -> !model.canRun(instance))
        .findFirst()
        .map(instance -> instance + " runs, but no statement has that name and depth");
  }

  Optional<String> miscountedInstance() {
    Set<Instance> expected = new HashSet<>(model.instances(n));
    Set<Instance> seen = new HashSet<>();
    for (Instance instance : trace.forwards()) {
      if (!expected.contains(instance)) {
        return Optional.of(instance + " runs, but not in the original");
      }
      if (!seen.add(instance)) {
        return Optional.of(instance + " runs more than once");
      }
    }
    return model.instances(n).stream()
        .filter(instance -> !seen.contains(instance))
        .findFirst()
        .map(instance -> instance + " never runs");
  }

  Optional<String> brokenDependence() {
    Order forwards = new Order(trace.forwards());
    Order backwards = new Order(trace.backwards());
    for (Dependence dependence : model.dependences(n)) {
      boolean one = forwards.breaks(dependence);
      boolean other = backwards.breaks(dependence);
      if (one || other) {
        String verb = one && other ? " runs before " : " races with ";
        return Optional.of(
            dependence.target()
                + verb
                + dependence.source()
                + ", despite their "
                + dependence.kind()
                + " dependence on "
                + dependence.cell());
      }
    }
    return Optional.empty();
  }

  /** Returns why values differ, if they do. */
  Optional<String> causeOfDifferences() {
    return differences().isEmpty()
        ? Optional.empty()
        : miscountedInstance().or(this::brokenDependence);
  }

  /** Returns a line for each cell that ends with another value than in the original. */
  List<String> differences() {
    List<String> inOrder = differences(model, n, model.values(n, trace.forwards()));
    return inOrder.isEmpty()
        ? differences(model, n, model.values(n, trace.backwards())).stream()
            .map(line -> line + " (if parallel loops run backwards)")
            .toList()
        : inOrder;
  }

  /** The same for given values. A cell that has none is as it was at the start. */
  static List<String> differences(Model model, int n, Map<Cell, Integer> actual) {
    Map<Cell, Integer> expected = model.values(n, model.instances(n));
    Set<Cell> cells = new LinkedHashSet<>(expected.keySet());
    cells.addAll(actual.keySet());
    return cells.stream()
        .filter(cell -> valueOf(cell, actual) != valueOf(cell, expected))
        .map(cell -> cell + " is " + valueOf(cell, actual) + ", not " + valueOf(cell, expected))
        .toList();
  }

  private static long valueOf(Cell cell, Map<Cell, Integer> memory) {
    return Integer.toUnsignedLong(memory.getOrDefault(cell, cell.initialValue()));
  }

  /** When each instance first and last runs. One that never runs breaks no dependence. */
  private static final class Order {
    private final Map<Instance, Integer> first = new HashMap<>();
    private final Map<Instance, Integer> last = new HashMap<>();

    Order(List<Instance> instances) {
      for (int time = 0; time < instances.size(); time++) {
        first.putIfAbsent(instances.get(time), time);
        last.put(instances.get(time), time);
      }
    }

    boolean breaks(Dependence dependence) {
      return last.getOrDefault(dependence.source(), -1)
          > first.getOrDefault(dependence.target(), Integer.MAX_VALUE);
    }
  }
}
