package dev.polyhedra.stress.differential;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.stress.differential.Verdict.Kind;
import dev.polyhedra.stress.programs.Family;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** The checks find the faults that they are there for. */
class PlantedFaultsTest {
  private static final String SCALE =
      """
      void kernel_loops(int n, double *a) {
        for (int i = 0; i < n; i++) a[i] *= 3;
      }
      void kernel(int input) { kernel_loops(40, array(F64, 40)); }
      """;

  /** Returns an {@code opt} that does nothing but make a mistake in the text. */
  private static Product faulty(UnaryOperator<String> mistake) {
    return arguments -> {
      if (arguments.get(0).equals("opt")) {
        String text = Files.readString(Path.of(arguments.get(arguments.size() - 3)), ISO_8859_1);
        Files.writeString(
            Path.of(arguments.get(arguments.size() - 1)), mistake.apply(text), ISO_8859_1);
      }
      return "";
    };
  }

  @Test
  void aWrongOperatorIsFoundShrunkAndSaved(@TempDir Path folder) throws IOException {
    Tools.require("gcc");
    Tools.require("clang-22");
    StringWriter out = new StringWriter();
    CommandLine loops =
        new CommandLine(
                new LoopsCommand(faulty(text -> text.replace("+ local[1] *", "- local[1] *"))))
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(new StringWriter()));

    int status =
        loops.execute(
            "--seed=2",
            "--count=1",
            "--path=C_OPT",
            "--family=SCRATCH",
            "--shrink=6",
            "--failures=" + folder);

    assertThat(status).isEqualTo(1);
    String file =
        out.toString()
            .lines()
            .findFirst()
            .orElseThrow()
            .replace("WRONG_RESULT; to repeat it: bin/stress replay ", "");
    Case saved = Case.parse(Files.readString(Path.of(file)));
    assertThat(saved.program()).contains("+ local[1] *").doesNotContain("for (");
    assertThat(saved.program().lines()).hasSizeLessThan(6);
    CommandLine replay = new CommandLine(new ReplayCommand()).setOut(new PrintWriter(out));
    assertThat(replay.execute(file)).as("the real command has no such fault").isZero();
    assertThat(out.toString()).contains(file + ": AGREES");
  }

  @Test
  void eachKindOfFailureIsLaidAtItsOwnProgram() throws IOException {
    List<String> programs =
        List.of(
            SCALE,
            SCALE.replace("3;", "4;"),
            SCALE.replace("i < n", "n > i"),
            SCALE.replace("(40", "(41"),
            SCALE.replace("3;", "5;"));
    Product product =
        faulty(
            text ->
                text.replace("*= 4", "*= 4.5")
                    .replace("n > i", "n >= i")
                    .replace("*= 5", "*= five"));

    try (Bench bench = new Bench(product)) {
      assertThat(
              bench.check(
                  new Batch(Family.MIXED, programs),
                  Tools.setup(Route.C_OPT, "opt", "gcc SANITIZED"),
                  List.of(0)))
          .extracting(Verdict::kind)
          .containsExactly(
              Kind.AGREES, Kind.WRONG_RESULT, Kind.CRASH, Kind.UNDEFINED, Kind.BAD_BUILD);
    }
  }

  /**
   * Polyhedra believes the directive. No iteration changes what they share, so no result shows the
   * race.
   */
  @Test
  void aRaceIsReportedInTheCodeOfCcAndOfOpt() throws IOException {
    String racing =
        """
        void kernel_loops(int n, double (*a)[40], double *b, int *at) {
        #pragma omp parallel for
          for (int j = 0; j < n; j++)
            for (int i = 0; i < n; i++) b[at[i + j]] += 0 * a[i][j];
        }
        void kernel(int input) { kernel_loops(40, array(F64, 1600), array(F64, 11), indices(I32, 80)); }
        """;
    String compiler = "gcc -fopenmp -fsanitize=thread -U__SANITIZE_THREAD__";

    try (Bench bench = new Bench(Product.REAL)) {
      for (Setup setup :
          List.of(
              Tools.setup(Route.RACES_CC, "cc --force --tile-sizes=4", compiler),
              Tools.setup(
                  Route.RACES_OPT, "opt --force --tile-sizes=4 --cflags=-fopenmp", compiler))) {
        Verdict verdict =
            bench.check(new Batch(Family.MIXED, List.of(racing)), setup, List.of(0)).get(0);

        assertThat(verdict.kind()).isEqualTo(Kind.CRASH);
        assertThat(verdict.messages())
            .contains("ThreadSanitizer: data race", "polyhedra_kernel0_loops");
      }
    }
  }
}
