package dev.polyhedra.benchmarks.peers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.benchmarks.Tools;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

/** The programs here report made-up times, and a script that defines a macro plays Polyhedra. */
class ComparisonTest {
  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @BeforeEach
  void writeStandIn() throws Exception {
    Tools.require("gcc");
    String script = "#!/bin/sh\n[ $1 = opt ] && exit\nshift\nexec \"$@\" -DCHANGED=1\n";
    assertThat(Files.writeString(folder.resolve("polyhedra"), script).toFile().setExecutable(true))
        .isTrue();
  }

  private String program(String name, String body) throws IOException {
    String head = "#include <stdio.h>\n#ifndef CHANGED\n#define CHANGED 0\n#endif\n";
    return Files.writeString(folder.resolve(name), head + "int main(void) {\n" + body + "\n}\n")
        .toString();
  }

  private int benchmark(String... arguments) {
    List<String> all = new ArrayList<>(List.of("--runs=1", "--polyhedra=" + folder + "/polyhedra"));
    all.addAll(List.of(arguments));
    return Comparison.commandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(all.toArray(String[]::new));
  }

  @Test
  void printsTimesSpeedUpsAndTheirGeometricMean() throws IOException {
    String report = "puts(\"result\"); fprintf(stderr, \"time: %d\\n\", ";
    String two = program("two.c", report + "CHANGED ? 3 : 6);");
    String eight = program("eight.c", report + "CHANGED ? 1 : 8);");

    assertThat(benchmark("--peers=gcc", two, eight)).isZero();
    assertThat(out.toString())
        .endsWith(
            """
            | program        |  gcc s | polyhedra s | polyhedra x |
            | -------------- | -----: | ----------: | ----------: |
            | two            | 6.0000 |      3.0000 |        2.00 |
            | eight          | 8.0000 |      1.0000 |        8.00 |
            | geometric mean |        |             |        4.00 |
            | worst          |        |             |        2.00 |
            """);
    assertThat(err.toString()).contains("[2/2] eight: polyhedra 1.0000 s");
  }

  @Test
  void aWrongResultOrACrashFailsAndCountsInNoMean() throws IOException {
    String wrong = program("wrong.c", "fprintf(stderr, \"%d\\n\", CHANGED);");
    String crash = program("crash.c", "puts(\"result\"); return CHANGED;");
    String right = program("right.c", "puts(\"result\\ntime: 1\");");

    assertThat(benchmark("--peers=gcc", wrong, crash, right)).isEqualTo(1);
    assertThat(out.toString()).contains("WRONG", "FAILED", "1.00 (of 1)");
  }

  @Test
  void aProgramThatPrintsNoResultCannotPass() throws IOException {
    assertThat(benchmark("--peers=gcc", program("mute.c", "puts(\"time: 1\");"))).isEqualTo(1);
    assertThat(err.toString()).contains("no result to check");
  }

  @Test
  void takesASuiteWithItsOwnTimerAndDumpThroughOptions() throws Exception {
    Tools.require("clang-22");
    Path timer = Files.writeString(folder.resolve("timer.c"), "int seconds(void) { return A+B; }");
    String program =
        program(
            "suite.c",
            "int seconds(void); printf(\"%d\\n\", seconds());\n#ifdef DUMP\nputs(\"x\");\n#endif");

    int status =
        benchmark(
            "--flags=-DA=2 -DB=3",
            "--source=" + timer,
            "--check-flags=-DDUMP",
            "--time-line=(\\d+)",
            program);

    assertThat(status).as(err.toString()).isZero();
    assertThat(out.toString()).containsPattern("suite( +\\| +5\\.0000){4}( +\\| +1\\.00){3}");
  }

  @Test
  void eachThreadCountGetsAColumnAndABar() throws Exception {
    String threads = "char *getenv(const char *); int n = *getenv(\"OMP_NUM_THREADS\") - '0';";
    String program = program("a&b.c", threads + "printf(\"time: %d\\n\", CHANGED ? 6 / n : 12);");
    Path chart = folder.resolve("chart.svg");

    assertThat(benchmark("--peers=gcc", "--threads=1,3", "--no-check", "--chart=" + chart, program))
        .isZero();
    assertThat(out.toString())
        .contains("results not checked", "polyhedra/1 x | polyhedra/3 x")
        .containsPattern("a&b +\\| 12.0000 \\| +6.0000 \\| +2.0000 \\| +2.00 \\| +6.00");
    assertThat(err.toString()).containsOnlyOnce("gcc 12.0000 s");
    Document svg = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(chart.toFile());
    assertThat(svg.getDocumentElement().getTextContent())
        .contains("polyhedra, 3 threads", "a&b", "2.00", "6.00");
  }

  @Test
  void theRooflineCountsOnlyWhatIsTimed() throws Exception {
    Tools.require("clang-22");
    String body =
        """
        int gettimeofday(void *, void *);
        static volatile double a[2000000], unused[1000000];
        static int b[1000000];
        long now[2];
        for (int i = 0; i < 1000000; i++) unused[i] = i * 0.5, b[i] = i;
        gettimeofday(now, 0);
        for (int i = 0; i < 2000000; i++) a[i] = a[i] * 3 + 1;
        void flip(int *);
        flip(b);
        gettimeofday(now, 0);
        printf("%d\\ntime: 1\\n", b[now[1] % 1]);
        }
        __attribute__((noinline)) void flip(int *b) {
        for (int i = 0; i < 1000000; i++) b[i] = b[i] ^ 5;
        """;

    assertThat(benchmark("--peers=gcc", "--roofline", program("sweep.c", body))).isZero();
    assertThat(out.toString())
        .as(err.toString())
        .containsPattern("sweep +\\| +0\\.005 \\| +20\\.\\d \\|");
  }

  @Test
  void timesWhatCcAddsToACompile() throws Exception {
    assertThat(benchmark("--cc-time", program("empty.c", ""))).isZero();
    assertThat(out.toString()).containsPattern("empty( +\\| +-?\\d+\\.\\d{3}){2}");

    assertThat(benchmark("--cc-time", program("bad.c", "#if CHANGED\n#error\n#endif")))
        .isEqualTo(1);
  }

  @Test
  void reportsCompileTimeAndMemory() throws Exception {
    Tools.require("clang-22", "time");

    assertThat(benchmark("--compile-time", program("empty.c", ""))).isZero();
    assertThat(out.toString())
        .containsPattern("empty( +\\| +-?\\d+\\.\\d\\d){3}( +\\| +[1-9]\\d*){2}");
  }
}
