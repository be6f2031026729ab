package dev.polyhedra.core.counting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.arith.Row;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConeTest {
  private static Cone knapsack(long a, long b, long c) {
    return Cone.of(
        new BigInteger[][] {
          Row.of(0, 1, 0).toArray(3), Row.of(0, 0, 1).toArray(3), Row.of(-a, -b, -c).toArray(3)
        });
  }

  @Test
  void raysAreTheInverseOfTheNormals() {
    Cone whole = knapsack(1009, 577, 331);
    assertThat(whole.index()).isEqualTo(1009);
    for (Cone cone : whole.decompose()) {
      for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
          assertThat(Vectors.dot(cone.normal(i), cone.ray(j))).isEqualTo(i == j ? 1 : 0);
        }
      }
    }
  }

  @Test
  void aHugeIndexTakesFewCones() {
    List<Cone> cones = knapsack(1_000_000_000_039L, 618_033_988_749L, 414_213_562_373L).decompose();
    assertThat(cones).hasSizeLessThan(1000);
  }
}
