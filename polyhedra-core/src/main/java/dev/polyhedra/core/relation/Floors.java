package dev.polyhedra.core.relation;

import dev.polyhedra.core.arith.Integers;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.solver.Polyhedron;
import dev.polyhedra.core.solver.Region;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Recognises the locals of a piece that are floors.
 *
 * <p>A piece keeps no definitions, so no operation has to maintain them. A local {@code e} is a
 * floor if an equality, or a pair of opposite inequalities, holds {@code f - d*e} within fewer than
 * {@code d} values: {@code 1 <= i - 3e <= 2} makes it {@code floor(i/3)}. Each floor is shifted
 * into one standard form, so that equal floors look equal, also across pieces.
 */
final class Floors {
  private final List<Row> equalities;
  private final List<Row> inequalities;
  private final int firstUnknown;
  private final int[] columns; // where each known column goes, and -1 for the others
  private Region found;

  private Floors(Polyhedron piece, int firstUnknown) {
    this.firstUnknown = firstUnknown;
    equalities = new ArrayList<>(piece.equalities());
    inequalities = new ArrayList<>(piece.inequalities());
    columns = new int[piece.width()];
    for (int column = 0; column < columns.length; column++) {
      columns[column] = column < firstUnknown ? column : -1;
    }
    found = new Region(firstUnknown, List.of(), Polyhedron.universe(firstUnknown));
  }

  /** Returns a piece in normal form as a region: first its floors, and then its other locals. */
  static Region find(Polyhedron piece, int firstLocal) {
    return find(piece, firstLocal, firstLocal);
  }

  /** Looks only for floors of the columns before {@code firstUnknown}, and quantifies the rest. */
  static Region find(Polyhedron piece, int firstUnknown, int firstLocal) {
    if (piece.width() == firstLocal) {
      return new Region(firstUnknown, List.of(), piece);
    }
    Floors floors = new Floors(piece, firstUnknown);
    Meter meter = Meter.current();
    for (boolean progress = true; progress; ) {
      progress = false;
      for (int column = firstLocal; column < piece.width(); column++) {
        meter.spend(1 + piece.inequalities().size() / 4);
        progress |= floors.columns[column] < 0 && floors.define(column);
      }
    }
    return floors.toRegion();
  }

  private boolean define(int local) {
    for (Row equality : equalities) {
      if (equality.sign(local) != 0 && isKnownBut(local, equality)) {
        standardize(
            local, equality.sign(local) < 0 ? equality : equality.negate(), BigInteger.ZERO);
        return true;
      }
    }
    for (Row upper : inequalities) {
      BigInteger range = upper.sign(local) < 0 && isKnownBut(local, upper) ? range(upper) : null;
      if (range != null && range.add(upper.get(local)).signum() < 0) {
        standardize(local, upper, range);
        return true;
      }
    }
    return false;
  }

  private boolean isKnownBut(int local, Row row) {
    for (int column = firstUnknown; column <= row.last(); column++) {
      if (column != local && columns[column] < 0 && row.sign(column) != 0) {
        return false;
      }
    }
    return true;
  }

  /** Returns the greatest value that an opposite inequality leaves to a form, if there is one. */
  private @Nullable BigInteger range(Row form) {
    for (Row other : inequalities) {
      if (other.isOppositeTo(form)) {
        return form.get(0).add(other.get(0));
      }
    }
    return null;
  }

  /** Defines a local from a form {@code f - d*e} that lies between 0 and {@code range}. */
  private void standardize(int local, Row bound, BigInteger range) {
    BigInteger divisor = bound.get(local).negate();
    Row form = bound;
    Row reduced = numerator(local, form.plusMultiple(local, form.shear(local)));
    if (reduced.sign(reduced.last()) < 0) {
      Row flip = Row.combine(-2, Row.unit(local), 0, Row.ZERO);
      substitute(local, flip);
      form = form.with(0, form.get(0).subtract(range)).negate().plusMultiple(local, flip);
    }
    // Of the constants that would do, prefer a multiple of the divisor: the shift takes it away.
    BigInteger slack = form.get(0).negate().mod(divisor);
    if (slack.add(range).compareTo(divisor) < 0) {
      form = form.with(0, form.get(0).add(slack));
    }
    Row shift = form.shear(local).with(0, Integers.floorDivide(form.get(0), divisor));
    substitute(local, shift);
    Row numerator = numerator(local, form.plusMultiple(local, shift));
    columns[local] = found.columnOf(numerator, divisor);
    if (columns[local] < 0) {
      columns[local] = found.floorsEnd();
      found = found.withFloor(numerator, divisor);
    }
  }

  private Row numerator(int local, Row form) {
    return form.with(local, BigInteger.ZERO).move(columns);
  }

  /** Replaces a local {@code e} by {@code e + shift} throughout. */
  private void substitute(int local, Row shift) {
    if (!shift.equals(Row.ZERO)) {
      for (List<Row> rows : List.of(equalities, inequalities)) {
        for (int i = 0; i < rows.size(); i++) {
          rows.set(i, rows.get(i).plusMultiple(local, shift));
        }
      }
    }
  }

  private Region toRegion() {
    int width = found.floorsEnd();
    for (int column = firstUnknown; column < columns.length; column++) {
      if (columns[column] < 0) {
        columns[column] = width++;
      }
    }
    Polyhedron moved =
        new Polyhedron(columns.length, equalities, inequalities).move(columns, width);
    List<Row> conditions = new ArrayList<>(moved.inequalities());
    conditions.removeAll(found.floorBounds().inequalities());
    return found.with(new Polyhedron(width, moved.equalities(), conditions));
  }
}
