package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The unknowns of an integer program whose solution is one member for a group of statements.
 *
 * <p>The solver minimises the unknowns in order, so their order is the cost function: the caller's
 * <em>goal</em>; the <em>size</em>, which is the sum of the magnitudes of all coefficients; the
 * coefficients, inner dimensions first so that outer ones are preferred; the shifts; and the
 * caller's spare unknowns. No unknown is negative, so a coefficient is the difference of two, as in
 * Acharya and Bondhugula, "Pluto+", 2015. A row is a constant followed by a factor for each.
 */
final class Unknowns {
  /** The goal's place in a solution; its column in a row is one more. */
  static final int GOAL = 0;

  /** The size's place in a solution. */
  static final int SIZE = 1;

  /** In a larger group, statements with equally many dimensions differ only in their shifts. */
  static final int MAX_FREE_STATEMENTS = 24;

  // The limits keep the search finite, and the bounds of the generated loops small.
  private static final int MAX_COEFFICIENT = 16;
  private static final int MAX_SHIFT_PER_STATEMENT = 8;

  /** The columns of one statement: two for each parameter and dimension, and one shift. */
  private record Block(int first, int terms, int number) {
    /** Returns the column of a term's negative part, which its positive part follows. */
    int column(int term) {
      return first + 2 * (terms - 1 - term);
    }
  }

  private final List<String> parameters;
  private final Map<String, Block> blocks = new LinkedHashMap<>();
  private final int firstShift;
  private final int firstSpare;
  private final int columns;
  private final boolean isLimited;

  /**
   * Lays out members that may use the given parameters.
   *
   * @param isLimited whether coefficients and shifts are small, and shared in a large group
   */
  Unknowns(List<Statement> statements, List<String> parameters, int spares, boolean isLimited) {
    this.parameters = parameters;
    this.isLimited = isLimited;
    boolean isShared = isLimited && statements.size() > MAX_FREE_STATEMENTS;
    Map<Integer, Integer> firstByTerms = new HashMap<>();
    int next = SIZE + 2;
    for (Statement statement : statements) {
      int terms = parameters.size() + statement.dimensions();
      Integer first = isShared ? firstByTerms.putIfAbsent(terms, next) : null;
      blocks.put(statement.name(), new Block(first == null ? next : first, terms, blocks.size()));
      next += first == null ? 2 * terms : 0;
    }
    firstShift = next;
    firstSpare = firstShift + statements.size();
    columns = firstSpare + spares;
  }

  /** Returns a program that defines the size and limits the coefficients. */
  RowProgram newProgram() {
    RowProgram program = new RowProgram(columns - 1);
    long[] size = newRow();
    size[SIZE + 1] = 1;
    Arrays.fill(size, SIZE + 2, firstShift, -1);
    program.require(size);
    for (int column = SIZE + 2; isLimited && column < firstSpare; column++) {
      long limit = column < firstShift ? MAX_COEFFICIENT : MAX_SHIFT_PER_STATEMENT * blocks.size();
      program.require(atMost(column, limit));
    }
    return program;
  }

  long[] newRow() {
    return new long[columns];
  }

  /** Returns the column of a spare unknown. */
  int spare(int index) {
    return firstSpare + index;
  }

  /** Returns the row that limits the unknown of a column. */
  long[] atMost(int column, long limit) {
    long[] row = newRow();
    row[0] = limit;
    row[column] = -1;
    return row;
  }

  /** Returns the rows for how fast the statement's value grows along some directions. */
  List<long[]> slopes(Statement statement, List<long[]> directions) {
    List<long[]> rows = new ArrayList<>();
    for (long[] direction : directions) {
      long[] row = newRow();
      for (int k = 0; k < direction.length; k++) {
        addTerm(row, block(statement.name()), parameters.size() + k, direction[k]);
      }
      rows.add(row);
    }
    return rows;
  }

  /**
   * Requires {@code sign * distance + offset >= 0} of all pairs of an edge, where the distance is
   * the target's value less the source's, and the offset is a row.
   */
  void require(
      RowProgram program, Edge edge, List<Farkas.Condition> conditions, int sign, long[] offset) {
    Block source = block(edge.source());
    Block target = block(edge.target());
    int shared = parameters.size();
    for (Farkas.Condition condition : conditions) {
      long[] weights = condition.weights();
      long[] row = newRow();
      for (int column = 0; column < columns; column++) {
        row[column] = weights[0] * offset[column];
      }
      row[firstShift + target.number] += sign * weights[0];
      row[firstShift + source.number] -= sign * weights[0];
      for (int term = 0; term < source.terms; term++) {
        addTerm(row, source, term, -sign * weights[1 + term]);
      }
      for (int term = 0; term < target.terms; term++) {
        int index = term < shared ? term : source.terms + term - shared;
        addTerm(row, target, term, sign * weights[1 + index]);
      }
      program.require(row);
      if (condition.isEquality()) {
        program.require(RowProgram.negated(row));
      }
    }
  }

  private static void addTerm(long[] row, Block block, int term, long factor) {
    int column = block.column(term);
    row[column] = Math.subtractExact(row[column], factor);
    row[column + 1] = Math.addExact(row[column + 1], factor);
  }

  private Block block(String statement) {
    return Objects.requireNonNull(blocks.get(statement), statement);
  }

  /** Reads the member from a solution. */
  Member member(long[] solution) {
    Map<String, Affine> values = new LinkedHashMap<>();
    for (Map.Entry<String, Block> entry : blocks.entrySet()) {
      Block block = entry.getValue();
      Affine value = Affine.constant(solution[firstShift + block.number - 1]);
      for (int term = 0; term < block.terms; term++) {
        int column = block.column(term);
        Affine factor =
            term < parameters.size()
                ? Affine.parameter(parameters.get(term))
                : Affine.dimension(term - parameters.size());
        value = value.plus(factor.times(solution[column] - solution[column - 1]));
      }
      values.put(entry.getKey(), value);
    }
    return Member.of(values);
  }
}
