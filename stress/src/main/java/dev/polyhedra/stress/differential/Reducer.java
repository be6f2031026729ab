package dev.polyhedra.stress.differential;

import dev.polyhedra.stress.differential.Case.Context;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Shrinks a failing program. Several edits are tried in one batch, and the reference's sanitizers
 * turn away those that bring undefined behaviour.
 */
final class Reducer {
  private static final int AT_ONCE = 4;

  private final Bench bench;
  private final Context context;
  private final Verdict.Kind kind;

  /** What the edits that were tried take away. Trying that again would seldom help. */
  private final Set<String> refused = new HashSet<>();

  private String program;
  private int buildsLeft;

  private Reducer(Bench bench, Case failure, Verdict.Kind kind, int builds) {
    this.bench = bench;
    this.context = failure.context();
    this.kind = kind;
    this.program = failure.program();
    this.buildsLeft = builds;
  }

  /** Returns the shortest case with the same kind of failure that some builds find. */
  static Case shrink(Bench bench, Case failure, Verdict.Kind kind, int builds) throws IOException {
    Reducer reducer = new Reducer(bench, failure, kind, builds);
    boolean isShorter = true;
    while (isShorter) {
      isShorter = reducer.step(Edits::ofStatements) || reducer.step(Edits::ofExpressions);
    }
    return new Case(failure.context(), reducer.program);
  }

  /** Makes the first edit that keeps the failure, and returns whether there is one. */
  private boolean step(Function<String, List<String>> edits) throws IOException {
    Iterator<String> candidates = edits.apply(program).iterator();
    while (candidates.hasNext() && buildsLeft > 0) {
      List<String> trial = new ArrayList<>();
      while (candidates.hasNext() && trial.size() < AT_ONCE) {
        String candidate = candidates.next();
        if (!refused.contains(difference(candidate))
            && bench.isValidC(new Batch(context.family(), List.of(candidate)))) {
          trial.add(candidate);
        }
      }
      if (!trial.isEmpty() && takesOneOf(trial)) {
        return true;
      }
    }
    return false;
  }

  private boolean takesOneOf(List<String> trial) throws IOException {
    buildsLeft--;
    List<Verdict> verdicts =
        bench.check(new Batch(context.family(), trial), context.setup(), context.inputs());
    String best = program;
    for (int k = trial.size() - 1; k >= 0; k--) {
      if (verdicts.get(k).kind() == kind) {
        best = trial.get(k);
      } else {
        refused.add(difference(trial.get(k)));
      }
    }
    boolean isShorter = best.length() < program.length();
    program = best;
    return isShorter;
  }

  private String difference(String candidate) {
    return linesOnlyIn(program, candidate) + "\0" + linesOnlyIn(candidate, program);
  }

  private static String linesOnlyIn(String text, String other) {
    List<String> lines = new ArrayList<>(text.lines().toList());
    other.lines().forEach(lines::remove);
    return lines.stream().collect(Collectors.joining("\n"));
  }
}
