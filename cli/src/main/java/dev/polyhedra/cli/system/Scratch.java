package dev.polyhedra.cli.system;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.jspecify.annotations.Nullable;

/** A private folder under {@code $TMPDIR}, made on first use and removed even after Ctrl-C. */
public final class Scratch implements AutoCloseable {
  private @Nullable Path folder;
  private boolean isClosed;

  /** Creates the object, but no folder yet. */
  public Scratch() {}

  /** Returns a path in the folder. The folders on the way to it exist. */
  public synchronized Path file(String name) throws IOException {
    if (isClosed) {
      throw new InterruptedIOException("interrupted");
    }
    if (folder == null) {
      Runtime.getRuntime().addShutdownHook(new Thread(this::close)); // fails after a signal
      folder = create();
    }
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return file;
  }

  /** As compilers do, it passes over a {@code TMPDIR} that is of no use. */
  private static Path create() throws IOException {
    String variable = System.getenv().getOrDefault("TMPDIR", "");
    try {
      return createIn(Path.of(variable.isEmpty() ? "/tmp" : variable));
    } catch (IOException | InvalidPathException e) {
      return createIn(Path.of("/tmp"));
    }
  }

  /** Not by createTempDirectory, whose secure generator is slow to start. */
  private static Path createIn(Path parent) throws IOException {
    try {
      return Files.createDirectory(
          parent.toAbsolutePath().resolve("polyhedra-" + System.nanoTime()),
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } catch (FileAlreadyExistsException taken) {
      return createIn(parent);
    }
  }

  @Override
  public synchronized void close() {
    isClosed = true;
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
