package dev.polyhedra.cli;

import static dev.polyhedra.cli.Workbench.PROGRAM;
import static dev.polyhedra.cli.Workbench.polyhedra;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScopsCommandTest {
  private String source;

  @BeforeEach
  void writeProgram(@TempDir Path folder) throws IOException {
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
  void verboseAddsTheModel() {
    assertThat(scops("--verbose").toLowerCase()).contains("domain", "dependences", "schedule");
  }
}
