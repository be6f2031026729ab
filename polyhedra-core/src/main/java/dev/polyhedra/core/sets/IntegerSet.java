package dev.polyhedra.core.sets;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.notation.Parser;
import dev.polyhedra.core.relation.Approximations;
import dev.polyhedra.core.relation.Decoder;
import dev.polyhedra.core.relation.Duals;
import dev.polyhedra.core.relation.Points;
import dev.polyhedra.core.relation.Products;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Shapes;
import dev.polyhedra.core.relation.Space;
import dev.polyhedra.core.relation.Subtraction;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An immutable set of integer points in one {@link Tuple}, such as {@code [n] -> { S[i] : 0 <= i <
 * n and i mod 2 = 0 }}.
 *
 * <p>Parameters come into being when a constraint names them. A <em>parameter set</em>, such as
 * {@code [n] -> { : n > 0 }}, has the tuple {@link Tuple#NONE}.
 */
public final class IntegerSet extends Presburger<IntegerSet> {
  final Relation relation;

  IntegerSet(Relation relation) {
    super(relation);
    this.relation = relation;
  }

  @Override
  IntegerSet with(List<Relation> relations) {
    return new IntegerSet(relations.get(0));
  }

  Relation requireParameterSet() {
    if (!tuple().isNone()) {
      throw new SpaceMismatchException("expected a parameter set but found one in " + tuple());
    }
    return relation;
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

  /** Returns whether every point of the space is here, for all values of the parameters. */
  public boolean isUniverse() {
    return universe().isSubset(this);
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

  /** Adds unconstrained dimensions. The resulting tuple is flat and has no name. */
  public IntegerSet insertDimensions(int position, int count) {
    return new IntegerSet(
        Shapes.splice(relation, position, 0, count, Shapes.splice(relation, position, 0, count)));
  }

  /** Returns the same points in another tuple of as many dimensions. */
  public IntegerSet withTuple(Tuple tuple) {
    return new IntegerSet(relation.in(relation.space().with(Tuple.NONE, tuple)));
  }

  /** Equates dimensions with parameters, and removes them. The tuple is flat and has no name. */
  public IntegerSet dimensionsToParameters(int first, List<String> names) {
    return new IntegerSet(Shapes.dimensionsToParameters(relation, first, names));
  }

  /** Makes parameters into new dimensions. The tuple is flat and has no name. */
  public IntegerSet parametersToDimensions(List<String> names, int position) {
    return new IntegerSet(Shapes.parametersToDimensions(relation, names, position));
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
    return Decoder.constraints(Duals.rationalCoefficients(aligned));
  }

  /** Returns whether a point is in the set, for some values of the parameters. */
  public boolean contains(long... point) {
    List<Affine> values = new ArrayList<>();
    for (long coordinate : point) {
      values.add(Affine.constant(coordinate));
    }
    return !preimage(Tuple.anonymous(0), values).isEmpty();
  }

  /** Returns the points that meet a constraint. */
  public IntegerSet where(Constraint constraint) {
    return where(List.of(constraint));
  }

  /** Returns the points that meet all the constraints. */
  public IntegerSet where(List<Constraint> constraints) {
    return new IntegerSet(relation.where(constraints));
  }

  /** Returns all other points of the space. */
  public IntegerSet complement() {
    return new IntegerSet(Subtraction.complement(relation));
  }

  /**
   * Returns a disjunction of conjunctions. Existential variables become floors, which may split
   * pieces.
   */
  public List<List<Constraint>> constraints() {
    return Decoder.constraints(relation);
  }

  /**
   * Returns the vertices of the rational polyhedron of the constraints, as functions of the
   * parameters. The chambers are disjoint, and cover the parameters for which the set has a point.
   * A polyhedron that holds a line has none.
   *
   * @throws IllegalArgumentException if the set has several pieces, or has strides, floors or
   *     quantifiers
   */
  public List<Chamber> chambers() {
    return Chamber.of(relation);
  }

  /** Returns the map between the two parts of a wrapped tuple. */
  public IntegerMap unwrap() {
    return new IntegerMap(Products.unwrap(relation));
  }

  /** Returns the map from each of these points to itself. */
  public IntegerMap identity() {
    return IntegerMap.identity(tuple()).intersectDomain(this);
  }

  /** Returns the points at which a dimension has a value. */
  public IntegerSet fix(int dimension, long value) {
    return where(Affine.dimension(dimension).equalTo(Affine.constant(value)));
  }

  /**
   * Returns the least value over all points and all values of the parameters, or none if the set is
   * empty.
   *
   * @throws UnboundedException if the values fall without limit
   */
  public Optional<BigInteger> min(Affine objective) {
    return max(objective.negate()).map(BigInteger::negate);
  }

  /**
   * Returns the greatest value over all points and all values of the parameters, or none if the set
   * is empty.
   *
   * @throws UnboundedException if the values grow without limit
   */
  public Optional<BigInteger> max(Affine objective) {
    return Points.maximum(relation, objective);
  }

  /**
   * Returns the least value over all points, as a function of the parameters.
   *
   * @throws UnboundedException if the values fall without limit
   */
  public PiecewiseAffine parametricMin(Affine objective) {
    return values(objective).lexMinFunction();
  }

  /**
   * Returns the greatest value over all points, as a function of the parameters.
   *
   * @throws UnboundedException if the values grow without limit
   */
  public PiecewiseAffine parametricMax(Affine objective) {
    return values(objective).lexMaxFunction();
  }

  private IntegerSet values(Affine expression) {
    return new IntegerSet(
        Products.graph(relation, Tuple.anonymous(1), List.of(expression)).range());
  }

  /** Returns the value of an expression, if there are points and it is the same at all of them. */
  public Optional<BigInteger> fixedValue(Affine expression) {
    IntegerSet values = values(expression);
    values = values.projectOutParameters(values.parameters());
    IntegerSet one = values.sample();
    return values.isSubset(one) ? one.max(Affine.dimension(0)) : Optional.empty();
  }

  /**
   * Returns the greatest common divisor of the steps that a dimension takes while the parameters
   * and the earlier dimensions stay the same. It is 0 if those fix the dimension.
   */
  public BigInteger stride(int dimension) {
    return Points.stride(relation, dimension);
  }

  /** Returns whether a change in a dimension alone can take a point out of the set. */
  public boolean involves(int dimension) {
    return !eliminate(dimension, 1).isSubset(this);
  }

  /**
   * Returns the affine forms that are not negative at any point: the Farkas dual. Those of <code>
   * [n] -&gt; { [i] : ... }</code> are {@code coefficients[[c_cst, c_n] -> [c_i]]}.
   */
  public IntegerSet coefficients() {
    return new IntegerSet(Duals.coefficients(relation));
  }

  /**
   * Returns the points at which none of these forms is negative, the way back from {@link
   * #coefficients}.
   *
   * @throws SpaceMismatchException if the tuple is not that of a set of forms
   */
  public IntegerSet solutions() {
    return new IntegerSet(Duals.solutions(relation));
  }

  /**
   * Returns the vertices, rays and lines of the {@link #polyhedralHull}. For those of the integer
   * points, take the {@link #convexHull} first.
   */
  public VertexForm vertexForm() {
    return VertexForm.of(relation);
  }
}
