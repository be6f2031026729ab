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
import dev.polyhedra.core.relation.Coalescer;
import dev.polyhedra.core.relation.Decoder;
import dev.polyhedra.core.relation.Gist;
import dev.polyhedra.core.relation.Lexicographic;
import dev.polyhedra.core.relation.Points;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Shapes;
import dev.polyhedra.core.relation.Space;
import dev.polyhedra.core.relation.Subtraction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * An immutable set of pairs of integer points, such as {@code [n] -> { S[i] -> A[i + 1] : 0 <= i <
 * n }}.
 *
 * <p>In a constraint, the dimensions are the inputs and then the outputs. What {@link IntegerSet}
 * says of parameters and tuples holds here too.
 */
public final class IntegerMap {
  final Relation relation;

  IntegerMap(Relation relation) {
    this.relation = relation;
  }

  private static Space space(Tuple domain, Tuple range) {
    if (domain.isNone() || range.isNone()) {
      throw new SpaceMismatchException("a map needs two tuples");
    }
    return new Space(List.of(), domain, range);
  }

  /**
   * Reads a map in isl's notation.
   *
   * @throws NotationException if the text is not one map
   */
  public static IntegerMap parse(String text) {
    return new IntegerMap(Parser.parseOne(text, true));
  }

  /** Returns all pairs of two tuples. */
  public static IntegerMap universe(Tuple domain, Tuple range) {
    return new IntegerMap(Relation.universe(space(domain, range)));
  }

  /** Returns the map without pairs. */
  public static IntegerMap empty(Tuple domain, Tuple range) {
    return new IntegerMap(Relation.empty(space(domain, range)));
  }

  /** Returns the pairs that meet all the constraints. */
  public static IntegerMap of(Tuple domain, Tuple range, List<Constraint> constraints) {
    return new IntegerMap(Relation.of(space(domain, range), constraints));
  }

  /** Returns the map whose outputs are the given expressions in its inputs. */
  public static IntegerMap function(Tuple domain, Tuple range, List<Affine> values) {
    if (values.size() != range.size()) {
      throw new SpaceMismatchException(values.size() + " values do not fit " + range);
    }
    return new IntegerMap(Lexicographic.graph(space(domain, range), values));
  }

  /** Returns the map from each point to itself. */
  public static IntegerMap identity(Tuple tuple) {
    return function(tuple, tuple, dimensions(0, tuple.size()));
  }

  /** Returns the map from each point to those that come lexicographically after it. */
  public static IntegerMap lexLess(Tuple tuple) {
    int size = tuple.size();
    return new IntegerMap(
        Lexicographic.before(
            space(tuple, tuple), dimensions(0, size), dimensions(size, size), false));
  }

