package dev.polyhedra.cli.driver;

import java.io.IOException;
import java.io.InterruptedIOException;

/** Runs other programs. */
public final class Processes {
  private Processes() {}

  /** Runs a program to its end, and returns its status. It does not outlive this JVM. */
  public static int run(ProcessBuilder builder) throws IOException {
    Process process = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    try {
      return process.waitFor();
    } catch (InterruptedException e) {
      process.destroy();
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while " + builder.command().get(0) + " ran");
    }
  }
}
