package dev.polyhedra.cli.driver;

import static dev.polyhedra.cli.system.Programs.baseName;

import dev.polyhedra.cli.driver.Argument.Role;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A command line of gcc, clang or flang, understood well enough to replace its sources. */
final class CompilerCommand {
  /** Counts belong to one text, and the compiler rejects a profile that was taken from another. */
  private static final List<String> PROFILING =
      List.of(
          "--coverage",
          "-coverage",
          "-ftest-coverage",
          "-fprofile-arcs",
          "-fprofile-generate",
          "-fprofile-use",
          "-fprofile-instr-",
          "-fcs-profile-generate",
          "-fbranch-probabilities");

  /** With these, one source makes several modules, or a module with other code inside it. */
  private static final List<String> SEVERAL_MODULES =
      List.of("-fopenmp-targets", "--offload", "-fsycl", "-fembed-bitcode", "-fmodule-output");

  private static final List<String> WITH_OWN_OUTPUTS =
      List.of("-Wa,", "-Wl,", "-X", "-save-temps", "--save-temps", "-dump", "-fdump", "-fopt-info");

  private final List<String> compiler;
  private final Family family;
  private final List<Argument> arguments;

  CompilerCommand(List<String> words) {
    int end = 1;
    while (end < words.size() && namesProgram(words.get(end))) {
      end++;
    }
    compiler = List.copyOf(words.subList(0, end));
    family = Family.of(compiler);
    arguments = Argument.parse(ResponseFiles.expand(words.subList(end, words.size())));
  }

  /** In {@code ccache gcc-12.2 libz.so.1}, tells the second word from the third. */
  private static boolean namesProgram(String word) {
    String name = baseName(word);
    for (int at = 1; at < name.length(); at++) {
      if (name.charAt(at - 1) == '.' && Character.isLetter(name.charAt(at))) {
        return false;
      }
    }
    return !word.startsWith("-") && !word.startsWith("@");
  }

  /** Returns the words that start the compiler, such as {@code [ccache, gcc]}. */
  List<String> compiler() {
    return compiler;
  }

