package dev.polyhedra.testkit;

import static java.util.stream.Collectors.joining;

import dev.polyhedra.testkit.Model.Statement;
import dev.polyhedra.testkit.Node.Loop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** When each instance runs after some moves. No two instances have the same time. */
final class Times implements Execution {
  private final Model model;
  private final List<List<Part>> byStatement = new ArrayList<>();

  private record Part(Linear sum, int divisor) {
    @Override
    public String toString() {
      return divisor == 1 ? sum.toString() : "floor(" + sum.grouped() + "/" + divisor + ")";
    }
  }

  Times(Model model, List<Move> moves) {
    this.model = model;
    List<Statement> statements = model.statements();
    int depth = statements.stream().mapToInt(s -> s.loops().size()).max().orElseThrow();
    for (Statement statement : statements) {
      List<Linear> time = original(statement, depth);
      List<Part> parts = new ArrayList<>();
      for (Move move : moves) {
        if (move.kind() == Move.Kind.TILE) {
          parts.add(new Part(time.get(move.loop(time)), move.tileSize()));
        } else if (move.statement() < 0
            || move.statement() % statements.size() == statement.number()) {
          move.apply(time);
        }
      }
      time.add(Linear.constant(statement.number()));
      time.forEach(sum -> parts.add(new Part(sum, 1)));
      byStatement.add(parts);
    }
    dropIdleParts();
  }

  boolean changesTheOrder() {
    int n = ProgramSample.MAX_SIZE;
    return !Outcome.of(model, n, this).trace().forwards().equals(model.instances(n));
  }

  boolean isLegal() {
    return Model.sizes().allMatch(n -> Outcome.of(model, n, this).brokenDependence().isEmpty());
  }

  @Override
  public void run(int n, Trace trace) {
    Map<Instance, long[]> times = new HashMap<>();
    for (Instance instance : model.instances(n)) {
      long[] variables = instance.variables(n);
      times.put(
          instance,
          byStatement.get(model.statement(instance).number()).stream()
              .mapToLong(part -> Math.floorDiv(part.sum().at(variables), part.divisor()))
              .toArray());
    }
    model.instances(n).stream()
        .sorted(Comparator.comparing(times::get, Arrays::compare))
        .forEachOrdered(trace::add);
  }

  /** Returns the times in isl's notation. */
  @Override
  public String toString() {
    return model.statements().stream()
        .map(
            s ->
                s.name()
                    + Samples.tuple(0, s.loops().size())
                    + " -> "
                    + byStatement.get(s.number()))
        .collect(joining("; ", "{ ", " }"));
  }

  private static List<Linear> original(Statement statement, int depth) {
    List<Linear> time = new ArrayList<>();
    List<Loop> loops = statement.loops();
    for (int level = 0; level <= depth; level++) {
      time.add(Linear.constant(level <= loops.size() ? statement.positions().get(level) : 0));
      if (level < loops.size()) {
        time.add(Linear.ZERO.plus(loops.get(level).down() ? -1 : 1, Linear.variable(level + 1)));
      } else if (level < depth) {
        time.add(Linear.ZERO);
      }
    }
    return time;
  }

  /** Removes what is the same constant for all statements. */
  private void dropIdleParts() {
    for (int at = byStatement.get(0).size() - 1; at >= 0; at--) {
      int column = at;
      Part part = byStatement.get(0).get(column);
      if (part.sum().factors().isEmpty()
          && byStatement.stream().allMatch(parts -> parts.get(column).equals(part))) {
        byStatement.forEach(parts -> parts.remove(column));
      }
    }
  }
}
