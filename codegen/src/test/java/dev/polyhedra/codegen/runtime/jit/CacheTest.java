package dev.polyhedra.codegen.runtime.jit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheTest {
  @TempDir Path folder;

  private static String name(int nest, int values) {
    return "%016x-%016x.so".formatted(nest, values);
  }

  private void add(String name, long bytes, int minutesAgo) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(folder.resolve(name).toFile(), "rw")) {
      file.setLength(bytes);
    }
    age(name, minutesAgo);
  }

  private void age(String name, int minutes) throws IOException {
    FileTime then = FileTime.from(Instant.now().minusSeconds(60L * minutes));
    Files.setLastModifiedTime(folder.resolve(name), then);
  }

  private List<String> trimmed() {
    new Cache(folder).trim();
    return List.of(folder.toFile().list());
  }

  @Test
  void aNestKeepsTheVersionsMostRecentlyUsed() throws IOException {
    for (int values = 0; values < 10; values++) {
      add(name(1, values), 10, values);
    }
    add(name(2, 0), 10, 99);

    assertThat(trimmed()).hasSize(9).contains(name(2, 0)).doesNotContain(name(1, 8), name(1, 9));
  }

  @Test
  void theSizeIsBoundedAndOnlyEntriesGo() throws IOException {
    for (int nest = 0; nest < 5; nest++) {
      add(name(nest, 0), 20 << 20, 5 - nest);
    }
    add("ledger", 100 << 20, 99);

    assertThat(trimmed()).containsExactlyInAnyOrder(name(2, 0), name(3, 0), name(4, 0), "ledger");
  }

  @Test
  void aDraftGoesOnceItIsAbandoned() throws IOException {
    Cache cache = new Cache(folder);
    Files.createFile(cache.startDraft(name(1, 1)).resolve("version.c"));
    Files.createFile(cache.startDraft(name(1, 2)).resolve("version.c"));
    age(name(1, 1) + ".draft", 61);

    assertThat(trimmed()).containsExactly(name(1, 2) + ".draft");
    assertThat(cache.startDraft(name(1, 2))).isEmptyDirectory();
  }
}
