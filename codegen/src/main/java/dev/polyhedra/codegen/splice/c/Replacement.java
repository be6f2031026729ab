package dev.polyhedra.codegen.splice.c;

import dev.polyhedra.frontend.c.TranslationUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Generated C that stands in for a run of statements, which remain as its fallback.
 *
 * @param firstToken the first token of the first statement
 * @param lastToken the last token of the last statement
 * @param definitions what the call needs at file scope
 * @param call an expression that is non-zero if it has done the statements' work
 * @param before declarations for the call, which only preprocessed text takes
 * @param after likewise, statements without macros that follow the call and the fallback
 */
public record Replacement(
    int firstToken, int lastToken, String definitions, String call, String before, String after) {
  /** Returns a copy of the list in the order of the source. */
  static List<Replacement> inOrder(List<Replacement> replacements) {
    Map<Integer, Replacement> sorted = new TreeMap<>();
    for (Replacement replacement : replacements) {
      sorted.put(replacement.firstToken, replacement);
    }
    return List.copyOf(sorted.values());
  }

  /** Says why the fallback cannot stand in braces, if it cannot. */
  static Optional<String> obstacle(TranslationUnit unit, int firstToken, int lastToken) {
    Optional<String> name = unit.variableOutliving(firstToken, lastToken);
    return name.isEmpty()
        ? Optional.empty()
        : Optional.of(name.get() + " is declared between the loops and used after them");
  }
}
