package dev.polyhedra.codegen.optimiser.model;

import dev.polyhedra.codegen.plan.check.Equivalence;
import dev.polyhedra.codegen.plan.edit.Piece;
import dev.polyhedra.codegen.plan.edit.Trees;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.DependenceKind;
import dev.polyhedra.core.Fusion;
import dev.polyhedra.core.dependence.Dependence;
import dev.polyhedra.core.dependence.Dependences;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.scheduler.OpenDependences;
import dev.polyhedra.core.scheduler.Scheduler;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A region as it was written, or after some rewrites. It keeps what all that plan for it would
 * otherwise compute again.
 */
public final class Variant {
  private final Scop scop;
  private final Promises promises;
  private final Dependences dependences;
  private final List<String> notes;
  private final List<Workload> statements = new ArrayList<>();
  private final List<Schedule> suggestions = new ArrayList<>();
  private final Map<String, Boolean> independent = new HashMap<>();
  private final List<Equivalence> claims = new ArrayList<>();
  private final List<Workload> asWritten;
  private int leastSteps;
  private final double cyclesOfOriginal;
  private @Nullable OpenDependences atRoot;
  private @Nullable Schedule bands;
  private @Nullable BudgetExceededException tooHard;

  private Variant(Scop scop, Dependences found, List<String> notes, @Nullable Variant source) {
    this.promises = new Promises(scop);
    this.scop = scop;
    this.dependences = promises.prune(found);
    this.notes = List.copyOf(notes);
    for (Statement statement : scop.statements()) {
      if (!statement.domain().intersectParameters(scop.context()).isEmpty()) {
        Workload workload = new Workload(statement);
        workload.keepLengthsOf(source == null ? List.of() : source.statements);
        statements.add(workload);
      }
    }
    Workload.agreeOnLengths(statements);
    this.claims.addAll(source == null ? List.of() : source.claims);
    this.asWritten = source == null ? statements : source.asWritten;
    this.leastSteps = source == null ? 0 : source.leastSteps;
    this.cyclesOfOriginal = source == null ? allCycles() : source.cyclesOfOriginal;
  }

  /** Returns a region as it was written, given what {@link #analyse} finds in it. */
  public static Variant of(Scop scop, Dependences found) {
    return new Variant(scop, found, List.of(), null);
  }

  /** Returns all dependences of a SCoP, whatever the user has promised. */
  public static Dependences analyse(Scop scop) {
    return Dependences.of(
        scop.schedule(),
        scop.accesses(Access.Kind.READ),
        scop.accesses(Access.Kind.MUST_WRITE),
        scop.accesses(Access.Kind.MAY_WRITE),
        scop.context());
  }

  /**
   * Analyses a SCoP in which this one's statements have other storage, and perhaps copies beside
   * them.
   *
   * @param note what the user is told, such as {@code scratch copied}
   */
  public Variant rewritten(Scop changed, String note) {
    return rewritten(changed, List.of(), note);
  }

  /** Analyses a SCoP that may also have pieces in the place of statements. */
  public Variant rewritten(Scop changed, List<Piece> pieces, String note) {
    return rewritten(new Equivalence(scop, changed, pieces), note);
  }

  /** Analyses a SCoP that is claimed to compute the same as this one. */
  public Variant rewritten(Equivalence claim, String note) {
    Variant result = derived(claim.after(), note);
    result.claims.add(claim);
    return result;
  }

  /** Analyses a SCoP whose reductions take their terms in another order. No check confirms that. */
  public Variant withTermsReordered(Scop changed, String note) {
    return derived(changed, note);
  }

  private Variant derived(Scop changed, String note) {
    List<String> all = new ArrayList<>(notes);
    all.add(note);
    return new Variant(changed, analyse(changed), all, this);
  }

  /** Returns this variant in another order. The dependences stay, so a plan must still fit them. */
  public Variant reordered(ScheduleNode root) {
    return new Variant(Trees.reordered(scop, root), dependences, notes, this);
  }

  /** Returns what the rewrites that have led here claim. */
  public List<Equivalence> claims() {
    return claims;
  }

