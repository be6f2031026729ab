package dev.polyhedra.codegen.splice.c;

import dev.polyhedra.frontend.c.token.Pragma;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** A pragma of OpenMP or OpenACC, with the last token of the statement that follows it. */
record Directive(Pragma pragma, int last) {
  private static final Set<String> FOR_LOOPS =
      Set.of("for", "simd", "loop", "taskloop", "distribute", "tile", "unroll");
  private static final Set<String> RIGID =
      Set.of("acc", "simd", "loop", "collapse", "ordered", "tile", "unroll", "target", "teams");
  private static final Set<String> HINTS =
      Set.of(
          "ivdep", "novector", "loop", "unroll", "nounroll", "unroll_and_jam", "nounroll_and_jam");
  private static final Set<String> OF_TEAM =
      Set.of("if", "num_threads", "default", "shared", "proc_bind", "copyin");
  private static final Set<String> OF_LOOP =
      Set.of(
          "simd",
          "private",
          "firstprivate",
          "lastprivate",
          "linear",
          "reduction",
          "schedule",
          "collapse",
          "ordered",
          "safelen",
          "simdlen",
          "aligned");

  static boolean isDirective(Pragma pragma) {
    return pragma.startsWith("omp") || pragma.startsWith("acc");
  }

  /** Returns whether nothing may come between a pragma, of any kind, and its loop. */
  static boolean bindsLoop(Pragma pragma) {
    return !Collections.disjoint(pragma.words(), isDirective(pragma) ? FOR_LOOPS : HINTS);
  }

  boolean holds(int token) {
    return pragma.nextToken() <= token && token <= last;
  }

  /** Returns whether a loop is inside the statement, and is not the one that the pragma binds. */
  boolean surrounds(int loop) {
    return holds(loop) && !(loop == pragma.nextToken() && bindsLoop(pragma));
  }

  /** Returns whether the statement must keep its form, or may run where no probe can. */
  boolean isRigid() {
    return !Collections.disjoint(pragma.words(), RIGID);
  }

  /**
   * Returns {@code omp parallel for} as its two pragmas, between which each thread can pass a
   * probe. The list is empty for any other pragma, and for clauses that might change their meaning.
   */
  static List<String> halves(Pragma pragma) {
    List<String> words = pragma.words();
    if (!pragma.startsWith("omp", "parallel", "for")
        || words.contains("inscan")
        || words.contains("task")) {
      return List.of();
    }
    List<String> team = new ArrayList<>(List.of("#pragma omp parallel"));
    List<String> loop = new ArrayList<>(List.of("#pragma omp for"));
    for (List<String> clause : clauses(words.subList(3, words.size()))) {
      String name = clause.get(0);
      if (name.equals("default") && (clause.contains("none") || clause.contains("shared"))) {
        continue; // the loop's own variables are not named to the team
      }
      if (OF_TEAM.contains(name) && !name.equals("default") && !clause.contains("simd")) {
        team.addAll(clause);
      } else if (OF_LOOP.contains(name)) {
        loop.addAll(clause);
      } else {
        return List.of();
      }
    }
    loop.add("nowait");
    return List.of(String.join(" ", team), String.join(" ", loop));
  }

  private static List<List<String>> clauses(List<String> words) {
    List<List<String>> clauses = new ArrayList<>();
    int depth = 0;
    for (String word : words) {
      if (depth == 0 && word.equals(",")) {
        continue;
      } else if (clauses.isEmpty() || (depth == 0 && !word.equals("("))) {
        clauses.add(new ArrayList<>());
      }
      clauses.get(clauses.size() - 1).add(word);
      depth += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
    }
    return clauses;
  }
}
