package dev.polyhedra.core.transform;

import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import java.util.Map;
import java.util.StringJoiner;

/** Small programs for the tests, and what their loops do. */
final class Scops {
  private Scops() {}

  static Scop of(String domain, String times, String reads, String writes) {
    return Scop.of(UnionSet.parse("[n] -> " + domain), UnionMap.parse("[n] -> " + times))
        .withReads(UnionMap.parse("[n] -> " + reads))
        .withWrites(UnionMap.parse("[n] -> " + writes));
  }

  /** A square in which each element reads the one at an offset. */
  static Scop square(String read) {
    return of(
        "{ S[i, j] : 0 <= i, j < n }",
        "{ S[i, j] -> [i, j] }",
        "{ S[i, j] -> A[" + read + "] }",
        "{ S[i, j] -> A[i, j] }");
  }

  /** Two loops, of which the second reads what the first wrote at a subscript. */
  static Scop pipeline(String read) {
    return of(
        "{ S[i] : 0 <= i < n; T[i] : 0 <= i < n }",
        "{ S[i] -> [0, i]; T[i] -> [1, i] }",
        "{ T[i] -> A[" + read + "] }",
        "{ S[i] -> A[i]; T[i] -> B[i] }");
  }

  static Scop product() {
    return of(
        "{ Z[i, j] : 0 <= i, j < n; M[i, j, k] : 0 <= i, j, k < n }",
        "{ Z[i, j] -> [i, j, 0]; M[i, j, k] -> [i, j, 1, k] }",
        "{ M[i, j, k] -> C[i, j]; M[i, j, k] -> A[i, k]; M[i, j, k] -> B[k, j] }",
        "{ Z[i, j] -> C[i, j]; M[i, j, k] -> C[i, j] }");
  }

  /** Returns the instances in the order of the loops, such as {@code S01 S10}. */
  static String trace(LoopTree loops, long n) {
    StringJoiner trace = new StringJoiner(" ");
    loops.run(
        Map.of("n", n),
        (statement, point) -> trace.add(statement + point.toString().replaceAll("[\\[\\], ]", "")));
    return trace.toString();
  }

  static String trace(Schedule schedule, long n) {
    return trace(schedule.loopTree(), n);
  }
}
