package dev.polyhedra.core.sets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.UnboundedException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each call of the calculator, on each choice of operands, right or wrong. */
class EveryCallTest {
  private static final List<String> OPERANDS =
      List.of(
          "{ }",
          "[n] -> { : n > 0 }",
          "[n] -> { [i] : 0 <= 2i <= n }",
          "{ [3] }",
          "{ [A[0:1] -> B[]]; C[] }",
          "coefficients({ [0:3] })",
          "{ [i] -> [i + 1] : 0 <= i < 3 }",
          "{ [A[] -> B[0]] -> [A[] -> B[1]]; A[] -> B[1:] }",
          "power({ [i] -> [i + 1] })",
          "function([n] -> { [i] -> [i/2] : i > 0 })",
          "{ [i] -> i^2 : 0 <= i < 4 }",
          "{ [i] -> max(i, 2) }",
          "0",
          "1");

  @Test
  void aCallGivesTextThatCanBeReadOrADocumentedException() {
    Map<String, Object> names = new LinkedHashMap<>();
    for (String operand : OPERANDS) {
      Calculator.parse("v" + names.size() + " := " + operand).evaluate(names);
    }
    for (String name : Operations.names()) {
      List<String> calls = List.of(name + "(");
      for (Operand operand : Operations.named(name, 0).get(0).operands()) {
        List<String> longer = new ArrayList<>();
        for (String call : calls) {
          for (String choice : choices(operand, names)) {
            longer.add(call + (call.endsWith("(") ? "" : ", ") + choice);
          }
        }
        calls = longer;
      }
      assertThat(calls.stream().filter(call -> succeeds(call + ")", names)).count())
          .as("calls of %s that succeed", name)
          .isPositive();
    }
  }

  private static List<String> choices(Operand operand, Map<String, Object> names) {
    return switch (operand) {
      case NAME -> List.of("n");
      case POSITION, INTEGER -> List.of("-1", "0", "1", "1/2");
      default -> List.copyOf(names.keySet());
    };
  }

  private static boolean succeeds(String call, Map<String, Object> names) {
    Object answer;
    try {
      answer = Calculator.parse(call).evaluate(names);
    } catch (IllegalArgumentException | UnboundedException refusal) {
      return false;
    } catch (RuntimeException fault) {
      throw new AssertionError(call, fault);
    }
    if (answer instanceof Presburger<?> || answer instanceof PiecewiseAffine) {
      String text = answer instanceof PiecewiseAffine ? "function(" + answer + ")" : "" + answer;
      assertThat(Calculator.parse("is_equal(x, y)").evaluate(Map.of("x", answer, "y", read(text))))
          .as("%s gives %s", call, answer)
          .isEqualTo(true);
    }
    return true;
  }

  private static Object read(String text) {
    return Calculator.parse(text).evaluate();
  }
}
