package dev.polyhedra.codegen.optimiser.model;

import dev.polyhedra.core.DependenceKind;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.dependence.Dependence;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What the source declares of its parallel loops, as the members of its schedule show it. */
final class Promises {
  private final Scop scop;

  /** For each loop whose iterations are independent, the loops around it and then itself. */
  private final List<List<Member>> foralls = new ArrayList<>();

  private final Set<String> onThreads = new HashSet<>();

  /** Looks for the parallel loops of a SCoP. */
  Promises(Scop scop) {
    this.scop = scop;
    visit(scop.schedule().root(), List.of());
  }

  private void visit(ScheduleNode node, List<Member> around) {
    if (node instanceof Sequence sequence) {
      for (Filter filter : sequence.children()) {
        visit(filter.child(), around);
      }
    } else if (node instanceof Band band) {
      List<Member> loops = new ArrayList<>(around);
      for (Member member : band.members()) {
        loops.add(member);
        if (member.coincident()) {
          foralls.add(List.copyOf(loops));
        }
        if (member.execution() == Execution.THREADS) {
          onThreads.addAll(member.values().keySet());
        }
      }
      visit(band.child(), loops);
    }
  }

  /** Returns whether threads share a statement's instances as it is written. */
  boolean runsOnThreads(String statement) {
    return onThreads.contains(statement);
  }

  /**
   * Drops the dependences between the iterations of a forall. They cannot occur, so no order that
   * does matter follows from them by transitivity.
   *
   * <p>Programs do race to store one value, as in {@code found[0] = 1}. So the order of the writes
   * to an array is kept, unless it is not known which elements they go to.
   */
  Dependences prune(Dependences dependences) {
    if (foralls.isEmpty()) {
      return dependences;
    }
    List<Dependence> kept = new ArrayList<>();
    for (Dependence dependence : dependences.all()) {
      IntegerMap pairs = dependence.pairs();
      for (List<Member> loops : isCovered(dependence) ? foralls : List.<List<Member>>of()) {
        Set<String> inside = loops.get(loops.size() - 1).values().keySet();
        if (inside.contains(dependence.source()) && inside.contains(dependence.target())) {
          pairs = pairs.subtract(carried(dependence.pairs(), loops)).coalesce();
        }
      }
      if (!pairs.isEmpty()) {
        kept.add(new Dependence(dependence.kind(), dependence.array(), pairs));
      }
    }
    return dependences.limitedTo(kept);
  }

  /** Scalars and temporaries have dependences only because the model gives the threads one copy. */
  private boolean isCovered(Dependence dependence) {
    for (Statement statement : scop.statements()) {
      for (Access access : statement.accesses()) {
        ScopArray array = access.array();
        if (array.name().equals(dependence.array().name())
            && access.isWrite()
            && array.kind() != ScopArray.Kind.SCALAR
            && array.kind() != ScopArray.Kind.TEMPORARY
            && (dependence.kind() != DependenceKind.OUTPUT
                || access.reach() != Access.Reach.EXACT)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns the pairs that agree in all of the loops but the last, and differ in that. */
  private static IntegerMap carried(IntegerMap pairs, List<Member> loops) {
    List<Constraint> constraints = new ArrayList<>();
    for (Member loop : loops) {
      Affine from = loop.atSource(pairs);
      Affine to = loop.atTarget(pairs);
      constraints.add(constraints.size() < loops.size() - 1 ? from.equalTo(to) : from.lessThan(to));
    }
    return IntegerMap.of(pairs.domainTuple(), pairs.rangeTuple(), constraints);
  }
}
