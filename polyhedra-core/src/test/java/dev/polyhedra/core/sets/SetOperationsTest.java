package dev.polyhedra.core.sets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;

/** Each operation against enumeration, in a window that is wider than the operands' box. */
@PropertyDefaults(tries = 80)
class SetOperationsTest {
  private static final List<long[]> WINDOW = window();

  private interface Truth {
    boolean at(long n, long i, long j);
  }

  @Provide
  Arbitrary<Condition> any() {
    return Condition.arbitrary();
  }

  @Property(seed = "1")
  void textMeansWhatItSaysAndSurvivesPrinting(@ForAll("any") Condition a) {
    assertHas(a.set(), a::holds);
    assertHas(IntegerSet.parse(a.set().toString()), a::holds);
  }

  @Property(seed = "2")
  void booleanAlgebra(@ForAll("any") Condition a, @ForAll("any") Condition b) {
    assertHas(a.set().intersect(b.set()), (n, i, j) -> a.holds(n, i, j) && b.holds(n, i, j));
    assertHas(a.set().union(b.set()), (n, i, j) -> a.holds(n, i, j) || b.holds(n, i, j));
    assertHas(a.set().subtract(b.set()), (n, i, j) -> a.holds(n, i, j) && !b.holds(n, i, j));
    assertHas(a.set().complement(), (n, i, j) -> !a.holds(n, i, j));
  }

  @Property(seed = "3")
  void questions(@ForAll("any") Condition a, @ForAll("any") Condition b) {
    assertThat(a.set().isEmpty()).isEqualTo(nowhere(a::holds));
    assertThat(a.set().isSubset(b.set()))
        .isEqualTo(nowhere((n, i, j) -> a.holds(n, i, j) && !b.holds(n, i, j)));
    assertThat(a.set().isDisjoint(b.set()))
        .isEqualTo(nowhere((n, i, j) -> a.holds(n, i, j) && b.holds(n, i, j)));
    assertThat(a.set().subtract(b.set()).union(a.set().intersect(b.set())).isEqual(a.set()))
        .isTrue();
  }

  @Property(seed = "4")
  void projectionsKeepThePointsWithAWitness(@ForAll("any") Condition a) {
    assertHas(a.map().domain(), (n, i, j) -> some(k -> a.holds(n, i, k)));
    assertHas(a.map().range(), (n, i, j) -> some(k -> a.holds(n, k, i)));
    assertHas(a.map().deltas(), (n, i, j) -> some(k -> a.holds(n, k, k + i)));
    assertHas(a.set().eliminate(0, 1), (n, i, j) -> some(k -> a.holds(n, k, j)));
    assertHas(a.set().parameterSet(), (n, i, j) -> some(k -> some(l -> a.holds(n, k, l))));
  }

  @Property(seed = "5", tries = 40)
  void mapsCompose(@ForAll("any") Condition a, @ForAll("any") Condition b) {
    assertHas(
        a.map().apply(b.map().reverse()).wrap(),
        (n, i, j) -> some(k -> a.holds(n, i, k) && b.holds(n, j, k)));
  }

  @Property(seed = "6")
  void optimaBeatAllOtherPoints(@ForAll("any") Condition a) {
    assertHas(
        a.map().lexMax().wrap(),
        (n, i, j) -> a.holds(n, i, j) && !some(k -> k > j && a.holds(n, i, k)));
    assertHas(
        a.set().lexMin(),
        (n, i, j) ->
            a.holds(n, i, j)
                && !some(k -> some(l -> (k < i || (k == i && l < j)) && a.holds(n, k, l))));
    assertThat(a.set().max(Affine.dimension(0).times(3).minus(Affine.dimension(1).floorDivide(2))))
        .isEqualTo(
            points(a::holds).stream()
                .map(p -> BigInteger.valueOf(3 * p[1] - Math.floorDiv(p[2], 2)))
                .max(BigInteger::compareTo));
  }

  @Property(seed = "7")
  void simplifyingKeepsThePoints(@ForAll("any") Condition a, @ForAll("any") Condition b) {
    IntegerSet shattered = a.set().subtract(b.set()).union(a.set().intersect(b.set()));
    assertHas(shattered.coalesce(), a::holds);
    assertThat(shattered.coalesce().pieceCount()).isLessThanOrEqualTo(shattered.pieceCount());
    assertHas(
        a.set().gist(b.set()).intersect(b.set()),
        (n, i, j) -> a.holds(n, i, j) && b.holds(n, i, j));
    int inPieces = 0;
    for (IntegerSet piece : a.set().makeDisjoint().pieces()) {
      inPieces += points(truthOf(piece)).size();
    }
    assertThat(inPieces).isEqualTo(points(a::holds).size());
  }

