package dev.polyhedra.core.sets;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.notation.Parser;
import dev.polyhedra.core.relation.Products;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Union;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Immutable sets in different spaces, in the order in which the spaces first appeared. */
public final class UnionSet extends Presburger<UnionSet> {

  UnionSet(Union union) {
    super(union);
  }

  @Override
  UnionSet with(List<Relation> relations) {
    return new UnionSet(new Union(relations));
  }

  /**
   * Reads a union in isl's notation.
   *
   * @throws NotationException if the text is not a union of sets
   */
  public static UnionSet parse(String text) {
    return new UnionSet(new Union(Parser.parse(text, false)));
  }

  /** Returns the union of no sets. */
  public static UnionSet empty() {
    return of(List.of());
  }

  /** Returns the union of one set. */
  public static UnionSet of(IntegerSet set) {
    return of(List.of(set));
  }

  /** Returns the union of sets in any spaces. */
  public static UnionSet of(Collection<IntegerSet> sets) {
    List<Relation> relations = new ArrayList<>();
    for (IntegerSet set : sets) {
      relations.add(set.relation);
    }
    return new UnionSet(new Union(relations));
  }

  /** Returns one set for each space, except those that are plainly empty. */
  public List<IntegerSet> sets() {
    List<IntegerSet> sets = new ArrayList<>();
    for (Relation member : members()) {
      sets.add(new IntegerSet(member));
    }
    return sets;
  }

  /** Returns the set in a tuple, which may be empty. */
  public IntegerSet in(Tuple tuple) {
    return new IntegerSet(part(Tuple.NONE, tuple));
  }

  /** Returns the points to which some maps send these. */
  public UnionSet apply(UnionMap maps) {
    return with(through(maps));
  }

  /** Returns the points at which a function's value is one of these. */
  public UnionSet preimage(PiecewiseAffine function) {
    UnionMap graph = new UnionMap(function.function.graph());
    return graph.intersectRange(this).domain();
  }

  /** Returns the maps between the two parts of the wrapped tuples. */
  public UnionMap unwrap() {
    return new UnionMap(new Union(each(space -> space.range().isWrapped(), Products::unwrap)));
  }

  /** Returns the map from each of these points to itself. */
  public UnionMap identity() {
    return new UnionMap(
        new Union(
            each(
                space -> !space.range().isNone(),
                set -> Products.projection(set, Products.Part.WHOLE))));
  }
}
