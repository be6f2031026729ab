package dev.polyhedra.codegen.splice.c;

import dev.polyhedra.codegen.splice.Edits;
import dev.polyhedra.codegen.splice.c.SourceText.Item;
import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.c.token.CSourceException;
import dev.polyhedra.frontend.c.token.Tokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which gaps between the items of the main file are gaps between which preprocessed tokens.
 *
 * <p>Line numbers cannot tell: a line may hold several statements, and gcc and clang number the
 * tokens of a macro call differently. So the preprocessor is asked. A copy of the file gets a
 * numbered mark wherever a statement may start or end, outside of all parentheses and so of all
 * macro calls. If its output, but for the marks, is the original's, then each mark that comes
 * through shows a place where text can be inserted.
 */
final class Gaps {
  /**
   * A place for an insertion.
   *
   * @param item the item that follows it
   * @param pragmas how many pragmas the preprocessor has passed on by then
   * @param lineShift what {@code #line} directives add to the line numbers there
   * @param file the value of {@code __FILE__} there
   */
  record Gap(int item, int pragmas, int lineShift, String file) {}

  private static final String MARK = "__polyhedra_mark";

  private final Tokens tokens;
  private final SourceText source;
  private final Map<Integer, List<Gap>> gapsBefore = new HashMap<>();
  private final boolean failed;

  Gaps(TranslationUnit unit, SourceText source) {
    this.tokens = unit.tokens();
    this.source = source;
    Edits marked = new Edits(source.text);
    marked.delete(0, source.top());
    marked.insert(0, LineInsertions.directive(1, tokens.inclusions().get(0).literal()));
    for (int item = 0; item < source.items.size(); item++) {
      if (mayBoundStatement(item)) {
        marked.insert(markOffset(item), " " + MARK + " " + item + " __LINE__ ");
      }
    }
    Optional<String> output = unit.compiler().preprocess(marked.result(), unit.file());
    failed = output.isEmpty() || !align(output.get());
  }

  private boolean align(String preprocessed) {
    try {
      return align(Tokens.of(preprocessed));
    } catch (CSourceException e) {
      return false; // with the marks, it is past the limit on tokens
    }
  }

  /** Returns whether the marks changed the output, so that no gap can be trusted. */
  boolean failed() {
    return failed;
  }

  private boolean followsToken(int item) {
    return item > 0 && source.items.get(item - 1).isToken();
  }

  private int markOffset(int item) {
    return followsToken(item) ? source.items.get(item - 1).end() : source.items.get(item).start();
  }

  private boolean mayBoundStatement(int item) {
    Item next = source.items.get(item);
    if (next.parentheses() > 0) {
      return false;
    }
    if (!followsToken(item)) {
      return next.isToken() && !next.text().equals("(");
    }
    String previous = source.items.get(item - 1).text();
    return switch (previous) {
      case ";", "{", "}", "<%", "%>", ":", "else", "do" -> true;
      default ->
          !next.text().equals("(")
              && (previous.equals(")") || !tokens.macros().history(previous).isEmpty());
    };
  }

  private boolean align(Tokens marked) {
    int token = 0;
    int lastItem = -1;
    int at = 0;
    while (at < marked.size() && token < tokens.size()) {
      if (marked.text(at).equals(MARK) && marked.kind(at + 1) == Tokens.Kind.NUMBER) {
        int item = Integer.parseInt(marked.text(at + 1));
        if (item <= lastItem) {
          return false;
        }
        int shift = Integer.parseInt(marked.text(at + 2)) - source.line(markOffset(item));
        gapsBefore
            .computeIfAbsent(token, unused -> new ArrayList<>(1))
            .add(new Gap(item, marked.pragmasUpTo(at), shift, marked.place(at).literal()));
        lastItem = item;
        at += 3;
      } else if (!isSame(marked, at++, token++)) {
        return false;
      }
    }
    return at == marked.size() && token == tokens.size();
  }

  /** Strings may differ by the spelling of a path, or by {@code __TIME__}. */
  private boolean isSame(Tokens marked, int at, int token) {
    Tokens.Kind kind = tokens.kind(token);
    if (kind == Tokens.Kind.STRING || marked.text(at).equals(tokens.text(token))) {
      return true;
    }
    // The marked copy has no list of macros, so it does not know the keywords of its dialect.
    String written = tokens.source().substring(tokens.start(token), tokens.end(token));
    return marked.text(at).equals(written);
  }

  /** Returns the gap before a statement and the pragmas that go with it, if there is one. */
  @Nullable Gap beforeStatement(int token) {
    return before(token, tokens.pragmasUpTo(token - 1));
  }

  /** Returns the gap between a function and the pragmas that precede it, if there is one. */
  @Nullable Gap beforeFunction(int token) {
    return before(token, tokens.pragmasUpTo(token));
  }

  /** Takes the gap after the last directive, but before any macros that expand to nothing. */
  private @Nullable Gap before(int token, int pragmas) {
    Gap best = null;
    for (Gap gap : gapsBefore.getOrDefault(token, List.of())) {
      if (gap.pragmas() == pragmas && (best == null || hasDirectiveBetween(best, gap))) {
        best = gap;
      }
    }
    return best;
  }

  private boolean hasDirectiveBetween(Gap first, Gap second) {
    for (Item item : source.items.subList(first.item(), second.item())) {
      if (item.isDirective()) {
        return true;
      }
    }
    return false;
  }

  /** Returns the gap after a token and before any pragma, if there is one. */
  @Nullable Gap after(int token) {
    List<Gap> gaps = gapsBefore.getOrDefault(token + 1, List.of());
    return gaps.isEmpty() || gaps.get(0).pragmas() != tokens.pragmasUpTo(token)
        ? null
        : gaps.get(0);
  }
}
