package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.LoopOperator;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.loops.Expr;
import dev.polyhedra.core.loops.facts.Inequality;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Writes affine values and inequalities as a person would, with what a scope knows of signs. */
final class Expressions {
  private static final Expr ZERO = new Expr.Constant(BigInteger.ZERO);

  /**
   * A multiple of an operand.
   *
   * @param depth the higher, the sooner the term is the subject of a comparison
   */
  private record Term(BigInteger factor, Expr operand, int depth) {
    Expr magnitude() {
      return factor.abs().equals(BigInteger.ONE)
          ? operand
          : new Expr.Binary(LoopOperator.MULTIPLY, new Expr.Constant(factor.abs()), operand);
    }

    Term negate() {
      return new Term(factor.negate(), operand, depth);
    }
  }

  private final Scope scope;
  private final List<Term> terms = new ArrayList<>();
  private final BigInteger constant;

  private Expressions(Affine expression, Scope scope) {
    this.scope = scope;
    Affine rest = expression;
    for (Atom atom : expression.atoms()) {
      rest = atom instanceof Atom.Floor floor ? extractRemainder(rest, floor) : rest;
    }
    int position = 0;
    for (Atom atom : rest.atoms()) {
      BigInteger factor = rest.coefficient(atom);
      if (atom instanceof Atom.Floor floor) {
        terms.add(position++, new Term(factor, quotient(floor), scope.depth()));
      } else {
        String name = ((Atom.Parameter) atom).name();
        terms.add(position++, new Term(factor, new Expr.Name(name), scope.depthOf(name)));
      }
    }
    constant = rest.constantTerm();
  }

  /** Returns the value of an expression without inner variables. */
  static Expr value(Affine expression, Scope scope) {
    Expressions parts = new Expressions(scope.facts().simplify(expression), scope);
    return sum(parts.terms, parts.constant);
  }

  /** Returns the conjunction of one or more direct inequalities. */
  static Expr condition(List<Inequality> inequalities, Scope scope) {
    List<Expr> tests = new ArrayList<>();
    List<Inequality> rest = new ArrayList<>(inequalities);
    while (!rest.isEmpty()) {
      Inequality next = rest.remove(0);
      Inequality opposite = Inequality.of(next.expression().negate());
      boolean isEquation = rest.remove(opposite) || scope.facts().implies(opposite);
      tests.add(new Expressions(next.expression(), scope).comparison(isEquation));
    }
    return fold(LoopOperator.AND, tests);
  }

  /** Joins one or more operands from left to right. */
  static Expr fold(LoopOperator operator, List<Expr> operands) {
    Expr result = operands.get(0);
    for (Expr operand : operands.subList(1, operands.size())) {
      result = new Expr.Binary(operator, result, operand);
    }
    return result;
  }

  /** Makes a term of {@code x - d * floor(x/d)} where that is shorter, and returns the rest. */
  private Affine extractRemainder(Affine expression, Atom.Floor floor) {
    BigInteger[] factor =
        expression.coefficient(floor).negate().divideAndRemainder(floor.denominator());
    Affine remainder = floor.numerator().minus(Affine.of(floor).times(floor.denominator()));
    Affine rest = expression.minus(remainder.times(factor[0]));
    if (factor[1].signum() != 0 || rest.atoms().size() + 1 >= expression.atoms().size()) {
      return expression;
    }
    boolean isNatural = scope.facts().implies(Inequality.of(floor.numerator()));
    Expr operand = divide(isNatural ? LoopOperator.REMAINDER : LoopOperator.MODULO, floor);
    terms.add(new Term(factor[0], operand, scope.depth() + 1));
    return rest;
  }

  private Expr quotient(Atom.Floor floor) {
    boolean truncates =
        scope.facts().implies(Inequality.of(floor.numerator())) || scope.facts().isWhole(floor);
    return divide(truncates ? LoopOperator.DIVIDE : LoopOperator.FLOOR_DIVIDE, floor);
  }

  private Expr divide(LoopOperator operator, Atom.Floor floor) {
    return new Expr.Binary(
        operator, value(floor.numerator(), scope), new Expr.Constant(floor.denominator()));
  }

  /** Compares with 0, with the term of the innermost counter alone on the left. */
  private Expr comparison(boolean isEquation) {
    if (terms.isEmpty()) {
      return new Expr.Binary(LoopOperator.GREATER_OR_EQUAL, new Expr.Constant(constant), ZERO);
    }
    int subject = 0;
    for (int i = 1; i < terms.size(); i++) {
      subject = terms.get(i).depth() > terms.get(subject).depth() ? i : subject;
    }
    Term left = terms.remove(subject);
    boolean isUpper = left.factor().signum() < 0;
    if (terms.isEmpty()
        && constant.signum() == 0
        && (isUpper || isEquation)
        && left.operand() instanceof Expr.Binary binary
        && (binary.operator() == LoopOperator.MODULO
            || binary.operator() == LoopOperator.REMAINDER)) {
      Expr remainder = new Expr.Binary(LoopOperator.REMAINDER, binary.left(), binary.right());
      return new Expr.Binary(LoopOperator.EQUAL, remainder, ZERO);
    }
    List<Term> right = new ArrayList<>();
    for (Term term : terms) {
      right.add(isUpper ? term : term.negate());
    }
    BigInteger offset = isUpper ? constant : constant.negate();
    LoopOperator operator = isUpper ? LoopOperator.LESS_OR_EQUAL : LoopOperator.GREATER_OR_EQUAL;
    if (isEquation) {
      operator = LoopOperator.EQUAL;
    } else if (!right.isEmpty() && constant.equals(BigInteger.ONE.negate())) {
      operator = isUpper ? LoopOperator.LESS : LoopOperator.GREATER;
      offset = BigInteger.ZERO;
    }
    return new Expr.Binary(operator, left.magnitude(), sum(right, offset));
  }

  /** Adds up the terms and the constant, and starts with something positive if there is any. */
  private static Expr sum(List<Term> terms, BigInteger constant) {
    List<Term> rest = new ArrayList<>(terms);
    Expr sum = null;
    for (int i = 0; i < rest.size() && sum == null; i++) {
      if (rest.get(i).factor().signum() > 0) {
        sum = rest.remove(i).magnitude();
      }
    }
    if (sum == null && constant.signum() > 0) {
      sum = new Expr.Constant(constant);
      constant = BigInteger.ZERO;
    }
    for (Term term : rest) {
      LoopOperator operator = term.factor().signum() > 0 ? LoopOperator.ADD : LoopOperator.SUBTRACT;
      sum = sum == null ? leadingNegative(term) : new Expr.Binary(operator, sum, term.magnitude());
    }
    if (sum == null) {
      return new Expr.Constant(constant);
    }
    LoopOperator operator = constant.signum() > 0 ? LoopOperator.ADD : LoopOperator.SUBTRACT;
    return constant.signum() == 0
        ? sum
        : new Expr.Binary(operator, sum, new Expr.Constant(constant.abs()));
  }

  private static Expr leadingNegative(Term term) {
    return term.factor().abs().equals(BigInteger.ONE)
        ? new Expr.Negation(term.operand())
        : new Expr.Binary(LoopOperator.MULTIPLY, new Expr.Constant(term.factor()), term.operand());
  }
}
