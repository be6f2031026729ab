package dev.polyhedra.core.loops;

import dev.polyhedra.core.LoopOperator;
import dev.polyhedra.core.schedule.Execution;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs generated loops as C would, and records the instances. */
final class LoopRunner {
  /** An instance of a statement. */
  record Call(String statement, List<Long> point) {}

  /**
   * A call, and how control came to it from the one before.
   *
   * @param loop the execution of the loop in which the two are in different iterations, or serial
   */
  record Step(Call call, Execution loop) {}

  private final Map<String, Long> variables;
  private final List<Step> steps = new ArrayList<>();
  private Execution crossed = Execution.SERIAL;
  private long largest;
  private long iterations;
  private long idleTeams;

  LoopRunner(LoopNode loops, Map<String, Long> parameters) {
    variables = new HashMap<>(parameters);
    run(loops);
  }

  List<Step> steps() {
    return steps;
  }

  /** Returns the largest absolute value that was computed. */
  long largest() {
    return largest;
  }

  /** Returns the iterations of all loops together. */
  long iterations() {
    return iterations;
  }

  /** Returns how often a loop for threads was entered and ran no instance. */
  long idleTeams() {
    return idleTeams;
  }

  private void run(LoopNode node) {
    if (node instanceof LoopNode.For loop) {
      int start = steps.size();
      long upper = value(loop.upper());
      for (long i = value(loop.lower()); note(i) <= upper; i += value(loop.step())) {
        crossed = steps.size() > start ? loop.execution() : crossed;
        iterations++;
        runWith(loop.counter(), i, loop.body());
      }
      idleTeams += loop.execution() == Execution.THREADS && steps.size() == start ? 1 : 0;
      crossed = steps.size() > start ? Execution.SERIAL : crossed;
    } else if (node instanceof LoopNode.If branch) {
      LoopNode taken = value(branch.condition()) != 0 ? branch.then() : branch.otherwise();
      if (taken != null) {
        run(taken);
      }
    } else if (node instanceof LoopNode.Block block) {
      block.children().forEach(this::run);
    } else if (node instanceof LoopNode.Let let) {
      runWith(let.name(), value(let.value()), let.body());
    } else if (node instanceof LoopNode.Mark mark) {
      run(mark.body());
    } else if (node instanceof LoopNode.Instance instance) {
      List<Long> point = instance.arguments().stream().map(this::value).toList();
      steps.add(new Step(new Call(instance.statement(), point), crossed));
      crossed = Execution.SERIAL;
    }
  }

  private void runWith(String name, long value, LoopNode body) {
    if (variables.put(name, value) != null) {
      throw new AssertionError(name + " hides another variable");
    }
    run(body);
    variables.remove(name);
  }

  private long note(long value) {
    largest = Math.max(largest, Math.abs(value));
    return value;
  }

  private long value(Expr expression) {
    if (expression instanceof Expr.Constant constant) {
      return note(constant.value().longValueExact());
    }
    if (expression instanceof Expr.Name name) {
      return note(variables.get(name.name()));
    }
    if (expression instanceof Expr.Negation negation) {
      return -value(negation.operand());
    }
    Expr.Binary binary = (Expr.Binary) expression;
    return note(apply(binary.operator(), value(binary.left()), value(binary.right())));
  }

  private static long apply(LoopOperator operator, long left, long right) {
    return switch (operator) {
      case ADD -> Math.addExact(left, right);
      case SUBTRACT -> Math.subtractExact(left, right);
      case MULTIPLY -> Math.multiplyExact(left, right);
      case FLOOR_DIVIDE -> Math.floorDiv(left, right);
      case DIVIDE -> left / right;
      case MODULO -> Math.floorMod(left, right);
      case REMAINDER -> left % right;
      case MIN -> Math.min(left, right);
      case MAX -> Math.max(left, right);
      case EQUAL -> left == right ? 1 : 0;
      case LESS -> left < right ? 1 : 0;
      case LESS_OR_EQUAL -> left <= right ? 1 : 0;
      case GREATER -> left > right ? 1 : 0;
      case GREATER_OR_EQUAL -> left >= right ? 1 : 0;
      case AND -> left & right;
    };
  }
}
