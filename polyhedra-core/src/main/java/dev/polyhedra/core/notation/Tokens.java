package dev.polyhedra.core.notation;

import dev.polyhedra.core.NotationException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Text in isl's notation as tokens, with a cursor. Synonyms such as {@code &&} get one spelling.
 */
public final class Tokens {
  /** How deeply brackets, quantifiers and prefix operators may nest. */
  static final int MAX_DEPTH = 200;

  /** What a token is. Keywords count as symbols. */
  enum Kind {
    NAME,
    NUMBER,
    SYMBOL,
    END
  }

  /** A token: its standard spelling, how it was written, and where. */
  record Token(Kind kind, String text, String source, int offset) {}

  private static final Set<String> KEYWORDS =
      Set.of(
          "exists", "and", "or", "implies", "not", "true", "false", "min", "max", "floor", "ceil",
          "floord", "ceild", "mod");
  private static final List<String> SYMBOLS =
      List.of("<<=", ">>=", "->", "<=", ">=", "!=", "<<", ">>", "//", "&&", "||", "/\\", "\\/");
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "&&", "and", "&", "and", "/\\", "and", "||", "or", "|", "or", "\\/", "or", "!", "not",
          "%", "mod");

  private final List<Token> tokens = new ArrayList<>();
  private final int[] closers; // for each opening bracket, the index of the one that closes it
  private int position;
  private int depth;

  /** Splits the text. */
  public Tokens(String text) {
    int offset = skipBlanks(text, 0);
    while (offset < text.length()) {
      Token token = scan(text, offset);
      tokens.add(token);
      offset = skipBlanks(text, offset + token.source().length());
    }
    tokens.add(new Token(Kind.END, "", "", text.length()));
    closers = new int[tokens.size()];
    Deque<Integer> open = new ArrayDeque<>();
    for (int i = 0; i < closers.length; i++) {
      closers[i] = i;
      switch (tokens.get(i).text()) {
        case "(", "[" -> open.push(i);
        case ")", "]" -> closers[open.isEmpty() ? i : open.pop()] = i;
        default -> {}
      }
    }
  }

  private static int skipBlanks(String text, int from) {
    int offset = from;
    boolean comment = false;
    while (offset < text.length()) {
      char c = text.charAt(offset);
      comment = c == '#' || (comment && c != '\n');
      boolean joinsLines = text.startsWith("\\\n", offset) || text.startsWith("\\\r\n", offset);
      if (!comment && !joinsLines && !Character.isWhitespace(c)) {
        break;
      }
      offset++;
    }
    return offset;
  }

  private static Token scan(String text, int start) {
    int end = start;
    if (isDigit(text, start)) {
      while (isDigit(text, end)) {
        end++;
      }
      return new Token(Kind.NUMBER, text.substring(start, end), text.substring(start, end), start);
    }
    while (isLetter(text, end) || isDigit(text, end)) {
      end++;
    }
    while (end > start && text.startsWith("'", end)) {
      end++;
    }
    if (end > start) {
      String word = text.substring(start, end).intern();
      String lower = word.toLowerCase(Locale.ROOT);
      return KEYWORDS.contains(lower)
          ? new Token(Kind.SYMBOL, lower, word, start)
          : new Token(Kind.NAME, word, word, start);
    }
    String symbol = text.substring(start, start + 1);
    for (String longer : SYMBOLS) {
      symbol = symbol.length() == 1 && text.startsWith(longer, start) ? longer : symbol;
    }
    return new Token(Kind.SYMBOL, SYNONYMS.getOrDefault(symbol, symbol), symbol, start);
  }

  /** Returns whether a text is one name, and no keyword. */
  static boolean isName(String text) {
    return !text.isEmpty()
        && scan(text, 0).kind() == Kind.NAME
        && scan(text, 0).text().equals(text);
  }

  private static boolean isDigit(String text, int offset) {
    return offset < text.length() && text.charAt(offset) >= '0' && text.charAt(offset) <= '9';
  }

  private static boolean isLetter(String text, int offset) {
    char c = offset < text.length() ? text.charAt(offset) : ' ';
    return c == '_' || (c < 128 && Character.isLetter(c));
  }

  /** Returns the token that many places ahead. */
  Token peek(int ahead) {
    return tokens.get(Math.min(position + ahead, tokens.size() - 1));
  }

  /** Returns the distance to what follows a token, or follows its bracketed group. */
  int skip(int ahead) {
    return closers[Math.min(position + ahead, tokens.size() - 1)] + 1 - position;
  }

  /** Returns the offset of the next token in the text. */
  public int offset() {
    return peek(0).offset();
  }

  Token next() {
    Token token = peek(0);
    position += token.kind() == Kind.END ? 0 : 1;
    return token;
  }

  boolean at(String symbol) {
    return peek(0).text().equals(symbol);
  }

  /** Takes the next token if it is this symbol, and says whether it was. */
  public boolean accept(String symbol) {
    boolean found = at(symbol);
    position += found ? 1 : 0;
    return found;
  }

  /** Takes a symbol that must come next. */
  public void expect(String symbol) {
    if (!accept(symbol)) {
      throw expected("'" + symbol + "'");
    }
  }

  /** Takes a name that must come next. */
  public String name() {
    if (peek(0).kind() != Kind.NAME) {
      throw expected("a name");
    }
    return next().text();
  }

  /** Checks that nothing is left. */
  public void expectEnd() {
    if (peek(0).kind() != Kind.END) {
      throw expected("the end");
    }
  }

  /** Notes one more level of nesting, until {@link #leave}. */
  void enter() {
    if (++depth > MAX_DEPTH) {
      throw new NotationException("nested more than " + MAX_DEPTH + " deep", offset());
    }
  }

  /** Ends a level of nesting, and passes its result on. */
  <T> T leave(T result) {
    depth--;
    return result;
  }

  NotationException expected(String what) {
    Token token = peek(0);
    char first = token.source().isEmpty() ? ' ' : token.source().charAt(0);
    String found =
        first < ' ' || first > '~'
            ? "the character with code " + (int) first + ", which is not printable ASCII"
            : token.kind() == Kind.END ? "the end" : "'" + token.source() + "'";
    return new NotationException("expected " + what + " but found " + found, token.offset());
  }
}
