package dev.polyhedra.core.schedule;

import static dev.polyhedra.core.schedule.Trees.band;
import static dev.polyhedra.core.schedule.Trees.members;
import static dev.polyhedra.core.schedule.Trees.sizes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  private static final UnionSet DOMAIN = UnionSet.parse("{ S[i, j] : 0 <= i, j <= 9; T[] }");
  private static final List<Member> SKEWED = members("{ S[i, j] -> [i, i + j] }");

  private static Schedule tiled(List<TileSize> sizes) {
    ScheduleNode points = band("{ S[i, j] -> [j] }", LoopKind.UNROLL, new Leaf());
    Tiles tiles = new Tiles(SKEWED, sizes, true, false, points);
    Filter first = new Filter(UnionSet.parse("{ S[i, j] : i > 0 }"), new Mark("a \"b\"", tiles));
    Filter second = new Filter(UnionSet.parse("{ T[] }"), new Leaf());
    return new Schedule(DOMAIN, new Sequence(List.of(first, second)));
  }

  @Test
  void flattensToAMap() {
    UnionMap expected =
        UnionMap.parse(
            "{ S[i, j] -> [0, floor(i/2) + floor((i + j)/4), floor(i/2), j] :"
                + " 0 < i <= 9 and 0 <= j <= 9; T[] -> [1, 0, 0, 0] }");
    assertThat(tiled(sizes(2, 4)).toMap()).matches(expected::isEqual);
  }

  @Test
  void symbolicTilesHaveNoMap() {
    Schedule schedule = tiled(List.of(TileSize.of(2), new TileSize.Symbol("s")));
    assertThatThrownBy(schedule::toMap).hasMessageContaining("[2, s]");
  }

  @Test
  void printsAsYaml() {
    assertThat(tiled(sizes(2, 4)).toString())
        .startsWith("domain: \"" + DOMAIN + "\"\nchild:\n  sequence:\n  - filter: ")
        .endsWith(
            """
                child:
                  mark: "a \\"b\\""
                  child:
                    tiles:
                    - loop: "{ S[i, j] -> i }"
                    - loop: "{ S[i, j] -> i + j }"
                    sizes: [2, 4]
                    wavefront: true
                    child:
                      band:
                      - loop: "{ S[i, j] -> j }"
                        kind: unroll
                      permutable: true
              - filter: "{ T[] }"
            """);
  }

  @Test
  void refusesTilesThatDoNotFitTheirBand() {
    assertThatThrownBy(() -> tiled(sizes(2))).hasMessage("2 members cannot have 1 tile sizes");
    assertThatThrownBy(() -> sizes(0)).hasMessage("the tile size 0 is not positive");
    assertThatThrownBy(() -> new Tiles(SKEWED.subList(0, 1), sizes(2), true, false, new Leaf()))
        .hasMessage("a wavefront needs two members");
  }
}
