package dev.polyhedra.core.counting;

import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.solver.PointSearch;
import dev.polyhedra.core.solver.Polyhedron;
import dev.polyhedra.core.solver.Redundancy;
import dev.polyhedra.core.solver.Tableau;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Splits the values of a polyhedron's symbols into chambers, in each of which its vertices are the
 * same affine functions (Loechner and Wilde, 1997).
 *
 * <p>Facet {@code k} is thought to be moved outwards by {@code e^(k+1)}, for a tiny {@code e}. That
 * lets in no integer point, and yet no more facets meet in a vertex than there are variables,
 * whatever the symbols. So no cone needs a triangulation, and the chambers share no border: of
 * {@code 0 <= x <= n, m}, the vertex {@code n} exists if {@code n + e^2 < m + e^3}, which is {@code
 * n < m}, and the vertex {@code m} if {@code m <= n}.
 */
final class Chambers {
  /** The conditions that a chamber adds to the context, and the vertices there. */
  record Chamber(List<Row> conditions, List<Vertex> vertices) {
    /** Returns the vertices' coordinates. Those that only the moved facets keep apart come once. */
    List<List<Polynomial>> coordinates(Symbols symbols) {
      return vertices.stream().map(vertex -> vertex.coordinates(symbols)).distinct().toList();
    }
  }

  /** Facets that meet in a point, which is a vertex where the conditions hold. */
  private record Corner(List<Row> facets, Polyhedron conditions) {}

  private final Meter meter = Meter.current();
  private final Polyhedron context;
  private final List<Row> facets;
  private final int symbols;
  private final int width;
  private final int[] chosen;
  private final List<Corner> corners = new ArrayList<>();
  private final Map<Integer, Vertex> vertices = new HashMap<>();

  private Chambers(Polyhedron context, List<Row> facets, int variables) {
    this.context = context;
    this.facets = facets;
    symbols = context.width();
    width = symbols + variables;
    chosen = new int[variables];
  }

  /**
   * Returns the disjoint chambers in which some facets enclose an integer point. The variables'
   * columns follow those of the context.
   */
  static List<Chamber> of(Polyhedron context, List<Row> facets, int variables) {
    Chambers chambers = new Chambers(context, facets, variables);
    Polyhedron whole = context.and(new Polyhedron(chambers.width, List.of(), facets));
    chambers.chooseFacets(0, facets.toArray(new Row[0]), new Tableau(whole));
    return chambers.corners.isEmpty() ? List.of() : chambers.cover(whole);
  }

  /**
   * Finds the corners of a face. In the rows, each of the {@code depth} facets that make the face
   * has replaced a variable by its own value, in a column past the variables.
   */
  private void chooseFacets(int depth, Row[] rows, Tableau face) {
    if (depth == chosen.length) {
      addCorner(rows);
      return;
    }
    int last = rows.length - (chosen.length - depth);
    for (int k = depth == 0 ? 0 : chosen[depth - 1] + 1; k <= last; k++) {
      int column = symbols;
      while (column < width && rows[k].sign(column) == 0) {
        column++;
      }
      if (column < width) {
        Tableau smaller = face.copy();
        smaller.addEquality(facets.get(k));
        if (!smaller.isEmpty()) {
          chosen[depth] = k;
          Row definition = rows[k].with(width + depth, BigInteger.ONE.negate());
          chooseFacets(depth + 1, eliminate(rows, column, definition), smaller);
        }
      }
    }
  }

  private Row[] eliminate(Row[] rows, int column, Row definition) {
    Row[] rest = rows.clone();
    for (int k = 0; k < rest.length; k++) {
      if (rest[k].sign(column) != 0) {
        rest[k] = rest[k].eliminate(column, definition).reduce();
      }
      meter.spend(rest[k].cost());
    }
    return rest;
  }

  private void addCorner(Row[] rows) {
    List<Row> conditions = new ArrayList<>();
    for (int k = 0; k < rows.length; k++) {
      Row slack = rows[k].prefix(symbols);
      Row condition = losesTies(k, rows[k]) ? slack.plus(-1) : slack;
      if (!condition.isConstant()) {
        conditions.add(condition.tighten());
      } else if (condition.sign(0) < 0) {
        return;
      }
    }
    List<Row> meeting = new ArrayList<>();
    for (int k : chosen) {
      meeting.add(facets.get(k));
    }
    corners.add(new Corner(meeting, new Polyhedron(symbols, List.of(), conditions)));
  }

  /** Returns whether moving the facets takes the corner beyond facet {@code k}, if it was on it. */
  private boolean losesTies(int k, Row row) {
    for (int depth = 0; depth < chosen.length && chosen[depth] < k; depth++) {
      if (row.sign(width + depth) != 0) {
        return row.sign(width + depth) > 0;
      }
    }
    return false;
  }

  /** Takes a point that no chamber covers yet, finds its chamber, and goes on with the rest. */
  private List<Chamber> cover(Polyhedron whole) {
    Map<BitSet, Chamber> found = new LinkedHashMap<>();
    Deque<Polyhedron> open = new ArrayDeque<>(List.of(whole));
    while (!open.isEmpty()) {
      Polyhedron part = open.pop();
      Row point = PointSearch.find(part);
      if (point != null) {
        BitSet active = new BitSet();
        for (int i = 0; i < corners.size(); i++) {
          meter.spend(facets.size());
          active.set(i, corners.get(i).conditions().contains(point));
        }
        for (Row condition : found.computeIfAbsent(active, this::chamber).conditions()) {
          if (!part.plainlyImplies(condition)) {
            open.push(part.and(condition.complement()));
            part = part.and(condition);
          }
        }
      }
    }
    return new ArrayList<>(found.values());
  }

  /** Edges join all the vertices, so wherever all of these exist, there is no other. */
  private Chamber chamber(BitSet active) {
    Set<Row> conditions = new LinkedHashSet<>();
    List<Vertex> members = new ArrayList<>();
    for (int i = active.nextSetBit(0); i >= 0; i = active.nextSetBit(i + 1)) {
      Corner corner = corners.get(i);
      conditions.addAll(corner.conditions().inequalities());
      members.add(vertices.computeIfAbsent(i, key -> new Vertex(corner.facets(), symbols)));
    }
    List<Row> needed = Redundancy.needed(context, new ArrayList<>(conditions));
    return new Chamber(Objects.requireNonNull(needed), members);
  }
}
