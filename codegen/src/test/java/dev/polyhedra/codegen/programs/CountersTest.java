package dev.polyhedra.codegen.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Differential;
import dev.polyhedra.codegen.Options;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Counters as image and numerical code writes them are modelled, and keep their meaning. */
class CountersTest {
  private static final Options FORCED =
      Options.defaults().withForce(true).withTileSizes(List.of(3, 2));

  private static final String HEAD =
      """
      #define KERNEL __attribute__((noinline)) long
      #define EACH(v, n) for (int v = 0; v < n; v++)
      """;

  private static final String MAIN =
      """
      int printf(const char *, ...);
      static unsigned a[4000], b[4000];
      int main(void) {
        unsigned long hash = 0;
        EACH(e, 4000) a[e] = e * e, b[e] = hash += e;
        for (int n = 0; n < 12; n++) { %s }
        for (volatile int e = 0; e < 4000; e++) hash = (hash ^ a[e] ^ b[e] << 9) * 1099511628211u;
        printf("%%lx\\n", hash);
      }
      """;

  /** Returns the trace of the kernels, each of which is one line, numbered from 1. */
  private static List<String> outcomes(String kernels, String calls) throws IOException {
    List<String> outcomes = new ArrayList<>();
    for (String outcome :
        Differential.compare(HEAD + kernels + MAIN.formatted(calls), FORCED, "-O1", List.of())) {
      String[] parts = outcome.split(": ", 2);
      long line = Long.parseLong(parts[0]) - HEAD.lines().count();
      if (line <= kernels.lines().count()) {
        outcomes.add(line + ": " + parts[1].replace("original: cannot assume that ", ""));
      }
    }
    return outcomes;
  }

  @Test
  void aCounterMayLagBehindAnother() throws IOException {
    String kernels =
        """
        KERNEL rows(int n, int s, unsigned *to, unsigned *up, unsigned *row) { EACH(y, n) { EACH(x, 7) to[x] += up[x] * 3 + row[x + 1]; to += s; up = row; row += s; } return *up; }
        KERNEL twice(int n, unsigned *to, unsigned *p, unsigned *q, unsigned *r) { for (int y = n; y > 2; y--) { to[y] = *p * 5 + *q * 3 + *r; p = q; q = r; r += 2; } return *p + *q; }
        KERNEL ring(int n, unsigned *to, unsigned *v) { int j = n - 1; EACH(i, n) { to[i] += v[i] * 7 - v[j]; j = i; } return j; }
        KERNEL flag(int n, unsigned *to, unsigned *v) { unsigned *last; int first = 1, i = 0; do { if (!first) *last += v[i]; last = to + 2 * i; first = 0; } while (++i < n); return 0; }
        KERNEL chain(int n, unsigned *to, unsigned *from) { EACH(i, n) { EACH(x, 5) to[x] += from[x] * 3; from = to; to += 16; } return *from; }
        """;
    String calls =
        """
        hash += rows(n, 9, a, b + 700, b + n) + twice(n, a + 200, b + 50, b + 9, b + 300);
        hash += ring(n, a + 300, b) + flag(n, a + 400, b) + chain(n, a + 600, b);
        hash += n == 11 ? chain(n, a + 900, a + 901) : 0;
        """;

    assertThat(outcomes(kernels, calls))
        .containsExactlyInAnyOrder(
            "1: optimised",
            "2: optimised",
            "3: optimised",
            "4: optimised",
            "5: optimised",
            "5: to and from do not overlap");
  }

  @Test
  void aMaskMayHaveAnyRunOfBits() throws IOException {
    String kernels =
        """
        KERNEL spread(int n, unsigned *to, unsigned *v) { EACH(i, 2 * n) { unsigned *t = to + (i & 3) + (i & 4) * 4; t[0] += v[i]; t[4] -= t[0]; } return 0; }
        KERNEL below(int n, unsigned *to, unsigned *v) { for (int i = -n; i < n; i++) { unsigned *t = v + (i & 0x1c); to[i] += *t; } return 0; }
        """;

    assertThat(outcomes(kernels, "spread(n, a, b); below(n, a + 100, b);"))
        .containsExactly("1: optimised", "2: optimised");
  }

  @Test
  void aPointerMayBeSetFromData() throws IOException {
    String kernels =
        """
        KERNEL gather(int n, int m, unsigned *to, unsigned *table, int *pick) { EACH(i, n) { unsigned *row = table + pick[i] * m; EACH(j, m) to[i * m + j] += *row++; } return 0; }
        KERNEL nibbles(int n, unsigned *to, unsigned (*table)[16][8], unsigned *v) { unsigned *p, *q, *o; EACH(i, n) { o = to; p = table[i][v[i] >> 4 & 15]; q = table[i + 1][v[i] & 15]; EACH(j, 8) *o++ ^= *p++ + *q++; } return 0; }
        KERNEL scatter(int n, unsigned *to, unsigned *v) { EACH(i, n) if (i % 3) { unsigned *bin = to + (v[i] & 7) * 2, *next = bin + 1; *bin += *next; *next = *next * 5 + i; } return 0; }
        KERNEL kept(int n, unsigned *to, unsigned *v) { unsigned *p = to; EACH(i, n) { unsigned *old = p; p = to + (v[i] & 7); *p += *old; } return 0; }
        KERNEL compared(int n, unsigned *to, unsigned *v) { EACH(i, n) { unsigned *p = to + (v[i] & 7); *p += p == to; } return 0; }
        """;
    String calls =
        """
        int pick[12] = {4, 0, 9, -2, 4, 4, 1, 7, 30, 2, 2, 5};
        gather(n, 5, a, b + 20, pick);
        if (n == 9) gather(n, 5, b + 150, b + 20, pick);
        nibbles(n, a + 100, (void *) b, a + 300), scatter(n, a + 200, b);
        kept(n, a + 400, b), compared(n, a + 500, b);
        """;

    assertThat(outcomes(kernels, calls))
        .containsExactlyInAnyOrder(
            "1: optimised", "2: optimised", "3: optimised", "1: to and table do not overlap");
  }

  @Test
  void aStepMayBeLoadedAfterItsCounterIsUsed() throws IOException {
    String kernels =
        """
        KERNEL scale(int n, unsigned k, unsigned *to, unsigned *step) { EACH(i, n) { unsigned *t = to + k; *t = *t * 3 + 1; k += *step; } return 0; }
        """;
    String calls =
        """
        unsigned step = 3;
        scale(n, 5, a, n ? &step : 0);
        a[505] = 1;
        if (n == 3) scale(n, 5, a + 500, a + 505);
        step = -2;
        if (n == 4) scale(n, 50, a, &step);
        """;

    assertThat(outcomes(kernels, calls))
        .containsExactly(
            "1: optimised", "1: to does not overlap *step", "1: k does not wrap around");
  }
}
