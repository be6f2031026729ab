package dev.polyhedra.codegen.runtime.library;

import dev.polyhedra.codegen.plan.FirstUse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Puts together the run-time code for one C file, which gets each of its sources at most once. */
public final class Library {
  /** The prefix of all names in the sources, as is its upper case. */
  public static final String USUAL_PREFIX = "polyhedra_";

  /** The function that {@link Part#END_OF_VERSION} hands to the program that loads it. */
  public static final String VERSION_SYMBOL = "polyhedra_version";

  /** The flags with which a static link includes what {@link Part#TEAMS} calls. */
  public static final List<String> STATIC_LINK_FLAGS =
      List.of(
          "-Wl,-u,GOMP_parallel,-u,omp_get_num_procs,-u,omp_get_thread_num,-u,omp_get_num_threads"
              + ",-u,omp_get_max_threads,-u,omp_in_parallel",
          "-lgomp",
          "-pthread");

  /** What generated code can ask for. A file has them in this order. */
  public enum Part {
    /** What all others need. */
    COMMON("base/common.c"),
    WARNINGS("base/warnings.c"),
    TRACE("base/trace.c"),
    WARM_UP("base/warm-up.c"),
    SPANS("base/spans.c"),
    VECTORS("base/vectors.c"),
    /** Threads by OpenMP directives. */
    DIRECTIVES("threads/directives.c threads/forks.c"),
    /** Or else, threads that need no flag. */
    TEAMS("threads/team.c"),
    GPU("gpu/gpu.c"),
    SIZES("tuner/sizes.c"),
    /** The calls of a tuner, which may be in another file. */
    TUNING("tuner/tune.h"),
    TUNER("tuner/tuner.c"),
    JIT("jit/jit.c"),
    END_OF_VERSION("jit/version.c"),
    /** The fast paths of a profile, whose code cannot be in a file with the parts for regions. */
    PROBES("profile/tallies.c"),
    PROFILER("profile/calls.c"),
    PROBES_FOR_LLVM("profile/probes-llvm.c");

    private final String files;

    Part(String files) {
      this.files = files;
    }
  }

  private static final String INCLUDE = "#include \"";

  /** Under {@code -fsanitize=cfi}, a call of what {@code dlsym} has found would trap. */
  private static final String UNCHECKED_CALLS =
      """
      #ifdef __clang__
      #pragma clang attribute push(__attribute__((__no_sanitize__("cfi-icall"))), apply_to = function)
      #endif
      """;

  private static final String END_OF_UNCHECKED_CALLS =
      "#ifdef __clang__\n#pragma clang attribute pop\n#endif\n";

  private static final String PRICES =
      "#define POLYHEDRA_START "
          + FirstUse.THREAD_CYCLES
          + "L\n"
          + "#define POLYHEDRA_WARM_UP "
          + FirstUse.BUFFER_CYCLES
          + "L\n"
          + "#define POLYHEDRA_FETCH "
          + FirstUse.CODE_CYCLES
          + "L\n";

  private final String prefix;
  private final Set<String> included = new HashSet<>();

  /** Starts a file in which all names have that prefix. */
  public Library(String prefix) {
    this.prefix = prefix;
  }

  /** Returns a prefix of which neither case is taken. */
  public static String unusedPrefix(Predicate<String> isTaken) {
    String prefix = USUAL_PREFIX;
    for (int n = 2; isTaken.test(prefix) || isTaken.test(prefix.toUpperCase(Locale.ROOT)); n++) {
      prefix = "polyhedra" + n + "_";
    }
    return prefix;
  }

  /** Returns the tuner as a file of its own, for code that has directives. */
  public static String tuner() {
    return new Library(USUAL_PREFIX).text(Part.COMMON, Part.TUNER);
  }

  /** Returns what follows a file that defines {@link #VERSION_SYMBOL}, so that it can be loaded. */
  public static String endOfVersion() {
    return new Library(USUAL_PREFIX).text(Part.END_OF_VERSION);
  }

  /** Returns {@code polyhedra.h}, which users include. */
  public static String header() {
    return read("/dev/polyhedra/codegen/include/polyhedra.h");
  }

  /** Returns some parts and all that they include, but for what earlier calls have returned. */
  public String text(Part... parts) {
    StringBuilder text = new StringBuilder(UNCHECKED_CALLS);
    for (Part part : parts) {
      for (String file : part.files.split(" ", -1)) {
        include(file, text);
      }
    }
    return renamed(text.append(END_OF_UNCHECKED_CALLS).toString());
  }

  /** Adds a source, after those that it includes. */
  void include(String file, StringBuilder text) {
    if (!included.add(file)) {
      return;
    }
    String source = read(file);
    StringBuilder own = new StringBuilder();
    int done = 0;
    for (int at = source.indexOf(INCLUDE); at >= 0; at = source.indexOf(INCLUDE, done)) {
      int end = source.indexOf("\"\n", at + INCLUDE.length());
      own.append(source, done, at);
      done = end + (source.startsWith("\"\n\n", end) ? 3 : 2);
      include(source.substring(at + INCLUDE.length(), end), text);
    }
    text.append(own).append(source, done, source.length()).append('\n');
    if (file.equals(Part.COMMON.files)) {
      text.append(PRICES).append('\n');
    }
  }

  /** String literals stay as they are, and with them the symbols that objects share. */
  private String renamed(String text) {
    if (prefix.equals(USUAL_PREFIX)) {
      return text;
    }
    String upper = prefix.toUpperCase(Locale.ROOT);
    String comment = "/\\*(?s:.*?)\\*/";
    String literal = "'(?:\\\\.|[^'\\\\])++'|\"(?:\\\\.|[^\"\\\\])*+\"";
    return Pattern.compile(comment + "|" + literal + "|(polyhedra_)|(POLYHEDRA_)")
        .matcher(text)
        .replaceAll(
            found -> found.group(1) != null ? prefix : found.group(2) != null ? upper : "$0");
  }

  private static String read(String file) {
    try (InputStream in = Objects.requireNonNull(Library.class.getResourceAsStream(file), file)) {
      return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
