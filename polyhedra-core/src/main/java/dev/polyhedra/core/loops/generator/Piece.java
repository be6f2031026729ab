package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.loops.facts.Affines;
import dev.polyhedra.core.loops.facts.Conjunction;
import dev.polyhedra.core.loops.facts.Inequality;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The instances of one statement that some code has yet to run, as the integer points of one
 * polyhedron. A piece is exact, and its direct constraints are tested before its statement runs, so
 * the loops around it only have to be wide enough.
 *
 * <p>Invariant: for given values of the enclosing counters, each point of the inner variables is
 * one instance, whose coordinates are the {@link #arguments}. A floor of inner variables becomes a
 * further inner variable, and an equation is solved for one, which leaves all integer points in
 * play. So strides need no search: {@code S[i] : i mod 3 = 1} is the piece with the argument {@code
 * 3x + 1}, and a loop over {@code i} has the step 3.
 *
 * <p>Pieces are immutable; the private methods change a copy before it is handed out.
 */
final class Piece {
  /** The knowledge that {@code value = floor(numerator / denominator)}. */
  private record Quotient(Affine numerator, BigInteger denominator, Affine value) {}

  /** A piece with a value that has at most one inner variable: {@code stride * x + offset}. */
  record Timed(Piece piece, Affine time) {
    /** Returns the distance between neighbouring values, or 0 if there is only one. */
    BigInteger stride() {
      List<Atom> variables = innerVariables(time);
      return variables.isEmpty() ? BigInteger.ZERO : time.coefficient(variables.get(0)).abs();
    }

    Affine offset() {
      List<Atom> variables = innerVariables(time);
      return variables.isEmpty() ? time : Affines.substitute(time, variables.get(0), Affine.ZERO);
    }

    /**
     * Returns the instances whose value is the given one. A counter in that value enters floors
     * only in the arguments and in one test of divisibility, so it can still be bounded.
     */
    Piece at(Affine value) {
      Piece result = piece.copy();
      result.solve(time.minus(value));
      return result;
    }
  }

  private final Tuple statement;

  /** The coordinates, and after them those of the instances that this one was expanded from. */
  private final List<Affine> arguments;

  private final List<Quotient> quotients;
  private Conjunction constraints;
  private int nextVariable;

  private Piece(
      Tuple statement,
      List<Affine> arguments,
      List<Quotient> quotients,
      Conjunction constraints,
      int nextVariable) {
    this.statement = statement;
    this.arguments = new ArrayList<>(arguments);
    this.quotients = new ArrayList<>(quotients);
    this.constraints = constraints;
    this.nextVariable = nextVariable;
  }

  /** Returns all instances of a statement. */
  static Piece universe(Tuple statement) {
    List<Affine> arguments = new ArrayList<>();
    for (int k = 0; k < statement.size(); k++) {
      arguments.add(Affine.dimension(k));
    }
    return new Piece(statement, arguments, List.of(), Conjunction.TRUE, statement.size());
  }

  Tuple statement() {
    return statement;
  }

  List<Affine> arguments() {
    return arguments.subList(0, statement.size());
  }

  /** Returns a number that is above the position of every inner variable. */
  int variables() {
    return nextVariable;
  }

  Conjunction constraints() {
    return constraints;
  }

  /** Returns the first dimension of the statement that the counters do not fix, or -1. */
  int openDimension() {
    for (int k = 0; k < arguments.size(); k++) {
      if (!innerVariables(arguments.get(k)).isEmpty()) {
        return k;
      }
    }
    return -1;
  }

  /** Returns the instances that satisfy constraints on the statement's dimensions. */
  Piece where(List<Constraint> conditions) {
    Piece result = copy();
    for (Constraint condition : conditions) {
      Affine expression = result.translate(condition.expression());
      if (condition.isEquality()) {
        result.solve(expression);
      } else {
        result.constraints = result.constraints.and(Inequality.of(expression));
      }
    }
    return result;
  }

  /**
   * Returns all pairs of an instance of another statement and one of this piece, as instances of
   * the former. Constraints must follow that leave each of those in at most one pair.
   */
  Piece expandedTo(Tuple other) {
    List<Affine> both = new ArrayList<>();
    for (int k = 0; k < other.size(); k++) {
      both.add(Affine.dimension(nextVariable + k));
    }
    both.addAll(arguments);
    return new Piece(other, both, quotients, constraints, nextVariable + other.size());
  }

  /** Returns the piece under a further constraint on its variables. */
  Piece and(Inequality inequality) {
    Piece result = copy();
    result.constraints = constraints.and(inequality);
    return result;
  }

  /** Returns the piece with a value in the place of a counter. */
  Piece substitute(Atom counter, Affine value) {
    Piece result = copy();
    result.replace(counter, value);
    return result;
  }

  /** Drops direct constraints that follow from the facts and the rest of the piece. */
  Piece given(Conjunction facts) {
    Conjunction resolved = constraints.resolved(facts);
    List<Inequality> direct = new ArrayList<>();
    for (Inequality inequality : resolved.inequalities()) {
      if (inequality.isDirect()) {
        direct.add(inequality);
      }
    }
    Piece result = copy();
    result.constraints = resolved.without(direct, facts);
    return result;
  }

  /** Returns the piece with a value over the statement's dimensions. */
  Timed timed(Affine value, Conjunction facts) {
    Piece result = copy();
    Affine time = result.isolate(facts.simplify(result.translate(value)));
    return new Timed(result, time);
  }

  /** Removes the inner variables that an equation or a floor of known values determines. */
  Piece settled() {
    Piece result = this;
    for (Affine equation = equation(); equation != null; equation = result.equation()) {
      result = result.copy();
      result.solve(equation);
    }
    return result;
  }

  /** Returns an expression in inner variables that is known to be 0, if there is one. */
  private @Nullable Affine equation() {
    for (Quotient quotient : quotients) {
      if (innerVariables(quotient.numerator()).isEmpty()
          && !innerVariables(quotient.value()).isEmpty()) {
        return quotient.value().minus(quotient.numerator().floorDivide(quotient.denominator()));
      }
    }
    List<Inequality> all = constraints.inequalities();
    for (int i = 0; i < all.size(); i++) {
      for (int j = 0; j < i; j++) {
        Affine equation =
            all.get(i).isOppositeTo(all.get(j)) ? equation(all.get(i), all.get(j)) : null;
        if (equation != null) {
          return equation;
        }
      }
    }
    return null;
  }

  /** Opposite bounds fix an expression if they meet, and {@code x} if {@code 0 <= 4x + c <= 3}. */
  private static @Nullable Affine equation(Inequality bound, Inequality opposite) {
    List<Atom> variables = innerVariables(bound.expression());
    BigInteger width = bound.expression().plus(opposite.expression()).constantTerm();
    if (width.signum() == 0) {
      return variables.isEmpty() ? null : bound.expression();
    }
    BigInteger values = width.add(BigInteger.ONE);
    if (variables.size() != 1 || !bound.coefficient(variables.get(0)).abs().equals(values)) {
      return null;
    }
    // Either bound will do, but floor(n/4) reads better than floor((3 - n)/4).
    return (bound.sign(bound.atoms().get(0)) > 0 ? bound : opposite)
        .expression()
        .floorDivide(values);
  }

  private Piece copy() {
    return new Piece(statement, arguments, quotients, constraints, nextVariable);
  }

  /** Restates an expression over the statement's dimensions in the piece's variables. */
  private Affine translate(Affine expression) {
    Affine sum = Affine.constant(expression.constantTerm());
    for (Atom atom : expression.atoms()) {
      Affine term = Affine.of(atom);
      if (atom instanceof Atom.Dimension dimension) {
        term = arguments.get(dimension.position());
      } else if (atom instanceof Atom.Floor floor) {
        term = quotient(translate(floor.numerator()), floor.denominator());
      }
      sum = sum.plus(term.times(expression.coefficient(atom)));
    }
    return sum;
  }

  private Affine quotient(Affine numerator, BigInteger denominator) {
    for (Quotient known : quotients) {
      if (known.denominator().equals(denominator)) {
        Affine difference = numerator.minus(known.numerator());
        if (Affines.residue(difference, denominator).equals(Affine.ZERO)) {
          return known.value().plus(difference.floorDivide(denominator));
        }
        // floor((-x - 1)/d) = -floor(x/d) - 1
        Affine sum = numerator.plus(known.numerator()).plus(1);
        if (Affines.residue(sum, denominator).equals(Affine.ZERO)) {
          return sum.floorDivide(denominator).minus(known.value()).plus(-1);
        }
      }
    }
    if (innerVariables(Affines.residue(numerator, denominator)).isEmpty()) {
      return numerator.floorDivide(denominator);
    }
    Affine implied = impliedQuotient(numerator, denominator);
    if (implied != null) {
      quotients.add(new Quotient(numerator, denominator, implied));
      return implied;
    }
    Affine value = Affine.dimension(nextVariable++);
    Affine multiple = value.times(denominator);
    Affine last = multiple.plus(Affine.constant(denominator)).plus(-1);
    constraints =
        constraints.and(
            List.of(Inequality.atMost(multiple, numerator), Inequality.atMost(numerator, last)));
    quotients.add(new Quotient(numerator, denominator, value));
    return value;
  }

  /**
   * Looks for two constraints that keep a numerator within one block. Under {@code 0 <= i - 32b -
   * 8192q <= 31}, as in a cyclic distribution of tiles, {@code floor(i/32)} is {@code b + 256q}.
   */
  private @Nullable Affine impliedQuotient(Affine numerator, BigInteger denominator) {
    for (Inequality lower : constraints.inequalities()) {
      Inequality upper = lower.isDirect() ? null : constraints.parallelTo(lower.negate());
      if (upper != null) {
        Affine least = numerator.minus(lower.expression());
        Affine quotient = least.floorDivide(denominator);
        if (Affines.residue(least, denominator).isConstant()
            && quotient.equals(numerator.plus(upper.expression()).floorDivide(denominator))) {
          return quotient;
        }
      }
    }
    return null;
  }

  /**
   * Changes the inner variables until the expression has at most one, and returns it. Each change
   * is a step of Euclid's algorithm, and maps integer points to integer points one to one.
   */
  private Affine isolate(Affine expression) {
    List<Atom> variables = innerVariables(expression);
    while (variables.size() > 1) {
      Atom pivot = variables.get(0);
      for (Atom variable : variables) {
        BigInteger size = expression.coefficient(variable).abs();
        pivot = size.compareTo(expression.coefficient(pivot).abs()) <= 0 ? variable : pivot;
      }
      Affine value = Affine.of(pivot);
      for (Atom variable : variables) {
        if (!variable.equals(pivot)) {
          BigInteger times = expression.coefficient(variable).divide(expression.coefficient(pivot));
          value = value.minus(Affine.of(variable).times(times));
        }
      }
      replace(pivot, value);
      expression = Affines.substitute(expression, pivot, value);
      variables = innerVariables(expression);
    }
    return expression;
  }

  /** Keeps the points where the expression is 0, and removes an inner variable if it has any. */
  private void solve(Affine equation) {
    Affine isolated = isolate(equation);
    List<Atom> variables = innerVariables(isolated);
    if (variables.isEmpty()) {
      constraints =
          constraints.and(List.of(Inequality.of(isolated), Inequality.of(isolated.negate())));
      return;
    }
    Atom variable = variables.get(0);
    BigInteger factor = isolated.coefficient(variable);
    Affine multiple = Affines.substitute(isolated, variable, Affine.ZERO).times(-factor.signum());
    if (factor.abs().equals(BigInteger.ONE)) {
      replace(variable, multiple);
    } else {
      divide(variable, multiple, factor.abs());
    }
  }

  private void replace(Atom variable, Affine value) {
    constraints = constraints.substitute(variable, value);
    for (int k = 0; k < arguments.size(); k++) {
      arguments.set(k, Affines.substitute(arguments.get(k), variable, value));
    }
    for (int k = 0; k < quotients.size(); k++) {
      Quotient old = quotients.get(k);
      Affine numerator = Affines.substitute(old.numerator(), variable, value);
      Affine quotient = Affines.substitute(old.value(), variable, value);
      quotients.set(k, new Quotient(numerator, old.denominator(), quotient));
    }
  }

  /** Replaces a variable by an exact quotient. Constraints are scaled, and so stay linear. */
  private void divide(Atom variable, Affine dividend, BigInteger divisor) {
    List<Inequality> scaled = new ArrayList<>();
    for (Inequality old : constraints.inequalities()) {
      Affine term = dividend.times(old.coefficient(variable));
      scaled.add(Inequality.of(old.without(variable).times(divisor).plus(term)));
    }
    scaled.add(Inequality.divisible(dividend, divisor));
    constraints = Conjunction.of(scaled);
    for (int k = 0; k < arguments.size(); k++) {
      arguments.set(k, divide(arguments.get(k), variable, dividend, divisor));
    }
    for (int k = 0; k < quotients.size(); k++) {
      Quotient old = quotients.get(k);
      Affine numerator = divide(old.numerator(), variable, dividend, divisor);
      Affine quotient = divide(old.value(), variable, dividend, divisor);
      quotients.set(k, new Quotient(numerator, old.denominator(), quotient));
    }
  }

  private static Affine divide(
      Affine expression, Atom variable, Affine dividend, BigInteger divisor) {
    BigInteger factor = expression.coefficient(variable);
    Affine term = dividend.times(factor.abs()).floorDivide(divisor).times(factor.signum());
    return Affines.substitute(expression, variable, Affine.ZERO).plus(term);
  }

  private static List<Atom> innerVariables(Affine expression) {
    List<Atom> variables = new ArrayList<>();
    for (Atom atom : expression.atoms()) {
      if (atom instanceof Atom.Dimension) {
        variables.add(atom);
      }
    }
    return variables;
  }
}