  /** Gives the planner bands to try before the scheduler's, and returns this variant. */
  public Variant suggesting(Schedule ownBands) {
    suggestions.add(ownBands);
    return this;
  }

  /** Gives it bands in the place of the scheduler's, and returns this variant. */
  public Variant withBands(Schedule ownBands) {
    bands = ownBands;
    return this;
  }

  /** Says that the change loses if the original's main loops are shorter, and returns this. */
  public Variant needing(int steps) {
    leastSteps = Math.max(leastSteps, steps);
    return this;
  }

  /** Returns the steps that the main loops {@linkplain #needing need}, or 0. */
  public int leastSteps() {
    return leastSteps;
  }

  /** Returns the statements before any rewrite. */
  public List<Workload> asWritten() {
    return asWritten;
  }

  /** Returns the SCoP. */
  public Scop scop() {
    return scop;
  }

  /** Returns the dependences that a plan must respect. */
  public Dependences dependences() {
    return dependences;
  }

  /** Returns them as they are at the root of a tree. */
  public OpenDependences atRoot() {
    if (atRoot == null) {
      atRoot = OpenDependences.of(dependences);
    }
    return atRoot;
  }

  /** Returns the rewrites that have led here, in the user's words. */
  public List<String> notes() {
    return notes;
  }

  /** Returns the statements that ever run, in the program's order. */
  public List<Workload> statements() {
    return List.copyOf(statements);
  }

  /** Returns whether the source has threads share a statement. */
  public boolean runsOnThreads(Workload statement) {
    return promises.runsOnThreads(statement.name());
  }

  /** Returns the scheduler's permutable bands. It runs at most once. */
  public Schedule bands() {
    if (tooHard != null) {
      throw tooHard;
    }
    if (bands == null) {
      try {
        bands =
            Scheduler.schedule(scop.schedule().domain(), scop.context(), dependences, Fusion.SMART);
      } catch (BudgetExceededException e) {
        tooHard = e;
        throw e;
      }
    }
    return bands;
  }

  /** Returns the bands that have been {@linkplain #suggesting suggested}. */
  public List<Schedule> suggestions() {
    return suggestions;
  }

  /** Returns the cycles that the code is expected to take as the user wrote it. */
  public double cyclesOfOriginal() {
    return cyclesOfOriginal;
  }

  /** Returns the cycles of one instance of a statement in the loops of this SCoP. */
  public double cyclesAsWritten(Workload statement) {
    return Original.cycles(statement, isIndependent(statement), false);
  }

  /** Returns the same where steps across rows miss no cache. */
  public double cyclesInCache(Workload statement) {
    return Original.cycles(statement, isIndependent(statement), true);
  }

  /**
   * Returns whether a statement depends on itself along none but its outer loops. To overwrite what
   * it has read does not count, as a vector is loaded before it is stored.
   */
  private boolean isIndependent(Workload statement) {
    Boolean known = independent.get(statement.name());
    if (known != null) {
      return known;
    }
    List<Dependence> own = new ArrayList<>();
    for (Dependence dependence : without(Original.vectorisedAsWritten(statement)).all()) {
      if (dependence.kind() != DependenceKind.ANTI
          && dependence.source().equals(statement.name())
          && dependence.target().equals(statement.name())) {
        own.add(dependence);
      }
    }
    OpenDependences open = OpenDependences.of(dependences.limitedTo(own));
    for (int d = 0; d < statement.depth() - 1; d++) {
      open = open.inside(statement.loop(d));
    }
    independent.put(statement.name(), open.isEmpty());
    return open.isEmpty();
  }

  /** Returns the dependences on all but some arrays. */
  public Dependences without(List<String> arrays) {
    List<Dependence> others = new ArrayList<>();
    for (Dependence dependence : dependences.all()) {
      if (!arrays.contains(dependence.array().name())) {
        others.add(dependence);
      }
    }
    return arrays.isEmpty() ? dependences : dependences.limitedTo(others);
  }

  private double allCycles() {
    double cycles = 0;
    for (Workload statement : statements) {
      double threads = runsOnThreads(statement) ? Cycles.THREADS_GAIN : 1;
      cycles += statement.instances() * cyclesAsWritten(statement) / threads;
    }
    return cycles;
  }
}
