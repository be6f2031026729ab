package dev.polyhedra.frontend.detect.evaluate;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.detect.candidate.Candidate;
import dev.polyhedra.frontend.detect.value.Formula;
import dev.polyhedra.frontend.detect.value.NotAffine;
import dev.polyhedra.frontend.detect.value.Piece;
import dev.polyhedra.frontend.detect.value.Products;
import dev.polyhedra.frontend.detect.value.Refused;
import dev.polyhedra.frontend.detect.value.Rows;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.detect.value.Sum;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Evaluates pointers, and the intrinsic that gives an index with its shape. */
final class Addresses {
  private final Candidate candidate;
  private final Evaluator evaluator;

  /** {@code evaluator} must be one that takes products. */
  Addresses(Candidate candidate, Evaluator evaluator) {
    this.candidate = candidate;
    this.evaluator = evaluator;
  }

  /**
   * Returns a pointer that is neither a counter, a choice nor a step from another.
   *
   * @throws NotAffine if it may differ from one iteration to the next, and is no row of a table
   */
  List<Piece> root(Expr pointer, Scope scope) {
    Variable link = pointer instanceof Expr.Load load ? evaluator.invariant(load, scope) : null;
    if (link != null) {
      return Piece.whole(Sum.start(link));
    }
    if (pointer instanceof Expr.Load load) {
      return rows(load, scope);
    }
    if (pointer instanceof Expr.Read read && !candidate.changing().contains(read.variable())) {
      return Piece.whole(Sum.start(read.variable()));
    }
    if (pointer instanceof Expr.AddressOf object) {
      if (object.variable().type() != Type.OPAQUE) {
        throw new Refused(Refusal.Code.UNSUPPORTED, "the address of " + object.variable());
      }
      return Piece.whole(Sum.start(object.variable()));
    }
    throw new NotAffine(pointer, NotAffine.Why.POINTER);
  }

  private List<Piece> rows(Expr.Load load, Scope scope) {
    List<Piece> rows = new ArrayList<>();
    for (Piece entry : evaluator.bits(load.address(), scope)) {
      Variable table = Objects.requireNonNull(entry.sum().base()).variable();
      if (table.type() != Type.POINTER && candidate.changing().contains(table)) {
        throw new NotAffine(load, NotAffine.Why.POINTER);
      }
      rows.add(new Piece(entry.guard(), candidate.tables().row(load, entry.sum(), scope), true));
    }
    return rows;
  }

  /** Forgets the rows of a variable that is {@code &a[0][0]}, as it may well run through them. */
  static List<Piece> held(List<Piece> pieces) {
    List<Piece> held = new ArrayList<>();
    for (Piece piece : pieces) {
      Sum sum = piece.sum();
      Rows rows = sum.rows();
      boolean first = rows != null && !rows.extents().isEmpty() && sum.value().isConstant();
      held.add(first ? new Piece(piece.guard(), sum.with(null), piece.exact()) : piece);
    }
    return held;
  }

  /** Returns the address of an element or a member. */
  List<Piece> step(Expr.Index step, Scope scope) {
    List<Piece> bases = evaluator.bits(step.base(), scope);
    List<Expr> operands = new ArrayList<>(List.of(step.index()));
    operands.addAll(step.extents());
    List<Piece> results = new ArrayList<>();
    for (Choice choice : choices(operands, scope)) {
      for (Piece base : bases) {
        Sum address =
            step.member().isEmpty()
                ? element(step, base.sum(), choice.values())
                : member(step, base.sum(), choice.values().get(0));
        results.add(new Piece(base.guard().and(choice.guard()), address, true));
      }
    }
    return results;
  }

