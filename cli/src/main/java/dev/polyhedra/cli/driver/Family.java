package dev.polyhedra.cli.driver;

import dev.polyhedra.cli.system.Programs;
import java.nio.file.Path;
import java.util.List;

/** The kinds of compiler, as far as LLVM IR is concerned. */
enum Family {
  CLANG,
  FLANG,
  /** One that cannot give LLVM IR, as far as its name tells. */
  OTHER;

  /** Judges a compiler, which may have wrappers before it, by its name or that of its file. */
  static Family of(List<String> compiler) {
    String program = compiler.get(compiler.size() - 1);
    Family family = named(program);
    Path file = family == OTHER ? Programs.find(program) : null;
    return file == null ? family : named(file.toString());
  }

  private static Family named(String path) {
    String name = Programs.baseName(path);
    return name.contains("flang") ? FLANG : name.contains("clang") ? CLANG : OTHER;
  }

  /** Returns whether such a compiler has LLVM IR for a source, and can go on from there. */
  boolean givesIrOf(Language language) {
    return switch (language) {
      case C, CPP -> this == CLANG;
      case FORTRAN -> this == FLANG;
      case LLVM -> this != OTHER;
      case OTHER -> false;
    };
  }
}
