package dev.polyhedra.codegen.pipeline.function;

import dev.polyhedra.codegen.pipeline.region.Attempt;
import dev.polyhedra.codegen.pipeline.region.Nests;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Statements that versions could stand before: those of a SCoP, or a loop that is in none.
 *
 * @param attempt what came of the SCoP
 * @param nest the outermost loop around the statements, or else the first of them
 * @param counters those of the loops around the statements, which never keep a value for long
 */
record CallSite(
    List<Stmt> statements, @Nullable Attempt attempt, Stmt nest, Set<Variable> counters) {
  /** Returns the sites of a function, each before those inside it. */
  static List<CallSite> of(Survey survey) {
    // Of a SCoP and its separate nests, those have the last word.
    IdentityHashMap<Stmt, Attempt> attempts = new IdentityHashMap<>();
    for (Attempt attempt : survey.attempts()) {
      for (Stmt statement : attempt.scop().replaced()) {
        attempts.put(statement, attempt);
      }
    }
    List<CallSite> sites = new ArrayList<>();
    search(survey.function().body(), attempts, null, sites);
    return sites;
  }

  private static void search(
      List<Stmt> code,
      IdentityHashMap<Stmt, Attempt> attempts,
      @Nullable CallSite around,
      List<CallSite> sites) {
    for (Stmt statement : code) {
      Attempt attempt = attempts.get(statement);
      CallSite site = around;
      if (statement instanceof Stmt.Loop loop) {
        Stmt nest = around == null ? loop : around.nest;
        Set<Variable> counters = around == null ? Set.of() : around.counters;
        if (attempt == null || !isLastWord(attempt, attempts)) {
          sites.add(new CallSite(List.of(loop), null, nest, counters));
        } else if (isSame(attempt.scop().replaced().get(0), loop)
            && !Nests.isChain(attempt.scop())) {
          sites.add(new CallSite(attempt.scop().replaced(), attempt, nest, counters));
        }
        site = new CallSite(List.of(loop), null, nest, with(counters, loop));
      }
      if (isOpen(statement) && (attempt == null || attempt.region() == null)) {
        for (List<Stmt> body : statement.bodies()) {
          int start = sites.size();
          search(body, attempts, site, sites);
          dropUntried(sites.subList(start, sites.size()), attempt);
        }
      }
    }
  }

  /** The versions of a SCoP serve its inner loops too, unless those were tried by themselves. */
  private static void dropUntried(List<CallSite> inner, @Nullable Attempt outer) {
    for (int at = inner.size() - 1; outer != null && at >= 0; at--) {
      if (inner.get(at).attempt == null) {
        inner.remove(at);
      }
    }
  }

  @SuppressWarnings("ReferenceEquality") // each attempt is one object
  private static boolean isLastWord(Attempt attempt, IdentityHashMap<Stmt, Attempt> attempts) {
    for (Stmt statement : attempt.scop().replaced()) {
      if (attempts.get(statement) != attempt) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether new code may stand inside a statement, as the detector has it. */
  private static boolean isOpen(Stmt statement) {
    return !statement.origin().inlined()
        && !(statement instanceof Stmt.Loop loop && loop.forall() != null)
        && !(statement instanceof Stmt.Opaque opaque
            && opaque.kind() == Stmt.Opaque.Kind.DIRECTIVE);
  }

  private static Set<Variable> with(Set<Variable> counters, Stmt.Loop loop) {
    Set<Variable> all = new HashSet<>(counters);
    for (Stmt statement : loop.step()) {
      if (statement instanceof Stmt.Assign assign
          && assign.value() instanceof Expr.Binary sum
          && (sum.operator() == Operator.ADD || sum.operator() == Operator.SUBTRACT)) {
        all.add(assign.variable());
      }
    }
    return all;
  }

  /** Returns whether a statement is one of some others, or inside them. */
  static boolean holds(List<Stmt> statements, Stmt inner) {
    for (Stmt statement : Nodes.statements(statements)) {
      if (isSame(statement, inner)) {
        return true;
      }
    }
    return false;
  }

  @SuppressWarnings("ReferenceEquality") // equal loops in two places are different nests
  static boolean isSame(Stmt first, Stmt second) {
    return first == second;
  }

  int line() {
    return statements.get(0).origin().position().line();
  }
}
