package dev.polyhedra.core.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.polyhedra.core.arith.Fractions;
import dev.polyhedra.core.arith.Row;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import org.ojalgo.optimisation.Expression;
import org.ojalgo.optimisation.ExpressionsBasedModel;
import org.ojalgo.optimisation.Optimisation;

/** The solver on random polytopes in the cube from 0 to 6. */
@PropertyDefaults(tries = 200)
class SolverTest {
  private static final int VARIABLES = 3;
  private static final int SIDE = 6;

  static {
    System.setProperty("shut.up.ojAlgo", "true");
  }

  private static List<long[]> constraints(Random random) {
    List<long[]> rows = new ArrayList<>();
    for (int v = 1; v <= VARIABLES; v++) {
      long[] lower = new long[VARIABLES + 1];
      long[] upper = new long[VARIABLES + 1];
      lower[v] = 1;
      upper[v] = -1;
      upper[0] = SIDE;
      rows.addAll(List.of(lower, upper));
    }
    for (int slab = 0; slab < 2; slab++) {
      long[] row = random.longs(VARIABLES + 1, -19, 20).toArray();
      long[] opposite = Arrays.stream(row).map(x -> -x).toArray();
      opposite[0] += 1 + random.nextInt(12);
      rows.addAll(List.of(row, opposite));
    }
    return rows;
  }

  private static Polyhedron polyhedron(List<long[]> rows) {
    return new Polyhedron(VARIABLES + 1, List.of(), rows.stream().map(Row::of).toList());
  }

  private static Optional<long[]> firstPoint(List<long[]> rows) {
    for (int code = 0; code < Math.pow(SIDE + 1, VARIABLES); code++) {
      long[] p = {
        code / (SIDE + 1) / (SIDE + 1), code / (SIDE + 1) % (SIDE + 1), code % (SIDE + 1)
      };
      if (rows.stream().allMatch(r -> r[0] + r[1] * p[0] + r[2] * p[1] + r[3] * p[2] >= 0)) {
        return Optional.of(p);
      }
    }
    return Optional.empty();
  }

  @Property(seed = "1")
  void theSimplexAgreesWithOjAlgo(@ForAll long seed) {
    Random random = new Random(seed);
    List<long[]> rows = constraints(random);
    long[] objective = random.longs(VARIABLES + 1, -5, 6).toArray();
    objective[0] = 0;
    ExpressionsBasedModel model = new ExpressionsBasedModel();
    for (int v = 1; v <= VARIABLES; v++) {
      model.addVariable().lower(0).weight(objective[v]);
    }
    for (long[] row : rows) {
      Expression expression = model.addExpression().lower(-row[0]);
      for (int v = 1; v <= VARIABLES; v++) {
        expression.set(v - 1, row[v]);
      }
    }
    Optimisation.Result expected = model.maximise();
    Tableau tableau = new Tableau(polyhedron(rows));
    assertThat(tableau.isEmpty()).isEqualTo(!expected.getState().isFeasible());
    if (!tableau.isEmpty()) {
      Row maximum = tableau.maximum(Row.of(objective));
      double value =
          maximum.get(Fractions.CONSTANT).doubleValue()
              / maximum.get(Fractions.DENOMINATOR).doubleValue();
      assertThat(value).isCloseTo(expected.getValue(), within(1e-6));
    }
  }

  @Property(seed = "2")
  void theIntegerProgramFindsTheFirstPoint(@ForAll long seed) {
    List<long[]> rows = constraints(new Random(seed));
    IntegerProgram program = new IntegerProgram(VARIABLES);
    rows.forEach(program::addInequality);
    assertThat(program.copy().lexMin().map(Arrays::toString))
        .isEqualTo(firstPoint(rows).map(Arrays::toString));
  }

  /** A unimodular map with huge entries, and a free direction, make branching hopeless. */
  @Property(seed = "3")
  void pointsAreFoundInThinAndUnboundedImages(@ForAll long seed) {
    Random random = new Random(seed);
    List<long[]> rows = constraints(random);
    Row[] values = new Row[VARIABLES + 2];
    Arrays.setAll(values, Row::unit);
    for (int shear = 0; shear < 6; shear++) {
      int target = 1 + shear % (VARIABLES + 1);
      int source = 1 + (shear + 1 + random.nextInt(VARIABLES)) % (VARIABLES + 1);
      values[target] =
          Row.combine(BigInteger.ONE, values[target], new BigInteger(30, random), values[source]);
    }
    Polyhedron prism =
        Polyhedron.universe(VARIABLES + 2)
            .and(polyhedron(rows))
            .and(Row.unit(VARIABLES + 1).plus(-1000));
    Polyhedron image = prism.compose(values);
    Row point = PointSearch.find(image);
    assertThat(image.isEmpty()).isEqualTo(firstPoint(rows).isEmpty()).isEqualTo(point == null);
    assertThat(point == null || image.contains(point)).isTrue();
  }

  @Property(seed = "4")
  void theBestVertexIsTheSimplexOptimum(@ForAll long seed) {
    Random random = new Random(seed);
    Polyhedron polytope = polyhedron(constraints(random));
    Row objective = Row.of(random.longs(VARIABLES + 1, -500, 500).toArray());
    Tableau tableau = new Tableau(polytope);
    Optional<Long> best =
        new DoubleDescription(polytope)
            .rays().stream()
                .map(
                    vertex ->
                        Math.floorDiv(objective.dot(vertex).longValue(), vertex.get(0).longValue()))
                .max(Long::compare);
    assertThat(best)
        .isEqualTo(
            tableau.isEmpty()
                ? Optional.empty()
                : Optional.of(tableau.integerMaximum(objective).longValue()));
  }
}
