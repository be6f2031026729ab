package dev.polyhedra.frontend.c.token;

import dev.polyhedra.frontend.ir.Position;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Splits preprocessed text into tokens, and follows its line markers. A marker is {@code # LINE
 * "FILE" FLAGS}: flag 1 enters a header, 2 returns from one, and 3 says that it is the system's.
 */
final class Tokeniser {
  /** Directives have no tokens, but take memory too. Macros and changes of file are counted. */
  private static final int MAX_DIRECTIVES = 500_000;

  private static final int MAX_PRAGMA_BYTES = 4 << 20;

  private final String source;
  private final char[] text;
  private final Tokens tokens;
  private final Deque<Inclusion> includers = new ArrayDeque<>();
  private Inclusion place = new Inclusion("", "", "\"\"", false);
  private int line = 1;
  private int markers;
  private int directives;
  private int pragmaBytes;
  private boolean inPreamble = true;

  Tokeniser(String source, Tokens tokens) {
    this.source = source;
    this.text = new char[source.length() + 1];
    this.tokens = tokens;
    source.getChars(0, source.length(), text, 0);
    text[source.length()] = '\n';
  }

  void run() {
    int at = 0;
    while (at < source.length()) {
      at = (text[at] == '#' ? directive(at) : tokensOfLine(at)) + 1;
      line++;
    }
    int last = tokens.size() - 1;
    Word end = new Word(Tokens.Kind.END, "the end of the file", 0);
    tokens.add(
        end,
        source.length(),
        last < 0 ? place : tokens.place(last),
        last < 0 ? 1 : tokens.line(last),
        1);
  }

  private int tokensOfLine(int lineStart) {
    int at = lineStart;
    while (text[at] != '\n') {
      if (text[at] <= ' ') {
        at++;
      } else if (text[at] == '#') {
        return directive(at);
      } else {
        int end = Spelling.end(text, at);
        Word word = tokens.vocabulary().word(source.substring(at, end));
        tokens.add(word, at, place, line, at - lineStart + 1);
        at = end;
      }
    }
    return at;
  }

  private int directive(int start) {
    int newline = source.indexOf('\n', start);
    int end = newline < 0 ? source.length() : newline;
    String directive = source.substring(start, end);
    boolean isMacro = directive.startsWith("#define ") || directive.startsWith("#undef ");
    if (isMacro && directive.indexOf(' ') + 1 < directive.length()) {
      countDirective();
      int from = start + directive.indexOf(' ') + 1;
      String name = source.substring(from, Spelling.end(text, from));
      tokens.macros().add(new Macro(name, directive, start, tokens.size(), place, inPreamble));
    } else if (directive.startsWith("#pragma")) {
      pragmaBytes += directive.length();
      if (pragmaBytes > MAX_PRAGMA_BYTES) {
        throw tooMuch((MAX_PRAGMA_BYTES >> 20) + " MB of pragmas");
      }
      List<String> words = Spelling.split(directive.substring("#pragma".length()));
      if (!words.equals(List.of("scop")) && !words.equals(List.of("endscop"))) {
        tokens.add(new Pragma(words, tokens.size(), start, end, place, line));
      }
    } else if (isMarker(directive)) {
      marker(directive);
    }
    return end;
  }

  private void countDirective() {
    if (++directives > MAX_DIRECTIVES) {
      throw tooMuch(MAX_DIRECTIVES + " directives");
    }
  }

  private CSourceException tooMuch(String limit) {
    return new CSourceException(
        new Position(place.name(), line, 1)
            + ": the preprocessed file has more than "
            + limit
            + "; split it");
  }

  /** A line within a raw string can start like a marker, too. */
  private static boolean isMarker(String directive) {
    int open = directive.indexOf(" \"");
    boolean fits =
        directive.startsWith("# ")
            && open > 2
            && open < 20
            && directive.lastIndexOf('"') > open + 1;
    for (int at = 2; fits && at < open; at++) {
      fits = Spelling.isDigit(directive.charAt(at));
    }
    return fits;
  }

  private void marker(String marker) {
    int open = marker.indexOf('"');
    int close = marker.lastIndexOf('"');
    String literal = marker.substring(open, close + 1);
    String flags = marker.substring(close + 1);
    line = (int) Long.parseLong(marker.substring(2, open).trim()) - 1;
    if (markers++ == 0 || flags.contains("1")) {
      if (markers > 1) {
        includers.push(place);
      }
      countDirective();
      String name = fileName(literal);
      place = new Inclusion(name, name, literal, flags.contains("3"));
      tokens.addInclusion(place);
      return;
    }
    if (flags.contains("2") && !includers.isEmpty()) {
      place = includers.pop();
    }
    if (!literal.equals(place.literal())) {
      countDirective();
      place = new Inclusion(place.path(), fileName(literal), literal, place.system());
    }
    if (includers.isEmpty() && !tokens.macros().all().isEmpty() && !place.name().startsWith("<")) {
      inPreamble = false;
    }
  }

  private static String fileName(String literal) {
    if (literal.indexOf('\\') < 0) {
      byte[] bytes = literal.getBytes(StandardCharsets.ISO_8859_1);
      return new String(bytes, 1, bytes.length - 2, StandardCharsets.UTF_8);
    }
    List<Long> values = Escapes.values(literal);
    byte[] bytes = new byte[values.size()];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = values.get(i).byteValue();
    }
    return new String(bytes, StandardCharsets.UTF_8);
  }
}
