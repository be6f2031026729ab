package dev.polyhedra.frontend.detect;

import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import java.util.ArrayList;
import java.util.List;

/** Chooses the neighbouring statements that may share a SCoP, so that their loops can be fused. */
final class Neighbours {
  /**
   * Neighbours share a SCoP up to this many assignments: scheduling takes more than linear time.
   */
  private static final int MAX_SHARED_SIZE = 24;

  /** The most calls and nests in a chain. */
  private static final int MAX_CHAIN = 16;

  private final Attempts attempts;

  Neighbours(Attempts attempts) {
    this.attempts = attempts;
  }

  /** Returns the neighbouring nests from a place on, if there are several and some are callees'. */
  List<Stmt> chainAt(List<Stmt> list, int start) {
    int end = start;
    boolean calls = false;
    for (; end < list.size() && end - start < MAX_CHAIN; end++) {
      Stmt statement = list.get(end);
      boolean isCall = statement.origin().inlined() && Nodes.holdsLoop(statement);
      if (!isCall && !(statement instanceof Stmt.Loop)) {
        break;
      }
      calls |= isCall;
    }
    for (int at = start; calls && at < end; at++) {
      if (!attempts.passesScreen(list.get(at))) {
        return chainAt(list.subList(0, at), start);
      }
    }
    return calls && end - start > 1 ? list.subList(start, end) : List.of();
  }

  /** Returns the end of the longest run from a loop that might be one SCoP. */
  int endOfRun(List<Stmt> list, int start) {
    int end = start + 1;
    int size = 0;
    for (int at = start; at < list.size(); at++) {
      Stmt statement = list.get(at);
      size += size(statement);
      // Code after the SCoP could not see what it declares.
      boolean fits =
          statement instanceof Stmt.Loop
              || statement instanceof Stmt.Assign
              || statement instanceof Stmt.Store
              || (statement instanceof Stmt.If && !Nodes.holdsLoop(statement));
      if (!fits || size > MAX_SHARED_SIZE || !attempts.passesScreen(statement)) {
        break;
      }
      end = statement instanceof Stmt.Loop ? at + 1 : end;
    }
    return end;
  }

  /** Cuts a run around each loop that is refused on its own; if none is, around all. */
  List<List<Stmt>> divide(List<Stmt> run) {
    List<List<Stmt>> parts = new ArrayList<>();
    List<List<Stmt>> singles = new ArrayList<>();
    int start = -1;
    for (int at = 0; at < run.size(); at++) {
      if (run.get(at) instanceof Stmt.Loop) {
        singles.add(run.subList(at, at + 1));
        boolean good = attempts.alone(run.get(at)).isAffine();
        if (good && start >= 0) {
          parts.set(parts.size() - 1, run.subList(start, at + 1));
        } else {
          parts.add(run.subList(at, at + 1));
          start = good ? at : -1;
        }
      }
    }
    return parts.size() == 1 ? singles : parts;
  }

  /** Counts the assignments, without those in the headers of loops. */
  private static int size(Stmt statement) {
    int size = statement instanceof Stmt.Assign || statement instanceof Stmt.Store ? 1 : 0;
    for (List<Stmt> body :
        statement instanceof Stmt.Loop loop ? List.of(loop.body()) : statement.bodies()) {
      for (Stmt inner : body) {
        size += size(inner);
      }
    }
    return statement instanceof Stmt.Loop ? Math.max(size, 1) : size;
  }
}
