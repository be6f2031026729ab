package dev.polyhedra.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the API and the command to what has been promised of them. */
class SurfaceTest {
  static final Path API = Checkout.ROOT.resolve("conformance/recorded/api.txt");
  static final Path COMMAND = Checkout.ROOT.resolve("conformance/recorded/command.txt");

  private static final boolean RECORDS = System.getProperty("record") != null;
  private static final Pattern TYPE_NAME = Pattern.compile("(?:[a-z]\\w*\\.)+[A-Z][\\w$]*");

  @Test
  void theApiIsAsRecorded() throws Exception {
    List<String> lines = new ArrayList<>();
    for (Class<?> type : ExportedApi.types()) {
      for (String fact : ExportedApi.facts(type)) {
        String line = type.getName() + ": " + fact;
        lines.add(line.replaceAll("dev\\.polyhedra\\.|java\\.\\w+\\.(?=[A-Z])", ""));
      }
    }
    new SurfaceRecord(API).check(lines, RECORDS);
  }

  @Test
  void theCommandIsAsRecorded() throws IOException {
    Commands.require("gcc");
    new SurfaceRecord(COMMAND).check(CommandSurface.facts(), RECORDS);
  }

  /** The test kit is a set of jqwik's generators, so it alone may name that library's types. */
  @Test
  void signaturesNameOnlyExportedTypesAndTheJdks() throws Exception {
    List<Class<?>> types = ExportedApi.types();
    List<String> exported = types.stream().map(Class::getName).toList();
    for (Class<?> type : types) {
      boolean isKit = type.getPackageName().equals("dev.polyhedra.testkit");
      String facts = String.join("\n", ExportedApi.facts(type));
      assertThat(TYPE_NAME.matcher(facts).results().map(MatchResult::group))
          .filteredOn(name -> !name.startsWith("java.") && !exported.contains(name))
          .filteredOn(name -> !(isKit && name.startsWith("net.jqwik.api.")))
          .as("the other types in %s", type)
          .isEmpty();
    }
  }

  @Test
  void anAdditionFailsUntilItIsRecorded(@TempDir Path folder) throws IOException {
    SurfaceRecord record = new SurfaceRecord(Files.write(folder.resolve("r"), List.of("a")));
    List<String> grown = List.of("a", "b");

    assertThatThrownBy(() -> record.check(grown, false)).hasMessageContaining("-Drecord");
    record.check(grown, true);
    record.check(grown, false);
  }

  @Test
  void aLossCannotBeRecorded(@TempDir Path folder) throws IOException {
    SurfaceRecord record = new SurfaceRecord(Files.write(folder.resolve("r"), List.of("a", "b")));

    assertThatThrownBy(() -> record.check(List.of("a", "c"), true))
        .hasMessageContaining("no longer true");
    assertThat(record.file()).hasContent("a\nb");
  }

  @Test
  void whatUsersSwitchOverOrImplementGrowsOnlyByALoss() {
    assertThat(ExportedApi.facts(Colour.class)).contains("constants RED, GREEN");
    assertThat(ExportedApi.facts(Shape.class)).contains("cases Dot");
    assertThat(ExportedApi.facts(Dot.class)).contains("components x, y");
    assertThat(ExportedApi.facts(Painter.class)).contains("to implement [paint, run]");
  }

  enum Colour {
    RED,
    GREEN
  }

  sealed interface Shape {}

  record Dot(int x, int y) implements Shape {}

  interface Painter extends Runnable {
    void paint();

    default void rest() {}
  }
}
