package dev.polyhedra.cli.driver;

import java.io.IOException;

/** The run of the user's own command, which goes on while Polyhedra works. */
public interface OriginalRun {
  /** Starts it. If it is {@code muted}, its standard output is discarded. */
  void start(boolean muted) throws IOException;

  /** Waits for it, and returns zero if it has succeeded. */
  int await() throws IOException;
}
