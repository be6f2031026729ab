package dev.polyhedra.codegen;

import dev.polyhedra.codegen.lower.guard.OverflowException;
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

  /** Returns the reason for what the latest phase has thrown. */
  Reason explain(Throwable failure, Position where) {
    if (failure instanceof BudgetExceededException) {
      String message = current + " needs more than " + budget + " steps";
      return Reason.at(where, "budget", message, "split the nest, or raise the budget");
    }
    if (failure instanceof OverflowException) {
      return Reason.at(where, "overflow", OverflowException.MESSAGE, "use smaller constants");
    }
    String message = "Polyhedra failed in " + current + ": " + failure;
    return Reason.at(where, Reason.INTERNAL_ERROR, message, "please report this");
  }
}
