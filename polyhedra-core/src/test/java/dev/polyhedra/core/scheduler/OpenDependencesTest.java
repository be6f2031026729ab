package dev.polyhedra.core.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.dependence.Program;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.sets.IntegerSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class OpenDependencesTest {
  /** U feeds S in the next iteration of i; S feeds U in the same one; T stands alone. */
  private static final OpenDependences OPEN =
      OpenDependences.of(
          new Program(
                  """
                  for i 1 n
                    for j 1 n
                      S: A[i,j] = B[i-1,j+1]
                      T: C[i,j] =
                      U: B[i,j] = A[i,1]
                  """)
              .dependences(IntegerSet.universe(Tuple.NONE)));

  private static final Member I = loop(Affine.dimension(0));
  private static final Member J = loop(Affine.dimension(1));

  @Test
  void anOuterLoopMakesAnInnerOneLegal() {
    assertThat(OPEN.respects(I)).isTrue();
    assertThat(OPEN.respects(J)).isFalse();
    assertThat(OPEN.inside(I).respects(J)).isTrue();
    assertThat(OPEN.inside(I).respects(loop(Affine.dimension(1).negate()))).isFalse();
  }

  @Test
  void aLoopIsParallelOnceWhatItCarriesIsClosed() {
    assertThat(OPEN.isCoincident(I)).isFalse();
    assertThat(OPEN.inside(I).isCoincident(J)).isFalse();
    assertThat(OPEN.inside(I).inside(J).isCoincident(J)).isTrue();
    assertThat(OPEN.among(Set.of("S", "T")).isCoincident(J)).isTrue();
  }

  @Test
  void onlyPairsWithEqualValuesStayOpen() {
    assertThat(OPEN.inside(I).inside(J).isEmpty()).isFalse();
    assertThat(OPEN.among(Set.of("T", "U")).isEmpty()).isTrue();
    Member shifted = Member.of(Map.of("S", Affine.dimension(1), "U", Affine.dimension(1).plus(1)));
    assertThat(OPEN.inside(I).inside(shifted).isEmpty()).isTrue();
  }

  @Test
  void componentsFollowTheDependencesAndThenTheGivenOrder() {
    assertThat(OPEN.components(List.of("S", "T", "U"))).hasToString("[[S, U], [T]]");
    assertThat(OPEN.inside(I).components(List.of("S", "T", "U"))).hasToString("[[S], [T], [U]]");
    assertThat(OPEN.inside(I).components(List.of("U", "T", "S"))).hasToString("[[T], [S], [U]]");
  }

  private static Member loop(Affine value) {
    return Member.of(Map.of("S", value, "T", value, "U", value));
  }
}
