package dev.polyhedra.codegen.lower.guard;

import static dev.polyhedra.frontend.ir.Build.ZERO;
import static dev.polyhedra.frontend.ir.Build.and;
import static dev.polyhedra.frontend.ir.Build.isConstant;
import static dev.polyhedra.frontend.ir.Build.max;
import static dev.polyhedra.frontend.ir.Build.minus;
import static dev.polyhedra.frontend.ir.Build.or;
import static dev.polyhedra.frontend.ir.Build.plus;
import static dev.polyhedra.frontend.ir.Build.times;

import dev.polyhedra.codegen.plan.Polynomial;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Turns the integers of the model into machine integers, and proves that they do not overflow.
 *
 * <p>Each name stands for a 64-bit variable with a known bound on its magnitude. With {@code |n| <=
 * 2^31}, {@code 3n + 7} is at most {@code 3 * 2^31 + 7}, and so fits. Whatever might not fit raises
 * an {@link OverflowException}.
 */
public final class Arithmetic {

  private final Map<String, Variable> variables = new HashMap<>();
  private final Map<Variable, BigInteger> magnitudes = new HashMap<>();

  /** Lets a name, or a parameter in an affine expression, stand for a 64-bit variable. */
  public void define(String name, Variable variable, BigInteger magnitude) {
    if (!Type.I64.holds(magnitude)) {
      throw new OverflowException();
    }
    variables.put(name, variable);
    magnitudes.put(variable, magnitude);
  }

  /** Returns the names so far, in a copy that can give them other meanings. */
  public Arithmetic copy() {
    Arithmetic copy = new Arithmetic();
    copy.variables.putAll(variables);
    copy.magnitudes.putAll(magnitudes);
    return copy;
  }

  /** Returns the variable that a name stands for. */
  public Variable variable(String name) {
    return Objects.requireNonNull(variables.get(name), name);
  }

  /** Returns the bound on the absolute value of a name. */
  public BigInteger magnitude(String name) {
    return magnitude(new Expr.Read(variable(name)));
  }

  /** Returns an expression without dimensions in 64 bits, with the added terms first. */
  public Expr of(Affine value) {
    Expr sum = ZERO;
    BigInteger constant = value.constantTerm();
    for (int sign = 1; sign >= -1; sign -= 2) {
      for (Atom atom : value.atoms()) {
        BigInteger coefficient = value.coefficient(atom);
        if (coefficient.signum() != sign) {
          continue;
        }
        if (sign < 0 && isConstant(sum, 0) && constant.signum() > 0) {
          sum = constant(constant);
          constant = BigInteger.ZERO;
        }
        Expr term = times(constant(coefficient.abs()), of(atom));
        sum = sign > 0 ? plus(sum, term) : minus(sum, term);
      }
    }
    return checked(plus(sum, constant(constant)));
  }

  private Expr of(Atom atom) {
    if (atom instanceof Atom.Floor floor) {
      return new Expr.Binary(
          Operator.FLOOR_DIVIDE, of(floor.numerator()), constant(floor.denominator()));
    }
    return new Expr.Read(variable(((Atom.Parameter) atom).name()));
  }

  /**
   * Returns a sum of products of extents, as a {@code double} for its range. An extent counts as 0
   * where it is negative.
   */
  public Expr estimate(List<List<Affine>> products) {
    Expr sum = new Expr.Real(Type.F64, "0");
    for (int p = 0; p < products.size(); p++) {
      List<Affine> extents = products.get(p);
      Expr product = new Expr.Real(Type.F64, "1");
      for (int e = 0; e < extents.size(); e++) {
        Expr factor = notNegative(extents.get(e));
        product = e == 0 ? factor : new Expr.Binary(Operator.MULTIPLY, product, factor);
      }
      sum = p == 0 ? product : new Expr.Binary(Operator.ADD, sum, product);
    }
    return sum;
  }

