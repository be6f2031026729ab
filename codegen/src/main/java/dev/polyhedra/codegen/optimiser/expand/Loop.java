package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.dependence.Dependence;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A loop of the original order. The first {@code depth} dimensions of its statements are those of
 * the loops around it, and its own.
 */
record Loop(Band band, int depth) {
  Set<String> statements() {
    return member().values().keySet();
  }

  Member member() {
    return band.members().get(0);
  }

  /** Returns a statement's time in this loop. */
  Affine time(String statement) {
    return member().value(statement);
  }

  String anyStatement() {
    return statements().iterator().next();
  }

  /** Returns those of a SCoP's statements that are in this loop. */
  List<Piece> inside(Scop scop) {
    return Piece.of(statements(), Piece.whole(scop.statements()));
  }

  /** Returns the others. */
  List<Piece> outside(Scop scop) {
    List<Piece> others = new ArrayList<>();
    for (Statement statement : scop.statements()) {
      if (!statements().contains(statement.name())) {
        others.add(Piece.whole(statement));
      }
    }
    return others;
  }

  /** Returns the outermost loops at or below a node that lies in that many loops. */
  static List<Loop> outermost(ScheduleNode node, int depth) {
    List<Loop> loops = new ArrayList<>();
    if (node instanceof Band band) {
      loops.add(new Loop(band, depth + 1));
    } else if (node instanceof Sequence sequence) {
      for (Filter filter : sequence.children()) {
        loops.addAll(outermost(filter.child(), depth));
      }
    }
    return loops;
  }

  /** Returns the loops around a statement, outermost first. */
  static List<Loop> around(String statement, ScheduleNode root) {
    List<Loop> around = new ArrayList<>();
    ScheduleNode node = root;
    for (int before = -1; before < around.size(); ) {
      before = around.size();
      for (Loop loop : outermost(node, before)) {
        if (loop.statements().contains(statement)) {
          around.add(loop);
          node = loop.band.child();
        }
      }
    }
    return around;
  }

  /**
   * Returns an order that holds this loop, with a new statement at the start or the end of its
   * body. The statement's further dimensions get loops of their own.
   */
  Schedule withStatement(Schedule order, Statement added, boolean first) {
    UnionSet domain = order.domain().union(UnionSet.of(added.domain()));
    return new Schedule(domain, with(order.root(), 1, order.domain(), Piece.whole(added), first));
  }

  private ScheduleNode with(
      ScheduleNode node, int level, UnionSet around, Piece added, boolean first) {
    if (node instanceof Sequence sequence) {
      List<Filter> children = new ArrayList<>();
      for (Filter filter : sequence.children()) {
        UnionSet instances = filter.instances();
        children.add(
            Trees.names(filter).contains(anyStatement())
                ? new Filter(
                    instances.union(UnionSet.of(added.statement().domain().universe())),
                    with(filter.child(), level, instances, added, first))
                : filter);
      }
      return new Sequence(children);
    }
    Band outer = (Band) node;
    Member member = outer.members().get(0);
    Map<String, Affine> values = new LinkedHashMap<>(member.values());
    values.put(added.name(), member.value(anyStatement()));
    List<Member> wider =
        List.of(new Member(values, member.coincident(), member.kind(), member.execution()));
    if (level < depth) {
      return new Band(
          wider, outer.permutable(), with(outer.child(), level + 1, around, added, first));
    }
    ScheduleNode own = new Leaf();
    for (int d = added.point().size() - 1; d >= depth; d--) {
      own = Trees.loop(List.of(added), d, own);
    }
    List<Filter> children = new ArrayList<>(List.of(new Filter(around.universe(), outer.child())));
    children.add(first ? 0 : 1, Trees.filter(List.of(added), own));
    return new Band(wider, outer.permutable(), new Sequence(children));
  }

  List<Loop> inner() {
    return outermost(band.child(), depth);
  }

  /** Returns whether a dependence has pairs in different iterations of one run of this loop. */
  boolean carries(Dependence dependence) {
    if (!statements().contains(dependence.source())
        || !statements().contains(dependence.target())) {
      return false;
    }
    IntegerMap pairs = together(dependence.pairs(), depth - 1);
    Affine from = Affine.dimension(depth - 1);
    Affine to = from.shiftDimensions(pairs.domainTuple().size());
    return !pairs.where(from.lessThan(to)).isEmpty() || !pairs.where(to.lessThan(from)).isEmpty();
  }

  /** Returns the pairs that agree in their first dimensions. */
  static IntegerMap together(IntegerMap pairs, int dimensions) {
    List<Constraint> same = new ArrayList<>();
    for (int d = 0; d < dimensions; d++) {
      same.add(Affine.dimension(d).equalTo(Affine.dimension(pairs.domainTuple().size() + d)));
    }
    return pairs.where(same);
  }
}
