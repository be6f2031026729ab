package dev.polyhedra.codegen.plan.reduce;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes the new values of one element apart, into its running value and a term. Of {@code a + s -
 * b} the term is {@code a + -b}, and of {@code m > x ? m : x} it is {@code x}. All values that one
 * instance is given must have the same operation.
 */
final class Terms {
  private static final Set<Operator> ORDERS =
      Set.of(Operator.LESS, Operator.LESS_EQUAL, Operator.GREATER, Operator.GREATER_EQUAL);

  private final Expr running;
  private final Type type;
  private @Nullable Operation operation;

  /** Equal values must be written alike in what follows, and the running value as given. */
  Terms(Expr running) {
    this.running = running;
    this.type = running.type();
  }

  /** Returns the operation of the values so far. */
  @Nullable Operation operation() {
    return operation;
  }

  boolean involvesRunning(Expr expression) {
    return Nodes.expressions(expression).contains(running);
  }

  boolean isRunning(Expr expression) {
    return bare(expression).equals(running);
  }

  /** Returns the terms of a new value, or none if that is not a step of a reduction. */
  List<Expr> of(Expr value) {
    List<Expr> terms = new ArrayList<>();
    if (!addOperands(value, terms)) {
      terms.clear();
      return addCandidates(value, terms) ? terms : List.of();
    }
    if (operation == null || terms.isEmpty()) {
      return List.of();
    }
    Expr term = terms.get(0);
    for (Expr next : terms.subList(1, terms.size())) {
      term = operation.apply(Expr.convert(next.type(), term), next);
    }
    return List.of(Expr.convert(type, term));
  }

  private boolean isOperation(Operation found) {
    operation = operation == null ? found : operation;
    return operation == found;
  }

  /** Sums, products and bitwise operations have the same low bits in any wider type. */
  private boolean addOperands(Expr value, List<Expr> terms) {
    if (!isAlike(value.type()) || value.type().bytes() < type.bytes()) {
      return false;
    }
    if (value instanceof Expr.Convert conversion) {
      return addOperands(conversion.operand(), terms);
    }
    if (!(value instanceof Expr.Binary binary)) {
      return value.equals(running);
    }
    Operation found =
        switch (binary.operator()) {
          case ADD, SUBTRACT -> Operation.SUM;
          case MULTIPLY -> Operation.PRODUCT;
          case BIT_AND -> Operation.AND;
          case BIT_OR -> Operation.OR;
          case BIT_XOR -> Operation.XOR;
          default -> null;
        };
    boolean subtracts = binary.operator() == Operator.SUBTRACT;
    boolean onLeft = subtracts || involvesRunning(binary.left());
    Expr other = onLeft ? binary.right() : binary.left();
    return found != null
        && !involvesRunning(other)
        && isOperation(found)
        && addOperands(onLeft ? binary.left() : binary.right(), terms)
        && terms.add(subtracts ? negated(other) : other);
  }

  private static Expr negated(Expr value) {
    return value.type().isFloating()
        ? new Expr.Negate(value)
        : new Expr.Binary(Operator.SUBTRACT, Expr.integer(value.type(), 0), value, true);
  }

  /** Adds what a minimum or a maximum chooses among, beside the running value. */
  private boolean addCandidates(Expr expression, List<Expr> terms) {
    Expr value = bare(expression);
    if (value instanceof Expr.Convert back && back.type() == type) {
      return isAlike(back.operand().type()) && addCandidates(back.operand(), terms);
    }
    if (value instanceof Expr.Call call && MathLibrary.contains(call)) {
      String family = MathLibrary.family(call.function());
      Operation found = family.equals("fmin") ? Operation.FMIN : Operation.FMAX;
      return (family.equals("fmin") || family.equals("fmax"))
          && addEither(found, call.arguments().get(0), call.arguments().get(1), terms);
    }
    if (value instanceof Expr.Select select
        && select.condition() instanceof Expr.Binary test
        && ORDERS.contains(test.operator())) {
      boolean less = test.operator() == Operator.LESS || test.operator() == Operator.LESS_EQUAL;
      boolean inOrder =
          isSame(select.whenTrue(), test.left()) && isSame(select.whenFalse(), test.right());
      boolean swapped =
          isSame(select.whenTrue(), test.right()) && isSame(select.whenFalse(), test.left());
      Operation found = less == inOrder ? Operation.MIN : Operation.MAX;
      return (inOrder || swapped) && addEither(found, test.left(), test.right(), terms);
    }
    return value.equals(running);
  }

  /** An integer must fit the element. A floating one may be rounded, which keeps the order. */
  private boolean addEither(Operation found, Expr first, Expr second, List<Expr> terms) {
    boolean isFirst = involvesRunning(first);
    Expr other = bare(isFirst ? second : first);
    boolean fits =
        other instanceof Expr.Int constant
            ? type.isInteger() && type.holds(constant.value())
            : isAlike(other.type()) && (type.isFloating() || holdsAll(type, other.type()));
    return fits
        && !involvesRunning(other)
        && isOperation(found)
        && addCandidates(isFirst ? first : second, terms)
        && terms.add(Expr.convert(type, other));
  }

  /** Returns whether a chosen value is a compared one, or that rounded to the element's type. */
  private boolean isSame(Expr chosen, Expr compared) {
    ExprPrinter printer = ExprPrinter.full(); // as calls differ in their positions
    String text = printer.print(bare(chosen));
    return text.equals(printer.print(bare(compared)))
        || (type.isFloating() && text.equals(printer.print(Expr.convert(type, bare(compared)))));
  }

  private boolean isAlike(Type other) {
    return type.isFloating() ? other.isFloating() : other.isInteger() && other != Type.BOOL;
  }

  /** Returns a value without the conversions that keep it. */
  private static Expr bare(Expr expression) {
    Expr value = expression;
    while (value instanceof Expr.Convert wider && holdsAll(wider.type(), wider.operand().type())) {
      value = wider.operand();
    }
    return value;
  }

  private static boolean holdsAll(Type wide, Type narrow) {
    if (wide.isFloating()) {
      return narrow.isFloating() && narrow.bytes() <= wide.bytes();
    }
    return wide.isInteger()
        && narrow.isInteger()
        && narrow != Type.BOOL
        && wide.holds(narrow.min())
        && wide.holds(narrow.max());
  }
}
