package dev.polyhedra.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.polyhedra.cli.Main;
import dev.polyhedra.cli.Streams;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs commands that must succeed. */
final class Commands {
  private Commands() {}

  /** Skips the test if a tool is missing; under CI, fails it. */
  static void require(String tool) {
    boolean found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, tool)));
    assertThat(found || System.getenv("CI") == null).as(tool + " is installed").isTrue();
    assumeTrue(found, tool + " is not installed");
  }

  /** Runs Polyhedra in this JVM, and returns its standard output. It may not even warn. */
  static String polyhedra(Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    List<String> words = Stream.of(arguments).map(Object::toString).toList();
    Streams streams =
        new Streams(
            InputStream.nullInputStream(),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8));
    int status = Main.run(words, streams);
    assertThat(err.toString(UTF_8)).as("the messages of %s", words).isEmpty();
    assertThat(status).as("the status of %s", words).isZero();
    return out.toString(UTF_8);
  }

  /** Runs a program in a folder, and returns its standard output and error together. */
  static String run(Path folder, String... command) throws IOException, InterruptedException {
    Path log = folder.resolve("output.txt");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("%s ends", command[0]).isTrue();
    } finally {
      process.destroyForcibly();
    }
    String output = Files.readString(log);
    assertThat(process.exitValue()).as("%s", output).isZero();
    return output;
  }
}
