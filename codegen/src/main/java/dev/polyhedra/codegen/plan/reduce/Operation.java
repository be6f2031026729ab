package dev.polyhedra.codegen.plan.reduce;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import java.math.BigInteger;
import java.util.List;

/** What a reduction does with each term. On integers, each is associative and commutative. */
public enum Operation {
  SUM,
  PRODUCT,
  AND,
  OR,
  XOR,
  /** Passes over a term that is NaN, and keeps a running value that is. */
  MIN,
  MAX,
  /** The library's, which passes over any NaN. */
  FMIN,
  FMAX;

  /** Returns the value that a part starts from. */
  public Expr identity(Type type) {
    if (type.isFloating()) {
      return switch (this) {
        case SUM -> new Expr.Negate(new Expr.Real(type, "0"));
        case PRODUCT -> new Expr.Real(type, "1");
        case MIN, FMIN -> new Expr.Real(type, Expr.Real.HIGHEST);
        default -> new Expr.Negate(new Expr.Real(type, Expr.Real.HIGHEST));
      };
    }
    BigInteger value =
        switch (this) {
          case PRODUCT -> BigInteger.ONE;
          case AND -> type.wrap(BigInteger.ONE.negate());
          case MIN -> type.max();
          case MAX -> type.min();
          default -> BigInteger.ZERO;
        };
    return new Expr.Int(type, value);
  }

  /** Returns the type of partial results. Compilers vectorise best what wraps without casts. */
  public Type partialType(Type result) {
    if (this != SUM && this != PRODUCT) {
      return result;
    }
    return result == Type.I32 ? Type.U32 : result == Type.I64 ? Type.U64 : result;
  }

  /** Returns the next value of a part. Integers wrap: in a new order, a part may overflow. */
  public Expr apply(Expr running, Expr term) {
    Type type = running.type();
    return switch (this) {
      case SUM -> new Expr.Binary(Operator.ADD, running, term, type.isInteger());
      case PRODUCT -> new Expr.Binary(Operator.MULTIPLY, running, term, type.isInteger());
      case AND -> new Expr.Binary(Operator.BIT_AND, running, term);
      case OR -> new Expr.Binary(Operator.BIT_OR, running, term);
      case XOR -> new Expr.Binary(Operator.BIT_XOR, running, term);
      case MIN, FMIN ->
          new Expr.Select(new Expr.Binary(Operator.LESS, term, running), term, running);
      case MAX, FMAX ->
          new Expr.Select(new Expr.Binary(Operator.GREATER, term, running), term, running);
    };
  }

  /** Returns the next value of the user's own element, which unlike a part may be NaN at first. */
  public Expr join(Expr result, Expr partial) {
    Type type = result.type();
    if (this != FMIN && this != FMAX) {
      return apply(result, Expr.convert(type, partial));
    }
    String suffix = type == Type.F32 ? "f" : type == Type.F80 ? "l" : "";
    String function = (this == FMIN ? "fmin" : "fmax") + suffix;
    return new Expr.Call(type, function, List.of(result, partial), true, Position.NONE);
  }

  /**
   * Returns a store that happens only if a partial result would change anything. The original has
   * then written the element too.
   */
  public Stmt ifAny(Expr partial, Stmt store) {
    Expr test = new Expr.Binary(Operator.NOT_EQUAL, partial, identity(partial.type()));
    return new Stmt.If(test, List.of(store), List.of(), Origin.NONE);
  }
}
