package dev.polyhedra.codegen.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each nest has the lowest class that fits, whatever becomes of it and of its neighbours. */
class ClassesTest {
  private static final String HEAD =
      """
      #include <assert.h>
      #include <errno.h>
      #include <math.h>
      #define EACH(v) for (int v = 0; v < n; v++)
      #define ALL(v) for (int v = 0; v < 64; v++)
      double a[64][64], x[64], y[64]; int pick[64]; volatile int noisy; void unknown(void);
      struct view { double *data; int length, stride; }; struct node { struct node *next; double v; };
      static double twice(double v) { return 2 * v; }
      static void scale(int n) { EACH(i) x[i] *= 2; }
      """;

  private static final String SIGNATURE =
      "(int n, int m, double *p, double *q, double *restrict r, double **rows, struct view *v, struct node *l)";

  /** The classes of a function's nests, and its body. */
  private static final String TABLE =
      """
      static # ALL(i) ALL(j) a[i][j] += x[i] * y[j];
      static # EACH(i) r[i] = p[i] + q[i];
      static # EACH(i) x[i] = sqrt(y[i]) > 1 ? y[i] : 0;
      static # EACH(i) if (i % 2 == 0 && m > 3) x[i] = 0;
      static # EACH(i) switch (i % 3) { case 0: x[i] = 1; break; default: x[i] = 2; }
      static # EACH(i) { if (i > m) break; x[i] = 0; }
      static # EACH(i) { assert(i < n); x[i] = 0; }
      static # for (int i = 0; i < (int) sqrt(n); i++) x[i] = 0;
      static # EACH(i) ;
      static # EACH(i) x[i] = sqrt(x[i]); *r = errno;
      static # double s = 0; _Pragma("omp parallel for reduction(+ : s)") EACH(i) s += x[i]; *r = s;
      static # EACH(t) { _Pragma("omp parallel") { _Pragma("omp for") EACH(i) x[i] += 1; } }
      static # EACH(i) x[i & 12] += y[i];
      static # int j = 63; ALL(i) { x[i] = y[j]; j = i; }
      dynamic # EACH(i) { r[i] = *q - *p; q = p; p += m; }
      dynamic # unsigned k = 0; EACH(i) { x[k] = 0; k += v->stride; }
      dynamic # EACH(i) p[i] = q[i];
      dynamic # EACH(i) EACH(j) r[i * m + j] = 0;
      dynamic # EACH(i) EACH(j) r[i] += p[i * m + j];
      dynamic # for (int i = 0; i < n; i += m) x[i] = 0;
      dynamic # for (int i = 0; i < v->length; i++) v->data[i * v->stride] = 0;
      dynamic # EACH(i) EACH(j) rows[i][j] = 0;
      dynamic # EACH(i) { assert(i < m); x[i] = 0; }
      dynamic # EACH(i) x[i] = twice(y[i]);
      dynamic # EACH(t) scale(n);
      dynamic # for (int i = 0; i < 0.5 * n; i++) x[i] = 0;
      dynamic # _Pragma("omp parallel for num_threads(2)") EACH(i) p[i] = q[i];
      extended # EACH(i) x[i] = y[pick[i]];
      extended # EACH(i) x[pick[i]] += 1;
      extended # EACH(i) { double *row = a[pick[i]]; x[i] = row[1]; }
      extended # EACH(i) x[i] = y[i * i];
      extended # EACH(i) if (y[i] > 0) x[i] = 0;
      extended # for (int i = 0; i * i < n; i++) x[i] = 0;
      extended # for (int i = 1; i < n; i *= 2) x[i] = 0;
      extended # EACH(i) { int e = i * i; for (int j = 0; j < e; j++) x[j] += 1; }
      extended # EACH(i) { if (i * i > m) break; x[i] = 0; }
      extended # EACH(i) EACH(j) if (i * j < m) EACH(k) x[k] += 1;
      none # EACH(i) for (int k = pick[i]; k < pick[i + 1]; k++) x[i] += y[k];
      none # for (int i = 0; i * i < n; i++) for (int k = 0; k < pick[i]; k++) x[k] += 1;
      none # EACH(i) if (y[i] > 0) EACH(j) x[j] += 1;
      none # EACH(i) { if (y[i] > 0) break; x[i] = 0; }
      none # EACH(i) { if (y[i] > 0) return; x[i] = 0; }
      none # while (x[0] > 1) x[0] /= 2;
      none # for (; l; l = l->next) l->v = 0;
      none # while (m != 1) { m = m % 2 ? 3 * m + 1 : m / 2; x[0] += 1; }
      none # EACH(i) { x[i] = 0; unknown(); }
      none # EACH(i) x[i] = noisy;
      static dynamic static # EACH(i) x[i] = 0; EACH(i) p[i] = q[i]; EACH(i) y[i] = 1;
      static static # EACH(i) p[i] = 0; EACH(i) q[i] = 1;
      extended static # EACH(i) if (y[i] > 0) x[i] = 0; EACH(i) y[i] = 1;
      """;

  @Test
  void classesAreAsTheyAreDefined() throws IOException {
    List<String> rows = TABLE.lines().toList();
    StringBuilder text = new StringBuilder(HEAD);
    for (int k = 0; k < rows.size(); k++) {
      text.append("void f" + k + SIGNATURE + " {" + body(rows.get(k)) + " }\n");
    }
    try (Workbench bench = new Workbench()) {
      SourceFile source =
          new SourceFile(bench.write("nests.c", text.toString()), List.of("gcc", "-fopenmp"));
      // A class is settled before the optimiser starts, so that need not get far.
      List<NestReport> nests = new Optimiser(Options.defaults().withBudget(1)).explain(source);
      List<String> actual = new ArrayList<>();
      for (String row : rows) {
        StringBuilder classes = new StringBuilder();
        for (NestReport nest : nests) {
          classes.append(nest.function().equals("f" + actual.size()) ? nest.nestClass() + " " : "");
        }
        actual.add(classes + "#" + body(row));
      }
      assertThat(actual).containsExactlyInAnyOrderElementsOf(rows);
    }
  }

  private static String body(String row) {
    return row.substring(row.indexOf('#') + 1);
  }
}