  /** Returns the value of an {@code ArrayIndex}, whose subscripts stay apart if they are affine. */
  List<Piece> intrinsic(Expr.Call call, Scope scope) {
    int rank = call.arguments().size() / 2;
    List<Piece> results = new ArrayList<>();
    // The size of the first dimension does not count.
    for (Choice choice : choices(call.arguments().subList(1, 2 * rank), scope)) {
      List<Sum> sizes = choice.values().subList(0, rank - 1);
      List<Sum> subscripts = choice.values().subList(rank - 1, 2 * rank - 1);
      Sum index = subscripts.get(0);
      for (int d = 1; d < rank; d++) {
        index = times(index, sizes.get(d - 1), call).plus(subscripts.get(d));
      }
      List<Affine> extents = extents(sizes);
      List<Affine> affine = affine(subscripts);
      Rows rows = extents == null || affine == null ? null : new Rows(extents, affine, 1);
      results.add(new Piece(choice.guard(), index.with(rows), false));
    }
    return results;
  }

  private Sum element(Expr.Index step, Sum base, List<Sum> operands) {
    Sum index = operands.get(0);
    List<Sum> sizes = operands.subList(1, operands.size());
    Sum distance = index;
    for (Sum size : sizes) {
      distance = times(distance, size, step);
    }
    Sum address = base.plus(distance.times(step.elementBytes()));
    Rows before = base.rows();
    Rows within = index.rows();
    List<Affine> extents = extents(sizes);
    List<Affine> subscript = affine(List.of(index));
    if (before != null && within != null && sizes.isEmpty()) {
      Rows told = new Rows(within.extents(), within.subscripts(), step.elementBytes());
      return address.with(before.plus(told));
    }
    return before == null || extents == null || subscript == null
        ? address
        : address.with(before.plus(Rows.step(subscript.get(0), extents, step.elementBytes())));
  }

  private static Sum member(Expr.Index step, Sum whole, Sum offset) {
    Sum.Base base = Objects.requireNonNull(whole.base());
    long member = base.member() + offset.value().linear().constantTerm().longValue();
    Rows rows = whole.rows();
    return new Sum(
        whole.value().plus(offset.value()),
        whole.strides(),
        new Sum.Base(base.variable(), member, base.path() + "." + step.member(), base.entry()),
        rows != null && rows.subscripts().isEmpty() ? rows : null);
  }

  private static Sum times(Sum first, Sum second, Expr culprit) {
    Sum product = first.times(second);
    if (product == null) {
      throw new NotAffine(culprit, NotAffine.Why.OPERATION);
    }
    return product;
  }

  private @Nullable List<Affine> extents(List<Sum> sizes) {
    for (Sum size : sizes) {
      if (size.value().varies()) {
        return null;
      }
    }
    return affine(sizes);
  }

  private @Nullable List<Affine> affine(List<Sum> sums) {
    List<Affine> values = new ArrayList<>();
    for (Sum sum : sums) {
      if (sum.value().hasVaryingProduct()) {
        return null;
      }
      values.add(Products.hoist(sum.value(), candidate.symbols()));
    }
    return values;
  }

  /** One piece of each of some integers. */
  private record Choice(Formula guard, List<Sum> values) {}

  private List<Choice> choices(List<Expr> operands, Scope scope) {
    List<Choice> choices = List.of(new Choice(Formula.TRUE, List.of()));
    for (Expr operand : operands) {
      // Addresses wrap, so p[(size_t) -1] is the same element as p[-1].
      List<Piece> pieces =
          operand.type().bits() == Long.SIZE
              ? evaluator.bits(operand, scope)
              : evaluator.number(operand, scope);
      List<Choice> longer = new ArrayList<>();
      for (Choice choice : choices) {
        for (Piece piece : pieces) {
          Formula guard = choice.guard().and(piece.guard());
          if (choices.size() == 1 || pieces.size() == 1 || !scope.excludes(guard)) {
            List<Sum> values = new ArrayList<>(choice.values());
            values.add(Arithmetic.nearZero(piece.sum(), Type.I64));
            longer.add(new Choice(guard, values));
          }
        }
      }
      choices = longer;
    }
    return choices;
  }
}
