package dev.polyhedra.frontend.detect.shape;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.frontend.detect.candidate.Reference;
import dev.polyhedra.frontend.detect.value.Axis;
import dev.polyhedra.frontend.detect.value.Division;
import dev.polyhedra.frontend.detect.value.Formula;
import dev.polyhedra.frontend.detect.value.Polynomial;
import dev.polyhedra.frontend.detect.value.Products;
import dev.polyhedra.frontend.detect.value.Refused;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.detect.value.Sum;
import dev.polyhedra.frontend.detect.value.Symbols;
import dev.polyhedra.frontend.scop.Layout;
import dev.polyhedra.frontend.scop.Refusal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Recovers an array's dimensions from the addresses of all references to it.
 *
 * <p>The addresses are divided by the run-time strides, and what is left by large constants. Each
 * step keeps the addresses as they are, so only a guard's success depends on the choices here.
 */
final class ShapeRecovery {
  private final List<Reference> references;
  private final Symbols symbols;
  private final long elementBytes;

  private final List<Axis> axes = new ArrayList<>();
  private Affine offset;
  private boolean sure = true;

  /** The references have one base and one type of element. */
  ShapeRecovery(List<Reference> references, Symbols symbols) {
    this.references = references;
    this.symbols = symbols;
    this.elementBytes = references.get(0).element().bytes();
    this.offset = Affine.constant(references.get(0).base().member());
  }

  /**
   * Returns the shape.
   *
   * @param columnMajor whether, of strides that nothing else orders, the first is the shortest
   * @throws Refused if the elements overlap in part, or neighbouring nests disagree on the shape
   */
  Shape recover(boolean columnMajor) {
    List<Affine> rests = divide();
    if (columnMajor && isUnordered()) {
      Collections.reverse(axes);
    }
    Axis columns = columns(rests);
    if (columns != null) {
      ConstantRows rows = new ConstantRows(references, columns);
      axes.addAll(rows.axes());
      sure &= rows.isSure();
    }
    for (int d = axes.size() - 1; d > 0; d--) {
      borrow(references, axes.get(d - 1), axes.get(d));
    }
    requireOneShape();
    return shape();
  }

  /** Returns whether the innermost loop of a reference moves the first of unordered strides. */
  boolean looksColumnMajor() {
    divide();
    if (axes.size() < 2 || !isUnordered()) {
      return false;
    }
    return innermost(axes.get(0)) > innermost(axes.get(axes.size() - 1));
  }

  private static int innermost(Axis axis) {
    int innermost = -1;
    for (Affine subscript : axis.subscripts()) {
      for (Atom atom : subscript.atoms()) {
        if (atom instanceof Atom.Dimension dimension) {
          innermost = Math.max(innermost, dimension.position());
        }
      }
    }
    return innermost;
  }

  private boolean isUnordered() {
    return axes.isEmpty() || axes.get(0).factor().degree() == 1;
  }

  /** Makes an axis for each run-time stride, and returns the bytes that are left. */
  private List<Affine> divide() {
    List<Sum> addresses = new ArrayList<>();
    for (Reference reference : references) {
      addresses.add(reference.address().plus(Sum.of(offset.negate())));
    }
    Division division = new Division(addresses);
    for (Division.Stride stride : division.strides()) {
      // Rows of 2 * n are as good as twice as many of n, if the loops' bounds tell of n.
      BigInteger coarse = stride.content(true);
      BigInteger fine = coarse.gcd(BigInteger.valueOf(elementBytes));
      division.takeSteadyTerms(stride, isInBounds(stride.value()) ? coarse : fine);
      axes.add(Axis.of(stride, symbols));
      sure = false;
    }
    List<Affine> rests = new ArrayList<>();
    for (int k = 0; k < references.size(); k++) {
      rests.add(Products.hoist(division.rest(k), symbols));
    }
    return rests;
  }

  /** Returns the axis of neighbouring elements, unless the last stride may be that of those. */
  private @Nullable Axis columns(List<Affine> rests) {
    Affine first = rests.get(0);
    if (!axes.isEmpty()
        && !Polynomial.varies(first)
        && Collections.frequency(rests, first) == rests.size()) {
      offset = offset.plus(first);
      Polynomial last = axes.get(axes.size() - 1).factor();
      boolean mayBeUnit = last.degree() == 1 && last.terms().size() == 1 && !isInBounds(last);
      List<Affine> zeros = new ArrayList<>(Collections.nCopies(rests.size(), Affine.ZERO));
      return mayBeUnit ? null : new Axis(elementBytes, zeros);
    }
    BigInteger size = BigInteger.valueOf(elementBytes);
    Affine misaligned = Affine.constant(first.constantTerm().mod(size));
    for (Atom atom : first.atoms()) {
      if (first.coefficient(atom).mod(size).signum() != 0 && !Polynomial.varies(Affine.of(atom))) {
        misaligned = misaligned.plus(Affine.of(atom).times(first.coefficient(atom)));
      }
    }
    offset = offset.plus(misaligned);
    List<Affine> subscripts = new ArrayList<>();
    for (Affine rest : rests) {
      Polynomial bytes = Polynomial.of(rest.minus(misaligned));
      if (bytes.content().mod(size).signum() != 0) {
        throw mixed();
      }
      subscripts.add(bytes.over(size).linear());
    }
    return new Axis(elementBytes, subscripts);
  }

