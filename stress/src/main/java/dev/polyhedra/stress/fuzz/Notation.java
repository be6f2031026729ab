package dev.polyhedra.stress.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.sets.Calculator;
import dev.polyhedra.core.sets.Fold;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.PiecewiseAffine;
import dev.polyhedra.core.sets.QuasiPolynomial;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.stress.fuzz.Outcome.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A line for {@code calc}. What is printed as its value must read as an equal one. */
final class Notation implements Format {
  static final Phrasebook BOOK =
      new Phrasebook("notation.txt", "[\\w']+|->|[<>!]=", "[a-zA-Z_].*", ";");

  private static final long STEPS = 300_000;
  private static final int LONGEST_SEED = 600; // characters

  @Override
  public String extension() {
    return ".cases";
  }

  @Override
  public Phrasebook phrasebook() {
    return BOOK;
  }

  @Override
  public List<String> seeds(Path file) throws IOException {
    return Files.readAllLines(file, ISO_8859_1).stream()
        .filter(line -> !line.isBlank() && !line.startsWith("#") && line.length() < LONGEST_SEED)
        .toList();
  }

  @Override
  public Outcome read(String text, int lot) {
    try {
      return Budget.within(STEPS, () -> evaluate(text));
    } catch (BudgetExceededException e) {
      return new Outcome(Stage.READ, "");
    }
  }

  private static Outcome evaluate(String text) {
    Object value;
    String printed;
    try {
      value = Calculator.parse(text).evaluate();
      printed = value.toString();
    } catch (NotationException e) {
      return refusal(e, text);
    } catch (IllegalArgumentException | ArithmeticException e) {
      boolean isOurs = e.getStackTrace()[0].getClassName().startsWith("dev.polyhedra");
      return isOurs && e.getMessage() != null ? new Outcome(Stage.READ, "") : Outcome.of(e);
    }
    String type = value.getClass().getSimpleName();
    try {
      return readsBack(value, printed)
          ? new Outcome(Stage.MODELLED, type)
          : Outcome.fault("the text of a " + type + " reads as another value");
    } catch (NotationException e) {
      boolean isPastLimit =
          String.valueOf(e.getMessage()).matches(".*(more than|at most|above) \\d.*");
      return isPastLimit
          ? new Outcome(Stage.READ, "")
          : Outcome.fault("the text of a " + type + " cannot be read: " + e.getMessage());
    }
  }

  static Outcome refusal(NotationException error, String text) {
    return error.offset() >= 0 && error.offset() <= text.length()
        ? new Outcome(Stage.REFUSED, String.valueOf(error.getMessage()))
        : Outcome.fault("the position is outside of the text: " + error.getMessage());
  }

  private static boolean readsBack(Object value, String text) {
    if (value instanceof IntegerSet set) {
      return IntegerSet.parse(text).isEqual(set);
    } else if (value instanceof IntegerMap map) {
      return IntegerMap.parse(text).isEqual(map);
    } else if (value instanceof UnionSet sets) {
      return UnionSet.parse(text).isEqual(sets);
    } else if (value instanceof UnionMap maps) {
      return UnionMap.parse(text).isEqual(maps);
    } else if (value instanceof PiecewiseAffine function) {
      return PiecewiseAffine.parse(text).isEqual(function);
    } else if (value instanceof Fold fold) {
      return Fold.parse(text).isMax() == fold.isMax();
    } else if (value instanceof QuasiPolynomial polynomial) {
      QuasiPolynomial difference = QuasiPolynomial.parse(text).minus(polynomial);
      return text.contains("infty")
          || text.contains("NaN")
          || difference.pieces().stream()
              .allMatch(p -> p.terms().isEmpty() || p.domain().isEmpty());
    }
    return true;
  }
}
