package dev.polyhedra.core.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.polyhedra.core.arith.Fractions;
import dev.polyhedra.core.arith.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import org.ojalgo.optimisation.Expression;
import org.ojalgo.optimisation.ExpressionsBasedModel;
import org.ojalgo.optimisation.Optimisation;

/** The simplex beside ojAlgo's, on random polytopes in the cube from 0 to 6. */
@PropertyDefaults(tries = 200)
class TableauTest {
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
}
