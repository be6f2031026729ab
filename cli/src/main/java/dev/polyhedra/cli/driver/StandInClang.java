package dev.polyhedra.cli.driver;

import dev.polyhedra.cli.system.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The clang that does for a command of flang's what flang cannot: compile the generated C, and make
 * machine code of it, for flang has no parser of inline assembly. The two share LLVM's passes, and
 * make the same code from the same IR.
 */
final class StandInClang {
  private static final List<String> DEFAULTS_OF_FLANG =
      List.of("-ffp-contract=fast", "-fno-math-errno");

  private static final List<String> FOR_BACK_END =
      List.of("-g", "-flto", "-fno-lto", "-ffat-lto", "-fpass-plugin", "-mllvm");

  private final CompilerCommand command;
  private final String program;

  /** Finds a clang of flang's own version, as another may not read its IR. */
  StandInClang(CompilerCommand command) throws IOException {
    this.command = command;
    String flang = command.compiler().get(command.compiler().size() - 1);
    Path file = Programs.find(flang);
    String name = Programs.baseName(flang).replace("flang-new", "flang").replace("flang", "clang");
    if (file != null && Files.isExecutable(file.resolveSibling("clang"))) {
      this.program = file.resolveSibling("clang").toString();
    } else if (name.contains("clang") && Programs.find(name) != null) {
      this.program = name;
    } else {
      throw new IOException("the generated code needs the clang that belongs to " + flang);
    }
  }

  /** Returns the words that start it, before the user's flags. */
  List<String> compiler() {
    List<String> words = new ArrayList<>(List.of(program));
    words.addAll(DEFAULTS_OF_FLANG);
    return words;
  }

  /** Returns the command that makes of some bitcode what flang's would, short of linking. */
  List<String> backEnd(List<String> inputs) {
    List<String> words = compiler();
    words.addAll(command.machineFlags());
    words.addAll(command.flagsStartingWith(FOR_BACK_END));
    if (command.links()) {
      words.addAll(List.of("-c", "-gno-split-dwarf")); // a file beside the object would not last
    } else {
      words.add(command.has("-S", "--assemble") ? "-S" : "-c");
      words.addAll(command.flagsStartingWith(List.of("-emit-llvm")));
    }
    words.add("-w");
    words.addAll(inputs);
    return words;
  }
}
