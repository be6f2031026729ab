package dev.polyhedra.core.solver;

import dev.polyhedra.core.arith.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A growing conjunction of inequalities, each tightened to the integers, and no two parallel. Two
 * opposite ones that leave no room between them go out as an equality.
 */
final class Inequalities {
  private final List<Row> equalities;
  private Row[] rows;
  private int size;
  private boolean contradictory;

  /** Creates an empty conjunction, which adds the equalities that it finds to the given list. */
  Inequalities(int capacity, List<Row> equalities) {
    this.rows = new Row[capacity + 4];
    this.equalities = equalities;
  }

  int size() {
    return size;
  }

  Row get(int index) {
    return rows[index];
  }

  boolean isContradictory() {
    return contradictory;
  }

  void add(Row inequality) {
    Row row = inequality.tighten();
    if (row.isConstant()) {
      contradictory |= row.sign(0) < 0;
      return;
    }
    int parallel = -1;
    int opposite = -1;
    long variables = row.positives() | row.negatives();
    for (int i = 0; i < size; i++) {
      if ((rows[i].positives() | rows[i].negatives()) == variables) {
        if (row.isParallelTo(rows[i])) {
          parallel = i;
        } else if (row.isOppositeTo(rows[i])) {
          opposite = i;
        }
      }
    }
    int room = opposite < 0 ? 1 : row.signOfConstants(1, rows[opposite]);
    if (room <= 0) {
      contradictory |= room < 0;
      equalities.add(row); // its substitution will clear the rows that are parallel to it
    } else if (parallel < 0) {
      rows = size < rows.length ? rows : Arrays.copyOf(rows, 2 * size);
      rows[size++] = row;
    } else if (row.signOfConstants(-1, rows[parallel]) < 0) {
      rows[parallel] = row;
    }
  }

  void remove(int index) {
    System.arraycopy(rows, index + 1, rows, index, --size - index);
  }

  /** Takes out and returns the rows that involve a column, but no column from {@code limit} on. */
  List<Row> extract(int column, int limit) {
    List<Row> extracted = new ArrayList<>();
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (rows[i].sign(column) != 0 && rows[i].last() < limit) {
        extracted.add(rows[i]);
      } else {
        rows[kept++] = rows[i];
      }
    }
    size = kept;
    return extracted;
  }

  /**
   * Drops the rows on those of the variables that are bounded on one side only, since these can
   * always go far enough to the other side. Returns whether there were any.
   */
  boolean dropOneSided(long variables) {
    long positives = 0;
    long negatives = 0;
    for (int i = 0; i < size; i++) {
      positives |= rows[i].positives();
      negatives |= rows[i].negatives();
    }
    long oneSided = (positives ^ negatives) & variables;
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (((rows[i].positives() | rows[i].negatives()) & oneSided) == 0) {
        rows[kept++] = rows[i];
      }
    }
    size = kept;
    return oneSided != 0;
  }

  /** Replaces a row of huge numbers by bounds on single variables, and says whether it could. */
  boolean tameWideRow(int width) {
    Box box = null;
    for (int i = 0; i < size; i++) {
      if (!rows[i].leavesRoomFor(Integer.SIZE) && rows[i].involves(1, rows[i].last())) {
        box = box == null ? new Box(width, toList()) : box;
        List<Row> bounds = box.simplify(rows[i]);
        if (bounds != null) {
          remove(i);
          bounds.forEach(this::add);
          return true;
        }
      }
    }
    return false;
  }

  /** Applies a change of variable, which keeps distinct rows distinct. */
  void shear(int column, Row shear) {
    for (int i = 0; i < size; i++) {
      rows[i] = rows[i].plusMultiple(column, shear);
    }
  }

  List<Row> toList() {
    List<Row> list = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      list.add(rows[i]);
    }
    return list;
  }
}
