package dev.polyhedra.cli;

import dev.polyhedra.cli.driver.Inputs;
import dev.polyhedra.cli.system.Scratch;
import dev.polyhedra.cli.usage.Invocation;
import dev.polyhedra.cli.usage.Invocation.Setting;
import dev.polyhedra.cli.usage.Option;
import dev.polyhedra.codegen.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Turns the command's operands and options into the compiler's files and flags. */
final class Sources {
  private Sources() {}

  /** Returns the files that are named, of which there must be between one and {@code most}. */
  static Inputs named(Invocation invocation, int most) {
    return new Inputs(invocation.operands("FILE", 1, most), invocation.has(Option.VIA_LLVM));
  }

  /** Returns what the optimiser reads for the one file that is named. */
  static SourceFile read(Invocation invocation, Scratch scratch) throws IOException {
    return named(invocation, 1).read(flags(invocation, ""), scratch);
  }

  /**
   * Returns the user's flags for the compiler in their order, but for those that name libraries.
   *
   * @param usualFlags the flags to use unless {@code --cflags} is given
   */
  static List<String> flags(Invocation invocation, String usualFlags) {
    List<String> flags = Inputs.words(invocation.has(Option.COMPILER_FLAGS) ? "" : usualFlags);
    for (Setting setting : invocation.settings()) {
      switch (setting.option()) {
        case INCLUDE_FOLDER, DEFINE, UNDEFINE, LIBRARY_FOLDER ->
            flags.addAll(List.of(setting.option().spelling(), setting.value()));
        case STANDARD -> flags.add("-std=" + setting.value());
        case COMPILER_FLAGS -> flags.addAll(Inputs.words(setting.value()));
        default -> {}
      }
    }
    return flags;
  }

  /** Returns the flags that name libraries, which a linker wants after the files. */
  static List<String> libraries(Invocation invocation) {
    List<String> flags = new ArrayList<>();
    for (String library : invocation.values(Option.LIBRARY)) {
      flags.add("-l" + library);
    }
    flags.add("-lm");
    return flags;
  }
}
