package dev.polyhedra.stress.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.polyhedra.stress.Stress;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The short run of the fuzzer, and proof that it finds what it looks for. */
class FuzzTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"forms.cases, 1500", "tasks, 600", "forms.c, 200", "forms.ll, 200"})
  void mutantsGiveAResultOrAClearError(String seeds, int count) throws Exception {
    assumeTrue(!seeds.startsWith("forms.c") || isInstalled("cc"), "cc is not installed");
    assumeTrue(!seeds.endsWith(".ll") || isInstalled("llvm-as-22"), "llvm-22 is not installed");
    Path path = Path.of(FuzzTest.class.getResource(seeds).toURI());
    StringWriter out = new StringWriter();
    int status =
        Stress.commandLine()
            .setOut(new PrintWriter(out))
            .execute(
                "fuzz", "--count=" + count, "--patience=60", "--failures=" + folder, "" + path);
    assertThat(status).as("%s", out).isZero();
    assertThat(out.toString().lines())
        .isNotEmpty()
        .allMatch(line -> line.matches(".* [1-9]\\d+ refused, .* [1-9]\\d+ modelled, .* 0 faults"));
  }

  private static boolean isInstalled(String tool) {
    return Stream.of(System.getenv("PATH").split(":"))
        .anyMatch(directory -> Files.isExecutable(Path.of(directory, tool)));
  }

  @Test
  void aCrashIsFoundAndShrunk() throws Exception {
    Format fragile =
        new Format() {
          @Override
          public String extension() {
            return ".cases";
          }

          @Override
          public Phrasebook phrasebook() {
            return Notation.BOOK;
          }

          @Override
          public List<String> seeds(Path file) {
            return List.of("{ [i] : 0 <= i < 9 }");
          }

          @Override
          public Outcome read(String text, int lot) {
            if (text.contains("floor")) {
              throw new IllegalStateException();
            }
            return new Outcome(Outcome.Stage.READ, "");
          }
        };
    Watchdog watchdog = new Watchdog(Duration.ofMinutes(1));
    Breeder breeder = new Breeder(fragile, watchdog, 1);
    breeder.addSeeds(folder);
    List<Breeder.Finding> findings = new ArrayList<>();
    for (int round = 0; round < 1000; round++) {
      breeder.step().ifPresent(findings::add);
    }
    watchdog.close();
    assertThat(findings).singleElement().matches(found -> found.text().strip().equals("floor"));
  }

  @Test
  void aHangIsGivenUp() throws Exception {
    Watchdog watchdog = new Watchdog(Duration.ofMillis(1));
    Outcome outcome =
        watchdog.run(
            () -> {
              while (!Thread.interrupted()) {
                Thread.onSpinWait();
              }
              return new Outcome(Outcome.Stage.READ, "");
            });
    watchdog.close();
    assertThat(outcome.detail()).startsWith("a hang in");
    assertThat(watchdog.isStuck()).isTrue();
  }
}
