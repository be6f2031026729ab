package dev.polyhedra.core.relation;

import dev.polyhedra.core.affine.Tuple;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  /** Applies an operation to each member. */
  public Union each(UnaryOperator<Relation> operation) {
    List<Relation> results = new ArrayList<>();
    for (Relation member : members()) {
      results.add(operation.apply(member));
    }
    return new Union(results);
  }
}
