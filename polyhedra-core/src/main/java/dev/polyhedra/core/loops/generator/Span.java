package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.loops.facts.Conjunction;
import dev.polyhedra.core.loops.facts.Inequality;
import dev.polyhedra.core.loops.facts.Remainders;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A piece as one loop sees it.
 *
 * @param piece the instances that run in the iteration that the counter names
 * @param shadow direct inequalities that hold wherever there are such instances; the counter is in
 *     none of their floors
 * @param stride with the offset: the counter is {@code offset} plus a multiple of this
 * @param phase pieces of a lower phase run first within an iteration
 */
record Span(Piece piece, Conjunction shadow, BigInteger stride, Affine offset, BigInteger phase) {
  /** Returns the span along the scope's counter, which is the time less the phase, unless empty. */
  static @Nullable Span of(Piece.Timed timed, BigInteger phase, Scope scope) {
    Atom counter = scope.counter();
    Affine delay = Affine.constant(phase);
    Piece piece = timed.at(Affine.of(counter).plus(delay));
    Conjunction shadow = shadow(piece, scope);
    if (shadow == null) {
      return null;
    }
    Affine offset = timed.offset().minus(delay);
    if (timed.stride().compareTo(BigInteger.ONE) > 0) {
      offset = new Remainders(scope.facts()).residue(offset, timed.stride());
      Progression progression = new Progression(timed.stride(), offset);
      for (Inequality bound : shadow.inequalities()) {
        shadow =
            bound.sign(counter) == 0 ? shadow : shadow.and(progression.tighten(bound, counter));
      }
    }
    return new Span(piece, shadow, timed.stride(), offset, phase);
  }

  /**
   * Returns the shadow of a piece that involves the scope's counter, unless the piece is empty.
   *
   * @throws UnboundedException if the counter lacks a bound that the scope requires
   */
  static @Nullable Conjunction shadow(Piece piece, Scope scope) {
    Atom counter = scope.counter();
    List<Inequality> linear = new ArrayList<>();
    for (Inequality inequality : piece.constraints().inequalities()) {
      if (!inequality.hasInFloor(counter)) {
        linear.add(inequality);
      }
    }
    Conjunction shadow = Conjunction.of(linear).shadow(scope.facts());
    if (scope.facts().and(shadow).isContradictory()) {
      return null;
    }
    boolean lacksEnd = !scope.allowsEndless() && shadow.bounds(counter, -1).isEmpty();
    if (shadow.bounds(counter, 1).isEmpty() || lacksEnd) {
      if (scope.facts().and(piece.constraints()).isEmpty()) {
        return null;
      }
      throw new UnboundedException(
          "the instances of "
              + piece.statement().name()
              + (lacksEnd ? " are unbounded" : " have no first one"));
    }
    return shadow;
  }

  /** Returns the part where a direct inequality holds. */
  Span and(Inequality inequality) {
    return new Span(piece.and(inequality), shadow.and(inequality), stride, offset, phase);
  }

  /** Returns the span with a value in the place of the counter. */
  Span substitute(Atom counter, Affine value) {
    return new Span(
        piece.substitute(counter, value), shadow.substitute(counter, value), stride, offset, phase);
  }

  /**
   * Returns the piece's direct constraints that bound the counter from below (side 1) or from above
   * (side -1), or that do not involve it (side 0).
   */
  List<Inequality> direct(Atom counter, int side) {
    List<Inequality> direct = new ArrayList<>();
    for (Inequality inequality : piece.constraints().bounds(counter, side)) {
      if (inequality.isDirect() && !inequality.hasInFloor(counter)) {
        direct.add(inequality);
      }
    }
    return direct;
  }

  boolean isEmpty(Scope scope) {
    return piece.constraints().isPlainlyFalse() || scope.facts().and(shadow).isContradictory();
  }

  /** Returns whether a loop over all the spans would have no upper bound. */
  static boolean anyEndless(List<Span> spans, Scope scope) {
    for (int i = 0; scope.allowsEndless() && i < spans.size(); i++) {
      if (spans.get(i).shadow.bounds(scope.counter(), -1).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  boolean implies(Inequality claim, Scope scope) {
    return scope.facts().and(shadow).implies(claim);
  }

  /** Returns whether the claim holds wherever any of the spans has instances. */
  static boolean allImply(List<Span> spans, Inequality claim, Scope scope) {
    for (Span span : spans) {
      if (!span.implies(claim, scope)) {
        return false;
      }
    }
    return true;
  }
}
