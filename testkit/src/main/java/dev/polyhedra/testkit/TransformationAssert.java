package dev.polyhedra.testkit;

import dev.polyhedra.core.transform.Schedule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Assertions on a transformation of a generated program. Each compares it with the original at
 * every size up to {@link ProgramSample#MAX_SIZE}, by enumeration. It throws an {@link
 * AssertionError} with the fault, the program and the values that differ, for the least size at
 * which any do. If none do, it is for the least size with the fault.
 *
 * <pre>{@code
 * assertThat(sample, sample.scop().schedule())
 *     .runsEachInstanceOnce()
 *     .respectsDependences()
 *     .computesSameValues();
 * }</pre>
 */
public final class TransformationAssert {
  private static final int VALUES_SHOWN = 8;

  private final ProgramSample original;
  private final String transformed;
  private final List<Outcome> outcomes = new ArrayList<>();

  private TransformationAssert(ProgramSample original, Execution execution) {
    this.original = original;
    this.transformed = execution.getClass().isSynthetic() ? "" : execution.toString();
    for (int n = 0; n <= ProgramSample.MAX_SIZE; n++) {
      Optional<String> fault;
      try {
        outcomes.add(Outcome.of(original.model(), n, execution));
        fault = outcomes.get(n).unknownInstance();
      } catch (Trace.Runaway runaway) {
        fault = Optional.ofNullable(runaway.getMessage());
      }
      if (fault.isPresent()) {
        throw failure(original, transformed, n, fault.get(), List.of());
      }
    }
  }

  /**
   * {@return assertions on the loops that a schedule generates}
   *
   * @param original the program
   * @param schedule a schedule of its SCoP, which may be unchecked
   */
  public static TransformationAssert assertThat(ProgramSample original, Schedule schedule) {
    return assertThat(original, Execution.of(schedule.loopTree()));
  }

  /**
   * {@return assertions on any order of a program's instances}
   *
   * @param original the program
   * @param transformed the order, which is run once for each size
   * @throws AssertionError at once, if it names an unknown statement or runs over 100,000 instances
   */
  public static TransformationAssert assertThat(ProgramSample original, Execution transformed) {
    return new TransformationAssert(original, transformed);
  }

  /**
   * Asserts that code which really runs leaves the arrays as the original does.
   *
   * @param original the program
   * @param code such as {@code kernel::run}. It gets the size as an {@link Integer}, then each
   *     array of the program's signature as a flat {@code int[]}, which it changes in place.
   */
  public static void assertSameValues(ProgramSample original, Consumer<Object[]> code) {
    List<List<Cell>> cells = original.layout().cells();
    for (int n = 0; n <= ProgramSample.MAX_SIZE; n++) {
      List<int[]> arrays =
          cells.stream()
              .map(array -> array.stream().mapToInt(Cell::initialValue).toArray())
              .toList();
      List<Object> arguments = new ArrayList<>(List.of(n));
      arguments.addAll(arrays);
      try {
        code.accept(arguments.toArray());
      } catch (ArithmeticException fault) {
        throw failure(original, "", n, "the run stops: " + fault.getMessage(), List.of());
      }
      Map<Cell, Integer> actual = new LinkedHashMap<>();
      for (int a = 0; a < arrays.size(); a++) {
        for (int at = 0; at < arrays.get(a).length; at++) {
          actual.put(cells.get(a).get(at), arrays.get(a)[at]);
        }
      }
      List<String> differences = Outcome.differences(original.model(), n, actual);
      if (!differences.isEmpty()) {
        throw failure(original, "", n, "values differ", differences);
      }
    }
  }

  /**
   * Asserts that each instance of the original runs exactly once, and that no other runs.
   *
   * @return this
   */
  public TransformationAssert runsEachInstanceOnce() {
    return hasNo(Outcome::miscountedInstance);
  }

  /**
   * Asserts that two instances which use one element, at least one of them by writing, keep their
   * order, and are not in different iterations of a parallel loop.
   *
   * @return this
   */
  public TransformationAssert respectsDependences() {
    return hasNo(Outcome::brokenDependence);
  }

  /**
   * Asserts that the arrays end as in the original, whether the parallel loops run forwards or
   * backwards.
   *
   * @return this
   */
  public TransformationAssert computesSameValues() {
    return hasNo(Outcome::causeOfDifferences);
  }

  private TransformationAssert hasNo(Function<Outcome, Optional<String>> search) {
    List<Outcome> faulty = outcomes.stream().filter(o -> search.apply(o).isPresent()).toList();
    if (faulty.isEmpty()) {
      return this;
    }
    Outcome shown =
        faulty.stream().filter(o -> !o.differences().isEmpty()).findFirst().orElse(faulty.get(0));
    String fault = search.apply(shown).orElseThrow();
    throw failure(original, transformed, shown.n(), fault, shown.differences());
  }

  private static AssertionError failure(
      ProgramSample original, String transformed, int n, String fault, List<String> differences) {
    StringBuilder text = new StringBuilder("For n = " + n + ", " + fault + ".\n");
    differences.stream().limit(VALUES_SHOWN).forEach(line -> text.append(line.indent(2)));
    if (differences.size() > VALUES_SHOWN) {
      text.append("  and ").append(differences.size() - VALUES_SHOWN).append(" more\n");
    }
    text.append("Original:\n").append(original.toString().indent(2));
    if (!transformed.isEmpty()) {
      text.append("Transformed:\n").append(transformed.indent(2));
    }
    String message = text.toString();
    return differences.isEmpty() ? new AssertionError(message) : new WrongValues(message);
  }

  /** jqwik shrinks only to failures of the same class, so wrong values stay in the message. */
  private static final class WrongValues extends AssertionError {
    private static final long serialVersionUID = 1;

    WrongValues(String message) {
      super(message);
    }
  }
}
