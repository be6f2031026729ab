package dev.polyhedra.frontend.passes;

import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Identities;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/** The loops that do the work of {@code memcpy} and {@code memset}, for both readers. */
public final class CopyLoops {
  private CopyLoops() {}

  /**
   * Returns the value whose bytes are all {@code fill}. That must be a constant unless the type has
   * one byte, and 0 unless it is an integer.
   */
  public static Expr filled(Type type, Expr fill) {
    if (!(fill instanceof Expr.Int constant)) {
      return Identities.convert(type, fill);
    } else if (type.isFloating()) {
      return new Expr.Real(type, "0.0");
    }
    byte[] bytes = new byte[type.bytes()];
    Arrays.fill(bytes, constant.value().byteValue());
    BigInteger value = new BigInteger(bytes);
    return new Expr.Int(type, type.isInteger() ? type.wrap(value) : value);
  }

  /** Returns whether a statement is the block of such a loop, which starts where its call does. */
  public static boolean isIn(Stmt statement) {
    if (statement instanceof Stmt.Block block && block.origin().position().line() > 0) {
      for (Stmt inner : block.body()) {
        if (inner instanceof Stmt.Loop && inner.origin().asInlined().equals(block.origin())) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Returns a loop over elements of a type. It is in no text of its own, as if it were that of a
   * function which is looked through.
   *
   * @param from an address, or else the byte to fill with
   * @param bytes is unsigned. Like {@code to} and {@code from}, it is evaluated on each trip.
   */
  public static Stmt of(Type type, Expr to, Expr from, Expr bytes, Origin origin) {
    Variable counter = new Variable("element", Type.I64, Variable.Storage.TEMPORARY);
    Expr at = new Expr.Read(counter);
    Expr size = Build.number(type.bytes());
    Expr length = Identities.convert(Type.I64, bytes);
    Expr value =
        from.type() == Type.POINTER
            ? new Expr.Load(
                type, new Expr.Index(from, at, List.of(), type.bytes(), origin.position()))
            : filled(type, from);
    Stmt store =
        new Stmt.Store(
            new Expr.Index(to, at, List.of(), type.bytes(), origin.position()), value, origin);
    Stmt loop =
        new Stmt.Loop(
            List.of(new Stmt.Assign(counter, Build.ZERO, origin)),
            List.of(),
            Build.less(new Expr.Binary(Operator.MULTIPLY, at, size), length),
            List.of(store),
            List.of(new Stmt.Assign(counter, new Expr.Binary(Operator.ADD, at, Build.ONE), origin)),
            false,
            origin);
    Expr rest = new Expr.Binary(Operator.BIT_AND, length, Build.number(type.bytes() - 1L));
    Expr uneven = Build.unequal(rest, Build.ZERO);
    Stmt other =
        new Stmt.Opaque(
            Stmt.Opaque.Kind.OTHER, "a copy of part of an element", List.of(), List.of(), origin);
    Stmt check = new Stmt.Check(uneven, List.of(other), origin);
    return new Stmt.Block(
        type.bytes() == 1 ? List.of(loop) : List.of(check, loop), origin.asInlined());
  }
}
