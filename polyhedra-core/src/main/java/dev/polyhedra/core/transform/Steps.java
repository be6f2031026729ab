package dev.polyhedra.core.transform;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.LoopKind;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.core.transform.Part.Loop;
import dev.polyhedra.core.transform.Part.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * The edits behind the steps of a {@link Schedule}. Each returns what is to stand in the place of
 * its outermost loop. They look at the shape of the loops, and know nothing of dependences.
 */
final class Steps {
  private Steps() {}

  static List<Part> interchange(Site outer, Site inner) {
    requirePerfect(outer, inner);
    int last = inner.depth() - outer.depth();
    List<Loop> chain = outer.loop().chain().subList(0, last + 1);
    Collections.swap(chain, 0, last);
    return Part.nest(chain, inner.loop().body());
  }

  static List<Part> skew(Site site, Site by, long factor) {
    if (!by.encloses(site)) {
      requirePerfect(site, by);
    }
    Member other = by.loop().member();
    return retime(site.loop(), (name, time) -> time.plus(other.value(name).times(factor)));
  }

  /** Gives each statement a new time, from its name and its old time. */
  static List<Part> retime(Loop loop, BiFunction<String, Affine, Affine> change) {
    Map<String, Affine> values = new LinkedHashMap<>(loop.member().values());
    values.replaceAll(change);
    return List.of(loop.withValues(values));
  }

  /** The result also takes the place of the second loop. */
  static List<Part> fuse(Site first, Site second) {
    if (!first.isFollowedBy(second)) {
      throw new IllegalArgumentException(
          second.reference() + " does not come right after " + first.reference());
    }
    Map<String, Affine> values = new LinkedHashMap<>(first.loop().member().values());
    for (Map.Entry<String, Affine> entry : second.loop().member().values().entrySet()) {
      Affine before = values.put(entry.getKey(), entry.getValue());
      if (before != null && !before.equals(entry.getValue())) {
        throw new IllegalArgumentException(
            "the two loops count " + entry.getKey() + " differently");
      }
    }
    List<Part> body = new ArrayList<>(first.loop().body());
    body.addAll(second.loop().body());
    return List.of(first.loop().withValues(values).around(body));
  }

  static List<Part> distribute(Loop loop) {
    List<Part> copies = new ArrayList<>();
    for (Part part : loop.body()) {
      copies.add(loop.around(List.of(part)));
    }
    return copies;
  }

  static List<Part> distribute(Site site, List<String> first) {
    first.forEach(statement -> requireInside(site, statement));
    List<Part> copies = select(List.of(site.loop()), first::contains);
    copies.addAll(select(List.of(site.loop()), statement -> !first.contains(statement)));
    return copies;
  }

  private static List<Part> select(List<Part> parts, Predicate<String> isWanted) {
    List<Part> kept = new ArrayList<>();
    for (Part part : parts) {
      if (part instanceof Loop loop) {
        List<Part> body = select(loop.body(), isWanted);
        if (!body.isEmpty()) {
          kept.add(loop.around(body));
        }
      } else if (isWanted.test(((Run) part).statement())) {
        kept.add(part);
      }
    }
    return kept;
  }

  /** Threads move out to the loops over the tiles. Unrolling stays with the point loops. */
  static List<Part> tile(List<Site> band, int[] sizes) {
    List<Loop> tiles = new ArrayList<>();
    List<Loop> points = new ArrayList<>();
    for (int k = 0; k < band.size(); k++) {
      int size = sizes[k];
      if (size < 1) {
        throw new IllegalArgumentException("the tile size " + size + " is not positive");
      }
      if (k > 0) {
        requireNext(band.get(k - 1), band.get(k));
      }
      Loop loop = band.get(k).loop();
      Map<String, Affine> indices = new LinkedHashMap<>(loop.member().values());
      indices.replaceAll((name, time) -> time.floorDivide(size));
      Member member = new Member(indices, false, LoopKind.ATOMIC, loop.member().execution());
      tiles.add(new Loop(loop.name() + "_tile", member, 1, loop.body()));
      points.add(loop.withMember(loop.member().withExecution(Execution.SERIAL)));
    }
    return Part.nest(tiles, Part.nest(points, points.get(points.size() - 1).body()));
  }

  /** Returns whether two iterations in one run of a loop are always less than a limit apart. */
  static boolean isShorterThan(long limit, Site site, UnionSet domain) {
    Tuple tuple = Tuple.anonymous(site.depth() + 1);
    IntegerSet times = IntegerSet.empty(tuple);
    for (IntegerSet instances : domain.intersect(site.loop().instances()).sets()) {
      List<Affine> time = new ArrayList<>();
      for (Loop loop : Site.plus(site.outer(), site.loop())) {
        time.add(loop.member().value(instances.tuple().name()));
      }
      times = times.union(instances.apply(IntegerMap.function(instances.tuple(), tuple, time)));
    }
    IntegerMap far = IntegerMap.allPairs(times, times);
    for (int k = 0; k < tuple.size(); k++) {
      Affine distance = Affine.dimension(tuple.size() + k).minus(Affine.dimension(k));
      far =
          far.where(
              k < site.depth()
                  ? Constraint.zero(distance)
                  : distance.atLeast(Affine.constant(limit)));
    }
    return far.isEmpty();
  }

  static void requireInside(Site site, String statement) {
    if (!site.loop().statements().contains(statement)) {
      throw new IllegalArgumentException(
          "there is no statement " + statement + " in " + site.reference());
    }
  }

  private static void requireNext(Site outer, Site inner) {
    if (!outer.encloses(inner) || inner.depth() != outer.depth() + 1) {
      throw new IllegalArgumentException(
          inner.reference() + " is not the next loop inside " + outer.reference());
    }
    requirePerfect(outer, inner);
  }

  private static void requirePerfect(Site outer, Site inner) {
    String loops = outer.reference() + " and " + inner.reference();
    if (!outer.encloses(inner)) {
      throw new IllegalArgumentException(loops + " are not one inside the other");
    }
    if (!outer.enclosesPerfectly(inner)) {
      throw new IllegalArgumentException(loops + " are not perfectly nested; distribute first");
    }
  }
}
