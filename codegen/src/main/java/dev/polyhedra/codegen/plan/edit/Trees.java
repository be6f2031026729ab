package dev.polyhedra.codegen.plan.edit;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Builds and edits trees of bands and sequences, whose filters take whole statements. */
public final class Trees {
  private Trees() {}

  /** Returns the schedule of some pieces, given a tree for their sources. */
  public static Schedule schedule(List<Piece> pieces, ScheduleNode root) {
    List<IntegerSet> domains = new ArrayList<>();
    for (Piece piece : pieces) {
      domains.add(piece.statement().domain());
    }
    return new Schedule(UnionSet.of(domains), of(pieces, root));
  }

  /** Returns a SCoP with its statements in another order. */
  public static Scop reordered(Scop scop, ScheduleNode root) {
    return scop.with(
        scop.arrays(), scop.statements(), new Schedule(scop.schedule().domain(), root));
  }

  /** Returns a tree for pieces alone, each of which is where its statement was. */
  public static ScheduleNode of(List<Piece> pieces, ScheduleNode node) {
    return of(pieces, node, new IdentityHashMap<>());
  }

  /** Returns such a tree with nodes of the pieces' own in the place of some of its bands. */
  public static ScheduleNode of(
      List<Piece> pieces, ScheduleNode node, IdentityHashMap<Band, ScheduleNode> own) {
    if (node instanceof Band band) {
      ScheduleNode replacement = own.get(band);
      return replacement != null
          ? replacement
          : new Band(of(pieces, band.members()), band.permutable(), of(pieces, band.child(), own));
    }
    if (!(node instanceof Sequence sequence)) {
      return node;
    }
    List<Filter> children = new ArrayList<>();
    for (Filter filter : sequence.children()) {
      List<Piece> inside = Piece.of(names(filter), pieces);
      if (!inside.isEmpty()) {
        children.add(filter(inside, of(inside, filter.child(), own)));
      }
    }
    return sequence(children);
  }

  /** Returns loops of statements as loops of their pieces. */
  public static List<Member> of(List<Piece> pieces, List<Member> loops) {
    List<Member> members = new ArrayList<>();
    for (Member loop : loops) {
      Map<String, Affine> values = new LinkedHashMap<>();
      for (Piece piece : pieces) {
        values.put(piece.name(), piece.value(loop));
      }
      members.add(new Member(values, loop.coincident(), loop.kind(), loop.execution()));
    }
    return members;
  }

  /** Returns the loop over one dimension of the pieces themselves. */
  public static Band loop(List<Piece> pieces, int dimension, ScheduleNode child) {
    return new Band(
        List.of(Members.of(Piece.names(pieces), Affine.dimension(dimension))), true, child);
  }

  /** Returns the filter of a statement, above a loop for each of its dimensions from one on. */
  public static Filter inOwnLoops(Statement statement, int first) {
    ScheduleNode loops = new Leaf();
    for (int d = statement.domain().dimensions() - 1; d >= first; d--) {
      loops =
          new Band(
              List.of(Members.of(List.of(statement.name()), Affine.dimension(d))), false, loops);
    }
    return new Filter(all(List.of(statement)), loops);
  }

  /**
   * Returns an order with more statements, which an edit of one loop puts in or beside that loop.
   * The loops around it take them in.
   *
   * @param anchor any statement in that loop
   * @param around how many loops are around it
   */
  public static Schedule adding(
      Schedule order,
      List<Statement> added,
      String anchor,
      int around,
      Function<Band, ScheduleNode> edit) {
    UnionSet domain = order.domain();
    for (Statement statement : added) {
      domain = domain.union(UnionSet.of(statement.domain()));
    }
    return new Schedule(domain, adding(order.root(), added, anchor, around, edit));
  }

  private static ScheduleNode adding(
      ScheduleNode node,
      List<Statement> added,
      String anchor,
      int around,
      Function<Band, ScheduleNode> edit) {
    if (node instanceof Band loop) {
      return around == 0
          ? edit.apply(loop)
          : widened(loop, added, anchor, adding(loop.child(), added, anchor, around - 1, edit));
    }
    List<Filter> children = new ArrayList<>();
    for (Filter filter : ((Sequence) node).children()) {
      children.add(
          names(filter).contains(anchor)
              ? new Filter(
                  filter.instances().union(all(added)),
                  adding(filter.child(), added, anchor, around, edit))
              : filter);
    }
    return new Sequence(children);
  }

  /** Returns a loop with another body, and with more statements that go through it as one does. */
  static Band widened(Band loop, List<Statement> added, String anchor, ScheduleNode body) {
    Member member = loop.members().get(0);
    Map<String, Affine> values = new LinkedHashMap<>(member.values());
    for (Statement statement : added) {
      values.put(statement.name(), member.value(anchor));
    }
    Member wider = new Member(values, member.coincident(), member.kind(), member.execution());
    return new Band(List.of(wider), loop.permutable(), body);
  }

  /** Returns what lets all statements of a loop through a filter, given the order that holds it. */
  public static UnionSet all(Band loop, Schedule order) {
    List<IntegerSet> universes = new ArrayList<>();
    for (IntegerSet domain : order.domain().sets()) {
      if (loop.members().get(0).values().containsKey(domain.tuple().name())) {
        universes.add(IntegerSet.universe(domain.tuple()));
      }
    }
    return UnionSet.of(universes);
  }

  /** Returns what lets some statements through a filter. */
  public static UnionSet all(List<Statement> statements) {
    List<IntegerSet> universes = new ArrayList<>();
    for (Statement statement : statements) {
      universes.add(IntegerSet.universe(statement.domain().tuple()));
    }
    return UnionSet.of(universes);
  }

  /** Returns the children in turn, or what is below the only one. */
  public static ScheduleNode sequence(List<Filter> children) {
    if (children.size() > 1) {
      return new Sequence(children);
    }
    return children.isEmpty() ? new Leaf() : children.get(0).child();
  }

  /** Returns the filter that lets some pieces through to a node. */
  public static Filter filter(List<Piece> pieces, ScheduleNode child) {
    return new Filter(all(Piece.statements(pieces)), child);
  }

  /** Returns the names of the statements that pass a filter. */
  public static Set<String> names(Filter filter) {
    return names(filter.instances());
  }

  /** Returns the names of the statements in a set. */
  public static Set<String> names(UnionSet statements) {
    Set<String> names = new LinkedHashSet<>();
    for (IntegerSet instances : statements.sets()) {
      names.add(instances.tuple().name());
    }
    return names;
  }

  /** Returns the statements of each part of a node that runs its parts in turn, at any nesting. */
  public static List<Set<String>> parts(ScheduleNode node, Collection<String> statements) {
    List<Set<String>> parts = new ArrayList<>();
    if (node instanceof Sequence sequence) {
      for (Filter filter : sequence.children()) {
        parts.addAll(parts(filter.child(), names(filter)));
      }
    } else {
      parts.add(new LinkedHashSet<>(statements));
    }
    return parts;
  }
}
