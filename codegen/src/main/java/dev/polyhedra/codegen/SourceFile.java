package dev.polyhedra.codegen;

import java.nio.file.Path;
import java.util.List;

/** A C file or a module of textual LLVM IR, and how its build reads it. Immutable. */
public final class SourceFile {
  private final Path path;
  private final List<String> compiler;

  /**
   * Names a file.
   *
   * @param path spelled as messages and {@code __FILE__} should show it. It is read as LLVM IR if
   *     its name ends in {@code .ll}; the compiler is then not run.
   * @param compiler the compiler and the flags that bear on preprocessing and on the sizes of
   *     types, such as {@code [gcc, -std=c99, -Iinclude, -DN=100]}; {@code -E} and the file are
   *     appended
   * @throws IllegalArgumentException if that list is empty
   */
  public SourceFile(Path path, List<String> compiler) {
    if (compiler.isEmpty()) {
      throw new IllegalArgumentException("no compiler is named");
    }
    this.path = path;
    this.compiler = List.copyOf(compiler);
  }

  /** Returns the file. */
  public Path path() {
    return path;
  }

  /** Returns the compiler and its flags. */
  public List<String> compiler() {
    return compiler;
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
