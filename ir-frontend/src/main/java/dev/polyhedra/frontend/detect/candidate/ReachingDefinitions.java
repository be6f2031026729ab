package dev.polyhedra.frontend.detect.candidate;

import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.frontend.detect.value.Binding;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Liveness;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Remembers where integers that are data get their values, so that subscripts can be limited. */
public final class ReachingDefinitions {
  private final Liveness liveness;
  private final Map<Variable, Definition> known = new HashMap<>();

  /**
   * What a variable was set to.
   *
   * @param limit if not null, the variable has since counted up from {@code value}, and has passed
   *     this comparison, on whose left it stands
   */
  public record Definition(
      Expr value, Expr.@Nullable Binary limit, Map<Variable, Binding> bindings, Scope scope) {}

  ReachingDefinitions(Liveness liveness) {
    this.liveness = liveness;
  }

  public void note(Stmt.Assign assign, Map<Variable, Binding> bindings, Scope scope) {
    if (assign.variable().type().isIndex()) {
      known.put(
          assign.variable(),
          new Definition(assign.value(), null, new LinkedHashMap<>(bindings), scope));
    }
  }

  /**
   * Notes that what follows is the body of a loop inside a statement.
   *
   * @return its counter, if it has one that only rises, for {@link #forget} at the end of the body
   */
  public @Nullable Variable enter(Stmt.Loop loop, Map<Variable, Binding> bindings, Scope scope) {
    List<Stmt> setup = Nodes.flatten(loop.setup());
    Expr test = loop.condition();
    while (test instanceof Expr.Binary both && both.operator() == Operator.AND) {
      test = both.left();
    }
    if (loop.bodyFirst() || !(test instanceof Expr.Binary limit)) {
      return null;
    }
    for (int at = 0; at < setup.size(); at++) {
      if (setup.get(at) instanceof Stmt.Assign start
          && assignments(start.variable(), List.of(loop)) == 2
          && rises(start.variable(), limit, loop)) {
        known.put(
            start.variable(),
            new Definition(start.value(), limit, new LinkedHashMap<>(bindings), scope));
        return start.variable();
      }
    }
    return null;
  }

  /** Forgets also what was computed from the counter, which a later loop may give other limits. */
  public void forget(@Nullable Variable counter) {
    known.remove(counter);
    for (Iterator<Definition> each = known.values().iterator(); each.hasNext(); ) {
      if (Nodes.used(each.next().value()).contains(counter)) {
        each.remove();
      }
    }
  }

  /** Returns whether a loop's step raises a counter towards a limit, without wrapping. */
  private static boolean rises(Variable counter, Expr.Binary limit, Stmt.Loop loop) {
    Expr tested = limit.left();
    boolean widened = false;
    if (tested instanceof Expr.Convert wide
        && wide.type().isSigned()
        && wide.type().bits() > counter.type().bits()) {
      tested = wide.operand();
      widened = true;
    }
    boolean strict = limit.operator() == Operator.LESS;
    if (!reads(tested, counter) || !(strict || limit.operator() == Operator.LESS_EQUAL)) {
      return false;
    }
    for (Stmt statement : Nodes.flatten(loop.step())) {
      if (statement instanceof Stmt.Assign step
          && step.variable().equals(counter)
          && step.value() instanceof Expr.Binary sum
          && sum.operator() == Operator.ADD
          && reads(sum.left(), counter)
          && sum.right() instanceof Expr.Int amount
          && amount.value().signum() > 0) {
        return !sum.wraps() || (strict && !widened && amount.value().equals(BigInteger.ONE));
      }
    }
    return false;
  }

  private static boolean reads(Expr node, Variable variable) {
    return node instanceof Expr.Read read && read.variable().equals(variable);
  }

  /** Returns the one definition that can have given a variable its value in a scope, or null. */
  @SuppressWarnings("ReferenceEquality") // loops are told apart by identity
  public @Nullable Definition of(Variable variable, Scope use) {
    Definition definition = known.get(variable);
    int depth = definition == null ? 0 : definition.scope().depth();
    if (definition == null || depth == 0 || depth > use.depth()) {
      return null;
    }
    Stmt.Loop loop = definition.scope().loops().get(depth - 1);
    boolean sole =
        use.loops().get(depth - 1) == loop
            && liveness.isPrivate(variable, loop)
            && assignments(variable, List.of(loop)) == 1;
    return sole || definition.limit() != null ? definition : null;
  }

  private static int assignments(Variable variable, List<Stmt> code) {
    int count = 0;
    for (Stmt statement : Nodes.statements(code)) {
      Meter.current().spend(1);
      count +=
          statement instanceof Stmt.Assign assign && assign.variable().equals(variable) ? 1 : 0;
    }
    return count;
  }
}
