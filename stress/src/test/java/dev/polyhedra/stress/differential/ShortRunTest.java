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
          MIXED       |  6 | C_FIXED         | cc --force                            | clang-22 SANITIZED |
          SMALL       |  8 | C_OPT           | opt --force --tile-sizes=3,2          | gcc -O2   | do not overlap
          SMALL       |  6 | LLVM_PARAMETRIC | cc --force --via-llvm --parametric    | clang-22  |
          SMALL       |  4 | LLVM_ASSUME     | cc --via-llvm --assume=n = 7 and m = 6 and p = 5 | clang-22 |
          STAGES      |  2 | RACES_CC        | cc --force                            | gcc -fsanitize=thread -U__SANITIZE_THREAD__ |
          SCRATCH     |  4 | RACES_OPT       | opt --force --tile-sizes=3,2          | gcc -fsanitize=thread -U__SANITIZE_THREAD__ |
          EDGES       |  8 | LLVM_OPT        | opt --force                           | clang-22  |
          AFFINE      |  5 | C_PARAMETRIC    | cc --force --parametric               | gcc       | do not overlap
          AFFINE      |  6 | PTX             | cc --backend=ptx                      | gcc       |
          CALLS       |  6 | LLVM_FIXED      | cc --force --via-llvm                 | clang-14  | do not overlap
          CONTROL     | 10 | C_FIXED         | cc --force --tile-sizes=3,2           | gcc       | holds
          DESCRIPTORS |  8 | C_FIXED         | cc --force --tile-sizes=3,2           | gcc       | does not overlap
          IRREGULAR   |  8 | C_FIXED         | cc --force --tile-sizes=3,2           | gcc       | do not overlap
          PRODUCTS    |  4 | C_PARAMETRIC    | cc --force --parametric               | clang-22 SANITIZED |
          ROWS        |  5 | C_FIXED         | cc --force --tile-sizes=3,2,4         | gcc       | the rows of a do not overlap
          SHAPES      |  8 | C_ASSUME        | cc --force --assume=n = 7 and m = 6   | gcc       | the rows of a do not overlap
          SHAPES      |  4 | LLVM_LATE       | opt --force --tile-sizes=3,2          | clang-14  |
          STRIPS      |  4 | C_FIXED         | cc --force                            | gcc -march=native |
          CSMITH      |  4 | CSMITH          | cc --force                            | gcc       |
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
    "PRODUCTS, 4, micro-kernel",
    "REDUCTIONS, 5, partial results",
    "STAGES, 2, stages fused by rows",
    "STRIPS, 4, strips of vector lanes"
  })
  void aFamilyReachesItsPlan(Family family, int count, String note) throws IOException {
    Tools.require("gcc");

    assertThat(Tools.reports(Tools.batch(family, count), "--force", "--reassociate"))
        .anyMatch(report -> report.contains(note));
  }
}
