package dev.polyhedra.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where a result goes: the file that {@code -o} names, or else standard output. */
final class Output {
  private final @Nullable Path file;
  private final Streams streams;

  Output(Invocation invocation, Streams streams) {
    String name = invocation.value(Option.OUTPUT, "-");
    this.file = name.equals("-") || name.equals("/dev/stdout") ? null : Path.of(name);
    this.streams = streams;
  }

  void mustNotBe(Path input) throws IOException {
    if (file != null && Files.exists(file) && Files.isSameFile(file, input)) {
      throw new UsageException("the output would overwrite the input, " + input);
    }
  }

  void write(byte[] contents) throws IOException {
    if (file == null) {
      streams.out().write(contents);
    } else {
      AtomicFile.write(file, contents);
    }
  }
}
