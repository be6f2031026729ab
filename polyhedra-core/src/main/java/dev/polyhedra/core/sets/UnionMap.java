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

/** Immutable maps in different spaces, in the order in which the spaces first appeared. */
public final class UnionMap {
  final Union union;

  UnionMap(Union union) {
    this.union = union;
  }

  /**
   * Reads a union in isl's notation.
   *
   * @throws NotationException if the text is not a union of maps
   */
  public static UnionMap parse(String text) {
    return new UnionMap(new Union(Parser.parse(text, true)));
  }

  /** Returns the union of no maps. */
  public static UnionMap empty() {
    return of(List.of());
  }

  /** Returns the union of one map. */
  public static UnionMap of(IntegerMap map) {
    return of(List.of(map));
  }

  /** Returns the union of maps in any spaces. */
  public static UnionMap of(Collection<IntegerMap> maps) {
    List<Relation> relations = new ArrayList<>();
    for (IntegerMap map : maps) {
      relations.add(map.relation);
    }
    return new UnionMap(new Union(relations));
  }

  /** Returns one map for each space, except those that are plainly empty. */
  public List<IntegerMap> maps() {
    return IntegerMap.of(union.members());
  }

  /** Returns the map between two tuples, which may be empty. */
  public IntegerMap in(Tuple domain, Tuple range) {
    return new IntegerMap(union.in(domain, range));
  }

  /** Returns the pairs whose input is in one of the sets. */
  public UnionMap intersectDomain(UnionSet sets) {
    return new UnionMap(
        union.each(map -> map.intersectDomain(sets.in(map.space().domain()).relation)));
  }

  /** Returns the pairs whose output is in one of the sets. */
  public UnionMap intersectRange(UnionSet sets) {
    return new UnionMap(
        union.each(map -> map.intersectRange(sets.in(map.space().range()).relation)));
  }

  /** Returns the maps with inputs and outputs exchanged. */
  public UnionMap reverse() {
    return new UnionMap(union.each(Relation::reverse));
  }

  /** Returns the inputs that have an output. */
  public UnionSet domain() {
    return new UnionSet(union.each(Relation::domain));
  }

  /** Returns the outputs that have an input. */
  public UnionSet range() {
    return new UnionSet(union.each(Relation::range));
  }

  /** Returns the differences of output less input, where the two have the same tuple. */
  public UnionSet deltas() {
    return new UnionSet(union.deltas());
  }

  /** Returns whether every map is empty. */
  public boolean isEmpty() {
    return union.isEmpty();
  }

  /** Returns whether this lies within the other. */
  public boolean isSubset(UnionMap other) {
    return union.isSubset(other.union);
  }

  /** Returns whether each lies within the other. */
  public boolean isEqual(UnionMap other) {
    return isSubset(other) && other.isSubset(this);
  }

  /** Returns what is in either. */
  public UnionMap union(UnionMap other) {
    return new UnionMap(union.union(other.union));
  }

  /** Returns what is in both. */
  public UnionMap intersect(UnionMap other) {
    return new UnionMap(union.pairwise(other.union, Relation::intersect));
  }

  /** Returns the part for the values in a parameter set. */
  public UnionMap intersectParameters(IntegerSet parameterSet) {
    return new UnionMap(union.each(member -> member.intersect(parameterSet.relation)));
  }

  /** Returns what is not in the other. */
  public UnionMap subtract(UnionMap other) {
    return new UnionMap(union.pairwise(other.union, Subtraction::subtract));
  }

  /** Follows each map by every map that fits. */
  public UnionMap apply(UnionMap maps) {
    return new UnionMap(union.apply(maps.union));
  }

  /** Applies {@link IntegerMap#coalesce} in each space. */
  public UnionMap coalesce() {
    return new UnionMap(union.each(Coalescer::coalesce));
  }

  /** Applies {@link IntegerMap#gist} in each space. */
  public UnionMap gist(UnionMap context) {
    return new UnionMap(union.pairwise(context.union, Gist::of));
  }

  /** Applies {@link IntegerMap#affineHull} in each space. */
  public UnionMap affineHull() {
    return new UnionMap(union.each(AffineHull::of));
  }

  /** Applies {@link IntegerMap#lexMin} in each space. */
  public UnionMap lexMin() {
    return new UnionMap(union.each(Lexicographic.MIN::of));
  }

  /** Applies {@link IntegerMap#lexMax} in each space. */
  public UnionMap lexMax() {
    return new UnionMap(union.each(Lexicographic.MAX::of));
  }

  /** Returns the text in isl's notation. */
  @Override
  public String toString() {
    return Printer.print(union.members());
  }
}
