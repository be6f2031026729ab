package dev.polyhedra.frontend.llvm.syntax;

/** A cursor over the tokens of a module. It makes a string only when asked for one. */
final class Lexer {
  /** A name's sigil is part of its token. */
  enum Kind {
    /** A keyword, a type, a number, or the name of a label. */
    WORD,
    LOCAL,
    GLOBAL,
    /** {@code !12} or {@code !dbg}; or a lone {@code !}. */
    METADATA,
    /** {@code #3} or {@code #dbg_value}. */
    HASH,
    STRING,
    PUNCTUATION,
    END
  }

  /** Brackets and types nest no deeper, so that no parser runs out of stack. */
  static final int MAX_DEPTH = 200;

  private static final boolean[] WORD_PARTS = new boolean[256];

  static {
    for (char c = 0; c < 128; c++) {
      // The plus is that of an exponent.
      WORD_PARTS[c] = Character.isLetterOrDigit(c) || "._-$+".indexOf(c) >= 0;
    }
  }

  private final Text text;
  private final String content;
  private final byte[] bytes;
  private Kind kind = Kind.END;
  private int start;
  private int end;
  private int previousEnd;
  private boolean startsLine;
  private int depth;

  Lexer(Text text, int offset) {
    this.text = text;
    this.content = text.content;
    this.bytes = text.bytes;
    this.end = offset;
    scan();
  }

  Kind kind() {
    return kind;
  }

  int start() {
    return start;
  }

  /** Returns where the token before this one ends. */
  int previousEnd() {
    return previousEnd;
  }

  /** Returns how many brackets are open before this token. */
  int depth() {
    return depth;
  }

  /** Returns whether this token is the first of its line, or the end. */
  boolean startsLine() {
    return startsLine || kind == Kind.END;
  }

  /** Returns whether this token is the name of a label, with its colon. */
  boolean isLabel() {
    return (kind == Kind.WORD || kind == Kind.STRING) && isAt(end, ':');
  }

  private boolean isAt(int offset, char c) {
    return offset < bytes.length && bytes[offset] == c;
  }

  String peek() {
    return content.substring(start, end);
  }

  /** Returns the number that follows this token's sigil, or -1. */
  int number() {
    int number = end - start > 1 && end - start < 11 ? 0 : -1;
    for (int at = start + 1; at < end && number >= 0; at++) {
      char c = content.charAt(at);
      number = c >= '0' && c <= '9' ? 10 * number + c - '0' : -1;
    }
    return number;
  }

  boolean is(char punctuation) {
    return kind == Kind.PUNCTUATION && bytes[start] == punctuation;
  }

  boolean is(String word) {
    return end - start == word.length() && content.startsWith(word, start);
  }

  boolean accept(char punctuation) {
    boolean found = is(punctuation);
    if (found) {
      advance();
    }
    return found;
  }

  boolean accept(String word) {
    boolean found = is(word);
    if (found) {
      advance();
    }
    return found;
  }

  void expect(char punctuation) {
    if (!accept(punctuation)) {
      throw expected("'" + punctuation + "'");
    }
  }

  void expect(String word) {
    if (!accept(word)) {
      throw expected("'" + word + "'");
    }
  }

  String take() {
    String token = peek();
    advance();
    return token;
  }

  /** Takes a name, which has quotes only if it needs them. */
  String takeName() {
    int quote = kind == Kind.STRING ? start : start + 1;
    boolean plain = isAt(quote, '"') && end - quote > 2;
    for (int at = quote + 1; plain && at < end - 1; at++) {
      char c = content.charAt(at);
      plain = isWordPart(c) && (at > quote + 1 || c < '0' || c > '9');
    }
    String token = take();
    return plain ? token.replace("\"", "") : token;
  }

  long takeInteger() {
    try {
      long value = Long.parseLong(peek());
      advance();
      return value;
    } catch (NumberFormatException e) {
      throw expected("an integer");
    }
  }

  /** Passes a token; an opening bracket, with all up to its partner. Returns that text. */
  String takeGroup() {
    int first = start;
    int outer = depth;
    do {
      advance();
    } while (depth > outer);
    return content.substring(first, previousEnd);
  }

