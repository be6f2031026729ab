package dev.polyhedra.cli.driver;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One input or option of gcc, clang or flang, with the words that belong to it. */
record Argument(Role role, List<String> words) {
  /** Which of the compiler's runs an argument matters to. */
  enum Role {
    /** A file to compile or link. */
    INPUT,
    /** {@code -x}: the language of the inputs that follow. */
    LANGUAGE,
    /** {@code -o}. */
    OUTPUT,
    /** The compiler makes no code. */
    NO_CODE,
    /** Asks for a report about the source, such as a dependency file. */
    REPORT,
    /** Means nothing to the preprocessor, or would disturb its output. */
    AFTER_PREPROCESSING,
    /** Any other option. It may define macros, as {@code -O2} and {@code -march} do. */
    GENERAL
  }

  private static final Set<String> WITH_VALUE =
      names(
          "-o -x -I -D -U -A -B -F -L -l -T -u -e -z -G -MF -MT -MQ -MJ -include -imacros -isystem"
              + " -iquote -idirafter -iprefix -iwithprefix -iwithprefixbefore -isysroot -imultilib"
              + " -imultiarch -iframework -iwithsysroot -isystem-after -ivfsoverlay -include-pch"
              + " -Xlinker -Xassembler -Xpreprocessor -Xclang -Xanalyzer -mllvm -target -arch"
              + " -framework -rpath -install_name -resource-dir -aux-info -dumpbase -dumpbase-ext"
              + " -dumpdir -wrapper -specs -serialize-diagnostics --serialize-diagnostics --param"
              + " --sysroot --output --language --include --imacros --include-directory --config"
              + " --define-macro --undefine-macro --std --specs --library-directory"
              + " -J -module-dir -fintrinsic-modules-path -Xflang -mmlir -stdlib++-isystem"
              + " -cxx-isystem -fdebug-compilation-dir -gen-cdb-fragment-path");
  private static final Set<String> NO_CODE =
      names(
          "-E -M -MM -fsyntax-only -### --preprocess --analyze --version --help -emit-ast --precompile"
              + " --dependencies --user-dependencies --target-help -dumpversion -dumpfullversion"
              + " -dumpmachine -dumpspecs");
  private static final Set<String> REPORTS =
      names(
          "-H -v --verbose -aux-info -serialize-diagnostics --serialize-diagnostics"
              + " --write-dependencies --write-user-dependencies");

  /** How further options start that ask for a report. */
  private static final Set<String> REPORT_PREFIXES =
      names(
          "-M -ftime-trace -save-stats -fproc-stat-report -gen-cdb-fragment-path"
              + " -fdiagnostics-format -fdiagnostics-add-output -fdiagnostics-set-output");

  private static final Set<String> AFTER_PREPROCESSING =
      names(
          "-c -S --compile --assemble -Xlinker -P -C -CC -dM -dD -dN -dI -dU -fdirectives-only"
              + " -fdebug-cpp -frewrite-includes -emit-llvm");

  /** How the options {@code -fNAME} and {@code -fno-NAME} start that shape machine code. */
  private static final Set<String> MACHINE_FEATURES =
      names(
          "pic PIC pie PIE plt semantic-interposition short-wchar short-enums strict-aliasing trapv"
              + " sanitize stack-protector stack-clash cf-protection omit-frame-pointer"
              + " unwind-tables asynchronous-unwind-tables fp-contract fp-model fast-math"
              + " math-errno denormal-fp-math veclib vectorize slp-vectorize unroll-loops"
              + " loop-interchange function-sections data-sections");

  private static Set<String> names(String list) {
    return Set.of(list.split(" "));
  }

  /** Groups the words of a command line that follow the compiler's name. */
  static List<Argument> parse(List<String> words) {
    List<Argument> arguments = new ArrayList<>();
    int at = 0;
    while (at < words.size()) {
      List<String> own = words.subList(at, Math.min(at + length(words, at), words.size()));
      at += own.size();
      if (own.get(0).startsWith("-Wp,")) {
        addPreprocessorList(own.get(0), arguments);
      } else {
        arguments.add(new Argument(role(own), own));
      }
    }
    return arguments;
  }

