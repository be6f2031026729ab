package dev.polyhedra.cli;

import dev.polyhedra.cli.system.AtomicFile;
import dev.polyhedra.cli.usage.Invocation;
import dev.polyhedra.cli.usage.Option;
import dev.polyhedra.cli.usage.UsageException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where a result goes: the file that {@code -o} names, or else standard output. */
final class Output {
  private final @Nullable Path file;
  private final Streams streams;

  Output(Invocation invocation, Streams streams) {
    this(invocation.value(Option.OUTPUT, "-"), streams);
  }

  Output(String name, Streams streams) {
    this.file = name.equals("-") || name.equals("/dev/stdout") ? null : Path.of(name);
    this.streams = streams;
  }

  private Output(Path file, Streams streams) {
    this.file = file;
    this.streams = streams;
  }

  /** Returns where the C goes that a module calls: for {@code out.ll}, {@code out.polyhedra.c}. */
  Output forGeneratedC() {
    if (file == null || (Files.exists(file) && !Files.isRegularFile(file))) {
      throw new UsageException("a module needs -o with a file, as its generated C goes beside it");
    }
    String name = file.toString();
    String stem = name.endsWith(".ll") ? name.substring(0, name.length() - ".ll".length()) : name;
    return new Output(Path.of(stem + ".polyhedra.c"), streams);
  }

  void mustNotBe(Path input) throws IOException {
    if (file != null
        && Files.exists(file)
        && Files.exists(input)
        && Files.isSameFile(file, input)) {
      throw new UsageException("the output would overwrite the input, " + input);
    }
  }

  void write(byte[] contents) throws IOException {
    if (file == null) {
      streams.out().write(contents);
    } else {
      AtomicFile.write(file, new ByteArrayInputStream(contents));
    }
  }
}
