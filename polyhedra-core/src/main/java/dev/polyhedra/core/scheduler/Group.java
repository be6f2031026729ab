package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What is left to schedule at some point of the tree: statements, in their textual order, and the
 * dependences that are open among them.
 */
record Group(List<Statement> statements, OpenDependences open) {
  /** Returns the group at the root of a tree. */
  static Group of(UnionSet domain, OpenDependences open, boolean defersShortLoops) {
    List<Statement> statements = new ArrayList<>();
    for (IntegerSet instances : domain.sets()) {
      statements.add(Statement.of(instances, defersShortLoops));
    }
    return new Group(statements, open);
  }

  Set<String> names() {
    Set<String> names = new LinkedHashSet<>();
    for (Statement statement : statements) {
      names.add(statement.name());
    }
    return names;
  }

  /** Returns all instances of the statements, for a filter. */
  UnionSet universe() {
    List<IntegerSet> sets = new ArrayList<>();
    for (Statement statement : statements) {
      sets.add(IntegerSet.universe(statement.tuple()));
    }
    return UnionSet.of(sets);
  }

  /** Returns whether any statement needs more than short innermost loops. */
  boolean hasLongLoops() {
    for (Statement statement : statements) {
      if (!statement.longDirections().isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns, for each statement, the directions that the next band is to cover. Short innermost
   * loops wait until no others are left: tiles gain nothing on them, and they are no reason to part
   * the sum over a small window from the statements around it.
   */
  List<List<long[]>> directions() {
    boolean hasLongLoops = hasLongLoops();
    List<List<long[]>> directions = new ArrayList<>();
    for (Statement statement : statements) {
      directions.add(hasLongLoops ? statement.longDirections() : statement.directions());
    }
    return directions;
  }

  /** Returns the most directions of any statement: the depth that the next band can reach. */
  int depth() {
    int depth = 0;
    for (List<long[]> directions : directions()) {
      depth = Math.max(depth, directions.size());
    }
    return depth;
  }

  Group among(Set<String> names) {
    List<Statement> kept = new ArrayList<>();
    for (Statement statement : statements) {
      if (names.contains(statement.name())) {
        kept.add(statement);
      }
    }
    return new Group(kept, open.among(names));
  }

  /** Returns what is left inside some loops. */
  Group inside(List<Member> members) {
    Group group = this;
    for (Member member : members) {
      group = group.beside(member);
    }
    return new Group(group.statements, open.inside(members));
  }

  /** Returns what is left for the next member of the same band, which has the same dependences. */
  Group beside(Member member) {
    List<Statement> rest = new ArrayList<>();
    for (Statement statement : statements) {
      rest.add(statement.inside(member.value(statement.name())));
    }
    return new Group(rest, open);
  }

  /** Returns the smallest groups that can run one after the other, in that order. */
  List<Group> components() {
    List<Group> components = new ArrayList<>();
    for (List<String> names : open.components(names())) {
      components.add(among(new HashSet<>(names)));
    }
    return components;
  }
}
