package dev.polyhedra.conformance;

import static dev.polyhedra.conformance.Commands.polyhedra;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.runtime.jit.Cache;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Today's command and run-time library open the files that the first release wrote. */
class StoredFormatsTest {
  private static final String KEYS_OF_PROBLEMS =
      "SELECT printf('(%Q, %Q, %d) WHERE id = %d', fingerprint, machine, magnitude, id)"
          + " FROM problems";

  @TempDir Path folder;

  @Test
  void theCommandReadsEveryMeasurementOfTheHistory() throws Exception {
    String csv = polyhedra("history", "csv", "--history=" + Fixtures.HISTORY);
    List<NamedCsvRecord> read = CsvReader.builder().ofNamedCsvRecord(csv).stream().toList();

    String texts =
        "file line function fingerprint versions machine threads magnitude best model sizes";
    for (String column : texts.split(" ")) {
      assertThat(read.stream().map(row -> row.getField(column)))
          .containsExactlyInAnyOrderElementsOf(measurements(column));
    }
    for (String column : List.of("seconds", "work")) {
      assertThat(sum(read.stream().map(row -> row.getField(column))))
          .isCloseTo(sum(measurements(column).stream()), withinPercentage(0.01));
    }
  }

  private static List<String> measurements(String column) throws SQLException {
    return sql(
        Fixtures.HISTORY, "SELECT " + column + " FROM problems JOIN measurements ON problem = id");
  }

  /** The rows are given to this machine and to today's plan, which may both be others. */
  @Test
  @EnabledOnOs(OS.LINUX)
  void aTunedProgramGoesOnFromTheHistory() throws Exception {
    build("--tune");
    String runs = "export POLYHEDRA_TRACE=1 OMP_NUM_THREADS=1; ./sample 100 6; ./sample 250";
    shell("export POLYHEDRA_HISTORY=new.db; " + runs);
    Path history = Files.copy(Fixtures.HISTORY, folder.resolve("old.db"));
    List<String> keys = sql(folder.resolve("new.db"), KEYS_OF_PROBLEMS);
    assertThat(keys).hasSize(2);
    for (String key : keys) {
      sql(history, "UPDATE problems SET (fingerprint, machine, magnitude) = " + key);
    }
    List<String> before = sql(history, "SELECT * FROM measurements");

    String trace = shell("export POLYHEDRA_HISTORY=old.db; " + runs);

    String best = sql(Fixtures.HISTORY, "SELECT best FROM problems WHERE id = 1").get(0);
    assertThat(trace).contains("has settled on " + best, "tried").doesNotContain("warning");
    assertThat(sql(history, "SELECT * FROM measurements"))
        .containsAll(before)
        .hasSizeGreaterThan(before.size());
    assertThat(sql(history, "SELECT id FROM problems ORDER BY id")).containsExactly("1", "2", "3");
    assertSameTables(history, folder.resolve("new.db"));
  }

  @Test
  void theCommandReadsEveryTableOfTheProfile() throws Exception {
    JsonElement report = JsonParser.parseString(polyhedra("report", "--json", Fixtures.PROFILE));
    JsonObject program =
        report.getAsJsonObject().getAsJsonArray("programs").get(0).getAsJsonObject();

    assertThat(program.get("runs").getAsInt()).isEqualTo(2);
    for (String share : List.of("static", "dynamic", "extended", "modelled", "transformed")) {
      String query = "SELECT 100 * " + share + "_seconds / programs.seconds FROM loops, programs";
      assertThat(program.get(share).getAsDouble())
          .isCloseTo(sum(sql(Fixtures.PROFILE, query).stream()), withinPercentage(0.1));
    }
    assertThat(fields(program, "hottest", "function"))
        .containsExactlyInAnyOrder("multiply", "scramble", "main");
    assertThat(fields(program, "reasons", "code"))
        .containsExactlyInAnyOrder("no-gain", "call", "unsupported");
    assertThat(fields(program, "suggestions", "assumption"))
        .containsExactlyInAnyOrder("n = 12", "modulus = 13");
    assertThat(polyhedra("report", "--html", "-", Fixtures.PROFILE)).contains("i * 7 % modulus");
  }

