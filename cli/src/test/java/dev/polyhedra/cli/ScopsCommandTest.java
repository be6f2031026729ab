package dev.polyhedra.cli;

import static dev.polyhedra.cli.Workbench.PROGRAM;
import static dev.polyhedra.cli.Workbench.polyhedra;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScopsCommandTest {
  @TempDir Path folder;
  private String source;

  @BeforeEach
  void writeProgram() throws IOException {
    Workbench.require("cc");
    source = new Workbench(folder).write("a \"quoted\" name.c", PROGRAM);
  }

  private String scops(String option) {
    return polyhedra("scops", "--force", "-DSCALE=3", option, source).succeeded().out();
  }

  @Test
  void jsonHasAnEntryForEachOutermostLoop() {
    JsonArray nests =
        JsonParser.parseString(scops("--json")).getAsJsonObject().getAsJsonArray("nests");

    assertThat(nests).hasSize(2);
    JsonObject taken = nests.get(0).getAsJsonObject();
    assertThat(taken.get("function").getAsString()).isEqualTo("kernel");
    assertThat(taken.get("file").getAsString()).isEqualTo(source);
    assertThat(taken.get("line").getAsInt()).isEqualTo(4);
    assertThat(taken.get("class").getAsString()).isIn("static", "dynamic");
    assertThat(taken.get("transformed").getAsBoolean()).isTrue();
    assertThat(taken.getAsJsonArray("reasons")).isEmpty();
    JsonObject refused = nests.get(1).getAsJsonObject();
    assertThat(refused.get("transformed").getAsBoolean()).isFalse();
    JsonObject reason = refused.getAsJsonArray("reasons").get(0).getAsJsonObject();
    assertThat(reason.get("line").getAsInt()).isEqualTo(13);
    assertThat(reason.get("message").getAsString()).contains("printf");
  }

  @Test
  void textSaysWhatWasDoneOrWhyNot() {
    assertThat(scops("-std=c99"))
        .contains(source + ":4:3: in kernel: optimised", source + ":12:3: in main: kept")
        .contains("\n  " + source + ":13:")
        .endsWith("1 of 2 loop nests optimised\n")
        .doesNotContainIgnoringCase("dependences");
  }

  @Test
  void aRefusalPointsAtItsCulpritAsItWasWritten() throws IOException {
    String loop = "\tfor (int i = 0;   i < N; i++) /* \33[2J */ a[i] =  AT(a, i) +   next(i);";
    String called = "  for (int i = 0; i < N; i++)    a[i] = 2 * NEXT;";
    String text =
        String.join(
            "\r\n",
            "#define N (100 + 28)",
            "#define AT(p, k) ((p)[2 * (k)])",
            "#define NEXT next(0)",
            "int next(int); void f(int *a) {",
            loop,
            called,
            "}");
    String path = Files.writeString(folder.resolve("macros.c"), text).toString();

    assertThat(polyhedra("scops", path).succeeded().out())
        .contains(path + ":5:" + (loop.indexOf("next") + 1) + ": the call of next")
        .contains("| " + loop.replace('\33', ' ') + "\n    | \t" + caret(loop.indexOf("next") - 1))
        .contains("| " + called + "\n    | " + caret(called.indexOf("NEXT")));
  }

  private static String caret(int blanks) {
    return " ".repeat(blanks) + "^\n";
  }

  @Test
  void theChoiceIsExplained() throws IOException {
    String text =
        """
        void f(int n, double *c, const double *a) {
          for (int j = 0; j < n; j++)
            for (int i = 0; i < n; i++) c[j] += a[i * n + j];
        }
        """;
    String path = Files.writeString(folder.resolve("columns.c"), text).toString();

    assertThat(polyhedra("scops", path).succeeded().out())
        .contains("     1.00  as written\n")
        .containsPattern("\\d\\.\\d\\d  .*vector loop innermost.* \\(chosen\\)\n")
        .containsPattern(
            "from 100: on one thread, after some calls\n.*: on one thread\n"
                + ".*: on threads, after some calls\n.*: on threads\n");
    String json = polyhedra("scops", "--json", path).succeeded().out();
    JsonObject nest = first(JsonParser.parseString(json).getAsJsonObject(), "nests");
    JsonObject region = first(nest, "regions");
    assertThat(first(region, "candidates").toString())
        .isEqualTo(
            "{'description':'as written','gain':1.0,'chosen':false,'problem':null}"
                .replace('\'', '"'));
    assertThat(first(region, "tiers").get("from").getAsInt()).isEqualTo(100);
  }

  private static JsonObject first(JsonObject parent, String list) {
    return parent.getAsJsonArray(list).get(0).getAsJsonObject();
  }

  @Test
  void verboseAddsTheModel() {
    assertThat(scops("--verbose").toLowerCase()).contains("domain", "dependences", "schedule");
  }
}
