package dev.polyhedra.core.sets;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.notation.Parser;
import dev.polyhedra.core.notation.Tokens;
import dev.polyhedra.core.relation.AffineHull;
import dev.polyhedra.core.relation.Coalescer;
import dev.polyhedra.core.relation.Gist;
import dev.polyhedra.core.relation.Lexicographic;
import dev.polyhedra.core.relation.Points;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Shapes;
import dev.polyhedra.core.relation.Subtraction;
import dev.polyhedra.core.relation.Union;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A call of one operation on operands in isl's notation, such as {@code lexmin({ [i] : i > 3 })}.
 */
public final class Calculator {
  private enum Operation {
    IS_EMPTY(1),
    IS_SUBSET(2),
    IS_EQUAL(2),
    INTERSECT(2),
    UNION(2),
    SUBTRACT(2),
    COMPLEMENT(1),
    APPLY(2),
    DOMAIN(1),
    RANGE(1),
    DELTAS(1),
    LEXMIN(1),
    LEXMAX(1),
    COALESCE(1),
    GIST(2),
    AFFINE_HULL(1),
    SAMPLE(1);

    private final int operands;

    Operation(int operands) {
      this.operands = operands;
    }

    String spelling() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Operation operation;
  private final List<Relation> first;
  private final List<Relation> second;

  private Calculator(Operation operation, List<Relation> first, List<Relation> second) {
    this.operation = operation;
    this.first = first;
    this.second = second;
  }

  /**
   * Reads a call, and computes nothing yet.
   *
   * @throws NotationException if the text is not a call, or has a set where a map is needed
   */
  public static Calculator parse(String line) {
    Tokens tokens = new Tokens(line);
    Operation operation = operation(tokens);
    tokens.expect("(");
    boolean needsMap =
        operation == Operation.DOMAIN
            || operation == Operation.RANGE
            || operation == Operation.DELTAS;
    List<Relation> first = needsMap ? Parser.parse(tokens, true) : Parser.parse(tokens);
    List<Relation> second = first;
    if (operation.operands == 2) {
      tokens.expect(",");
      second =
          first.isEmpty()
              ? Parser.parse(tokens)
              : Parser.parse(tokens, operation == Operation.APPLY || first.get(0).space().isMap());
    }
    tokens.expect(")");
    tokens.expectEnd();
    return new Calculator(operation, first, second);
  }

  private static Operation operation(Tokens tokens) {
    int offset = tokens.offset();
    String name = tokens.name();
    List<String> known = new ArrayList<>();
    for (Operation operation : Operation.values()) {
      if (operation.spelling().equals(name)) {
        return operation;
      }
      known.add(operation.spelling());
    }
    throw new NotationException("'" + name + "' is not one of " + String.join(", ", known), offset);
  }

  /**
   * Returns the answer: a {@code Boolean}, a set, a map or a union.
   *
   * @throws SpaceMismatchException if each operand has one space, and they do not fit
   * @throws UnboundedException if there is no optimum
   */
  public Object evaluate() {
    if (first.size() == 1
        && second.size() == 1
        && (operation != Operation.UNION || first.get(0).space().matches(second.get(0).space()))) {
      return evaluate(first.get(0), second.get(0));
    }
    Union a = new Union(first);
    Union b = new Union(second);
    return switch (operation) {
      case IS_EMPTY -> a.isEmpty();
      case IS_SUBSET -> a.isSubset(b);
      case IS_EQUAL -> a.isSubset(b) && b.isSubset(a);
      case UNION -> wrap(a.union(b));
      case APPLY -> wrap(a.apply(b));
      case DELTAS -> wrap(a.deltas());
      case SAMPLE -> wrap(new Union(a.each(Points::sample).members().stream().limit(1).toList()));
      default -> wrap(a.pairwise(b, this::compute));
    };
  }

  private Object evaluate(Relation a, Relation b) {
    return switch (operation) {
      case IS_EMPTY -> a.isEmpty();
      case IS_SUBSET -> Subtraction.isSubset(a, b);
      case IS_EQUAL -> Subtraction.isEqual(a, b);
      default -> wrap(compute(a, b));
    };
  }

  private Relation compute(Relation a, Relation b) {
    return switch (operation) {
      case INTERSECT -> a.intersect(b);
      case UNION -> a.union(b);
      case SUBTRACT -> Subtraction.subtract(a, b);
      case COMPLEMENT -> Subtraction.complement(a);
      case APPLY -> a.apply(b);
      case DOMAIN -> a.domain();
      case RANGE -> a.range();
      case DELTAS -> Shapes.deltas(a);
      case LEXMIN -> Lexicographic.MIN.of(a);
      case LEXMAX -> Lexicographic.MAX.of(a);
      case COALESCE -> Coalescer.coalesce(a);
      case GIST -> Gist.of(a, b);
      case AFFINE_HULL -> AffineHull.of(a);
      case SAMPLE -> Points.sample(a);
      case IS_EMPTY, IS_SUBSET, IS_EQUAL -> throw new AssertionError(operation + " is a question");
    };
  }

  private static Object wrap(Relation relation) {
    return relation.space().isMap() ? new IntegerMap(relation) : new IntegerSet(relation);
  }

  private static Object wrap(Union union) {
    boolean maps = union.members().stream().anyMatch(member -> member.space().isMap());
    return maps ? new UnionMap(union) : new UnionSet(union);
  }
}
