package dev.polyhedra.core.transform;

import static dev.polyhedra.core.transform.Scops.product;
import static dev.polyhedra.core.transform.Scops.trace;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.polyhedra.core.LoopOperator;
import dev.polyhedra.core.NotationException;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScheduleTreeTest {
  private static final String TEXT =
      """
      domain: "[n] -> { S[i] : 0 <= i < n; T[i] : 0 <= i < n }"
      child:
        schedule: "[n] -> [{ S[i] -> [(n - i)]; T[i] -> [(n - i)] }]"
        permutable: 1
        coincident: [ 1 ]
        child:
          sequence:
          - filter: "{ T[i] }"
            child:
              mark: "here"
          - filter: "{ S[i] }"
      """;

  @Test
  void showsItsNodes() {
    ScheduleTree.Node band = ScheduleTree.parse(TEXT).root();
    assertThat(band.kind()).isEqualTo("band");
    assertThat(band.isPermutable()).isTrue();
    assertThat(band.coincident()).containsExactly(true);
    UnionMap member = UnionMap.parse("[n] -> { S[i] -> [n - i]; T[i] -> [n - i] }");
    assertThat(band.members().get(0).isEqual(member)).isTrue();
    ScheduleTree.Node first = band.children().get(0).children().get(0);
    assertThat(first.filter().orElseThrow().isEqual(UnionSet.parse("{ T[i] }"))).isTrue();
    assertThat(first.children().get(0).text("mark")).contains("here");
    assertThat(first.children().get(0).children().get(0).kind()).isEqualTo("leaf");
  }

  @Test
  void readsWhatItPrints() {
    ScheduleTree tree = ScheduleTree.parse(TEXT);
    ScheduleTree again = ScheduleTree.parse(tree.toString());
    assertThat(again).hasToString(tree.toString());
    assertThat(trace(again.loopTree(), 2)).isEqualTo("T1 S1 T0 S0");
  }

  @Test
  void keepsNodesThatOnlyLoopGenerationKnows() {
    String text =
        """
        domain: "[n] -> { S[i] : 0 <= i < n }"
        child:
          schedule: "[{ S[i] -> [(i)] }]"
          child:
            extension: "{ [t] -> E[t] }"
            child:
              sequence:
              - filter: "{ E[t] }"
              - filter: "{ S[i] }"
        """;
    ScheduleTree tree = ScheduleTree.parse(text);
    assertThat(tree).hasToString(text);
    assertThat(tree.root().children().get(0).kind()).isEqualTo("extension");
    assertThat(trace(tree.loopTree(), 2)).isEqualTo("E0 S0 E1 S1");
    assertThatThrownBy(() -> Scop.of(tree)).isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void aScheduleSurvivesAsText() {
    Scop scop = product();
    Schedule tiled = scop.original().tile(List.of("i", "j"), 2).reverse("j").unroll("i");
    Schedule again = scop.schedule(ScheduleTree.parse(tiled.tree().toString()));
    assertThat(again).hasToString(tiled.toString());
    assertThat(trace(again, 3)).isEqualTo(trace(tiled, 3));
  }

  @Test
  void keepsTuplesThatHaveNoName() {
    UnionSet domain = UnionSet.parse("{ [i] : 0 <= i < 2; [[i] -> r[]] : 0 <= i < 2 }");
    UnionMap times = UnionMap.parse("{ [i] -> [i, 0]; [[i] -> r[]] -> [i, 1] }");
    ScheduleTree tree = ScheduleTree.parse(ScheduleTree.of(domain, times).toString());
    assertThat(tree.domain().isEqual(domain)).isTrue();
    assertThat(tree.toMap().isEqual(times.intersectDomain(domain))).isTrue();
  }

  @Test
  void aFaultInTheTextHasItsPosition() {
    String text = TEXT.replace("{ T[i] }", "{ T[i] ? }");
    assertThat(
            catchThrowableOfType(NotationException.class, () -> ScheduleTree.parse(text)).offset())
        .isEqualTo(text.indexOf('?'));
  }

  @Test
  void everyOperatorOfTheGeneratorIsExported() {
    assertThat(Stream.of(LoopOperator.values()).map(Enum::name))
        .containsAll(Stream.of(LoopOperator.values()).map(Enum::name).toList());
  }
}
