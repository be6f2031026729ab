package dev.polyhedra.frontend;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.ir.IrFunction;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads and runs C text with gcc. Without gcc a test is skipped, unless {@code CI} is set. */
public final class Sources {
  private static boolean gccFound;

  private Sources() {}

  /** Returns the functions that have loops. */
  public static List<IrFunction> read(String text, String... flags) {
    requireGcc();
    List<String> command = new ArrayList<>(List.of("gcc"));
    command.addAll(List.of(flags));
    try {
      Path file = Files.writeString(Files.createTempFile("polyhedra", ".c"), text, ISO_8859_1);
      try {
        TranslationUnit unit = TranslationUnit.read(file, command);
        assertThat(unit.unreadable()).isEmpty();
        return unit.functions();
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Builds a program in a folder, runs it and returns its output. */
  public static String run(String text, Path folder) throws IOException {
    requireGcc();
    Path source = Files.writeString(folder.resolve("program.c"), text, ISO_8859_1);
    String program = folder.resolve("program").toString();
    output(
        "gcc", "-w", "-ffp-contract=off", "-fno-builtin", source.toString(), "-o", program, "-lm");
    return output(program);
  }

  private static String output(String... command) throws IOException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
    assertThat(process.onExit().join().exitValue()).as(output).isZero();
    return output;
  }

  private static void requireGcc() {
    try {
      gccFound = gccFound || !output("gcc", "--version").isEmpty();
    } catch (IOException e) {
      assertThat(System.getenv("CI")).as("gcc is missing in CI").isNull();
      abort("gcc is not installed");
    }
  }
}