  @Property(seed = "8")
  void approximationsLoseNoPoint(@ForAll("any") Condition a) {
    IntegerSet set = a.set();
    for (IntegerSet superset :
        List.of(set.affineHull(), set.simpleHull(), set.withoutFloors(), set.shadow(1, 1))) {
      Truth truth = truthOf(superset);
      assertThat(points((n, i, j) -> a.holds(n, i, j) && !truth.at(n, i, j))).isEmpty();
    }
  }

  @Property(seed = "9")
  void theAffineHullHasTheDimensionOfThePoints(@ForAll("any") Condition a) {
    List<long[]> points = points(a::holds);
    List<List<Constraint>> hull = a.set().affineHull().withoutFloors().constraints();
    assertThat(hull).hasSize(points.isEmpty() ? 0 : 1);
    if (!points.isEmpty()) {
      assertThat(hull.get(0)).hasSize(3 - dimension(points)).allMatch(Constraint::isEquality);
    }
  }

  @Property(seed = "10")
  void samplesAndListsArePoints(@ForAll("any") Condition a) {
    assertThat(points(truthOf(a.set().sample())))
        .hasSize(nowhere(a::holds) ? 0 : 1)
        .allMatch(a.test());
    assertThat(a.set().fix("n", 1).points().map(Point::toLongs).toList())
        .isEqualTo(
            points(a::holds).stream()
                .filter(p -> p[0] == 1)
                .map(p -> List.of(p[1], p[2]))
                .toList());
    assertThat(a.set().fix("n", 1).contains(2, -1)).isEqualTo(a.holds(1, 2, -1));
  }

  private static void assertHas(IntegerSet set, Truth expected) {
    Truth actual = truthOf(set);
    assertThat(points((n, i, j) -> actual.at(n, i, j) != expected.at(n, i, j)))
        .as("points on which %s is wrong", set)
        .isEmpty();
  }

  private static Truth truthOf(IntegerSet set) {
    List<List<Constraint>> cases = set.constraints();
    return (n, i, j) ->
        cases.stream()
            .anyMatch(
                all ->
                    all.stream()
                        .allMatch(
                            constraint -> {
                              long value = value(constraint.expression(), n, i, j);
                              return constraint.isEquality() ? value == 0 : value >= 0;
                            }));
  }

  private static long value(Affine expression, long n, long i, long j) {
    long sum = expression.constantTerm().longValueExact();
    for (Atom atom : expression.atoms()) {
      long term =
          atom instanceof Atom.Floor floor
              ? Math.floorDiv(
                  value(floor.numerator(), n, i, j), floor.denominator().longValueExact())
              : atom instanceof Atom.Dimension dimension ? (dimension.position() == 0 ? i : j) : n;
      sum += term * expression.coefficient(atom).longValueExact();
    }
    return sum;
  }

  /** Returns the rank of the points' differences, by elimination without division. */
  private static int dimension(List<long[]> points) {
    long[] origin = points.get(0);
    List<long[]> rows =
        points.stream()
            .map(p -> new long[] {p[0] - origin[0], p[1] - origin[1], p[2] - origin[2]})
            .toList();
    int rank = 0;
    for (int column = 0; column < 3; column++) {
      int c = column;
      Optional<long[]> pivot =
          rows.stream().filter(row -> row[c] != 0).findFirst().map(long[]::clone);
      if (pivot.isPresent()) {
        rank++;
        for (long[] row : rows) {
          long factor = row[c];
          for (int k = 0; k < 3; k++) {
            row[k] = row[k] * pivot.get()[c] - factor * pivot.get()[k];
          }
        }
      }
    }
    return rank;
  }

  private static boolean some(LongPredicate test) {
    return LongStream.rangeClosed(-Condition.BOX, Condition.BOX).anyMatch(test);
  }

  private static boolean nowhere(Truth truth) {
    return points(truth).isEmpty();
  }

  private static List<long[]> points(Truth truth) {
    return WINDOW.stream().filter(p -> truth.at(p[0], p[1], p[2])).toList();
  }

  private static List<long[]> window() {
    List<long[]> points = new ArrayList<>();
    long reach = Condition.BOX + 1;
    for (long n = -reach; n <= reach; n++) {
      for (long i = -reach; i <= reach; i++) {
        for (long j = -reach; j <= reach; j++) {
          points.add(new long[] {n, i, j});
        }
      }
    }
    return points;
  }
}
