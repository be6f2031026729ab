package dev.polyhedra.core.sets;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.notation.Parser;
import dev.polyhedra.core.notation.Printer;
import dev.polyhedra.core.relation.AffineHull;
import dev.polyhedra.core.relation.Approximations;
import dev.polyhedra.core.relation.Coalescer;
import dev.polyhedra.core.relation.Decoder;
import dev.polyhedra.core.relation.Gist;
import dev.polyhedra.core.relation.Lexicographic;
import dev.polyhedra.core.relation.Points;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Shapes;
import dev.polyhedra.core.relation.Space;
import dev.polyhedra.core.relation.Subtraction;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * An immutable set of integer points in one {@link Tuple}, such as {@code [n] -> { S[i] : 0 <= i <
 * n and i mod 2 = 0 }}.
 *
 * <p>Parameters align by name, and come into being when a constraint names them. A <em>parameter
 * set</em> has the tuple {@link Tuple#NONE}. Operands in the wrong tuples raise a {@link
 * SpaceMismatchException}. To compare the points of two sets, use {@link #isEqual}.
 */
public final class IntegerSet {
  final Relation relation;

  IntegerSet(Relation relation) {
    this.relation = relation;
  }

  private static Space space(Tuple tuple) {
    return new Space(List.of(), Tuple.NONE, tuple);
  }

  /**
   * Reads a set in isl's notation.
   *
   * @throws NotationException if the text is not one set
   */
  public static IntegerSet parse(String text) {
    return new IntegerSet(Parser.parseOne(text, false));
  }

  /** Returns all points of a tuple. */
  public static IntegerSet universe(Tuple tuple) {
    return new IntegerSet(Relation.universe(space(tuple)));
  }

  /** Returns the set without points. */
  public static IntegerSet empty(Tuple tuple) {
    return new IntegerSet(Relation.empty(space(tuple)));
  }

  /** Returns the points of a tuple that meet all the constraints. */
  public static IntegerSet of(Tuple tuple, List<Constraint> constraints) {
    return new IntegerSet(Relation.of(space(tuple), constraints));
  }

  /** Returns the tuple. */
  public Tuple tuple() {
    return relation.space().range();
  }

  /** Returns the number of dimensions. */
  public int dimensions() {
    return tuple().size();
  }

  /** Returns whether the set has no constraints. False does not mean that it lacks a point. */
  public boolean isPlainlyUniverse() {
    return pieceCount() == 1 && relation.pieces().get(0).isUniverse();
  }

  /** Returns whether the two have no point in common. */
  public boolean isDisjoint(IntegerSet other) {
    return intersect(other).isEmpty();
  }

  /** Returns the common points. Either may be a parameter set. */
  public IntegerSet intersect(IntegerSet other) {
    return new IntegerSet(relation.intersect(other.relation));
  }

  /** Returns the points to which a map sends these. */
  public IntegerSet apply(IntegerMap map) {
    return new IntegerSet(relation.apply(map.relation));
  }

  /** Returns the points of a tuple at which the values make a point of this set. */
  public IntegerSet preimage(Tuple tuple, List<Affine> values) {
    return IntegerMap.function(tuple, tuple(), values).intersectRange(this).domain();
  }

  /** Removes dimensions, exactly. The resulting tuple is flat and has no name. */
  public IntegerSet projectOut(int first, int count) {
    return new IntegerSet(
        Shapes.splice(relation, first, count, 0, Shapes.splice(relation, first, count, 0)));
  }

  /** Lets dimensions take any value, exactly: the tuple stays. */
  public IntegerSet eliminate(int first, int count) {
    return new IntegerSet(Shapes.splice(relation, first, count, count, tuple()));
  }

  /** Returns a superset of {@link #eliminate}, found over the rationals, with no new floors. */
  public IntegerSet shadow(int first, int count) {
    return new IntegerSet(Approximations.shadow(relation, first, count));
  }

  /** Returns a superset, found over the rationals, without floors or existential variables. */
  public IntegerSet withoutFloors() {
    return new IntegerSet(Approximations.withoutLocals(relation));
  }

  /** Adds unconstrained dimensions. The resulting tuple is flat and has no name. */
  public IntegerSet insertDimensions(int position, int count) {
    return new IntegerSet(
        Shapes.splice(relation, position, 0, count, Shapes.splice(relation, position, 0, count)));
  }

  /** Returns the same points in another tuple of as many dimensions. */
  public IntegerSet withTuple(Tuple tuple) {
    return new IntegerSet(relation.in(relation.space().with(Tuple.NONE, tuple)));
  }

  /** Returns the values of the parameters for which the set has a point. */
  public IntegerSet parameterSet() {
    return new IntegerSet(relation.domain());
  }

  /** Returns the points that the set has for some values of the named parameters. */
  public IntegerSet projectOutParameters(Collection<String> names) {
    return new IntegerSet(Shapes.projectOutParameters(relation, names));
  }

  /** Equates dimensions with parameters, and removes them. The tuple is flat and has no name. */
  public IntegerSet dimensionsToParameters(int first, List<String> names) {
    return new IntegerSet(Shapes.dimensionsToParameters(relation, first, names));
  }

  /** Makes parameters into new dimensions. The tuple is flat and has no name. */
  public IntegerSet parametersToDimensions(List<String> names, int position) {
    return new IntegerSet(Shapes.parametersToDimensions(relation, names, position));
  }

  /** Gives a parameter a value, and removes it. */
  public IntegerSet fix(String parameter, long value) {
    return where(Affine.parameter(parameter).equalTo(Affine.constant(value)))
        .projectOutParameters(List.of(parameter));
  }

  /**
   * Returns the lexicographically least point, for each value of the parameters.
   *
   * @throws UnboundedException if there is none
   */
  public IntegerSet lexMin() {
    return new IntegerSet(Lexicographic.MIN.of(relation));
  }

  /**
   * Returns the lexicographically greatest point, for each value of the parameters.
   *
   * @throws UnboundedException if there is none
   */
  public IntegerSet lexMax() {
    return new IntegerSet(Lexicographic.MAX.of(relation));
  }

  /** Returns a simpler set with the same points within a context, which may be a parameter set. */
  public IntegerSet gist(IntegerSet context) {
    return new IntegerSet(Gist.of(relation, context.relation));
  }

  /** Returns a convex superset, made of the pieces' constraints, shifted until they hold on all. */
  public IntegerSet simpleHull() {
    return new IntegerSet(Approximations.simpleHull(relation));
  }

  /** Returns the same points in pieces that do not overlap. */
  public IntegerSet makeDisjoint() {
    return new IntegerSet(Subtraction.makeDisjoint(relation));
  }

  /** Returns the least value over all points and parameters, unless there is no such value. */
  public Optional<BigInteger> min(Affine objective) {
    Optional<BigInteger> negated = max(objective.negate());
    return negated.isEmpty() ? negated : Optional.of(negated.get().negate());
  }

  /** Returns the greatest value over all points and parameters, unless there is no such value. */
  public Optional<BigInteger> max(Affine objective) {
    return Points.maximum(relation, objective);
  }

  /**
   * Returns the conditions under which an affine form is not negative at any rational point of any
   * piece (Farkas' lemma). Their dimensions are the form's constant, its coefficients of the given
   * parameters, which include this set's, and those of this set's dimensions.
   */
  public List<Constraint> nonNegativeForms(List<String> parameters) {
    if (!parameters.containsAll(parameters())) {
      throw new SpaceMismatchException(parameters + " lacks one of " + parameters());
    }
    Relation aligned = relation.in(new Space(parameters, Tuple.NONE, tuple()));
    return Decoder.constraints(Approximations.nonNegativeForms(aligned));
  }

  /** Returns whether a point is in the set, for some values of the parameters. */
  public boolean contains(long... point) {
    List<Affine> values = new ArrayList<>();
    for (long coordinate : point) {
      values.add(Affine.constant(coordinate));
    }
    return !preimage(Tuple.anonymous(0), values).isEmpty();
  }

  /**
   * Returns the points that the set has for some values of the parameters, in lexicographic order.
   *
   * @throws UnboundedException if there are infinitely many
   */
  public List<List<Long>> points() {
    return Points.all(relation).stream().map(p -> Arrays.stream(p).boxed().toList()).toList();
  }

  /** Returns the map between the two parts of a wrapped tuple. */
  public IntegerMap unwrap() {
    if (!tuple().isWrapped()) {
      throw new SpaceMismatchException(tuple() + " does not wrap a pair");
    }
    return new IntegerMap(relation.in(relation.space().with(tuple().domain(), tuple().range())));
  }

  /** Returns the names of the parameters. */
  public List<String> parameters() {
    return List.copyOf(relation.space().parameters());
  }

  /** Returns whether there is no point, for any values of the parameters. */
  public boolean isEmpty() {
    return relation.isEmpty();
  }

  /** Returns whether emptiness is known without solving anything. False means not known. */
  public boolean isPlainlyEmpty() {
    return relation.pieces().isEmpty();
  }

  /** Returns whether every point is in the other, for all values of the parameters. */
  public boolean isSubset(IntegerSet other) {
    return Subtraction.isSubset(relation, other.relation);
  }

  /** Returns whether the two have the same points. */
  public boolean isEqual(IntegerSet other) {
    return Subtraction.isEqual(relation, other.relation);
  }

  /** Returns the points that meet a constraint. */
  public IntegerSet where(Constraint constraint) {
    return where(List.of(constraint));
  }

  /** Returns the points that meet all the constraints. */
  public IntegerSet where(List<Constraint> constraints) {
    return new IntegerSet(relation.where(constraints));
  }

  /** Returns the points of either. */
  public IntegerSet union(IntegerSet other) {
    return new IntegerSet(relation.union(other.relation));
  }

  /** Returns the points that are not in the other. */
  public IntegerSet subtract(IntegerSet other) {
    return new IntegerSet(Subtraction.subtract(relation, other.relation));
  }

  /** Returns all other points of the space. */
  public IntegerSet complement() {
    return new IntegerSet(Subtraction.complement(relation));
  }

  /**
   * Returns the same points with no empty piece or redundant constraint, and implied equalities
   * stated.
   */
  public IntegerSet removeRedundancies() {
    return new IntegerSet(Coalescer.removeRedundancies(relation));
  }

  /** As {@link #removeRedundancies}, and also merges pieces whose union is convex. */
  public IntegerSet coalesce() {
    return new IntegerSet(Coalescer.coalesce(relation));
  }

  /** Returns one piece with the equalities, and some of the strides, that every point meets. */
  public IntegerSet affineHull() {
    return new IntegerSet(AffineHull.of(relation));
  }

  /** Returns one point, with the parameters fixed, or none if there is none. */
  public IntegerSet sample() {
    return new IntegerSet(Points.sample(relation));
  }

  /** Returns the number of convex pieces, which may overlap or be empty. */
  public int pieceCount() {
    return relation.pieces().size();
  }

  /** Returns the convex pieces. */
  public List<IntegerSet> pieces() {
    return of(relation.split());
  }

  static List<IntegerSet> of(Collection<Relation> relations) {
    List<IntegerSet> wrapped = new ArrayList<>();
    for (Relation relation : relations) {
      wrapped.add(new IntegerSet(relation));
    }
    return wrapped;
  }

  /**
   * Returns a disjunction of conjunctions. Existential variables become floors, which may split
   * pieces.
   */
  public List<List<Constraint>> constraints() {
    return Decoder.constraints(relation);
  }

  /** Returns the text in isl's notation. */
  @Override
  public String toString() {
    return Printer.print(List.of(relation));
  }
}
