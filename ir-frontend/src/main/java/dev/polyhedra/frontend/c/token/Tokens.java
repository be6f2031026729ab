package dev.polyhedra.frontend.c.token;

import dev.polyhedra.frontend.ir.Position;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The output of a C preprocessor, as tokens that are numbered from 0. Pragmas and macro definitions
 * can stand between any two tokens, and are kept beside them. The last token is {@link Kind#END}.
 */
public final class Tokens {
  /** The classes of tokens. */
  public enum Kind {
    IDENTIFIER,
    KEYWORD,
    NUMBER,
    CHARACTER,
    STRING,
    PUNCTUATOR,
    END
  }

  /** With the limit on bytes, this bounds the memory that a file takes. */
  private static final int MAX_TOKENS = 3_000_000;

  private final String source;
  private final Macros macros = new Macros();
  private final List<Pragma> pragmas = new ArrayList<>();
  private final List<Inclusion> inclusions = new ArrayList<>();
  private @Nullable Vocabulary vocabulary;
  private Word[] words = new Word[1024];
  private Inclusion[] places = new Inclusion[1024];
  private int[] starts = new int[1024];
  private int[] lines = new int[1024];
  private int[] columns = new int[1024];
  private int size;

  private Tokens(String source) {
    this.source = source;
  }

  /**
   * Reads what {@code cc -E -dD} printed, one character for each byte.
   *
   * @throws CSourceException if there are too many tokens
   */
  public static Tokens of(String preprocessed) {
    Tokens tokens = new Tokens(preprocessed);
    new Tokeniser(preprocessed, tokens).run();
    return tokens;
  }

  /** The predefined macros, which tell the dialect, all precede the first token. */
  Vocabulary vocabulary() {
    if (vocabulary == null) {
      vocabulary = new Vocabulary(macros);
    }
    return vocabulary;
  }

  void add(Word word, int start, Inclusion place, int line, int column) {
    if (size > MAX_TOKENS) {
      throw new CSourceException(
          position(size - 1)
              + ": the preprocessed file has more than "
              + MAX_TOKENS
              + " tokens; split it");
    } else if (size == words.length) {
      words = Arrays.copyOf(words, 2 * size);
      places = Arrays.copyOf(places, 2 * size);
      starts = Arrays.copyOf(starts, 2 * size);
      lines = Arrays.copyOf(lines, 2 * size);
      columns = Arrays.copyOf(columns, 2 * size);
    }
    words[size] = word;
    places[size] = place;
    starts[size] = start;
    lines[size] = line;
    columns[size++] = column;
  }

  void add(Pragma pragma) {
    pragmas.add(pragma);
  }

  void addInclusion(Inclusion place) {
    inclusions.add(place);
  }

  /** Returns the preprocessed text. */
  public String source() {
    return source;
  }

  /** Returns the number of tokens. */
  public int size() {
    return size;
  }

  /** Returns a token's class. */
  public Kind kind(int token) {
    return words[token].kind();
  }

  /** Returns a token's text; of a keyword or a punctuator, its standard spelling. */
  public String text(int token) {
    return words[token].text();
  }

  /** Returns the offset of a token in {@link #source}. */
  public int start(int token) {
    return starts[token];
  }

  /** Returns the offset just past a token. */
  public int end(int token) {
    return starts[token] + words[token].length();
  }

  /** Returns a token's file. */
  public Inclusion place(int token) {
    return places[token];
  }

  /** Returns a token's line; if it comes from a macro, a line of the macro's call. */
  public int line(int token) {
    return lines[token];
  }

  /** Returns a token's position. Preprocessors keep only the first column of a line exactly. */
  public Position position(int token) {
    return new Position(places[token].name(), lines[token], columns[token]);
  }

  /** Returns the macros. */
  public Macros macros() {
    return macros;
  }

  /** Returns the main file, and then each header as it was entered. */
  public List<Inclusion> inclusions() {
    return Collections.unmodifiableList(inclusions);
  }

  /** Returns the pragmas in order, but for {@code scop} and {@code endscop}, which mean nothing. */
  public List<Pragma> pragmas() {
    return Collections.unmodifiableList(pragmas);
  }

  /** Returns the pragmas between a token and the one before it. */
  public List<Pragma> pragmasBefore(int token) {
    return pragmas.isEmpty()
        ? List.of()
        : pragmas().subList(pragmasUpTo(token - 1), pragmasUpTo(token));
  }

  /** Returns the number of pragmas that precede a token. */
  public int pragmasUpTo(int token) {
    int low = 0;
    int high = pragmas.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (pragmas.get(middle).nextToken() <= token) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Returns whether a string spans lines, so that its text may have been taken for directives. */
  public boolean hasOpenString() {
    return vocabulary().hasOpenString();
  }

  /** Returns whether any token or macro starts with that prefix. */
  public boolean hasNameWithPrefix(String prefix) {
    for (Macro macro : macros.all()) {
      if (macro.name().startsWith(prefix)) {
        return true;
      }
    }
    return vocabulary().hasWordWithPrefix(prefix);
  }
}
