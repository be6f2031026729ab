package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.sets.IntegerSet;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Turns the large constants of a set into parameters: {@code 0 <= i <= 999 and j = 998} becomes
 * {@code 0 <= i <= N + 1 and j = N and N >= 8}.
 *
 * <p>For some values of those parameters the new set is the old one, so a loop that is legal for it
 * is legal. What is lost are loops that work only at this size, which shift or skew by it. What is
 * gained is that sizes stay out of the integer programs, where a factor of 999 gives vertices at
 * 1/999 that thousands of cuts do not get rid of.
 */
final class LargeConstants {
  private static final BigInteger LARGE = BigInteger.valueOf(16);

  /** How far a constant may lie from the size in terms of which it is written. */
  private static final int NEAR = 8;

  /** The sizes so far, and the sums of two: for each value, its expression. */
  private final Map<BigInteger, Affine> known = new LinkedHashMap<>();

  private final Map<BigInteger, Affine> sizes = new LinkedHashMap<>();
  private final List<Constraint> facts = new ArrayList<>();

  /** Takes the magnitudes in ascending order. */
  private LargeConstants(Set<BigInteger> magnitudes) {
    Affine previous = Affine.constant(NEAR);
    for (BigInteger magnitude : magnitudes) {
      if (express(magnitude).isConstant()) {
        Affine size = Affine.parameter("size " + sizes.size());
        facts.add(size.atLeast(previous));
        previous = size;
        sizes.put(magnitude, size);
        known.put(magnitude, size);
        for (Map.Entry<BigInteger, Affine> other : sizes.entrySet()) {
          known.putIfAbsent(magnitude.add(other.getKey()), size.plus(other.getValue()));
        }
      }
    }
  }

  /** Returns the set with new parameters for its large constants, if it has any. */
  static IntegerSet toParameters(IntegerSet set) {
    List<List<Constraint>> pieces = set.constraints();
    Set<BigInteger> magnitudes = new TreeSet<>();
    for (List<Constraint> piece : pieces) {
      for (Constraint constraint : piece) {
        BigInteger magnitude = constraint.expression().constantTerm().abs();
        if (magnitude.compareTo(LARGE) >= 0) {
          magnitudes.add(magnitude);
        }
      }
    }
    if (magnitudes.isEmpty()) {
      return set;
    }
    LargeConstants constants = new LargeConstants(magnitudes);
    IntegerSet general = IntegerSet.empty(set.tuple());
    for (List<Constraint> piece : pieces) {
      general = general.union(IntegerSet.of(set.tuple(), constants.rewrite(piece)));
    }
    return general;
  }

  private List<Constraint> rewrite(List<Constraint> constraints) {
    List<Constraint> rewritten = new ArrayList<>(facts);
    for (Constraint constraint : constraints) {
      BigInteger constant = constraint.expression().constantTerm();
      Affine terms = constraint.expression().minus(Affine.constant(constant));
      Affine general = terms.plus(express(constant.abs()).times(constant.signum()));
      rewritten.add(new Constraint(general, constraint.isEquality()));
    }
    return rewritten;
  }

  /** Returns a large number in terms of the sizes if it can, and else as it is. */
  private Affine express(BigInteger magnitude) {
    if (magnitude.compareTo(LARGE) >= 0) {
      for (Map.Entry<BigInteger, Affine> entry : known.entrySet()) {
        BigInteger offset = magnitude.subtract(entry.getKey());
        if (offset.abs().compareTo(BigInteger.valueOf(NEAR)) <= 0) {
          return entry.getValue().plus(Affine.constant(offset));
        }
      }
    }
    return Affine.constant(magnitude);
  }
}
