package dev.polyhedra.codegen.lower.storage;

import dev.polyhedra.codegen.plan.Strip;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds how much of a temporary array the new loops need at one time.
 *
 * <p>A loop <em>encloses</em> the temporary if all accesses to any one element fall in one of its
 * iterations. A subscript that is fixed within an iteration of the enclosing loops needs no
 * storage, as the next iteration can reuse it. For {@code s[i][j]} under the loops {@code i, j, k}
 * the first two enclose it, and a scalar will do; under {@code i, k, j} it takes a row.
 */
public final class Lifetime {
  private record Use(Statement statement, Access access) {}

  private final List<Use> uses = new ArrayList<>();
  private final Set<String> users = new HashSet<>();
  private final int rank;
  private final String label;
  private final List<Member> enclosing = new ArrayList<>();

  /** The enclosing loops, over tiles too, whose iterations may run at one time. */
  private final List<Member> concurrent = new ArrayList<>();

  /** How many of the enclosing loops come before the first that is not serial, or -1 if all do. */
  private int serialLoops = -1;

  /** How many of the enclosing loops run in strips, whose lanes get copies of their own. */
  private int strips;

  private boolean holdsThreads;
  private final ScheduleNode marked;

  /** Analyses a temporary under a tree. */
  Lifetime(Scop scop, ScopArray temporary, ScheduleNode root) {
    this.rank = temporary.tuple().size();
    this.label = label(temporary);
    for (Statement statement : scop.statements()) {
      Set<List<Affine>> seen = new HashSet<>();
      for (Access access : statement.accesses()) {
        if (access.array().name().equals(temporary.name()) && seen.add(access.subscripts())) {
          uses.add(new Use(statement, access));
          users.add(statement.name());
        }
      }
    }
    this.marked = descend(root);
  }

  /** Returns the label of the mark where a private copy of the temporary is declared. */
  public static String label(ScopArray temporary) {
    return "declare " + temporary.name();
  }

  /** Returns the tree with a mark just inside the enclosing loops. */
  ScheduleNode marked() {
    return marked;
  }

  /** Returns whether one thread runs all that is below the mark. */
  boolean canBePrivate() {
    return !holdsThreads;
  }

  /** Returns whether, besides, each thread is below the mark for one iteration at a time. */
  boolean canBePerThread() {
    int vectorLoops = 0;
    for (Member member : concurrent) {
      vectorLoops += member.execution() == Execution.VECTOR ? 1 : 0;
    }
    return canBePrivate() && vectorLoops <= strips;
  }

  /** Returns the subscripts that need storage if it is declared at the mark. */
  List<Integer> keptIfPrivate() {
    return varyingWithin(enclosing);
  }

  /** Returns the subscripts that need storage if the whole region shares it. */
  List<Integer> keptIfShared() {
    return varyingWithin(outerSerialLoops());
  }

  /**
   * Returns fewer of those, for a processor. A serial loop inside a parallel one can reuse storage
   * too, as long as the subscripts that are left tell the parallel iterations apart.
   */
  List<Integer> keptIfSharedByThreads() {
    List<Integer> kept = keptIfShared();
    List<Integer> needed = keptIfPrivate();
    for (Integer subscript : List.copyOf(kept)) {
      List<Integer> fewer = new ArrayList<>(kept);
      fewer.remove(subscript);
      kept = !needed.contains(subscript) && tellApart(fewer) ? fewer : kept;
    }
    return kept;
  }

  private boolean tellApart(List<Integer> subscripts) {
    List<IntegerMap> iterations = new ArrayList<>();
    for (Use use : uses) {
      List<Affine> known = values(outerSerialLoops(), use);
      for (int position : subscripts) {
        known.add(use.access().subscripts().get(position));
      }
      iterations.add(pairs(use, known, values(concurrent, use)));
    }
    return isFunction(iterations);
  }

  private List<Member> outerSerialLoops() {
    return serialLoops < 0 ? enclosing : enclosing.subList(0, serialLoops);
  }

  private ScheduleNode descend(ScheduleNode node) {
    if (node instanceof Filter filter) {
      return new Filter(filter.instances(), descend(filter.child()));
    }
    if (node instanceof Mark mark) {
      strips += Strip.of(mark.label()) == null ? 0 : 1;
      return new Mark(mark.label(), descend(mark.child()));
    }
    if (node instanceof Sequence sequence) {
      return descend(sequence);
    }
    if (node instanceof Band band) {
      return descend(band);
    }
    if (node instanceof Tiles tiles && enclosingPrefix(tiles.members()) == tiles.members().size()) {
      for (Member member : tiles.members()) {
        Execution how = member.execution();
        if (tiles.wavefront() || how == Execution.THREADS || how == Execution.VECTOR) {
          addConcurrent(member);
        }
      }
      ScheduleNode child = descend(tiles.child());
      return new Tiles(
          tiles.members(), tiles.sizes(), tiles.wavefront(), tiles.isolateFull(), child);
    }
    return mark(node);
  }

