package dev.polyhedra.testkit;

import dev.polyhedra.testkit.Node.Assignment;
import dev.polyhedra.testkit.Node.Loop;
import dev.polyhedra.testkit.Node.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** What a generated program means, found by running it in plain Java. No set is involved. */
final class Model {
  private final Map<String, Statement> statements = new LinkedHashMap<>();
  private final List<List<Instance>> instancesBySize = new ArrayList<>();

  /**
   * An assignment in its place.
   *
   * @param positions where it, or the loop around it, stands in each block from the outermost on
   */
  record Statement(int number, Assignment assignment, List<Loop> loops, List<Integer> positions) {
    String name() {
      return "S" + number;
    }

    /** Returns what the assignment adds to its reads, so that no two instances store the same. */
    Linear stamp() {
      return new Linear(List.of(0, 1, 10, 100).subList(0, loops.size() + 1), 1 + 1000 * number);
    }

    /** Odd factors lose no bit modulo 2^32, so a wrong value stays wrong downstream. */
    static int factor(int read) {
      return 3 + 2 * read;
    }
  }

  /** Two instances that use a cell, at least one by writing, with no write between them. */
  record Dependence(String kind, Instance source, Instance target, Cell cell) {}

  Model(List<Node> roots) {
    collect(roots, List.of(), List.of());
    for (long n = 0; n <= ProgramSample.MAX_SIZE; n++) {
      List<Instance> instances = new ArrayList<>();
      run(roots, new long[] {n}, 0, instances);
      instancesBySize.add(instances);
    }
  }

  List<Statement> statements() {
    return List.copyOf(statements.values());
  }

  Statement statement(Instance instance) {
    Statement statement = statements.get(instance.statement());
    if (statement == null) {
      throw new IllegalArgumentException("there is no statement " + instance.statement());
    }
    return statement;
  }

  /** Returns whether a statement has the instance's name and its number of counters. */
  boolean canRun(Instance instance) {
    Statement statement = statements.get(instance.statement());
    return statement != null && statement.loops().size() == instance.counters().size();
  }

  /** Returns the instances in their original order. */
  List<Instance> instances(int n) {
    return instancesBySize.get(n);
  }

  boolean runsEveryStatement() {
    Set<String> run = new HashSet<>();
    instances(ProgramSample.MAX_SIZE).forEach(instance -> run.add(instance.statement()));
    return run.size() == statements.size();
  }

  /** Returns the dependences. All other conflicts follow from them by transitivity. */
  List<Dependence> dependences(int n) {
    List<Dependence> all = new ArrayList<>();
    Map<Cell, Instance> writers = new HashMap<>();
    Map<Cell, List<Instance>> readers = new HashMap<>();
    for (Instance instance : instances(n)) {
      Assignment assignment = statement(instance).assignment();
      long[] variables = instance.variables(n);
      for (Reference read : assignment.reads()) {
        Cell cell = Cell.of(read, variables);
        Instance writer = writers.get(cell);
        if (writer != null) {
          all.add(new Dependence("flow", writer, instance, cell));
        }
        readers.computeIfAbsent(cell, unused -> new ArrayList<>()).add(instance);
      }
      Cell cell = Cell.of(assignment.write(), variables);
      for (Instance reader : readers.getOrDefault(cell, List.of())) {
        if (!reader.equals(instance)) {
          all.add(new Dependence("anti", reader, instance, cell));
        }
      }
      readers.remove(cell);
      Instance writer = writers.put(cell, instance);
      if (writer != null) {
        all.add(new Dependence("output", writer, instance, cell));
      }
    }
    return all;
  }

  /** Runs instances in some order, and returns the last value of each cell that they write. */
  Map<Cell, Integer> values(int n, List<Instance> order) {
    Map<Cell, Integer> memory = new LinkedHashMap<>();
    for (Instance instance : order) {
      Statement statement = statement(instance);
      long[] variables = instance.variables(n);
      List<Reference> reads = statement.assignment().reads();
      int value = (int) statement.stamp().at(variables);
      for (int r = 0; r < reads.size(); r++) {
        Cell cell = Cell.of(reads.get(r), variables);
        value += Statement.factor(r) * memory.getOrDefault(cell, cell.initialValue());
      }
      memory.put(Cell.of(statement.assignment().write(), variables), value);
    }
    return memory;
  }

  private void collect(List<Node> block, List<Loop> loops, List<Integer> positions) {
    for (int at = 0; at < block.size(); at++) {
      List<Integer> here = Samples.append(positions, at);
      if (block.get(at) instanceof Loop loop) {
        collect(loop.body(), Samples.append(loops, loop), here);
      } else {
        var statement = new Statement(statements.size(), (Assignment) block.get(at), loops, here);
        statements.put(statement.name(), statement);
      }
    }
  }

  private static void run(List<Node> block, long[] variables, int first, List<Instance> out) {
    int number = first;
    for (Node node : block) {
      if (node instanceof Loop loop) {
        long lower = loop.lower().at(variables);
        long upper = loop.upper().at(variables);
        long[] inner = Arrays.copyOf(variables, variables.length + 1);
        for (long trip = 0; trip < upper - lower; trip++) {
          inner[variables.length] = loop.down() ? upper - 1 - trip : lower + trip;
          run(loop.body(), inner, number, out);
        }
      } else if (((Assignment) node).guards().stream().allMatch(guard -> guard.holds(variables))) {
        out.add(Instance.of("S" + number, Arrays.copyOfRange(variables, 1, variables.length)));
      }
      number += count(node);
    }
  }

  private static int count(Node node) {
    return node instanceof Loop loop ? loop.body().stream().mapToInt(Model::count).sum() : 1;
  }

  static IntStream sizes() {
    return IntStream.rangeClosed(0, ProgramSample.MAX_SIZE);
  }
}
