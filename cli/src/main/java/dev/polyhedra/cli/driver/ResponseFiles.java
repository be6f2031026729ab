package dev.polyhedra.cli.driver;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Arguments of the form {@code @file}, as gcc and clang read them: words end at white space, either
 * kind of quote protects it, a backslash protects any character, and a word may name another file.
 */
final class ResponseFiles {
  private static final int MOST_FILES = 200;

  private final List<String> words = new ArrayList<>();
  private int filesRead;

  private ResponseFiles() {}

  /**
   * Replaces each {@code @file} with its words. A word stays as it is if it names no regular file
   * that can be read, or if files that name each other have been read too often.
   */
  static List<String> expand(List<String> arguments) {
    ResponseFiles expansion = new ResponseFiles();
    expansion.add(arguments);
    return expansion.words;
  }

  private void add(List<String> arguments) {
    for (String word : arguments) {
      String text = word.startsWith("@") && filesRead < MOST_FILES ? read(word.substring(1)) : null;
      if (text == null) {
        words.add(word);
      } else {
        filesRead++;
        add(split(text));
      }
    }
  }

  private static @Nullable String read(String name) {
    try {
      Path file = Path.of(name);
      return Files.isRegularFile(file) ? new String(Files.readAllBytes(file), charset()) : null;
    } catch (IOException | InvalidPathException e) {
      return null;
    }
  }

  private static List<String> split(String text) {
    List<String> words = new ArrayList<>();
    int at = 0;
    while (at < text.length()) {
      if (isSpace(text.charAt(at))) {
        at++;
        continue;
      }
      StringBuilder word = new StringBuilder();
      for (char quote = 0; at < text.length() && (quote != 0 || !isSpace(text.charAt(at))); at++) {
        char c = text.charAt(at);
        if (c == '\\' && at + 1 < text.length()) {
          word.append(text.charAt(++at));
        } else if (c == quote) {
          quote = 0;
        } else if (quote == 0 && (c == '"' || c == '\'')) {
          quote = c;
        } else {
          word.append(c);
        }
      }
      words.add(word.toString());
    }
    return words;
  }

  private static boolean isSpace(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
  }

  /** Writes a file that expands to {@code words}. */
  static void write(Path file, List<String> words) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String word : words) {
      text.append('"').append(word.replace("\\", "\\\\").replace("\"", "\\\"")).append("\"\n");
    }
    Files.writeString(file, text, charset());
  }

  /** Returns the encoding in which this JVM passes arguments to other programs. */
  private static Charset charset() {
    return Charset.forName(System.getProperty("native.encoding"));
  }
}
