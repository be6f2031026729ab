package dev.polyhedra.core.sets;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.notation.Parser;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Union;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Immutable maps in different spaces, in the order in which the spaces first appeared. */
public final class UnionMap extends PresburgerMap<UnionMap, UnionSet> {

  UnionMap(Union union) {
    super(union);
  }

  @Override
  UnionMap with(List<Relation> relations) {
    return new UnionMap(new Union(relations));
  }

  @Override
  UnionSet sets(List<Relation> relations) {
    return new UnionSet(new Union(relations));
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
    List<IntegerMap> maps = new ArrayList<>();
    for (Relation member : members()) {
      maps.add(new IntegerMap(member));
    }
    return maps;
  }

  /** Returns the map between two tuples, which may be empty. */
  public IntegerMap in(Tuple domain, Tuple range) {
    return new IntegerMap(part(domain, range));
  }
}
