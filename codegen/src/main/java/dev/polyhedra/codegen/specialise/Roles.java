package dev.polyhedra.codegen.specialise;

import dev.polyhedra.codegen.plan.unroll.SumOfProducts;
import dev.polyhedra.codegen.plan.unroll.SumOfProducts.Term;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the inputs whose values would change what can be done with a nest, from where they stand in
 * its code. So it needs no model, and serves refused nests too.
 */
final class Roles {
  /** Each store is compared with each access. */
  private static final int MOST_ACCESSES = 200;

  private final Inputs inputs;
  private final ExprPrinter printer = ExprPrinter.full();
  private final Map<Expr, EnumSet<Role>> roles = new LinkedHashMap<>();
  private final List<SumOfProducts> accesses = new ArrayList<>();
  private final List<SumOfProducts> stores = new ArrayList<>();

  /** The inputs in the bounds of any loop, and those that are alone in those of some. */
  private final Set<Expr> limits = new HashSet<>();

  private final Set<Expr> lengths = new HashSet<>();

  /** Those of the latter that stand in a condition, and not only at a loop's start. */
  private final Set<Expr> ends = new HashSet<>();

  /** What the search has last seen each variable get. */
  private final Map<Variable, Expr> latest = new HashMap<>();

  private Roles(Inputs inputs) {
    this.inputs = inputs;
  }

  /** Returns the roles of those inputs of some code that have any. */
  static Map<Expr, Role> of(List<Stmt> code, Inputs inputs) {
    Roles finder = new Roles(inputs);
    finder.search(code, 0, Set.of());
    finder.findDistances();
    Map<Expr, Role> chosen = new LinkedHashMap<>();
    for (Map.Entry<Expr, EnumSet<Role>> input : finder.roles.entrySet()) {
      EnumSet<Role> all = input.getValue();
      if (finder.limits.contains(input.getKey())) {
        all.remove(Role.FLAG);
      }
      // In for (i = 0; i < n - d; i++) a[i + d] = a[i], a large d is as good as a small one.
      boolean isDistance = all.contains(Role.DISTANCE) && !all.contains(Role.ROW);
      if ((isDistance && !finder.ends.contains(input.getKey()))
          || (all.contains(Role.STRIDE) && !finder.lengths.contains(input.getKey()))) {
        all.removeAll(EnumSet.of(Role.SIZE, Role.COUNT));
      }
      if (!all.isEmpty()) {
        chosen.put(input.getKey(), all.iterator().next());
      }
    }
    return chosen;
  }

  /** {@code fastest} are the counters of the loop around the code, if that holds no other. */
  private void search(List<Stmt> code, int depth, Set<Variable> fastest) {
    for (Stmt statement : code) {
      if (statement instanceof Stmt.Assign assign) {
        latest.put(assign.variable(), assign.value());
      } else if (statement instanceof Stmt.Loop loop) {
        search(loop.setup(), 0, Set.of());
        bounds(loop, depth == 0 && !isTriangular(loop) ? Role.COUNT : Role.SIZE);
        steps(loop);
        Set<Variable> counters = new HashSet<>(inputs.counters(loop.condition()));
        counters.addAll(Nodes.defined(loop.step()));
        search(loop.body(), depth + 1, Nodes.holdLoop(loop.body()) ? Set.of() : counters);
        continue;
      }
      for (Expr value : depth == 0 ? List.<Expr>of() : statement.expressions()) {
        operations(inputs.expand(value), false, fastest);
      }
      if (depth > 0 && statement instanceof Stmt.Store store) {
        Expr address = inputs.expand(store.address());
        operations(address, true, fastest);
        stores.add(access(address, fastest));
      } else if (depth > 0 && statement instanceof Stmt.If branch) {
        flags(inputs.expand(branch.condition()));
      } else if (depth > 0 && statement instanceof Stmt.Check check && isOptional(check)) {
        flags(inputs.expand(check.failure()));
      }
      for (List<Stmt> body : statement.bodies()) {
        search(body, depth, fastest);
      }
    }
  }

  /**
   * Returns whether a value may turn a check off, as in {@code if (strict && a[i] < 0) abort()}.
   */
  private static boolean isOptional(Stmt.Check check) {
    return check.failure() instanceof Expr.Binary both && both.operator() == Operator.AND;
  }

  /** Returns whether a loop's counter ends a loop inside it, as in {@code j <= i}. */
  private boolean isTriangular(Stmt.Loop loop) {
    List<Variable> counters = inputs.counters(loop.condition());
    for (Stmt statement : Nodes.statements(loop.body())) {
      if (statement instanceof Stmt.Loop inner
          && !Collections.disjoint(counters, inputs.counters(inputs.expand(inner.condition())))) {
        return true;
      }
    }
    return false;
  }

