package dev.polyhedra.cli;

import dev.polyhedra.cli.report.Messages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Writes a file so that a reader, or a failure, finds either the old contents or the new. */
final class AtomicFile {
  private AtomicFile() {}

  static void write(Path target, byte[] contents) throws IOException {
    try {
      if (!Files.exists(target)) {
        replace(target, contents);
      } else if (Files.isRegularFile(target)) {
        replace(target.toRealPath(), contents); // a link stays a link
      } else {
        Files.write(target, contents); // a device or a pipe must stay what it is
      }
    } catch (IOException e) {
      throw new IOException("cannot write " + target + ": " + Messages.cause(e), e);
    }
  }

  private static void replace(Path target, byte[] contents) throws IOException {
    // Not createTempFile: that starts a secure generator, which is slow, and ignores the umask.
    Path draft = target.resolveSibling(".polyhedra-" + System.nanoTime() + ".tmp");
    try {
      Files.write(draft, contents, StandardOpenOption.CREATE_NEW);
      if (Files.exists(target)) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
