package dev.polyhedra.stress.solver;

import dev.polyhedra.stress.solver.Call.Shape;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Draws cases. One case has one style of numbers and one set of variables, and its operands often
 * share conditions: with unrelated ones, hardly any subset, equality or merger would ever arise.
 */
final class RandomCases {
  private static final List<String> DIMENSIONS = List.of("i", "j", "k", "l");

  private final Random random;
  private final Shape shape;
  private final List<String> parameters;
  private final boolean hasExistentials;
  private final boolean hasFloors;

  /** The width of the occasional large number; 0 if there are none. */
  private final int largeBits;

  private RandomCases(Random random, Shape shape) {
    this.random = random;
    this.shape = shape;
    parameters = List.of("n", "m").subList(0, pick(List.of(0, 0, 1, 1, 2)));
    hasExistentials = oneIn(4);
    hasFloors = oneIn(2);
    boolean staysSmall = shape == Shape.FEW_POINTS || shape == Shape.STEPS || !oneIn(3);
    largeBits = staysSmall ? 0 : pick(List.of(5, 8, 31, 32, 62, 63, 64, 65, 90));
  }

  static Case draw(Random random, Call call) {
    return new Case(
        call, new RandomCases(random, call.shape()).operands(call.pattern().contains("B")));
  }

  private List<Operand> operands(boolean needsTwo) {
    int size = pick(List.of(1, 1, 2));
    boolean isMap =
        switch (shape) {
          case ALIKE -> oneIn(3);
          case SETS, PLANES, FEW_POINTS -> false;
          case MAPS, MAP_AND_SET, STEPS -> true;
        };
    boolean isPlane = shape == Shape.PLANES || shape == Shape.FEW_POINTS;
    int inputs = isMap ? size : 0;
    int outputs = isMap ? size : isPlane ? 2 : 1 + random.nextInt(3);
    Operand first = operand(inputs, outputs, List.of());
    if (!needsTwo) {
      return List.of(first);
    }
    return List.of(
        first,
        shape == Shape.MAP_AND_SET
            ? operand(0, size, List.of())
            : operand(inputs, outputs, first.pieces()));
  }

  private Operand operand(int inputs, int outputs, List<List<String>> relatives) {
    List<String> dimensions = DIMENSIONS.subList(0, inputs + outputs);
    List<List<String>> known = new ArrayList<>(relatives);
    for (int count = pick(List.of(1, 1, 2, 2, 3)); count > 0; count--) {
      known.add(known.isEmpty() || oneIn(2) ? piece(dimensions) : variant(pick(known), dimensions));
    }
    String range = dimensions.subList(inputs, dimensions.size()).toString();
    return new Operand(
        inputs == 0 ? range : dimensions.subList(0, inputs) + " -> " + range,
        known.subList(relatives.size(), known.size()));
  }

  private List<String> piece(List<String> dimensions) {
    List<String> conditions = new ArrayList<>();
    boolean isBoxed = !oneIn(shape == Shape.FEW_POINTS ? 20 : 3);
    for (String dimension : dimensions) {
      if (isBoxed || oneIn(2)) {
        conditions.add(dimension + " >= " + (random.nextInt(7) - 4));
      }
      if (isBoxed || oneIn(3)) {
        conditions.add(
            dimension
                + " <= "
                + random.nextInt(9)
                + (parameters.isEmpty() || oneIn(2) ? "" : " + 1" + pick(parameters)));
      }
    }
    for (int k = 0; shape == Shape.STEPS && k < dimensions.size() / 2; k++) {
      String step = dimensions.get(k + dimensions.size() / 2) + " - " + dimensions.get(k);
      int least = random.nextInt(5) - 1;
      conditions.add(least + " <= " + step + " <= " + (least + random.nextInt(3) / 2));
    }
    for (int count = random.nextInt(shape == Shape.STEPS ? 2 : 4); count > 0; count--) {
      conditions.add(condition(dimensions));
    }
    return conditions;
  }

  /** Returns a piece with a condition less, one more, both or neither. */
  private List<String> variant(List<String> piece, List<String> dimensions) {
    List<String> conditions = new ArrayList<>(piece);
    if (!conditions.isEmpty() && shape != Shape.FEW_POINTS && oneIn(2)) {
      conditions.remove(random.nextInt(conditions.size()));
    }
    if (oneIn(2)) {
      conditions.add(condition(dimensions));
    }
    return conditions;
  }

  private String condition(List<String> dimensions) {
    String sum = sum(dimensions);
    BigInteger divisor = magnitude().add(BigInteger.valueOf(1 + random.nextInt(3)));
    return switch (random.nextInt(hasFloors ? 12 : 7)) {
      case 0 -> sum + " = 0";
      case 1 -> "0 <= " + sum + " <= " + magnitude(); // a thin slab
      case 2 -> sum + (oneIn(3) ? " != 0" : " < 0");
      case 7, 8 -> "(" + sum + ") mod " + divisor + " = " + random.nextInt(2);
      case 9 -> "(" + sum + ") mod " + divisor + " <= " + magnitude();
      case 10 ->
          "floor(("
              + sum
              + ")/"
              + divisor
              + ") "
              + pick(List.of(">=", "=", "<="))
              + " "
              + sum(dimensions);
      case 11 ->
          "floor((floor(("
              + sum
              + ")/"
              + divisor
              + ") + "
              + pick(dimensions)
              + ")/2) >= "
              + sum(dimensions);
      default -> sum + " >= 0";
    };
  }

  private String sum(List<String> dimensions) {
    List<String> hidden = hasExistentials ? List.of("e", "f") : List.of();
    StringBuilder sum =
        new StringBuilder(oneIn(2) ? "-" : "")
            .append(magnitude().multiply(BigInteger.valueOf(random.nextInt(4))));
    String sure = pick(dimensions);
    for (String variable :
        Stream.of(dimensions, parameters, hidden).flatMap(List::stream).toList()) {
      if (variable.equals(sure) || random.nextInt(5) < 2) {
        sum.append(oneIn(2) ? " + " : " - ").append(magnitude()).append(variable);
      }
    }
    return sum.toString();
  }

  private BigInteger magnitude() {
    return largeBits > 0 && oneIn(4)
        ? new BigInteger(largeBits, random).setBit(largeBits - 1)
        : BigInteger.valueOf(pick(List.of(1, 1, 1, 1, 2, 2, 3, 3, 4, 5, 7)));
  }

  private boolean oneIn(int count) {
    return random.nextInt(count) == 0;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
