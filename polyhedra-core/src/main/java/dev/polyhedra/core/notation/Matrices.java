package dev.polyhedra.core.notation;

import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Shapes;
import dev.polyhedra.core.relation.Space;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Reads PolyLib's matrices. A line with one number may count them. Each starts with a line {@code
 * rows columns}, which may go on {@code outputs inputs locals parameters}. A row is 0 for an
 * equality or 1, the coefficients in that order, and the constant. The parameters are named {@code
 * p0}, {@code p1}, and so on.
 */
final class Matrices {
  private final Tokens tokens;
  private final TermParser numbers;
  private final boolean map;

  private Matrices(Tokens tokens, boolean map) {
    this.tokens = tokens;
    this.numbers = new TermParser(tokens, Map.of());
    this.map = map;
  }

  static Relation parse(Tokens tokens, boolean map) {
    Matrices matrices = new Matrices(tokens, map);
    int count = tokens.continuesLine(1) ? 1 : matrices.count(1, Integer.MAX_VALUE);
    List<Relation> parts = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int offset = tokens.offset();
      parts.add(matrices.matrix());
      if (!parts.get(i).space().matches(parts.get(0).space())) {
        throw new NotationException("the matrices differ in their dimensions", offset);
      }
    }
    return Relation.union(parts.get(0).space(), parts);
  }

  private Relation matrix() {
    int offset = tokens.offset();
    int rows = count(0, Integer.MAX_VALUE);
    int variables = count(2, Limits.VARIABLES + 2) - 2;
    boolean extended = tokens.continuesLine(0);
    int outputs = extended ? count(0, variables) : variables;
    int inputs = extended ? count(0, variables) : 0;
    List<String> locals = names("#", extended ? count(0, variables) : 0);
    List<String> parameters = names("p", extended ? count(0, variables) : 0);
    if (outputs + inputs + locals.size() + parameters.size() != variables) {
      throw new NotationException("the counts do not add up to the columns", offset);
    }
    if (inputs > 0 && !map) {
      throw new NotationException("expected a set but found a map", offset);
    }
    List<Affine> columns = new ArrayList<>();
    for (int i = 0; i < outputs + inputs; i++) {
      columns.add(Affine.dimension(i < outputs ? inputs + i : i - outputs));
    }
    locals.forEach(name -> columns.add(Affine.parameter(name)));
    parameters.forEach(name -> columns.add(Affine.parameter(name)));
    columns.add(Affine.constant(1));
    List<Constraint> constraints = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      constraints.add(row(columns));
    }
    Space space =
        new Space(parameters, map ? Tuple.anonymous(inputs) : Tuple.NONE, Tuple.anonymous(outputs));
    return Shapes.projectOutParameters(Relation.of(space, constraints), locals);
  }

  private Constraint row(List<Affine> columns) {
    boolean isEquality = count(0, 1) == 0;
    Affine sum = Affine.ZERO;
    for (Affine column : columns) {
      if (!tokens.continuesLine(0)) {
        throw tokens.expected("another number on the line above");
      }
      sum =
          sum.plus(
              column.times(tokens.accept("-") ? numbers.literal().negate() : numbers.literal()));
    }
    if (tokens.continuesLine(0)) {
      throw tokens.expected("the end of the line");
    }
    return new Constraint(sum, isEquality);
  }

  private int count(int least, int most) {
    int offset = tokens.offset();
    BigInteger count = numbers.literal();
    if (count.bitLength() > 31 || count.intValue() < least || count.intValue() > most) {
      throw new NotationException("expected a number from " + least + " to " + most, offset);
    }
    return count.intValue();
  }

  private static List<String> names(String prefix, int count) {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      names.add(prefix + i);
    }
    return names;
  }
}
