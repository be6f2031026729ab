package dev.polyhedra.core.affine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.polyhedra.core.NotationException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ValueTest {
  private static final List<String> TEXTS =
      List.of("-infty", "-4", "-1/2", "0", "1/4", "2", "infty", "NaN");

  private static double real(Value value) {
    return value.numerator().doubleValue() / value.denominator().doubleValue();
  }

  private static void assertIs(Value actual, double expected) {
    assertThat(Double.toString(real(actual))).isEqualTo(Double.toString(expected + 0.0));
  }

  @Test
  void valuesBehaveAsDoublesDo() {
    for (String text : TEXTS) {
      Value a = Value.parse(text);
      assertThat(a).hasToString(text);
      assertIs(a.floor(), Math.floor(real(a)));
      assertIs(a.ceil(), Math.ceil(real(a)));
      for (Value b : TEXTS.stream().map(Value::parse).toList()) {
        assertIs(a.plus(b), real(a) + real(b));
        assertIs(a.minus(b), real(a) - real(b));
        assertIs(a.times(b), real(a) * real(b));
        assertIs(a.divide(b), real(a) / real(b));
        assertThat(a.compareTo(b)).isEqualTo(Double.compare(real(a), real(b)));
      }
    }
  }

  @Test
  void whatIsNoNumberOrNoIntegerIsRefused() {
    assertThatExceptionOfType(NotationException.class).isThrownBy(() -> Value.parse("1.5"));
    assertThatExceptionOfType(ArithmeticException.class).isThrownBy(Value.of(2, 4)::toLong);
  }
}
