package dev.polyhedra.stress.programs;

import dev.polyhedra.stress.run.Dice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Has Csmith write a program, and renames it so that several can share a file. */
final class Csmith {
  /** Small programs, without what has any loop refused. */
  private static final String OPTIONS =
      "--concise --no-argc --no-volatiles --no-volatile-pointers --no-jumps --no-packed-struct"
          + " --no-bitfields --no-unions --max-funcs 2 --max-block-depth 3 --max-block-size 3"
          + " --max-expr-complexity 3 --probability-configuration odds";

  /** More loops and fewer jumps than by default. Each number is the end of a kind's range. */
  private static final String ODDS =
      "[statement_prob,statement_block_prob=0,statement_goto_prob=0,statement_ifelse_prob=15,"
          + "statement_for_prob=40,statement_return_prob=41,statement_continue_prob=44,"
          + "statement_break_prob=45,statement_arrayop_prob=65,statement_assign_prob=100]\n";

  private Csmith() {}

  static String write(Dice dice) {
    List<String> command = new ArrayList<>(List.of("csmith", "--seed", "" + dice.below(1 << 30)));
    command.addAll(List.of(OPTIONS.split(" ")));
    command.addAll(List.of("--max-array-dim", dice.pick("1", "2", "2", "3")));
    command.add(dice.pick("--no-pointers", "--no-pointers", "--pointers"));
    command.add(dice.pick("--no-structs", "--no-structs", "--structs"));
    try {
      return run(command)
          .replaceAll("(?m)^(#include|static long __undefined).*\n", "")
          .replaceAll("\\b(g_|func_|S|U)(\\d+)\\b", "kernel_$1$2")
          .replace("int main (void)", "int kernel(void)");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Csmith leaves a file {@code platform.info} where it runs. */
  private static String run(List<String> command) throws IOException {
    Path folder = Files.createTempDirectory("csmith");
    try {
      Files.writeString(folder.resolve("odds"), ODDS);
      Process process = new ProcessBuilder(command).directory(folder.toFile()).start();
      return new String(process.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1);
    } finally {
      Files.deleteIfExists(folder.resolve("platform.info"));
      Files.deleteIfExists(folder.resolve("odds"));
      Files.delete(folder);
    }
  }
}
