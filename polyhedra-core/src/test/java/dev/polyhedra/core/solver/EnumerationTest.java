package dev.polyhedra.core.solver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.arith.Integers;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.solver.ParametricProgram.Solution;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each of the solver's algorithms against the listed points of small polytopes. */
class EnumerationTest {
  private final Random random = new Random(1);

  private Row form(Cube cube) {
    long[] form = new long[cube.polyhedron().width()];
    form[0] = random.nextInt(13) - 6;
    cube.columns().forEach(column -> form[column] = random.nextInt(7) - 3);
    return Row.of(form);
  }

  @Test
  void aPointIsFoundIfThereIsOne() {
    Cube.forEach(
        240,
        cube -> {
          Row point = PointSearch.find(cube.polyhedron());
          assertThat(cube.polyhedron().isEmpty())
              .isEqualTo(cube.points().isEmpty())
              .isEqualTo(point == null);
          assertThat(point == null || Cube.holds(cube.polyhedron(), point)).isTrue();
        });
  }

  @Test
  void maximaAndImplicationsAreThoseOfThePoints() {
    Cube.forEach(
        120,
        cube -> {
          Row form = form(cube);
          assertThat(PointSearch.maximum(cube.polyhedron(), form))
              .isEqualTo(
                  cube.points().stream()
                      .map(p -> Cube.value(form, p))
                      .max(BigInteger::compareTo)
                      .orElse(null));
          List<Row> known = cube.polyhedron().halfSpaces();
          for (Row row :
              List.of(form, known.get(0), known.get(1), known.get(known.size() - 1), Row.ZERO)) {
            Row claim = row.plus(random.nextInt(3) - 1);
            assertThat(cube.polyhedron().implies(claim))
                .isEqualTo(
                    cube.points().stream().allMatch(p -> Cube.value(claim, p).signum() >= 0));
          }
        });
  }

  /** A unimodular map with huge entries, and a free direction, make branching hopeless. */
  @Test
  void pointsAreFoundInThinAndUnboundedImages() {
    Cube.forEach(
        100,
        cube -> {
          int extra = cube.polyhedron().width();
          Row[] values = new Row[extra + 1];
          Arrays.setAll(values, Row::unit);
          for (int shear = 0; shear < 6; shear++) {
            int target = extra - shear % 4;
            int source = extra - (shear + 1 + random.nextInt(3)) % 4;
            values[target] =
                Row.combine(
                    1, values[target], random.nextInt(1 << (extra > 4 ? 3 : 12)), values[source]);
          }
          Polyhedron image =
              Polyhedron.universe(extra + 1)
                  .and(cube.polyhedron())
                  .and(Row.unit(extra).plus(-1000))
                  .compose(values);
          Row point = PointSearch.find(image);
          assertThat(image.isEmpty()).isEqualTo(cube.points().isEmpty()).isEqualTo(point == null);
          assertThat(point == null || Cube.holds(image, point)).isTrue();
        });
  }

  @Test
  void normalFormsKeepThePointsWithAWitness() {
    Cube.forEach(
        200,
        cube -> {
          int visible = 1 + random.nextInt(2);
          int firstLocal = cube.columns().get(visible);
          Polyhedron normal =
              random.nextBoolean()
                  ? Eliminator.simplify(cube.polyhedron(), firstLocal)
                  : Eliminator.insist(cube.polyhedron(), firstLocal);
          Polyhedron pruned = normal == null ? null : Redundancy.prune(normal, firstLocal);
          for (Row prefix : cube.window(visible)) {
            assertThat(
                    pruned != null
                        && !fix(pruned, cube.columns().subList(0, visible), prefix).isEmpty())
                .isEqualTo(cube.firstAbove(prefix, visible).isPresent());
          }
        });
  }

  private static Polyhedron fix(Polyhedron polyhedron, List<Integer> columns, Row point) {
    Polyhedron slice = polyhedron;
    for (int column : columns) {
      slice = slice.andZero(Row.unit(column).plus(-point.at(column)));
    }
    return slice;
  }

  /** Each stride is {@code a*x + b*y + c = d*e}, and both often have the same left side. */
  @Test
  void stridesKeepTheirPointsWhenTheyMerge() {
    for (int round = 0; round < 150; round++) {
      long[] first = {
        random.nextInt(6), random.nextInt(7) - 3, random.nextInt(3) - 1, -2 - random.nextInt(5), 0
      };
      long[] second = {
        random.nextInt(6), first[1] + random.nextInt(4) / 3, first[2], 0, 2 + random.nextInt(5)
      };
      Polyhedron normal =
          Eliminator.simplify(
              new Polyhedron(5, List.of(Row.of(first), Row.of(second)), List.of()), 3);
      for (long x = 0; x < 12; x++) {
        long y = random.nextInt(6);
        boolean expected =
            (first[0] + first[1] * x + first[2] * y) % first[3] == 0
                && (second[0] + second[1] * x + second[2] * y) % second[4] == 0;
        assertThat(normal != null && !fix(normal, List.of(1, 2), Row.of(1, x, y)).isEmpty())
            .isEqualTo(expected);
      }
    }
  }