  private static List<Affine> dimensions(int first, int count) {
    List<Affine> dimensions = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      dimensions.add(Affine.dimension(first + i));
    }
    return dimensions;
  }

  /** Returns the map from each point of one set to each point of another. */
  public static IntegerMap product(IntegerSet domain, IntegerSet range) {
    return universe(domain.tuple(), range.tuple()).intersectDomain(domain).intersectRange(range);
  }

  /** Returns the tuple of the inputs. */
  public Tuple domainTuple() {
    return relation.space().domain();
  }

  /** Returns the tuple of the outputs. */
  public Tuple rangeTuple() {
    return relation.space().range();
  }

  /** Returns whether no input has two outputs. */
  public boolean isSingleValued() {
    return reverse().apply(this).isSubset(identity(rangeTuple()));
  }

  /** Returns whether no output has two inputs. */
  public boolean isInjective() {
    return reverse().isSingleValued();
  }

  /** Returns the common pairs. */
  public IntegerMap intersect(IntegerMap other) {
    return new IntegerMap(relation.intersect(other.relation));
  }

  /** Returns the pairs whose input is in a set. */
  public IntegerMap intersectDomain(IntegerSet set) {
    return new IntegerMap(relation.intersectDomain(set.relation));
  }

  /** Returns the pairs whose output is in a set. */
  public IntegerMap intersectRange(IntegerSet set) {
    return new IntegerMap(relation.intersectRange(set.relation));
  }

  /** Returns the pairs for the values in a parameter set. */
  public IntegerMap intersectParameters(IntegerSet parameterSet) {
    return new IntegerMap(relation.intersect(parameterSet.relation));
  }

  /** Returns the map with inputs and outputs exchanged. */
  public IntegerMap reverse() {
    return new IntegerMap(relation.reverse());
  }

  /** Returns the map that goes through this one and then through the next. */
  public IntegerMap apply(IntegerMap next) {
    return new IntegerMap(relation.apply(next.relation));
  }

  /** Returns the inputs that have an output. */
  public IntegerSet domain() {
    return new IntegerSet(relation.domain());
  }

  /** Returns the outputs that have an input. */
  public IntegerSet range() {
    return new IntegerSet(relation.range());
  }

  /** Returns the differences of output less input. The two tuples must be equal. */
  public IntegerSet deltas() {
    return new IntegerSet(Shapes.deltas(relation));
  }

  /** Returns the pairs as the points of a wrapped tuple. */
  public IntegerSet wrap() {
    return new IntegerSet(
        relation.in(relation.space().with(Tuple.NONE, Tuple.wrap(domainTuple(), rangeTuple()))));
  }

  /** Returns the same coordinates in other tuples, of as many dimensions in all. */
  public IntegerMap withTuples(Tuple domain, Tuple range) {
    return new IntegerMap(
        relation.in(space(domain, range).including(relation.space().parameters())));
  }

  /**
   * Keeps the lexicographically least output of each input.
   *
   * @throws UnboundedException if there is none
   */
  public IntegerMap lexMin() {
    return new IntegerMap(Lexicographic.MIN.of(relation));
  }

  /**
   * Keeps the lexicographically greatest output of each input.
   *
   * @throws UnboundedException if there is none
   */
  public IntegerMap lexMax() {
    return new IntegerMap(Lexicographic.MAX.of(relation));
  }

  /** Returns {@link #lexMin} as a function, on disjoint domains. */
  public List<AffinePiece> lexMinPieces() {
    return optima(Lexicographic.MIN);
  }

  /** Returns {@link #lexMax} as a function, on disjoint domains. */
  public List<AffinePiece> lexMaxPieces() {
    return optima(Lexicographic.MAX);
  }

  private List<AffinePiece> optima(Lexicographic order) {
    List<AffinePiece> pieces = new ArrayList<>();
    for (Lexicographic.Optimum optimum : order.optima(relation)) {
      pieces.add(new AffinePiece(new IntegerSet(optimum.domain()), optimum.values()));
    }
    return pieces;
  }

  /** Returns a simpler map with the same pairs within a context. */
  public IntegerMap gist(IntegerMap context) {
    return new IntegerMap(Gist.of(relation, context.relation));
  }

  /** Returns the names of the parameters. */
  public List<String> parameters() {
    return List.copyOf(relation.space().parameters());
  }

  /** Returns whether there is no pair, for any values of the parameters. */
  public boolean isEmpty() {
    return relation.isEmpty();
  }

  /** Returns whether emptiness is known without solving anything. False means not known. */
  public boolean isPlainlyEmpty() {
    return relation.pieces().isEmpty();
  }

  /** Returns whether every pair is in the other, for all values of the parameters. */
  public boolean isSubset(IntegerMap other) {
    return Subtraction.isSubset(relation, other.relation);
  }

  /** Returns whether the two have the same pairs. */
  public boolean isEqual(IntegerMap other) {
    return Subtraction.isEqual(relation, other.relation);
  }

  /** Returns the pairs that meet a constraint. */
  public IntegerMap where(Constraint constraint) {
    return where(List.of(constraint));
  }

  /** Returns the pairs that meet all the constraints. */
  public IntegerMap where(List<Constraint> constraints) {
    return new IntegerMap(relation.where(constraints));
  }

  /** Returns the pairs of either. */
  public IntegerMap union(IntegerMap other) {
    return new IntegerMap(relation.union(other.relation));
  }

  /** Returns the pairs that are not in the other. */
  public IntegerMap subtract(IntegerMap other) {
    return new IntegerMap(Subtraction.subtract(relation, other.relation));
  }

  /** Returns all other pairs of the space. */
  public IntegerMap complement() {
    return new IntegerMap(Subtraction.complement(relation));
  }

  /**
   * Returns the same pairs with no empty piece or redundant constraint, and implied equalities
   * stated.
   */
  public IntegerMap removeRedundancies() {
    return new IntegerMap(Coalescer.removeRedundancies(relation));
  }

  /** As {@link #removeRedundancies}, and also merges pieces whose union is convex. */
  public IntegerMap coalesce() {
    return new IntegerMap(Coalescer.coalesce(relation));
  }

  /** Returns one piece with the equalities, and some of the strides, that every pair meets. */
  public IntegerMap affineHull() {
    return new IntegerMap(AffineHull.of(relation));
  }

  /** Returns one pair, with the parameters fixed, or none if there is none. */
  public IntegerMap sample() {
    return new IntegerMap(Points.sample(relation));
  }

  /** Returns the number of convex pieces, which may overlap or be empty. */
  public int pieceCount() {
    return relation.pieces().size();
  }

  /** Returns the convex pieces. */
  public List<IntegerMap> pieces() {
    return of(relation.split());
  }

  static List<IntegerMap> of(Collection<Relation> relations) {
    List<IntegerMap> wrapped = new ArrayList<>();
    for (Relation relation : relations) {
      wrapped.add(new IntegerMap(relation));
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
