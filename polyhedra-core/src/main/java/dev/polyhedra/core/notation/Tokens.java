package dev.polyhedra.core.notation;

import dev.polyhedra.core.NotationException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Text in isl's notation as tokens, with a cursor. Synonyms such as {@code &&} get one spelling.
 */
public final class Tokens {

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
  private static final int LONGEST_KEYWORD = 7;
  private static final String[] LONG_SYMBOLS = {
    "<<=", ">>=", "->", "<=", ">=", "!=", "<<", ">>", "//", "&&", "||", "/\\", "\\/"
  };
  private static final String[] SHORT_SYMBOLS = new String[128];

  static {
    for (char c = 0; c < SHORT_SYMBOLS.length; c++) {
      SHORT_SYMBOLS[c] = String.valueOf(c).intern();
    }
  }

  private final String source;
  private final List<Token> tokens = new ArrayList<>();
  private final int[] closers; // for each opening bracket, the index of the one that closes it
  private int position;
  private int depth;
  private long coefficients;

  /** Splits the text. */
  public Tokens(String text) {
    Limits.checkLength(text);
    source = text;
    int offset = skipBlanks(text, 0);
    while (offset < text.length()) {
      Token token = scan(text, offset);
      tokens.add(token);
      offset = skipBlanks(text, offset + token.source().length());
    }
    tokens.add(new Token(Kind.END, "", "", text.length()));
    closers = new int[tokens.size()];
    int open = -1; // until it is closed, an opening bracket holds the index of the one around it
    for (int i = 0; i < closers.length; i++) {
      String symbol = tokens.get(i).text();
      char c = symbol.isEmpty() ? ' ' : symbol.charAt(0);
      closers[i] = i;
      if (c == '(' || c == '[') {
        closers[i] = open;
        open = i;
      } else if ((c == ')' || c == ']') && open >= 0) {
        open = close(open, i);
      }
    }
    while (open >= 0) {
      open = close(open, open);
    }
  }

  private int close(int opener, int closer) {
    int enclosing = closers[opener];
    closers[opener] = closer;
    return enclosing;
  }

  private static int skipBlanks(String text, int from) {
    int offset = from;
    boolean comment = false;
    while (offset < text.length()) {
      char c = text.charAt(offset);
      comment = c == '#' || (comment && c != '\n');
      boolean joinsLines =
          c == '\\' && (text.startsWith("\n", offset + 1) || text.startsWith("\r\n", offset + 1));
      if (c != ' ' && !comment && !joinsLines && !Character.isWhitespace(c)) {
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
      String digits = text.substring(start, end);
      return new Token(Kind.NUMBER, digits, digits, start);
    }
    while (isLetter(text, end) || isDigit(text, end)) {
      end++;
    }
    while (end > start && text.startsWith("'", end)) {
      end++;
    }
    if (end > start) {
      String word = text.substring(start, end);
      String lower = word.length() > LONGEST_KEYWORD ? "" : word.toLowerCase(Locale.ROOT);
      return KEYWORDS.contains(lower)
          ? new Token(Kind.SYMBOL, lower, word, start)
          : new Token(Kind.NAME, word, word, start);
    }
    String symbol = symbol(text, start);
    String standard =
        switch (symbol) {
          case "&&", "&", "/\\" -> "and";
          case "||", "|", "\\/" -> "or";
          case "!" -> "not";
          case "%" -> "mod";
          default -> symbol;
        };
    return new Token(Kind.SYMBOL, standard, symbol, start);
  }

  private static String symbol(String text, int start) {
    char c = text.charAt(start);
    if (start + 1 < text.length() && "<=>/&|\\".indexOf(text.charAt(start + 1)) >= 0) {
      for (String symbol : LONG_SYMBOLS) {
        if (text.startsWith(symbol, start)) {
          return symbol;
        }
      }
    }
    return c < SHORT_SYMBOLS.length ? SHORT_SYMBOLS[c] : String.valueOf(c);
  }

  /** Returns whether a text is one name, which is no keyword and stands for no special value. */
  public static boolean isName(String text) {
    return !text.isEmpty()
        && !TermParser.isSpecial(text)
        && scan(text, 0).kind() == Kind.NAME
        && scan(text, 0).text().equals(text);
  }

  private static boolean isDigit(String text, int offset) {
    return offset < text.length() && text.charAt(offset) >= '0' && text.charAt(offset) <= '9';
  }

  private static boolean isLetter(String text, int offset) {
    char c = offset < text.length() ? text.charAt(offset) : ' ';
    return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }

  /** Returns the token that many places ahead. */
  Token peek(int ahead) {
    return tokens.get(Math.min(position + ahead, tokens.size() - 1));
  }

  boolean at(String symbol) {
    Token token = tokens.get(position);
    return token.text().equals(symbol) && token.kind() == Kind.SYMBOL;
  }

  /** Returns whether the token that many places ahead is this symbol. */
  public boolean at(int ahead, String symbol) {
    return peek(ahead).text().equals(symbol);
  }

  /** Returns whether the token that many places ahead is a name or a keyword. */
  public boolean atWord(int ahead) {
    return isLetter(peek(ahead).source(), 0);
  }

  /** Takes a name or a keyword that must come next, and returns it as it was written. */
  public String word() {
    if (!atWord(0)) {
      throw expected("a name");
    }
    return next().source();
  }

  /** Returns whether a number comes next. */
  public boolean atNumber() {
    return peek(0).kind() == Kind.NUMBER;
  }

  /** Returns whether the token that many places ahead is on the line of the one before it. */
  boolean continuesLine(int ahead) {
    return peek(ahead).kind() != Kind.END
        && source.substring(peek(ahead - 1).offset(), peek(ahead).offset()).indexOf('\n') < 0;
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

  /** Notes that the text stands for that many more coefficients, before they take any memory. */
  void reserve(long more) {
    coefficients += more;
    if (coefficients > Limits.COEFFICIENTS) {
      throw new NotationException(
          "written out, the pieces have more than " + Limits.COEFFICIENTS + " coefficients",
          offset());
    }
  }

  /**
   * Makes names of keywords that have been declared as parameters, up to the end of their value. A
   * program's variable may well be called {@code max} or {@code mod}.
   */
  void demote(Set<String> parameters) {
    int open = 0;
    for (int at = position; at < tokens.size() - 1; at++) {
      Token token = tokens.get(at);
      if (parameters.contains(token.source()) && isOperand(at)) {
        tokens.set(at, new Token(Kind.NAME, token.source(), token.source(), token.offset()));
      } else if ("([{".contains(token.text())) {
        open++;
      } else if (")]}".contains(token.text()) && --open <= 0 && !at(at + 1 - position, "->")) {
        return;
      }
    }
  }

  /** Returns whether a keyword stands where it cannot be one. In {@code 2mod} it is a factor. */
  private boolean isOperand(int at) {
    Token before = tokens.get(at - 1);
    Token token = tokens.get(at);
    String after = tokens.get(at + 1).text();
    if (before.kind() == Kind.NUMBER) {
      return before.offset() + before.text().length() == token.offset();
    } else if (before.kind() == Kind.NAME || List.of(")", "]").contains(before.text())) {
      return false;
    }
    boolean isCondition = before.text().equals(":") && List.of(";", "}").contains(after);
    return !after.equals("(") && !isCondition;
  }

  /** Notes one more level of nesting, until {@link #leave}. */
  public void enter() {
    if (++depth > Limits.DEPTH) {
      throw new NotationException("nested more than " + Limits.DEPTH + " deep", offset());
    }
  }

  /** Ends a level of nesting, and passes its result on. */
  public <T> T leave(T result) {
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
