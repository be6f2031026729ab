package dev.polyhedra.distribution;

import dev.polyhedra.codegen.Optimiser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the header, the man page and the completion, each at its place in the release. */
public final class GeneratedFiles {
  private GeneratedFiles() {}

  /** Takes a folder and the version. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    write(folder.resolve("include/polyhedra.h"), Optimiser.header());
    write(folder.resolve("share/man/man1/polyhedra.1"), ManPage.text(arguments[1]));
    write(folder.resolve("share/bash-completion/completions/polyhedra"), Completion.script());
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