  /** In {@code for (i = lo; i < hi; i++)}, neither end says how long the loop is. */
  private void bounds(Stmt.Loop loop, Role role) {
    Expr condition = inputs.expand(loop.condition());
    Set<Expr> atEnd = inputs.in(condition);
    Set<Expr> atStart = new LinkedHashSet<>();
    for (Variable counter : inputs.counters(condition)) {
      Expr start = latest.get(counter);
      atStart.addAll(start == null ? Set.of() : inputs.in(inputs.expand(start)));
    }
    Set<Expr> both = new LinkedHashSet<>(atEnd);
    both.addAll(atStart);
    limits.addAll(both);
    if (both.size() == 1) {
      lengths.addAll(both);
      ends.addAll(atEnd);
    }
    note(both.equals(atEnd) || both.equals(atStart) ? both : Set.of(), role);
  }

  /** Finds {@code i += step} and {@code p += stride}, but not the sum of an invariant over data. */
  private void steps(Stmt.Loop loop) {
    List<Stmt> trip = new ArrayList<>(loop.body());
    trip.addAll(loop.step());
    boolean isInnermost = !Nodes.holdLoop(trip);
    for (Stmt statement : trip) {
      if (statement instanceof Stmt.Assign assign && !assign.value().type().isFloating()) {
        Expr counter = new Expr.Read(assign.variable());
        SumOfProducts step = terms(inputs.expand(assign.value())).plus(terms(counter), -1);
        boolean isTested = inputs.counters(loop.condition()).contains(assign.variable());
        for (Term term : isSteady(step) ? step.all() : List.<Term>of()) {
          note(factors(term), isTested ? Role.STEP : isInnermost ? Role.STRIDE : Role.ROW);
        }
      }
    }
  }

  private void operations(Expr node, boolean inAddress, Set<Variable> fastest) {
    if (node instanceof Expr.Load load && inputs.varies(load)) {
      access(load.address(), fastest);
    } else if (node instanceof Expr.Select select) {
      flags(select.condition());
    } else if (node instanceof Expr.Binary binary
        && binary.type().isInteger()
        && inputs.varies(binary.left())
        && !inputs.varies(binary.right())) {
      Operator operator = binary.operator();
      if (operator == Operator.DIVIDE
          || operator == Operator.REMAINDER
          || (inAddress && (operator.isShift() || operator == Operator.BIT_AND))) {
        note(inputs.in(binary.right()), Role.MODULUS);
      }
    }
    for (Expr operand : node.operands()) {
      operations(operand, inAddress || node instanceof Expr.Load, fastest);
    }
  }

  private void flags(Expr condition) {
    if (!inputs.varies(condition)) {
      note(inputs.in(condition), Role.FLAG);
    } else if (condition.type() == Type.BOOL) {
      for (Expr operand : condition.operands()) {
        if (operand.type() == Type.BOOL) {
          flags(operand);
        }
      }
    }
  }

  /** Notes what the counters are multiplied by in an address. */
  private SumOfProducts access(Expr address, Set<Variable> fastest) {
    SumOfProducts terms = terms(address);
    boolean isDense = false;
    for (Term term : terms.all()) {
      isDense |= varies(term) && factors(term).isEmpty() && !isPointer(term);
    }
    for (Term term : terms.all()) {
      boolean isFastest = false;
      for (Expr factor : term.factors()) {
        isFastest |= !Collections.disjoint(inputs.counters(factor), fastest);
      }
      if (varies(term)) {
        note(factors(term), isFastest && !isDense ? Role.STRIDE : Role.ROW);
      }
    }
    if (accesses.size() < MOST_ACCESSES) {
      accesses.add(terms);
    }
    return terms;
  }

  private void findDistances() {
    for (SumOfProducts store : stores.subList(0, Math.min(stores.size(), MOST_ACCESSES))) {
      for (SumOfProducts other : accesses) {
        SumOfProducts distance = store.plus(other, -1);
        for (Term term : isSteady(distance) ? distance.all() : List.<Term>of()) {
          note(term.factors().size() == 1 ? factors(term) : Set.of(), Role.DISTANCE);
        }
      }
    }
  }

  /** Returns whether a difference is an integer that does not vary. */
  private boolean isSteady(SumOfProducts difference) {
    for (Term term : difference.all()) {
      if (varies(term) || isPointer(term)) {
        return false;
      }
    }
    return true;
  }

  private boolean varies(Term term) {
    for (Expr factor : term.factors()) {
      if (inputs.varies(factor)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isPointer(Term term) {
    return term.factors().size() == 1 && term.factors().get(0).type() == Type.POINTER;
  }

  /** Returns the inputs in the factors that do not vary. */
  private List<Expr> factors(Term term) {
    List<Expr> found = new ArrayList<>();
    for (Expr factor : term.factors()) {
      found.addAll(inputs.varies(factor) ? Set.of() : inputs.in(factor));
    }
    return found;
  }

  private SumOfProducts terms(Expr value) {
    return SumOfProducts.roughly(value, printer);
  }

  private void note(Iterable<Expr> places, Role role) {
    for (Expr place : places) {
      EnumSet<Role> all = roles.getOrDefault(place, EnumSet.noneOf(Role.class));
      all.add(role);
      roles.put(place, all);
    }
  }
}
