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
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads and runs C text with gcc. Without gcc a test is skipped, unless {@code CI} is set. */
public final class Sources {
  private static final Set<String> FOUND = new HashSet<>();

  private Sources() {}

  /** Returns the functions that have loops. */
  public static List<IrFunction> read(String text, String... flags) {
    require("gcc");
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
  public static String run(String text, Path folder, String... flags) throws IOException {
    require("gcc");
    Path source = Files.writeString(folder.resolve("program.c"), text, ISO_8859_1);
    String program = folder.resolve("program").toString();
    List<String> command =
        new ArrayList<>(List.of("gcc", "-w", "-ffp-contract=off", "-fno-builtin"));
    command.addAll(List.of(flags));
    command.addAll(List.of(source.toString(), "-o", program, "-lm"));
    output(command.toArray(String[]::new));
    return output(program);
  }

  private static String output(String... command) throws IOException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
    assertThat(process.onExit().join().exitValue()).as(output).isZero();
    return output;
  }

  /** Skips the test if a compiler is missing, except in CI. */
  public static void require(String compiler) {
    try {
      if (!FOUND.contains(compiler)) {
        output(compiler, "--version");
        FOUND.add(compiler);
      }
    } catch (IOException e) {
      assertThat(System.getenv("CI")).as("%s is missing in CI", compiler).isNull();
      abort(compiler + " is not installed");
    }
  }
}
