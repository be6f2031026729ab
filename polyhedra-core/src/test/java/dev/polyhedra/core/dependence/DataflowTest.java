package dev.polyhedra.core.dependence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Leaf;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** W[i] runs at time i, K[] at time 4, and the sink R[] at time 20. All touch the scalar a. */
class DataflowTest {
  private static final Schedule SCHEDULE =
      new Schedule(
          UnionSet.parse("{ W[i] : 0 <= i < 30; K[]; R[] }"),
          new Band(
              List.of(
                  Member.of(
                      Map.of(
                          "W", Affine.dimension(0),
                          "K", Affine.constant(4),
                          "R", Affine.constant(20)))),
              false,
              new Leaf()));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # must-source | may-source | kill | must-dependence | may-dependence | without source
          i >= 0        | i < 0      | no   | i = 19          | i = 19         | never
          i < 9         | i < 9      | no   | i = 8           | i = 8          | never
          i < 7         | i < 9      | no   | i < 0           | 6 <= i <= 8    | never
          i mod 6 = 1   | i = 3      | no   | i = 19          | i = 19         | never
          i < 0         | i < 3      | no   | i < 0           | 0 <= i < 3     | maybe
          i >= 20       | i >= 20    | no   | i < 0           | i < 0          | always
          i < 3         | i < 0      | yes  | i < 0           | i < 0          | never
          i <= 4        | i < 0      | yes  | i < 0           | i = 4          | never
          i <= 5        | i < 0      | yes  | i = 5           | i = 5          | never
          i < 0         | i < 9      | yes  | i < 0           | 4 <= i < 9     | never
          """)
  void findsTheSourcesOfARead(
      String must, String may, String kill, String mustFrom, String mayFrom, String sourceless) {
    UnionMap sink = UnionMap.parse("{ R[] -> a[] }");
    UnionMap kills = kill.equals("yes") ? UnionMap.parse("{ K[] -> a[] }") : UnionMap.empty();
    ValueFlow flow = ValueFlow.of(sink, writes(must), writes(may), kills, SCHEDULE.placements());
    assertSame(flow.mustDependences(), dependences(mustFrom));
    assertSame(flow.mayDependences(), dependences(mayFrom));
    assertSame(flow.mayNoSource(), sourceless.equals("never") ? UnionMap.empty() : sink);
    assertSame(flow.mustNoSource(), sourceless.equals("always") ? sink : UnionMap.empty());
  }

  @Test
  void instancesOfOneStatementThatAreTiedAreAllPossibleSources() {
    Member pairs =
        Member.of(Map.of("W", Affine.dimension(0).floorDivide(2), "R", Affine.constant(3)));
    Schedule schedule =
        new Schedule(
            UnionSet.parse("{ W[i] : 0 <= i < 30; R[] }"),
            new Band(List.of(pairs), false, new Leaf()));
    UnionMap none = UnionMap.empty();
    ValueFlow flow =
        ValueFlow.of(
            UnionMap.parse("{ R[] -> a[] }"), writes("i >= 0"), none, none, schedule.placements());
    assertSame(flow.mustDependences(), none);
    assertSame(flow.mayDependences(), dependences("4 <= i <= 5"));
  }

  @Test
  void aValueComesFromItsLastWriteOrFromItsElement() {
    UnionMap sinks = UnionMap.parse("{ R[] -> a[]; K[] -> a[] }");
    assertSame(
        UnionMap.of(ValueFlow.origins(sinks, writes("i >= 7"), SCHEDULE.placements())),
        UnionMap.parse("{ R[] -> W[19]; K[] -> a[] }"));
  }

  private static UnionMap writes(String condition) {
    return UnionMap.parse("{ W[i] -> a[] : " + condition + " }");
  }

  private static UnionMap dependences(String condition) {
    return UnionMap.parse("{ W[i] -> [R[] -> a[]] : i >= 0 and " + condition + " }");
  }

  private static void assertSame(UnionMap actual, UnionMap expected) {
    assertThat(actual.isEqual(expected)).as("%s is %s", actual, expected).isTrue();
  }
}
