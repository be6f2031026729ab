package dev.polyhedra.codegen.runtime.library;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.codegen.runtime.jit.Fnv;
import dev.polyhedra.codegen.runtime.library.Library.Part;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class LibraryTest {
  private static final String FOR_REGIONS =
      "WARNINGS TRACE WARM_UP SPANS VECTORS TEAMS GPU SIZES TUNER JIT";
  private static final String LOOPS =
      """
      #define POLYHEDRA_LOOP_COUNT 1
      #define POLYHEDRA_LOOPS {{0, 0}}
      #define POLYHEDRA_FINGERPRINT 0
      static const char polyhedra_fields[] = "";
      """;

  private static String text(String prefix, String parts) {
    Part[] named =
        Stream.of(("COMMON " + parts).split(" ")).map(Part::valueOf).toArray(Part[]::new);
    return (parts.startsWith("PRO") ? LOOPS : "") + new Library(prefix).text(named);
  }

  @ParameterizedTest
  @ValueSource(strings = {"DIRECTIVES TUNING", "TEAMS", "GPU TUNING", "TUNER", "JIT", FOR_REGIONS})
  void partsBuildAloneAndTogetherUnderAnyPrefix(String parts) throws IOException {
    try (Workbench bench = new Workbench()) {
      Path source = bench.write("parts.c", text("polyhedra2_", parts) + "int polyhedra_min;\n");
      String flags = "-std=c89 -pedantic -Wall -Wextra -Wno-unused-function -fopenmp -fsyntax-only";
      assertThat(bench.assemble("gcc", source, flags.split(" "))).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource({FOR_REGIONS + ", 6", "PROFILER, 9"})
  void everySymbolThatObjectsShareHasAVersion(String parts, int count) throws IOException {
    try (Workbench bench = new Workbench()) {
      String code = bench.assemble("gcc", bench.write("parts.c", text("polyhedra_", parts)));
      Matcher symbols = Pattern.compile("\\.hidden\\s+(\\w+)|\\.globl\\s+(\\w+)").matcher(code);
      assertThat(symbols.results().map(MatchResult::group).distinct())
          .hasSize(count)
          .allMatch(symbol -> symbol.matches(".*\\spolyhedra_[a-z]+\\d+_\\w+"));
    }
  }

  /** If this fails, objects of an earlier release need other symbols: raise the version too. */
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "runtime1, TUNING, size tiling shortcut, d740dff750aa146f",
    "gpu1, GPU, gpu cuda failure, 6b6c0c055f637dc",
    "profiler1, PROFILER, loop unit thread tally combination account books module sampler process, 71fc67311dcf7a62"
  })
  void whatAVersionSharesNeverChanges(String version, String part, String structures, String hash) {
    String code = text("polyhedra_", part).replaceAll("(?s)/\\*.*?\\*/", "");
    StringBuilder shared = new StringBuilder();
    Pattern.compile(
            ("(?ms)^struct polyhedra_(" + structures.replace(' ', '|') + ") \\{.*?^}")
                + "|^extern [^;]* POLYHEDRA_(RUNTIME|PROFILER|SLOW)\\("
                + "|POLYHEDRA_(MOST_(LOOPS|THREADS|MODULES|VALUES|COMBINATIONS)|TRAIT_BITS) = [^,}]*"
                + (part.equals("GPU") ? "" : "|POLYHEDRA_(PATH_BYTES =|TRIAL_WORDS) \\d+"))
        .matcher(code)
        .results()
        .forEach(found -> shared.append(found.group().replaceAll("\\s", "")));

    assertThat(code).contains("POLYHEDRA_SYMBOL(\"" + version + "_");
    assertThat(Long.toHexString(Fnv.hash(shared.toString()))).isEqualTo(hash);
  }

  @ParameterizedTest
  @ValueSource(strings = {"DIRECTIVES", "TEAMS"})
  void aLibraryThatOnlyAForkedChildLoadsTakesNoThreads(String part) throws IOException {
    String host =
        """
        #include <dlfcn.h>
        #include <stdio.h>
        #include <sys/wait.h>
        #include <unistd.h>
        int main(void) {
          int status, is_child = fork() == 0;
          if (!is_child) wait(&status);
          printf("%d ", ((int (*)(void)) dlsym(dlopen("LIBRARY", RTLD_NOW), "team"))());
          return 0;
        }
        """;
    try (Workbench bench = new Workbench()) {
      String team = "int team(void) { return polyhedra_team_size(); }\n";
      Path source = bench.write("plugin.c", text("polyhedra_", part) + team);
      String plugin = source.resolveSibling("plugin.so").toString();
      bench.execute("gcc", "-fopenmp", "-shared", "-fPIC", source.toString(), "-o", plugin);
      Path program = bench.write("host.c", host.replace("LIBRARY", plugin));
      assertThat(bench.run("gcc", program, "-ldl").out()).isEqualTo("1 3 ");
    }
  }

  @Test
  void theTraceHasSwitchesAndTakesLinesOfAnyLength() throws IOException {
    String name = "0123456789".repeat(130);
    String main =
        """
        int main(void) {
          static const char *const nests[] = {"NAME", 0, 0}, *const outcomes[] = {"optimised"};
          static char seen[1];
          static const struct polyhedra_trace trace = {nests, outcomes, seen};
          return !polyhedra_ran(&trace, 0);
        }
        """;
    try (Workbench bench = new Workbench()) {
      Path source =
          bench.write("trace.c", text("polyhedra_", "TRACE") + main.replace("NAME", name));
      assertThat(bench.run("gcc", source).err()).isEqualTo("polyhedra: " + name + ": optimised\n");
      for (String off : new String[] {"", "0", "off"}) {
        assertThat(bench.runAgain(Map.of("POLYHEDRA_TRACE", off)).err()).isEmpty();
      }
    }
  }
}
