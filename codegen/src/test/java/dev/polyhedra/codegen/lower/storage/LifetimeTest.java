package dev.polyhedra.codegen.lower.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.frontend.ArrayHandle;
import dev.polyhedra.frontend.Expression;
import dev.polyhedra.frontend.Place;
import dev.polyhedra.frontend.Program;
import dev.polyhedra.frontend.ProgramBuilder;
import dev.polyhedra.frontend.ScalarType;
import dev.polyhedra.frontend.detect.Detector;
import dev.polyhedra.frontend.ir.Handles;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sum of a matrix product, {@code sum[i][j]}, under each order of loops. */
class LifetimeTest {
  /** A capital letter is a loop for threads. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ijk | []     | []     | true
          ikj | [1]    | [1]    | true
          jki | [0]    | [0]    | true
          kij | [0, 1] | [0, 1] | true
          Ijk | []     | [0, 1] | true
          iJk | []     | [1]    | true
          ikJ | [1]    | [1]    | false
          """)
  void keepsTheSubscriptsThatAreLiveTogether(
      String order, String ifPrivate, String ifShared, boolean canBePrivate) {
    Scop scop = product();
    ScopArray sum =
        scop.arrays().stream()
            .filter(array -> array.kind() == ScopArray.Kind.TEMPORARY)
            .findFirst()
            .orElseThrow();
    List<Member> members = new ArrayList<>();
    for (char loop : order.toCharArray()) {
      Member member = member(scop, "ijk".indexOf(Character.toLowerCase(loop)));
      members.add(Character.isUpperCase(loop) ? member.withExecution(Execution.THREADS) : member);
    }
    Lifetime contraction = new Lifetime(scop, sum, new Band(members, true, new Leaf()));
    assertThat(contraction.keptIfPrivate()).hasToString(ifPrivate);
    assertThat(contraction.keptIfShared()).hasToString(ifShared);
    assertThat(contraction.canBePrivate()).isEqualTo(canBePrivate);
  }

  /** Along {@code k}, the statement before that loop is at -1 and the one after it at n. */
  private static Member member(Scop scop, int dimension) {
    Map<String, Affine> values = new LinkedHashMap<>();
    for (Statement statement : scop.statements()) {
      Affine outside = values.isEmpty() ? Affine.constant(-1) : Affine.parameter("n");
      boolean isInside = dimension < statement.domain().dimensions();
      values.put(statement.name(), isInside ? Affine.dimension(dimension) : outside);
    }
    return Member.of(values);
  }

  private static Scop product() {
    ProgramBuilder b = new ProgramBuilder("product");
    Expression n = b.parameter("n", ScalarType.INT32);
    ArrayHandle a = b.array("a", ScalarType.INT32, n, n);
    ArrayHandle c = b.array("c", ScalarType.INT32, n, n);
    Expression zero = Expression.of(0);
    b.loop(
        "i",
        zero,
        n,
        i ->
            b.loop(
                "j",
                zero,
                n,
                j -> {
                  Place sum = b.local("sum", zero);
                  b.loop("k", zero, n, k -> b.set(sum, sum.plus(a.at(i, k).times(a.at(k, j)))));
                  b.set(c.at(i, j), sum);
                }));
    Program program = b.build();
    return Detector.detect(Handles.key().function(program)).scops().get(0);
  }
}
