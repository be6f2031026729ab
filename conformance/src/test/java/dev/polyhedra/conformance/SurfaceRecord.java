package dev.polyhedra.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A file of promises to users, one on each line. It may gain lines, and never loses one. */
record SurfaceRecord(Path file) {
  private static final String RECORD = "mvn test -Dtest=SurfaceTest -Drecord";

  /** Fails unless the file has just these facts. With {@code records}, it takes new ones. */
  void check(Collection<String> facts, boolean records) throws IOException {
    Set<String> today = new TreeSet<>(facts);
    List<String> promised = Files.readAllLines(file);
    assertThat(promised.stream().filter(line -> !today.contains(line)))
        .as("Users rely on these lines of %s, which are no longer true", file)
        .isEmpty();
    if (records) {
      Files.write(file, today);
    } else {
      promised.forEach(today::remove);
      assertThat(today).as("To promise these for good, run: %s", RECORD).isEmpty();
    }
  }
}
