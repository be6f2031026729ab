package dev.polyhedra.frontend.detect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionSet;
import dev.polyhedra.frontend.Sources;
import dev.polyhedra.frontend.scop.Assumption;
import dev.polyhedra.frontend.scop.Nest;
import dev.polyhedra.frontend.scop.Scop;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jumps, checks and directives become the right domains, assumptions and refusals. */
class ControlTest {
  private static final String HEAD =
      """
      #include <assert.h>
      double fmin(double, double), x[100], work[8]; int abs(int), puts(const char *), pick[100];
      _Noreturn void die(void); void stop(int) __attribute__((noreturn)); __thread int own;
      int omp_get_thread_num(void);
      #define EACH(v) for (int v = 0; v < n; v++)
      #define OMP(words) _Pragma(#words)
      int f(int n, int m, unsigned u, long w, double *restrict p) { int k; double t;
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          EACH(i) { if (i > 2) { if (i < m) continue; } x[i] = 0; }          # [n, m] -> { S0[i] : 0 <= i < n and (i <= 2 or i >= m) }
          EACH(i) { if (i > m) break; x[i] = 0; }                            # [n, m] -> { S0[i] : 0 <= i < n and i <= m }
          EACH(i) { x[i] = 0; if (i == m) break; }                           # [n, m] -> { S0[i] : 0 <= i < n and (m < 0 or i <= m) }
          k = 0; while (1) { if (k >= n) break; x[k++] = 0; }                # [n, k_start] -> { S0[k] : k_start <= k < n }
          for (k = 0;;) { x[k] = 0; if (++k >= n) break; }                   # [n] -> { S0[k] : k >= 0 and (k = 0 or k < n) }
          for (k = 0;;) if (k < n) x[k++] = 0; else break;                   # [n] -> { S0[k] : 0 <= k < n }
          EACH(i) { k = 0; do { if (i < m) break; x[i] = 0; } while (0); }   # [n, m] -> { S0[i] : 0 <= i < n and i >= m }
          for (k = 0; k < n;) { if (x[k] < 0) { k++; continue; } x[k] = 0; k++; } # [n] -> { S0[k] : 0 <= k < n }
          EACH(i) switch (i) { case 1: x[i] = 1; case 4 ... 6: x[i] = 2; }   # [n] -> { S0[1] : n > 1; S1[i] : i < n and (i = 1 or 4 <= i <= 6) }
          EACH(i) switch (i) { default: x[i] = 1; case 0: break; }           # [n] -> { S0[i] : 0 < i < n }
          EACH(i) switch (m) { case 3: EACH(j) x[j] += 1; }                  # [n, m] -> { S0[i, j] : m = 3 and 0 <= i < n and 0 <= j < n }
          EACH(i) switch (pick[i]) { case 0: continue; default: x[i] = 1; }  # [n] -> { S0[i] : 0 <= i < n }
          for (int i = 0; i < fmin(n, m) - 1; i++) x[i] = 0;                 # [n, m] -> { S0[i] : 0 <= i < n - 1 and i < m - 1 }
          EACH(i) for (int j = 0, e = fmin(i, m); j < e; j++) x[j] += 1;     # [n, m] -> { S0[i, j] : 0 <= j < i < n and j < m }
          EACH(i) if (abs(i - m) < 2) x[i] = 0;                              # [n, m] -> { S0[i] : 0 <= i < n and m - 1 <= i <= m + 1 }
          for (unsigned i = u - 1; i < u; i--) x[i] = 0;                     # [u] -> { S0[i] : 0 <= i < u }
          for (unsigned i = u - 1; i != -1; i--) x[i] = 0;                   # [u] -> { S0[i] : 0 <= i < u }
          EACH(i) { assert(i < m); x[i] = 0; }                               # [n] -> { S0[i] : 0 <= i < n }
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
          assert(i < m);                                    # i < m always holds
          assert(i >= 0 && i < m && "in range");            # i < m always holds
          if (i >= m) die();                                # i >= m never holds
          if (i < 0 || i >= m) { puts("no"); stop(1); }     # i >= m never holds
          if (!(i < m)) __builtin_trap();                   # i < m always holds
          if (i < m) ; else __builtin_unreachable();        # i < m always holds
          if (__builtin_expect(!!(i >= m), 0)) return i;    # i >= m never holds
          if (i >= m) { t = 1; goto fail; }                 # i >= m never holds
          (void) (i < m || (die(), 0));                     # i < m always holds
          if (i >= m) assert(0 && "too far");               # i >= m never holds
          if (x[i] > 0) assert(i < m);                      # i < m always holds
          """)
  void checksBecomeAssumptions(String check, String description) {
    Scop scop = scop("EACH(i) { " + check + " x[i] = 0; } fail:;");
    assertThat(scop.assumptions()).extracting(Assumption::description).containsExactly(description);
    IntegerSet violations = ((Assumption.InRange) scop.assumptions().get(0)).violations();
    assertThat(violations.isEqual(IntegerSet.parse("[n, m] -> { : n > 0 and n > m }")))
        .as(violations.toString())
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          EACH(i) { assert(i < n); x[i] = 0; }                        #
          EACH(i) EACH(j) { assert(i * m + j < u); x[j] += 1; }       # i * m + j < u always holds
          for (int i = 0; i < fmin(w, 9); i++) x[i] = 0;              # the magnitude of w is at most 2^53
          for (int i = 0; i < 0.5 * n; i++) x[i] = 0;                 # 0.5 * n is a number that fits a long
          EACH(i) switch (m) { case 1: x[i] = 0; case 2: break; default: die(); } # m == 1 || m == 2 always holds
          EACH(i) { if (m != 3) die(); x[i] = 0; }                    # m == 3 always holds
          for (k = 0;; k++) { if (k == m) break; x[k] = 0; }          # the loop on k == m ends
          """)
  void assumptionsAreInTheUsersTerms(String code, String description) {
    assertThat(scop(code).assumptions())
        .extracting(Assumption::description)
        .filteredOn(text -> !text.contains("does not"))
        .containsExactly(description == null ? new String[0] : new String[] {description});
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          EACH(i) { assert(x[i] > 0); x[i] = 0; }                                    # undecided-check # x[i] > 0
          EACH(i) { if (i >= m) puts("late"); x[i] = 0; }                            # call      # puts
          if (m) goto in; EACH(i) { if (i > m) { in: return 1; } x[0] = 0; }         # jump      # label
          OMP(omp parallel for reduction(+ : t)) EACH(i) t += x[i];                  # directive # reduction
          OMP(omp parallel for lastprivate(t)) EACH(i) x[i] = t = i;                 # directive # lastprivate
          OMP(omp parallel for ordered) EACH(i) x[i] = 0;                            # directive # ordered
          OMP(omp parallel for num_threads(2)) EACH(i) x[i] = 0;                     # directive # num_threads
          OMP(omp parallel for if (puts(0))) EACH(i) x[i] = 0;                       # directive # its if clause
          OMP(omp parallel for firstprivate(work)) EACH(i) x[i] = work[0]++;         # directive # firstprivate
          OMP(omp parallel for firstprivate(m)) EACH(i) x[i] = m++;                  # directive # carried
          OMP(omp parallel for private(t)) EACH(i) x[i] = t = i; *p = t;             # directive # afterwards
          OMP(omp parallel for) for (k = 0; k < n; k++) x[k] = 0; *p = k;            # directive # afterwards
          OMP(omp parallel for) EACH(i) x[i] = own;                                  # directive # thread-local
          OMP(omp parallel for) EACH(i) x[i] = omp_get_thread_num();                 # call      # omp_get_thread_num
          OMP(omp parallel for) EACH(i) { OMP(omp atomic) x[0] += 1; }               # directive # atomic
          """)
  void refusalsNameTheCulprit(String code, String reason, String culprit) {
    Nest nest = nest(code);
    assertThat(nest.refusals())
        .anyMatch(
            refusal ->
                refusal.code().toString().equals(reason) && refusal.culprit().contains(culprit));
    assertThat(nest.scops()).isEmpty();
  }

  private static Nest nest(String code) {
    return Detector.detect(Sources.read(HEAD + code + "return 0; }\n", "-fopenmp").get(0))
        .nests()
        .get(0);
  }

  private static Scop scop(String code) {
    Nest nest = nest(code);
    assertThat(nest.refusals()).isEmpty();
    return nest.scops().get(0);
  }
}
