package dev.polyhedra.benchmarks.micro;

import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.relation.Lexicographic;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Space;
import dev.polyhedra.core.solver.FourierMotzkin;
import dev.polyhedra.core.solver.Polyhedron;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** The solver's integer algorithms, each on seeded problems of the kind that it meets. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 5, time = 2)
@Measurement(iterations = 5, time = 1)
@OperationsPerInvocation(Solver.PROBLEMS)
public class Solver {
  static final int PROBLEMS = 16;
  private static final List<String> PARAMETERS = List.of("m", "n");
  private static final int FIRST = 1 + PARAMETERS.size();

  /** The number of dimensions. */
  @Param({"4", "8", "12"})
  public int variables;

  // Only rows are kept, since a polyhedron remembers what is found out about it.
  private final List<List<Row>> nests = new ArrayList<>();
  private final List<List<Row>> slabs = new ArrayList<>();

  /** Makes the problems. */
  @Setup
  public void generate() {
    Random random = new Random(variables);
    for (int i = 0; i < PROBLEMS; i++) {
      nests.add(nest(random));
      slabs.add(slab(random));
    }
  }

  /**
   * Returns the domain of a nest in which each loop runs from 0 to a parameter, and stays within
   * some distance of a multiple of an outer counter, as after skewing and tiling.
   */
  private List<Row> nest(Random random) {
    List<Row> rows = new ArrayList<>();
    for (int depth = 0; depth < variables; depth++) {
      Row counter = Row.unit(FIRST + depth);
      Row parameter = Row.unit(1 + random.nextInt(PARAMETERS.size()));
      rows.add(counter);
      rows.add(Row.combine(1, parameter, -1, counter));
      Row anchor = depth == 0 ? parameter : Row.unit(FIRST + random.nextInt(depth));
      Row distance = Row.combine(depth == 0 ? 2 : 1, counter, -1 - random.nextInt(4) / 3, anchor);
      rows.add(distance.plus(random.nextInt(8)));
      rows.add(distance.negate().plus(random.nextInt(32)));
    }
    return rows;
  }

  /** Returns the points of a box near two planes, which meet at a fractional point inside it. */
  private List<Row> slab(Random random) {
    List<Row> rows = new ArrayList<>();
    for (int column = 1; column <= variables; column++) {
      rows.add(Row.unit(column));
      rows.add(Row.unit(column).negate().plus(5));
    }
    for (int planes = 0; planes < 2; planes++) {
      long[] form = random.longs(1 + variables, -20, 21).toArray();
      form[0] = -5 * Arrays.stream(form).skip(1).sum() / 2;
      rows.add(Row.of(form).plus(1));
      rows.add(Row.of(form).negate().plus(1));
    }
    return rows;
  }

  private static Polyhedron fresh(int width, List<Row> rows) {
    return new Polyhedron(width, new ArrayList<>(), new ArrayList<>(rows));
  }

  /** Projects the outer half of the dimensions out, over the rationals. */
  @Benchmark
  public void fourierMotzkin(Blackhole results) {
    for (List<Row> rows : nests) {
      Polyhedron domain = fresh(FIRST + variables, rows);
      results.consume(FourierMotzkin.shadow(domain, FIRST, FIRST + variables / 2));
    }
  }

  /** Decides whether there is an integer point. There always is a rational one. */
  @Benchmark
  public void integerFeasibility(Blackhole results) {
    for (List<Row> rows : slabs) {
      results.consume(fresh(1 + variables, rows).isEmpty());
    }
  }

  /** Finds the first point as a function of the parameters. */
  @Benchmark
  public void lexmin(Blackhole results) {
    Space space = new Space(PARAMETERS, Tuple.NONE, Tuple.anonymous(variables));
    for (List<Row> rows : nests) {
      Relation domain = new Relation(space, List.of(fresh(space.width(), rows)));
      results.consume(Lexicographic.MIN.of(domain));
    }
  }
}
