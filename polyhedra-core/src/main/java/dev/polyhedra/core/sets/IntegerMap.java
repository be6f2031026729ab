package dev.polyhedra.core.sets;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.notation.Parser;
import dev.polyhedra.core.relation.Decoder;
import dev.polyhedra.core.relation.Lexicographic;
import dev.polyhedra.core.relation.Products;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Space;
import dev.polyhedra.core.relation.Subtraction;
import java.util.List;

/**
 * An immutable set of pairs of integer points, such as {@code [n] -> { S[i] -> A[i + 1] : 0 <= i <
 * n }}.
 *
 * <p>In a constraint, the dimensions are the inputs and then the outputs. To add, remove or inspect
 * dimensions, work on the set that {@link #wrap} gives, or {@link #apply} a function.
 */
public final class IntegerMap extends PresburgerMap<IntegerMap, IntegerSet> {
  final Relation relation;

  IntegerMap(Relation relation) {
    super(relation);
    this.relation = relation;
  }

  @Override
  IntegerMap with(List<Relation> relations) {
    return new IntegerMap(relations.get(0));
  }

  @Override
  IntegerSet sets(List<Relation> relations) {
    return new IntegerSet(relations.get(0));
  }

  static void requireFit(Tuple range, List<Affine> values) {
    if (range.isNone() || values.size() != range.size()) {
      throw new SpaceMismatchException(values.size() + " values do not fit " + range);
    }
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
    requireFit(range, values);
    return new IntegerMap(Lexicographic.graph(space(domain, range), values));
  }

  /** Returns the map from each point to itself. */
  public static IntegerMap identity(Tuple tuple) {
    return function(tuple, tuple, Products.dimensions(0, tuple.size()));
  }

  /** Returns the map from each point to those that come lexicographically after it. */
  public static IntegerMap lexLess(Tuple tuple) {
    int size = tuple.size();
    return new IntegerMap(
        Lexicographic.before(
            space(tuple, tuple),
            Products.dimensions(0, size),
            Products.dimensions(size, size),
            false));
  }

  /** Returns the map from each point of one set to each point of another. */
  public static IntegerMap allPairs(IntegerSet domain, IntegerSet range) {
    return universe(domain.tuple(), range.tuple()).intersectDomain(domain).intersectRange(range);
  }

  /** Returns the map that adds any of the given offsets to a point. It undoes {@link #deltas}. */
  public static IntegerMap translation(IntegerSet offsets) {
    IntegerMap all = universe(offsets.tuple(), offsets.tuple());
    return all.deltasMap().intersectRange(offsets).domain().unwrap();
  }

  /** Returns the tuple of the inputs. */
  public Tuple domainTuple() {
    return relation.space().domain();
  }

  /** Returns the tuple of the outputs. */
  public Tuple rangeTuple() {
    return relation.space().range();
  }

  /** Returns whether every pair of the space is here, for all values of the parameters. */
  public boolean isUniverse() {
    return universe().isSubset(this);
  }

  /** Returns the same coordinates in other tuples, of as many dimensions in all. */
  public IntegerMap withTuples(Tuple domain, Tuple range) {
    return new IntegerMap(
        relation.in(space(domain, range).including(relation.space().parameters())));
  }

  /** Returns the pairs that meet a constraint. */
  public IntegerMap where(Constraint constraint) {
    return where(List.of(constraint));
  }

  /** Returns the pairs that meet all the constraints. */
  public IntegerMap where(List<Constraint> constraints) {
    return new IntegerMap(relation.where(constraints));
  }

  /** Returns all other pairs of the space. */
  public IntegerMap complement() {
    return new IntegerMap(Subtraction.complement(relation));
  }

  /**
   * Returns a disjunction of conjunctions. Existential variables become floors, which may split
   * pieces.
   */
  public List<List<Constraint>> constraints() {
    return Decoder.constraints(relation);
  }
}
