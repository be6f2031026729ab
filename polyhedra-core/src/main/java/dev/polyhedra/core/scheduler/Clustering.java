package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.Fusion;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.schedule.Member;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides which statements of a group share their next band.
 *
 * <p>Each strongly connected component first gets a band of its own. Then, in order, it joins an
 * earlier cluster if the two have a common band that the {@link Fusion} accepts. So no integer
 * program is larger than one cluster, however many statements there are.
 */
final class Clustering {
  /** How many earlier clusters a component tries to join. */
  private static final int MAX_ATTEMPTS = 4;

  private final Group whole;
  private final Fusion fusion;
  private final @Nullable OriginalOrder original;

  /** For each statement, those that an edge makes it wait for. */
  private final Map<String, Set<String>> predecessors = new HashMap<>();

  /** For each statement, those that it should run close to. */
  private final Map<String, Set<String>> neighbours = new HashMap<>();

  /** In an order in which they can run. */
  private final List<Cluster> clusters = new ArrayList<>();

  private Clustering(Group whole, Fusion fusion, @Nullable OriginalOrder original) {
    this.whole = whole;
    this.fusion = fusion;
    this.original = original;
    for (Edge edge : whole.open().edges()) {
      if (edge.roles().order()) {
        link(predecessors, edge.target(), edge.source());
      }
      if (edge.roles().include(Roles.PROXIMITY)) {
        link(neighbours, edge.target(), edge.source());
        link(neighbours, edge.source(), edge.target());
      }
    }
  }

  private static void link(Map<String, Set<String>> links, String from, String to) {
    Set<String> ends = links.get(from);
    if (ends == null) {
      ends = new HashSet<>();
      links.put(from, ends);
    }
    ends.add(to);
  }

  private static Set<String> linked(Map<String, Set<String>> links, Cluster cluster) {
    Set<String> ends = new HashSet<>();
    for (Statement statement : cluster.group().statements()) {
      ends.addAll(links.getOrDefault(statement.name(), Set.of()));
    }
    return ends;
  }

  private static boolean hasAny(Cluster cluster, Set<String> names) {
    for (Statement statement : cluster.group().statements()) {
      if (names.contains(statement.name())) {
        return true;
      }
    }
    return false;
  }

  /** Returns the clusters of a group, in the order in which they run. */
  static List<Cluster> of(Group group, Fusion fusion, @Nullable OriginalOrder original) {
    Clustering clustering = new Clustering(group, fusion, original);
    for (Group component : group.components()) {
      Cluster cluster = BandFinder.find(component, 0);
      if (fusion == Fusion.MINIMAL || !clustering.join(cluster)) {
        clustering.clusters.add(cluster);
      }
    }
    return clustering.clusters;
  }

  /** Merges the newcomer with the latest cluster that will have it, if any. */
  private boolean join(Cluster newcomer) {
    // The clusters that have to stay ahead of the newcomer: one that leads to them cannot join it.
    Set<String> ahead = new HashSet<>();
    Set<String> blocked = new HashSet<>();
    Set<String> awaited = linked(predecessors, newcomer);
    Set<String> near = linked(neighbours, newcomer);
    Meter.current().spend(clusters.size());
    int attempts = 0;
    for (int k = clusters.size() - 1; k >= 0 && attempts < MAX_ATTEMPTS; k--) {
      Cluster earlier = clusters.get(k);
      boolean isBlocked = hasAny(earlier, blocked);
      boolean isLinked = hasAny(earlier, near);
      if (!isBlocked && isWorthTrying(earlier, newcomer, isLinked)) {
        attempts++;
        Cluster merged = merge(earlier, newcomer, isLinked);
        if (merged != null) {
          replace(k, merged, ahead);
          return true;
        }
      }
      if (isBlocked || hasAny(earlier, awaited)) {
        ahead.addAll(earlier.group().names());
        blocked.addAll(linked(predecessors, earlier));
      }
    }
    return false;
  }

  /** Puts the merged cluster in a cluster's place, behind those that have to stay ahead of it. */
  private void replace(int position, Cluster merged, Set<String> ahead) {
    clusters.set(position, merged);
    int next = position;
    for (int k = position + 1; k < clusters.size(); k++) {
      if (ahead.containsAll(clusters.get(k).group().names())) {
        clusters.add(next++, clusters.remove(k));
      }
    }
  }

  private boolean isWorthTrying(Cluster first, Cluster second, boolean isLinked) {
    if (fusion == Fusion.MAXIMAL) {
      return !first.band().isEmpty() || !second.band().isEmpty();
    }
    return first.group().depth() == second.group().depth()
        && first.group().hasLongLoops() == second.group().hasLongLoops()
        && !first.band().isEmpty()
        && !second.band().isEmpty()
        && (isLinked
            || (original != null && original.shareLoopBody(first.group(), second.group())));
  }

  private @Nullable Cluster merge(Cluster first, Cluster second, boolean isLinked) {
    Set<String> names = first.group().names();
    names.addAll(second.group().names());
    Group group = whole.among(names);
    Cluster aligned = sideBySide(first, second, group);
    if (aligned != null) {
      return aligned;
    }
    if (fusion == Fusion.MAXIMAL) {
      Cluster merged = BandFinder.find(group, 0);
      return merged.band().isEmpty() ? null : merged;
    }
    if (!isLinked || names.size() > Unknowns.MAX_FREE_STATEMENTS) {
      return null;
    }
    int most = Math.max(first.parallelMembers(), second.parallelMembers());
    int fewest = Math.min(first.parallelMembers(), second.parallelMembers());
    Cluster merged = BandFinder.find(group, Math.max(fewest, Math.min(most, 1)));
    boolean losesNothing =
        merged.band().size() >= Math.max(first.band().size(), second.band().size())
            && merged.nearMembers() >= Math.max(first.nearMembers(), second.nearMembers())
            && merged.terms() <= first.terms() + second.terms();
    return losesNothing ? merged : null;
  }

  /**
   * The common case, which needs no integer program: the two bands are alike, and no dependence
   * between the clusters leaves an iteration. Returns null otherwise.
   */
  private @Nullable Cluster sideBySide(Cluster first, Cluster second, Group group) {
    if (first.band().size() != second.band().size()
        || first.parallelMembers() != second.parallelMembers()) {
      return null;
    }
    List<Edge> crossing = group.open().crossing(second.group().names());
    List<Member> band = new ArrayList<>();
    for (int k = 0; k < first.band().size(); k++) {
      Member left = first.band().get(k);
      Member right = second.band().get(k);
      Map<String, Affine> values = new LinkedHashMap<>(left.values());
      values.putAll(right.values());
      Member member = Member.of(values).withCoincident(left.coincident() && right.coincident());
      // Without a dependence to line them up, only the same loops keep their accesses together.
      boolean fits =
          crossing.isEmpty()
              ? !Collections.disjoint(left.values().values(), right.values().values())
              : Edge.areTied(crossing, member);
      if (!fits) {
        return null;
      }
      band.add(member);
    }
    return new Cluster(group, band, Math.min(first.nearMembers(), second.nearMembers()));
  }
}
