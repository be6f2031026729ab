package dev.polyhedra.core.relation;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.solver.Polyhedron;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Searches for the exact transitive closure of a map from a space to itself. Where {@link StepSums}
 * is not exact, the map is taken apart by identities that lose nothing, and the parts are tried.
 *
 * <p>Below, {@code AB} is a step of A and then one of B, {@code A+} is the closure, and {@code A*}
 * adds the empty path to it.
 */
final class ExactClosure {
  /** How deep identities are nested. */
  private static final int MAX_DEPTH = 3;

  /** The most pieces of a map that is taken apart. */
  private static final int MAX_PIECES = 12;

  /** A search that takes more steps than this would mostly fail however long it ran. */
  private static final long MAX_STEPS = 4_000_000;

  private ExactClosure() {}

  /** Returns the closure, or null if it is not found. */
  static @Nullable Relation find(Relation map) {
    // Copies have no cached facts, so the search is cut off at the same place every time.
    List<Polyhedron> copies = new ArrayList<>();
    for (Polyhedron piece : map.pieces()) {
      copies.add(new Polyhedron(piece.width(), piece.equalities(), piece.inequalities()));
    }
    Relation copy = new Relation(map.space(), copies);
    try {
      return Budget.within(MAX_STEPS, () -> Optional.ofNullable(close(copy, MAX_DEPTH)))
          .orElse(null);
    } catch (BudgetExceededException e) {
      Meter.current().spend(1); // throws again if it was the caller's budget that ran out
      return null;
    }
  }

  private static @Nullable Relation close(Relation untidy, int depth) {
    Relation map = Coalescer.coalesce(untidy);
    Relation twice = map.apply(map);
    if (Subtraction.isSubset(twice, map)) {
      return map;
    }
    StepSums sums = new StepSums(map);
    if (sums.isExact()) {
      return sums.pairs();
    }
    if (depth == 0 || map.pieces().size() > MAX_PIECES) {
      return null;
    }
    Relation closure = inPhases(map, depth - 1);
    closure = closure != null ? closure : byNodes(map, depth - 1);
    closure = closure != null ? closure : aroundOnePiece(map, depth - 1);
    return closure != null || weight(twice) > MAX_PIECES / 2
        ? closure
        : byParity(map, twice, depth - 1);
  }

  /** Returns {@code A + B + AB}: one or both, in this order. */
  private static Relation inTurn(Relation a, Relation b) {
    return Coalescer.coalesce(a.union(b).union(a.apply(b)));
  }

  /** If {@code BA} lies within {@code AB}, every path can take its steps of A first. */
  private static @Nullable Relation inPhases(Relation map, int depth) {
    List<Relation> pieces = map.split();
    for (Relation seed : pieces) {
      List<Relation> early = new ArrayList<>(List.of(seed));
      List<Relation> late = new ArrayList<>(pieces);
      late.remove(seed);
      for (int i = 0; i < early.size(); i++) {
        for (Relation other : List.copyOf(late)) {
          if (!Subtraction.isSubset(other.apply(early.get(i)), early.get(i).apply(other))) {
            late.remove(other);
            early.add(other);
          }
        }
      }
      if (!late.isEmpty()) {
        Relation first = close(Relation.union(map.space(), early), depth);
        Relation second =
            first == null ? null : close(Relation.union(map.space(), late), depth + 1);
        return first == null || second == null ? null : inTurn(first, second);
      }
    }
    return null;
  }

  /** Domains and ranges that do not meet are like different spaces. */
  private static @Nullable Relation byNodes(Relation map, int depth) {
    List<Relation> pieces = map.split();
    List<Relation> ends = new ArrayList<>();
    for (Relation piece : pieces) {
      ends.add(piece.domain());
      ends.add(piece.range());
    }
    int[] nodes = overlapping(ends);
    if (Arrays.stream(nodes).allMatch(node -> node == nodes[0])) {
      return null;
    }
    PathMatrix matrix = new PathMatrix();
    for (int i = 0; i < pieces.size(); i++) {
      matrix.add(nodes[2 * i], nodes[2 * i + 1], pieces.get(i));
    }
    for (int node = 0; node < nodes.length; node++) {
      Relation loop = matrix.loopAt(node);
      Relation repeated = loop == null ? null : close(loop, depth);
      if (loop != null && repeated == null) {
        return null;
      }
      matrix.passThrough(node, repeated);
    }
    return Coalescer.coalesce(Relation.union(map.space(), matrix.entries()));
  }

  /** Numbers the sets so that those that meet get the same number. */
  private static int[] overlapping(List<Relation> sets) {
    int[] groups = new int[sets.size()];
    for (int i = 0; i < groups.length; i++) {
      groups[i] = i;
      for (int j = 0; j < i; j++) {
        int group = groups[j];
        if (group != i && !sets.get(i).intersect(sets.get(j)).isEmpty()) {
          for (int member = 0; member < i; member++) {
            groups[member] = groups[member] == group ? i : groups[member];
          }
        }
      }
    }
    return groups;
  }

  /** {@code (A + B)+ = A+ + (A*BA*)+}, where A is one piece. */
  private static @Nullable Relation aroundOnePiece(Relation map, int depth) {
    List<Relation> pieces = map.split();
    for (int i = 0; i < pieces.size() && pieces.size() > 1; i++) {
      Relation inner = close(pieces.get(i), 0);
      if (inner != null) {
        List<Relation> others = new ArrayList<>(pieces);
        others.remove(i);
        Relation rest = Relation.union(map.space(), others);
        rest = Coalescer.coalesce(rest.union(inner.apply(rest)));
        rest = Coalescer.coalesce(rest.union(rest.apply(inner)));
        Relation outer = weight(rest) <= MAX_PIECES ? close(rest, Math.min(depth, 1)) : null;
        if (outer != null) {
          return Coalescer.coalesce(inner.union(outer));
        }
      }
    }
    return null;
  }

  /** Counts pieces and locals, which is what the cost of composing a map grows with. */
  private static int weight(Relation map) {
    int size = 0;
    for (Polyhedron piece : map.pieces()) {
      size += 1 + piece.width() - map.space().width();
    }
    return size;
  }

  /** {@code A+ = A + (AA)+ + (AA)+A}, which settles reflections, and paths that soon end. */
  private static @Nullable Relation byParity(Relation map, Relation twice, int depth) {
    Relation even = close(twice, depth);
    return even == null ? null : inTurn(even, map);
  }
}