  /** Returns the text from an offset to the end of the token before this one. */
  String since(int offset) {
    return content.substring(offset, previousEnd);
  }

  MalformedModule expected(String what) {
    if (kind == Kind.END) {
      return error("the text is truncated: expected " + what);
    }
    return error(
        "expected " + what + ", not '" + content.substring(start, Math.min(end, start + 40)) + "'");
  }

  MalformedModule error(String problem) {
    return text.error(start, problem);
  }

  /** Moves to the next token. As the end has none, no search for a token can go on for ever. */
  void advance() {
    if (kind == Kind.END) {
      throw expected("more");
    } else if (kind == Kind.PUNCTUATION) {
      countBracket(bytes[start]);
    }
    scan();
  }

  private void scan() {
    previousEnd = end;
    start = skipSpace(end);
    if (start == bytes.length) {
      kind = Kind.END;
      end = start;
      if (depth > 0) {
        throw error("the text is truncated: a bracket is still open");
      }
      return;
    }
    byte first = bytes[start];
    kind = kindOf(first);
    if (kind == Kind.STRING) {
      end = endOfString(start);
    } else if (kind == Kind.PUNCTUATION) {
      end = start + 1;
    } else if ((kind == Kind.LOCAL || kind == Kind.GLOBAL) && isAt(start + 1, '"')) {
      end = endOfString(start + 1);
    } else {
      int at = start + 1;
      while (at < bytes.length && isWordPart(bytes[at])) {
        at++;
      }
      end = at;
    }
  }

  private void countBracket(byte c) {
    if (c == '(' || c == '[' || c == '{' || c == '<') {
      if (++depth > MAX_DEPTH) {
        throw error("brackets are nested more than " + MAX_DEPTH + " deep");
      }
    } else if (c == ')' || c == ']' || c == '}' || c == '>') {
      depth--;
    }
  }

  private int skipSpace(int from) {
    startsLine = false;
    int at = from;
    for (; at < bytes.length; at++) {
      byte c = bytes[at];
      if (c == ';') {
        while (at + 1 < bytes.length && bytes[at + 1] != '\n' && bytes[at + 1] != '\r') {
          at++;
        }
      } else if (c == '\n' || c == '\r') {
        startsLine = true;
      } else if (c == '/' && content.startsWith("*", at + 1)) {
        int close = content.indexOf("*/", at + 2);
        if (close < 0) {
          throw text.error(at, "the text is truncated: a comment is still open");
        }
        at = close + 1;
      } else if (c != ' ' && c != '\t') {
        break;
      }
    }
    return at;
  }

  private int endOfString(int quote) {
    int close = content.indexOf('"', quote + 1);
    if (close < 0) {
      throw text.error(quote, "the text is truncated: a string is still open");
    }
    return close + 1;
  }

  private static Kind kindOf(byte first) {
    return switch (first) {
      case '%' -> Kind.LOCAL;
      case '@' -> Kind.GLOBAL;
      case '!' -> Kind.METADATA;
      case '#' -> Kind.HASH;
      case '"' -> Kind.STRING;
      default -> isWordPart(first) ? Kind.WORD : Kind.PUNCTUATION;
    };
  }

  private static boolean isWordPart(int c) {
    return WORD_PARTS[c & 0xff];
  }

  /** Returns what a string, or a name without its sigil, stands for. */
  static String unquote(String token) {
    if (!token.startsWith("\"")) {
      return token;
    }
    StringBuilder plain = new StringBuilder();
    int at = 1;
    while (at < token.length() - 1) {
      char c = token.charAt(at++);
      int high = c == '\\' && at + 2 < token.length() ? Character.digit(token.charAt(at), 16) : -1;
      int low = high < 0 ? -1 : Character.digit(token.charAt(at + 1), 16);
      if (low >= 0) {
        plain.append((char) (16 * high + low));
        at += 2;
      } else {
        plain.append(c);
        at += c == '\\' && token.charAt(at) == '\\' ? 1 : 0;
      }
    }
    return plain.toString();
  }
}
