package dev.polyhedra.codegen.splice.c;

import dev.polyhedra.frontend.c.token.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A C file as it was written, before preprocessing: a list of items, each a token or a whole
 * directive. Nothing is evaluated, so all branches of a conditional are there.
 */
final class SourceText {
  static final String BYTE_ORDER_MARK = "\357\273\277";

  /**
   * A token, a directive, or the empty item that ends the file.
   *
   * @param text of a directive, its name with the {@code #}
   * @param words the tokens of a directive after its name
   * @param lineStart the offset of the line after the previous item, or -1 if they share a line
   * @param parentheses how many are open before it
   * @param braces how many are open before it
   * @param within the innermost conditional around it; its own directives are not within one
   */
  record Item(
      String text,
      List<String> words,
      int start,
      int end,
      int lineStart,
      int parentheses,
      int braces,
      @Nullable Conditional within) {
    boolean isDirective() {
      return text.startsWith("#");
    }

    boolean isToken() {
      return !text.isEmpty() && !isDirective();
    }
  }

  /** An {@code #if} of any kind, with its branches. */
  static final class Conditional {
    /** The indices of its directives, up to the {@code #endif}. */
    final List<Integer> directives = new ArrayList<>();

    final @Nullable Conditional outer;

    private Conditional(@Nullable Conditional outer) {
      this.outer = outer;
    }
  }

  final String text;
  final List<Item> items = new ArrayList<>();

  /** The text with plain line feeds and without line splices, and where each character was. */
  private final char[] chars;

  private final int[] offsets;
  private int length;
  private int[] lineStarts = new int[64];
  private int lines = 1;
  private final Map<String, String> spellings = new HashMap<>();
  private @Nullable Conditional open;
  private int parentheses;
  private int braces;
  private boolean renumbersLines;

  SourceText(String text) {
    this.text = text;
    chars = new char[text.length() + 2];
    offsets = new int[text.length() + 2];
    joinLines();
    scan();
  }

  /** Returns the offset after the byte order mark, if there is one. */
  int top() {
    return text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
  }

  /** Returns whether the file has a {@code #line} directive. */
  boolean renumbersLines() {
    return renumbersLines;
  }

  /** Returns how the first line ends. */
  String lineEnd() {
    int end = lineStarts[1];
    return lines == 1
        ? "\n"
        : text.startsWith("\r\n", end - 2) ? "\r\n" : text.substring(end - 1, end);
  }

  /** Returns the line of an offset, from 1. */
  int line(int offset) {
    int index = Arrays.binarySearch(lineStarts, 0, lines, offset);
    return index >= 0 ? index + 1 : -index - 1;
  }

  /** Returns the offset of a line that exists. */
  int lineStart(int line) {
    return line == 1 ? top() : lineStarts[line - 1];
  }

  /** Returns a line that exists, with its end. */
  String lineText(int line) {
    return text.substring(lineStart(line), line < lines ? lineStarts[line] : text.length());
  }

