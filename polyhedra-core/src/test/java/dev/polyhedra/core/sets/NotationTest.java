package dev.polyhedra.core.sets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.affine.Tuple;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NotationTest {
  private static final int DEEP = 100_000;

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      { [a] -> [a - 1 : a > 0; a : a <= 0] }   => { [a] -> [a - 1] : a > 0; [a] -> [a] : a <= 0 }
      { [a] -> [(1 : a > 0; 2 : a < 3)] }      => { [:0] -> [2]; [1:2] -> [3]; [3:] -> [1] }
      { [a, b] -> [(a : a, b > 0), b] }        => { [a, b] -> [a, b] : a > 0 and b > 0 }
      { [i] -> [(i) : (i + 3)] }               => { [i] -> [j] : i <= j <= i + 3 }
      { [i] -> [NaN]; [0] -> [min(1, NaN)] }   => { [i] -> [j] : false }
      { Sym = [n] [i] -> [] : i < n }          => [n] -> { [i] -> [] : i < n }
      [n] -> { A[i] -> B[*] }                  => { A[i] -> B[j] : true }
      """)
  void mapsAgree(String text, String other) {
    assertThat(IntegerMap.parse(text).isEqual(IntegerMap.parse(other))).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      { S[i] -> [i/2, 4i/2, 2/4] }                     => { S[i] -> [i/2, 2i, 1/2] }
      [n] -> { [n + 1] }                               => [n] -> { [n + 1] }
      { A[4, -1/2] }                                   => { A[4, -1/2] }
      { S[i, j] -> T[x = j, i] }                       => { S[i, j] -> T[j, i] }
      { [i] -> [max(i, -i)] }                          => { [i] -> [i] : i >= 0; [i] -> [-i] : i <= -1 }
      { [i] -> [(i : i > 0), (0 : i < 9)] : i > 2 }    => { [i] -> [i, 0] : 3 <= i <= 8 }
      { [i] -> [1] : i >= 0; [i] -> [i] : i >= 0 }     => { [i] -> [i + 1] : i >= 0 }
      [n] -> L[{ S[i] -> [i]; T[] -> [0] }, { S[i] -> [n]; T[] -> [1] }] => [n] -> { S[i] -> L[i, n]; T[] -> L[0, 1] }
      [{ S[i] -> [(i)] }, [n] -> { S[i] -> [(n)] }]    => [n] -> { S[i] -> [i, n] }
      ([] : { S[i] : i > 0 })                          => { S[i] -> [] : i >= 1 }
      { [i] -> [A[i] -> B[]] }                         => { [i] -> [A[i] -> B[]] }
      """)
  void functionsPrintAsTheyRead(String text, String printed) {
    PiecewiseAffine function = PiecewiseAffine.parse(text);
    assertThat(function).hasToString(printed);
    assertThat(PiecewiseAffine.parse(printed).isEqual(function)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mod", "max", "Min", "floor", "and", "or", "not", "exists", "true", "false", "implies"
      })
  void aParameterMayBeNamedLikeAKeyword(String name) {
    for (String text :
        List.of(
            "[n] -> { [i, n] : 0 <= i < 2n and n mod 3 = 1 and 5i >= floor((n + i)/2); [n, -n] }",
            "[n] -> { : n > 0 or n = -7 }",
            "[n] -> { : true }",
            "[n] -> { [i] : false }",
            "[n] -> { [i] : exists (e, f : i = 5e + 7f and 0 <= e <= n and 0 <= f <= n) }")) {
      IntegerSet set = IntegerSet.parse(text).renameParameter("n", name);
      assertThat(IntegerSet.parse(set.toString()).isEqual(set)).as("%s", set).isTrue();
    }
    IntegerSet row = IntegerSet.parse("[n] -> { [i] : 0 <= i < n }").renameParameter("n", name);
    assertThat(Calculator.parse(row.card().toString()).evaluate()).hasToString("" + row.card());
    assertThat(Calculator.parse("is_equal(" + row + ", { [i] : not true })").evaluate())
        .isEqualTo(false);
  }

  @Test
  void aDimensionIsNotPrintedAsASpecialValue() {
    IntegerSet set = IntegerSet.universe(Tuple.of("S", List.of("NaN", "infty")));
    assertThat(set).hasToString("{ S[i0, i1] }");
  }

  @Test
  void polyLibMatrices() {
    assertThat(IntegerSet.parse("# a triangle\n3 4\n1 1 0 0\n1 -1 1 0\n1 0 -1 9\n"))
        .matches(IntegerSet.parse("{ [i, j] : 0 <= i <= j <= 9 }")::isEqual);
    assertThat(IntegerSet.parse("2\r\n1 3\r\n0 1 -4\r\n\r\n1 3\r\n1 -1 0\r\n"))
        .matches(IntegerSet.parse("{ [4]; [:0] }")::isEqual);
    assertThat(IntegerMap.parse("2 6 1 1 1 1\n0 1 -1 0 -1 0\n0 0 1 -2 0 0"))
        .matches(IntegerMap.parse("[p0] -> { [i] -> [i + p0] : i mod 2 = 0 }")::isEqual);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      { rat: [x] : x > 0 }      => 2  => rational sets
      { [i] : i < infty }       => 12 => not an affine value
      1 3~1 1~0                 => 8  => another number
      1 3~1 1 0 0               => 10 => the end of the line
      1 3~2 1 0                 => 4  => from 0 to 1
      1 4 1 0 0 0~1 1 0 0       => 0  => do not add up
      999999999 3~1 1 0         => 17 => a number
      2~0 3~0 4                 => 6  => differ
      """)
  void faultsInSets(String text, int offset, String message) {
    assertThatExceptionOfType(NotationException.class)
        .isThrownBy(() -> IntegerSet.parse(text.replace('~', '\n')))
        .withMessageContaining(message)
        .matches(fault -> fault.offset() == offset, "at " + offset);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{ [i] -> [j] }",
        "{ [i] -> [j = i, j] }",
        "{ [i] -> [0:3] }",
        "{ [i] -> A[i]; [i] -> B[i] }",
        "[{ [i] -> [i, i] }]"
      })
  void notFunctions(String text) {
    assertThatExceptionOfType(NotationException.class)
        .isThrownBy(() -> PiecewiseAffine.parse(text));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      { [i] -> [i] : @ }     => (              => i > 0 => )
      { [i] -> [@] }         => (              => i     => )
      { [i] -> [0 + @] }     => floor(         => i     => )
      { [i] -> [0 + @] }     => [              => i     => ]
      { [i] -> [@] }         => min(0,         => i     => )
      { [i] -> [@] }         => 2*             => i     => ''
      { [i] -> [@] }         => i>0?1:         => 2     => ''
      { [i] -> [@] }         => (i>0?          => 2     => :1)
      { [i] -> [i] : @ }     => exists(e:      => true  => )
      { [i] -> @ }           => [[]->          => []    => ]
      { @ -> [] }            => [              => []    => ->[]]
      """)
  void everyReaderRefusesDeepNesting(String frame, String open, String core, String close) {
    String text = frame.replace("@", open.repeat(DEEP) + core + close.repeat(DEEP));
    List<Consumer<String>> readers =
        List.of(UnionMap::parse, PiecewiseAffine::parse, Calculator::parse);
    for (Consumer<String> reader : readers) {
      assertThatExceptionOfType(NotationException.class)
          .isThrownBy(() -> reader.accept(text))
          .withMessageContaining("nested");
    }
  }

  @Test
  void deepCallsBandsAndRemaindersAreRefused() {
    StringBuilder remainders = new StringBuilder("{ [i] : i");
    for (int divisor = 200; divisor > 100; divisor--) {
      remainders.append(" mod ").append(divisor);
    }
    for (String text :
        List.of(
            "coalesce(".repeat(DEEP) + "{ }" + ")".repeat(DEEP),
            "L[".repeat(DEEP),
            "{ [i] -> " + "(".repeat(DEEP) + "i" + ")".repeat(DEEP) + " }",
            "{ [i] -> " + "-".repeat(DEEP) + "i }",
            "{ [i] -> " + "floor(".repeat(DEEP) + "i" + ")".repeat(DEEP) + " }",
            "-".repeat(DEEP) + "1",
            remainders + " = 0 }")) {
      assertThatExceptionOfType(NotationException.class)
          .isThrownBy(() -> Calculator.parse(text))
          .withMessageContaining("nested");
    }
  }

  @Test
  void longFlatTextIsRead() {
    IntegerSet set = IntegerSet.parse("{ [i] : i = 0" + " + 1".repeat(DEEP) + " }");
    assertThat(set.points()).containsExactly(Point.of("", DEEP));
  }
}
