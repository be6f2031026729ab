package dev.polyhedra.codegen.lower.storage;

import static dev.polyhedra.frontend.ir.Build.ZERO;
import static dev.polyhedra.frontend.ir.Build.minus;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.plus;
import static dev.polyhedra.frontend.ir.Build.times;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Layout;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Where the elements of an array are.
 *
 * @param base the address that the strides count from, or that of a scalar variable
 * @param kept the positions of the subscripts that select an element
 * @param origins what to subtract from each of those
 * @param strides how far each of them then moves the address
 */
public record Storage(
    Expr base, Type element, List<Integer> kept, List<Affine> origins, List<Stride> strides) {
  /** The bytes of a cache line. A vector that straddles two takes twice as long to load. */
  public static final long LINE = 64;

  /** A number of bytes: the product of {@code scale}, the extents and {@code bytes}. */
  record Stride(long scale, List<Expr> extents, long bytes) {
    /** Returns the stride of neighbouring elements. */
    static Stride unit(Type element) {
      return new Stride(1, List.of(), element.bytes());
    }
  }

  /** Returns the first address in a buffer at which a cache line starts. */
  public static Expr atLine(Variable buffer) {
    Expr address = new Expr.Convert(Type.U64, new Expr.Read(buffer));
    Expr negated = minus(Expr.integer(Type.U64, 0), address);
    Expr gap = new Expr.Binary(Operator.BIT_AND, negated, Expr.integer(Type.U64, LINE - 1));
    return Build.element(new Expr.Read(buffer), gap, 1);
  }

  /** Returns storage for one element, whatever the subscripts. */
  static Storage cell(Expr address, Type element) {
    return new Storage(address, element, List.of(), List.of(), List.of());
  }

  /** Returns storage in row-major order, given the extents of all dimensions but the first. */
  static Storage rows(
      Expr base, Type element, List<Integer> kept, List<Affine> origins, List<Expr> rowExtents) {
    List<Stride> strides = new ArrayList<>();
    for (int k = 0; k < kept.size(); k++) {
      strides.add(new Stride(1, rowExtents.subList(k, rowExtents.size()), element.bytes()));
    }
    return new Storage(base, element, kept, origins, strides);
  }

  /** Returns storage for all subscripts in rows, where {@code base} is the address of element 0. */
  public static Storage whole(Expr base, ScopArray array, List<Expr> rowExtents) {
    int rank = array.tuple().size();
    return rows(
        base, array.element(), all(rank), Collections.nCopies(rank, Affine.ZERO), rowExtents);
  }

  /** Returns storage in an array's own layout. */
  public static Storage of(Expr pointer, ScopArray array, Arithmetic arithmetic) {
    Layout layout = array.layout();
    long size = array.element().bytes();
    List<Affine> origins = new ArrayList<>();
    List<Stride> strides = new ArrayList<>();
    for (Layout.Dimension dimension : layout.dimensions()) {
      List<Expr> extents = new ArrayList<>();
      for (Affine factor : dimension.factors()) {
        extents.add(arithmetic.of(factor));
      }
      // A constant stride is no extent, as C would hold the subscripts to declared rows.
      long unit = dimension.bytes() % size == 0 ? size : 1;
      origins.add(dimension.origin());
      strides.add(new Stride(dimension.bytes() / unit, extents, unit));
    }
    Expr base = pointer;
    Affine offset = layout.offset();
    if (!offset.equals(Affine.ZERO)) {
      long unit = offset.modulo(size).equals(Affine.ZERO) ? size : 1;
      Expr index = arithmetic.of(offset.floorDivide(unit));
      base = Build.element(pointer, index, unit);
    }
    return new Storage(base, array.element(), all(strides.size()), origins, strides);
  }

  private static List<Integer> all(int rank) {
    List<Integer> all = new ArrayList<>();
    for (int d = 0; d < rank; d++) {
      all.add(d);
    }
    return all;
  }

  /** Returns this storage, for the case that its last stride is one element. */
  public Storage contiguous() {
    List<Stride> changed = new ArrayList<>(strides);
    changed.set(changed.size() - 1, Stride.unit(element));
    return new Storage(base, element, kept, origins, changed);
  }

  /** Returns how many elements a subscript moves the address. The stride must be whole ones. */
  public Expr pitch(int dimension) {
    Stride stride = strides.get(dimension);
    Expr pitch = number(stride.scale());
    for (Expr extent : stride.extents()) {
      pitch = times(pitch, extent);
    }
    return pitch;
  }

  /** Returns how many elements lie between the pointer and the element of these subscripts. */
  public Expr position(List<Expr> subscripts, Arithmetic arithmetic) {
    Expr sum = base instanceof Expr.Index offset ? offset.index() : ZERO;
    for (int d = 0; d < strides.size(); d++) {
      Expr index = plus(subscripts.get(d), arithmetic.of(origins.get(d).negate()));
      sum = plus(sum, times(index, pitch(d)));
    }
    return sum;
  }

  /** Returns the address of an element. */
  public Expr address(List<Affine> subscripts, Arithmetic arithmetic) {
    Expr address = base;
    for (int k = 0; k < kept.size(); k++) {
      Stride stride = strides.get(k);
      Expr index = arithmetic.of(subscripts.get(kept.get(k)).minus(origins.get(k)));
      index = times(index, number(stride.scale()));
      address = new Expr.Index(address, index, stride.extents(), stride.bytes(), Position.NONE);
    }
    return address;
  }
}
