package dev.polyhedra.cli.usage;

import java.util.ArrayList;
import java.util.List;

/**
 * Every option of the command, as data. {@link Invocation} parses by this table, and the help, the
 * man page and the completion are made from it, so a run that asks for no help never pays for
 * starting picocli.
 */
public enum Option {
  FORCE("", "Transform whatever can be, even for no gain and at tiny sizes.", "--force"),
  REASSOCIATE("", "Let floating-point reductions run in another order.", "--reassociate"),
  TILE_SIZES("N,...", "Tile sizes, outermost loop first, as in 32,32,8.", "--tile-sizes"),
  TILE_SIZES_FROM("HISTORY", "Take the best tile sizes in this history.", "--tile-sizes-from"),
  PARAMETRIC("", "Read tile sizes at start-up, from POLYHEDRA_TILE_SIZES.", "--parametric"),
  TUNE("[=N,...]", "Let the program tune its tile sizes, or choose among these.", "--tune"),
  ASSUME("CONSTRAINT", "Add a guarded version for values such as 'n = 6'.", "--assume"),
  JIT("", "Let the program specialise its hot nests for the values that it meets.", "--jit"),
  CACHES("L1,L2", "The caches of one core, as in 32K,1M. Default: this machine's.", "--caches"),
  CORES("N", "The cores that the program will have. Default: this machine's.", "--cores"),
  BACKEND("cpu|ptx", "With ptx, nests run on an NVIDIA GPU where that pays.", "--backend"),
  GPU_ARCHITECTURE("sm_NN", "The oldest GPU that the PTX is for. Default: sm_75.", "--gpu-arch"),
  APPROXIMATE_MATH(
      "", "Let exp, log, pow, sin and cos differ slightly on a GPU.", "--approximate-math"),
  VIA_LLVM("", "Read C from clang's LLVM IR, as C++ and Fortran are read.", "--via-llvm"),
  ONLY("FUNCTION,...", "Look only at these functions.", "--only"),
  BUDGET("STEPS", "Give up on a nest, line or task after this many solver steps.", "--budget"),
  PROFILE("", "Transform nothing; have the program time its loops, for report.", "--profile"),
  INCLUDE_FOLDER("FOLDER", "Search this folder for headers.", "-I"),
  DEFINE("NAME[=VALUE]", "Define a macro.", "-D"),
  UNDEFINE("NAME", "Undefine a macro.", "-U"),
  STANDARD("STANDARD", "The version of the language, as in -std=c99.", "-std"),
  COMPILER_FLAGS("FLAGS", "Other flags for the compiler, separated by spaces.", "--cflags"),
  LIBRARY("LIBRARY", "Link with this library. The maths library is always linked.", "-l"),
  LIBRARY_FOLDER("FOLDER", "Search this folder for libraries.", "-L"),
  INPUT("FILE", "Give the program this file as its standard input.", "--input"),
  RUNS("N", "Run each build this many times, and take its best time.", "--runs"),
  OUTPUT("OUT", "Write to this file, and not to standard output.", "-o", "--output"),
  EMIT("c|ptx", "With ptx, write only the GPU's kernels.", "--emit"),
  SET("NAME=N,...", "Values of parameters and counters, as in n=8; i=0:20 for an axis.", "--set"),
  AXES("X,Y", "The counters or dimensions that go across and up.", "--axes"),
  LINE("N", "Draw the nest that starts at this line, and not the first.", "--line"),
  HISTORY("FILE", "Use this history, and not the one that programs use.", "--history"),
  ALL("", "Forget every nest.", "--all"),
  JSON("", "Print JSON.", "--json"),
  CSV("", "Print CSV, with a row for each program.", "--csv"),
  HTML("OUT", "Write one page with plots, tables and the hot loops' source.", "--html"),
  VERBOSE("", "Also show domains, dependences and schedules.", "-v", "--verbose"),
  HELP("", "Show this help.", "-h", "--help");

  private final String label;
  private final String description;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
  private final List<String> names;

  Option(String label, String description, String... names) {
    this.label = label;
    this.description = description;
    this.names = List.of(names);
  }

  /** Returns what the help calls the option's value. */
  public String label() {
    return label;
  }

  /** Returns a sentence or two for the help. */
  public String description() {
    return description;
  }

  /** Returns the names, the longest last. */
  public List<String> names() {
    return names;
  }

  /** Returns the longest name. */
  public String spelling() {
    return names.get(names.size() - 1);
  }

  /** Returns the names, the last with its value, as in {@code --cores=N} and {@code -IFOLDER}. */
  public List<String> synopses() {
    List<String> words = new ArrayList<>(names.subList(0, names.size() - 1));
    words.add(spelling() + (needsValue() && spelling().length() > 2 ? "=" : "") + label);
    return words;
  }

  /** Returns the words of which its value must be one, or none if it may be any. */
  public List<String> choices() {
    return label.contains("|") ? List.of(label.split("\\|")) : List.of();
  }

  /** Returns whether a value may be given. */
  public boolean takesValue() {
    return !label.isEmpty();
  }

  /** Returns whether a value must be given. Else it can only follow an equals sign. */
  public boolean needsValue() {
    return takesValue() && !label.startsWith("[");
  }
}
