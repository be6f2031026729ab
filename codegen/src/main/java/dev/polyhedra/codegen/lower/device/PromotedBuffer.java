package dev.polyhedra.codegen.lower.device;

import static dev.polyhedra.frontend.ir.Build.number;

import dev.polyhedra.codegen.gpu.Level;
import dev.polyhedra.codegen.gpu.promote.Promotion;
import dev.polyhedra.codegen.gpu.promote.Promotion.Space;
import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.frontend.ir.BlockShape;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.List;

/** Where a promotion's elements are: in a local array, or in a part of the block's memory. */
final class PromotedBuffer {
  private final Promotion promotion;
  private final BlockShape shape;
  private final Variable variable;

  /** {@code shared} is the array that holds all shared buffers of the kernel. */
  PromotedBuffer(Promotion promotion, BlockShape shape, Variable shared) {
    this.promotion = promotion;
    this.shape = shape;
    this.variable =
        isShared() ? shared : Variable.local(promotion.array().variable().name(), Type.OPAQUE);
  }

  Promotion promotion() {
    return promotion;
  }

  boolean isShared() {
    return promotion.space() == Space.SHARED;
  }

  /** Declares a buffer that is not shared. */
  Stmt declaration() {
    List<Expr> extents = List.of(number(promotion.layout().size()));
    return new Stmt.Declare(variable, extents, promotion.array().element().bytes(), Origin.NONE);
  }

  /** Returns the address of the first place. */
  Expr start() {
    Expr start = new Expr.AddressOf(variable);
    Expr offset = number(promotion.offset());
    return isShared() ? new Expr.Index(start, offset, List.of(), 1, Position.NONE) : start;
  }

  /** Returns the address of the copy of an element. */
  Expr element(List<Affine> subscripts, Arithmetic arithmetic) {
    return at(promotion.layout().position(promotion.window().indices(subscripts)), arithmetic);
  }

  /** Returns the address of a place. */
  Expr at(Affine position, Arithmetic arithmetic) {
    Type element = promotion.array().element();
    int width = promotion.layout().width();
    return WideLoads.address(start(), element, width, simplified(position), arithmetic);
  }

  /** Replaces the floors that have one value in all threads, such as {@code (x + 48) / 16}. */
  Affine simplified(Affine value) {
    Affine result = Affine.constant(value.constantTerm());
    for (Atom atom : value.atoms()) {
      Affine term = atom instanceof Atom.Floor floor ? simplified(floor) : Affine.of(atom);
      result = result.plus(term.times(value.coefficient(atom)));
    }
    return result;
  }

  private Affine simplified(Atom.Floor floor) {
    Affine least = floor.numerator();
    Affine most = least;
    for (int axis = 0; axis < 3; axis++) {
      Atom thread = new Atom.Parameter(Level.thread(axis));
      BigInteger coefficient = floor.numerator().coefficient(thread);
      BigInteger reach = coefficient.multiply(BigInteger.valueOf(shape.along(axis) - 1));
      Affine term = Affine.of(thread).times(coefficient);
      least = least.minus(term).plus(Affine.constant(reach.min(BigInteger.ZERO)));
      most = most.minus(term).plus(Affine.constant(reach.max(BigInteger.ZERO)));
    }
    Affine quotient = least.floorDivide(floor.denominator());
    return quotient.equals(most.floorDivide(floor.denominator())) ? quotient : Affine.of(floor);
  }
}
