package dev.polyhedra.codegen.runtime.jit;

import java.io.File;
import java.util.ArrayList;
import java.util.List;

/**
 * How a running program has its nests compiled.
 *
 * @param command starts Polyhedra, and gives it its version and the compiler's command
 * @param environment all of the compile's, as {@code NAME=value}
 * @param identity what the key of a version covers of these. It does not name Java or the build.
 * @param forced whether the program waits for the first version of each nest, and keeps all
 */
public record Launch(
    List<String> command, List<String> environment, String identity, boolean forced) {
  /** What a compiler may need of the build's environment to find its own parts. */
  private static final List<String> INHERITED =
      List.of("PATH", "LD_LIBRARY_PATH", "GCC_EXEC_PREFIX", "COMPILER_PATH", "LIBRARY_PATH");

  /**
   * Returns the launch from this installation and environment.
   *
   * @param main the class that carries out an {@link Order}
   * @param compiler a compiler of C and its flags
   */
  public static Launch of(Class<?> main, List<String> compiler, boolean forced) {
    List<String> arguments = new ArrayList<>(List.of(Distribution.VERSION));
    arguments.addAll(compiler);
    List<String> command = Distribution.command(main);
    command.addAll(arguments);
    List<String> environment = new ArrayList<>(List.of("LC_ALL=C.UTF-8"));
    for (String name : INHERITED) {
      String value = System.getenv(name);
      if (value != null) {
        environment.add(name + "=" + value);
      }
    }
    File program = new File(compiler.get(0));
    arguments.add(program.length() + " " + program.lastModified());
    return new Launch(command, environment, String.join("\0", arguments), forced);
  }
}