  /** Returns the index of the first item that starts on a line or after it. */
  int firstItemFrom(int line) {
    int offset = line > lines ? text.length() : lineStarts[Math.max(line, 1) - 1];
    int low = 0;
    int high = items.size() - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (items.get(middle).start < offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Returns the identifiers and keywords, those in directives too. */
  Set<String> words() {
    Set<String> words = new LinkedHashSet<>();
    for (Item item : items) {
      if (item.isToken() && Spelling.isWord(item.text)) {
        words.add(item.text);
      }
      for (String word : item.words) {
        if (Spelling.isWord(word)) {
          words.add(word);
        }
      }
    }
    return words;
  }

  /** Does phases 1 and 2 of C17 5.1.1.2. As in gcc and clang, blanks may end a spliced line. */
  private void joinLines() {
    char[] raw = text.toCharArray();
    for (int at = top(); at < raw.length; at++) {
      char c = raw[at];
      offsets[length] = at;
      chars[length++] = c == '\r' ? '\n' : c;
      if (c == '\n' || c == '\r') {
        int last = at - 1;
        while (last >= 0 && (raw[last] == ' ' || raw[last] == '\t')) {
          last--;
        }
        length -= last >= 0 && raw[last] == '\\' ? at - last + 1 : 0;
        at += text.startsWith("\r\n", at) ? 1 : 0;
        lineStarts = lines < lineStarts.length ? lineStarts : Arrays.copyOf(lineStarts, 2 * lines);
        lineStarts[lines++] = at + 1;
      }
    }
    chars[length] = '\n';
    offsets[length] = raw.length;
  }

  private void scan() {
    int lineStart = top();
    int at = skipBlanks(0);
    while (at < length) {
      if (chars[at] == '\n') {
        lineStart = lineStart < 0 ? lineStarts[line(offsets[at])] : lineStart;
        at++;
      } else {
        int end = Spelling.end(chars, at);
        String token = spelling(at, end);
        if (lineStart >= 0 && (token.equals("#") || token.equals("%:"))) {
          end = directive(at, end, lineStart);
        } else {
          add(token, List.of(), at, end, lineStart);
          parentheses += token.equals("(") ? 1 : token.equals(")") && parentheses > 0 ? -1 : 0;
          braces += token.equals("{") ? 1 : token.equals("}") && braces > 0 ? -1 : 0;
        }
        at = end;
        lineStart = -1;
      }
      at = skipBlanks(at);
    }
    items.add(new Item("", List.of(), text.length(), text.length(), lineStart, 0, 0, null));
  }

  private String spelling(int start, int end) {
    String spelling = new String(chars, start, end - start);
    String earlier = spellings.putIfAbsent(spelling, spelling);
    return earlier == null ? spelling : earlier;
  }

  private void add(String token, List<String> words, int start, int end, int lineStart) {
    int past = offsets[end - 1] + 1;
    items.add(new Item(token, words, offsets[start], past, lineStart, parentheses, braces, open));
  }

  /** Skips blanks and comments, but not the end of the line. */
  private int skipBlanks(int from) {
    int at = from;
    while (at < length && chars[at] != '\n') {
      if (chars[at] <= ' ') {
        at++;
      } else if (chars[at] == '/' && chars[at + 1] == '/') {
        while (chars[at] != '\n') {
          at++;
        }
      } else if (chars[at] == '/' && chars[at + 1] == '*') {
        at += 3;
        while (at < length && (chars[at] != '/' || chars[at - 1] != '*')) {
          at++;
        }
        at = Math.min(at + 1, length);
      } else {
        break;
      }
    }
    return at;
  }

  private int directive(int start, int afterHash, int lineStart) {
    List<String> words = new ArrayList<>();
    int end = afterHash;
    for (int at = skipBlanks(end); chars[at] != '\n'; at = skipBlanks(end)) {
      end = Spelling.end(chars, at);
      words.add(spelling(at, end));
    }
    String name = words.isEmpty() ? "" : words.remove(0);
    renumbersLines |= name.equals("line") || (!name.isEmpty() && Spelling.isDigit(name.charAt(0)));
    Conditional own = null;
    if (name.startsWith("if")) {
      own = new Conditional(open);
    } else if (open != null && (name.startsWith("el") || name.equals("endif"))) {
      own = open;
      open = own.outer;
      // Brackets that a branch leaves open count once; those under "#if 0" never do.
      Item first = items.get(own.directives.get(0));
      if (name.startsWith("el")
          || (own.directives.size() == 1 && first.words.equals(List.of("0")))) {
        parentheses = first.parentheses;
        braces = first.braces;
      }
    }
    add("#" + name, words, start, end, lineStart);
    if (own != null) {
      own.directives.add(items.size() - 1);
      open = name.equals("endif") ? own.outer : own;
    }
    return end;
  }
}
