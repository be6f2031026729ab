package dev.polyhedra.frontend.detect.loop;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.frontend.detect.candidate.Candidate;
import dev.polyhedra.frontend.detect.value.Binding;
import dev.polyhedra.frontend.detect.value.Piece;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the counters that come back to their first values after a few trips of a loop: buffers that
 * are swapped or rotated, and indices such as {@code cur = 1 - cur}. Their values have a case for
 * each remainder of the trip's number, so the statements that use them are split by it.
 */
final class Rotations {
  private static final int LONGEST_PERIOD = 6;

  private final Inductions inductions;
  private final Set<Variable> rotating;

  private final Map<Variable, Binding> atEntry;

  /** The values at the start of each trip of one period. */
  private final List<Map<Variable, Binding>> phases = new ArrayList<>();

  /** Looks among the counters that are none of the {@code found} inductions. */
  Rotations(
      Candidate candidate,
      Inductions inductions,
      List<Inductions.Induction> found,
      Map<Variable, Binding> atEntry) {
    this.inductions = inductions;

    this.atEntry = new LinkedHashMap<>(atEntry);
    this.rotating = inductions.carried();
    for (Inductions.Induction induction : found) {
      rotating.remove(induction.variable());
    }
    // An index has a period only from certain values, which it mostly gets just before the SCoP.
    Map<Variable, BigInteger> starts = new LinkedHashMap<>();
    for (Variable counter : rotating) {
      BigInteger start = startingConstant(candidate, counter);
      if (start != null) {
        starts.put(counter, start);
        this.atEntry.put(counter, Binding.of(Piece.whole(Affine.constant(start))));
      }
    }
    while (!rotating.isEmpty() && !findPeriod()) {
      phases.clear();
    }
    starts.keySet().retainAll(rotating);
    for (Map.Entry<Variable, BigInteger> start : starts.entrySet()) {
      candidate.assumptions().relyOn(start.getKey(), start.getValue());
    }
  }

  /** Returns the likely value of an integer that is still what it was before the SCoP. */
  private @Nullable BigInteger startingConstant(Candidate candidate, Variable counter) {
    List<Piece> pieces = Inductions.pieces(counter, atEntry);
    return counter.type() != Type.POINTER
            && pieces.size() == 1
            && candidate.isLiveIn(counter)
            && pieces.get(0).sum().isSame(Binding.start(counter, candidate.symbols()))
        ? candidate.usage().likelyConstant(counter, candidate.statements().get(0))
        : null;
  }

  /**
   * Rehearses trips in which all else that changes is unknown, so that the same values must lead to
   * the same again. If they do not all come back, it gives up at least one counter.
   */
  private boolean findPeriod() {
    phases.add(inductions.only(rotating, atEntry));
    Set<Variable> best = Set.of();
    for (int period = 1; period <= LONGEST_PERIOD; period++) {
      Map<Variable, Binding> next = inductions.afterTrip(phases.get(period - 1));
      Set<Variable> known = new HashSet<>();
      Set<Variable> back = new HashSet<>();
      for (Variable counter : rotating) {
        List<Piece> first = Inductions.pieces(counter, phases.get(0));
        List<Piece> now = Inductions.pieces(counter, next);
        if (!first.isEmpty() && !now.isEmpty()) {
          known.add(counter);
        }
        if (isSame(first, now)) {
          back.add(counter);
        }
      }
      if (rotating.retainAll(known)) {
        return false;
      } else if (back.containsAll(rotating)) {
        return true;
      }
      best = back.size() > best.size() ? back : best;
      phases.add(inductions.only(rotating, next));
    }
    rotating.retainAll(best);
    return false;
  }

  private static boolean isSame(List<Piece> first, List<Piece> second) {
    boolean same = first.size() == second.size();
    for (int k = 0; same && k < first.size(); k++) {
      same =
          first.get(k).sum().isSame(second.get(k).sum())
              && (first.size() == 1 || first.get(k).guard().equals(second.get(k).guard()));
    }
    return same;
  }

  /** Returns the counters' values on the trip of that number. */
  Map<Variable, Binding> values(List<Piece> number) {
    Map<Variable, Binding> values = new LinkedHashMap<>();
    for (Variable counter : rotating) {
      List<Piece> pieces = new ArrayList<>();
      for (int phase = 0; phase < phases.size(); phase++) {
        for (Piece trip : number) {
          Affine rest = trip.value().plus(-phase).modulo(phases.size());
          for (Piece value : Inductions.pieces(counter, phases.get(phase))) {
            pieces.add(value.within(trip.guard().and(Constraint.zero(rest))));
          }
        }
      }
      values.put(counter, Binding.of(pieces));
    }
    return values;
  }
}
