package dev.polyhedra.codegen.print.c;

import dev.polyhedra.frontend.ir.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Gives each variable of one function an identifier of its own, as near to its name as can be. */
final class Identifiers {
  /** What some dialect of C reserves, and so another dialect, or the IR builder, may use. */
  private static final Set<String> RESERVED =
      Set.of(
          ("alignas alignof asm auto bool break case char const constexpr continue default do double"
                  + " else enum extern false float for goto if inline int linux long main nullptr"
                  + " register restrict return short signed sizeof static static_assert struct"
                  + " switch thread_local true typedef typeof typeof_unqual union unix unsigned"
                  + " void volatile while")
              .split(" ", -1));

  private final Map<Variable, String> identifiers = new HashMap<>();
  private final Set<String> taken = new HashSet<>();

  String of(Variable variable) {
    String identifier = identifiers.get(variable);
    if (identifier == null) {
      identifier = fresh(variable.isGlobal() ? variable.name() : unreserved(variable.name()));
      identifiers.put(variable, identifier);
    }
    return identifier;
  }

  /** Names in other languages may be keywords or macros of a C compiler, or of the support code. */
  private static String unreserved(String name) {
    int start = 0;
    while (start < name.length() && !Character.isLetterOrDigit(name.charAt(start))) {
      start++;
    }
    String stem = name.substring(start);
    return stem.regionMatches(true, 0, "polyhedra", 0, "polyhedra".length()) ? "v_" + stem : stem;
  }

  /** Returns an identifier that no variable has or will get. */
  String fresh(String wish) {
    String stem = wish.isEmpty() || Character.isDigit(wish.charAt(0)) ? "v" + wish : wish;
    stem = Spelling.identifier(stem);
    String identifier = stem;
    for (int n = 2; RESERVED.contains(identifier) || !taken.add(identifier); n++) {
      identifier = stem + "_" + n;
    }
    return identifier;
  }
}
