package dev.polyhedra.core.yaml.tree;

import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import java.util.ArrayList;
import java.util.List;

/**
 * The statements that reach a node of a tree in a file.
 *
 * @param depth the number of members in the bands above
 */
record Arrivals(List<Statement> statements, int depth) {
  /**
   * A statement of the tree that is read.
   *
   * @param tuple under its name in that tree
   * @param instances under the tuple of the file
   * @param isExact false if only some of those may arrive, as they come from an extension
   */
  record Statement(Tuple tuple, IntegerSet instances, boolean isExact) {
    Tuple original() {
      return instances.tuple();
    }

    Statement within(IntegerSet set) {
      return new Statement(tuple, instances.intersect(set), isExact);
    }
  }

  static final Arrivals NONE = new Arrivals(List.of(), 0);

  /** Returns these and further instances. */
  Arrivals plus(UnionSet sets, boolean isExact, StatementNames names) {
    List<Statement> all = new ArrayList<>(statements);
    for (IntegerSet set : sets.sets()) {
      Tuple tuple = names.named(set.tuple());
      boolean isNew = !all.removeIf(statement -> statement.tuple().equals(tuple));
      all.add(new Statement(tuple, isNew ? set : set.universe(), isExact && isNew));
    }
    return new Arrivals(all, depth);
  }

  /** Returns what passes a filter. One on the parameters alone applies to every statement. */
  Arrivals filtered(UnionSet filter) {
    List<Statement> passed = new ArrayList<>();
    for (Statement statement : statements) {
      IntegerSet part = passing(filter, statement);
      if (!part.isPlainlyEmpty()) {
        passed.add(statement.within(part));
      }
    }
    return new Arrivals(passed, depth);
  }

  /** Returns the instances for some values of the parameters. No statement is left out. */
  Arrivals assuming(IntegerSet parameters) {
    List<Statement> all = new ArrayList<>();
    for (Statement statement : statements) {
      all.add(statement.within(statement.instances().universe().intersectParameters(parameters)));
    }
    return new Arrivals(all, depth);
  }

  /** Returns a filter of the file in the names of the tree. */
  UnionSet named(UnionSet filter) {
    List<IntegerSet> sets = new ArrayList<>();
    for (Statement statement : statements) {
      sets.add(passing(filter, statement).withTuple(statement.tuple()));
    }
    return UnionSet.of(sets);
  }

  private static IntegerSet passing(UnionSet filter, Statement statement) {
    IntegerSet parameters = filter.in(Tuple.NONE);
    return parameters.isPlainlyEmpty()
        ? filter.in(statement.original())
        : statement.instances().universe().intersectParameters(parameters);
  }

  /**
   * Returns what an expansion makes of these, and adds its maps, in the tree's names, to a list.
   */
  Arrivals expanded(UnionMap expansion, StatementNames names, List<IntegerMap> groups) {
    List<Statement> result = new ArrayList<>();
    for (Statement statement : statements) {
      int before = result.size();
      for (IntegerMap map : expansion.maps()) {
        if (map.domainTuple().equals(statement.original())) {
          Tuple tuple = names.alias(map.rangeTuple());
          groups.add(map.withTuples(statement.tuple(), tuple));
          result.add(new Statement(tuple, statement.instances().apply(map), statement.isExact()));
        }
      }
      if (result.size() == before) {
        result.add(statement);
      }
    }
    return new Arrivals(result, depth);
  }
}