  private static int length(List<String> words, int at) {
    String word = words.get(at);
    if (!WITH_VALUE.contains(word)) {
      return 1;
    }
    // An option with a value of its own is passed in two steps: -Xclang -include -Xclang file.
    boolean twoSteps =
        isPassedOn(word)
            && at + 3 < words.size()
            && words.get(at + 2).equals(word)
            && hasValueInPreprocessor(words.get(at + 1));
    return twoSteps ? 4 : 2;
  }

  /** Splits {@code -Wp,-MD,file,-DX}, so that each option in it has a role of its own. */
  private static void addPreprocessorList(String list, List<Argument> arguments) {
    List<String> parts = List.of(list.split(",", -1));
    int at = 1;
    while (at < parts.size()) {
      int end = Math.min(at + (hasValueInPreprocessor(parts.get(at)) ? 2 : 1), parts.size());
      String option = "-Wp," + String.join(",", parts.subList(at, end));
      arguments.add(new Argument(passedOnRole(parts.get(at)), List.of(option)));
      at = end;
    }
  }

  private static boolean isPassedOn(String option) {
    return option.equals("-Xpreprocessor") || option.equals("-Xclang");
  }

  private static boolean hasValueInPreprocessor(String option) {
    return WITH_VALUE.contains(option) || option.equals("-MD") || option.equals("-MMD");
  }

  private static Role passedOnRole(String option) {
    if (option.startsWith("-M") || option.equals("-include-pch")) {
      return Role.REPORT; // a precompiled header comes with an -include of its text
    }
    return AFTER_PREPROCESSING.contains(option) ? Role.AFTER_PREPROCESSING : Role.GENERAL;
  }

  private static Role role(List<String> words) {
    String word = words.get(0);
    if (!word.startsWith("-") || word.equals("-")) {
      return Role.INPUT;
    } else if (isPassedOn(word) && words.size() > 1) {
      return passedOnRole(words.get(1));
    } else if (word.startsWith("-x") || word.startsWith("--language")) {
      return Role.LANGUAGE;
    } else if (word.startsWith("-o") || word.equals("--output") || word.startsWith("--output=")) {
      return Role.OUTPUT;
    } else if (NO_CODE.contains(word)
        || word.startsWith("-print-")
        || word.startsWith("--print-")
        || word.startsWith("--help=")) {
      return Role.NO_CODE;
    } else if (startsWithAny(word, REPORT_PREFIXES) || REPORTS.contains(word)) {
      return Role.REPORT;
    } else if (AFTER_PREPROCESSING.contains(word)
        || word.startsWith("-l")
        || word.startsWith("-Wl,")
        || word.startsWith("-save-temps")
        || word.startsWith("--save-temps")) {
      return Role.AFTER_PREPROCESSING;
    }
    return Role.GENERAL;
  }

  /** Returns whether this says what machine code is for, or how it is made, in any language. */
  boolean shapesMachineCode() {
    if (!name().startsWith("-f")) {
      return startsWithAny(List.of("-O", "-m", "-target", "--target="))
          && !startsWithAny(List.of("-mllvm", "-mmlir", "-module"));
    }
    int start = name().startsWith("-fno-") ? "-fno-".length() : "-f".length();
    for (String feature : MACHINE_FEATURES) {
      if (name().startsWith(feature, start)) {
        return true;
      }
    }
    return false;
  }

  boolean startsWithAny(List<String> prefixes) {
    return startsWithAny(name(), prefixes);
  }

  static boolean startsWithAny(String word, Iterable<String> prefixes) {
    for (String prefix : prefixes) {
      if (word.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the first word: the option, or the input's path. */
  String name() {
    return words.get(0);
  }

  /** Returns the value of an option such as {@code -o}, however it is attached. */
  String value() {
    if (words.size() > 1) {
      return words.get(1);
    }
    return name().substring(name().startsWith("--") ? name().indexOf('=') + 1 : 2);
  }
}
