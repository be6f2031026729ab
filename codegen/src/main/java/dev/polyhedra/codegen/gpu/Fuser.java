package dev.polyhedra.codegen.gpu;

import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.scheduler.OpenDependences;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Collects the steps of a nest, and joins launches where each thread needs only its own results.
 * That saves the launch, and lets values pass in registers: {@code c[i][j] = 0} joins the sum that
 * follows it.
 */
final class Fuser {
  /** How many steps a launch may be moved past. */
  private static final int REACH = 8;

  private final Nest nest;
  private final List<HostStep> steps = new ArrayList<>();

  Fuser(Nest nest) {
    this.nest = nest;
  }

  List<HostStep> steps() {
    return steps;
  }

  /**
   * Appends a step. A launch takes in the earlier ones that can wait for it, or joins one that
   * cannot, if it needs nothing from the steps in between.
   */
  void add(HostStep step) {
    OpenDependences open = nest.rest().open();
    HostStep last = step;
    Set<String> between = new HashSet<>();
    int passed = 0;
    for (int k = steps.size() - 1; k >= 0 && passed < REACH; k--) {
      Set<String> names = steps.get(k).nest().names();
      boolean canWait = !open.leads(names, between);
      HostStep both =
          canWait || !open.leads(between, last.nest().names()) ? fuse(steps.get(k), last) : null;
      if (both == null) {
        between.addAll(names);
        passed++;
      } else if (canWait) {
        steps.remove(k);
        last = both;
      } else {
        steps.set(k, both);
        return;
      }
    }
    steps.add(last);
  }

  private @Nullable HostStep fuse(HostStep earlier, HostStep later) {
    return earlier instanceof HostStep.Launch first
            && later instanceof HostStep.Launch second
            && first.axes().size() == second.axes().size()
            && gains(first, second)
        ? joined(first, second)
        : null;
  }

  /** The launch with more work keeps its axes, and the other may reorder its own to match. */
  private @Nullable HostStep joined(HostStep.Launch first, HostStep.Launch second) {
    Set<String> names = first.nest().names();
    names.addAll(second.nest().names());
    Nest both = nest.among(names);
    boolean firstLeads = first.nest().names().contains(both.heaviest().name());
    HostStep.Launch leader = firstLeads ? first : second;
    HostStep.Launch follower = firstLeads ? second : first;
    for (List<Member> order : orders(follower.axes())) {
      if (shareATemporary(first, second) || suits(leader, follower, order)) {
        List<Member> axes = new ArrayList<>();
        for (int k = 0; k < order.size(); k++) {
          axes.add(Members.joined(leader.axes().get(k), order.get(k)));
        }
        if (areParallel(both, axes)) {
          return new HostStep.Launch(both, axes);
        }
      }
    }
    return null;
  }

  /** Two products stay apart, as they would share the registers and the shared memory. */
  private static boolean gains(HostStep.Launch first, HostStep.Launch second) {
    if (first.axes().isEmpty() || shareATemporary(first, second)) {
      return true;
    }
    return !Collections.disjoint(first.nest().arrays(false), second.nest().arrays(false))
        && !(isDeep(first) && isDeep(second));
  }

  /** The tile of a product is too large to be turned round in shared memory. */
  private static boolean suits(
      HostStep.Launch leader, HostStep.Launch follower, List<Member> order) {
    double tolerable = isDeep(leader) ? 0 : Axes.scattered(follower.nest(), follower.axes());
    return Axes.scattered(follower.nest(), order) <= tolerable;
  }

  private static boolean isDeep(HostStep.Launch launch) {
    return launch.axes().size() > 1 && launch.nest().hasLoopsInside(launch.axes());
  }

  private static boolean shareATemporary(HostStep first, HostStep second) {
    return !Collections.disjoint(first.nest().arrays(true), second.nest().arrays(true));
  }

  /** Returns the axes as they are, and then in every other order. */
  private static List<List<Member>> orders(List<Member> axes) {
    if (axes.size() < 2) {
      return List.of(axes);
    }
    List<List<Member>> orders = new ArrayList<>();
    for (int k = 0; k < axes.size(); k++) {
      List<Member> rest = new ArrayList<>(axes);
      Member first = rest.remove(k);
      for (List<Member> tail : orders(rest)) {
        List<Member> order = new ArrayList<>(tail);
        order.add(0, first);
        orders.add(order);
      }
    }
    return orders;
  }

  private static boolean areParallel(Nest nest, List<Member> axes) {
    for (Member axis : axes) {
      if (!nest.rest().open().isCoincident(axis)) {
        return false;
      }
    }
    return true;
  }
}
