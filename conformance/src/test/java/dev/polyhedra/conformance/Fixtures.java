package dev.polyhedra.conformance;

import java.nio.file.Path;

/** Files that the first release wrote while it ran one program. They are never made anew. */
final class Fixtures {
  static final Path PROGRAM = Path.of("fixtures/sample.c");
  static final Path HISTORY = Path.of("fixtures/history-1.db");
  static final Path PROFILE = Path.of("fixtures/profile-1.db");
  static final Path CACHE = Path.of("fixtures/jit1");

  private Fixtures() {}
}
