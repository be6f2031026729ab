package dev.polyhedra.stress.solver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Puts questions to isl, through the program {@code judge.c}. */
final class Judge implements AutoCloseable {
  private final Path program;
  private Process process;

  /**
   * Builds and starts the program.
   *
   * @param prefix where isl is installed, unless the C compiler finds it unaided
   */
  Judge(@Nullable Path prefix) throws IOException, InterruptedException {
    program = Files.createTempFile("isl-judge", "");
    List<String> command = new ArrayList<>(List.of("cc", "-o", program.toString(), "-x", "c", "-"));
    if (prefix != null) {
      String libraries = prefix.toAbsolutePath().resolve("lib").toString();
      command.addAll(
          List.of("-I" + prefix.resolve("include"), "-L" + libraries, "-Wl,-rpath," + libraries));
    }
    command.add("-lisl");
    Process compiler = new ProcessBuilder(command).redirectErrorStream(true).start();
    try (InputStream source = Objects.requireNonNull(Judge.class.getResourceAsStream("judge.c"));
        OutputStream input = compiler.getOutputStream()) {
      source.transferTo(input);
    }
    String messages = new String(compiler.getInputStream().readAllBytes(), UTF_8);
    if (compiler.waitFor() != 0) {
      Files.deleteIfExists(program);
      throw new IOException("cannot build against isl (Debian: libisl-dev):\n" + messages);
    }
    process = start();
  }

  private Process start() throws IOException {
    return new ProcessBuilder(program.toString())
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start();
  }

  /** Returns the reply, unless isl gives up, runs out of time or crashes. */
  Optional<String> ask(String question) {
    try {
      BufferedWriter input = process.outputWriter(UTF_8);
      input.append(question).append('\n').flush();
      String reply = process.inputReader(UTF_8).readLine();
      if (reply == null) {
        process.destroy();
        process = start();
      }
      return Optional.ofNullable(reply).filter(text -> !text.equals("unknown"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    process.destroy();
    Files.delete(program);
  }
}
