package dev.polyhedra.cli.driver;

import dev.polyhedra.cli.system.Programs;
import dev.polyhedra.cli.system.Scratch;
import dev.polyhedra.codegen.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

/** The files that a subcommand is given without a compiler, and the compiler that suits them. */
public final class Inputs {
  private static final int OLDEST_LLVM = 14;
  private static final int NEWEST_LLVM = 22;

  private final List<String> files;
  private final boolean viaLlvm;

  /** With {@code viaLlvm}, C too is read from LLVM IR. */
  public Inputs(List<String> files, boolean viaLlvm) {
    this.files = List.copyOf(files);
    this.viaLlvm = viaLlvm;
  }

  /** Returns the words that start the compiler which builds all of the files. */
  public List<String> compiler() throws IOException {
    if (has(Language.FORTRAN)) {
      return llvmCompiler("FC", Family.FLANG, List.of("flang", "flang-new"));
    } else if (has(Language.CPP)) {
      return llvmCompiler("CXX", Family.CLANG, List.of("clang++"));
    } else if (viaLlvm || has(Language.LLVM)) {
      return llvmCompiler("CC", Family.CLANG, List.of("clang"));
    }
    return cCompiler();
  }

  private boolean has(Language language) {
    for (String file : files) {
      if (Language.ofFile(file) == language) {
        return true;
      }
    }
    return false;
  }

  private static List<String> cCompiler() {
    List<String> words = wordsOf("CC");
    return words.isEmpty() ? new ArrayList<>(List.of("cc")) : words;
  }

  /** Returns a variable's compiler if it is of the family, and else the newest on the path. */
  private static List<String> llvmCompiler(String variable, Family family, List<String> names)
      throws IOException {
    List<String> words = wordsOf(variable);
    if (!words.isEmpty() && new CompilerCommand(words).family() == family) {
      return words;
    }
    for (int version = NEWEST_LLVM + 1; version >= OLDEST_LLVM; version--) {
      for (String name : names) {
        String program = version > NEWEST_LLVM ? name : name + "-" + version;
        if (Programs.find(program) != null) {
          return new ArrayList<>(List.of(program));
        }
      }
    }
    throw new IOException("cannot find " + names.get(0) + "; install it, or set " + variable);
  }

  private static List<String> wordsOf(String variable) {
    return words(System.getenv().getOrDefault(variable, ""));
  }

  /** Splits a command or some flags at white space. */
  public static List<String> words(String text) {
    List<String> words = new ArrayList<>();
    StringTokenizer tokens = new StringTokenizer(text);
    while (tokens.hasMoreTokens()) {
      words.add(tokens.nextToken());
    }
    return words;
  }

  /** Returns the user's flags, changed so that Fortran's module files go to the scratch folder. */
  public List<String> withoutLitter(List<String> flags, Scratch scratch) throws IOException {
    if (!has(Language.FORTRAN)) {
      return flags;
    }
    List<String> words = new ArrayList<>();
    for (Argument argument : Argument.parse(flags)) {
      boolean namesFolder =
          argument.name().startsWith("-J") || argument.name().equals("-module-dir");
      words.addAll(namesFolder ? List.of("-I", argument.value()) : argument.words());
    }
    words.addAll(List.of("-J", scratch.file("modules/any").resolveSibling("").toString()));
    return words;
  }

  /** Returns whether the optimiser reads the first file as LLVM IR. */
  public boolean isReadAsIr() {
    return isIr() || viaLlvm || has(Language.CPP) || has(Language.FORTRAN);
  }

  private boolean isIr() {
    return has(Language.LLVM) || files.get(0).endsWith(".bc");
  }

  /** Returns what the optimiser reads for the first file: itself, or its IR in a scratch file. */
  public SourceFile read(List<String> flags, Scratch scratch) throws IOException {
    Path file = Path.of(files.get(0));
    if (isIr() || !isReadAsIr()) {
      List<String> command = cCompiler();
      command.addAll(flags);
      return new SourceFile(file, command);
    }
    if (!Files.isRegularFile(file)) {
      throw new IOException(file + (Files.exists(file) ? ": not a file" : ": no such file"));
    }
    List<String> words = compiler();
    words.add("-O3"); // the IR of an optimised build; a level among the flags overrides it
    words.addAll(withoutLitter(flags, scratch));
    String name = files.get(0);
    String operand = name.startsWith("-") || name.startsWith("@") ? "./" + name : name;
    Source source =
        Language.ofFile(name) == Language.OTHER
            ? new Source(operand, Language.C, List.of("-x", "c"))
            : new Source(operand, Language.ofFile(name), List.of());
    Path module = new LlvmCompiler(new CompilerCommand(words), scratch, "input").lower(source);
    return new SourceFile(module, words);
  }
}
