package dev.polyhedra.stress.differential;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A scratch folder in which tools and programs run. */
final class Workshop implements AutoCloseable {
  /** The status of a process that SIGVTALRM has ended, or that has slept for too long. */
  static final int TIMED_OUT = 128 + 26;

  static final int PATIENCE_IN_MINUTES = 15;

  /** How a process ended, and what it printed. */
  record Result(int status, List<String> out, String err) {}

  private final Path folder = Files.createTempDirectory("polyhedra-stress");

  Workshop() throws IOException {}

  String path(String name) {
    return folder.resolve(name).toString();
  }

  String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text, ISO_8859_1).toString();
  }

  Result run(List<String> command, Map<String, String> environment) throws IOException {
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    try {
      boolean hasEnded = process.waitFor(PATIENCE_IN_MINUTES, TimeUnit.MINUTES);
      return new Result(
          hasEnded ? process.exitValue() : TIMED_OUT,
          Files.readAllLines(out, ISO_8859_1),
          Files.readString(err, ISO_8859_1));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while " + command.get(0) + " ran");
    } finally {
      process.destroyForcibly();
    }
  }

  /** Runs a compiler, and returns its messages if it fails. */
  String compile(List<String> command) throws IOException {
    Result result = run(command, Map.of());
    return result.status() == 0 ? "" : command.get(0) + " failed:\n" + result.err();
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