  private static Stream<String> fields(JsonObject owner, String list, String field) {
    return owner.getAsJsonArray(list).asList().stream()
        .map(item -> item.getAsJsonObject().get(field).getAsString());
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aProfiledProgramAddsToTheProfile() throws Exception {
    build("--profile");
    Path profile = Files.copy(Fixtures.PROFILE, folder.resolve("old.db"));

    assertThat(shell("for db in old new; do POLYHEDRA_PROFILE=$db.db ./sample 12; done"))
        .isEqualTo("352\n352\n");

    for (String table : List.of("programs", "modules", "loops", "reasons", "samples")) {
      String all = "SELECT * FROM " + table;
      assertThat(sql(profile, all)).containsAll(sql(Fixtures.PROFILE, all));
    }
    assertThat(sql(profile, "SELECT runs FROM programs ORDER BY id")).containsExactly("2", "1");
    assertSameTables(profile, folder.resolve("new.db"));
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
  void theCompilerOfVersionsSealsAndKeepsTheEntry() throws IOException {
    String name = entry().getFileName().toString();
    byte[] sealed = Files.readAllBytes(entry());
    Cache cache = new Cache(folder);

    cache.startDraft(name);
    cache.publish(name, Arrays.copyOf(sealed, sealed.length - Long.BYTES));
    cache.trim();

    assertThat(folder.resolve(name)).hasBinaryContent(sealed);
  }

  /** No other release's program has the entry's key, so a few lines of C ask for it by name. */
  @Test
  @EnabledOnOs(value = OS.LINUX, architectures = "amd64")
  void theRunTimeLibraryLoadsTheEntryAndFindsItsAccount() throws Exception {
    Commands.require("gcc");
    Options options = Options.defaults().withJit(true).withOnly(List.of("scramble"));
    SourceFile source = new SourceFile(Fixtures.PROGRAM, List.of("gcc", "-Dmain=unused"));
    Path text =
        Files.write(folder.resolve("open.i"), new Optimiser(options).prepare(source).bytes());
    byte[] main = Files.readAllBytes(Path.of("src/test/resources/open-cache.c"));
    Files.write(text, main, StandardOpenOption.APPEND);
    String key = entry().getFileName().toString().replaceAll("-|\\.so", " ");
    shell("gcc open.i -o open -ldl; mkdir cache");
    Commands.run(folder, "cp", "-r", Fixtures.CACHE.toAbsolutePath().toString(), "cache");

    String output = shell("chmod -R go-w cache; POLYHEDRA_CACHE=cache ./open " + key);

    // The ledger ends with its one account, whose third word is when it was written.
    byte[] ledger = Files.readAllBytes(Fixtures.CACHE.resolve("ledger"));
    long used = ByteBuffer.wrap(ledger).order(ByteOrder.LITTLE_ENDIAN).getLong(ledger.length - 112);
    assertThat(output).isEqualTo("intact 1, loaded 1, used " + used + ", compiles 1\n");
  }

  private static Path entry() {
    return Checkout.files("conformance/fixtures/jit1/*.so").get(0);
  }

  /** Other tables need another {@code user_version}, and a fixture of their own. */
  private static void assertSameTables(Path old, Path fresh) throws SQLException {
    String columns =
        "SELECT application_id, user_version, t.name, c.cid, c.name, c.type"
            + " FROM pragma_application_id, pragma_user_version, sqlite_master t,"
            + " pragma_table_info(t.name) c ORDER BY 3, 4";
    assertThat(sql(fresh, columns)).isNotEmpty().isEqualTo(sql(old, columns));
  }

  private void build(String option) {
    Commands.require("gcc");
    polyhedra("cc", option, "gcc", Fixtures.PROGRAM, "-o", folder.resolve("sample"));
  }

  private String shell(String script) throws IOException, InterruptedException {
    return Commands.run(folder, "bash", "-ec", script);
  }

  private static double sum(Stream<String> numbers) {
    return numbers.mapToDouble(Double::parseDouble).sum();
  }

  /** Runs a statement, and returns each row of its result as one text. */
  private static List<String> sql(Path file, String text) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
        Statement statement = connection.createStatement()) {
      ResultSet result = statement.execute(text) ? statement.getResultSet() : null;
      while (result != null && result.next()) {
        List<String> cells = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          cells.add(result.getString(column));
        }
        rows.add(String.join("|", cells));
      }
    }
    return rows;
  }
}
