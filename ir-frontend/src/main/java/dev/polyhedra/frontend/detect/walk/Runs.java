package dev.polyhedra.frontend.detect.walk;

import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Liveness;
import java.util.ArrayList;
import java.util.List;

/** Cuts straight-line code into the statements of the model. */
final class Runs {
  private Runs() {}

  /**
   * Cuts a run wherever that parts no short-lived scalar from its uses. So {@code t = a[i]; a[i] =
   * b[i]; b[i] = t;} is one statement, and {@code t} needs no storage.
   */
  static List<List<Stmt>> cut(List<Stmt> run, Liveness liveness) {
    List<List<Stmt>> groups = new ArrayList<>();
    int start = 0;
    int end = 0;
    for (int at = 0; at < run.size(); at++) {
      for (Variable variable : Nodes.defined(List.of(run.get(at)))) {
        if (!liveness.isLiveBefore(variable, run.get(at))) {
          end = Math.max(end, lastUse(variable, run, at, liveness));
        }
      }
      if (at >= end) {
        groups.add(run.subList(start, at + 1));
        start = at + 1;
      }
    }
    return groups;
  }

  /** Returns where a value that is set at {@code from} dies, or {@code from} if not in the run. */
  private static int lastUse(Variable variable, List<Stmt> run, int from, Liveness liveness) {
    for (int at = from; at < run.size(); at++) {
      if (!liveness.isLiveAfter(variable, run.get(at))) {
        return at;
      }
    }
    return from;
  }
}