  /** Returns the value of a polynomial, as a {@code double}. */
  public Expr estimate(Polynomial polynomial) {
    Expr sum = null;
    for (Map.Entry<List<Affine>, Double> term : polynomial.terms().entrySet()) {
      BigDecimal factor = BigDecimal.valueOf(term.getValue()).round(new MathContext(3));
      Expr product = new Expr.Real(Type.F64, factor.stripTrailingZeros().toPlainString());
      for (Affine extent : term.getKey()) {
        product = new Expr.Binary(Operator.MULTIPLY, product, notNegative(extent));
      }
      sum = sum == null ? product : new Expr.Binary(Operator.ADD, sum, product);
    }
    return sum == null ? new Expr.Real(Type.F64, "0") : sum;
  }

  private Expr notNegative(Affine extent) {
    if (extent.isConstant()) {
      return new Expr.Real(Type.F64, extent.constantTerm().max(BigInteger.ZERO).toString());
    }
    return Expr.convert(Type.F64, max(of(extent), ZERO));
  }

  /** Returns the condition that the parameters are in a set. */
  public Expr contains(IntegerSet parameters) {
    Expr any = Expr.Int.FALSE;
    for (List<Constraint> piece : parameters.constraints()) {
      Expr all = Expr.Int.TRUE;
      for (Constraint constraint : piece) {
        all = and(all, holds(constraint));
      }
      any = or(any, all);
    }
    return any;
  }

  /**
   * Writes {@code n - m - 5 >= 0} as {@code n >= m + 5}, and {@code 5 - m >= 0} as {@code m <= 5}.
   */
  private Expr holds(Constraint constraint) {
    Affine added = Affine.ZERO;
    for (Atom atom : constraint.expression().atoms()) {
      added =
          added.plus(
              Affine.of(atom)
                  .times(constraint.expression().coefficient(atom).max(BigInteger.ZERO)));
    }
    Affine left = added;
    Affine right = added.minus(constraint.expression());
    Operator order = Operator.GREATER_EQUAL;
    if (added.isConstant()) {
      Affine constant = Affine.constant(constraint.expression().constantTerm());
      left = right.plus(constant);
      right = constant;
      order = Operator.LESS_EQUAL;
    }
    return new Expr.Binary(constraint.isEquality() ? Operator.EQUAL : order, of(left), of(right));
  }

  /** Returns the expression, which is over defined variables, after proving that it fits. */
  public Expr checked(Expr expression) {
    magnitude(expression);
    return expression;
  }

  /** Returns a bound on the absolute value of an expression over defined variables. */
  public BigInteger magnitude(Expr expression) {
    BigInteger magnitude;
    if (expression instanceof Expr.Int constant) {
      magnitude = constant.value().abs();
    } else if (expression instanceof Expr.Read read) {
      magnitude = magnitudes.getOrDefault(read.variable(), Type.U64.max()); // else an address
    } else if (expression instanceof Expr.Convert conversion) {
      magnitude = magnitude(conversion.operand());
    } else {
      Expr.Binary binary = (Expr.Binary) expression;
      BigInteger left = magnitude(binary.left());
      BigInteger right = magnitude(binary.right());
      magnitude =
          switch (binary.operator()) {
            case ADD, SUBTRACT -> left.add(right);
            case MULTIPLY -> left.multiply(right);
            case MIN, MAX -> left.max(right);
            case FLOOR_DIVIDE -> left.divide(right).add(BigInteger.ONE); // by a constant
            default -> throw new IllegalArgumentException("no bound for " + binary.operator());
          };
    }
    if (expression.type().isSigned() && !expression.type().holds(magnitude)) {
      throw new OverflowException();
    }
    return magnitude;
  }

  /** Returns a 64-bit constant. */
  public static Expr constant(BigInteger value) {
    if (!Type.I64.holds(value)) {
      throw new OverflowException();
    }
    return new Expr.Int(Type.I64, value);
  }
}
