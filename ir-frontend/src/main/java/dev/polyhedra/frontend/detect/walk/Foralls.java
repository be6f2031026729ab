package dev.polyhedra.frontend.detect.walk;

import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.frontend.detect.value.Refused;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Forall;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Liveness;
import dev.polyhedra.frontend.scop.Refusal;
import java.util.List;
import java.util.Set;

/**
 * Models a {@link Forall} as the serial loop that it is written as. That is right if nothing shows
 * which thread has run an iteration, or that variables were private.
 */
final class Foralls {
  private Foralls() {}

  /** Returns a loop's member of the original schedule, marked with what the source declares. */
  static Member mark(Member member, Stmt.Loop loop) {
    Forall forall = loop.forall();
    if (forall == null) {
      return member;
    }
    boolean independent = forall.independent();
    for (Variable variable : forall.privates()) {
      independent &= variable.type() != Type.OPAQUE; // in the serial loop, iterations share it
    }
    return member
        .withCoincident(independent)
        .withExecution(forall.threads() ? Execution.THREADS : Execution.SERIAL);
  }

  /**
   * Checks that a loop does what it would on one thread.
   *
   * @throws Refused if it may not
   */
  static void requireSerialMeaning(Stmt.Loop loop, Liveness liveness) {
    Forall forall = loop.forall();
    if (forall == null) {
      return;
    }
    List<Expr> nodes = Nodes.expressions(List.of(loop));
    Set<Variable> changed = Nodes.defined(List.of(loop));
    for (Variable variable : Nodes.named(List.of(loop))) {
      if (forall.threads() && variable.storage() == Variable.Storage.THREAD) {
        throw refused(loop, forall, "the thread-local variable " + variable);
      }
    }
    for (Expr node : nodes) {
      if (node instanceof Expr.AddressOf address) {
        changed.add(address.variable());
      }
    }
    changed.retainAll(forall.privates());
    for (Variable variable : changed) {
      if (liveness.isLiveAfter(variable, loop)) {
        throw refused(loop, forall, "the private " + variable + ", which may be read afterwards,");
      } else if (variable.type() != Type.OPAQUE
          && !liveness.isPrivate(variable, loop)
          && !isCounter(variable, loop)) {
        throw refused(loop, forall, "the private " + variable + ", whose value is carried over,");
      }
    }
  }

  private static boolean isCounter(Variable variable, Stmt.Loop loop) {
    return Nodes.defined(loop.setup()).contains(variable);
  }

  private static Refused refused(Stmt.Loop loop, Forall forall, String detail) {
    return new Refused(Refusal.Code.DIRECTIVE, forall.description() + " with " + detail)
        .within(loop.origin().position());
  }
}