  private boolean isInBounds(Polynomial stride) {
    Set<String> bounds = new HashSet<>();
    for (Reference reference : references) {
      bounds.addAll(reference.bounds());
    }
    for (Polynomial.Term term : stride.terms()) {
      for (Atom atom : term.atoms()) {
        if (!(atom instanceof Atom.Parameter parameter && bounds.contains(parameter.name()))) {
          return false;
        }
      }
    }
    return true;
  }

  /**
   * Turns the place before a row into the last of the row above, as is meant by {@code a[i * n + n
   * - 1]}. In an array with a halo, whose other subscripts are negative too, it stays.
   */
  static void borrow(List<Reference> references, Axis outer, Axis inner) {
    Affine extent = outer.extentOf(inner);
    if (extent == null) {
      return;
    }
    List<Integer> negative = new ArrayList<>();
    List<Integer> others = new ArrayList<>();
    for (int k = 0; k < references.size(); k++) {
      Affine subscript = inner.subscripts().get(k);
      if (subscript.constantTerm().signum() < 0) {
        Formula inRow = Formula.of(Constraint.nonNegative(subscript));
        (references.get(k).scope().excludes(inRow) ? negative : others).add(k);
      }
    }
    for (int k : negative.isEmpty() ? negative : others) {
      if (references.get(k).alwaysMeets(inner.subscripts().get(k).lessThan(Affine.ZERO))) {
        return;
      }
    }
    for (int k : negative) {
      inner.move(k, extent);
      outer.move(k, Affine.constant(-1));
    }
  }

  /**
   * Refuses neighbouring nests of which one takes for a long row what another takes for many. They
   * are then modelled apart, and their guards can pass.
   */
  @SuppressWarnings("ReferenceEquality") // loops are told apart by identity
  private void requireOneShape() {
    if (sure || !Reference.anyWrites(references)) {
      return;
    }
    int fullest = 0;
    for (int k = 0; k < references.size(); k++) {
      fullest = varying(k).cardinality() > varying(fullest).cardinality() ? k : fullest;
    }
    Reference model = references.get(fullest);
    Set<String> known = model.bounds();
    for (int k = 0; k < references.size(); k++) {
      Scope scope = references.get(k).scope();
      BitSet own = varying(k);
      if (own.isEmpty()
          || own.equals(varying(fullest))
          || scope.loops().get(0) == model.scope().loops().get(0)) {
        continue;
      }
      own.andNot(varying(fullest));
      if (!own.isEmpty() || !known.containsAll(references.get(k).bounds())) {
        throw mixed();
      }
    }
  }

  /** Returns the axes along which a reference moves. */
  private BitSet varying(int reference) {
    BitSet varying = new BitSet();
    for (int d = 0; d < axes.size(); d++) {
      varying.set(d, Polynomial.varies(axes.get(d).subscripts().get(reference)));
    }
    return varying;
  }

  private Shape shape() {
    boolean plain = axes.size() == 1 && axes.get(0).factor().isConstant();
    List<Layout.Dimension> dimensions = new ArrayList<>();
    List<List<Affine>> subscripts = new ArrayList<>();
    for (int k = 0; k < references.size(); k++) {
      subscripts.add(new ArrayList<>());
    }
    for (Axis axis : axes) {
      Affine shift = plain ? Affine.ZERO : commonShift(axis);
      dimensions.add(axis.dimension(shift.negate(), symbols));
      for (int k = 0; k < references.size(); k++) {
        subscripts.get(k).add(axis.subscripts().get(k).minus(shift));
      }
    }
    return new Shape(new Layout(offset, dimensions, plain), subscripts, sure);
  }

  /** Returns the parameters that all subscripts add, such as a lower bound: no set needs them. */
  private Affine commonShift(Axis axis) {
    Affine shift = Affine.ZERO;
    Affine first = axis.subscripts().get(0);
    for (Atom atom : first.atoms()) {
      boolean common = atom instanceof Atom.Parameter;
      for (Affine subscript : axis.subscripts()) {
        common &= subscript.coefficient(atom).equals(first.coefficient(atom));
      }
      shift = common ? shift.plus(Affine.of(atom).times(first.coefficient(atom))) : shift;
    }
    return shift;
  }

  private Refused mixed() {
    Reference first = references.get(0);
    return new Refused(Refusal.Code.MIXED_LAYOUT, first.name()).within(first.position());
  }
}
