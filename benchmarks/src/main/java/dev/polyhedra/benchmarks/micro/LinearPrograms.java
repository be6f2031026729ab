package dev.polyhedra.benchmarks.micro;

import dev.polyhedra.core.arith.Fractions;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.solver.Polyhedron;
import dev.polyhedra.core.solver.Tableau;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.optim.linear.LinearConstraint;
import org.apache.commons.math3.optim.linear.LinearConstraintSet;
import org.apache.commons.math3.optim.linear.LinearObjectiveFunction;
import org.apache.commons.math3.optim.linear.NonNegativeConstraint;
import org.apache.commons.math3.optim.linear.Relationship;
import org.apache.commons.math3.optim.linear.SimplexSolver;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.ojalgo.optimisation.linear.LinearSolver;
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

/**
 * The exact simplex method beside two in floating point. Each maximises {@code c*x} where {@code Ax
 * <= b} and {@code x >= 0}, starting from the same arrays, and returns the sum of the optima.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 5, time = 2)
@Measurement(iterations = 5, time = 1)
@OperationsPerInvocation(Solver.PROBLEMS)
public class LinearPrograms {
  static {
    System.setProperty("shut.up.ojAlgo", "true"); // or it prints a banner
  }

  /** Every number is a small integer. */
  @SuppressWarnings("ArrayRecordComponent") // never compared, never changed
  private record Problem(double[] c, double[][] a, double[] b) {}

  /** The number of variables. There are twice as many rows. */
  @Param({"5", "10", "20"})
  public int variables;

  private final List<Problem> problems = new ArrayList<>();

  /** Makes the problems, and checks that the solvers agree on each. */
  @Setup
  public void generate() {
    Random random = new Random(variables);
    for (int i = 0; i < Solver.PROBLEMS; i++) {
      double[][] a = new double[2 * variables][];
      // The first row is positive, so that there is an optimum.
      Arrays.setAll(a, row -> numbers(random, variables, row == 0 ? 1 : -3, 10));
      Problem problem =
          new Problem(numbers(random, variables, 1, 10), a, numbers(random, a.length, 50, 100));
      double exact = byPolyhedra(problem);
      for (double other : new double[] {byCommonsMath(problem), byOjAlgo(problem)}) {
        if (!(Math.abs(other - exact) <= 1e-6 * exact)) {
          throw new IllegalStateException("the optima " + exact + " and " + other + " differ");
        }
      }
      problems.add(problem);
    }
  }

  private static double[] numbers(Random random, int count, int from, int to) {
    return random.ints(count, from, to).asDoubleStream().toArray();
  }

  /** Polyhedra's tableau. */
  @Benchmark
  public double polyhedra() {
    return sum(LinearPrograms::byPolyhedra);
  }

  /** Commons Math's {@code SimplexSolver}. */
  @Benchmark
  public double commonsMath() {
    return sum(LinearPrograms::byCommonsMath);
  }

  /** ojAlgo's {@code LinearSolver}, without the cost of its modelling layer. */
  @Benchmark
  public double ojAlgo() {
    return sum(LinearPrograms::byOjAlgo);
  }

  private double sum(ToDoubleFunction<Problem> solver) {
    double sum = 0;
    for (Problem problem : problems) {
      sum += solver.applyAsDouble(problem);
    }
    return sum;
  }

  private static double byPolyhedra(Problem problem) {
    List<Row> rows = new ArrayList<>();
    for (int column = 1; column <= problem.c.length; column++) {
      rows.add(Row.unit(column));
    }
    for (int i = 0; i < problem.b.length; i++) {
      rows.add(form(problem.b[i], -1, problem.a[i]));
    }
    Tableau tableau = new Tableau(new Polyhedron(1 + problem.c.length, List.of(), rows));
    Row optimum = Objects.requireNonNull(tableau.maximum(form(0, 1, problem.c)));
    return optimum.get(Fractions.CONSTANT).doubleValue()
        / optimum.get(Fractions.DENOMINATOR).doubleValue();
  }

  private static Row form(double constant, int sign, double[] coefficients) {
    long[] entries = new long[1 + coefficients.length];
    Arrays.setAll(entries, i -> (long) (i == 0 ? constant : sign * coefficients[i - 1]));
    return Row.of(entries);
  }

  private static double byCommonsMath(Problem problem) {
    List<LinearConstraint> rows = new ArrayList<>();
    for (int i = 0; i < problem.b.length; i++) {
      rows.add(new LinearConstraint(problem.a[i], Relationship.LEQ, problem.b[i]));
    }
    return new SimplexSolver()
        .optimize(
            new LinearObjectiveFunction(problem.c, 0),
            new LinearConstraintSet(rows),
            GoalType.MAXIMIZE,
            new NonNegativeConstraint(true))
        .getValue();
  }

  private static double byOjAlgo(Problem problem) {
    double[] costs = new double[problem.c.length]; // it minimises
    Arrays.setAll(costs, i -> -problem.c[i]);
    LinearSolver.Builder builder = LinearSolver.newBuilder(costs).lower(0);
    for (int i = 0; i < problem.b.length; i++) {
      builder.inequality(problem.b[i], problem.a[i]);
    }
    return -builder.build().solve().getValue();
  }
}
