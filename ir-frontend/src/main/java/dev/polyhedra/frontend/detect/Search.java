package dev.polyhedra.frontend.detect;

import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.scop.Nest;
import dev.polyhedra.frontend.scop.Refusal;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Goes through a function's statements for the largest SCoPs. It tries chains of calls, then runs
 * of neighbouring nests, then each nest by itself, and last the loops inside one that is refused.
 */
final class Search {
  private final Attempts attempts;
  private final Neighbours neighbours;
  private final boolean chains;

  /** Null inside a loop or a check's handler, where no nest is reported. */
  private final @Nullable Classifier classifier;

  private final List<Scop> scops = new ArrayList<>();
  private final List<Nest> nests = new ArrayList<>();

  /** With {@code chains}, neighbouring calls that have been looked through may share a SCoP too. */
  Search(Attempts attempts, boolean chains, @Nullable Classifier classifier) {
    this.attempts = attempts;
    this.neighbours = new Neighbours(attempts);
    this.chains = chains;
    this.classifier = classifier;
  }

  List<Scop> scops() {
    return List.copyOf(scops);
  }

  List<Nest> nests() {
    return List.copyOf(nests);
  }

  /** Returns a search of its own, which reports no nests. */
  Search inner() {
    return new Search(attempts, chains, null);
  }

  Search through(List<Stmt> list) {
    int start = 0;
    for (int at = 0; chains && at < list.size(); at++) {
      List<Stmt> chain = neighbours.chainAt(list, at);
      Outcome outcome = chain.isEmpty() ? null : attempts.together(chain);
      if (outcome != null && outcome.isAffine()) {
        betweenChains(list.subList(start, at));
        add(outcome);
        start = at + chain.size();
      }
      at += Math.max(0, chain.size() - 1);
    }
    return betweenChains(list.subList(start, list.size()));
  }

  Search betweenChains(List<Stmt> list) {
    int at = 0;
    while (at < list.size()) {
      Stmt statement = list.get(at);
      int end = at + 1;
      if (statement instanceof Stmt.Loop) {
        end = neighbours.endOfRun(list, at);
        cover(list.subList(at, end));
      } else if (statement instanceof Stmt.Opaque opaque && opaque.is(Stmt.Opaque.Kind.DIRECTIVE)) {
        Position position = opaque.origin().position();
        refuseAll(
            opaque.body(), new Refusal(Refusal.Code.DIRECTIVE, position, opaque.description()));
      } else if (statement instanceof Stmt.Check check) {
        scops.addAll(inner().through(check.handler()).scops);
      } else if (!statement.origin().inlined()) {
        for (List<Stmt> body : statement.bodies()) {
          through(body);
        }
      }
      at = end;
    }
    return this;
  }

  /** Returns the SCoPs inside a loop. */
  List<Scop> inside(Stmt.Loop loop) {
    Search search = inner();
    // Under a directive, new code would lack the clauses that its variables need.
    if (loop.forall() == null) {
      for (List<Stmt> body : loop.bodies()) {
        search.through(body);
      }
    }
    return search.scops();
  }

  /** Models a run as a whole, or else the runs between the loops that are at fault. */
  private void cover(List<Stmt> run) {
    boolean single = run.size() == 1;
    Outcome outcome = single ? attempts.alone(run.get(0)) : attempts.together(run);
    // A nest that is not affine would tie its neighbours to its dearer guard.
    if (single ? outcome.scop() != null : outcome.isAffine()) {
      add(outcome);
    } else if (single) {
      List<Scop> found = inside((Stmt.Loop) run.get(0));
      scops.addAll(found);
      report(run.get(0), outcome, found);
    } else {
      for (List<Stmt> part : neighbours.divide(run)) {
        cover(part);
      }
    }
  }

  private void add(Outcome outcome) {
    Scop scop = Objects.requireNonNull(outcome.scop());
    scops.add(scop);
    for (Stmt statement : scop.replaced()) {
      if (classifier != null && statement instanceof Stmt.Loop) {
        Outcome own = attempts.alone(statement);
        report(statement, own.scop() == null ? outcome : own, List.of(scop));
      }
    }
  }

  /** A directive's clauses may name any loop or variable below it, so all of that stays. */
  private void refuseAll(List<Stmt> list, Refusal refusal) {
    for (Stmt statement : list) {
      if (statement instanceof Stmt.Loop) {
        report(statement, Outcome.refused(List.of(refusal)), List.of());
      } else {
        for (List<Stmt> body : statement.bodies()) {
          refuseAll(body, refusal);
        }
      }
    }
  }

  private void report(Stmt loop, Outcome outcome, List<Scop> found) {
    if (classifier != null) {
      nests.add(classifier.nest(loop, outcome, found));
    }
  }
}
