package dev.polyhedra.frontend.detect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.Sources;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Assumption;
import dev.polyhedra.frontend.scop.Nest;
import dev.polyhedra.frontend.scop.NestClass;
import dev.polyhedra.frontend.scop.Refusal;
import dev.polyhedra.frontend.scop.Scop;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DetectorTest {
  private static final String HEAD =
      """
      double sqrt(double); double lgamma(double); int unknown(int); int *__errno_location(void);
      int fetestexcept(int); struct pair { double x, y; } pairs[9];
      double a[100][100], b[100][100], x[100]; int pick[100], global; volatile int noisy;
      #define EACH(v) for (int v = 0; v < n; v++)
      void f(int n, int m, unsigned u, double *p, double *q, double *restrict r, double **rows) {
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          EACH(i) EACH(j) if (j < i && j != 3) a[i][j] = 0;       # [n] -> { S0[i, j] : 0 <= j < i < n and (j < 3 or j > 3) }
          EACH(i) if (!(i < 2 || i > m)) ; else x[i] = 0;         # [n, m] -> { S0[i] : 0 <= i < n and (i < 2 or i > m) }
          for (int i = n; i > m; i--) x[i] = 0;                   # [n, m] -> { S0[i] : m < i <= n }
          for (int i = m; i < n; i += 3) x[i] = 0;                # [n, m] -> { S0[k] : k >= 0 and m + 3k < n }
          for (int i = 0; i < (n < m ? n : m); i++) x[i] = 0;     # [n, m] -> { S0[i] : 0 <= i < n and i < m }
          for (int i = 0; i < n && i != m; i++) x[i] = 0;         # [n, m] -> { S0[i] : 0 <= i < n and (m < 0 or i < m) }
          for (int i = -n; i < 0; i++) if (i % 2 == 1) *p = 0; else x[-i] = 1; # [n] -> { S0[i] : -n <= i < 0 }
          for (unsigned i = u; i-- > 0;) x[i] = 0;                # [u] -> { S0[i] : 0 < i <= u }
          EACH(i) { if (i == m) continue; x[i] = 0; }             # [n, m] -> { S0[i] : 0 <= i < n and (i < m or i > m) }
          EACH(i) do { x[i] = 0; } while (0);                     # [n] -> { S0[i] : 0 <= i < n }
          EACH(i) { int j = 0; do a[i][j] = 0; while (++j < m); } # [n, m] -> { S0[i, j] : 0 <= i < n and j >= 0 and (j = 0 or j < m) }
          for (int i = 0; i < n * m; i++) p[i] = 0;               # [of_n_m] -> { S0[i] : 0 <= i < of_n_m }
          EACH(i) { double t = x[i]; x[i] = p[i]; p[i] = t; }     # [n] -> { S0[i] : 0 <= i < n }
          for (long i = 0; i < q - p; i++) p[i] = 0;              # [of_q_p] -> { S0[i] : 0 <= i < of_q_p }
          EACH(i) x[i] = x[i == 0 ? n : i - 1];                   # [n] -> { S0[i] : 0 < i < n; S1[0] : n > 0 }
          """)
  void domainsAreExact(String code, String domain) {
    UnionSet actual = scop(code).schedule().domain();
    assertThat(actual.isEqual(UnionSet.parse(domain))).as(actual.toString()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          EACH(i) x[i] = sqrt(x[i]);                                  # STATIC  #
          EACH(i) if (__builtin_isnan(x[i])) x[i] = 0;                # EXTENDED #
          EACH(i) r[i] = p[i] + q[i] * global;                        # STATIC  #
          EACH(i) for (int j = 0; j < 100; j++) a[i][j] = b[j][0];    # STATIC  #
          EACH(i) for (int j = 0; j < 100; j++) a[i][j] = j ? a[i][j - 1] : 0; # STATIC #
          for (unsigned i = 0; i < u; i++) x[i] = 0;                  # STATIC  #
          for (unsigned i = 0; i < u; i++) if (i - 5 < u) x[i] = 0;   # EXTENDED #
          int two = 2; for (int i = 0; i < n; i += two) x[i] = 0; # STATIC # two is 2
          EACH(i) EACH(j) a[i][j] = 0;                                # DYNAMIC # the subscripts of a stay within its rows
          EACH(i) p[i] = q[i] + x[i];                                 # DYNAMIC # q and p do not overlap, x and p do not overlap
          p = r + 1; EACH(i) r[i] = p[i];                             # DYNAMIC # p and r do not overlap
          for (int i = 0; i < global; i++) p[i] = 0;                  # DYNAMIC # p does not point to global
          for (global = 0; global < n; global++) x[global] = *p;      # DYNAMIC # p and x do not overlap, p does not point to global
          double s = 0, *t = &s; EACH(i) s += t[0];                   # DYNAMIC # s and t do not overlap
          for (unsigned i = 0; i <= u; i++) x[0] += 1;                # DYNAMIC # i does not wrap around
          for (int i = 0; i != n; i++) x[i] = 0;                      # DYNAMIC # the loop on i != n ends
          """)
  void onlyWhatIsNeededIsAssumed(String code, NestClass nestClass, String assumptions) {
    assertThat(detect(code).nests().get(0).nestClass()).isEqualTo(nestClass);
    assertThat(scop(code).assumptions())
        .extracting(Assumption::description)
        .containsExactly(assumptions == null ? new String[0] : assumptions.split(", "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          EACH(i) EACH(j) a[i][j + 1] = 0;                    # [n] -> { : n >= 100 }
          for (unsigned char i = 0; i < n; i++) p[i] = 0;     # [n] -> { : n >= 256 }
          for (short i = 0; i < n; i += 2) p[i] = 0;          # [n] -> { : n >= 32767 }
          for (unsigned long i = 0; i < n; i++) p[i] = 0;     # [n] -> { : n < 0 }
          """)
  void violationsAreExact(String code, String violations) {
    IntegerSet actual = IntegerSet.empty(Tuple.NONE);
    for (Assumption assumption : scop(code).assumptions()) {
      actual = actual.union(((Assumption.InRange) assumption).violations());
    }
    IntegerSet ints = IntegerSet.parse("[n] -> { : -2147483648 <= n <= 2147483647 }");
    assertThat(actual.intersect(ints).isEqual(IntegerSet.parse(violations).intersect(ints)))
        .as(actual.toString())
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          EACH(i) x[i] = unknown(i);                          # call                 # unknown
          EACH(i) x[i] = lgamma(x[i]);                        # call                 # lgamma
          EACH(i) { if (x[i] > 0) break; x[i] = 1; }          # early-exit           # x[i] > 0
          EACH(i) { if (x[i] > m) return; x[i] = 1; }         # undecided-check      # x[i] > m
          if (m) goto in; EACH(i) { in: x[0] = 1; }           # jump                 # label
          EACH(i) switch (i) case 1: if (m) case 2: x[i] = 1; # jump                 # switch
          _Pragma("omp for") EACH(i) x[i] = 1;                # directive            # omp for
          EACH(i) x[i] = noisy;                               # volatile             # noisy
          EACH(i) { static int s; x[i] = s++; }               # static-in-nest       # s
          EACH(i) x[i] = sqrt(x[i]); m = *__errno_location(); # error-state          # errno
          EACH(i) x[i] /= 3; m = fetestexcept(1);             # error-state          # flags
          EACH(i) x[i] = *(char *) &m;                        # unsupported          # the address of m
          EACH(i) { union { int k; } *u = 0; u[i] = *u; }     # unsupported          # structure
          for (int i = 1; i < n; i *= 2) x[i] = 0;            # no-counter           # i < n
          EACH(i) { x[i] = 0; if (x[i] > 1) i++; }            # no-counter           # i < n
          for (int i = 0; i * i < n; i++) x[i] = 0;           # non-affine-bound     # i * i
          for (int i = 0; i < pick[0]; i++) pick[i] = 0;      # overwritten-load     # pick[0]
          struct { int n; } *s = 0; for (int i = 0; i < s->n; i++) s->n--; # overwritten-load # s->n
          EACH(i) if (x[i] > 0) rows[0][i] = 0;               # conditional-load     # rows[0]
          for (int i = 0; 0.5 * i < n; i++) x[i] = 0;         # non-affine-bound     # 0.5 * i
          EACH(i) { x[i] = 0; n = pick[i]; }                  # data-dependent-bound # n
          EACH(i) if (x[i] > 0) EACH(j) EACH(k) a[k][j] = 0;  # data-dependent-loop  # x[i] > 0
          for (unsigned i = u - 1; i < u; i -= 2) x[i] = 0;   # endless-loop         # i < u
          EACH(i) rows[i] = 0;                                # varying-pointer      # rows[i]
          EACH(i) if (rows[0][i]) rows[i][0] = 0;             # conditional-row      # rows
          EACH(i) rows[pick[i]][0] = 0;                       # non-affine-subscript # pick[i]
          EACH(i) x[i] = p[(int) q[i]];                       # unlimited-subscript  # p
          EACH(i) if (*q > i) p[pick[i] + (int) x[i]] = 0;    # unlimited-subscript  # p
          EACH(i) { int c, k; for (k = 50; k <= 50 + pick[i]; k++) c = k; for (k = 0; k < pick[i]; k++) x[i] += p[c]; } # unlimited-subscript # p
          EACH(i) x[i] = ((char *) x)[i];                     # mixed-layout         # x
          for (int j = 0; j < 200; j++) a[0][j] = 0;          # never-valid          # within its rows
          EACH(i) ;                                           # no-effect            # the loop
          """)
  void refusalsNameTheCulprit(String code, String reason, String culprit) {
    Refusal first = detect(code).nests().get(0).refusals().get(0);
    assertThat(first.code()).hasToString(reason);
    assertThat(first.culprit()).contains(culprit);
    assertThat(first.position().line()).isEqualTo(6);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          EACH(i) EACH(j) { double s = 0; EACH(k) s += x[k]; a[i][j] = s; }        # TEMPORARY 2
          double s; EACH(i) { s = 0; EACH(k) s += x[k]; x[i] = s; }                # TEMPORARY 1
          double s; EACH(i) { s = 0; EACH(k) s += x[k]; x[i] = s; } *p = s;        # SCALAR 0
          double s = 0; EACH(i) { if (x[i] > 0) s = x[i]; x[i] = s; }              # SCALAR 0
          EACH(i) { double s[4]; EACH(k) s[k] = x[k]; x[i] = s[0]; }               # TEMPORARY 2
          double s = 0; top: *p = s; EACH(i) { s = 0; EACH(k) x[k] = s; } if (m--) goto top; # SCALAR 0
          """)
  void scalarsThatCarryNothingAreExpanded(String code, String storage) {
    assertThat(scop(code).arrays())
        .filteredOn(array -> array.name().equals("s"))
        .extracting(array -> array.kind() + " " + array.tuple().size())
        .containsExactly(storage);
  }

  @Test
  void refusalPointsIntoItsStatement() {
    Nest nest = detect("EACH(i)\n x[i] = 1\n + p[(int) q[i]];").nests().get(0);
    assertThat(nest.position().line()).isEqualTo(6);
    assertThat(nest.refusals().get(0).position().line()).isEqualTo(8);
  }

  @Test
  void subscriptThatWrapsAnAddressNamesTheElementBefore() {
    Scop scop = scop("for (unsigned long i = 0; i < u; i++) p[i - (i + 1)] = 0;");
    UnionMap writes = UnionMap.parse("[u] -> { S0[i] -> p[-1] : 0 <= i < u }");
    assertThat(scop.accesses(Access.Kind.MUST_WRITE).isEqual(writes)).isTrue();
  }

  @Test
  void writeThatDependsOnDataIsNotCertain() {
    Scop scop = scop("EACH(i) if (i > 0 && x[i - 1] > 0) x[i] = 0;");
    assertThat(scop.accesses(Access.Kind.MUST_WRITE).isEmpty()).isTrue();
    UnionMap writes = UnionMap.parse("[n] -> { S0[i] -> x[i] : 0 < i < n }");
    assertThat(scop.accesses(Access.Kind.MAY_WRITE).isEqual(writes)).isTrue();
  }

  @Test
  void neighboursShareAScopUnlessADeclarationOrARefusalPartsThem() {
    String nest = " EACH(i) x[i] += 1; ";
    String refused = " EACH(i) p[(int) x[i]] = *q; ";
    Detector detector =
        detect(nest + "x[0] = 0;" + nest + "int z;" + nest + nest + refused + nest + "x[0] = 1;");
    assertThat(detector.scops())
        .extracting(scop -> scop.replaced().size())
        .containsExactly(3, 2, 1);
    assertThat(detector.nests())
        .extracting(Nest::isModelled)
        .containsExactly(true, true, true, true, false, true);
    assertThat(detector.separate(detector.scops().get(0))).hasSize(2);
  }

  @Test
  void loopsInsideARefusedOneAreTried() {
    Nest nest = detect("EACH(t) { EACH(i) p[i] = q[i]; rows[0] = p; p = q; }").nests().get(0);
    assertThat(nest.isModelled()).isFalse();
    assertThat(nest.scops()).hasSize(1);
  }

  @Test
  void longChainOfConditionsOnDataIsOneStatement() {
    String link = "if (i > m && x[i] > 0 && pick[i]) x[i] = 1; else ";
    assertThat(scop("EACH(i) " + link.repeat(30) + "x[i] = 2;").statements()).hasSize(1);
  }

  @Test
  void nestPastTheLimitsIsRefused() {
    Nest deep = detect("EACH(i) ".repeat(17) + "x[i] += 1;").nests().get(0);
    Nest wide = detect("EACH(i) {" + "x[i] += 1;".repeat(513) + "}").nests().get(0);
    assertThat(List.of(deep, wide))
        .extracting(nest -> nest.refusals().get(0).code())
        .containsOnly(Refusal.Code.TOO_COMPLEX);
  }

  private static Detector detect(String code) {
    return Detector.detect(Sources.read(HEAD + code + "}\n", "-fopenmp").get(0));
  }

  private static Scop scop(String code) {
    Nest nest = detect(code).nests().get(0);
    assertThat(nest.refusals()).isEmpty();
    return nest.scops().get(0);
  }
}
