package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.codegen.plan.edit.Loop;
import dev.polyhedra.core.DependenceKind;
import dev.polyhedra.core.dependence.Dependence;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives the iterations of a loop their own copies of scratch storage that outlives the nest.
 *
 * <pre>{@code
 * for (i = 0; i < n; i++) {
 *   for (j = 0; j < n - i; j++) row[j] = ...;
 *   for (j = 0; j < n - i; j++) ... = row[j];
 * }
 * }</pre>
 *
 * <p>Each iteration reads only what it has written, so {@code row[j]} becomes {@code row'[i][j]},
 * and {@code i} is parallel. A value goes back to {@code row} only if it is the last, or if code
 * outside the loop reads it: here at {@code j == n - i - 1}. So the dataflow is kept, and the
 * elements that are written are the same as before, which the guard relies on.
 */
public final class Privatisation {
  private final Scop original;
  private final Dependences dependences;
  private final List<Copy> copies = new ArrayList<>();
  private int names;

  /** An array to copy for each iteration of the loop at some depth, from 1, around a statement. */
  public record Scratch(String array, String statement, int depth) {}

  /** Chooses what to copy: what alone keeps a loop from being parallel, and any such scalar. */
  Privatisation(Scop scop, Dependences dependences) {
    this(scop, dependences, List.of());
    for (Loop loop : Loop.outermost(scop.schedule().root(), 0)) {
      copies.addAll(choose(loop));
    }
  }

  /** Copies those of some arrays that each iteration fills before it reads them. */
  public Privatisation(Scop scop, Dependences dependences, List<Scratch> wanted) {
    this.original = scop;
    this.dependences = dependences;
    this.names = scop.firstFreeNumber();
    for (Scratch scratch : wanted) {
      addCopy(scratch, Loop.outermost(scop.schedule().root(), 0));
    }
  }

  private void addCopy(Scratch scratch, List<Loop> loops) {
    for (Loop loop : loops) {
      if (loop.depth() < scratch.depth()) {
        addCopy(scratch, loop.inner());
      } else if (loop.statements().contains(scratch.statement())) {
        for (ScopArray array : original.arrays()) {
          if (array.name().equals(scratch.array()) && !areAllUsesCopied(array, loop, copies)) {
            Copy copy = new Copy(array, loop, names);
            if (copy.isSelfContained(original)) {
              copies.add(copy);
              names++;
            }
          }
        }
      }
    }
  }

  /** Returns whether there is nothing to copy. */
  public boolean isEmpty() {
    return copies.isEmpty();
  }

  /** Prefers inner loops, as copies for those free the loops around them too. */
  private List<Copy> choose(Loop loop) {
    List<Copy> chosen = new ArrayList<>();
    for (Loop inner : loop.inner()) {
      chosen.addAll(choose(inner));
    }
    Set<String> reused = new HashSet<>();
    Set<String> flowing = new HashSet<>();
    for (Dependence dependence : dependences.all()) {
      String array = dependence.array().name();
      Set<String> known = dependence.kind() == DependenceKind.FLOW ? flowing : reused;
      boolean apparent =
          dependence.kind() == DependenceKind.FLOW
              && Rereads.areAll(original.statement(dependence.target()), array);
      if (!apparent && !known.contains(array) && loop.carries(dependence)) {
        known.add(array);
      }
    }
    for (ScopArray array : original.arrays()) {
      boolean frees = flowing.isEmpty() || array.kind() == ScopArray.Kind.SCALAR;
      if (frees
          && reused.contains(array.name())
          && !flowing.contains(array.name())
          && array.kind() != ScopArray.Kind.TEMPORARY
          && !areAllUsesCopied(array, loop, chosen)) {
        Copy copy = new Copy(array, loop, names);
        if (copy.isSelfContained(original)) {
          chosen.removeIf(inner -> inner.array.name().equals(array.name()));
          chosen.add(copy);
          names++;
        }
      }
    }
    return chosen;
  }

  private boolean areAllUsesCopied(ScopArray array, Loop loop, List<Copy> chosen) {
    Set<String> left = new HashSet<>(loop.statements());
    for (Copy copy : chosen) {
      if (copy.array.name().equals(array.name())) {
        left.removeAll(copy.loop.statements());
      }
    }
    for (String statement : left) {
      for (Access access : original.statement(statement).accesses()) {
        if (access.isTo(array)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns the SCoP with the copies. It has the same effect, under the same assumptions. */
  public Scop scop() {
    Scop scop = original;
    for (Copy copy : copies) {
      IntegerSet written = copy.written(scop);
      scop = with(scop, copy, needed(with(scop, copy, written), copy, written));
    }
    return scop;
  }

  /** Drops the writes back that are surely overwritten before anything reads them. */
  private static IntegerSet needed(Scop eager, Copy copy, IntegerSet written) {
    UnionMap mayWrites = accesses(eager, copy.array, Access.Kind.MAY_WRITE);
    UnionMap writes = accesses(eager, copy.array, Access.Kind.MUST_WRITE);
    // What is only perhaps overwritten is as good as read.
    UnionMap reads = accesses(eager, copy.array, Access.Kind.READ).union(mayWrites);
    IntegerSet overwritten = IntegerSet.empty(written.tuple());
    IntegerSet read = overwritten;
    for (Dependence dependence :
        Dependences.of(eager.schedule(), reads, writes, UnionMap.empty(), eager.context()).all()) {
      if (dependence.source().equals(copy.writer)) {
        IntegerSet sources = dependence.pairs().domain();
        read = dependence.kind() == DependenceKind.FLOW ? read.union(sources) : read;
        overwritten =
            dependence.kind() == DependenceKind.OUTPUT ? overwritten.union(sources) : overwritten;
      }
    }
    return written.subtract(overwritten.coalesce()).union(read.intersect(written)).coalesce();
  }

  private static UnionMap accesses(Scop scop, ScopArray array, Access.Kind kind) {
    List<IntegerMap> relations = new ArrayList<>();
    for (IntegerMap relation : scop.accesses(kind).maps()) {
      if (relation.rangeTuple().equals(array.tuple())) {
        relations.add(relation);
      }
    }
    return UnionMap.of(relations);
  }

  private static Scop with(Scop scop, Copy copy, IntegerSet writtenBack) {
    List<Statement> statements = new ArrayList<>();
    for (Statement statement : scop.statements()) {
      List<Access> accesses = new ArrayList<>();
      for (Access access : statement.accesses()) {
        accesses.add(copy.redirect(statement, access));
      }
      statements.add(Accesses.replaced(statement, accesses));
    }
    Schedule schedule = scop.schedule();
    if (!writtenBack.isEmpty()) {
      Statement writer = copy.writer(writtenBack, scop.statement(copy.loop.anyStatement()));
      statements.add(writer);
      schedule = copy.loop.withStatement(schedule, writer, false);
    }
    return scop.withArray(copy.temporary, statements, schedule);
  }

  /**
   * Schedules the new SCoP with the loops that have copies kept whole and outermost. Each copy then
   * lives for one iteration, where a free schedule may need them all at once.
   */
  Schedule keepingLoops(Scop scop, Dependences found) {
    Map<String, Integer> depths = new HashMap<>();
    for (Copy copy : copies) {
      depths.merge(copy.loop.anyStatement(), copy.loop.depth(), Math::max);
    }
    return new KeptLoops(scop, found, depths).schedule();
  }
}
