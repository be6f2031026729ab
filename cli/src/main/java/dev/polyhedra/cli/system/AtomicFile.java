package dev.polyhedra.cli.system;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Writes a file so that a reader, or a failure, finds either the old contents or the new. */
public final class AtomicFile {
  private AtomicFile() {}

  /** Writes all that a stream holds. */
  public static void write(Path target, InputStream contents) throws IOException {
    try {
      if (!Files.exists(target)) {
        replace(target, contents);
      } else if (Files.isRegularFile(target)) {
        replace(target.toRealPath(), contents); // a link stays a link
      } else {
        try (OutputStream device = Files.newOutputStream(target)) { // it must stay what it is
          contents.transferTo(device);
        }
      }
    } catch (IOException e) {
      throw new IOException("cannot write " + target + ": " + Messages.cause(e), e);
    }
  }

  private static void replace(Path target, InputStream contents) throws IOException {
    // Not createTempFile: that starts a secure generator, which is slow, and ignores the umask.
    Path draft = target.resolveSibling(".polyhedra-" + System.nanoTime() + ".tmp");
    try {
      Files.copy(contents, draft);
      if (Files.exists(target)) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
