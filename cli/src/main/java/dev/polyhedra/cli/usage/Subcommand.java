package dev.polyhedra.cli.usage;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The subcommands: how each is called, and which options it takes. */
public enum Subcommand {
  TRY("try", "FILE... [-- ARGS]", "Build a program both ways, and compare output and time."),
  CC("cc", "COMPILER ARGS...", "Stand before a compiler: make CC=\"polyhedra cc gcc\"."),
  OPT("opt", "FILE [-o OUT]", "Write a C file or LLVM module with its loop nests optimised."),
  SCOPS("scops", "FILE", "Say for each loop nest what was done, or why not."),
  REPORT("report", "[DOMAIN=]FILE...", "Say from profiles how much of the time is within reach."),
  CALC("calc", "[FILE]", "Evaluate set and map expressions, one a line."),
  ISL("isl", "flow|schedule|loops FILE", "Solve the problem in one of isl's task files."),
  PLOT("plot", "FILE|SET [-o OUT]", "Draw a loop nest with its tiles, or a set, as SVG."),
  HISTORY(
      "history",
      "[list|csv|plot|forget] [NEST...]",
      "Show, export or forget what tuned programs have learnt."),
  HEADER("header", "[-o OUT]", "Write polyhedra.h, whose indices tell an array's shape."),
  RUNTIME("runtime", "[-o OUT]", "Write the C library that the output of opt --tune needs."),
  LINK_FLAGS("link-flags", "", "Print the flags that give threads to a program linked -static.");

  private final String word;
  private final String operands;
  private final String summary;

  Subcommand(String word, String operands, String summary) {
    this.word = word;
    this.operands = operands;
    this.summary = summary;
  }

  /** Returns the one that a user means by a word. */
  public static Subcommand named(String word) {
    for (Subcommand subcommand : values()) {
      if (subcommand.word.equals(word)) {
        return subcommand;
      }
    }
    throw new UsageException("unknown command '" + word + "'");
  }

  /** Returns what users call it. */
  public String word() {
    return word;
  }

  /** Returns the form of a call. */
  public String synopsis() {
    return ("polyhedra " + word + " [OPTIONS] " + operands).strip();
  }

  /** Returns a sentence for the help. */
  public String summary() {
    return summary;
  }

  /** Returns the words of which its first operand must be one, or none if it may be any. */
  public List<String> actions() {
    return switch (this) {
      case ISL -> List.of("flow", "schedule", "loops");
      case HISTORY -> List.of("list", "csv", "plot", "forget");
      default -> List.of();
    };
  }

  /** Returns the options that it takes. */
  public Set<Option> options() {
    Set<Option> options =
        switch (this) {
          case TRY ->
              with(
                  optimisingFiles(),
                  Option.JIT,
                  Option.LIBRARY,
                  Option.LIBRARY_FOLDER,
                  Option.INPUT,
                  Option.RUNS);
          case CC -> with(optimising(), Option.JIT, Option.PROFILE);
          // Without --jit, as only cc knows the compiler that would be called again.
          case OPT -> with(optimisingFiles(), Option.OUTPUT, Option.EMIT);
          case SCOPS -> with(optimisingFiles(), Option.JIT, Option.JSON, Option.VERBOSE);
          case REPORT -> EnumSet.of(Option.OUTPUT, Option.JSON, Option.CSV, Option.HTML);
          case CALC, ISL -> EnumSet.of(Option.BUDGET);
          case PLOT ->
              with(
                  preprocessing(),
                  Option.VIA_LLVM,
                  Option.ONLY,
                  Option.BUDGET,
                  Option.TILE_SIZES,
                  Option.OUTPUT,
                  Option.SET,
                  Option.AXES,
                  Option.LINE);
          case HISTORY -> EnumSet.of(Option.OUTPUT, Option.HISTORY, Option.ALL);
          case HEADER, RUNTIME -> EnumSet.of(Option.OUTPUT);
          case LINK_FLAGS -> EnumSet.noneOf(Option.class);
        };
    return with(options, Option.HELP);
  }

  private static Set<Option> optimising() {
    Set<Option> options =
        EnumSet.of(
            Option.FORCE,
            Option.REASSOCIATE,
            Option.ASSUME,
            Option.VIA_LLVM,
            Option.ONLY,
            Option.BUDGET);
    with(
        options,
        Option.TILE_SIZES,
        Option.TILE_SIZES_FROM,
        Option.PARAMETRIC,
        Option.TUNE,
        Option.CACHES,
        Option.CORES);
    return with(options, Option.BACKEND, Option.GPU_ARCHITECTURE, Option.APPROXIMATE_MATH);
  }

  private static Set<Option> preprocessing() {
    return EnumSet.of(
        Option.INCLUDE_FOLDER,
        Option.DEFINE,
        Option.UNDEFINE,
        Option.STANDARD,
        Option.COMPILER_FLAGS);
  }

  private static Set<Option> optimisingFiles() {
    Set<Option> options = optimising();
    options.addAll(preprocessing());
    return options;
  }

  private static Set<Option> with(Set<Option> options, Option... more) {
    Collections.addAll(options, more);
    return options;
  }
}
