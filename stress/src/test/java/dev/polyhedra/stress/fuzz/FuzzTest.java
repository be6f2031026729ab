package dev.polyhedra.stress.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.stress.Stress;
import dev.polyhedra.stress.differential.Tools;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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
    if (seeds.startsWith("forms.c")) {
      Tools.require("cc");
    } else if (seeds.endsWith(".ll")) {
      Tools.require("llvm-as-22");
    }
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
