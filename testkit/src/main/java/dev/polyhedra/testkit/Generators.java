package dev.polyhedra.testkit;

import net.jqwik.api.Arbitrary;

/**
 * Generators for jqwik. They shrink by structure: a failing sample loses pieces, constraints,
 * statements, loops, reads and terms for as long as it still fails.
 *
 * <p>A {@code @ForAll} parameter of a sample type needs no provider. It gets sets of two
 * dimensions, maps from one to one, {@link #programs}, or legal and illegal schedules.
 */
public final class Generators {
  private static final int MAX_DIMENSIONS = Linear.NAMES.size() - 1;

  private Generators() {}

  /**
   * {@return bounded sets}
   *
   * @param dimensions from 0 to 4
   * @throws IllegalArgumentException for any other number
   */
  public static Arbitrary<SetSample> sets(int dimensions) {
    return formulas(dimensions).map(SetSample::new);
  }

  /**
   * {@return bounded maps}
   *
   * @param inputs the dimensions of the domain
   * @param outputs those of the range
   * @throws IllegalArgumentException if either is negative, or they sum to more than 4
   */
  public static Arbitrary<MapSample> maps(int inputs, int outputs) {
    require("inputs", inputs, 0, MAX_DIMENSIONS);
    require("outputs", outputs, 0, MAX_DIMENSIONS);
    return formulas(inputs + outputs).map(formula -> new MapSample(formula, inputs));
  }

  /**
   * {@return programs of up to four statements in imperfect nests, up to three deep} They have
   * triangular and downward loops, conditions, strides, stencils and reductions.
   */
  public static Arbitrary<ProgramSample> programs() {
    return nests(0);
  }

  /**
   * {@return programs that are one nest, with all statements in its innermost loop} They keep that
   * shape as they shrink.
   *
   * @param depth from 1 to 3
   * @throws IllegalArgumentException for any other depth
   */
  public static Arbitrary<ProgramSample> perfectNests(int depth) {
    require("the depth", depth, 1, RandomNests.MAX_DEPTH);
    return nests(depth);
  }

  /** {@return programs, each with a new order that respects its dependences} */
  public static Arbitrary<ScheduleSample> legalSchedules() {
    return schedules(true);
  }

  /** {@return programs, each with an order that breaks a dependence, also after shrinking} */
  public static Arbitrary<ScheduleSample> illegalSchedules() {
    return schedules(false);
  }

  private static Arbitrary<Formula> formulas(int dimensions) {
    require("the number of dimensions", dimensions, 0, MAX_DIMENSIONS);
    return Shrinking.arbitrary(random -> Formula.random(random, dimensions + 1));
  }

  private static Arbitrary<ProgramSample> nests(int perfectDepth) {
    return Shrinking.arbitrary(random -> RandomNests.draw(random, perfectDepth))
        .map(ProgramSample::new);
  }

  private static Arbitrary<ScheduleSample> schedules(boolean legal) {
    return Shrinking.arbitrary(random -> Reordering.draw(random, legal)).map(ScheduleSample::new);
  }

  private static void require(String what, int value, int least, int most) {
    if (value < least || value > most) {
      throw new IllegalArgumentException(
          what + " must be from " + least + " to " + most + ", not " + value);
    }
  }
}
