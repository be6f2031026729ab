package dev.polyhedra.cli.system;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds programs as the shell does, but looks past the links by which caches pose as compilers. */
public final class Programs {
  private static final Set<String> CACHES = Set.of("ccache", "sccache", "distcc", "icecc");

  private Programs() {}

  /** Returns the file that a command runs, with its links followed, or null if there is none. */
  public static @Nullable Path find(String command) {
    Path file = locate(command);
    return file == null ? null : followed(file);
  }

  private static Path followed(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException e) {
      return file;
    }
  }

  /** Returns the absolute path by which a command is run, or null if there is none. */
  public static @Nullable Path locate(String command) {
    String path = System.getenv().getOrDefault("PATH", "");
    if (!command.contains("/")) {
      return search(command, path);
    }
    Path file = Path.of(command);
    return isDisguisedCache(file) ? search(baseName(command), path) : search(command, "");
  }

  private static @Nullable Path search(String command, String folders) {
    for (String folder : folders.split(File.pathSeparator, -1)) {
      Path file = Path.of(folder).resolve(command);
      if (Files.isRegularFile(file) && Files.isExecutable(file) && !isDisguisedCache(file)) {
        return file.toAbsolutePath();
      }
    }
    return null;
  }

  private static boolean isDisguisedCache(Path file) {
    return !isCache(file.toString()) && isCache(followed(file).toString());
  }

  /** Returns whether a command is one that caches or distributes the work of a compiler. */
  public static boolean isCache(String command) {
    return CACHES.contains(baseName(command));
  }

  /** Returns what follows the last slash. */
  public static String baseName(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
