package dev.polyhedra.stress.run;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The options that all subcommands share, as a picocli mixin. */
public final class RunOptions {
  @Option(names = "--seed", description = "The same seed gives the same cases.")
  private long seed = 1;

  @Option(names = "--count", description = "How many cases to run.")
  private int count = 100;

  @Option(names = "--failures", paramLabel = "FOLDER", description = "Where failures are saved.")
  private Path failures = Path.of("target", "stress");

  /** Returns the seed of the run. */
  public long seed() {
    return seed;
  }

  /** Returns how many cases to run. */
  public int count() {
    return count;
  }

  /** Saves a failing case, a byte for each character, and returns its file. */
  public Path save(String name, String text) throws IOException {
    Path file = Files.createDirectories(failures).resolve(name);
    return Files.writeString(file, text, StandardCharsets.ISO_8859_1);
  }
}
