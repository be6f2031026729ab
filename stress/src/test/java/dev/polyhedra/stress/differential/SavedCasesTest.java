package dev.polyhedra.stress.differential;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Programs in the form that a run saves: most have once shown a fault. */
class SavedCasesTest {
  private static Bench bench;

  @BeforeAll
  static void open() throws IOException {
    bench = new Bench(Product.REAL);
  }

  @AfterAll
  static void close() throws IOException {
    bench.close();
  }

  static Stream<Path> files() throws IOException {
    return Files.list(Path.of("src/test/resources/cases")).sorted();
  }

  @ParameterizedTest
  @MethodSource("files")
  void itAgrees(Path file) throws IOException {
    Tools.require("gcc");
    Tools.require("clang-22");
    Case saved = Case.parse(Files.readString(file));
    Case.Context context = saved.context();
    Batch batch = new Batch(context.family(), List.of(saved.program()));

    Verdict verdict = bench.check(batch, context.setup(), context.inputs()).get(0);

    assertThat(verdict.kind()).as(verdict.messages()).isEqualTo(Verdict.Kind.AGREES);
    assertThat(verdict.inputs()).as("the inputs with a meaning").isEqualTo(context.inputs());
  }
}
