package dev.polyhedra.codegen.optimiser.model;

import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.scheduler.OpenDependences;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * A place in the tree that is being built.
 *
 * @param statements those that reach it, in the program's order
 * @param around the point loops around it, outermost first
 * @param open the dependences that those loops leave to be ordered
 * @param shared whether the threads have been given different work already, or may not be used
 * @param tiled whether it lies within a tile
 */
public record Site(
    List<Workload> statements,
    List<Member> around,
    OpenDependences open,
    boolean shared,
    boolean tiled) {
  /** Returns the site of some of the statements. */
  public Site among(Collection<String> names) {
    List<Workload> kept = Workload.among(statements, names);
    return new Site(kept, around, open.among(new LinkedHashSet<>(names)), shared, tiled);
  }

  /** Returns a sequence in which each part that has statements is planned anew, at its own site. */
  public Sequence eachPart(Sequence sequence, BiFunction<Site, ScheduleNode, ScheduleNode> plan) {
    List<Filter> children = new ArrayList<>();
    for (Filter filter : sequence.children()) {
      Site part = among(Trees.names(filter));
      if (!part.statements.isEmpty()) {
        children.add(new Filter(filter.instances(), plan.apply(part, filter.child())));
      }
    }
    return new Sequence(children);
  }

  /** Returns the site within more point loops. */
  public Site inside(List<Member> members) {
    List<Member> loops = new ArrayList<>(around);
    OpenDependences left = open;
    for (Member member : members) {
      loops.add(member);
      left = left.inside(member);
    }
    return new Site(statements, loops, left, shared, tiled);
  }

  /** Returns the site within one tile, or within a loop that threads share, or both. */
  public Site within(boolean tile, boolean threads) {
    return new Site(statements, around, open, shared || threads, tiled || tile);
  }

  /** Returns the names of the statements. */
  public Set<String> names() {
    return Workload.names(statements);
  }

  /** Returns the loop in which all statements have the same value. */
  public Member loop(Affine value) {
    return Members.of(names(), value);
  }

  /** Returns the statement that takes the most time. */
  public Workload heaviest() {
    return Workload.heaviest(statements);
  }

  /** Returns how a statement moves along one of the given loops, which all come next. */
  public Motion motion(Workload statement, Member moving, List<Member> loops) {
    List<Member> still = new ArrayList<>(around);
    still.addAll(Members.without(loops, moving));
    return Motion.of(statement, moving, still);
  }

  /** Returns the filter that lets this site's statements through to a node. */
  public Filter filter(ScheduleNode child) {
    return new Filter(Trees.all(Workload.statements(statements)), child);
  }
}
