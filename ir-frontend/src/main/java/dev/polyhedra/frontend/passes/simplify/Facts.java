package dev.polyhedra.frontend.passes.simplify;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The expressions that variables are known to equal, at one point of a walk through a function. A
 * clock tells whether an operand has changed since, so no step takes longer the more is known.
 */
final class Facts {
  /**
   * A variable has had the value of an expression since some time.
   *
   * @param loads whether a write through a pointer may change the expression
   * @param depth how many loops are around the assignment
   * @param conditions how many conditions are
   */
  record Fact(
      Expr value, List<Variable> operands, boolean loads, int depth, int conditions, int time) {}

  /** When a variable last changed, and what is known of it. */
  private record State(int changed, @Nullable Fact fact) {}

  private record Change(Variable variable, State before) {}

  private static final State UNTOUCHED = new State(0, null);

  /** Stands for all that a pointer may reach. */
  private final Variable memory = Variable.local("memory", Type.OPAQUE);

  private final IdentityHashMap<Variable, State> states = new IdentityHashMap<>();
  private final List<Change> trail = new ArrayList<>();
  private int clock;
  private int lastCleared;

  @Nullable Fact of(Variable variable) {
    Fact fact = state(variable).fact;
    if (fact == null
        || fact.time <= lastCleared
        || (fact.loads && state(memory).changed > fact.time)) {
      return null;
    }
    for (Variable operand : fact.operands) {
      if (state(operand).changed >= fact.time) {
        return null;
      }
    }
    return fact;
  }

  void learn(
      Variable variable,
      Expr value,
      List<Variable> operands,
      boolean loads,
      int depth,
      int conditions) {
    clock++;
    set(variable, new State(clock, new Fact(value, operands, loads, depth, conditions, clock)));
  }

  void change(Variable variable) {
    set(variable, new State(++clock, null));
  }

  void changeMemory() {
    change(memory);
  }

  /** Forgets everything, for good. */
  void clear() {
    lastCleared = ++clock;
  }

  /** Returns a name for the present. */
  int mark() {
    return trail.size();
  }

  /** Forgets what has been learnt since a mark, but not what has changed. */
  void forgetSince(int mark) {
    for (Change change : trail.subList(mark, trail.size())) {
      states.put(change.variable, new State(state(change.variable).changed, null));
    }
  }

  /** Goes back to a mark, and returns the variables that had changed since. */
  List<Variable> undo(int mark) {
    Set<Variable> changed = Collections.newSetFromMap(new IdentityHashMap<>(4));
    while (trail.size() > mark) {
      Change change = trail.remove(trail.size() - 1);
      states.put(change.variable, change.before);
      changed.add(change.variable);
    }
    return new ArrayList<>(changed);
  }

  private State state(Variable variable) {
    return states.getOrDefault(variable, UNTOUCHED);
  }

  private void set(Variable variable, State state) {
    trail.add(new Change(variable, state(variable)));
    states.put(variable, state);
  }
}
