package dev.polyhedra.core.sets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.affine.Affine;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;

/** Products, shapes, predicates and points against lists of pairs, at {@code n = 1}. */
@PropertyDefaults(tries = 25)
class MapOperationsTest {
  private record Pair(long i, long j) {}

  @Provide
  Arbitrary<Condition> any() {
    return Condition.arbitrary();
  }

  @Property(seed = "1", tries = 12)
  void products(@ForAll("any") Condition a, @ForAll("any") Condition b) {
    IntegerMap x = a.map();
    IntegerMap y = b.map();
    assertJoin(x.rangeProduct(y), a, b, (p, q) -> p.i == q.i, (p, q) -> List.of(p.i, p.j, q.j));
    assertJoin(x.domainProduct(y), a, b, (p, q) -> p.j == q.j, (p, q) -> List.of(p.i, q.i, p.j));
    assertJoin(x.applyDomain(y), a, b, (p, q) -> p.i == q.i, (p, q) -> List.of(q.j, p.j));
    assertJoin(x.lexLess(y), a, b, (p, q) -> p.j < q.j, (p, q) -> List.of(p.i, q.i));
    IntegerMap tagged = x.rangeProduct(y).uncurry();
    assertJoin(tagged.domainFactorRange(), a, b, (p, q) -> p.i == q.i, (p, q) -> List.of(p.j, q.j));
    assertJoin(x.product(y).factorRange(), a, b, (p, q) -> true, (p, q) -> List.of(q.i, q.j));
    assertThat(x.product(y).zip().isEqual(IntegerMap.allPairs(x.wrap(), y.wrap()))).isTrue();
  }

  @Property(seed = "2")
  void mapsOfPairs(@ForAll("any") Condition a) {
    assertEach(a.map().domainMap(), a, p -> List.of(p.i, p.j, p.i));
    assertEach(a.map().rangeMap(), a, p -> List.of(p.i, p.j, p.j));
    assertEach(a.map().deltasMap(), a, p -> List.of(p.i, p.j, p.j - p.i));
  }

  @Property(seed = "3", tries = 60)
  void predicatesAndStrides(@ForAll("any") Condition a) {
    IntegerMap map = a.map().fix("n", 1);
    List<Pair> pairs = pairs(a);
    assertThat(map.isSingleValued())
        .isEqualTo(pairs.stream().map(Pair::i).distinct().count() == pairs.size());
    assertThat(map.isInjective())
        .isEqualTo(pairs.stream().map(Pair::j).distinct().count() == pairs.size());
    BigInteger stride = BigInteger.ZERO;
    for (Pair p : pairs) {
      for (Pair q : pairs) {
        stride = p.i == q.i ? stride.gcd(BigInteger.valueOf(p.j - q.j)) : stride;
      }
    }
    assertThat(map.wrap().stride(1)).isEqualTo(stride);
  }

  @Example
  void pointsAreFoundOnDemandHoweverFarApart() {
    IntegerSet huge = IntegerSet.parse("{ S[i, j] : 0 <= i, j <= 2^99 and j mod 2^70 = 0 }");
    assertThat(huge.points().skip(1).iterator().next()).hasToString("S[0, 1180591620717411303424]");
    assertThat(UnionMap.parse("{ A[] -> B[1:2]; A[] -> B[2]; C[0] -> C[] }").points().toList())
        .hasToString("[[A[] -> B[1]], [A[] -> B[2]], [C[0] -> C[]]]");
  }

  @Example
  void whatIsUnboundedSaysSo() {
    IntegerSet set = IntegerSet.parse("[n] -> { [i] : 0 <= i < n }");
    assertThat(set.isBounded()).isTrue();
    assertThat(set.min(Affine.dimension(0))).contains(BigInteger.ZERO);
    assertThat(set.fix("n", 0).max(Affine.dimension(0))).isEmpty();
    assertThatExceptionOfType(UnboundedException.class).isThrownBy(set::points);
    assertThatExceptionOfType(UnboundedException.class)
        .isThrownBy(() -> set.max(Affine.dimension(0)));
    assertThatExceptionOfType(UnboundedException.class)
        .isThrownBy(() -> set.complement().parametricMax(Affine.dimension(0)));
  }

  private static void assertEach(IntegerMap map, Condition a, Function<Pair, List<Long>> row) {
    assertThat(map.fix("n", 1).points().map(Point::toLongs))
        .isEqualTo(pairs(a).stream().map(row).toList());
  }

  private static void assertJoin(
      IntegerMap map,
      Condition a,
      Condition b,
      BiPredicate<Pair, Pair> meet,
      BiFunction<Pair, Pair, List<Long>> row) {
    Set<List<Long>> expected = new HashSet<>();
    for (Pair p : pairs(a)) {
      pairs(b).stream().filter(q -> meet.test(p, q)).forEach(q -> expected.add(row.apply(p, q)));
    }
    List<List<Long>> actual = map.fix("n", 1).points().map(Point::toLongs).toList();
    assertThat(actual).hasSameSizeAs(expected);
    assertThat(Set.copyOf(actual)).isEqualTo(expected);
  }

  private static List<Pair> pairs(Condition condition) {
    List<Pair> pairs = new ArrayList<>();
    for (long i = -Condition.BOX; i <= Condition.BOX; i++) {
      for (long j = -Condition.BOX; j <= Condition.BOX; j++) {
        if (condition.holds(1, i, j)) {
          pairs.add(new Pair(i, j));
        }
      }
    }
    return pairs;
  }
}
