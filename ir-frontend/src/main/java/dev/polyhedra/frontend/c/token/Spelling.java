package dev.polyhedra.frontend.c.token;

import java.util.ArrayList;
import java.util.List;

/** Where C's preprocessing tokens end (C17 6.4). Each character stands for one byte. */
public final class Spelling {
  private Spelling() {}

  /** Returns whether an identifier can start with this character. */
  static boolean startsIdentifier(char c) {
    return (c >= 'a' && c <= 'z') || c == '_' || (c >= 'A' && c <= 'Z') || c == '$' || c >= 128;
  }

  /** Returns whether this is a decimal digit. */
  public static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  /** Returns whether a token is an identifier or a keyword. */
  public static boolean isWord(String token) {
    char last = token.charAt(token.length() - 1);
    return (startsIdentifier(token.charAt(0)) || token.startsWith("\\u") || token.startsWith("\\U"))
        && last != '"'
        && last != '\'';
  }

  /** Returns the tokens of a text that has no comments. */
  public static List<String> split(String text) {
    char[] chars = (text + "\n").toCharArray();
    List<String> tokens = new ArrayList<>();
    int at = 0;
    while (at < text.length()) {
      if (chars[at] <= ' ') {
        at++;
      } else {
        int end = end(chars, at);
        tokens.add(text.substring(at, end));
        at = end;
      }
    }
    return tokens;
  }

  /** Returns the end of the token at {@code start}. The text must end with a line feed. */
  public static int end(char[] text, int start) {
    char c = text[start];
    if (startsIdentifier(c) || isUniversalName(text, start)) {
      int end = endOfIdentifier(text, start);
      boolean quoted = text[end] == '"' || text[end] == '\'';
      return quoted && isEncodingPrefix(new String(text, start, end - start))
          ? endOfLiteral(text, end)
          : end;
    }
    if (isDigit(c) || (c == '.' && isDigit(text[start + 1]))) {
      return endOfNumber(text, start);
    }
    return c == '"' || c == '\'' ? endOfLiteral(text, start) : start + punctuator(text, start);
  }

  private static boolean isUniversalName(char[] text, int at) {
    return text[at] == '\\' && (text[at + 1] == 'u' || text[at + 1] == 'U');
  }

  private static boolean isEncodingPrefix(String word) {
    return word.equals("L") || word.equals("u") || word.equals("U") || word.equals("u8");
  }

  private static int endOfIdentifier(char[] text, int start) {
    int at = start + 1;
    while (true) {
      char c = text[at];
      // Most of a header's bytes pass here before anything is compiled, so calls come last.
      if ((c >= 'a' && c <= 'z')
          || c == '_'
          || (c > ' ' && (startsIdentifier(c) || isDigit(c) || isUniversalName(text, at)))) {
        at++;
      } else {
        return at;
      }
    }
  }

  private static int endOfNumber(char[] text, int start) {
    int at = start + 1;
    while (true) {
      char c = text[at];
      boolean signOfExponent = (c == '+' || c == '-') && "eEpP".indexOf(text[at - 1]) >= 0;
      if (!signOfExponent && c != '.' && !isDigit(c) && !startsIdentifier(c)) {
        return at;
      }
      at++;
    }
  }

  /** A literal that is never closed, such as an apostrophe under {@code #if 0}, ends its line. */
  private static int endOfLiteral(char[] text, int quote) {
    int at = quote + 1;
    while (text[at] != text[quote]) {
      if (text[at] == '\n') {
        return at;
      }
      at += text[at] == '\\' && text[at + 1] != '\n' ? 2 : 1;
    }
    return at + 1;
  }

  private static int punctuator(char[] text, int at) {
    char c = text[at];
    char next = text[at + 1];
    return switch (c) {
      case '.' -> next == '.' && text[at + 2] == '.' ? 3 : 1;
      case '<', '>' -> {
        if (next == c) {
          yield text[at + 2] == '=' ? 3 : 2;
        }
        yield next == '=' || (c == '<' && (next == ':' || next == '%')) ? 2 : 1;
      }
      case '-' -> next == '-' || next == '=' || next == '>' ? 2 : 1;
      case '+', '&', '|' -> next == c || next == '=' ? 2 : 1;
      case '*', '/', '^', '!', '=' -> next == '=' ? 2 : 1;
      case '%' -> next == '=' || next == '>' || next == ':' ? 2 : 1;
      case ':' -> next == '>' ? 2 : 1;
      case '#' -> next == '#' ? 2 : 1;
      default -> 1;
    };
  }
}
