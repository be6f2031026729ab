package dev.polyhedra.codegen.optimiser;

import dev.polyhedra.codegen.optimiser.cost.Estimate;
import dev.polyhedra.codegen.optimiser.model.Cycles;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.LoopKind;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.frontend.scop.Access;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Orders the loops of a permutable band, from the outside in. Statements part as soon as they can,
 * so that each gets its own best innermost loop, free of the others' dependences and bounds.
 */
final class PointLoops {
  private final Estimate estimate;
  private final Function<Site, ScheduleNode> below;

  /** Prepares for a band whose loops are the innermost, and whose child {@code below} plans. */
  PointLoops(Estimate estimate, Function<Site, ScheduleNode> below) {
    this.estimate = estimate;
    this.below = below;
  }

  ScheduleNode arrange(Site site, List<Member> loops) {
    if (loops.isEmpty()) {
      return below.apply(site);
    }
    // Outside of a tile, parting early would send the data through the cache once for each part.
    List<Site> parts = site.tiled() || loops.size() == 1 ? parts(site) : List.of(site);
    if (parts.size() == 1) {
      return arrangeTogether(site, loops);
    }
    List<Filter> children = new ArrayList<>();
    for (Site part : parts) {
      children.add(part.filter(arrangeTogether(part, loops)));
    }
    return new Sequence(children);
  }

  private ScheduleNode arrangeTogether(Site site, List<Member> loops) {
    InnerLoop kernel = InnerLoop.choose(site, loops);
    List<Member> outer = Members.without(loops, kernel.inner());
    if (outer.isEmpty()) {
      return innermost(site, kernel, List.of());
    }
    List<Member> plain = Members.without(outer, kernel.jammed());
    boolean canJam = isUniform(site, kernel.unrolling() > Cycles.UNROLLING);
    if (plain.isEmpty() && canJam) {
      List<TileSize> sizes = Collections.nCopies(outer.size(), TileSize.of(kernel.unrolling()));
      estimate.note("unrolled and jammed");
      return new Tiles(outer, sizes, false, true, innermost(site, kernel, outer));
    }
    Member next = canJam ? plain.get(0) : mostParting(site, outer);
    Site inside = site.inside(List.of(next));
    return new Band(List.of(next), true, arrange(inside, Members.without(loops, next)));
  }

  private ScheduleNode innermost(Site site, InnerLoop kernel, List<Member> jammed) {
    Member inner = kernel.inner();
    boolean vector = site.open().isCoincident(inner);
    List<Member> all = new ArrayList<>(jammed);
    all.add(inner);
    estimate.innermost(site, inner, jammed, vector);
    ScheduleNode body = below.apply(site.inside(all));
    if (!jammed.isEmpty()) {
      List<Member> unrolled = new ArrayList<>();
      for (Member member : jammed) {
        unrolled.add(member.withKind(LoopKind.UNROLL));
      }
      body = new Band(unrolled, true, body);
    }
    Member loop = vector ? Members.inVectors(inner) : inner;
    return new Band(List.of(loop), true, body);
  }

  /** Returns the first of the loops that leave the heaviest statement with the least company. */
  private static Member mostParting(Site site, List<Member> loops) {
    Member best = loops.get(0);
    int fewest = Integer.MAX_VALUE;
    for (Member loop : loops) {
      for (Site part : parts(site.inside(List.of(loop)))) {
        if (part.names().contains(site.heaviest().name()) && part.statements().size() < fewest) {
          best = loop;
          fewest = part.statements().size();
        }
      }
    }
    return best;
  }

  /**
   * Returns whether the statements are few, and all as deep, so that they can be jammed as one.
   * Around sums there may also be those that start and finish them.
   */
  private static boolean isUniform(Site site, boolean sums) {
    for (Workload statement : site.statements()) {
      int fewerLoops = site.heaviest().depth() - statement.depth();
      if (fewerLoops != 0 && !(sums && fewerLoops == 1)) {
        return false;
      }
    }
    return site.statements().size() <= Cycles.UNROLLING;
  }

  /** Distributes the statements, except where that would turn a scalar into an array. */
  private static List<Site> parts(Site site) {
    if (site.statements().size() == 1) {
      return List.of(site);
    }
    List<Site> parts = new ArrayList<>();
    for (List<String> component : site.open().components(site.names())) {
      Site part = site.among(component);
      int first = 0;
      while (first < parts.size() && !shareATemporary(parts.get(first), part)) {
        first++;
      }
      Set<String> names = part.names();
      while (first < parts.size()) {
        names.addAll(parts.remove(first).names());
      }
      parts.add(site.among(names));
    }
    return parts;
  }

  private static boolean shareATemporary(Site a, Site b) {
    return a.heaviest().depth() == b.heaviest().depth()
        && !Collections.disjoint(temporaries(a), temporaries(b));
  }

  private static Set<String> temporaries(Site site) {
    Set<String> names = new HashSet<>();
    for (Workload statement : site.statements()) {
      for (Access access : statement.accesses()) {
        if (access.isTemporary()) {
          names.add(access.array().name());
        }
      }
    }
    return names;
  }
}