  /** Returns whether the command makes code, and gives the same when it is run a second time. */
  boolean isRepeatableBuild() {
    for (Argument argument : arguments) {
      String name = argument.name();
      if (argument.role() == Role.NO_CODE || name.equals("-") || name.startsWith("@")) {
        return false;
      }
      for (String word : argument.words()) {
        if (word.endsWith("/dev/stdin")
            || word.contains("/dev/fd/")
            || word.contains("/proc/self/fd/")) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns whether the program can do without its original loops, and has a C library. */
  boolean admitsGeneratedCode() {
    return !hasPrefix(PROFILING) && !has("-nostdlib", "-nodefaultlibs", "-nolibc");
  }

  /** Returns whether a source's IR is all that the command makes of it, and may call C. */
  boolean admitsIr() {
    return !hasPrefix(SEVERAL_MODULES)
        && !has("-ffreestanding", "-mno-sse", "-mno-sse2", "-mgeneral-regs-only");
  }

  /**
   * Returns a word that was taken for an input, but names no file. If the command succeeds all the
   * same, the word is the value of an unknown option, which without it would swallow another.
   */
  @Nullable String strayWord() {
    for (Argument input : withRole(Role.INPUT)) {
      File file = new File(input.name());
      if (!file.exists() || file.isDirectory()) {
        return input.name();
      }
    }
    return null;
  }

  /** Returns whether the output is a pipe or a device, where a second would add to the first. */
  boolean writesToStream() {
    if (writesToStandardOutput()) {
      return links(); // where it means a file's name to some linkers
    }
    Path output = Path.of(output());
    return namesOutput() && Files.exists(output) && !Files.isRegularFile(output);
  }

  /**
   * Returns whether the command can run while its sources are still being optimised. Reading
   * Fortran writes the same module files, and standard output cannot be taken back.
   */
  boolean canRunWhileOptimised() {
    return family != Family.FLANG && !writesToStandardOutput();
  }

  /**
   * Returns whether a second run can go on beside this one, given another {@code -o}. Options for
   * the assembler and the linker may name further outputs, which both runs would write.
   */
  boolean canRunTwiceAtOnce() {
    return !hasPrefix(WITH_OWN_OUTPUTS)
        && withRole(Role.OUTPUT).size() == 1
        && !writesToStandardOutput();
  }

  /** Returns whether Java could not decode some byte, so that it cannot pass the command on. */
  boolean isGarbled() {
    for (Argument argument : arguments) {
      for (String word : argument.words()) {
        if (word.indexOf('\uFFFD') >= 0) {
          return true;
        }
      }
    }
    return false;
  }

  Family family() {
    return family;
  }

  /** Returns the inputs in a language that Polyhedra reads. */
  List<Source> sources() {
    boolean takesCForCpp = baseName(compiler.get(compiler.size() - 1)).contains("++");
    List<Source> sources = new ArrayList<>();
    String selected = "none";
    for (Argument argument : arguments) {
      if (argument.role() == Role.LANGUAGE) {
        selected = argument.value();
      } else if (argument.role() == Role.INPUT) {
        boolean bySuffix = selected.equals("none");
        Language language = bySuffix ? Language.ofFile(argument.name()) : Language.named(selected);
        if (bySuffix && takesCForCpp && language == Language.C) {
          language = Language.CPP;
        }
        if (language != Language.OTHER) {
          List<String> selector = bySuffix ? List.of() : List.of("-x", selected);
          sources.add(new Source(argument.name(), language, selector));
        }
      }
    }
    return sources;
  }

  /** Returns the command, without inputs and outputs, that reads a source as this one would. */
  List<String> frontEnd() {
    List<String> words = new ArrayList<>(compiler);
    for (Argument argument : arguments) {
      if (argument.role() == Role.GENERAL) {
        words.addAll(argument.words());
      }
    }
    words.addAll(silence());
    return words;
  }

  /** Under -Werror, clang refuses an unused option despite -w. gcc ignores unknown -Wno-. */
  private List<String> silence() {
    boolean isFlang = family == Family.FLANG;
    return List.of("-w", isFlang ? "-Qunused-arguments" : "-Wno-unused-command-line-argument");
  }

  /** Returns the flags that shape machine code, and mean the same for C as for the source. */
  List<String> machineFlags() {
    List<String> words = new ArrayList<>();
    for (Argument argument : arguments) {
      if (argument.role() == Role.GENERAL && argument.shapesMachineCode()) {
        words.addAll(argument.words());
      }
    }
    return words;
  }

  /**
   * Returns the arguments that make the same output again, with no warning and no report.
   *
   * @param standIns the preprocessed C, bitcode or objects that replace some of the sources
   * @param output where the output goes instead, if the command has {@code -o}
   */
  List<String> argumentsWith(Map<String, String> standIns, String output) {
    boolean allPreprocessed = standIns.size() == withRole(Role.INPUT).size();
    List<String> words = new ArrayList<>();
    String language = "none";
    for (Argument argument : arguments) {
      String standIn = argument.role() == Role.INPUT ? standIns.get(argument.name()) : null;
      if (argument.role() == Role.LANGUAGE) {
        language = argument.value();
      }
      if (standIn != null) {
        String form =
            standIn.endsWith(".bc") ? "ir" : standIn.endsWith(".i") ? "cpp-output" : "none";
        words.addAll(List.of("-x", form, standIn, "-x", language));
      } else if (argument.role() == Role.OUTPUT) {
        words.addAll(List.of("-o", output));
      } else if (argument.role() != Role.REPORT && !(allPreprocessed && forcesHeader(argument))) {
        words.addAll(argument.words());
      }
    }
    words.addAll(silence());
    return words;
  }

  /** Whether clang would include a header even in text that is preprocessed, and so has it. */
  private static boolean forcesHeader(Argument argument) {
    return argument.name().equals("-include-pch")
        || (argument.name().equals("-Xclang") && argument.value().equals("-include"));
  }

  /** Returns the name of the output, if the command links. */
  String output() {
    List<Argument> outputs = withRole(Role.OUTPUT);
    return outputs.isEmpty() ? "a.out" : outputs.get(outputs.size() - 1).value();
  }

  boolean writesToStandardOutput() {
    return output().equals("-") || output().equals("/dev/stdout");
  }

  boolean namesOutput() {
    return !withRole(Role.OUTPUT).isEmpty();
  }

  boolean links() {
    return !has("-c", "-S", "--compile", "--assemble");
  }

  boolean linksStatically() {
    return has("-static", "--static", "-static-pie") && links() && !has("-r");
  }

  List<String> flagsStartingWith(List<String> prefixes) {
    List<String> words = new ArrayList<>();
    for (Argument argument : arguments) {
      if (argument.startsWithAny(prefixes)) {
        words.addAll(argument.words());
      }
    }
    return words;
  }

  boolean has(String... options) {
    for (Argument argument : arguments) {
      if (List.of(options).contains(argument.name())) {
        return true;
      }
    }
    return false;
  }

  private boolean hasPrefix(List<String> prefixes) {
    return !flagsStartingWith(prefixes).isEmpty();
  }

  private List<Argument> withRole(Role role) {
    List<Argument> found = new ArrayList<>();
    for (Argument argument : arguments) {
      if (argument.role() == role) {
        found.add(argument);
      }
    }
    return found;
  }

  /** Returns the part of a source's name from which the compiler derives those of its outputs. */
  static String stem(String source) {
    String name = baseName(source);
    int dot = name.lastIndexOf('.');
    return dot < 0 ? name : name.substring(0, dot);
  }
}
