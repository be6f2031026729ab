package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.loops.facts.Affines;
import dev.polyhedra.core.loops.facts.Inequality;
import dev.polyhedra.core.loops.facts.Remainders;
import java.math.BigInteger;
import java.util.List;

/** The values {@code offset + k * step} for all integers {@code k}: those that a loop may take. */
record Progression(BigInteger step, Affine offset) {
  static final Progression INTEGERS = new Progression(BigInteger.ONE, Affine.ZERO);

  /** Returns the sparsest progression that plainly has the values of all the spans. */
  static Progression covering(List<Span> spans, Scope scope) {
    Remainders remainders = new Remainders(scope.facts());
    Affine offset = spans.get(0).offset();
    BigInteger step = BigInteger.ZERO;
    for (Span span : spans) {
      step = step.gcd(span.stride());
    }
    for (Span span : spans) {
      Affine difference = span.offset().minus(offset);
      if (step.compareTo(BigInteger.ONE) > 0) {
        difference = remainders.residue(difference, step);
      }
      step = step.gcd(Affines.content(difference)).gcd(difference.constantTerm());
    }
    return step.compareTo(BigInteger.ONE) <= 0
        ? INTEGERS
        : new Progression(step, remainders.residue(offset, step));
  }

  /** Returns the condition that a counter is on the progression. */
  Inequality contains(Atom counter) {
    return Inequality.divisible(Affine.of(counter).minus(offset), step);
  }

  /** Moves a bound on the counter inwards, as far as it can go without losing a value. */
  Inequality tighten(Inequality bound, Atom counter) {
    Affine value = Affine.of(counter);
    Inequality onSteps = bound.substitute(counter, offset.plus(value.times(step)));
    Affine term = value.minus(offset).times(onSteps.coefficient(counter));
    return Inequality.of(onSteps.without(counter).times(step).plus(term));
  }

  /** Returns the least value on the progression that satisfies a lower bound on the counter. */
  Affine first(Inequality bound, Atom counter) {
    // With counter = offset + k * step, the bound reads (factor * step) * k + slack >= 0.
    BigInteger factor = bound.coefficient(counter);
    Affine slack = bound.without(counter).plus(offset.times(factor));
    BigInteger divisor = factor.multiply(step);
    Affine k = slack.negate().ceilDivide(divisor);
    return offset.plus(k.times(step));
  }
}
