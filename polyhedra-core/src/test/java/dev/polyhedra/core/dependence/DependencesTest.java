package dev.polyhedra.core.dependence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.DependenceKind;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.dependence.Program.Instance;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.Point;
import dev.polyhedra.core.sets.UnionMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class DependencesTest {
  private static final IntegerSet ANY = IntegerSet.universe(Tuple.NONE);

  @Provide
  Arbitrary<Program> programs() {
    return RandomPrograms.programs();
  }

  @Property(seed = "1", tries = 150)
  void dependencesAreThoseOfTheTrace(@ForAll("programs") Program program) {
    Dependences dependences = program.dependences(ANY);
    for (long n : new long[] {0, 1, 2, 4}) {
      assertThat(enumerate(dependences, n)).as("n = %d", n).isEqualTo(observe(program.trace(n)));
    }
  }

  @Test
  void aSumDependsOnlyOnItsLastStep() {
    Program program =
        new Program(
            """
            for i 0 n-1
              S: s[] =
              for k 0 n-1
                T: s[] = s[] A[i,k]
            """);
    UnionMap expected =
        UnionMap.parse(
            "[n] -> { S[i] -> T[i, 0] : 0 <= i < n; T[i, k] -> T[i, k + 1] : 0 <= i < n and 0 <= k < n - 1 }");
    Dependences dependences = program.dependences(ANY);
    UnionMap flow = UnionMap.of(dependences.flow().stream().map(Dependence::pairs).toList());
    assertThat(flow.isEqual(expected)).as("%s", flow).isTrue();
    assertThat(dependences.all())
        .extracting(Dependence::kind)
        .filteredOn(kind -> kind != DependenceKind.FLOW)
        .hasSize(3)
        .containsOnly(DependenceKind.OUTPUT);
  }

  @Test
  void constantSubscriptsPartOnlyTheAccessesThatDifferInThem() {
    Program program =
        new Program(
            """
            for i 0 n
              S: A[1,i] A[i,2] = A[2,i] A[i,1]
              T: A[2,2] = A[1,2] A[2,1]
            for i 1 1
              U: A[3,i] = A[2,2i]
            """);
    assertThat(enumerate(program.dependences(ANY), 3)).isEqualTo(observe(program.trace(3)));
  }

  @Test
  void aSelectionHasBothEndsAmongItsStatements() {
    Dependences chain = new Program("S: x[] =\nT: y[] = x[]\nU: z[] = y[]").dependences(ANY);
    assertThat(chain.limitedTo(chain.among(List.of("T", "U"))).all())
        .extracting(dependence -> dependence.array().name())
        .containsExactly("y");
  }

  @Test
  void theContextRulesDependencesOut() {
    Program program = new Program("for i 0 n-1\n  S: A[i] = A[i+m]");
    assertThat(kinds(program, "[m] -> { : }"))
        .containsExactly(DependenceKind.FLOW, DependenceKind.ANTI);
    assertThat(kinds(program, "[m] -> { : m >= 0 }")).containsExactly(DependenceKind.ANTI);
    assertThat(kinds(program, "[n, m] -> { : m >= n }")).isEmpty();
  }

  private static List<DependenceKind> kinds(Program program, String context) {
    return program.dependences(IntegerSet.parse(context)).all().stream()
        .map(Dependence::kind)
        .toList();
  }

  private static Set<String> enumerate(Dependences dependences, long n) {
    Set<String> pairs = new TreeSet<>();
    for (Dependence dependence : dependences.all()) {
      int split = dependence.pairs().domainTuple().size();
      for (List<Long> point :
          dependence.pairs().wrap().fix("n", n).points().map(Point::toLongs).toList()) {
        String source = dependence.source() + point.subList(0, split);
        String target = dependence.target() + point.subList(split, point.size());
        pairs.add(describe(dependence.kind(), dependence.array().name(), source, target));
      }
    }
    return pairs;
  }

  /** Walks the trace from each access to the nearest must-write of its element. */
  private static Set<String> observe(List<Instance> trace) {
    Set<String> pairs = new TreeSet<>();
    for (int at = 0; at < trace.size(); at++) {
      Instance instance = trace.get(at);
      for (String element : instance.reads()) {
        walk(trace, at, element, DependenceKind.FLOW, pairs);
        if (!instance.mustWrites().contains(element)) {
          walk(trace, at, element, DependenceKind.ANTI, pairs);
        }
      }
      for (Set<String> writes : List.of(instance.mustWrites(), instance.mayWrites())) {
        for (String element : writes) {
          walk(trace, at, element, DependenceKind.OUTPUT, pairs);
        }
      }
    }
    return pairs;
  }

  private static void walk(
      List<Instance> trace, int from, String element, DependenceKind kind, Set<String> pairs) {
    int step = kind == DependenceKind.ANTI ? 1 : -1;
    String array = element.substring(0, element.indexOf('['));
    for (int at = from + step; at >= 0 && at < trace.size(); at += step) {
      if (trace.get(at).writes(element)) {
        pairs.add(
            describe(kind, array, trace.get(Math.min(from, at)), trace.get(Math.max(from, at))));
      }
      if (trace.get(at).mustWrites().contains(element)) {
        return;
      }
    }
  }

  private static String describe(DependenceKind kind, String array, Object source, Object target) {
    return kind + " " + array + " " + source + " -> " + target;
  }
}
