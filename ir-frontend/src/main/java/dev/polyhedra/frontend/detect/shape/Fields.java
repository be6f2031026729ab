package dev.polyhedra.frontend.detect.shape;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.detect.candidate.Reference;
import dev.polyhedra.frontend.detect.value.Formula;
import dev.polyhedra.frontend.detect.value.Polynomial;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Shows that two arrays with one base are apart, as two members of an array of structures are: if
 * all strides are multiples of a structure's size, only the places within one structure count.
 */
public final class Fields {
  /** Stands for the size of a structure that is not in an array. */
  private static final BigInteger UNREPEATED = BigInteger.ONE.shiftLeft(40);

  private Fields() {}

  /**
   * Returns the parameters for which two sets of references may meet, or null if their places
   * within a structure do not tell.
   */
  public static @Nullable IntegerSet collisions(List<Reference> first, List<Reference> second) {
    List<Reference> all = new ArrayList<>(first);
    all.addAll(second);
    long distance = Math.abs(first.get(0).base().member() - second.get(0).base().member());
    IntegerSet best = null;
    for (BigInteger size : sizes(all)) {
      if (size.compareTo(BigInteger.valueOf(distance)) <= 0) {
        continue;
      }
      IntegerSet these = places(first, size);
      IntegerSet those = places(second, size);
      if (these == null || those == null) {
        continue;
      }
      IntegerSet collisions = these.intersect(those).parameterSet();
      if (collisions.isEmpty()) {
        return IntegerSet.empty(Tuple.NONE);
      }
      if (!size.equals(UNREPEATED)
          && !these.parameterSet().intersect(those.parameterSet()).isSubset(collisions)) {
        best = collisions;
      }
    }
    return best;
  }

  /** Returns the coefficients that might be the size of a structure, in ascending order. */
  private static Set<BigInteger> sizes(List<Reference> references) {
    Set<BigInteger> sizes = new TreeSet<>(List.of(UNREPEATED));
    BigInteger common = BigInteger.ZERO;
    for (Reference reference : references) {
      for (Polynomial.Term term : reference.address().value().terms()) {
        if (!term.atoms().isEmpty()) {
          common = common.gcd(term.coefficient());
          sizes.add(term.coefficient().abs());
        }
      }
    }
    sizes.add(common);
    return sizes;
  }

  /** Returns the accessed bytes modulo a size, or null if that is not affine. */
  private static @Nullable IntegerSet places(List<Reference> references, BigInteger size) {
    IntegerSet places = IntegerSet.empty(Tuple.anonymous(1));
    for (Reference reference : references) {
      List<Polynomial.Term> within = new ArrayList<>();
      for (Polynomial.Term term : reference.address().value().terms()) {
        if (term.coefficient().mod(size).signum() != 0) {
          within.add(term);
        }
      }
      Polynomial place = Polynomial.of(within);
      if (!place.isAffine()) {
        return null;
      }
      int depth = place.isConstant() ? 0 : reference.scope().depth();
      Formula instances = place.isConstant() ? Formula.TRUE : reference.scope().domain();
      Affine part = Affine.dimension(depth);
      Formula bytes =
          instances
              .and(Constraint.nonNegative(part))
              .and(part.lessThan(Affine.constant(reference.element().bytes())));
      places =
          places.union(bytes.image(depth + 1, List.of(place.linear().plus(part).modulo(size))));
    }
    return places.coalesce();
  }
}
