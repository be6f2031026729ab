package dev.polyhedra.core.solver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.arith.Row;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * Normal forms of unbounded sets {@code exists e, f : ...} of points {@code [x, y]}, which a search
 * for the witnesses judges.
 */
class EliminatorTest {
  private static final int FIRST_LOCAL = 3;
  private static final int WINDOW = 2;
  private static final int WITNESSES = 80;

  private final Random random = new Random(1);

  @Test
  void normalFormsKeepThePointsWithAWitness() {
    for (int round = 0; round < 900; round++) {
      Polyhedron original = polyhedron();
      BitSet expected = points(original);
      Polyhedron normal =
          round % 2 == 0
              ? Eliminator.simplify(original, FIRST_LOCAL)
              : Eliminator.insist(original, FIRST_LOCAL);
      assertThat(points(normal)).as("%s", original).isEqualTo(expected);
      if (normal != null) {
        assertThat(points(Redundancy.prune(normal, FIRST_LOCAL)))
            .as("%s", original)
            .isEqualTo(expected);
        for (Row stride : normal.equalities()) {
          assertThat(
                  stride.last() < FIRST_LOCAL
                      || normal.inequalities().stream()
                          .allMatch(row -> row.sign(stride.last()) == 0))
              .as("%s", normal)
              .isTrue();
        }
      }
    }
  }

  @Test
  void localsGoWhereThatIsExact() {
    assertThat(locals(Row.of(0, 1, 0, 3), Row.of(0, 0, 1, 5))).as("bounded on one side").isZero();
    assertThat(locals(Row.of(0, -1, 0, 1), Row.of(0, 0, 1, -3))).as("a unit bound").isZero();
    assertThat(locals(Row.of(0, -1, 0, 3), Row.of(2, 1, 0, -3))).as("a whole step").isZero();
    assertThat(locals(Row.of(0, -1, 0, 3), Row.of(1, 1, 0, -3))).as("less than a step").isOne();
  }

  private static int locals(Row... inequalities) {
    return Eliminator.simplify(new Polyhedron(4, List.of(), List.of(inequalities)), FIRST_LOCAL)
            .width()
        - FIRST_LOCAL;
  }

  private Polyhedron polyhedron() {
    List<Row> equalities = new ArrayList<>();
    List<Row> inequalities = new ArrayList<>();
    for (int count = 2 + random.nextInt(3); count > 0; count--) {
      Row row = Row.of(random.nextInt(7) - 2, entry(), entry(), entry(), entry());
      int kind = random.nextInt(8);
      (kind == 0 ? equalities : inequalities).add(row);
      if (kind > 5) {
        inequalities.add(row.negate().plus(1 + random.nextInt(3)));
      }
    }
    return new Polyhedron(5, equalities, inequalities);
  }

  private int entry() {
    return random.nextInt(3) == 0 ? 0 : random.nextInt(7) - 3;
  }

  private static BitSet points(Polyhedron polyhedron) {
    BitSet points = new BitSet();
    int side = 2 * WINDOW + 1;
    List<Row> rows = polyhedron == null ? List.of(Row.of(-1)) : polyhedron.halfSpaces();
    for (int code = 0; code < side * side; code++) {
      points.set(code, hasWitness(rows, code / side - WINDOW, code % side - WINDOW));
    }
    return points;
  }

  /**
   * Tries each {@code e}, from 0 outwards, and sees whether the bounds leave room for {@code f}.
   */
  private static boolean hasWitness(List<Row> rows, long x, long y) {
    for (long e = 0; e <= WITNESSES; e = e > 0 ? -e : 1 - e) {
      long least = Integer.MIN_VALUE;
      long most = Integer.MAX_VALUE;
      for (int i = 0; i < rows.size() && least <= most; i++) {
        Row row = rows.get(i);
        long rest = row.at(0) + row.at(1) * x + row.at(2) * y + row.at(3) * e;
        if (row.at(4) > 0) {
          least = Math.max(least, -Math.floorDiv(rest, row.at(4)));
        } else if (row.at(4) < 0) {
          most = Math.min(most, Math.floorDiv(rest, -row.at(4)));
        } else if (rest < 0) {
          most = least - 1;
        }
      }
      if (least <= most) {
        return true;
      }
    }
    return false;
  }
}
