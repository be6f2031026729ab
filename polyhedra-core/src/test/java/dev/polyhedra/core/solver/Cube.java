package dev.polyhedra.core.solver;

import dev.polyhedra.core.Budget;
import dev.polyhedra.core.arith.Row;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;

/**
 * A random polytope in a small cube, with its integer points as plain arithmetic finds them.
 *
 * @param columns those of the three variables, which may lie on either side of the masks' last bit
 * @param points in lexicographic order
 */
record Cube(Polyhedron polyhedron, List<Integer> columns, List<Row> points) {
  private static final int REACH = 3;

  /** Far more than any check needs, so that an endless search fails. */
  private static final long STEPS = 3_000_000;

  /** Runs a check on so many polytopes, and names the one on which it fails. */
  static void forEach(int count, Consumer<Cube> check) {
    Random random = new Random(count);
    for (int round = 0; round < count; round++) {
      Cube cube = random(random, round % 8 == 7 ? 61 + random.nextInt(3) : 1);
      try {
        Budget.within(
            STEPS,
            () -> {
              check.accept(cube);
              return cube;
            });
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError("on " + cube.polyhedron, e);
      }
    }
  }

  private static Cube random(Random random, int first) {
    List<Row> equalities = new ArrayList<>();
    List<Row> inequalities = new ArrayList<>();
    for (int k = 0; k < 3; k++) {
      for (long sign : new long[] {1, -1}) {
        long[] bound = new long[first + 3];
        bound[0] = REACH - random.nextInt(3) / 2;
        bound[first + k] = sign;
        inequalities.add(Row.of(bound));
      }
    }
    int bits = random.nextInt(4) == 0 ? List.of(20, 28, 57, 60, 70).get(random.nextInt(5)) : 0;
    for (int count = 1 + random.nextInt(3); count > 0; count--) {
      BigInteger[] form = form(random, first, bits);
      int kind = random.nextInt(5);
      (kind == 0 ? equalities : inequalities).add(Row.of(form));
      if (kind > 2) {
        Arrays.setAll(form, k -> form[k].negate());
        form[0] = form[0].add(BigInteger.valueOf(random.nextInt(4)).shiftLeft(bits));
        inequalities.add(Row.of(form));
      }
    }
    Cube cube =
        new Cube(
            new Polyhedron(first + 3, equalities, inequalities),
            List.of(first, first + 1, first + 2),
            new ArrayList<>());
    cube.window(3).stream()
        .filter(point -> holds(cube.polyhedron, point))
        .forEach(cube.points::add);
    return cube;
  }

  private static BigInteger[] form(Random random, int first, int bits) {
    BigInteger[] form = new BigInteger[first + 3];
    Arrays.fill(form, BigInteger.ZERO);
    for (int column : new int[] {0, first, first + 1, first + 2}) {
      int reach = List.of(0, 1, 2, 4, 7).get(random.nextInt(5));
      form[column] = BigInteger.valueOf(random.nextInt(2 * reach + 1) - reach);
      if (bits > 0 && random.nextBoolean()) {
        form[column] = form[column].shiftLeft(bits).add(BigInteger.valueOf(random.nextInt(3)));
      }
    }
    return form;
  }

  /** Returns all points of the cube in its first variables, with the others at 0. */
  List<Row> window(int variables) {
    List<Row> window = new ArrayList<>();
    int side = 2 * REACH + 1;
    for (int code = 0; code < Math.pow(side, variables); code++) {
      long[] point = new long[polyhedron.width()];
      point[0] = 1;
      for (int k = variables - 1, rest = code; k >= 0; k--, rest /= side) {
        point[columns.get(k)] = rest % side - REACH;
      }
      window.add(Row.of(point));
    }
    return window;
  }

  /** Returns the first of the points that share their first variables with a given one. */
  Optional<Row> firstAbove(Row prefix, int variables) {
    return points.stream()
        .filter(
            point -> columns.stream().limit(variables).allMatch(c -> point.at(c) == prefix.at(c)))
        .findFirst();
  }

  static boolean holds(Polyhedron polyhedron, Row point) {
    for (Row row : polyhedron.equalities()) {
      if (value(row, point).signum() != 0) {
        return false;
      }
    }
    for (Row row : polyhedron.inequalities()) {
      if (value(row, point).signum() < 0) {
        return false;
      }
    }
    return true;
  }

  static BigInteger value(Row form, Row point) {
    BigInteger sum = BigInteger.ZERO;
    for (int column = 0; column <= form.last(); column++) {
      if (form.sign(column) != 0) {
        sum = sum.add(form.get(column).multiply(point.get(column)));
      }
    }
    return sum;
  }
}
