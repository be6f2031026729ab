package dev.polyhedra.core.transform;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.LoopKind;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.sets.PiecewiseAffine;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.core.transform.Part.Loop;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;

/** Builds the nodes of schedule trees. */
final class Trees {
  private Trees() {}

  /** Returns a tree that gives the order of some parts, and claims nothing about dependences. */
  static ScheduleNode plain(List<Part> parts) {
    return sequence(parts, Trees::plain);
  }

  private static ScheduleNode plain(Loop loop) {
    return node(loop, Trees::plain);
  }

  /** As {@link #plain}, with each loop that is unrolled by a factor cut into strips. */
  static ScheduleNode unrolled(List<Part> parts) {
    return sequence(parts, Trees::unrolled);
  }

  private static ScheduleNode unrolled(Loop loop) {
    if (loop.unrolling() == 1) {
      return node(loop, Trees::unrolled);
    }
    Member member = loop.member();
    ScheduleNode body = unrolled(loop.body());
    Member copies = member.withKind(LoopKind.UNROLL).withExecution(Execution.SERIAL);
    List<TileSize> size = List.of(TileSize.of(loop.unrolling()));
    return new Tiles(List.of(member), size, false, true, new Band(List.of(copies), false, body));
  }

  private static ScheduleNode node(Loop loop, Function<List<Part>, ScheduleNode> bodies) {
    List<Loop> loops = loop.tileLoops();
    return loops.isEmpty()
        ? new Band(List.of(loop.member()), false, bodies.apply(loop.body()))
        : tiles(loops, bodies.apply(loops.get(loops.size() - 1).body()));
  }

  /** Returns the node for some {@link Loop#tileLoops}. */
  static Tiles tiles(List<Loop> loops, ScheduleNode child) {
    List<Member> members = new ArrayList<>();
    List<TileSize> sizes = new ArrayList<>();
    boolean separatesFull = false;
    for (Loop loop : loops) {
      Tiling tiling = Objects.requireNonNull(loop.tiling());
      members.add(loop.withValues(tiling.points().values()).around(loop.body()).member());
      sizes.add(tiling.size());
      separatesFull |= tiling.separatesFull();
    }
    return new Tiles(members, sizes, loops.get(0).isFront(), separatesFull, child);
  }

  /** Returns the node that runs parts one after the other, given the node for each loop. */
  static ScheduleNode sequence(List<Part> parts, Function<Loop, ScheduleNode> nodes) {
    List<Filter> children = new ArrayList<>();
    for (Part part : parts) {
      ScheduleNode child = part instanceof Loop loop ? nodes.apply(loop) : new Leaf();
      children.add(new Filter(part.instances(), child));
    }
    return children.size() == 1 ? children.get(0).child() : new Sequence(children);
  }

  /**
   * Returns a tree that runs instances in the lexicographic order of their times. A coordinate that
   * is a constant for each statement becomes a sequence, and any other a band.
   *
   * @param times each statement's instances, in disjoint pieces
   * @param level how many coordinates the nodes above have used
   */
  static ScheduleNode inOrderOf(List<PiecewiseAffine.Piece> times, int level) {
    Map<BigInteger, List<PiecewiseAffine.Piece>> byPosition = new TreeMap<>();
    boolean isLoop = false;
    boolean isLeaf = true;
    for (PiecewiseAffine.Piece piece : times) {
      Affine time = coordinate(piece, level);
      isLeaf &= level >= piece.values().size();
      isLoop |= !time.isConstant();
      byPosition.computeIfAbsent(time.constantTerm(), key -> new ArrayList<>()).add(piece);
    }
    if (isLeaf) {
      return new Leaf();
    } else if (isLoop) {
      return new Band(List.of(member(times, level)), false, inOrderOf(times, level + 1));
    }
    List<Filter> children = new ArrayList<>();
    for (List<PiecewiseAffine.Piece> group : byPosition.values()) {
      UnionSet instances = UnionSet.of(group.stream().map(PiecewiseAffine.Piece::domain).toList());
      children.add(new Filter(instances, inOrderOf(group, level + 1)));
    }
    return children.size() == 1 ? children.get(0).child() : new Sequence(children);
  }

  private static Member member(List<PiecewiseAffine.Piece> times, int level) {
    Map<String, Affine> values = new LinkedHashMap<>();
    for (PiecewiseAffine.Piece piece : times) {
      String statement = piece.domain().tuple().name();
      Affine before = values.put(statement, coordinate(piece, level));
      if (before != null && !before.equals(coordinate(piece, level))) {
        throw new IllegalArgumentException(
            "coordinate " + level + " of the time of " + statement + " is not one expression");
      }
    }
    return Member.of(values);
  }

  /** Shorter times are filled up with zeros. */
  private static Affine coordinate(PiecewiseAffine.Piece piece, int level) {
    return level < piece.values().size() ? piece.values().get(level) : Affine.ZERO;
  }
}
