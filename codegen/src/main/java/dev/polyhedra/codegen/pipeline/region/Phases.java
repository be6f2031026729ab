package dev.polyhedra.codegen.pipeline.region;

import dev.polyhedra.codegen.lower.guard.OverflowException;
import dev.polyhedra.codegen.plan.Cause;
import dev.polyhedra.codegen.plan.Cause.Code;
import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.frontend.ir.Position;
import java.util.function.Supplier;

/** Runs the phases of a pipeline, each with a budget of its own, and says why one has failed. */
final class Phases {
  private final long budget;
  private String current = "";

  Phases(long budget) {
    this.budget = budget;
  }

  <T> T run(String name, Supplier<T> work) {
    current = name;
    return Budget.within(budget, work);
  }

  /** Runs a phase that gives nothing, and throws if it finds fault. */
  void check(String name, Runnable check) {
    run(
        name,
        () -> {
          check.run();
          return name;
        });
  }

  /** Returns the cause of what the latest phase has thrown. */
  Cause explain(Throwable failure, Position where) {
    if (failure instanceof BudgetExceededException) {
      String message = current + " needs more than " + budget + " steps";
      return Code.BUDGET.at(where, message, "split the nest, or raise the budget");
    }
    if (failure instanceof OverflowException) {
      return Code.OVERFLOW.at(where, OverflowException.MESSAGE, "use smaller constants");
    }
    return Cause.fault(where, "in " + current, failure);
  }
}
