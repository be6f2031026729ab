package dev.polyhedra.stress.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * What the mutator knows of a language. In its resource, a line starts with {@code =} for words
 * that can stand for one another, {@code ~} for a phrase around an operand {@code `}, or {@code +}
 * for a statement. In the last two, {@code $} stands for a name and {@code \n} for a line break.
 *
 * <p>A text is a list of tokens. Each holds the blanks before it, and a line break is a token.
 */
final class Phrasebook {
  private static final String NAME = "name";
  private static final String NUMBER = "number";

  private final Pattern token;
  private final Pattern name;
  private final String terminator;
  private final Map<String, List<String>> families = new HashMap<>();
  final List<String> wrappers = new ArrayList<>();
  final List<String> statements = new ArrayList<>();

  /**
   * Reads a resource.
   *
   * @param token matches the tokens of more than one character
   * @param name matches the names of values, and may match the words of the resource too
   * @param terminator the token that ends a statement
   */
  Phrasebook(String resource, String token, String name, String terminator) {
    this.name = Pattern.compile(name);
    this.token = Pattern.compile("[ \\t]*+(?:" + token + "|.)", Pattern.DOTALL);
    this.terminator = terminator;
    try (InputStream in = Phrasebook.class.getResourceAsStream(resource)) {
      new String(requireNonNull(in).readAllBytes(), UTF_8).lines().forEach(this::add);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void add(String line) {
    String entry = line.substring(1).strip().replace("\\n", "\n");
    switch (line.charAt(0)) {
      case '~' -> wrappers.add(entry);
      case '+' -> statements.add(entry);
      default -> {
        List<String> words = List.of(entry.split(" +"));
        words.forEach(word -> families.putIfAbsent(word, words));
      }
    }
  }

  List<String> split(String text) {
    return token.matcher(text).results().map(MatchResult::group).toList();
  }

  /** Returns a token without its blanks. */
  static String word(String token) {
    return token.endsWith("\n") ? "\n" : token.strip();
  }

  /** Returns the words that can stand for a token; for any number, those that go with 0. */
  List<String> family(String token) {
    return families.getOrDefault(isNumber(token) ? "0" : word(token), List.of());
  }

  /** Returns the same for two tokens if they have the same place in the grammar. */
  String role(String token) {
    String word = word(token);
    if (isNumber(word)) {
      return NUMBER;
    } else if (families.containsKey(word)) {
      return family(word).get(0);
    }
    return name.matcher(word).matches() ? NAME : word;
  }

  boolean isName(String token) {
    return role(token).equals(NAME);
  }

  static boolean isNumber(String token) {
    String word = word(token);
    int first = word.startsWith("-") ? 1 : 0;
    return word.length() > first && Character.isDigit(word.charAt(first));
  }

  boolean endsStatement(String token) {
    return word(token).equals(terminator);
  }

  /** Returns 1 for an opening bracket, -1 for a closing one, and else 0. */
  static int bracket(String token) {
    return switch (word(token)) {
      case "(", "[", "{" -> 1;
      case ")", "]", "}" -> -1;
      default -> 0;
    };
  }
}
