package dev.polyhedra.core.dependence;

import dev.polyhedra.core.DependenceKind;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Placement;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * The value-based dependences of a program. Any order that respects them computes the same values.
 *
 * <p>An access depends only on its neighbours in the history of its element: a read or a write on
 * the last must-write before it and on the may-writes since, and a write also on the reads since
 * that must-write. All other conflicts follow by transitivity. An instance reads before it writes,
 * so a read that its own instance overwrites has no anti dependence.
 */
public final class Dependences {
  private final Schedule original;
  private final List<Dependence> all;

  private Dependences(Schedule original, List<Dependence> all) {
    this.original = original;
    this.all = List.copyOf(all);
  }

  /**
   * Computes the dependences. They are exact for the parameter values in the context, but do not
   * repeat its constraints.
   *
   * @param original the order of the program, in which no two instances that conflict are tied
   * @param reads from instances to the elements that they may read; like the writes, it need not be
   *     limited to the instances that run
   * @param context what is known about the parameters
   */
  public static Dependences of(
      Schedule original,
      UnionMap reads,
      UnionMap mustWrites,
      UnionMap mayWrites,
      IntegerSet context) {
    List<Placement> forwards = original.placements();
    List<Placement> backwards = reversed(forwards);
    DependenceFinder earlier = new DependenceFinder(mustWrites, mayWrites, forwards, context);
    DependenceFinder later = new DependenceFinder(mustWrites, mayWrites, backwards, context);
    List<Dependence> all = new ArrayList<>(earlier.find(DependenceKind.FLOW, reads));
    all.addAll(later.find(DependenceKind.ANTI, reads));
    all.addAll(earlier.find(DependenceKind.OUTPUT, mustWrites.union(mayWrites)));
    return new Dependences(original, all);
  }

  private static List<Placement> reversed(List<Placement> placements) {
    List<Placement> reversed = new ArrayList<>();
    for (Placement placement : placements) {
      List<Affine> time = new ArrayList<>();
      for (Affine coordinate : placement.time()) {
        time.add(coordinate.negate());
      }
      reversed.add(new Placement(placement.instances(), time, placement.unordered()));
    }
    return reversed;
  }

  /** Returns these dependences, cut down by a caller who knows that the rest cannot occur. */
  public Dependences limitedTo(List<Dependence> possible) {
    return new Dependences(original, possible);
  }

  /** Returns those whose source and target are both among some statements. */
  public List<Dependence> among(Collection<String> statements) {
    List<Dependence> within = new ArrayList<>();
    for (Dependence dependence : all()) {
      if (statements.contains(dependence.source()) && statements.contains(dependence.target())) {
        within.add(dependence);
      }
    }
    return within;
  }

  /** Returns the order of the program. */
  public Schedule original() {
    return original;
  }

  /** Returns the dependences from writes to the reads of their values. */
  public List<Dependence> flow() {
    return all.stream().filter(dependence -> dependence.kind() == DependenceKind.FLOW).toList();
  }

  /** Returns one dependence for each kind, array, source and target that has any pairs. */
  public List<Dependence> all() {
    return all;
  }

  /** Returns one line for each dependence. */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (Dependence dependence : all) {
      text.append(dependence).append('\n');
    }
    return text.toString();
  }
}
