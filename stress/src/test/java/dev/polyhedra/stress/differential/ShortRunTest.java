package dev.polyhedra.stress.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.stress.programs.Family;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A few programs of each family agree with the plain compiler, and each route is taken. */
class ShortRunTest {
  private static Bench bench;

  @BeforeAll
  static void open() throws IOException {
    bench = new Bench(Product.REAL);
  }

  @AfterAll
  static void close() throws IOException {
    bench.close();
  }

  /** The last column is what some trace must say, so that guards are known to fail too. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          MIXED       | 12 | C_FIXED         | cc --force                       | clang-22 SANITIZED -march=native | do not overlap
          MIXED       |  6 | C_OPT           | opt --force --tile-sizes=3,2     | gcc       |
          MIXED       |  6 | LLVM_PARAMETRIC | cc --force --via-llvm --parametric | clang-22 |
          MIXED       |  4 | LLVM_ASSUME     | cc --via-llvm --assume=n = 7     | clang-22  |
          MIXED       |  4 | RACES_CC        | cc --force --tile-sizes=3,2      | gcc -fsanitize=thread -U__SANITIZE_THREAD__ |
          MIXED       |  4 | RACES_OPT       | opt --force --tile-sizes=3,2     | gcc -fsanitize=thread -U__SANITIZE_THREAD__ |
          EDGES       | 16 | C_FIXED         | cc --force                       | clang-22 SANITIZED | does not wrap around
          EDGES       |  8 | LLVM_OPT        | opt --force                      | clang-22  |
          AFFINE      | 10 | C_PARAMETRIC    | cc --force --parametric          | gcc -O2   | do not overlap
          AFFINE      | 10 | PTX             | cc --backend=ptx                 | gcc       |
          CALLS       | 12 | C_FIXED         | cc --force --tile-sizes=3,2      | gcc       | do not overlap
          CALLS       |  4 | LLVM_FIXED      | cc --force --via-llvm            | clang-14  |
          CONTROL     | 10 | C_FIXED         | cc --force --tile-sizes=3,2      | gcc       | holds
          CONTROL     |  4 | LLVM_FIXED      | cc --force --via-llvm            | clang-22  |
          CONTROL     |  3 | C_ASSUME        | cc --assume=n = 7 and m = 5 --assume=n >= 8 | gcc |
          DESCRIPTORS | 12 | C_FIXED         | cc --force --tile-sizes=3,2      | gcc       | does not overlap the pointer
          DESCRIPTORS |  3 | C_ASSUME        | cc --assume=m = 2 and q[1] = 3 --budget=300000 | gcc |
          IRREGULAR   | 16 | C_FIXED         | cc --force --tile-sizes=3,2      | gcc       | x and y do not overlap
          PRODUCTS    |  5 | C_FIXED         | cc --force --tile-sizes=20,24,7  | gcc SANITIZED |
          PRODUCTS    |  5 | C_PARAMETRIC    | cc --force --parametric          | clang-22 SANITIZED |
          REDUCTIONS  | 10 | C_FIXED         | cc --force --reassociate         | gcc -march=native |
          ROWS        | 10 | C_FIXED         | cc --force --tile-sizes=3,2,4    | gcc -O1   | the rows of a do not overlap
          ROWS        |  4 | LLVM_LATE       | opt --force --tile-sizes=3,2     | clang-22  |
          SCRATCH     | 12 | C_PARAMETRIC    | cc --force --parametric          | gcc       | do not overlap
          SHAPES      | 20 | C_FIXED         | cc --force --tile-sizes=3,2,4    | gcc       | the rows of a do not overlap
          SHAPES      |  3 | PTX             | cc --force --backend=ptx --parametric | gcc  |
          SHAPES      |  4 | LLVM_LATE       | opt --force --tile-sizes=3,2     | clang-14  |
          STAGES      |  4 | C_FIXED         | cc --force                       | gcc       |
          STRIPS      |  8 | C_FIXED         | cc --force                       | gcc -march=native |
          CSMITH      |  4 | CSMITH          | cc --force                       | gcc       |
          """)
  void thePlainCompilerAgrees(
      Family family, int count, Route route, String options, String compiler, String refusal)
      throws IOException {
    if (family == Family.CSMITH) {
      Tools.require("csmith");
    }
    String[] sizes =
        options.endsWith("--parametric") && route != Route.PTX
            ? new String[] {"1", "7,3,5", "1,9/4,1", "100000"}
            : new String[0];
    Setup setup = Tools.setup(route, options, compiler, sizes);

    List<Verdict> verdicts = bench.check(Tools.batch(family, count), setup, Tools.inputs(family));

    assertThat(verdicts).noneMatch(Verdict::isFailure);
    assertThat(verdicts)
        .filteredOn(verdict -> verdict.messages().contains(route.evidence()))
        .hasSizeGreaterThanOrEqualTo(count / 2);
    if (refusal != null) {
      assertThat(verdicts).anyMatch(verdict -> verdict.messages().contains(refusal));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "PRODUCTS, 5, micro-kernel",
    "REDUCTIONS, 10, partial results",
    "STAGES, 4, stages fused by rows",
    "STRIPS, 8, strips of vector lanes"
  })
  void aFamilyReachesItsPlan(Family family, int count, String note) throws IOException {
    Tools.require("gcc");

    assertThat(Tools.reports(Tools.batch(family, count), "--force", "--reassociate"))
        .filteredOn(report -> report.contains(note))
        .hasSizeGreaterThanOrEqualTo(count / 3);
  }
}
