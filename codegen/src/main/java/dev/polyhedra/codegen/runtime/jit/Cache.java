package dev.polyhedra.codegen.runtime.jit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * The writing side of the folder that {@code cache.c} loads versions from. Others may be at work in
 * it, so any file may vanish at any time.
 */
public final class Cache {
  static final long MOST_BYTES = 64 << 20;
  static final int MOST_VERSIONS = 8;

  private static final Pattern ENTRY = Pattern.compile("[0-9a-f]{16}-[0-9a-f]{16}\\.so");
  private static final String DRAFT = ".draft";
  private static final Duration ABANDONED = Duration.ofHours(1);

  private record Entry(File file, long used) implements Comparable<Entry> {
    @Override
    public int compareTo(Entry other) {
      return Long.compare(other.used, used);
    }
  }

  private final Path folder;

  /** Takes a folder that exists. */
  public Cache(Path folder) {
    this.folder = folder;
  }

  static boolean isEntry(String name) {
    return ENTRY.matcher(name).matches();
  }

  /** Returns whether there is an entry of that name. */
  public boolean has(String entry) {
    return Files.exists(folder.resolve(entry));
  }

  /** Returns an empty folder in which to make an entry. Only one process makes it at a time. */
  public Path startDraft(String entry) throws IOException {
    dropDraft(entry);
    return Files.createDirectory(folder.resolve(entry + DRAFT));
  }

  /** Removes the folder of {@link #startDraft}. */
  public void dropDraft(String entry) {
    delete(folder.resolve(entry + DRAFT).toFile());
  }

  /** Seals a shared library, and makes it appear at once. It needs a draft. */
  public void publish(String entry, byte[] library) throws IOException {
    long seal = Fnv.hash(entry + new String(library, ISO_8859_1));
    ByteBuffer sealed = ByteBuffer.allocate(library.length + Long.BYTES);
    sealed.order(ByteOrder.nativeOrder()).put(library).putLong(seal);
    Path draft = Files.write(folder.resolve(entry + DRAFT).resolve(entry), sealed.array());
    Files.move(draft, folder.resolve(entry), StandardCopyOption.ATOMIC_MOVE);
  }

  /** Says why the latest compile that failed did so, for the user to read. */
  public void noteFailure(String cause) throws IOException {
    Files.writeString(folder.resolve("last-failure.txt"), cause + "\n");
  }

  /** Removes the entries least recently used that exceed the bounds, and abandoned drafts. */
  public void trim() {
    List<Entry> entries = new ArrayList<>();
    long longAgo = System.currentTimeMillis() - ABANDONED.toMillis();
    for (File file : Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
      if (isEntry(file.getName())) {
        entries.add(new Entry(file, file.lastModified()));
      } else if (file.getName().endsWith(DRAFT) && file.lastModified() < longAgo) {
        delete(file);
      }
    }
    Collections.sort(entries);
    Map<String, Integer> versions = new HashMap<>();
    long bytes = 0;
    for (Entry entry : entries) {
      String nest = entry.file.getName().split("-", 2)[0];
      int kept = versions.getOrDefault(nest, 0);
      if (kept < MOST_VERSIONS && bytes + entry.file.length() <= MOST_BYTES) {
        versions.put(nest, kept + 1);
        bytes += entry.file.length();
      } else {
        delete(entry.file);
      }
    }
  }

  private static void delete(File file) {
    File[] inside = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    for (File each : Objects.requireNonNullElse(inside, new File[0])) {
      delete(each);
    }
    file.delete();
  }
}
