package dev.polyhedra.cli.driver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.polyhedra.cli.system.Processes;
import dev.polyhedra.cli.system.Scratch;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The ways in which a command can take preprocessed C for another program than its source. */
final class SecondReading {
  /** Options that reach the compiler by way of its preprocessor are lost without that. */
  private static final List<String> NOT_FOR_MACROS = List.of("-f", "-m", "-O", "-std");

  private static final List<String> WITH_TRIGRAPHS =
      List.of("-trigraphs --trigraphs -ftrigraphs -ansi --ansi -std=c -std=iso --std".split(" "));

  /** Joined lines and macros can spell one, which clang would replace the second time. */
  private static final List<String> TRIGRAPHS =
      List.of("??= ??/ ??' ??( ??) ??! ??< ??> ??-".split(" "));

  /** Columns move, and clang maps the prefixes of file names only in a source. */
  private static final List<String> POSITIONS = List.of("__builtin_COLUMN", "__builtin_FILE");

  private SecondReading() {}

  /** Returns whether the command's flags give this text the meaning of its source. */
  static boolean keepsMeaning(CompilerCommand command, byte[] preprocessed) {
    for (String flag : command.flagsStartingWith(List.of("-finput-charset="))) {
      if (!flag.replace("-", "").equalsIgnoreCase("finputcharset=UTF8")) {
        return false; // the text is UTF-8 by now, and would be converted again
      }
    }
    for (String word : command.flagsStartingWith(List.of("-Wp,", "-Xpreprocessor"))) {
      if (Argument.startsWithAny(word.replace("-Wp,", ""), NOT_FOR_MACROS)) {
        return false;
      }
    }
    String text = new String(preprocessed, ISO_8859_1);
    return !containsAny(text, POSITIONS)
        && (command.flagsStartingWith(WITH_TRIGRAPHS).isEmpty() || !containsAny(text, TRIGRAPHS));
  }

  /**
   * Asks the compiler: one such as {@code mpicxx} takes C for C++, and its name does not say so.
   */
  static boolean isOfSameLanguage(CompilerCommand command, Source source, Scratch scratch)
      throws IOException {
    Path probe =
        Files.writeString(scratch.file("language.c"), "#ifdef __cplusplus\n#error\n#endif\n");
    List<String> words = command.frontEnd();
    words.addAll(source.selector());
    words.addAll(List.of("-E", probe.toString()));
    ProcessBuilder silent = new ProcessBuilder(words).redirectOutput(Redirect.DISCARD);
    return Processes.run(silent.redirectError(Redirect.DISCARD)) == 0;
  }

  private static boolean containsAny(String text, List<String> parts) {
    for (String part : parts) {
      if (text.contains(part)) {
        return true;
      }
    }
    return false;
  }
}
