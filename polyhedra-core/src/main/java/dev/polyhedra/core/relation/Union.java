package dev.polyhedra.core.relation;

import dev.polyhedra.core.affine.Tuple;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/** Relations in different spaces, in the order in which the spaces first appeared. Immutable. */
public final class Union {
  private final Map<List<Tuple>, Relation> members = new LinkedHashMap<>();

  /** Creates the union of some relations, in any spaces. Plainly empty ones are left out. */
  public Union(Collection<Relation> relations) {
    for (Relation relation : relations) {
      if (!relation.pieces().isEmpty()) {
        List<Tuple> key = List.of(relation.space().domain(), relation.space().range());
        Relation earlier = members.get(key);
        members.put(key, earlier == null ? relation : earlier.union(relation));
      }
    }
  }

  /** Returns one relation for each space. */
  public Collection<Relation> members() {
    return members.values();
  }

  /** Returns the part between two tuples, which may be empty. */
  public Relation in(Tuple domain, Tuple range) {
    Relation member = members.get(List.of(domain, range));
    return member != null ? member : Relation.empty(new Space(List.of(), domain, range));
  }

  /** Returns whether there is no point. */
  public boolean isEmpty() {
    for (Relation member : members()) {
      if (!member.isEmpty()) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether every point is in the other. */
  public boolean isSubset(Union other) {
    for (Relation member : members()) {
      if (!Subtraction.isSubset(
          member, other.in(member.space().domain(), member.space().range()))) {
        return false;
      }
    }
    return true;
  }

  /** Returns the points of either. */
  public Union union(Union other) {
    List<Relation> both = new ArrayList<>(members());
    both.addAll(other.members());
    return new Union(both);
  }

  /** Applies an operation to each member. */
  public Union each(UnaryOperator<Relation> operation) {
    List<Relation> results = new ArrayList<>();
    for (Relation member : members()) {
      results.add(operation.apply(member));
    }
    return new Union(results);
  }

  /** Applies an operation to each member and the other's part in the same space. */
  public Union pairwise(Union other, BinaryOperator<Relation> operation) {
    return each(a -> operation.apply(a, other.in(a.space().domain(), a.space().range())));
  }

  /** Sends each member's outputs through every map that takes them. */
  public Union apply(Union maps) {
    List<Relation> results = new ArrayList<>();
    for (Relation member : members()) {
      for (Relation map : maps.members()) {
        if (member.space().range().equals(map.space().domain())) {
          results.add(member.apply(map));
        }
      }
    }
    return new Union(results);
  }

  /** Returns the deltas of the maps whose inputs and outputs have the same tuple. */
  public Union deltas() {
    List<Relation> results = new ArrayList<>();
    for (Relation map : members()) {
      if (map.space().domain().equals(map.space().range())) {
        results.add(Shapes.deltas(map));
      }
    }
    return new Union(results);
  }
}
