package dev.polyhedra.codegen.splice.c;

import dev.polyhedra.codegen.splice.c.SourceText.Conditional;
import dev.polyhedra.codegen.splice.c.SourceText.Item;
import dev.polyhedra.frontend.c.Declaration;
import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.c.token.Macro;
import dev.polyhedra.frontend.c.token.Tokens;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells which uses of {@code #ifdef _OPENMP} cannot bear on a nest. A file is read without {@code
 * -fopenmp}, but is then meant to be built with it: a timer must not turn the optimised code off.
 */
final class OpenMpConditionals {
  /** What could change the flow of control, a scope, or a constant that the reader folds. */
  private static final List<String> STRUCTURAL =
      List.of(
          "{ } : if else for while do switch goto break continue return const enum typedef"
              .split(" "));

  private final Tokens tokens;
  private final Set<String> significant = new HashSet<>(STRUCTURAL);

  OpenMpConditionals(TranslationUnit unit, List<Replacement> replacements) {
    tokens = unit.tokens();
    int seen = -1;
    for (Replacement replacement : replacements) {
      for (int token = replacement.firstToken(); token <= replacement.lastToken(); token++) {
        addIdentifier(token);
      }
      Declaration function = unit.functionAround(replacement.firstToken());
      if (function.firstToken() != seen) {
        addLengths(function);
      }
      seen = function.firstToken();
    }
  }

  private void addIdentifier(int token) {
    if (tokens.kind(token) == Tokens.Kind.IDENTIFIER) {
      significant.add(tokens.text(token));
    }
  }

  /** A nest uses the lengths of its variable-length arrays without naming them. */
  private void addLengths(Declaration function) {
    int brackets = 0;
    for (int token = function.firstToken(); token <= function.lastToken(); token++) {
      brackets += tokens.text(token).equals("[") ? 1 : tokens.text(token).equals("]") ? -1 : 0;
      if (brackets > 0) {
        addIdentifier(token);
      }
    }
  }

  /** Returns whether a conditional asks only whether OpenMP is on. */
  static boolean asksForOpenMp(SourceText source, Conditional conditional) {
    Set<String> words = new HashSet<>();
    for (int directive : conditional.directives) {
      words.addAll(source.items.get(directive).words());
    }
    words.removeAll(List.of("defined", "(", ")", "!"));
    return words.equals(Set.of("_OPENMP"));
  }

  /** Returns whether it holds only plain statements that name nothing that a nest names. */
  boolean isHarmless(SourceText source, Conditional conditional) {
    List<Integer> directives = conditional.directives;
    int first = directives.get(0);
    Item opening = source.items.get(first);
    if (!asksForOpenMp(source, conditional) || opening.braces() == 0) {
      return false;
    }
    for (int index = first; index <= directives.get(directives.size() - 1); index++) {
      Item item = source.items.get(index);
      boolean plain =
          directives.contains(index)
              ? isBetweenStatements(source, index)
              : item.isToken() && !significant.contains(item.text()) && !isUsersMacro(item.text());
      if (!plain) {
        return false;
      }
    }
    return true;
  }

  private static boolean isBetweenStatements(SourceText source, int directive) {
    int previous = directive - 1;
    while (source.items.get(previous).isDirective()) {
      previous--;
    }
    return source.items.get(directive).parentheses() == 0
        && List.of(";", "{", "}").contains(source.items.get(previous).text());
  }

  private boolean isUsersMacro(String name) {
    for (Macro macro : tokens.macros().history(name)) {
      if (!macro.isSystem()) {
        return true;
      }
    }
    return false;
  }
}
