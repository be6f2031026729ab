package dev.polyhedra.core.counting;

import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Space;
import dev.polyhedra.core.solver.Eliminator;
import dev.polyhedra.core.solver.Polyhedron;
import dev.polyhedra.core.solver.Redundancy;
import dev.polyhedra.core.solver.Region;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Counts the outputs that one region has for each value of the symbols.
 *
 * <p>Before Barvinok's method, whose cost grows fast with the dimension, the equalities are solved,
 * the variables with a constant number of values are taken out, and the rest falls into independent
 * factors.
 */
final class Fibres {
  /** A count, and where it holds. */
  private record Cell(Polyhedron where, Polynomial count) {}

  private final Meter meter = Meter.current();
  private final Space domain;
  private final Symbols symbols;
  private final int width;
  private final BitSet variables = new BitSet();
  private final List<Row> congruences = new ArrayList<>(); // over the columns of solved variables
  private List<Row> equalities;
  private List<Row> inequalities;
  private BigInteger multiplicity = BigInteger.ONE;

  private Fibres(Space space, Region region) {
    domain = space.with(Tuple.NONE, space.domain());
    Lifting lifting = Lifting.of(space, region);
    symbols = lifting.symbols();
    width = region.floorsEnd();
    variables.set(symbols.size(), width);
    equalities = lifting.polyhedron().equalities();
    inequalities = lifting.polyhedron().inequalities();
  }

  /** Returns the counts of an explicit region, on disjoint sets of parameters and inputs. */
  static List<Cases.Piece<Polynomial>> count(Space space, Region region) {
    Fibres fibres = new Fibres(space, region);
    return region.polyhedron().isEmpty() || !fibres.flatten() ? List.of() : fibres.count();
  }

  /** Leaves no equality on the variables. Returns false if there turns out to be no point. */
  private boolean flatten() {
    while (true) {
      Polyhedron normal =
          Eliminator.simplify(new Polyhedron(width, equalities, inequalities), width);
      Polyhedron pruned = normal == null ? null : Redundancy.prune(normal, width);
      if (pruned == null) {
        return false;
      }
      equalities = new ArrayList<>(pruned.equalities());
      inequalities = new ArrayList<>(pruned.inequalities());
      int before = variables.cardinality();
      for (int i = equalities.size() - 1; i >= 0; i--) {
        if (equalities.get(i).last() >= symbols.size()) {
          solve(equalities.remove(i));
        }
      }
      if (variables.cardinality() == before) {
        return true;
      }
    }
  }

  /**
   * Changes the variables, by Euclid's algorithm, until an equality has just one. Then {@code a*x +
   * f = 0} has one solution if {@code a} divides {@code f}, and else none.
   */
  private void solve(Row equality) {
    Row row = equality;
    int column = row.smallest(symbols.size());
    while (!row.isUnit(column) && (column < row.last() || row.involves(symbols.size(), column))) {
      shear(column, row.shear(column));
      row = row.plusMultiple(column, row.shear(column));
      column = row.smallest(symbols.size());
    }
    for (List<Row> rows : List.of(equalities, inequalities)) {
      for (int i = 0; i < rows.size(); i++) {
        if (rows.get(i).sign(column) != 0) {
          rows.set(i, rows.get(i).eliminate(column, row));
        }
        meter.spend(rows.get(i).cost());
      }
    }
    if (!row.isUnit(column)) {
      congruences.add(row);
    }
    variables.clear(column);
  }

  private void shear(int column, Row step) {
    for (List<Row> rows : List.of(equalities, inequalities)) {
      rows.replaceAll(row -> row.plusMultiple(column, step));
      meter.spend(rows.size() * step.cost());
    }
  }

  /**
   * Takes out a variable whose only bounds are {@code 0 <= a*x + f < k*a}, as it has {@code k}
   * values. Returns whether there was one.
   */
  private boolean dropWindow() {
    for (int x = variables.nextSetBit(0); x >= 0; x = variables.nextSetBit(x + 1)) {
      List<Row> bounds = new ArrayList<>();
      for (Row row : inequalities) {
        if (row.sign(x) != 0) {
          bounds.add(row);
        }
      }
      meter.spend(inequalities.size());
      if (bounds.size() == 2 && bounds.get(0).isOppositeTo(bounds.get(1))) {
        BigInteger span = bounds.get(0).get(0).add(bounds.get(1).get(0)).add(BigInteger.ONE);
        BigInteger step = bounds.get(0).get(x).abs();
        if (span.mod(step).signum() == 0) {
          multiplicity = multiplicity.multiply(span.divide(step));
          inequalities.removeAll(bounds);
          variables.clear(x);
          return true;
        }
      }
    }
    return false;
  }

  private List<Cases.Piece<Polynomial>> count() {
    boolean dropped = true;
    while (dropped) {
      dropped = dropWindow();
    }
    List<Row> known = new ArrayList<>(inequalities);
    known.removeIf(row -> row.last() >= symbols.size());
    Polyhedron context = new Polyhedron(symbols.size(), equalities, known);
    List<Cell> cells = List.of(new Cell(context, Polynomial.of(Affine.constant(multiplicity))));
    while (!variables.isEmpty()) {
      cells = multiply(cells, takeFactor(), context);
    }
    Polyhedron divisible = new Polyhedron(width, congruences, List.of());
    List<Cases.Piece<Polynomial>> pieces = new ArrayList<>();
    for (Cell cell : cells) {
      Relation where = Relation.of(domain, cell.where().and(divisible));
      if (congruences.isEmpty() || !where.isEmpty()) {
        pieces.add(new Cases.Piece<>(where, cell.count()));
      }
    }
    return pieces;
  }

  /** Takes out the variables that constraints join with the first, and returns their polytope. */
  private Polyhedron takeFactor() {
    int[] columns = new int[width];
    for (int column = 0; column < symbols.size(); column++) {
      columns[column] = column;
    }
    List<Integer> members = new ArrayList<>(List.of(variables.nextSetBit(0)));
    variables.clear(members.get(0));
    List<Row> facets = new ArrayList<>();
    for (int i = 0; i < members.size(); i++) {
      int member = members.get(i);
      columns[member] = symbols.size() + i;
      meter.spend(inequalities.size());
      for (Row row : inequalities) {
        if (row.sign(member) != 0) {
          facets.add(row);
          for (int x = variables.nextSetBit(0); x >= 0; x = variables.nextSetBit(x + 1)) {
            if (row.sign(x) != 0) {
              members.add(x);
              variables.clear(x);
            }
          }
        }
      }
      inequalities.removeIf(row -> row.sign(member) != 0);
    }
    return new Polyhedron(width, List.of(), facets).move(columns, symbols.size() + members.size());
  }

  private List<Cell> multiply(List<Cell> cells, Polyhedron factor, Polyhedron context) {
    if (!factor.bounds(symbols.size(), symbols.size(), factor.width())) {
      throw new UnboundedException("there are infinitely many points");
    }
    int size = factor.width() - symbols.size();
    List<Chambers.Chamber> chambers = Chambers.of(context, factor.inequalities(), size);
    List<Polynomial> counts = VertexTerms.count(chambers, symbols, size);
    List<Cell> products = new ArrayList<>();
    for (Cell cell : cells) {
      for (int i = 0; i < counts.size(); i++) {
        Polyhedron both = cell.where().and(chambers.get(i).conditions());
        if (!both.isEmpty()) {
          products.add(new Cell(both, cell.count().times(counts.get(i))));
        }
      }
    }
    return products;
  }
}
