package dev.polyhedra.codegen.lower.packing;

import static dev.polyhedra.frontend.ir.Build.and;
import static dev.polyhedra.frontend.ir.Build.min;

import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Writes lowered IR from top to bottom. Its integer variables come back as affine parameters, so
 * that they can be coordinates of instances and stand in bounds.
 */
final class CodeWriter {
  private final Arithmetic arithmetic;
  private final BigInteger magnitude;
  private List<Stmt> statements = new ArrayList<>();
  private int variables;

  /** {@code magnitude} bounds the integer variables. */
  CodeWriter(Arithmetic arithmetic, BigInteger magnitude) {
    this.arithmetic = arithmetic;
    this.magnitude = magnitude;
  }

  /** Returns what a part writes, without adding it. */
  List<Stmt> of(Runnable part) {
    List<Stmt> around = statements;
    List<Stmt> written = new ArrayList<>();
    statements = written;
    part.run();
    statements = around;
    return written;
  }

  /** Returns what the current part has written. */
  List<Stmt> soFar() {
    return List.copyOf(statements);
  }

  void add(Stmt statement) {
    statements.add(statement);
  }

  void addAll(List<Stmt> more) {
    statements.addAll(more);
  }

  void assign(Variable variable, Expr value) {
    add(new Stmt.Assign(variable, value, Origin.NONE));
  }

  void store(Expr address, Expr value) {
    add(new Stmt.Store(address, value, Origin.NONE));
  }

  /** Declares a variable with its first value. */
  Variable variable(String name, Expr value) {
    return Build.let(name, value, statements).variable();
  }

  /** Names an integer. */
  Affine let(String name, Expr value) {
    return parameter(variable(name, value));
  }

  /** Names both ends of a range. */
  Span let(String name, Range range) {
    return new Span(let(name + "_first", first(range)), let(name + "_last", last(range)));
  }

  /** Returns the parameter that stands for an integer variable. */
  Affine parameter(Variable variable) {
    String name = "in a block " + variables++;
    arithmetic.define(name, variable, magnitude);
    return Affine.parameter(name);
  }

  Expr value(Affine value) {
    return arithmetic.of(value);
  }

  Expr first(Range range) {
    return fold(Operator.MAX, range.lower());
  }

  Expr last(Range range) {
    return fold(Operator.MIN, range.upper());
  }

  /** Returns the value in a range that is nearest to the given one. */
  Expr clamp(Affine value, Range range) {
    return min(first(range.from(value)), last(range));
  }

  private Expr fold(Operator operator, List<Affine> terms) {
    Expr result = value(terms.get(0));
    for (Affine term : terms.subList(1, terms.size())) {
      result = new Expr.Binary(operator, result, value(term));
    }
    return result;
  }

  Expr atMost(Affine small, Affine large) {
    return new Expr.Binary(Operator.LESS_EQUAL, value(small), value(large));
  }

  /** Returns the condition that one span lies within another. */
  Expr within(Span inner, Span outer) {
    return and(atMost(outer.first(), inner.first()), atMost(inner.last(), outer.last()));
  }

  /** Returns a product of lengths, as a {@code double}. */
  Expr product(List<Affine> lengths) {
    return arithmetic.estimate(List.of(lengths));
  }

  Expr holds(IntegerSet condition) {
    return arithmetic.contains(condition);
  }

  static Expr not(Expr condition) {
    return condition instanceof Expr.Int constant
        ? Expr.integer(Type.BOOL, 1 - constant.value().signum())
        : new Expr.Not(condition);
  }

  void when(Expr condition, Runnable then) {
    choose(condition, then, () -> {});
  }

  void choose(Expr condition, Runnable then, Runnable otherwise) {
    if (condition instanceof Expr.Int constant) {
      (constant.value().signum() != 0 ? then : otherwise).run();
    } else {
      add(new Stmt.If(condition, of(then), of(otherwise), Origin.NONE));
    }
  }

  /** Writes a serial loop over a range. */
  void loop(String name, Range range, Consumer<Affine> body) {
    loop(name, range, Stmt.For.Mode.SERIAL, body);
  }

  void loop(String name, Range range, Stmt.For.Mode mode, Consumer<Affine> body) {
    Variable counter = Variable.local(name, Type.I64);
    List<Stmt> inside = of(() -> body.accept(parameter(counter)));
    add(new Stmt.For(counter, first(range), last(range), 1, mode, inside, Origin.NONE));
  }

  /** Writes a loop from 0 to below {@code end}. */
  void count(String name, Affine end, Stmt.For.Mode mode, Consumer<Affine> body) {
    loop(name, new Span(Affine.ZERO, end.plus(-1)).range(), mode, body);
  }

  void stride(String name, Expr first, Expr last, Affine step, Consumer<Affine> body) {
    Variable counter = Variable.local(name, Type.I64);
    List<Stmt> inside = of(() -> body.accept(parameter(counter)));
    add(new Stmt.StridedFor(counter, first, last, value(step), inside, Origin.NONE));
  }

  void repeatWhile(Expr condition, Runnable body) {
    add(new Stmt.Loop(List.of(), List.of(), condition, of(body), List.of(), false, Origin.NONE));
  }
}
