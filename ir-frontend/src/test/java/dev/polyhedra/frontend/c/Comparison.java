package dev.polyhedra.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.frontend.Sources;
import dev.polyhedra.frontend.interpreter.Interpreter;
import dev.polyhedra.frontend.interpreter.Memory;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs function bodies twice, compiled by gcc and interpreted in the IR, and expects the same
 * results. A body sees {@code long a} and {@code long b}, and returns an integer; {@code BITS(x)}
 * gives the bits of a real.
 */
final class Comparison {
  private static final long[][] ARGUMENTS = {
    {0, 1}, {3, 5}, {-7, 2}, {200, -129}, {70_000, 3_000_000_000L}, {Long.MIN_VALUE + 5, -1}
  };

  private static final String HEAD =
      """
      #include <limits.h>
      #include <math.h>
      #include <stddef.h>
      #include <stdint.h>
      #include <stdio.h>
      #include <stdlib.h>
      #define BITS(x) ({ union { double real; long bits; } u; u.real = (x); u.bits; })
      """;

  private Comparison() {}

  static void check(Path folder, String declarations, List<String> bodies, String... flags)
      throws IOException {
    StringBuilder text = new StringBuilder(HEAD + declarations);
    StringBuilder main = new StringBuilder("int main(void) {\n");
    for (int i = 0; i < bodies.size(); i++) {
      text.append("long f%d(long a, long b) { for (;;) { %s } }\n".formatted(i, bodies.get(i)));
      for (long[] pair : ARGUMENTS) {
        main.append("printf(\"%%ld\\n\", f%d(%dL, %dL));\n".formatted(i, pair[0], pair[1]));
      }
    }
    List<String> expected = Sources.run(text + "" + main + "}\n", folder, flags).lines().toList();
    assertThat(expected).hasSize(bodies.size() * ARGUMENTS.length);
    Interpreter interpreter = new Interpreter(Sources.read(text.toString(), flags), new Memory());
    List<String> differences = new ArrayList<>();
    for (int i = 0; i < expected.size(); i++) {
      long[] pair = ARGUMENTS[i % ARGUMENTS.length];
      int body = i / ARGUMENTS.length;
      String actual = call(interpreter, "f" + body, pair);
      if (!actual.equals(expected.get(i))) {
        differences.add(
            "%s with a = %d, b = %d gives %s, not %s%n"
                .formatted(bodies.get(body), pair[0], pair[1], actual, expected.get(i)));
      }
    }
    assertThat(differences).isEmpty();
  }

  private static String call(Interpreter interpreter, String function, long[] pair) {
    try {
      List<BigInteger> arguments =
          List.of(BigInteger.valueOf(pair[0]), BigInteger.valueOf(pair[1]));
      return String.valueOf(interpreter.call(function, arguments));
    } catch (RuntimeException e) {
      return e.toString();
    }
  }
}
