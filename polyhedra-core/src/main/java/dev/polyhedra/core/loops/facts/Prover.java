package dev.polyhedra.core.loops.facts;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.solver.Polyhedron;
import dev.polyhedra.core.solver.Redundancy;
import dev.polyhedra.core.solver.Tableau;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts questions about inequalities to the solver. A yes is certain. A no may be a missed proof:
 * without floors the reasoning is rational, which is much cheaper and nearly always enough.
 */
final class Prover {
  private final Map<Atom, Integer> columns = new HashMap<>();

  /** The premises, and the two bounds that define each floor. */
  private final List<Row> rows = new ArrayList<>();

  private boolean hasFloors;

  private Prover(List<Inequality> premises) {
    for (Inequality premise : premises) {
      rows.add(row(premise.expression(), premise.atoms()));
    }
  }

  /** Returns whether no integer point satisfies the premises. */
  static boolean refutes(List<Inequality> premises) {
    Prover prover = new Prover(premises);
    return prover.hasFloors
        ? prover.polyhedron().isEmpty()
        : new Tableau(prover.polyhedron()).isEmpty();
  }

  /** Like {@link #refutes}, but never misses a proof. */
  static boolean refutesExactly(List<Inequality> premises) {
    return new Prover(premises).polyhedron().isEmpty();
  }

  /** Returns whether the claim follows from the premises. */
  static boolean proves(List<Inequality> premises, Inequality claim) {
    if (claim.plainlyFollowsFrom(premises)) {
      return true;
    }
    if (canEscape(premises, claim)) {
      return false;
    }
    List<Inequality> counterexample = new ArrayList<>(premises);
    counterexample.add(claim.negate());
    return refutes(counterexample);
  }

  /** Returns candidates that follow from the premises and the other candidates; last ones first. */
  static List<Inequality> redundant(List<Inequality> premises, List<Inequality> candidates) {
    List<Inequality> redundant = new ArrayList<>();
    List<Inequality> all = new ArrayList<>(premises);
    for (Inequality candidate : candidates) {
      (candidate.plainlyFollowsFrom(premises) ? redundant : all).add(candidate);
    }
    List<Inequality> doubtful = new ArrayList<>();
    for (int i = all.size() - 1; i >= premises.size(); i--) {
      Inequality candidate = all.remove(i);
      if (!canEscape(all, candidate)) {
        doubtful.add(0, candidate);
      }
      all.add(candidate);
    }
    if (!doubtful.isEmpty()) {
      all.subList(premises.size(), all.size()).removeAll(doubtful);
      redundant.addAll(new Prover(all).redundant(doubtful));
    }
    return redundant;
  }

  private List<Inequality> redundant(List<Inequality> candidates) {
    List<Row> open = new ArrayList<>();
    for (Inequality candidate : candidates) {
      open.add(row(candidate.expression(), candidate.atoms()));
    }
    Polyhedron background = polyhedron();
    List<Row> needed = Redundancy.needed(background, open);
    if (needed == null) {
      return List.of();
    }
    List<Inequality> redundant = new ArrayList<>();
    for (int i = open.size() - 1; i >= 0; i--) {
      Row row = open.get(i);
      if (!needed.remove(row) || (hasFloors && background.and(needed).implies(row))) {
        redundant.add(candidates.get(i));
      } else {
        needed.add(row);
      }
    }
    return redundant;
  }

  /** Returns whether some variable can move against the claim without ever meeting a premise. */
  private static boolean canEscape(List<Inequality> premises, Inequality claim) {
    for (Atom atom : claim.atoms()) {
      boolean isFree = !(atom instanceof Atom.Floor) && !claim.hasInFloor(atom);
      int side = claim.sign(atom);
      for (int i = 0; isFree && i < premises.size(); i++) {
        isFree = premises.get(i).sign(atom) != side && !premises.get(i).hasInFloor(atom);
      }
      if (isFree) {
        return true;
      }
    }
    return false;
  }

  private Polyhedron polyhedron() {
    return new Polyhedron(columns.size() + 1, List.of(), rows);
  }

  private Row row(Affine expression, List<Atom> atoms) {
    int[] places = new int[atoms.size()];
    for (int i = 0; i < places.length; i++) {
      places[i] = column(atoms.get(i));
    }
    BigInteger[] entries = new BigInteger[columns.size() + 1];
    Arrays.fill(entries, BigInteger.ZERO);
    entries[0] = expression.constantTerm();
    for (int i = 0; i < places.length; i++) {
      entries[places[i]] = expression.coefficient(atoms.get(i));
    }
    return Row.of(entries);
  }

  private int column(Atom atom) {
    Integer known = columns.get(atom);
    if (known != null) {
      return known;
    }
    int column = columns.size() + 1;
    columns.put(atom, column);
    if (atom instanceof Atom.Floor floor) {
      hasFloors = true;
      Affine remainder = floor.numerator().minus(Affine.of(floor).times(floor.denominator()));
      Affine room = Affine.constant(floor.denominator()).plus(-1).minus(remainder);
      rows.add(row(remainder, remainder.atoms()));
      rows.add(row(room, room.atoms()));
    }
    return column;
  }
}
