package dev.polyhedra.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A folder in which a test writes files and runs commands, as a user would. */
record Workbench(Path folder) {
  /** Its nest at line 4 is optimised; the one at line 12 prints, and is not. */
  static final String PROGRAM =
      """
      #include <stdio.h>
      static double a[60][60], b[60][60];
      static void kernel(int n) {
        for (int i = 0; i < n; i++)
          for (int j = 0; j < n; j++)
            b[j][i] = a[j][i] + i * SCALE + j;
      }
      int main(int argc, char **argv) {
        int unused;
        (void)argv;
        kernel(50 + argc);
        for (int i = 0; i < 3; i++)
          printf("%g\\n", b[i][2]);
        return 0;
      }
      """;

  /** What {@link #PROGRAM} prints if {@code SCALE} is 3. */
  static final String OUTPUT = "6\n7\n8\n";

  record Result(int status, String out, String err) {
    Result succeeded() {
      assertThat(status).as("the status; standard error was:%n%s", err).isZero();
      return this;
    }
  }

  /** Skips the test if a tool is missing; under CI, fails it. */
  static void require(String... tools) {
    for (String tool : tools) {
      boolean found =
          Stream.of(System.getenv("PATH").split(File.pathSeparator))
              .anyMatch(folder -> Files.isExecutable(Path.of(folder, tool)));
      assertThat(found || System.getenv("CI") == null).as(tool + " is installed").isTrue();
      assumeTrue(found, tool + " is not installed");
    }
  }

  /** Runs the command in this JVM. */
  static Result polyhedra(String... arguments) {
    return polyhedraReading("", arguments);
  }

  static Result polyhedraReading(String input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Streams streams =
        new Streams(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8));
    int status = Main.run(List.of(arguments), streams);
    return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Writes a file and returns its full path. */
  String write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text).toString();
  }

  String script(String name, String body) throws IOException {
    String path = write(name, "#!/usr/bin/env bash\n" + body + "\n");
    assertThat(new File(path).setExecutable(true)).isTrue();
    return path;
  }

  String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  /** Runs a line of bash in the folder. Scripts in its {@code tools} come first on the path. */
  Result shell(String line) throws IOException, InterruptedException {
    String quoted = "exec > .out 2> .err < /dev/null; PATH=$PWD/tools:$PATH\n" + line;
    ProcessBuilder builder = new ProcessBuilder("bash", "-c", quoted).directory(folder.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().keySet().removeAll(List.of("CC", "MAKEFLAGS", "JAVA_TOOL_OPTIONS"));
    Process process = builder.start();
    assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("%s ends", line).isTrue();
    return new Result(process.exitValue(), read(".out"), read(".err"));
  }
}
