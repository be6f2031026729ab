package dev.polyhedra.stress.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.NoScheduleException;
import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.tasks.Task;
import dev.polyhedra.stress.fuzz.Outcome.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One kind of isl's task files. A schedule that is printed must read as a tree. */
record TaskFile(Task.Kind kind, String extension) implements Format {
  private static final long STEPS = 1_000_000;
  private static final int LONGEST_SEED = 5000; // characters

  @Override
  public Phrasebook phrasebook() {
    return Notation.BOOK;
  }

  @Override
  public List<String> seeds(Path file) throws IOException {
    String text = Files.readString(file, ISO_8859_1).replaceAll("(?m)^#.*\n", "");
    return text.length() < LONGEST_SEED ? List.of(text) : List.of();
  }

  @Override
  public Outcome read(String text, int lot) {
    try {
      return Budget.within(STEPS, () -> solve(text));
    } catch (NotationException e) {
      return Notation.refusal(e, text);
    } catch (BudgetExceededException
        | NoScheduleException
        | SpaceMismatchException
        | UnboundedException e) {
      return new Outcome(Stage.READ, e.getClass().getName());
    }
  }

  private Outcome solve(String text) {
    String answer = Task.parse(kind, text).run().toString();
    if (kind == Task.Kind.SCHEDULE) {
      try {
        Task.parse(Task.Kind.LOOPS, answer);
      } catch (NotationException e) {
        return Outcome.fault("the schedule cannot be read: " + e.getMessage());
      }
    }
    return new Outcome(Stage.MODELLED, "");
  }
}
