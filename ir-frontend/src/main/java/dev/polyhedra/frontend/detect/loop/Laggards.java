package dev.polyhedra.frontend.detect.loop;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.detect.loop.Inductions.Induction;
import dev.polyhedra.frontend.detect.value.Binding;
import dev.polyhedra.frontend.detect.value.Condition;
import dev.polyhedra.frontend.detect.value.Piece;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the counters that keep what the trip before has computed from other counters, as {@code
 * above} does in {@code above = row; row += stride;}. Such a value has two cases: on the first trip
 * it is what it was before the loop, and on trip {@code t} it is what trip {@code t - 1} leaves.
 */
final class Laggards {
  /** Enough for {@code older = old; old = row; row += stride;}. */
  private static final int LONGEST_LAG = 2;

  private final Inductions inductions;
  private final List<Induction> found;
  private final Rotations rotations;
  private final Map<Variable, Binding> atEntry;
  private final Scope line;

  /** {@code line} has the loop's dimension as its last, without any bounds. */
  Laggards(
      Inductions inductions,
      List<Induction> found,
      Rotations rotations,
      Map<Variable, Binding> atEntry,
      Scope line) {
    this.inductions = inductions;
    this.found = found;
    this.rotations = rotations;
    this.atEntry = atEntry;
    this.line = line;
  }

  /** Returns the values of all counters at the start of the trip of that number. */
  Map<Variable, Binding> atHead(List<Piece> number) {
    return atHead(number, LONGEST_LAG);
  }

  private Map<Variable, Binding> atHead(List<Piece> number, int lag) {
    Map<Variable, Binding> own = new LinkedHashMap<>(rotations.values(number));
    for (Induction induction : found) {
      own.put(induction.variable(), Binding.of(inductions.values(induction, number, line)));
    }
    Map<Variable, Binding> values = inductions.steady();
    values.putAll(own);
    Set<Variable> others = inductions.carried();
    others.removeAll(own.keySet());
    if (lag == 0 || others.isEmpty()) {
      return values;
    }
    Map<Variable, Binding> before = atHead(previous(number), lag - 1);
    Map<Variable, Binding> left = inductions.afterPlainTrip(before, line);
    Condition isFirst = Condition.compare(Operator.LESS_EQUAL, number, Piece.whole(Affine.ZERO));
    Map<Variable, Binding> joined = Binding.join(isFirst, atEntry, left, line);
    for (Variable counter : others) {
      if (isFollowed(Inductions.pieces(counter, left))) {
        values.put(counter, joined.getOrDefault(counter, Binding.UNKNOWN));
      }
    }
    return values;
  }

  private static List<Piece> previous(List<Piece> number) {
    List<Piece> previous = new ArrayList<>();
    for (Piece piece : number) {
      previous.add(new Piece(piece.guard(), piece.value().plus(-1), piece.exact()));
    }
    return previous;
  }

  /** The model has a row of a table only in the trip that reads its entry. */
  private static boolean isFollowed(List<Piece> value) {
    for (Piece piece : value) {
      if (piece.sum().isInRow()) {
        return false;
      }
    }
    return !value.isEmpty();
  }
}
