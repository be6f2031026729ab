package dev.polyhedra.core.yaml;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.notation.Limits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads the YAML of isl's task files: mappings and lists, by indentation or in brackets.
 *
 * <p>Sets and maps need no quotes, and may then run over several lines. So a brace opens a mapping
 * only if a key follows, and a square bracket opens a list only if a number, a string or a mapping
 * does.
 */
public final class YamlReader {
  /** How deeply mappings and lists may nest. */
  private static final int MAX_DEPTH = 500;

  private static final char END = '\uffff';

  private final String text;
  private int position;
  private int lineStart;
  private int depth;

  private YamlReader(String text) {
    this.text = text;
    this.position = text.startsWith("\ufeff") ? 1 : 0;
    this.lineStart = position;
  }

  /** Reads a whole file, which holds one mapping. */
  public static Yaml.Mapping read(String text) {
    Limits.checkLength(text);
    YamlReader reader = new YamlReader(text);
    reader.skipBlanks();
    if (text.startsWith("---", reader.position)) { // YAML's mark for the start of a document
      reader.position += 3;
      reader.skipBlanks();
    }
    if (reader.peek() != '{' && !reader.isKey(reader.position)) {
      throw reader.expected("a key");
    }
    Yaml.Mapping document = reader.value(true).mapping();
    if (reader.position < text.length()) {
      throw reader.expected(reader.isKey(reader.position) ? "another indentation" : "a key");
    }
    return document;
  }

  /** Reads a value and the blanks after it. Indentation counts only outside of brackets. */
  private Yaml value(boolean indented) {
    if (++depth > MAX_DEPTH) {
      throw new NotationException("nested more than " + MAX_DEPTH + " deep", position);
    }
    Yaml value;
    if (indented && isDash()) {
      value = indentedList();
    } else if (indented && isKey(position)) {
      value = indentedMapping();
    } else if (opensMapping(position)) {
      value = bracketedMapping();
    } else if (opensList()) {
      value = bracketedList();
    } else {
      value = peek() == '"' ? quoted() : plain();
    }
    skipBlanks();
    depth--;
    return value;
  }

  private Yaml indentedList() {
    int start = position;
    int column = column();
    List<Yaml> values = new ArrayList<>();
    while (isDash() && column() == column) {
      accept('-');
      values.add(valueUnder(column, false));
    }
    return new Yaml.Items(values, start);
  }

  private Yaml indentedMapping() {
    Yaml.Mapping mapping = new Yaml.Mapping(new LinkedHashMap<>(), position);
    int column = column();
    while (isKey(position) && column() == column) {
      int offset = position;
      String key = key(mapping.entries());
      mapping.entries().put(key, new Yaml.Entry(key, offset, valueUnder(column, true)));
    }
    return mapping;
  }

  /** Reads the value of a key or a dash in that column. It is empty if the next one comes first. */
  private Yaml valueUnder(int column, boolean ofKey) {
    boolean isNext =
        isDash() ? column() < (ofKey ? column : column + 1) : isKey(position) && column() <= column;
    return isNext || position == text.length() ? new Yaml.Scalar("", position) : value(true);
  }

  private Yaml bracketedMapping() {
    Yaml.Mapping mapping = new Yaml.Mapping(new LinkedHashMap<>(), position);
    accept('{');
    do {
      int offset = position;
      String key = key(mapping.entries());
      mapping.entries().put(key, new Yaml.Entry(key, offset, value(false)));
    } while (accept(','));
    if (!accept('}')) {
      throw expected("',' or '}'");
    }
    return mapping;
  }

  private Yaml bracketedList() {
    int start = position;
    List<Yaml> values = new ArrayList<>();
    accept('[');
    if (peek() != ']') {
      do {
        values.add(value(false));
      } while (accept(','));
    }
    if (!accept(']')) {
      throw expected("',' or ']'");
    }
    return new Yaml.Items(values, start);
  }

