package dev.polyhedra.stress.limits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.cli.Main;
import dev.polyhedra.cli.Streams;
import dev.polyhedra.stress.differential.Tools;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The command, on inputs that are large in one way, or saved in an unusual one. */
class LimitsTest {
  @TempDir Path folder;

  private record Result(int status, String out, String err) {}

  private static Result run(List<String> arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Streams streams =
        new Streams(InputStream.nullInputStream(), new PrintStream(out), new PrintStream(err));
    return new Result(Main.run(arguments, streams), out.toString(UTF_8), err.toString(UTF_8));
  }

  private static Shape shape(String name) throws IOException {
    return Shape.all().stream()
        .filter(shape -> shape.fileName().equals(name))
        .findAny()
        .orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({
    "depth.c,            17,    too-complex",
    "statements.c,       600,   too-complex",
    "sum.c,              600,   unreadable",
    "branches.c,         300,   unreadable",
  })
  void aNestPastALimitGetsItsReason(String name, int size, String code) throws IOException {
    Tools.require("cc");
    Path file = Files.writeString(folder.resolve(name), shape(name).text(size));
    assertThat(run(List.of("scops", "--json", "--budget=1000", file.toString())).out())
        .contains(code);
  }

  @ParameterizedTest
  @CsvSource({
    "constants.ll,     300,     5:4610: brackets are nested more than 200 deep",
    "digits.cases,     5000000, 1:1: the text has more than 4000000 characters",
    "parameters.cases, 1001,    1:5893: more than 1000 parameters and dimensions",
    "depth.st,         600,     nested more than 500 deep",
  })
  void aTextPastALimitIsAnError(String name, int size, String message) throws IOException {
    Path file = Files.writeString(folder.resolve(name), shape(name).text(size));
    Result result = run(shape(name).arguments(file));
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).startsWith(file + ":").contains(message);
  }

  @Test
  void aFileThatIsTooLargeIsStillCompiled() throws IOException {
    Tools.require("cc");
    String comment = "/*" + " ".repeat(32 << 20) + "*/\n";
    Path file = Files.writeString(folder.resolve("large.c"), comment + shape("nests.c").text(1));
    Path object = folder.resolve("large.o");
    Result result = run(List.of("cc", "cc", "-c", file.toString(), "-o", object.toString()));
    assertThat(result.status()).isZero();
    assertThat(result.err()).contains("is compiled as it is", "more than 32 MB");
    assertThat(object).isNotEmptyFile();
  }

  @Test
  void aChainOfQuotientsIsNotEvaluatedAgainAtEachLevel() throws IOException {
    Tools.require("cc");
    Path file = Files.writeString(folder.resolve("a.c"), shape("quotients.c").text(60));
    assertThat(run(List.of("scops", file.toString())).out()).contains("class extended");
  }

  @Test
  void theBudgetEndsTheEvaluationOfNestedChoices() throws IOException {
    Tools.require("cc");
    String bound = "(".repeat(40) + "k[i]" + " > 0 ? n : 1)".repeat(40);
    String text = "void f(int n, int *a, int *k) { for (int i = 0; i < n; i++) a[%s]++; }";
    Path file = Files.writeString(folder.resolve("a.c"), text.formatted(bound));
    assertThat(run(List.of("scops", "--json", file.toString())).out())
        .contains("\"f\"")
        .doesNotContain("internal-error");
  }

  @Test
  void aTaskMayHaveADocumentMarkAndAnyLineEnds() throws IOException {
    Shape shape = shape("statements.st");
    Path file = Files.writeString(folder.resolve("a.st"), shape.text(2));
    Result plain = run(shape.arguments(file));
    assertThat(plain.out()).contains("S1(c0)");
    Files.writeString(file, ("---\n" + shape.text(2)).replace('\n', '\r'));
    assertThat(run(shape.arguments(file))).isEqualTo(plain);
  }
}
