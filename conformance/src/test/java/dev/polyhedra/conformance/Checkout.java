package dev.polyhedra.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The project's own files, without what builds leave behind. */
final class Checkout {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  private static final List<Path> FILES = filesUnder(ROOT);

  private Checkout() {}

  /** Returns the files whose path from the root matches a glob, in order. */
  static List<Path> files(String glob) {
    PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + glob);
    return FILES.stream().filter(file -> matcher.matches(ROOT.relativize(file))).toList();
  }

  static List<Path> pages() {
    return files("{README,CONTRIBUTING,docs/*}.md");
  }

  /** Reads any file, whatever its encoding and line ends. */
  static String read(Path file) {
    try {
      return Files.readString(ROOT.resolve(file), ISO_8859_1).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the qualified name of the class in a source file. */
  static String className(Path source) {
    String path = ROOT.relativize(source).toString();
    return path.replaceAll("^.*?/java/|\\.java$", "").replace('/', '.');
  }

  private static List<Path> filesUnder(Path folder) {
    List<Path> files = new ArrayList<>();
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.sorted().toList()) {
        if (!Files.isDirectory(entry)) {
          files.add(entry);
        } else if (!entry.getFileName().toString().matches("target|\\.git")) {
          files.addAll(filesUnder(entry));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return files;
  }
}
