package dev.polyhedra.codegen.splice.c;

import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.c.token.Tokens;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The places in a C function that control may reach other than through its structure. They are
 * found from tokens alone, so also in a function that cannot be read.
 */
final class Jumps {
  /**
   * A label, a {@code case} or a {@code default}.
   *
   * @param inBlock whether a statement may be added after it; else it is, say, all of an else
   * @param sources the {@code goto}s or the {@code switch} that may lead to it
   */
  record Target(int colon, boolean inBlock, List<Integer> sources) {}

  private static final Set<String> SETJMP =
      Set.of("setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp", "__builtin_setjmp");
  private static final Set<String> IN_BLOCK = Set.of(";", "{", "}");
  private static final Set<String> BEFORE_STATEMENT =
      Set.of(";", "{", "}", ":", ")", "]", "else", "do");

  /** What is open within one pair of brackets. */
  private static final class Level {
    final boolean isBlock;
    int conditionals;
    int caseKeyword = -1;

    Level(boolean isBlock) {
      this.isBlock = isBlock;
    }
  }

  final List<Target> targets = new ArrayList<>();

  /** The names of the calls that {@code longjmp} returns from. */
  final List<Integer> setjmps = new ArrayList<>();

  /** The computed {@code goto}s and those of assembly, which may lead to any label. */
  final List<Integer> indirect = new ArrayList<>();

  /** Whether a call must be the last thing that the function does. */
  boolean hasForcedTailCall;

  private final Tokens tokens;
  private final Map<String, List<Integer>> gotos = new HashMap<>();

  /** Reads the body between two braces. */
  Jumps(TranslationUnit unit, int open, int close) {
    tokens = unit.tokens();
    for (int token = open; token < close; token++) {
      noteSource(token);
    }
    Deque<Level> levels = new ArrayDeque<>();
    Deque<int[]> switches = new ArrayDeque<>();
    for (int token = open; token < close; token++) {
      while (!switches.isEmpty() && switches.element()[1] < token) {
        switches.pop();
      }
      switch (tokens.text(token)) {
        case "{", "(", "[" -> levels.push(new Level(tokens.text(token).equals("{")));
        case "}", ")", "]" -> levels.pop();
        case "switch" -> switches.push(new int[] {token, unit.endOfStatement(token)});
        case "case", "default" -> levels.element().caseKeyword = token;
        case "?" -> levels.element().conditionals++;
        case ":" ->
            colon(token, levels.element(), switches.isEmpty() ? open : switches.element()[0]);
        default -> {}
      }
    }
  }

  private void noteSource(int token) {
    String text = tokens.text(token);
    String next = tokens.text(token + 1);
    if (text.equals("goto") && tokens.kind(token + 1) == Tokens.Kind.IDENTIFIER) {
      gotos.putIfAbsent(next, new ArrayList<>());
      gotos.get(next).add(token);
    } else if (text.equals("goto")) {
      indirect.add(token);
    } else if (SETJMP.contains(text) && next.equals("(")) {
      if (!List.of("int", ".", "->").contains(tokens.text(token - 1))) {
        setjmps.add(token);
      }
    }
    hasForcedTailCall |= text.equals("musttail") || text.equals("__musttail__");
  }

  private void colon(int colon, Level level, int innermostSwitch) {
    if (level.conditionals > 0) {
      level.conditionals--;
    } else if (level.isBlock && level.caseKeyword >= 0) {
      add(level.caseKeyword, colon, List.of(innermostSwitch));
      level.caseKeyword = -1;
    } else if (level.isBlock && isLabel(colon - 1)) {
      List<Integer> sources = new ArrayList<>(indirect);
      sources.addAll(gotos.getOrDefault(tokens.text(colon - 1), List.of()));
      add(colon - 1, colon, sources);
    }
  }

  /** A member of a structure may start so too: {@code size_t : 4;}. */
  private boolean isLabel(int name) {
    return tokens.kind(name) == Tokens.Kind.IDENTIFIER
        && BEFORE_STATEMENT.contains(tokens.text(name - 1))
        && tokens.kind(name + 2) != Tokens.Kind.NUMBER;
  }

  private void add(int first, int colon, List<Integer> sources) {
    Target previous = targets.isEmpty() ? null : targets.get(targets.size() - 1);
    boolean inBlock =
        (previous != null && previous.colon == first - 1)
            ? previous.inBlock
            : IN_BLOCK.contains(tokens.text(first - 1));
    targets.add(new Target(colon, inBlock, sources));
  }
}