  @Test
  void whatIsDroppedAsRedundantLetsNoPointIn() {
    Cube.forEach(
        80,
        cube -> {
          Polyhedron whole = cube.polyhedron();
          List<Row> rows = whole.inequalities();
          Polyhedron background =
              new Polyhedron(whole.width(), whole.equalities(), rows.subList(0, 6));
          List<Row> needed = Redundancy.needed(background, rows.subList(6, rows.size()));
          assertThat(
                  cube.window(3).stream()
                      .filter(p -> needed != null && Cube.holds(background.and(needed), p))
                      .toList())
              .isEqualTo(cube.points());
          Row loose = Row.combine(1, rows.get(0), 1, rows.get(2));
          assertThat(Redundancy.needed(background, List.of(loose))).isNullOrEmpty();
        });
  }

  @Test
  void aShadowHoldsEveryPointAndNotMuchElse() {
    Cube.forEach(
        80,
        cube -> {
          int first = cube.columns().get(1);
          Polyhedron shadow = FourierMotzkin.shadow(cube.polyhedron(), first, first + 2);
          assertThat(cube.points()).allMatch(point -> Cube.holds(shadow, point));
          if (shadow != null) {
            assertThat(shadow.halfSpaces()).allMatch(row -> row.last() < first);
            Row variable = Row.unit(first - 1);
            Tableau rational = new Tableau(cube.polyhedron());
            assertThat(PointSearch.maximum(shadow, variable))
                .matches(
                    most ->
                        most == null
                            ? cube.points().isEmpty()
                            : most.compareTo(rational.integerMaximum(variable)) <= 0);
          }
        });
  }

  @Test
  void theParametricMinimumIsTheFirstPointAboveEachValue() {
    Cube.forEach(
        160,
        cube -> {
          if (cube.polyhedron().halfSpaces().stream().anyMatch(row -> !row.leavesRoomFor(40))) {
            return; // the number of cuts can grow with the coefficients
          }
          int symbols = 1 + random.nextInt(2);
          int first = cube.columns().get(symbols);
          List<Solution> solutions =
              ParametricProgram.solve(new Region(first, List.of(), cube.polyhedron()));
          for (Row prefix : cube.window(symbols)) {
            List<Row> found = new ArrayList<>();
            for (Solution solution : solutions) {
              Row at = withFloors(prefix, solution.where());
              if (Cube.holds(solution.where().polyhedron(), at)) {
                found.add(withValues(prefix, first, solution, at));
              }
            }
            assertThat(found).isEqualTo(cube.firstAbove(prefix, symbols).stream().toList());
          }
        });
  }

  private static Row withFloors(Row symbols, Region region) {
    Row point = symbols;
    for (Row remainder : region.remainders()) {
      long floor =
          Math.floorDiv(
              Cube.value(remainder, point).longValueExact(), -remainder.at(remainder.last()));
      point = point.with(remainder.last(), BigInteger.valueOf(floor));
    }
    return point;
  }

  private static Row withValues(Row symbols, int first, Solution solution, Row at) {
    Row point = symbols;
    for (int k = 0; k < solution.values().size(); k++) {
      ParametricProgram.Value value = solution.values().get(k);
      point = point.with(first + k, Cube.value(value.numerator(), at).divide(value.divisor()));
    }
    return point;
  }

  @Test
  void parametricValuesStopBeforeAnUnboundedVariable() { // 2x >= n, and y <= x
    Polyhedron problem =
        new Polyhedron(4, List.of(), List.of(Row.of(0, -1, 2), Row.of(0, 0, 1, -1)));
    assertThat(ParametricProgram.solve(new Region(2, List.of(), problem)))
        .isNotEmpty()
        .allMatch(solution -> solution.values().size() == 1);
  }

