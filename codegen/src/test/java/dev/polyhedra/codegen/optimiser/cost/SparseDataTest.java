package dev.polyhedra.codegen.optimiser.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Differential;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.Workbench;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A call is left to the original if its data lets that skip most of the innermost loops. */
class SparseDataTest {
  private static Workbench plain;
  private static Workbench optimised;

  @BeforeAll
  static void build() throws IOException {
    plain = new Workbench();
    plain.run("gcc", plain.resource("sparse.c"), "-O1");
    optimised = new Workbench();
    optimised.run(
        "gcc",
        Differential.optimise(optimised, optimised.resource("sparse.c"), Options.defaults()),
        "-O1");
  }

  @AfterAll
  static void cleanUp() throws IOException {
    plain.close();
    optimised.close();
  }

  @ParameterizedTest
  @CsvSource({
    "0 30, 8, a row of a",
    "0 50, 8,",
    "1 30, 17, a",
    "1 60, 17,",
    "2 1, 27, c",
    "2 3, 27,",
    "3 1, 34,"
  })
  void theSamplesDecide(String call, int line, String sparse) throws IOException {
    Map<String, String> environment = Map.of("CASE", call);
    Workbench.Output output = optimised.runAgain(environment);
    String outcome =
        sparse == null
            ? "optimised"
            : "original: cannot assume that the test of " + sparse + " lets enough work through";
    assertThat(output.trace()).contains(line + ": " + outcome);
    assertThat(output.out()).isEqualTo(plain.runAgain(environment).out());
  }
}
