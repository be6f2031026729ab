package dev.polyhedra.cli.driver;

import dev.polyhedra.cli.system.Processes;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The user's command as a child of this JVM. */
public class ChildRun implements OriginalRun {
  private final List<String> words;
  private @Nullable Process process;

  /** Takes a compiler and its arguments. */
  public ChildRun(List<String> words) {
    this.words = List.copyOf(words);
  }

  @Override
  public void start(boolean muted) throws IOException {
    Redirect output = muted ? Redirect.DISCARD : Redirect.INHERIT;
    process = Processes.start(new ProcessBuilder(words).inheritIO().redirectOutput(output));
  }

  @Override
  public int await() throws IOException {
    return Processes.await(Objects.requireNonNull(process));
  }
}