  @Test
  void theIntegerProgramFindsTheFirstPoint() {
    Cube.forEach(
        140,
        cube -> {
          if (cube.polyhedron().halfSpaces().stream().anyMatch(row -> !row.leavesRoomFor(40))) {
            return;
          }
          int variables = cube.polyhedron().width() - 1;
          IntegerProgram program = new IntegerProgram(variables);
          for (Row row : cube.polyhedron().halfSpaces()) {
            program.addInequality(IntStream.rangeClosed(0, variables).mapToLong(row::at).toArray());
          }
          assertThat(
                  program
                      .copy()
                      .lexMin()
                      .map(
                          x ->
                              Row.of(
                                  LongStream.concat(LongStream.of(1), LongStream.of(x)).toArray())))
              .isEqualTo(
                  cube.points().stream().filter(point -> point.negatives() == 0).findFirst());
        });
  }

  /** Cuts only push the vertex along a prism that has no point, so both programs must give up. */
  @Test
  void cutsEndInAnEndlessPrism() {
    Cube.forEach(
        400,
        cube -> {
          if (cube.polyhedron().width() > 4
              || cube.polyhedron().halfSpaces().stream().anyMatch(row -> !row.leavesRoomFor(50))) {
            return;
          }
          Row[] values = {
            Row.unit(0),
            Row.of(0, 1, 0, 0, -2),
            Row.of(0, 0, 1, 0, -3),
            Row.of(0, 0, 0, 1, -5),
            Row.unit(4)
          };
          Polyhedron prism =
              Polyhedron.universe(5).and(cube.polyhedron()).and(Row.unit(4)).compose(values);
          IntegerProgram program = new IntegerProgram(4);
          for (Row row : prism.halfSpaces()) {
            program.addInequality(IntStream.rangeClosed(0, 4).mapToLong(row::at).toArray());
          }
          assertThat(program.lexMin().isEmpty())
              .isEqualTo(ParametricProgram.solve(new Region(1, List.of(), prism)).isEmpty())
              .isEqualTo(cube.points().isEmpty());
        });
  }

  /**
   * With some bounds left out, the two methods must agree on the optimum, or on there being none.
   */
  @Test
  void verticesRaysAndLinesAgreeWithTheSimplex() {
    Cube.forEach(
        150,
        cube -> {
          List<Row> rows = new ArrayList<>(cube.polyhedron().inequalities());
          int share = random.nextInt(4);
          rows.removeIf(row -> random.nextInt(4) < share);
          Polyhedron open =
              new Polyhedron(cube.polyhedron().width(), cube.polyhedron().equalities(), rows);
          DoubleDescription frame = new DoubleDescription(open);
          Tableau tableau = new Tableau(open);
          List<Row> vertices = frame.rays().stream().filter(ray -> ray.sign(0) != 0).toList();
          List<Row> rays =
              Stream.of(
                      frame.rays().stream(),
                      frame.lines().stream(),
                      frame.lines().stream().map(Row::negate))
                  .flatMap(some -> some)
                  .filter(ray -> ray.sign(0) == 0)
                  .toList();
          assertThat(vertices.isEmpty()).isEqualTo(tableau.isEmpty());
          assertThat(frame.rays()).doesNotHaveDuplicates().allMatch(ray -> Cube.holds(open, ray));
          if (!vertices.isEmpty()) {
            Row form = form(cube);
            BigInteger best =
                vertices.stream()
                    .map(v -> Integers.floorDivide(Cube.value(form, v), v.get(0)))
                    .max(BigInteger::compareTo)
                    .orElseThrow();
            assertThat(tableau.integerMaximum(form))
                .isEqualTo(
                    rays.stream().anyMatch(ray -> Cube.value(form, ray).signum() > 0)
                        ? null
                        : best);
            int first = cube.columns().get(0);
            assertThat(open.bounds(1, first, first + 2))
                .isEqualTo(
                    rays.stream()
                        .allMatch(ray -> ray.sign(first) == 0 && ray.sign(first + 1) == 0));
          }
        });
  }

  /**
   * The rows of a unimodular matrix span the lattice of the unit vectors, which are the shortest.
   */
  @Test
  void reductionUndoesShears() {
    for (int round = 0; round < 20; round++) {
      List<Row> basis =
          new ArrayList<>(List.of(Row.of(1), Row.of(0, 1), Row.of(0, 0, 1), Row.of(0, 0, 0, 1)));
      for (int shear = 0; shear < 12; shear++) {
        Row other = basis.get((shear + 1 + random.nextInt(3)) % 4);
        basis.set(
            shear % 4, Row.combine(1, basis.get(shear % 4), random.nextInt(999) - 499, other));
      }
      assertThat(ReducedBasis.of(basis, 4))
          .allMatch(vector -> vector.dot(vector).equals(BigInteger.ONE))
          .extracting(Row::last)
          .containsExactlyInAnyOrder(0, 1, 2, 3);
    }
  }
}
