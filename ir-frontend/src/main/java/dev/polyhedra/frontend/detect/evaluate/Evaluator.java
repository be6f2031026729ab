package dev.polyhedra.frontend.detect.evaluate;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.frontend.detect.candidate.Candidate;
import dev.polyhedra.frontend.detect.candidate.Hazard;
import dev.polyhedra.frontend.detect.candidate.Incident;
import dev.polyhedra.frontend.detect.value.Binding;
import dev.polyhedra.frontend.detect.value.Condition;
import dev.polyhedra.frontend.detect.value.Formula;
import dev.polyhedra.frontend.detect.value.Invariants;
import dev.polyhedra.frontend.detect.value.NotACounter;
import dev.polyhedra.frontend.detect.value.NotAffine;
import dev.polyhedra.frontend.detect.value.Piece;
import dev.polyhedra.frontend.detect.value.Polynomial;
import dev.polyhedra.frontend.detect.value.Products;
import dev.polyhedra.frontend.detect.value.Refused;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.detect.value.Sum;
import dev.polyhedra.frontend.ir.ArrayIndex;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Finds the piecewise affine value of integer expressions and conditions, with C's meaning.
 *
 * <p>Signed overflow has no meaning in C, and is ignored. Where a value that may have wrapped is
 * needed as a number, it is taken not to have, and the points where it has become a {@link Hazard}
 * among the {@link #incidents}. The caller decides whether to assume them away.
 */
public final class Evaluator {
  private static final int MAX_PIECES = 64;
  private static final int MAX_QUOTIENTS = 6;

  /** What is not affine is tried again in other ways at each level, which only the budget ends. */
  private static final int STEPS_PER_NODE = 16;

  private final Candidate candidate;
  private final Map<Variable, Binding> counters;
  private final List<Incident> incidents;

  /** Whether values may be pointers and have products. */
  private final boolean products;

  public Evaluator(Candidate candidate, Map<Variable, Binding> counters) {
    this(candidate, counters, new ArrayList<>(), false);
  }

  private Evaluator(
      Candidate candidate,
      Map<Variable, Binding> counters,
      List<Incident> incidents,
      boolean products) {
    this.candidate = candidate;
    this.counters = counters;
    this.incidents = incidents;
    this.products = products;
  }

  /**
   * Returns the value of an integer or a pointer, in pieces that need be neither exact nor affine.
   *
   * @throws NotAffine if it is no polynomial with one varying factor in each term
   */
  public List<Piece> sums(Expr expression, Scope scope) {
    return taking(true).bits(expression, scope);
  }

  /** Returns the same as {@link #sums}, in exact pieces. */
  List<Piece> exactSums(Expr expression, Scope scope) {
    return taking(true).number(expression, scope);
  }

  private Evaluator taking(boolean withProducts) {
    return withProducts == products
        ? this
        : new Evaluator(candidate, counters, incidents, withProducts);
  }

  /** Returns the points at which the results so far are wrong, and the reads that they took. */
  public List<Incident> incidents() {
    return incidents;
  }

  /** Returns whether a value that changes from one iteration to another may have wrapped. */
  public boolean mayWrapAround() {
    for (Incident incident : incidents) {
      if (incident instanceof Hazard hazard
          && hazard.varies()
          && candidate.assumptions().canOccur(hazard)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns the value, in exact pieces.
   *
   * @throws NotAffine if it has none
   */
  List<Piece> number(Expr expression, Scope scope) {
    Type type = expression.type();
    List<Piece> exact = new ArrayList<>();
    for (Piece piece : bits(expression, scope)) {
      Sum sum = piece.sum();
      Affine value = sum.value().linear();
      if (sum.isAffine() && value.isConstant()) {
        sum = Sum.of(Affine.constant(type.wrap(value.constantTerm())));
      } else if (!piece.exact()) {
        Formula where = scope.domain().and(piece.guard());
        String assumption = ExprPrinter.brief(expression) + " does not wrap around";
        Hazard.Overflow overflow = sum.isAffine() ? null : new Hazard.Overflow(sum, type);
        if (overflow == null) {
          where =
              where.and(
                  Formula.outside(value, Affine.constant(type.min()), Affine.constant(type.max())));
        }
        incidents.add(new Hazard(assumption, where, scope.depth(), sum.value().varies(), overflow));
      }
      exact.add(new Piece(piece.guard(), sum, true));
    }
    return exact;
  }

  /**
   * Returns the value, in pieces that need not be exact.
   *
   * @throws NotAffine if it has none
   */
  public List<Piece> bits(Expr expression, Scope scope) {
    Meter.current().spend(STEPS_PER_NODE);
    if (products && expression.type() == Type.POINTER) {
      return pointer(expression, scope);
    } else if (!expression.type().isIndex()) {
      throw blame(expression, scope);
    } else if (expression instanceof Expr.Int constant) {
      return Piece.whole(Affine.constant(constant.value()));
    } else if (expression instanceof Expr.Read read) {
      return read(read, scope);
    } else if (expression instanceof Expr.Select select) {
      return select(select, scope);
    } else if (isTest(expression)) {
      Condition condition = condition(expression, scope);
      List<Piece> pieces = new ArrayList<>(arm(Expr.Int.TRUE, condition.holds(), scope));
      pieces.addAll(arm(Expr.Int.FALSE, condition.fails(), scope));
      return pieces;
    } else if (expression instanceof Expr.Convert convert && convert.operand().type().isIndex()) {
      return convert(convert, scope);
    } else if (expression instanceof Expr.Binary binary) {
      return binary(binary, scope);
    } else if (expression instanceof Expr.Call call && ArrayIndex.matches(call)) {
      return products
          ? new Addresses(candidate, this).intrinsic(call, scope)
          : bits(ArrayIndex.expand(call), scope);
    } else if (expression instanceof Expr.Call call && call.isConst()) {
      Affine early = candidate.calls().parameter(call, scope, incidents);
      if (early != null) {
        return Piece.whole(early);
      }
    }
    Expr whole = WholeNumbers.restate(expression, taking(false), scope);
    return whole == null ? hoisted(expression, scope) : bits(whole, scope);
  }

  /** Returns the input that holds what a load gives, or null if that must count as data. */
  public @Nullable Variable invariant(Expr.Load load, Scope scope) {
    if (!candidate.loads().admits(load)) {
      return null;
    }
    Evaluator inner = new Evaluator(candidate, counters);
    List<Piece> pieces;
    try {
      pieces = inner.sums(load.address(), scope);
    } catch (NotAffine | Refused e) {
      return null;
    }
    if (pieces.size() != 1
        || pieces.get(0).sum().value().varies()
        || pieces.get(0).sum().isInRow()) {
      return null;
    }
    Sum address = pieces.get(0).sum();
    Affine offset = Products.hoist(address.value(), candidate.symbols());
    Variable variable = candidate.loads().read(load, address, offset, scope, inner.incidents);
    if (variable != null) {
      incidents.addAll(inner.incidents);
    }
    return variable;
  }

  private List<Piece> pointer(Expr pointer, Scope scope) {
    if (pointer instanceof Expr.Read read && counters.containsKey(read.variable())) {
      return read(read, scope);
    } else if (pointer instanceof Expr.Select select) {
      return select(select, scope);
    }
    Addresses addresses = new Addresses(candidate, this);
    List<Piece> pieces =
        pointer instanceof Expr.Index step
            ? addresses.step(step, scope)
            : addresses.root(pointer, scope);
    return few(pieces, pointer, scope);
  }

  private List<Piece> select(Expr.Select select, Scope scope) {
    Condition condition = condition(select.condition(), scope);
    List<Piece> pieces = new ArrayList<>(arm(select.whenTrue(), condition.holds(), scope));
    pieces.addAll(arm(select.whenFalse(), condition.fails(), scope));
    return pieces;
  }

  /**
   * Returns where a condition holds and fails.
   *
   * @throws NotAffine if that is not known
   */
  public Condition condition(Expr test, Scope scope) {
    if (products) {
      return taking(false).condition(test, scope);
    } else if (test instanceof Expr.Not not) {
      return condition(not.operand(), scope).not();
    } else if (!isTest(test)) {
      return isNonZero(number(test, scope));
    } else if (test instanceof Expr.Binary binary && binary.operator().isComparison()) {
      return comparison(binary, scope);
    } else if (!test.operands().get(0).type().isIndex()) {
      return isNonZero(hoisted(test, scope));
    } else if (!(test instanceof Expr.Binary)) {
      return isNonZero(number(test.operands().get(0), scope));
    }
    Expr.Binary binary = (Expr.Binary) test;
    boolean conjunction = binary.operator() == Operator.AND;
    Condition first = condition(binary.left(), scope);
    Formula undecided = scope.domain().and(conjunction ? first.holds() : first.fails());
    Condition second = condition(binary.right(), scope.withDomain(undecided));
    return conjunction ? first.and(second, scope.depth()) : first.or(second, scope.depth());
  }

  private Condition comparison(Expr.Binary test, Scope scope) {
    Type type = test.left().type();
    Expr whole = WholeNumbers.restate(test, this, scope);
    Condition bounded =
        whole == null ? WholeNumbers.bounded(test, this, scope) : condition(whole, scope);
    if (bounded != null) {
      return bounded;
    }
    try {
      return type.isIndex()
          ? Condition.compare(
              test.operator(), number(test.left(), scope), number(test.right(), scope))
          : isNonZero(hoisted(test, scope));
    } catch (NotAffine e) {
      Evaluator wide = taking(true);
      Condition condition =
          !type.isIndex() && type != Type.POINTER
              ? null
              : new Differences(candidate, test, scope, incidents)
                  .compare(wide.number(test.left(), scope), wide.number(test.right(), scope));
      if (condition == null) {
        throw e;
      }
      return condition;
    }
  }

  private static boolean isTest(Expr expression) {
    if (expression instanceof Expr.Binary binary) {
      return binary.operator().isComparison() || binary.isLogical();
    }
    return expression instanceof Expr.Not
        || (expression instanceof Expr.Convert && expression.type() == Type.BOOL);
  }

  private static Condition isNonZero(List<Piece> value) {
    return Condition.compare(Operator.NOT_EQUAL, value, Piece.whole(Affine.ZERO));
  }

  private List<Piece> read(Expr.Read read, Scope scope) {
    Variable variable = read.variable();
    Binding binding = counters.get(variable);
    if (binding != null) {
      if (!scope.excludes(binding.cases().unknown())) {
        throw new NotACounter(variable);
      }
      List<Piece> pieces = reachable(binding.cases().pieces(), scope);
      return products ? Addresses.held(pieces) : affine(pieces, read);
    }
    if (candidate.changing().contains(variable)) {
      throw new NotAffine(read, NotAffine.Why.DATA);
    }
    BigInteger constant = candidate.usage().constant(variable);
    if (constant == null) {
      return Piece.whole(candidate.symbols().parameter(variable));
    }
    candidate.assumptions().relyOn(variable, constant);
    return Piece.whole(Affine.constant(constant));
  }

  /** Makes parameters of the products in a counter's value. */
  private List<Piece> affine(List<Piece> pieces, Expr counter) {
    List<Piece> affine = new ArrayList<>();
    for (Piece piece : pieces) {
      Polynomial value = piece.sum().value();
      if (value.hasVaryingProduct()) {
        throw new NotAffine(counter, NotAffine.Why.OPERATION);
      }
      affine.add(
          new Piece(piece.guard(), Products.hoist(value, candidate.symbols()), piece.exact()));
    }
    return affine;
  }

  private List<Piece> arm(Expr value, Formula guard, Scope scope) {
    List<Piece> pieces = new ArrayList<>();
    if (!scope.excludes(guard)) {
      for (Piece piece : bits(value, scope.withDomain(scope.domain().and(guard)))) {
        pieces.add(piece.within(guard));
      }
    }
    return pieces;
  }

  private List<Piece> convert(Expr.Convert convert, Scope scope) {
    Type from = convert.operand().type();
    Type to = convert.type();
    boolean widens = to.bits() > from.bits();
    boolean keepsValue = to.holds(from.min()) && to.holds(from.max());
    List<Piece> pieces = new ArrayList<>();
    for (Piece piece : widens ? number(convert.operand(), scope) : bits(convert.operand(), scope)) {
      pieces.add(new Piece(piece.guard(), piece.sum(), piece.exact() && keepsValue));
    }
    return pieces;
  }

  private List<Piece> binary(Expr.Binary binary, Scope scope) {
    // The size of a vector is one parameter, and not made of two addresses.
    boolean isSize =
        Lengths.isDistance(binary.right() instanceof Expr.Int ? binary.left() : binary);
    Expr size = isSize ? steady(binary, scope) : null;
    if (size != null) {
      candidate.loads().noteSize(binary);
      return parameter(size);
    }
    try {
      return taking(products && Arithmetic.isPolynomial(binary)).arithmetic(binary, scope);
    } catch (NotAffine e) {
      Evaluator wide = taking(true);
      List<Piece> quotient =
          mayCancel(binary)
              ? Arithmetic.cancel(
                  wide.number(binary.left(), scope), wide.number(binary.right(), scope))
              : List.of();
      if (quotient.isEmpty()) {
        throw e;
      }
      return quotient;
    }
  }

  /** The dividend is evaluated a second time for that, and so is each quotient within it. */
  private static boolean mayCancel(Expr.Binary binary) {
    if (binary.operator() != Operator.DIVIDE || (binary.wraps() && binary.type().isSigned())) {
      return false;
    }
    int quotients = 0;
    for (Expr node : Nodes.expressions(binary)) {
      quotients += node instanceof Expr.Binary inner && inner.operator() == Operator.DIVIDE ? 1 : 0;
    }
    return quotients <= MAX_QUOTIENTS;
  }

  private List<Piece> arithmetic(Expr.Binary binary, Scope scope) {
    boolean modular = Arithmetic.isModular(binary);
    List<Piece> left = modular ? bits(binary.left(), scope) : number(binary.left(), scope);
    List<Piece> right =
        modular && !binary.operator().isShift()
            ? bits(binary.right(), scope)
            : number(binary.right(), scope);
    if (products && binary.operator() == Operator.MULTIPLY) {
      left = factor(left, binary.left(), right, scope);
      right = factor(right, binary.right(), left, scope);
    }
    List<Piece> results = new ArrayList<>();
    for (Piece a : left) {
      for (Piece b : right) {
        List<Piece> parts = apply(binary, a, b);
        if (parts.isEmpty()) {
          return hoisted(binary, scope);
        }
        for (Piece part : parts) {
          results.add(part.within(a.guard().and(b.guard())));
        }
      }
    }
    return few(results, binary, scope);
  }

  private List<Piece> apply(Expr.Binary binary, Piece left, Piece right) {
    if (!products) {
      return Arithmetic.apply(binary, left.value(), right.value());
    }
    Sum result = Arithmetic.expand(binary, left.sum(), right.sum());
    return result == null
        ? List.of()
        : List.of(new Piece(Formula.TRUE, result, !Arithmetic.isModular(binary)));
  }

  /** Makes one parameter of a stride that has cases, such as {@code n / 2 + 1}. */
  private List<Piece> factor(List<Piece> pieces, Expr factor, List<Piece> other, Scope scope) {
    boolean isStride = !other.isEmpty() && other.get(0).sum().value().varies();
    Expr steady = pieces.size() > 1 && isStride ? steady(factor, scope) : null;
    return steady == null ? pieces : parameter(steady);
  }

  private static List<Piece> few(List<Piece> pieces, Expr expression, Scope scope) {
    List<Piece> kept = reachable(pieces, scope);
    if (kept.size() > MAX_PIECES) {
      throw new NotAffine(expression, NotAffine.Why.OPERATION);
    }
    return kept;
  }

  /** Drops the pieces that the scope excludes. A sole piece needs no guard. */
  private static List<Piece> reachable(List<Piece> pieces, Scope scope) {
    List<Piece> kept = new ArrayList<>();
    for (Piece piece : pieces) {
      if (pieces.size() == 1 || !scope.excludes(piece.guard())) {
        kept.add(piece);
      }
    }
    if (kept.size() != 1) {
      return kept;
    }
    return List.of(new Piece(Formula.TRUE, kept.get(0).sum(), kept.get(0).exact()));
  }

  /** Names the data in an expression as the culprit or, if it has none, the expression itself. */
  private NotAffine blame(Expr expression, Scope scope) {
    for (Expr node : Nodes.expressions(expression)) {
      if ((node instanceof Expr.Load load
              && new Evaluator(candidate, counters).invariant(load, scope) == null)
          || (node instanceof Expr.Read read
              && candidate.changing().contains(read.variable())
              && !counters.containsKey(read.variable()))) {
        return new NotAffine(node, NotAffine.Why.DATA);
      }
    }
    return new NotAffine(expression, NotAffine.Why.OPERATION);
  }

  /** Makes a parameter of an expression that is not affine, if the SCoP does not change it. */
  List<Piece> hoisted(Expr expression, Scope scope) {
    Expr steady = steady(expression, scope);
    if (steady == null) {
      throw blame(expression, scope);
    }
    return parameter(steady);
  }

  /** Returns an expression in terms of the inputs, or null if it cannot be computed beforehand. */
  @Nullable Expr steady(Expr expression, Scope scope) {
    Evaluator inner = new Evaluator(candidate, counters);
    Expr steady = inner.inInputs(expression, scope);
    if (!Invariants.canHoist(steady, candidate.changing())) {
      return null;
    }
    incidents.addAll(inner.incidents);
    return steady;
  }

  /** Puts inputs in the place of invariant loads, and of the counters that are copies of one. */
  private Expr inInputs(Expr node, Scope scope) {
    if (node instanceof Expr.Load load) {
      Variable input = invariant(load, scope);
      return input == null ? node : new Expr.Read(input);
    } else if (node instanceof Expr.Read read && candidate.counters().contains(read.variable())) {
      return copied(read, sums(read, scope));
    }
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : node.operands()) {
      operands.add(
          inInputs(operand, Nodes.isLazy(node) && !operands.isEmpty() ? scope.doubtful() : scope));
    }
    return node.withOperands(operands);
  }

  private Expr copied(Expr counter, List<Piece> pieces) {
    if (pieces.size() != 1
        || pieces.get(0).sum().isInRow()
        || !pieces.get(0).sum().value().isAffine()) {
      return counter;
    }
    Sum.Base base = pieces.get(0).sum().base();
    Affine value = pieces.get(0).sum().value().linear();
    if (base != null) {
      return value.equals(Affine.ZERO) ? base.address() : counter;
    }
    for (Atom atom : value.atoms()) {
      if (atom instanceof Atom.Parameter parameter && value.equals(Affine.of(atom))) {
        return Expr.convert(counter.type(), candidate.symbols().of(parameter).value());
      }
    }
    return counter;
  }

  private List<Piece> parameter(Expr expression) {
    if (expression instanceof Expr.Read read) {
      return Piece.whole(candidate.symbols().parameter(read.variable()));
    }
    StringJoiner name = new StringJoiner("_", "of_", "");
    for (Variable variable : Nodes.used(expression)) {
      name.add(variable.name());
    }
    String text = ExprPrinter.brief(expression);
    return Piece.whole(
        candidate.symbols().parameter(name.toString(), Invariants.hoist(expression), text));
  }
}
