package dev.polyhedra.core.sets;

import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.relation.Closure;
import dev.polyhedra.core.relation.Gist;
import dev.polyhedra.core.relation.Products;
import dev.polyhedra.core.relation.Products.Part;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Shapes;
import dev.polyhedra.core.relation.Space;
import dev.polyhedra.core.relation.Subtraction;
import dev.polyhedra.core.relation.Union;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * What {@link IntegerMap} and {@link UnionMap} have in common: they relate inputs to outputs.
 * Below, capital letters stand for tuples.
 *
 * @param <M> the class itself
 * @param <S> the class of its domains and ranges
 */
public abstract sealed class PresburgerMap<M extends PresburgerMap<M, S>, S extends Presburger<S>>
    extends Presburger<M> permits IntegerMap, UnionMap {
  PresburgerMap(Relation relation) {
    super(relation);
  }

  PresburgerMap(Union union) {
    super(union);
  }

  /** Returns sets of the matching class. */
  abstract S sets(List<Relation> relations);

  private static boolean isSquare(Space space) {
    return space.domain().equals(space.range());
  }

  private static Relation inputs(Relation map, Presburger<?> sets) {
    return sets.part(Tuple.NONE, map.space().domain());
  }

  private static Relation outputs(Relation map, Presburger<?> sets) {
    return sets.part(Tuple.NONE, map.space().range());
  }

  private static Relation withInputs(Relation map, Presburger<?> sets) {
    return Relation.universe(map.space()).intersectDomain(inputs(map, sets));
  }

  private static Relation withOutputs(Relation map, Presburger<?> sets) {
    return Relation.universe(map.space()).intersectRange(outputs(map, sets));
  }

  /** Returns whether no input has two outputs. */
  public final boolean isSingleValued() {
    return with(reverse().through(this)).isIdentity();
  }

  /** Returns whether no output has two inputs. */
  public final boolean isInjective() {
    return reverse().isSingleValued();
  }

  /** Returns whether the map is single-valued and injective. */
  public final boolean isBijective() {
    return isSingleValued() && isInjective();
  }

  /** Returns whether each output is its input. */
  public final boolean isIdentity() {
    for (Relation map : members()) {
      if (isSquare(map.space())
          ? !Subtraction.isSubset(map, IntegerMap.identity(map.space().domain()).relation)
          : !map.isEmpty()) {
        return false;
      }
    }
    return true;
  }

  /** Returns the inputs that have an output. */
  public final S domain() {
    return sets(each(space -> true, Relation::domain));
  }

  /** Returns the outputs that have an input. */
  public final S range() {
    return sets(each(space -> true, Relation::range));
  }

  /** Returns the differences of output less input, where the two have the same tuple. */
  public final S deltas() {
    return sets(each(PresburgerMap::isSquare, Shapes::deltas));
  }

  /** Returns the map with inputs and outputs exchanged. */
  public final M reverse() {
    return each(Relation::reverse);
  }

  /** Returns the map that goes through this one and then through the next. */
  public final M apply(M next) {
    return with(through(next));
  }

  /** Sends the inputs through a map: {@code A -> B} and {@code A -> C} give {@code C -> B}. */
  public final M applyDomain(M map) {
    return with(map.reverse().through(this));
  }

  /** Returns the pairs whose input is in a set. */
  public final M intersectDomain(S set) {
    return each(map -> map.intersectDomain(inputs(map, set)));
  }

  /** Returns the pairs whose output is in a set. */
  public final M intersectRange(S set) {
    return each(map -> map.intersectRange(outputs(map, set)));
  }

  /** Returns the pairs whose input is not in a set. */
  public final M subtractDomain(S set) {
    return each(map -> Subtraction.subtract(map, withInputs(map, set)));
  }

  /** Returns the pairs whose output is not in a set. */
  public final M subtractRange(S set) {
    return each(map -> Subtraction.subtract(map, withOutputs(map, set)));
  }

  /** Returns a simpler map with the same pairs for the inputs in a set. */
  public final M gistDomain(S context) {
    return each(map -> Gist.of(map, withInputs(map, context)));
  }

  /** Returns a simpler map with the same pairs for the outputs in a set. */
  public final M gistRange(S context) {
    return each(map -> Gist.of(map, withOutputs(map, context)));
  }

  /**
   * Relates each input to those inputs of the other that have a lexicographically later output. For
   * a schedule and itself, this is the order of execution.
   */
  public final M lexLess(M other) {
    return order(other, false);
  }

  /** As {@link #lexLess}, and also relates inputs that have an equal output. */
  public final M lexLessOrEqual(M other) {
    return order(other, true);
  }

  private M order(M other, boolean orEqual) {
    return with(
        pairs(
            other,
            (a, b) -> a.range().equals(b.range()),
            (a, b) -> Products.lexLess(a, b, orEqual)));
  }

  /** Turns {@code A -> B} into the set {@code [A -> B]}. */
  public final S wrap() {
    return sets(each(space -> true, Products::wrap));
  }

  /** Turns {@code A -> B} into {@code [A -> B] -> A}. */
  public final M domainMap() {
    return each(map -> Products.projection(Products.wrap(map), Part.FIRST));
  }

  /** Turns {@code A -> B} into {@code [A -> B] -> B}. */
  public final M rangeMap() {
    return each(map -> Products.projection(Products.wrap(map), Part.SECOND));
  }

  /** Returns the map from each pair, wrapped, to its output less its input. */
  public final M deltasMap() {
    return with(each(PresburgerMap::isSquare, Products::deltasMap));
  }

  /** Turns {@code [A -> B] -> C} into {@code A -> [B -> C]}. */
  public final M curry() {
    return with(each(space -> space.domain().isWrapped(), Products::curry));
  }

  /** Turns {@code A -> [B -> C]} into {@code [A -> B] -> C}. */
  public final M uncurry() {
    return with(each(space -> space.range().isWrapped(), Products::uncurry));
  }

  /** Turns {@code [A -> B] -> [C -> D]} into {@code [A -> C] -> [B -> D]}. */
  public final M zip() {
    return with(each(s -> s.domain().isWrapped() && s.range().isWrapped(), Products::zip));
  }

  /** Turns {@code A -> C} and {@code B -> C} into {@code [A -> B] -> C}. */
  public final M domainProduct(M other) {
    return with(
        pairs(
            other,
            (a, b) -> a.range().equals(b.range()),
            (a, b) -> Products.product(a, b, true, false)));
  }

  /** Turns {@code A -> B} and {@code A -> C} into {@code A -> [B -> C]}. */
  public final M rangeProduct(M other) {
    return with(
        pairs(
            other,
            (a, b) -> a.domain().equals(b.domain()),
            (a, b) -> Products.product(a, b, false, true)));
  }

  /** As {@link #rangeProduct}, with the outputs in one flat tuple without a name. */
  public final M flatRangeProduct(M other) {
    return with(pairs(other, (a, b) -> a.domain().equals(b.domain()), Products::flatRangeProduct));
  }

  /** Turns {@code [A -> B] -> [C -> D]} into {@code A -> C}. */
  public final M factorDomain() {
    return factor(Part.FIRST, Part.FIRST);
  }

  /** Turns {@code [A -> B] -> [C -> D]} into {@code B -> D}. */
  public final M factorRange() {
    return factor(Part.SECOND, Part.SECOND);
  }

  /** Turns {@code [A -> B] -> C} into {@code A -> C}. */
  public final M domainFactorDomain() {
    return factor(Part.FIRST, Part.WHOLE);
  }

  /** Turns {@code [A -> B] -> C} into {@code B -> C}. */
  public final M domainFactorRange() {
    return factor(Part.SECOND, Part.WHOLE);
  }

  /** Turns {@code A -> [B -> C]} into {@code A -> B}. */
  public final M rangeFactorDomain() {
    return factor(Part.WHOLE, Part.FIRST);
  }

  /** Turns {@code A -> [B -> C]} into {@code A -> C}. */
  public final M rangeFactorRange() {
    return factor(Part.WHOLE, Part.SECOND);
  }

  private M factor(Part inputs, Part outputs) {
    return with(
        each(
            space -> inputs.isIn(space.domain()) && outputs.isIn(space.range()),
            map -> Products.factor(map, inputs, outputs)));
  }

  /** Returns the pairs that are joined by a path of one step or more. */
  public final Approximation<M> transitiveClosure() {
    return paths(Closure::transitive, space -> space);
  }

  /** Returns {@code [k] -> [x -> y]}, where {@code k >= 1} steps lead from x to y. */
  public final Approximation<M> power() {
    return paths(
        Closure::power, s -> s.with(Tuple.anonymous(1), Tuple.wrap(s.domain(), s.range())));
  }

  /** Returns {@code y -> [k]}, where a path of {@code k >= 1} steps ends at y. */
  public final Approximation<M> pathLengths() {
    return paths(Closure::pathLengths, space -> space.with(space.range(), Tuple.anonymous(1)));
  }

  /** The result for a map in one space has the given space, even if it has no pairs. */
  private Approximation<M> paths(Function<Union, Closure> algorithm, UnaryOperator<Space> result) {
    if (isUnion()) {
      Closure closure = algorithm.apply(new Union(members()));
      return new Approximation<>(with(List.copyOf(closure.pairs().members())), closure.exact());
    }
    Space space = only().space();
    if (!isSquare(space)) {
      throw new SpaceMismatchException("a step of " + space + " cannot be repeated");
    }
    Closure closure = algorithm.apply(new Union(members()));
    Space target = result.apply(space);
    Relation pairs = closure.pairs().in(target.domain(), target.range());
    return new Approximation<>(with(List.of(pairs)), closure.exact());
  }

  /**
   * Returns the pairs that are joined by just so many steps, exactly. Negative steps go backwards.
   *
   * @throws IllegalArgumentException if there are 0 steps, for which no domain is implied
   */
  public final M power(long steps) {
    if (steps == 0) {
      throw new IllegalArgumentException("a power needs at least one step");
    }
    M step = steps < 0 ? reverse() : copy();
    if (steps == 1 || steps == -1) {
      return step;
    }
    M half = power(steps / 2);
    for (Relation map : half.members()) {
      Meter.current().spend(Shapes.cost(map)); // each squaring may double the numbers' lengths
    }
    M even = half.apply(half).coalesce();
    return steps % 2 == 0 ? even : even.apply(step).coalesce();
  }

  /**
   * Returns a single-valued map as a function.
   *
   * @throws IllegalArgumentException if an input has two outputs
   */
  public final PiecewiseAffine toFunction() {
    if (!isSingleValued()) {
      throw new IllegalArgumentException("the map is no function: an input has two outputs");
    }
    return lexMinFunction();
  }
}
