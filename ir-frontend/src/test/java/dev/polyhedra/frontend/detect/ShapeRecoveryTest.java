package dev.polyhedra.frontend.detect;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.frontend.Sources;
import dev.polyhedra.frontend.scop.Assumption;
import dev.polyhedra.frontend.scop.Nest;
import dev.polyhedra.frontend.scop.Refusal;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The subscripts that are recovered are those that the programmer had in mind. */
class ShapeRecoveryTest {
  private static final String HEAD =
      """
      long polyhedra_array_index_2(long, long, long, long);
      struct cell { double x; float f; double v[3]; } cells[99][99];
      struct { double u[99], w[99]; } pair;
      #define EACH(v, n) for (int v = 0; v < n; v++)
      #define IJ EACH(i, n) EACH(j, m)
      void f(int n, int m, int ld, long s, long lo, unsigned u, double *a, double *end) {
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          IJ a[i * m + j] = 0;                                    # a[i, j]
          IJ a[i + j * ld] = 0;                                   # a[j, i]
          IJ a[(i + 1) * (m + 2) + j + 1] = a[i * (m + 2) + j];   # a[i, j] a[i + 1, j + 1]
          IJ EACH(k, ld) a[(i * m + j) * ld + k] = 0;             # a[i, j, k]
          IJ { long p = i * s + j; a[p] = a[p - 2 * s] + a[p - 1]; } # a[i - 2, j] a[i, j - 1] a[i, j]
          IJ a[i * m + j] = a[i * m + m - 1] + a[(n - 1) * m + j];   # a[i, m - 1] a[n - 1, j] a[i, j]
          IJ a[i * n + j] = a[i * (n + 1)];                       # a[i, i] a[i, j]
          IJ a[i * 2 * m + m + j] = a[i * 2 * m + j];             # a[i, j] a[i, m + j]
          IJ a[(i - lo) * s + (j - lo) * ld] = 0;                 # a[i, j]
          IJ a[(j - lo) * s + (i - lo) * ld] = 0;                 # a[i, j]
          IJ a[i * 1000 + j] = a[(i - 1) * 1000 + j + 1];         # a[i - 1, j + 1] a[i, j]
          IJ a[i * 1000 + j + 600] = a[i * 1000 + 999];           # a[i, 999] a[i, j + 600]
          IJ a[4 * i + j] += 1;                                   # a[4i + j] a[4i + j]
          EACH(i, n) { double *v = &a[i + i * ld]; EACH(j, m) v[j] = v[ld + j]; } # a[i + 1, i + j] a[i, i + j]
          IJ *a++ = 0;                                            # a[i, j]
          EACH(i, n) { EACH(j, m) *a++ = 0; a += ld - m; }        # a[i, j]
          int k = 0; IJ a[k++] = 0;                               # a[i, j]
          EACH(i, n) for (double *p = a + i * ld; p < a + i * ld + m; p++) *p = 0; # a[i, p_trip]
          for (int i = 0; i < n; i += ld) a[i] = 0;               # a[i_trip]
          for (long i = lo; i < n; i += s) a[(i - lo) / s] = 0;   # a[i_trip]
          IJ cells[i][j].x = cells[i][j].f;                       # cells_f[i, 10j] cells_x[i, 5j]
          IJ { long k = polyhedra_array_index_2(n, 4, i, j); a[k] = 0; } # a[i, j]
          """)
  void subscriptsAreRecovered(String code, String expected) {
    Statement statement = scop(code).statements().get(0);
    String accesses =
        statement.accesses().stream()
            .map(
                access ->
                    access.subscripts().stream()
                        .map(subscript -> subscript.toString(statement.dimensionNames()))
                        .collect(joining(", ", access.array().name() + "[", "]")))
            .collect(joining(" "));
    assertThat(accesses).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          IJ a[i * ld + j] = 0;                           # the rows of a do not overlap
          EACH(i, n) a[i * ld] = 0;                       # the stride of a keeps its elements apart
          IJ pair.u[i] += a[i * ld + j];                  # pair and a do not overlap
          IJ a[i * u + j] = 0;                            # i * u + j does not wrap around; the rows of a do not overlap
          IJ a[i * (unsigned long) u + j] = 0;            # the rows of a do not overlap
          EACH(i, n) EACH(j, 100) a[i * 100 + j] = 0;     #
          EACH(i, n) a[i % 32] += 1;                      #
          EACH(i, n) EACH(j, 100) a[(i & 31) * 100 + j] = 0; #
          EACH(i, 99) cells[0][i].x = cells[0][i].v[2];   #
          EACH(i, 99) EACH(j, m) cells[0][i].v[j] = cells[0][i].x; # cells.x and cells.v do not overlap; the rows of cells.v do not overlap
          EACH(i, n) pair.u[i] = pair.w[i];               # pair.w and pair.u do not overlap
          for (; a != end; a++) *a = 0;                   # the loop on a != end ends
          for (int i = n; i > 0; i -= ld) a[0] += 1;      # the step leads towards the end of i > 0; i does not overflow
          IJ a[polyhedra_array_index_2(n, ld, i, j)] = 0; # the subscripts of a stay within its rows
          """)
  void onlyWhatIsNeededIsAssumed(String code, String assumptions) {
    assertThat(scop(code).assumptions())
        .extracting(Assumption::description)
        .containsExactly(assumptions == null ? new String[0] : assumptions.split("; "));
  }

  @Test
  void neighboursThatDisagreeOnAShapeAreModelledApart() {
    assertThat(detect("EACH(k, n * m) a[k] = 0; IJ a[i * m + j] += j;").scops()).hasSize(2);
    assertThat(detect("IJ a[j * n + i] = 0; IJ a[i * m + j] += j;").scops()).hasSize(2);
    assertThat(detect("EACH(j, m) a[j] = 0; IJ a[i * m + j] += j;").scops()).hasSize(1);
  }

  @Test
  void elementsOfTwoTypesAtOnePlaceAreRefused() {
    Nest nest = detect("EACH(i, n) a[i] = ((float *) a)[i];").nests().get(0);
    assertThat(nest.refusals())
        .extracting(Refusal::code)
        .containsExactly(Refusal.Code.MIXED_LAYOUT);
  }

  private static Detector detect(String code) {
    return Detector.detect(Sources.read(HEAD + code + "}\n").get(0));
  }

  private static Scop scop(String code) {
    Nest nest = detect(code).nests().get(0);
    assertThat(nest.refusals()).isEmpty();
    return nest.scops().get(0);
  }
}
