package dev.polyhedra.frontend.detect.shape;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.detect.candidate.Reference;
import dev.polyhedra.frontend.detect.value.Axis;
import dev.polyhedra.frontend.detect.value.Formula;
import dev.polyhedra.frontend.detect.value.Polynomial;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Splits a subscript at constant row lengths, as in {@code a[i * 1000 + j]}. That is affine as it
 * stands, but the solver would allow for a {@code j} of 1000, and the cost model would see no rows.
 */
final class ConstantRows {
  /** A smaller factor is more often a step, as in the filter {@code x[4 * i + k]}. */
  private static final long SHORTEST_ROW = 16;

  /** A column up to this part of a row before its start is taken for a halo. */
  private static final long HALO_SHARE = 8;

  private final List<Reference> references;
  private final List<Axis> axes = new ArrayList<>();
  private boolean sure = true;

  ConstantRows(List<Reference> references, Axis flat) {
    this.references = references;
    axes.add(flat);
    for (boolean split = true; split; ) {
      split = false;
      for (long length : lengths(axes.get(0))) {
        split = split || splitAt(length);
      }
    }
  }

  /** Returns the axes, the outermost first. */
  List<Axis> axes() {
    return axes;
  }

  /** Returns whether the rows are sure not to run into each other. */
  boolean isSure() {
    return sure;
  }

  /** Returns the factors of the varying terms, in ascending order. */
  private static Set<Long> lengths(Axis axis) {
    Set<Long> lengths = new TreeSet<>();
    for (Affine subscript : axis.subscripts()) {
      for (Atom atom : subscript.atoms()) {
        BigInteger length = subscript.coefficient(atom).abs();
        if (Polynomial.varies(Affine.of(atom))
            && length.bitLength() > 1
            && length.bitLength() < Integer.SIZE
            && !isPartOfRemainder(atom, subscript)) {
          lengths.add(length.longValue());
        }
      }
    }
    return lengths;
  }

  /** {@code i % 32} is {@code i - 32 * floor(i / 32)}, but has no rows of 32 with a column i. */
  private static boolean isPartOfRemainder(Atom atom, Affine subscript) {
    Affine part = Affine.of(atom);
    Affine rest = subscript.minus(part.times(subscript.coefficient(atom)));
    return atom instanceof Atom.Floor
        && part.involves(inner -> inner instanceof Atom.Dimension d && rest.involves(d.position()));
  }

  private boolean splitAt(long length) {
    Axis flat = axes.get(0);
    boolean inStructure = !references.get(0).base().path().isEmpty();
    if ((length < SHORTEST_ROW && !inStructure) || flat.bytes() > Long.MAX_VALUE / length) {
      return false;
    }
    Axis rows = new Axis(flat.bytes() * length, new ArrayList<>());
    Axis columns = new Axis(flat.bytes(), new ArrayList<>());
    boolean wanted = false;
    boolean rowless = false;
    for (int k = 0; k < references.size(); k++) {
      Affine subscript = flat.subscripts().get(k);
      Affine row = row(references.get(k), subscript, length);
      Affine column = subscript.minus(row.times(length));
      rows.subscripts().add(row);
      columns.subscripts().add(column);
      wanted |= Polynomial.varies(row) && Polynomial.varies(column);
      rowless |=
          !Polynomial.varies(row) && Polynomial.varies(column) && !isWithin(k, column, length);
    }
    if (!wanted) {
      return false;
    }
    ShapeRecovery.borrow(references, rows, columns);
    IntegerSet used = IntegerSet.empty(Tuple.anonymous(1));
    boolean bounded = false;
    for (int k = 0; k < references.size(); k++) {
      Affine column = columns.subscripts().get(k);
      used = used.union(references.get(k).image(List.of(column)));
      bounded |=
          rowless
              && Polynomial.varies(rows.subscripts().get(k))
              && Polynomial.varies(column)
              && isWithin(k, column, length);
    }
    IntegerSet tooWide = tooWide(used.coalesce(), length);
    boolean fits = tooWide.isEmpty();
    // Beside a[32 * i + j] for j < 32, a[k] is no row but the whole array.
    if (fits ? length < SHORTEST_ROW : bounded || used.parameterSet().isSubset(tooWide)) {
      return false;
    }
    sure &= fits;
    axes.set(0, columns);
    axes.add(0, rows);
    return true;
  }

  /** Rounds each coefficient to the nearest multiple of the length. */
  private static Affine row(Reference reference, Affine subscript, long length) {
    Affine row = nearest(subscript.constantTerm(), length);
    for (Atom atom : subscript.atoms()) {
      BigInteger multiple = nearest(subscript.coefficient(atom), length).constantTerm();
      row = row.plus(Affine.of(atom).times(multiple));
    }
    Affine column = subscript.minus(row.times(length));
    Affine halo = Affine.constant(-Math.max(1, length / HALO_SHARE));
    return column.constantTerm().compareTo(halo.constantTerm()) < 0
            && reference.alwaysMeets(column.lessThan(halo))
        ? row.plus(-1)
        : row;
  }

  private static Affine nearest(BigInteger value, long length) {
    return Affine.constant(value).plus((length - 1) / 2).floorDivide(length);
  }

  private boolean isWithin(int reference, Affine column, long length) {
    Formula outside = Formula.outside(column, Affine.ZERO, Affine.constant(length - 1));
    return references.get(reference).scope().excludes(outside);
  }

  /** Returns the parameters for which two of the columns are a row or more apart. */
  private static IntegerSet tooWide(IntegerSet columns, long length) {
    Constraint far = Affine.dimension(1).atLeast(Affine.dimension(0).plus(length));
    IntegerMap onwards = IntegerMap.of(columns.tuple(), columns.tuple(), List.of(far));
    return columns.apply(onwards).intersect(columns).parameterSet();
  }
}
