package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns "this unknown function is nowhere negative on these pairs" into linear conditions on the
 * function's coefficients, by the affine form of Farkas' lemma.
 *
 * <p>For <code>{ S[i] -> T[i + 1] : i >= 0 }</code> and the function {@code c + a*x + b*y} of a
 * pair {@code x -> y}, they are {@code c + b >= 0}, from the first pair, and {@code a + b >= 0},
 * from the direction in which the pairs go on.
 */
final class Farkas {
  /**
   * Says that a weighted sum of the function's coefficients is zero, or not negative. The weights
   * are for the constant, the parameters, the source's dimensions and the target's, in that order.
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared, never changed
  record Condition(long[] weights, boolean isEquality) {}

  private Farkas() {}

  /**
   * Returns the conditions for functions of the dimensions and of the given parameters. The other
   * parameters are projected out first, which takes most upper bounds and so most conditions away.
   *
   * @param forAnySize whether {@link LargeConstants} are to stay out of the conditions
   * @throws ArithmeticException if a weight needs more than 64 bits
   */
  static List<Condition> conditions(IntegerMap pairs, List<String> parameters, boolean forAnySize) {
    IntegerSet exact = withIntegerEqualities(pairs.wrap());
    IntegerSet general = forAnySize ? LargeConstants.toParameters(exact) : exact;
    List<String> others = new ArrayList<>(general.parameters());
    others.removeAll(parameters);
    IntegerSet points = general.projectOutParameters(others);
    List<Condition> conditions = new ArrayList<>();
    for (Constraint constraint : points.nonNegativeForms(parameters)) {
      long[] weights = new long[1 + parameters.size() + points.dimensions()];
      for (int k = 0; k < weights.length; k++) {
        weights[k] = constraint.expression().coefficient(k).longValueExact();
      }
      conditions.add(new Condition(weights, constraint.isEquality()));
    }
    return List.copyOf(conditions);
  }

  /**
   * Farkas' lemma sees rational points too. In a flattened array, {@code 100i + j = 100k + l} has
   * many of them, though between rows of 100 it means {@code i = k and j = l}.
   */
  private static IntegerSet withIntegerEqualities(IntegerSet points) {
    for (List<Constraint> piece : points.constraints()) {
      for (Constraint constraint : piece) {
        for (Atom atom : constraint.expression().atoms()) {
          if (constraint.expression().coefficient(atom).abs().compareTo(BigInteger.TWO) > 0) {
            return points.intersect(points.affineHull()).removeRedundancies();
          }
        }
      }
    }
    return points;
  }
}
