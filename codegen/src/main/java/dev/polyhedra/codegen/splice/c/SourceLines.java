package dev.polyhedra.codegen.splice.c;

import dev.polyhedra.codegen.splice.c.SourceText.Item;
import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.c.token.Tokens;
import dev.polyhedra.frontend.ir.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds a position of the preprocessed text in the file as it was written. A preprocessor keeps
 * lines but not columns, so the tokens of the two lines are matched, as {@code diff} matches lines.
 * What a macro brought is put where the macro is called.
 */
public final class SourceLines {
  /** Matching takes quadratic time, so longer lines keep the preprocessor's columns. */
  private static final int MOST_TOKENS = 1000;

  /**
   * A place in a line.
   *
   * @param text the line's bytes, or none if it cannot be found
   * @param column in bytes, from 1
   */
  public record Spot(String text, int column) {}

  private final Tokens tokens;
  private final SourceFiles files;
  private final Map<String, Integer> firstTokens = new HashMap<>();

  /** Prepares for the positions of a unit. */
  public SourceLines(TranslationUnit unit) {
    tokens = unit.tokens();
    files = new SourceFiles(unit);
    for (int token = 0; token < tokens.size(); token++) {
      if (token == 0 || !isOnLineOf(token - 1, token)) {
        firstTokens.putIfAbsent(tokens.line(token) + " " + tokens.place(token).name(), token);
      }
    }
  }

  private boolean isOnLineOf(int first, int token) {
    return tokens.line(first) == tokens.line(token)
        && tokens.place(first).name().equals(tokens.place(token).name());
  }

  /** Returns where a position is. Under {@code #line} directives, no line can be trusted. */
  public Spot find(Position position) {
    Integer first = firstTokens.get(position.line() + " " + position.file());
    if (first == null || files.main().renumbersLines()) {
      return new Spot("", position.column());
    }
    List<String> expanded = new ArrayList<>();
    int wanted = -1;
    for (int token = first; token < tokens.size() && isOnLineOf(first, token); token++) {
      if (wanted < 0 && tokens.position(token).column() == position.column()) {
        wanted = expanded.size();
      }
      expanded.add(tokens.source().substring(tokens.start(token), tokens.end(token)));
      if (expanded.size() > MOST_TOKENS) {
        return new Spot("", position.column());
      }
    }
    SourceText source = files.of(tokens.place(first));
    int line = position.line();
    List<Item> written =
        source.items.subList(source.firstItemFrom(line), source.firstItemFrom(line + 1));
    if (wanted < 0 || written.isEmpty() || written.size() > MOST_TOKENS) {
      return new Spot("", position.column());
    }
    int offset = written.get(counterpart(expanded, wanted, written)).start();
    return new Spot(source.lineText(line), offset - source.lineStart(line) + 1);
  }

  /** Returns the item that a token is, or else the first one that differs around it. */
  private static int counterpart(List<String> expanded, int wanted, List<Item> written) {
    int[][] common = new int[expanded.size() + 1][written.size() + 1]; // of the two tails
    for (int e = expanded.size() - 1; e >= 0; e--) {
      for (int w = written.size() - 1; w >= 0; w--) {
        common[e][w] =
            expanded.get(e).equals(written.get(w).text())
                ? common[e + 1][w + 1] + 1
                : Math.max(common[e + 1][w], common[e][w + 1]);
      }
    }
    int afterMatch = 0;
    for (int e = 0, w = 0; e <= wanted && w < written.size(); ) {
      if (expanded.get(e).equals(written.get(w).text())) {
        if (e++ == wanted) {
          return w;
        }
        afterMatch = ++w;
      } else if (common[e + 1][w] > common[e][w + 1]) {
        e++;
      } else {
        w++;
      }
    }
    return Math.min(afterMatch, written.size() - 1);
  }
}
