package dev.polyhedra.benchmarks;

import java.io.IOException;
import org.junit.jupiter.api.Assumptions;

/** The outside programs that tests need. */
public final class Tools {
  private Tools() {}

  /** Skips the test if a tool does not start; under CI, fails it. */
  public static void require(String... tools) throws IOException, InterruptedException {
    for (String tool : tools) {
      try {
        new ProcessBuilder(tool, "--version").start().waitFor();
      } catch (IOException e) {
        Assumptions.assumeTrue(System.getenv("CI") != null, tool + " is not installed");
        throw e;
      }
    }
  }
}