  private String key(Map<String, Yaml.Entry> earlier) {
    if (!isKey(position)) {
      throw expected("a key");
    }
    String key = text.substring(position, endOfWord(position)).replace("\"", "");
    if (earlier.containsKey(key)) {
      throw new NotationException("the key '" + key + "' is given twice", position);
    }
    position = endOfWord(position);
    skipBlanks();
    accept(':');
    return key;
  }

  /** Reads a string. A backslash at the end of a line continues it; there are no other escapes. */
  private Yaml quoted() {
    int start = ++position;
    for (; peek() != '"'; position++) {
      boolean continued =
          text.startsWith("\\\n", position - 1) || text.startsWith("\\\r\n", position - 2);
      if (position == text.length() || (peek() == '\n' && !continued)) {
        throw new NotationException("the string is not closed on its line", start - 1);
      }
    }
    return new Yaml.Scalar(text.substring(start, position++), start);
  }

  /** Reads up to a comma or the end of a line, outside of brackets and away from an arrow. */
  private Yaml plain() {
    int start = position;
    int end = start;
    for (int open = 0; position < text.length(); skipBlanks()) {
      char c = peek();
      boolean continues = text.startsWith("->", end - 2) || text.startsWith("->", position);
      if (open == 0 && (",)]}".indexOf(c) >= 0 || (lineStart > end && !continues))) {
        break;
      }
      open += "([{".indexOf(c) >= 0 ? 1 : ")]}".indexOf(c) >= 0 ? -1 : 0;
      end = ++position;
    }
    if (end == start) {
      throw expected("a value");
    }
    return new Yaml.Scalar(text.substring(start, end), start);
  }

  private boolean isDash() {
    return peek() == '-' && Character.isWhitespace(at(position + 1));
  }

  private boolean isKey(int start) {
    int end = endOfWord(start);
    return end > start && at(afterBlanks(end)) == ':';
  }

  private boolean opensMapping(int start) {
    if (at(start) != '{') {
      return false;
    }
    int next = afterBlanks(start + 1);
    return isKey(next) && !text.startsWith("rat", next);
  }

  private boolean opensList() {
    if (peek() != '[') {
      return false;
    }
    int next = afterBlanks(position + 1);
    return at(next) == ']'
        ? !text.startsWith("->", afterBlanks(next + 1))
        : at(next) == '"' || Character.isDigit(at(next)) || opensMapping(next);
  }

  /** Returns the end of a word, which may be quoted, or {@code start} if none is there. */
  private int endOfWord(int start) {
    int quotes = at(start) == '"' ? 1 : 0;
    int end = start + quotes;
    while (at(end) == '_' || Character.isLetterOrDigit(at(end))) {
      end++;
    }
    return quotes == 0 || at(end) == '"' ? end + quotes : start;
  }

  private int afterBlanks(int start) {
    int end = start;
    for (boolean comment = false; end < text.length(); end++) {
      char c = text.charAt(end);
      comment = c == '#' || (comment && c != '\n');
      if (!comment && !Character.isWhitespace(c)) {
        break;
      }
    }
    return end;
  }

  private void skipBlanks() {
    for (int end = afterBlanks(position); position < end; position++) {
      lineStart = peek() == '\n' ? position + 1 : lineStart;
    }
  }

  private boolean accept(char symbol) {
    if (peek() != symbol) {
      return false;
    }
    position++;
    skipBlanks();
    return true;
  }

  private int column() {
    return position - lineStart;
  }

  private char peek() {
    return at(position);
  }

  private char at(int offset) {
    return offset < text.length() ? text.charAt(offset) : END;
  }

  private NotationException expected(String what) {
    char c = peek();
    String found =
        position == text.length()
            ? "the end"
            : c < ' ' || c > '~'
                ? "the character with code " + (int) c + ", which is not printable ASCII"
                : "'" + text.substring(position, Math.max(endOfWord(position), position + 1)) + "'";
    return new NotationException("expected " + what + " but found " + found, position);
  }
}
