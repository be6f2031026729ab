package dev.polyhedra.cli.driver;

import dev.polyhedra.cli.system.AtomicFile;
import dev.polyhedra.cli.system.Processes;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A run of the compiler on the optimised text, while the user's own command runs too. */
final class SideBuild {
  private final Process process;
  private final Path aside;
  private final Path output;

  /** Starts a command that writes {@code aside}, in a folder of its own, for {@code output}. */
  SideBuild(List<String> command, Path aside, Path output) throws IOException {
    this.aside = aside;
    this.output = output;
    ProcessBuilder silent =
        new ProcessBuilder(command)
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD);
    this.process = Processes.start(silent);
  }

  /**
   * Waits for the run, and returns whether its result has replaced the output. That does not happen
   * if it has made other files too, as under {@code -gsplit-dwarf}: the result may name them.
   */
  boolean finish(boolean isWanted) throws IOException {
    boolean succeeded = Processes.await(process) == 0;
    String[] made = aside.toFile().getParentFile().list();
    if (!isWanted || !succeeded || made == null || made.length != 1 || !Files.exists(aside)) {
      return false;
    }
    // By a rename, as the output may be a hard link into a compiler cache.
    try (InputStream in = Files.newInputStream(aside)) {
      AtomicFile.write(output, in);
    }
    return true;
  }
}
