package dev.polyhedra.core.sets;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.notation.Parser;
import dev.polyhedra.core.notation.Printer;
import dev.polyhedra.core.relation.AffineHull;
import dev.polyhedra.core.relation.Coalescer;
import dev.polyhedra.core.relation.Gist;
import dev.polyhedra.core.relation.Lexicographic;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Subtraction;
import dev.polyhedra.core.relation.Union;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Immutable sets in different spaces, in the order in which the spaces first appeared. */
public final class UnionSet {
  final Union union;

  UnionSet(Union union) {
    this.union = union;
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
    return IntegerSet.of(union.members());
  }

  /** Returns the set in a tuple, which may be empty. */
  public IntegerSet in(Tuple tuple) {
    return new IntegerSet(union.in(Tuple.NONE, tuple));
  }

  /** Returns whether every set is empty. */
  public boolean isEmpty() {
    return union.isEmpty();
  }

  /** Returns whether this lies within the other. */
  public boolean isSubset(UnionSet other) {
    return union.isSubset(other.union);
  }

  /** Returns whether each lies within the other. */
  public boolean isEqual(UnionSet other) {
    return isSubset(other) && other.isSubset(this);
  }

  /** Returns what is in either. */
  public UnionSet union(UnionSet other) {
    return new UnionSet(union.union(other.union));
  }

  /** Returns what is in both. */
  public UnionSet intersect(UnionSet other) {
    return new UnionSet(union.pairwise(other.union, Relation::intersect));
  }

  /** Returns the part for the values in a parameter set. */
  public UnionSet intersectParameters(IntegerSet parameterSet) {
    return new UnionSet(union.each(member -> member.intersect(parameterSet.relation)));
  }

  /** Returns what is not in the other. */
  public UnionSet subtract(UnionSet other) {
    return new UnionSet(union.pairwise(other.union, Subtraction::subtract));
  }

  /** Follows each set by every map that fits. */
  public UnionSet apply(UnionMap maps) {
    return new UnionSet(union.apply(maps.union));
  }

  /** Applies {@link IntegerSet#coalesce} in each space. */
  public UnionSet coalesce() {
    return new UnionSet(union.each(Coalescer::coalesce));
  }

  /** Applies {@link IntegerSet#gist} in each space. */
  public UnionSet gist(UnionSet context) {
    return new UnionSet(union.pairwise(context.union, Gist::of));
  }

  /** Applies {@link IntegerSet#affineHull} in each space. */
  public UnionSet affineHull() {
    return new UnionSet(union.each(AffineHull::of));
  }

  /** Applies {@link IntegerSet#lexMin} in each space. */
  public UnionSet lexMin() {
    return new UnionSet(union.each(Lexicographic.MIN::of));
  }

  /** Applies {@link IntegerSet#lexMax} in each space. */
  public UnionSet lexMax() {
    return new UnionSet(union.each(Lexicographic.MAX::of));
  }

  /** Returns the text in isl's notation. */
  @Override
  public String toString() {
    return Printer.print(union.members());
  }
}
