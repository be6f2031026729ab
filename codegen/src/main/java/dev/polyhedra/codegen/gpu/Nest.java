package dev.polyhedra.codegen.gpu;

import dev.polyhedra.codegen.optimiser.model.Motion;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.core.Fusion;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.scheduler.Unscheduled;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.scop.Access;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Some statements, within the loops that the mapper has chosen for them so far.
 *
 * @param statements in the program's order
 * @param around the loops, outermost first
 * @param bounds only those instances belong to the nest for which none of these is negative
 * @param pins what the bounds hold at 0, and so is no loop
 */
record Nest(
    List<Workload> statements,
    List<Member> around,
    List<Member> bounds,
    List<Member> pins,
    Unscheduled rest) {
  /** A loop of at most this many iterations is neither tiled nor worth a launch. */
  static final int SHORT_LOOP = 8;

  Nest among(Set<String> names) {
    List<Workload> kept = Workload.among(statements, names);
    return new Nest(kept, around, bounds, pins, rest.among(names));
  }

  Nest inside(List<Member> loops) {
    List<Member> all = new ArrayList<>(around);
    all.addAll(loops);
    return new Nest(statements, all, bounds, pins, rest.inside(loops));
  }

  Nest where(Member bound) {
    List<Member> all = new ArrayList<>(bounds);
    all.add(bound);
    return new Nest(statements, around, all, pins, rest.where(bound));
  }

  /** Returns the part in which a member is 0. It has one loop less. */
  Nest pinned(Member zero) {
    Nest part = where(zero).where(Members.negation(zero));
    List<Member> all = new ArrayList<>(pins);
    all.add(zero);
    return new Nest(statements, around, part.bounds, all, part.rest.inside(List.of(zero)));
  }

  /** Returns the nest without the statements that have no instance in it. It may be empty. */
  Nest occupied() {
    Set<String> names = new HashSet<>();
    for (Workload statement : statements) {
      if (!bounded(statement.statement().domain()).isEmpty()) {
        names.add(statement.name());
      }
    }
    return among(names);
  }

  private IntegerSet bounded(IntegerSet instances) {
    IntegerSet kept = instances;
    for (Member bound : bounds) {
      kept = kept.where(Constraint.nonNegative(bound.value(instances.tuple().name())));
    }
    return kept;
  }

  Set<String> names() {
    return Workload.names(statements);
  }

  Workload heaviest() {
    return Workload.heaviest(statements);
  }

  /** Returns the smallest groups that can run one after the other, in that order. */
  List<Nest> components() {
    List<Nest> components = new ArrayList<>();
    for (List<String> names : rest.open().components(names())) {
      components.add(among(new HashSet<>(names)));
    }
    return components;
  }

  /** Returns the permutable loops that may come next around one component. There may be none. */
  List<Member> nextBand() {
    return rest.schedule(Fusion.MINIMAL) instanceof Band band ? band.members() : List.of();
  }

  /** Returns the filter that lets these instances through to a node. */
  Filter filter(ScheduleNode child) {
    List<IntegerSet> tuples = new ArrayList<>();
    for (Workload statement : statements) {
      tuples.add(bounded(statement.statement().domain().universe()));
    }
    return new Filter(UnionSet.of(tuples), child);
  }

  /** Returns how a statement moves along one of the given loops, which all come next. */
  Motion motion(Workload statement, List<Member> loops, int moving) {
    List<Member> still = new ArrayList<>(loops);
    Member member = still.remove(moving);
    still.addAll(around);
    still.addAll(pins);
    return Motion.of(statement, member, still);
  }

  /** Returns a guess at the most iterations that any statement has along one of the given loops. */
  double length(List<Member> loops, int moving) {
    double length = 1;
    for (Workload statement : statements) {
      length = Math.max(length, motion(statement, loops, moving).typicalLength());
    }
    return length;
  }

  /** Returns a guess at the iterations of all the given loops together. */
  double iterations(List<Member> loops) {
    double iterations = 1;
    for (int k = 0; k < loops.size(); k++) {
      iterations *= length(loops, k);
    }
    return iterations;
  }

  /** Returns how a statement moves along the long loops that it has inside the given ones. */
  List<Motion> loopsInside(Workload statement, List<Member> loops) {
    List<Member> all = new ArrayList<>(loops);
    List<Motion> motions = new ArrayList<>();
    for (int d = 0; d < statement.depth(); d++) {
      all.add(statement.loop(d));
      Motion motion = motion(statement, all, all.size() - 1);
      if (motion.typicalLength() > SHORT_LOOP) {
        motions.add(motion);
      }
    }
    return motions;
  }

  /** Returns whether any statement has a long loop inside the given ones. */
  boolean hasLoopsInside(List<Member> loops) {
    for (Workload statement : statements) {
      if (!loopsInside(statement, loops).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** Returns the names of the arrays that are accessed: the temporaries, or else all. */
  Set<String> arrays(boolean onlyTemporaries) {
    Set<String> names = new HashSet<>();
    for (Workload statement : statements) {
      for (Access access : statement.accesses()) {
        if (!onlyTemporaries || access.isTemporary()) {
          names.add(access.array().name());
        }
      }
    }
    return names;
  }

  /** Returns the sum of some members, as a serial loop. That of none is 0. */
  Member sum(List<Member> members) {
    Map<String, Affine> values = new LinkedHashMap<>();
    for (String statement : names()) {
      Affine sum = Affine.ZERO;
      for (Member member : members) {
        sum = sum.plus(member.value(statement));
      }
      values.put(statement, sum);
    }
    return Member.of(values);
  }

  /**
   * Returns the same loop, in the terms of the heaviest statement wherever they mean the same. If a
   * statement runs only for {@code j = i + 1}, the front {@code j - i} then stands for its 1, which
   * shows that it has no loop along {@code j}, and touches the same elements as the others.
   */
  Member alike(Member member) {
    Affine model = member.value(heaviest().name());
    Map<String, Affine> values = new LinkedHashMap<>(member.values());
    for (Workload statement : statements()) {
      Affine own = member.value(statement.name());
      IntegerSet domain = statement.statement().domain();
      if (own.isConstant()
          && !model.involves(
              atom -> atom instanceof Atom.Dimension d && d.position() >= statement.depth())
          && domain.isSubset(domain.universe().where(own.equalTo(model)))) {
        values.put(statement.name(), model);
      }
    }
    return Member.of(values);
  }
}
