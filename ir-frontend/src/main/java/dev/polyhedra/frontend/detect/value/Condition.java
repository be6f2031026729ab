package dev.polyhedra.frontend.detect.value;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.ir.Operator;
import java.util.List;

/** Where a condition may hold and where it may fail. For an affine one, the two do not meet. */
public record Condition(Formula holds, Formula fails) {
  /** A condition on data. */
  public static final Condition UNKNOWN = new Condition(Formula.TRUE, Formula.TRUE);

  public static final Condition ALWAYS = new Condition(Formula.TRUE, Formula.FALSE);

  public static Condition compare(Operator operator, Affine left, Affine right) {
    return switch (operator) {
      case LESS -> new Condition(Formula.of(left.lessThan(right)), Formula.of(left.atLeast(right)));
      case EQUAL ->
          new Condition(Formula.of(left.equalTo(right)), Formula.outside(left, right, right));
      case GREATER -> compare(Operator.LESS, right, left);
      case GREATER_EQUAL -> compare(Operator.LESS, left, right).not();
      case LESS_EQUAL -> compare(Operator.LESS, right, left).not();
      case NOT_EQUAL -> compare(Operator.EQUAL, left, right).not();
      default -> throw new IllegalArgumentException(operator + " is no comparison");
    };
  }

  /** Compares two values that are exact and affine. */
  public static Condition compare(Operator operator, List<Piece> left, List<Piece> right) {
    Formula holds = Formula.FALSE;
    Formula fails = Formula.FALSE;
    for (Piece a : left) {
      for (Piece b : right) {
        Formula guard = a.guard().and(b.guard());
        Condition part = compare(operator, a.value(), b.value());
        holds = holds.or(guard.and(part.holds()));
        fails = fails.or(guard.and(part.fails()));
      }
    }
    return new Condition(holds, fails);
  }

  public Condition not() {
    return new Condition(/* holds= */ fails, /* fails= */ holds);
  }

  /** {@code second} need only be right where this holds, as it is evaluated only there. */
  public Condition and(Condition second, int depth) {
    Formula both = holds.and(second.holds);
    return new Condition(both.trimmed(depth), fails.or(holds.and(second.fails)).trimmed(depth));
  }

  /** {@code second} need only be right where this fails. */
  public Condition or(Condition second, int depth) {
    return not().and(second.not(), depth).not();
  }
}
