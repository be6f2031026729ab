package dev.polyhedra.codegen.plan.check;

import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * One read or write of memory by a statement, as a statement of its own. A write that may not
 * happen is two events: it reads the element, and then writes that or another value.
 *
 * @param step the part of the statement's body that makes the access
 * @param tuple that of the statement's domain, under a name of the event's own
 */
record Event(Statement statement, Stmt step, Access access, boolean writes, Tuple tuple) {
  /** Returns those of a statement, in their order. Within a step, the reads come first. */
  static List<Event> of(Statement statement) {
    List<Event> events = new ArrayList<>();
    for (Stmt step : statement.body()) {
      Set<Variable> used = Nodes.usedIn(List.of(step));
      for (boolean writes : new boolean[] {false, true}) {
        for (Access access : statement.accesses()) {
          boolean overwrites =
              access.kind() == Access.Kind.MUST_WRITE && access.reach() == Access.Reach.EXACT;
          if (used.contains(access.address()) && (writes ? access.isWrite() : !overwrites)) {
            Tuple tuple =
                statement.domain().tuple().withName(statement.name() + "'" + events.size());
            events.add(new Event(statement, step, access, writes, tuple));
          }
        }
      }
    }
    return events;
  }

  /** Returns the map from its instances to their elements. */
  IntegerMap elements() {
    return access.relation().withTuples(tuple, access.array().tuple());
  }

  /** Returns whether another event stands for the same place in the same code. */
  @SuppressWarnings("ReferenceEquality") // a body may have two equal steps
  boolean isLike(Event other) {
    return step == other.step
        && writes == other.writes
        && access.address().equals(other.access.address());
  }
}
