package dev.polyhedra.core.sets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.meter.Meter;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Budgets and counts at the ends of their ranges. */
class LimitsTest {
  private static final IntegerSet TRIANGLE = IntegerSet.parse("{ [i, j] : 0 <= i <= j < 4 }");

  @Test
  void aNegativeBudgetIsEmptyAndLeavesTheThreadUsable() {
    for (long steps : new long[] {-1, Long.MIN_VALUE}) {
      assertThatThrownBy(() -> Budget.within(steps, TRIANGLE::lexMax))
          .isInstanceOf(BudgetExceededException.class);
      assertThat(TRIANGLE.points()).hasSize(10);
    }
  }

  @Test
  void nothingRunsOutWithoutABudget() {
    Meter.current().spend(Long.MAX_VALUE);
    Meter.current().spend(Long.MAX_VALUE);
    assertThat(Budget.within(1_000_000, () -> TRIANGLE.points().count())).isEqualTo(10);
  }

  @Test
  void aBudgetStopsASumOfManyFloors() {
    StringJoiner text = new StringJoiner(" + ", "{ [i] -> [", "] }");
    for (int divisor = 2; divisor < 1000; divisor++) {
      text.add("floor(i/" + divisor + ")");
    }
    assertThatThrownBy(() -> Budget.within(100_000, () -> IntegerMap.parse(text.toString())))
        .isInstanceOf(BudgetExceededException.class);
  }

  /** The middle is repeated, with {@code #} counting from 2. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          { [i] : i >          | 0123456789            | 400000 | }          | 4000000 characters
          { [i] : exists (     | e#,                   | 1001   | e : true)} | 1000 quantified variables
          { [i] :              | i mod # = 0 and       | 1001   | true }     | 1000 floors
          { [i] : 0 <          | floor(i/#) +          | 2001   | 0 }        | 2000 variables and floors
          { [i] : 0 <          | i/#^2000 +            | 100    | 0 }        | 65536 bits
          """)
  void aTextPastALimitIsRefused(String start, String middle, int count, String end, String limit) {
    StringBuilder text = new StringBuilder(start);
    for (int i = 2; i < count + 2; i++) {
      text.append(' ').append(middle.replace("#", "" + i));
    }
    assertThatThrownBy(() -> IntegerSet.parse(text + " " + end))
        .isInstanceOf(NotationException.class)
        .hasMessageContaining(limit);
  }

  @Test
  void aFunctionHasALimitOnItsPieces() {
    assertThatThrownBy(() -> PiecewiseAffine.parse("{" + "[0] -> [1];".repeat(5001) + "}"))
        .hasMessage("more than 5000 pieces");
  }

  @Test
  void aFormulaIsNotWrittenOutIntoAMillionPieces() {
    String cases =
        IntStream.range(0, 1000).mapToObj(k -> "# = " + k).collect(Collectors.joining(" or "));
    String text =
        "{ [i, j] : (%s) and (%s) }".formatted(cases.replace('#', 'i'), cases.replace('#', 'j'));
    assertThatThrownBy(() -> IntegerSet.parse(text)).hasMessageContaining("20000000 coefficients");
  }

  @Test
  void aNegativeNumberOfDimensionsCannotBeInserted() {
    assertThatThrownBy(() -> TRIANGLE.insertDimensions(0, -1))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage("cannot add -1 dimensions");
  }

  @Test
  void aBudgetStopsTheSearchForSpacesThatFit() {
    StringJoiner text = new StringJoiner("; ", "{ ", " }");
    for (int i = 0; i < 1000; i++) {
      text.add("S" + i + "[] -> T[]");
    }
    UnionMap map = UnionMap.parse(text.toString());
    assertThatThrownBy(() -> Budget.within(10_000, () -> map.apply(map)))
        .isInstanceOf(BudgetExceededException.class);
  }

  @Test
  void tuplesNestOnlyAsDeepAsTheyCanBePrinted() {
    IntegerSet unit = IntegerSet.parse("{ [] }");
    IntegerSet set = unit;
    for (int i = 0; i < 1000; i++) {
      set = set.product(unit);
    }
    IntegerSet deepest = set;
    assertThat(deepest.toString()).startsWith("{ " + "[".repeat(1001) + "]");
    assertThatThrownBy(() -> deepest.product(unit)).hasMessage("tuples nest more than 1000 deep");
  }

  @Test
  void floorsThatShareTheirPartsAreNotPrintedWithoutEnd() {
    IntegerMap power = IntegerMap.parse("{ [i] -> [i // 22 - i] }").power(32);
    assertThatThrownBy(power::toString).hasMessageContaining("more than 1000000 terms");
  }

  @Test
  void floorsNestOnlyAsDeepAsTheyCanBeUsed() {
    Affine value = Affine.dimension(0);
    for (int i = 0; i < 500; i++) {
      value = value.times(3).floorDivide(2);
    }
    Affine deepest = value;
    assertThat(deepest.toString()).startsWith("floor(");
    assertThatThrownBy(
            () -> Budget.within(1000, () -> IntegerSet.universe(Tuple.anonymous(1)).max(deepest)))
        .isInstanceOf(BudgetExceededException.class);
    assertThatThrownBy(() -> deepest.times(3).floorDivide(2))
        .hasMessage("floors nest more than 500 deep");
  }
}
