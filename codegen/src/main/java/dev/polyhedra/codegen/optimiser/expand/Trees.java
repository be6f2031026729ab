package dev.polyhedra.codegen.optimiser.expand;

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
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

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
  static Scop reordered(Scop scop, ScheduleNode root) {
    return scop.with(
        scop.arrays(), scop.statements(), new Schedule(scop.schedule().domain(), root));
  }

  /** Returns a tree for pieces alone, each of which is where its statement was. */
  public static ScheduleNode of(List<Piece> pieces, ScheduleNode node) {
    return of(pieces, node, new IdentityHashMap<>());
  }

  /** Returns such a tree with nodes of the pieces' own in the place of some of its bands. */
  static ScheduleNode of(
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
  static List<Member> of(List<Piece> pieces, List<Member> loops) {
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
  static Band loop(List<Piece> pieces, int dimension, ScheduleNode child) {
    Map<String, Affine> values = new LinkedHashMap<>();
    for (Piece piece : pieces) {
      values.put(piece.name(), Affine.dimension(dimension));
    }
    return new Band(List.of(Member.of(values)), true, child);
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
    List<IntegerSet> universes = new ArrayList<>();
    for (Piece piece : pieces) {
      universes.add(IntegerSet.universe(piece.statement().domain().tuple()));
    }
    return new Filter(UnionSet.of(universes), child);
  }

  /** Returns the names of the statements that pass a filter. */
  public static Set<String> names(Filter filter) {
    Set<String> names = new LinkedHashSet<>();
    for (IntegerSet instances : filter.instances().sets()) {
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