  private ScheduleNode descend(Sequence sequence) {
    List<Filter> children = new ArrayList<>(sequence.children());
    List<Integer> using = new ArrayList<>();
    for (int c = 0; c < children.size(); c++) {
      for (IntegerSet instances : children.get(c).instances().sets()) {
        if (users.contains(instances.tuple().name()) && !using.contains(c)) {
          using.add(c);
        }
      }
    }
    if (using.size() != 1) {
      return mark(sequence);
    }
    Filter only = children.get(using.get(0));
    children.set(using.get(0), new Filter(only.instances(), descend(only.child())));
    return new Sequence(children);
  }

  private ScheduleNode descend(Band band) {
    List<Member> members = band.members();
    int count = enclosingPrefix(members);
    for (Member member : members.subList(0, count)) {
      if (member.execution() != Execution.SERIAL) {
        addConcurrent(member);
      }
      enclosing.add(member);
    }
    if (count == members.size()) {
      return new Band(members, band.permutable(), descend(band.child()));
    }
    Band rest = new Band(members.subList(count, members.size()), band.permutable(), band.child());
    return count == 0
        ? mark(band)
        : new Band(members.subList(0, count), band.permutable(), mark(rest));
  }

  private void addConcurrent(Member member) {
    concurrent.add(member);
    if (serialLoops < 0) {
      serialLoops = enclosing.size();
    }
  }

  private ScheduleNode mark(ScheduleNode node) {
    holdsThreads = usesThreads(node);
    return new Mark(label, node);
  }

  /** Returns how many members, from the first, have one value for each element. */
  private int enclosingPrefix(List<Member> members) {
    int count = 0;
    for (; count < members.size(); count++) {
      // The scheduler leaves out a user that the region's assumptions keep from running.
      if (!members.get(count).values().keySet().containsAll(users)) {
        break;
      }
      List<IntegerMap> times = new ArrayList<>();
      for (Use use : uses) {
        times.add(
            pairs(use, use.access().subscripts(), values(members.subList(count, count + 1), use)));
      }
      if (!isFunction(times)) {
        break;
      }
    }
    return count;
  }

  private List<Integer> varyingWithin(List<Member> loops) {
    List<Integer> varying = new ArrayList<>();
    for (int d = 0; d < rank; d++) {
      List<IntegerMap> subscripts = new ArrayList<>();
      for (Use use : uses) {
        subscripts.add(pairs(use, values(loops, use), use.access().subscripts().subList(d, d + 1)));
      }
      if (!isFunction(subscripts)) {
        varying.add(d);
      }
    }
    return varying;
  }

  private static List<Affine> values(List<Member> members, Use use) {
    List<Affine> values = new ArrayList<>();
    for (Member member : members) {
      values.add(member.value(use.statement().name()));
    }
    return values;
  }

  /** Returns {@code from(x) -> to(x)} for the instances {@code x} of the use's statement. */
  private static IntegerMap pairs(Use use, List<Affine> from, List<Affine> to) {
    IntegerSet domain = use.statement().domain();
    return IntegerMap.function(domain.tuple(), Tuple.anonymous(from.size()), from)
        .intersectDomain(domain)
        .reverse()
        .apply(IntegerMap.function(domain.tuple(), Tuple.anonymous(to.size()), to));
  }

  private static boolean isFunction(List<IntegerMap> parts) {
    if (parts.isEmpty()) {
      return true;
    }
    IntegerMap union = parts.get(0);
    for (IntegerMap part : parts.subList(1, parts.size())) {
      union = union.union(part);
    }
    return union.coalesce().isSingleValued();
  }

  private static boolean usesThreads(ScheduleNode node) {
    if (node instanceof Band band) {
      return has(band.members(), Execution.THREADS) || usesThreads(band.child());
    }
    if (node instanceof Tiles tiles) {
      return tiles.wavefront()
          || has(tiles.members(), Execution.THREADS)
          || usesThreads(tiles.child());
    }
    if (node instanceof Sequence sequence) {
      for (Filter child : sequence.children()) {
        if (usesThreads(child)) {
          return true;
        }
      }
    }
    return (node instanceof Filter filter && usesThreads(filter.child()))
        || (node instanceof Mark mark && usesThreads(mark.child()));
  }

  private static boolean has(List<Member> members, Execution execution) {
    for (Member member : members) {
      if (member.execution() == execution) {
        return true;
      }
    }
    return false;
  }
}
