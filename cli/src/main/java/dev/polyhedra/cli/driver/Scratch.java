package dev.polyhedra.cli.driver;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A private folder under {@code $TMPDIR}, made on first use and removed even after Ctrl-C. */
public final class Scratch implements AutoCloseable {
  private @Nullable Path folder;

  /** Creates the object, but no folder yet. */
  public Scratch() {}

  /** Returns a path in the folder. The folders on the way to it exist. */
  public synchronized Path file(String name) throws IOException {
    if (folder == null) {
      String variable = System.getenv("TMPDIR");
      Path parent = Path.of(variable == null || variable.isEmpty() ? "/tmp" : variable);
      folder = Files.createTempDirectory(parent.toAbsolutePath(), "polyhedra-");
      Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return file;
  }

  @Override
  public synchronized void close() {
    if (folder != null) {
      delete(folder.toFile());
    }
  }

  private static void delete(File file) {
    File[] entries = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    if (entries != null) {
      for (File entry : entries) {
        delete(entry);
      }
    }
    file.delete();
  }
}
