package dev.polyhedra.core.sets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.UnboundedException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalculatorTest {
  private static String answer(String call) {
    return Calculator.parse(call).evaluate().toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '"',
      textBlock =
          """
      subtract([n] -> { [i] : 0 <= i < n }, { [i] : i mod 2 = 0 }) => [n] -> { [i] : 0 <= i < n and i mod 2 = 1 }
      intersect([n] -> { S[i] : i < n }, [m] -> { S[i] : i > m })  => [n, m] -> { S[i] : m < i < n }
      intersect({ S[i] : i < 0 }, { S[i] : i > 0 })                => { S[i] : false }
      union({ A[0] }, { B[1] })                                    => { A[0]; B[1] }
      apply({ A[1]; B[2] }, { A[i] -> C[i]; B[i] -> D[2i] })       => { C[1]; D[4] }
      range({ [i] -> [j] : j = 3i + 1 })                           => { [j] : j mod 3 = 1 }
      deltas({ S[i, j] -> S[i + 1, j - 2] })                       => { S[1, -2] }
      domain({ [S[i] -> r[]] -> A[i] : i > 0 })                    => { [S[i] -> r[]] : i >= 1 }
      lexmax([n] -> { [i] : 2i <= n })                             => [n] -> { [i] : n - 1 <= 2i <= n }
      lexmin({ [1, j] : j <= 0; [0, 0] })                          => { [0, 0] }
      lexmax({ [1, 2, 3]; [1, 1, k]; [0, j, k] })                  => { [1, 2, 3] }
      lexmin({ [i, j] : 5i + 7j = 101 and i, j >= 0 })             => { [2, 13] }
      coalesce({ [i] : 0 <= i <= 4 or 5 <= i <= 9 })               => { [i] : 0 <= i <= 9 }
      coalesce({ [i, j] : i = j = 0 or i = j = 1 })                => { [i, i] : 0 <= i <= 1 }
      gist({ [i] : 0 <= i < 9 and i mod 2 = 0 }, { [i] : i >= 0 and i mod 4 = 0 }) => { [i] : i <= 8 }
      affine_hull({ [0, 1]; [2, 5] })                              => { [i0, 2i0 + 1] }
      is_empty({ [x, y] : 27 <= 11x + 13y <= 45 and -10 <= 7x - 9y <= 4 })         => true
      is_empty({ [x, y, z] : 1 <= 3x - 3y + 6z <= 2 })             => true
      is_empty({ [x, y, z] : 3x - 3y >= z + 1 and 3x - 3y <= 2 - z and z >= 1 })   => true
      is_empty({ [x, y] : 1 <= (2^70 + 1) * x - 2^70 * y <= 2 and x > 2^80 })      => false
      is_equal({ [i] : exists a, b : i = 3a + 5b and a, b >= 0 }, { [0]; [3]; [5:6]; [8:] }) => true
      coalesce({ [i, j] : 0 <= i <= 9 and 2^70 * j > i }) => { [i, j] : 0 <= i <= 9 and j >= 1 }
      lexmin(subtract({ [0:9] }, range({ [i] -> [2i] })))          => { [1] }
      intersect([n] -> { A[i]; B[] }, [n] -> { : n > 0 })          => [n] -> { A[i] : n >= 1; B[] : n >= 1 }
      curry({ [A[i] -> B[]] -> C[i]; D[] -> E[] })                 => { A[i] -> [B[] -> C[i]] }
      flat_range_product({ S[i] -> [i] }, { S[i] -> T[0] })        => { S[i] -> [i, 0] }
      subtract_domain({ A[i] -> B[]; C[] -> B[] }, { A[1:] })      => { A[i] -> B[] : i <= 0; C[] -> B[] }
      translation({ [1, 0] })                                      => { [i0, i1] -> [i0 + 1, i1] }
      is_single_valued({ A[] -> B[]; A[] -> C[] })                 => false
      is_strict_subset({ [1:2] }, { [1:3] })                       => true
      params([n] -> { [i] -> [] : 0 <= i < n })                    => [n] -> { : n >= 1 }
      rename_param([n, m] -> { [n, m] }, n, m)                     => [m] -> { [m, m] }
      drop_unused_params([n, m] -> { [m] })                        => [m] -> { [m] }
      unbind(bind({ [i, j] : i < j }, 0, n), 1, n)                 => { [j, i1] : i1 < j }
      points(fix_param([n] -> { S[0:n] }, n, 2))                   => { S[0]; S[1]; S[2] }
      max_val({ [i, j] : 0 <= 2i <= j <= 7 }, { [i, j] -> [i/2] }) => 3/2
      min_val({ [i] : false }, { [i] -> [i] })                     => NaN
      dim_max([n] -> { [i] : 2i <= n }, 0)                         => [n] -> { [floor((n)/2)] }
      stride({ [i, j] : exists e : j = i + 6e }, 1)                => 6
      fixed_val([n] -> { [i, j] : i = 3 and j = n }, 0)            => 3
      fixed_val([n] -> { [i, j] : i = 3 and j = n }, 1)            => NaN
      convex_hull({ [0, 0]; [2, 0]; [1, 0] })                      => { [i0, 0] : 0 <= i0 <= 2 }
      vertices({ [x, y] : 2x >= 1 and y >= 0 and x + y <= 3 and 2y <= 3x })        => [[1, 0], [1, 3/2], [6/5, 9/5], [3, 0]]
      rays([n] -> { [i] : 0 <= i <= n })                           => [[1, 0], [1, 1]]
      solutions(coefficients([n] -> { [i] : 0 <= i <= n }))        => [n] -> { [i] : 0 <= i <= n }
      transitive_closure({ [i] -> [i + 1] })                       => { [i0] -> [o0] : o0 > i0 }
      is_exact(transitive_closure({ [i] -> [2i] : i > 0 }))        => false
      apply({ [3] }, power({ [i] -> [i + 2] }))                    => { [[i0] -> [i0 + 6]] }
      reaching_path_lengths({ [i] -> [i] : false })                => { [i0] -> [o0] : false }
      fixed_power({ [i] -> [i + 1] }, -1000001)                    => { [i0] -> [i0 - 1000001] }
      add(floor({ [i] -> [i/2] }), 1/2)                            => { [i] -> [(2*floor((i)/2) + 1)/2] }
      pullback({ [i] -> [i/2] }, { S[i, j] -> [4j] })              => { S[i, j] -> [2j] }
      eval([n] -> { [i] -> [n - i] }, [n = 5] -> { [2] })          => 3
      cond({ [1:] }, { [i] -> [i] }, { [i] -> [0] })               => { [i] -> [i] : i >= 1; [i] -> [0] : i <= 0 }
      eval(card([n] -> { [i, j] : 0 <= j <= i < n }), [n] -> { : n = 2^40 })       => 604462909807864343166976
      eval(add(mul({ [i] -> i^2 }, 1/2), { [i] -> i }), { [3] })   => 15/2
      eval(upper_bound([n] -> { [i] -> i^2 : 0 <= i <= n }), [n = 7] -> { : })     => 49
      is_subset({ }, { [i] })                                      => true
      """)
  void answers(String call, String expected) {
    assertThat(answer(call)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '"',
      textBlock =
          """
      { [i] : 2i % 4 = 6 }                   => { [i] : exists e : i = 4e + 3 }
      { [i] : -i % 4 = -1 }                  => { [i] : i mod 4 = 1 }
      { [-1//4, 0 - 1//4, 2^3] }             => { [-1, 0, 8] }
      { [i] -> [i/2] }                       => { [i] -> [j] : i = 2j }
      { [i] -> [ceild(i, 3)] }               => { [i] -> [j] : i <= 3j < i + 3 }
      { [i] -> [([i/3])] }                   => { [i] -> [floord(i, 3)] }
      { [i] -> [i > 0 ? 4 : (i = 0 ? 5 : 6)] } => { [1:] -> [4]; [0] -> [5]; [:-1] -> [6]; }
      { A[i][*] | i != 0 }                   => { A[i, j] : NOT i = 0 }
      { [i, j] : i <= min(j, 3) && max(i, j) > 0 } => { [i, j] : i <= j /\\ i <= 3 /\\ (i > 0 || j > 0) }
      { [a, b, c, d] : a, b <<= c, d }       => { [a, b, c, d] : a < c or (a = c and b <= d) }
      { [i] : i > 0 implies i > 5 }          => { [i] : !(1 <= i <= 5) }
      { [i] : not exists (e = floor(i/4) : e > 0) } => { [i] : i < 4 }
      [n = 0:5] -> { min[i'] : i' = n }      => [n] -> { min[n] : 0 <= n <= 5 }
      [n] -> { : n > 0 }                     => [m, n] -> { : (n + 1) * 2 > 2 }
      """)
  void spellingsAgree(String text, String other) {
    assertThat(answer("is_equal(" + text + ", " + other + ")")).isEqualTo("true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '"',
      textBlock =
          """
      is_empty({ [i] : i < n })        => 21 => 'n' is not declared
      is_empty({ [i, j] : i*j > 0 })   => 21 => not affine
      is_empty({ [i] : i mod 0 = 0 })  => 23 => division by zero
      is_empty({ [i] : i == 0 })       => 20 => expected an expression but found '='
      is_empty({ [i]; [i] -> [i] })    => 16 => cannot be mixed
      is_empty({ [9^99999] })          => 12 => at most 65536 bits
      is_empty({ [i] }) x              => 18 => expected the end
      is_empty({ [i] : i ≤ 3 })        => 19 => not printable ASCII
      domain({ [i] })                  => 7  => expected a map
      volume({ [i] })                  => 0  => 'volume' is not one of
      """)
  void faultsHaveAPosition(String call, int offset, String message) {
    assertThatExceptionOfType(NotationException.class)
        .isThrownBy(() -> Calculator.parse(call))
        .withMessageContaining(message)
        .matches(fault -> fault.offset() == offset, "at " + offset);
  }

  @ParameterizedTest
  @CsvSource({
    "'{ [i] : ', (",
    "'{ [i] : ', 'not '",
    "'{ [i] : i = ', -",
    "'{ ', [",
    "'{ [i] : i', //2",
    "'{ [i] : ', 'exists e : '"
  })
  void deepNestingIsRefused(String start, String level) {
    assertThatExceptionOfType(NotationException.class)
        .isThrownBy(() -> IntegerSet.parse(start + level.repeat(100_000)))
        .withMessageContaining("nested");
  }

  @Test
  void impossibleRequestsHaveTheirOwnExceptions() {
    assertThatExceptionOfType(UnboundedException.class)
        .isThrownBy(() -> answer("lexmin({ [i] : i < 3 })"));
    assertThatExceptionOfType(SpaceMismatchException.class)
        .isThrownBy(() -> answer("subtract({ [i] }, { [i, j] })"));
  }

  @Test
  void anExhaustedBudgetLeavesTheOperandsUsable() {
    IntegerSet set = IntegerSet.parse("[n] -> { [i, j] : 0 <= 3i <= 5j <= n or i = j + n }");
    assertThatExceptionOfType(BudgetExceededException.class)
        .isThrownBy(() -> Budget.within(5, set::complement));
    assertThat(set.complement().complement().isEqual(set)).isTrue();
  }

  @Test
  void anInterruptStopsAnOperationAndStaysSet() {
    IntegerSet set = IntegerSet.parse("{ [i, j] : 0 <= i <= j < 10000 }");
    Thread.currentThread().interrupt();
    try {
      assertThatExceptionOfType(CancellationException.class)
          .isThrownBy(() -> set.points().toList());
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(set.lexMax()).hasToString("{ [9999, 9999] }");
  }

  @Test
  void namesKeepTheirValuesUntilAnAssignmentFails() {
    Map<String, Object> names = new HashMap<>();
    assertThat(Calculator.parse("a := { [0:9] };").evaluate(names))
        .hasToString("{ [i0] : 0 <= i0 <= 9 }");
    Calculator.parse("a := lexmax(a)").evaluate(names);
    assertThat(Calculator.parse("a").evaluate(names)).hasToString("{ [9] }");
    assertThatExceptionOfType(NotationException.class)
        .isThrownBy(() -> Calculator.parse("a := reverse(a)").evaluate(names))
        .withMessage("expected a map")
        .matches(fault -> fault.offset() == 13);
    assertThatExceptionOfType(NotationException.class)
        .isThrownBy(() -> Calculator.parse("a").evaluate(names))
        .withMessage("'a' has no value");
  }

  @Test
  void aPowerWithHugeNumbersStopsAtTheBudget() {
    assertThatExceptionOfType(BudgetExceededException.class)
        .isThrownBy(
            () -> Budget.within(100_000, () -> answer("fixed_power({ [i] -> [2i] }, 2^40)")));
  }

  @Test
  void parsingRunsNoSolver() {
    IntegerSet empty = IntegerSet.parse("{ [i, j] : i > 0 and j > 0 and i + j < 0 }");
    assertThat(empty.isPlainlyEmpty()).isFalse();
    assertThat(empty.isEmpty()).isTrue();
  }
}
