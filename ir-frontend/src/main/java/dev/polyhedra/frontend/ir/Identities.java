package dev.polyhedra.frontend.ir;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Simplifies one node whose operands are simple, by laws that hold for all values. */
public final class Identities {
  private Identities() {}

  /** Returns an expression with the same value, wherever this one has any. */
  public static Expr apply(Expr node) {
    if (node instanceof Expr.Binary binary) {
      return binary(binary);
    } else if (node instanceof Expr.Convert conversion) {
      return convert(conversion.type(), conversion.operand());
    } else if (node instanceof Expr.Not not) {
      return not(not.operand());
    } else if (node instanceof Expr.Select select) {
      return select(select.condition(), select.whenTrue(), select.whenFalse());
    } else if (node instanceof Expr.Load load) {
      return load(load.type(), load.address());
    }
    return node;
  }

  /** Returns the value at an address. */
  public static Expr load(Type type, Expr address) {
    if (address instanceof Expr.Select either) {
      return new Expr.Select(
          either.condition(), load(type, either.whenTrue()), load(type, either.whenFalse()));
    }
    Variable scalar = Nodes.scalarAt(address, type);
    return scalar == null ? new Expr.Load(type, address) : new Expr.Read(scalar);
  }

  /** Returns a value as another type. */
  public static Expr convert(Type type, Expr value) {
    Type from = value.type();
    if (from == type || !type.isInteger() || !from.isInteger()) {
      return Expr.convert(type, value);
    } else if (value instanceof Expr.Convert inner && inner.operand().type().isInteger()) {
      Type first = inner.operand().type();
      boolean keptValue = from.holds(first.min()) && from.holds(first.max());
      if (keptValue || (type != Type.BOOL && type.bits() <= from.bits())) {
        return convert(type, inner.operand());
      }
    } else if (value instanceof Expr.Binary sum
        && sum.wraps()
        && type.bits() == from.bits()
        && sum.operator().isRing()) {
      return new Expr.Binary(
          sum.operator(), convert(type, sum.left()), convert(type, sum.right()), true);
    }
    return Expr.convert(type, value);
  }

  /** Returns the opposite of a condition. */
  public static Expr not(Expr condition) {
    if (condition instanceof Expr.Not not) {
      return not.operand();
    } else if (condition instanceof Expr.Int truth) {
      return truth(truth.value().signum() == 0);
    } else if (condition instanceof Expr.Binary test
        && test.operator().isComparison()
        && !test.left().type().isFloating()) {
      return new Expr.Binary(opposite(test.operator()), test.left(), test.right());
    }
    return new Expr.Not(condition);
  }

  private static Operator opposite(Operator comparison) {
    return switch (comparison) {
      case EQUAL -> Operator.NOT_EQUAL;
      case NOT_EQUAL -> Operator.EQUAL;
      case LESS -> Operator.GREATER_EQUAL;
      case LESS_EQUAL -> Operator.GREATER;
      case GREATER -> Operator.LESS_EQUAL;
      default -> Operator.LESS;
    };
  }

  /** Returns a choice; between conditions, by {@code &&} or {@code ||} if those will do. */
  public static Expr select(Expr condition, Expr whenTrue, Expr whenFalse) {
    if (condition instanceof Expr.Int truth) {
      return truth.value().signum() != 0 ? whenTrue : whenFalse;
    } else if (whenFalse.type() == Type.BOOL && whenFalse instanceof Expr.Int) {
      return Build.isConstant(whenFalse, 0)
          ? binary(Operator.AND, condition, whenTrue)
          : binary(Operator.OR, not(condition), whenTrue);
    } else if (whenTrue.type() == Type.BOOL && whenTrue instanceof Expr.Int) {
      return Build.isConstant(whenTrue, 0)
          ? binary(Operator.AND, not(condition), whenFalse)
          : binary(Operator.OR, condition, whenFalse);
    }
    return new Expr.Select(condition, whenTrue, whenFalse);
  }

  /** Returns an operation that wraps if its type is unsigned. */
  public static Expr binary(Operator operator, Expr left, Expr right) {
    return binary(new Expr.Binary(operator, left, right));
  }

  private static Expr binary(Expr.Binary node) {
    Expr left = node.left();
    Expr right = node.right();
    Operator operator = node.operator();
    if (node.isLogical()) {
      return logical(node, operator == Operator.AND ? 1 : 0);
    } else if (operator.isComparison()) {
      return comparison(node);
    } else if (!node.type().isInteger()) {
      return node;
    } else if (left instanceof Expr.Int a
        && right instanceof Expr.Int b
        && node.operator().isRing()) {
      BigInteger x = a.value();
      BigInteger y = operator == Operator.SUBTRACT ? b.value().negate() : b.value();
      return new Expr.Int(
          node.type(), node.type().wrap(operator == Operator.MULTIPLY ? x.multiply(y) : x.add(y)));
    }
    return switch (operator) {
      case ADD -> Build.isConstant(right, 0) ? left : Build.isConstant(left, 0) ? right : sum(node);
      case SUBTRACT -> Build.isConstant(right, 0) ? left : node;
      case MULTIPLY -> Build.isConstant(right, 1) ? left : Build.isConstant(left, 1) ? right : node;
      case BIT_AND -> Build.isConstant(right, 1) && asCondition(left) != null ? left : node;
      default -> node;
    };
  }

  /** Writes {@code i + -1} as {@code i - 1}. */
  private static Expr sum(Expr.Binary node) {
    Type type = node.type();
    if (node.right() instanceof Expr.Int term
        && term.value().testBit(type.bits() - 1)
        && (node.wraps() || type.isSigned())) {
      BigInteger size = type.wrap(term.value().negate());
      if (!size.testBit(type.bits() - 1)) {
        return new Expr.Binary(
            Operator.SUBTRACT, node.left(), new Expr.Int(type, size), node.wraps());
      }
    }
    return node;
  }

  private static Expr logical(Expr.Binary node, int neutral) {
    if (node.left() instanceof Expr.Int) {
      return Build.isConstant(node.left(), neutral) ? node.right() : node.left();
    } else if (Build.isConstant(node.right(), neutral)) {
      return node.left();
    }
    return node.right() instanceof Expr.Int && Nodes.isQuiet(node.left()) ? node.right() : node;
  }

  private static Expr comparison(Expr.Binary test) {
    Operator operator = test.operator();
    if (test.left() instanceof Expr.Int a && test.right() instanceof Expr.Int b) {
      return truth(Folding.holds(operator, a.value().compareTo(b.value())));
    } else if (Build.isConstant(test.right(), 0)
        && (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL)) {
      Expr nonZero = isWithinObject(test.left()) ? Expr.Int.TRUE : asCondition(test.left());
      if (nonZero != null) {
        return operator == Operator.EQUAL ? not(nonZero) : nonZero;
      }
    }
    return test;
  }

  /** Returns the condition that an integer is made from, or null. */
  private static @Nullable Expr asCondition(Expr value) {
    Expr inner =
        value instanceof Expr.Convert wider && value.type().isInteger() ? wider.operand() : value;
    return inner.type() == Type.BOOL ? inner : null;
  }

  /** A weak variable may have the address 0. */
  private static boolean isWithinObject(Expr address) {
    return Nodes.root(address) instanceof Expr.AddressOf object
        && !object.variable().is(Variable.Trait.ALIASED)
        && Nodes.isQuiet(address);
  }

  private static Expr truth(boolean holds) {
    return holds ? Expr.Int.TRUE : Expr.Int.FALSE;
  }
}
