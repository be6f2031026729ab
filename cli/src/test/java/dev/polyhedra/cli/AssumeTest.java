package dev.polyhedra.cli;

import static dev.polyhedra.cli.Workbench.polyhedra;
import static dev.polyhedra.cli.Workbench.require;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.polyhedra.cli.Workbench.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code --assume}, {@code scops --jit}, and the way from a profile to an assumption. */
class AssumeTest {
  private static final String PROGRAM =
      """
      int printf(const char *, ...);
      struct ring { unsigned prime; };
      static unsigned a[4000];
      __attribute__((noinline)) void scale(int count, const struct ring *r, unsigned *x) {
        for (int i = 0; i < count; i++) x[i] = (x[i] * 7 + i) % r->prime;
      }
      int main(int argc, char **argv) {
        struct ring r = {100 + argc};
        for (volatile int round = 0; round < 2000; round++) scale(3999 + argc, &r, a);
        printf("%u\\n", a[1]);
      }
      """;

  @TempDir Path folder;
  private Workbench bench;
  private String source;

  @BeforeEach
  void writeProgram() throws IOException {
    require("gcc");
    bench = new Workbench(folder);
    source = bench.write("ring.c", PROGRAM);
  }

  @Test
  void scopsTellsOfVersionsAndOfWatchedValues() {
    String[] line = {"scops", "--jit", "--assume", "r->prime = 101", "--only=scale", source};
    assertThat(polyhedra(line).succeeded().out())
        .contains("\n  version for r->prime = 101: ")
        .contains("\n  waits for count (small size), r->prime (modulus)\n");

    JsonObject nest =
        first(polyhedra("scops", "--json", "--jit", "--assume=r->prime=101", source), "nests");
    assertThat(nest.getAsJsonArray("versions").get(0).toString())
        .startsWith("{\"line\":5,\"assumption\":\"r->prime = 101\",\"made\":true,\"notes\":[");
    assertThat(nest.getAsJsonArray("watched"))
        .map(JsonElement::toString)
        .contains("{\"line\":5,\"name\":\"r->prime\",\"role\":\"modulus\"}");
  }

  private static JsonObject first(Result result, String list) {
    JsonObject json = JsonParser.parseString(result.succeeded().out()).getAsJsonObject();
    return json.getAsJsonArray(list).get(0).getAsJsonObject();
  }

  @Test
  void aBadAssumptionIsBadUsage() {
    Result result = polyhedra("opt", "--assume=n = = 6", source);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("'n = = 6' is not in isl's notation, at column 5");
  }

  @Test
  void aNameThatNoNestHasIsNoted() {
    String warning = "polyhedra: warning: --assume: no loop nest has an unchanging integer 'q'\n";
    String output = folder + "/out";
    assertThat(polyhedra("opt", "--assume=q = 1 and count = 8", source).succeeded().err())
        .isEqualTo(warning);
    assertThat(polyhedra("cc", "--assume=q = 1", "gcc", source, "-o", output).succeeded().err())
        .isEqualTo(warning);
    assertThat(polyhedra("cc", "--assume=q = 1", "gcc", "-c", source, "-o", output).err())
        .as("another file of the build may have it")
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"gcc, --force", "clang-22, --via-llvm"})
  void whatAProfileSuggestsGivesAVersion(String compiler, String option) throws Exception {
    require(compiler);
    build(compiler, option, "--profile");
    String expected = bench.shell("POLYHEDRA_PROFILE=p.db ./program").succeeded().out();

    String profile = folder + "/p.db";
    JsonObject program = first(polyhedra("report", "--json", profile), "programs");
    JsonObject suggestion = program.getAsJsonArray("suggestions").get(0).getAsJsonObject();
    assertThat(suggestion.get("line").getAsInt()).isEqualTo(5);
    assertThat(polyhedra("report", profile).out()).contains("ring.c:5  --assume='r->prime = 101'");

    build(compiler, option, "--assume=" + suggestion.get("assumption").getAsString());
    Result result = bench.shell("POLYHEDRA_TRACE=1 ./program").succeeded();
    assertThat(result.out()).isEqualTo(expected);
    assertThat(result.err()).contains("ring.c:5: specialised: r->prime = 101\n");
  }

  private void build(String compiler, String... options) {
    List<String> words = new ArrayList<>(List.of("cc"));
    words.addAll(List.of(options));
    words.addAll(List.of(compiler, source, "-o", folder + "/program"));
    assertThat(polyhedra(words.toArray(String[]::new)).succeeded().err()).isEmpty();
  }
}
