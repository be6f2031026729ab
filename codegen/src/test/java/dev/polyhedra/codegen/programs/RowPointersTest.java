package dev.polyhedra.codegen.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.codegen.Backend;
import dev.polyhedra.codegen.Differential;
import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.Reason;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.frontend.c.TranslationUnit;
import dev.polyhedra.frontend.detect.Detector;
import dev.polyhedra.frontend.interpreter.Interpreter;
import dev.polyhedra.frontend.interpreter.Memory;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Type;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The guard of row pointers passes where it may, fails where it must, and never faults. */
class RowPointersTest {
  private static final Options FORCED =
      Options.defaults().withForce(true).withTileSizes(List.of(3, 2));

  private static final String PROLOGUE =
      """
      #include <stdio.h>
      #include <sys/mman.h>
      #define KERNEL __attribute__((noinline)) static void kernel
      static long pool[40000];
      /* Returns a table after which nothing can be read. */
      static void *table(int entries) {
        char *pages = mmap(0, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        mprotect(pages + 4096, 4096, PROT_NONE);
        return pages + 4096 - 8 * entries;
      }
      static void run(void);
      int main(void) {
        unsigned long hash = 0;
        for (int e = 0; e < 40000; e++) pool[e] = e % 17;
        run();
        for (int e = 0; e < 40000; e++) hash = (hash ^ pool[e]) * 1099511628211u;
        printf("%lx\\n", hash);
      }
      """;

  /** Returns what the trace says of the kernel, which is on the first line after the prologue. */
  private static List<String> outcomes(String kernel, String run) throws IOException {
    String program = PROLOGUE + kernel + "\nstatic void run(void) {" + run + "}\n";
    String line = PROLOGUE.lines().count() + 1 + ": ";
    return Differential.compare(program, FORCED, "-O2", List.of()).stream()
        .filter(outcome -> outcome.startsWith(line))
        .map(
            outcome ->
                outcome.substring(line.length()).replace("original: cannot assume that ", ""))
        .toList();
  }

  @Test
  void onlyTheAccessedPartOfEachRowCounts() throws IOException {
    String kernel =
        "KERNEL(int n, long **a) { for (int i = 1; i < n; i++) for (int j = 0; j <= i; j++)"
            + " a[i][j] += (j < i ? a[i - 1][j] : 0) + a[n - 1][n - 1 - j]; }";
    String run =
        """
        long **a = table(9);
        for (int i = 0; i < 9; i++) a[i] = pool + i * (i + 1) / 2;
        kernel(9, a);
        a[8]--;
        kernel(9, a);
        """;

    assertThat(outcomes(kernel, run)).containsExactly("optimised", "the rows of a do not overlap");
  }

  @Test
  void manyRowsMayComeInAnyOrder() throws IOException {
    String kernel =
        "KERNEL(int n, long **a, long **b) { for (int j = 0; j < 4; j++) for (int i = 0; i < n; i++) a[i][j] += b[i][3 - j]; }";
    String run =
        """
        static long *a[3000], *b[3000];
        long far[4] = {1, 2, 3, 4};
        for (int i = 0; i < 3000; i++) {
          a[i] = pool + i * 1777 % 3000 * 9;
          b[i] = i % 3 ? pool + i * 1303 % 1000 * 27 + 4 + i % 2 : far;
        }
        kernel(3000, a, b);
        b[1234] = a[2999] + 3;
        kernel(3000, a, b);
        a[77] = a[2500];
        kernel(3000, a, b);
        """;

    assertThat(outcomes(kernel, run))
        .containsExactly(
            "optimised",
            "a row of a and a row of b do not overlap",
            "the rows of a do not overlap");
  }

  @Test
  void aWriteMayReachATable() throws IOException {
    String kernel =
        "KERNEL(int n, long value, long ***a) { for (int i = 0; i < n; i++) for (int j = 0; j < 1; j++)"
            + " for (int k = 0; k < 1; k++) a[i][j][k] = value; }";
    String run =
        """
        long ***a = table(2), *first[1], *second[1] = {pool}, *spare[1] = {pool + 1};
        a[0] = first;
        a[1] = 0;
        first[0] = (long *) &a[1];
        kernel(2, (long) spare, a);
        pool[1] = pool[1] == (long) spare;
        a[1] = second;
        first[0] = (long *) second;
        kernel(2, (long) (pool + 2), a);
        pool[2] = pool[2] == (long) (pool + 2);
        """;

    assertThat(outcomes(kernel, run))
        .containsExactly(
            "a row of a row of a and the pointers in a do not overlap",
            "a row of a row of a and the pointers in a row of a do not overlap");
  }

  @Test
  void aWriteToTheBoundEndsTheScan() throws IOException {
    String kernel =
        "struct m { long n, **rows; }; long count; KERNEL(struct m *p, struct m *q) {"
            + " for (long i = 0; i < p->n && i < count; i++) for (int j = 0; j < 1; j++) { p->rows[i][j] = 0; q->rows[i][j] = 0; } }";
    String run =
        """
        struct m p = {1000, table(1)}, q = {0, table(1)};
        count = 1000;
        p.rows[0] = &p.n;
        q.rows[0] = pool;
        kernel(&p, &q);
        p.n = 1000;
        p.rows[0] = &count;
        kernel(&p, &q);
        """;

    assertThat(outcomes(kernel, run))
        .containsExactly(
            "a row of p->rows does not overlap anything from p->n to p->rows",
            "a row of p->rows does not point to count");
  }

  @Test
  void entriesThatTheOriginalSkipsAreNotRead() throws IOException {
    String kernel =
        "KERNEL(int n, int m, long ***a) { for (int i = 0; i < n; i += 2) for (int j = 0; j <= i; j++)"
            + " for (int k = 0; k < m; k++) a[i][j][k] += i + 1 < n ? a[i + 1][0][k] : 1; }";
    String run =
        """
        long ***a = table(5);
        kernel(100, 0, 0);
        for (int i = 0; i < 5; i++) {
          int rows = i % 2 ? 1 : i + 1;
          a[i] = table(rows);
          for (int j = 0; j < rows; j++) a[i][j] = pool + 100 * i + 10 * j;
        }
        kernel(5, 10, a);
        """;

    assertThat(outcomes(kernel, run)).containsExactly("optimised");
  }

  @Test
  void membersOfDifferentRowsMayMeet() throws IOException {
    String kernel =
        "struct p { long x, y; }; KERNEL(int n, struct p **a, struct p **b) { for (int j = 0; j < n; j++)"
            + " for (int i = 1; i < n; i++) a[i][j].x += a[0][j].y + b[i][j].y; }";
    String run =
        """
        struct p *a[4], *b[4];
        for (int i = 0; i < 4; i++) a[i] = (struct p *) (pool + 20 * i), b[i] = (struct p *) (pool + 100);
        kernel(4, a, b);
        a[0] = (struct p *) (pool + 37);
        kernel(4, a, b);
        """;

    assertThat(outcomes(kernel, run)).containsExactly("optimised", "the rows of a do not overlap");
  }

  @Test
  void rowsThatMayBeTheSameAreNotRestricted() throws IOException {
    String kernel =
        "KERNEL(int n, long **a) { for (int k = 0; k < n; k++) for (int i = 0; i < n; i++)"
            + " for (int j = 0; j < n; j++) { a[i][j] += 1; a[k][j] *= 3; a[i][j] ^= 5; } }";
    String run = "long *a[9]; for (int i = 0; i < 9; i++) a[i] = pool + 9 * i; kernel(9, a);";

    assertThat(outcomes(kernel, run)).containsExactly("optimised");
  }

  @Test
  void rotatedGlobalsGetTheirFinalValues() throws IOException {
    String kernel =
        "long *x, *y, *z; KERNEL(int steps, int n) { for (int t = steps; t > 0; t--) {"
            + " for (int i = 1; i < n; i++) z[i] = x[i] + y[i - 1]; long *old = x; x = y; y = z; z = old; } }";
    String run =
        """
        x = pool, y = pool + 50, z = pool + 100;
        for (volatile int steps = -1; steps < 8; steps++) {
          kernel(steps, 20);
          printf("%ld %ld %ld ", x - pool, y - pool, z - pool);
        }
        z = x + 1;
        kernel(3, 20);
        """;

    assertThat(outcomes(kernel, run)).containsExactly("optimised", "z and x do not overlap");
  }

  @Test
  void aTimeLoopWithAnyRotationIsPartOfTheNest() throws IOException {
    List<String> rotations =
        List.of(
            "c = 1 - c;",
            "c ^= 1;",
            "c = !c;",
            "c = (c + 1) % 3;",
            "if (++c == 3) c = 0;",
            "int old = c; c = d; d = old;",
            "double **old = u; u = v; v = old;",
            "given = 1 - given;");
    StringBuilder program = new StringBuilder();
    for (int k = 0; k < rotations.size(); k++) {
      program.append(
          "void f" + k + "(int n, int given, double **u, double **v) { int c = 0, d = 1;");
      program.append(" for (int t = 0; t < n; t++) { for (int i = 1; i < n; i++)");
      program.append(" u[c][i] = v[d][i - 1] + v[given][i];" + rotations.get(k) + "} }\n");
    }
    try (Workbench bench = new Workbench()) {
      Path source = bench.write("rotations.c", program.toString());
      for (IrFunction function : TranslationUnit.read(source, List.of("gcc")).functions()) {
        assertThat(Detector.detect(function).nests().get(0).refusals())
            .as(function.name())
            .isEmpty();
      }
    }
  }

  @Test
  void theFirstValueOfAnIndexIsTested() throws IOException {
    String kernel =
        "KERNEL(int n, long **u) { int c = 0, *p = &c; *p = n - 8; for (int t = 0; t < n; t++) {"
            + " for (int i = 1; i < n; i++) u[c][i] += u[2 - c][i - 1]; c = (c + 1) % 3; } pool[99] += c; }";
    String run = "long *u[] = {pool, pool + 20, pool + 40}; kernel(8, u); kernel(9, u);";

    assertThat(outcomes(kernel, run)).containsExactly("optimised", "c is 0");
  }

  @Test
  void theInterpreterComparesRowsToo() throws IOException {
    try (Workbench bench = new Workbench()) {
      Path source =
          bench.write(
              "rows.c",
              "void f(int n, long **a, long **b) { for (int j = 0; j < n; j++)"
                  + " for (int i = 0; i < n; i++) a[i][j] = 2 * a[i][j] + b[j][i] + 1; }");
      List<IrFunction> original = TranslationUnit.read(source, List.of("gcc")).functions();
      List<IrFunction> optimised = Differential.optimise(original.get(0), FORCED);

      assertThat(optimised).hasSizeGreaterThan(1);
      for (int[] steps : new int[][] {{5, 25}, {-5, 25}, {4, 25}, {0, 25}, {5, 3}, {5, 0}}) {
        assertThat(interpret(optimised, steps[0], steps[1]))
            .isEqualTo(interpret(original, steps[0], steps[1]));
      }
    }
  }

  private static byte[] interpret(List<IrFunction> functions, long rowStep, long arrayStep) {
    Memory memory = new Memory();
    long pool = memory.allocate(800);
    long a = memory.allocate(40);
    long b = memory.allocate(40);
    for (int i = 0; i < 5; i++) {
      memory.store(Type.POINTER, a + 8L * i, pool + 8 * (25 + i * rowStep));
      memory.store(Type.POINTER, b + 8L * i, pool + 8 * (25 + i * rowStep + arrayStep));
    }
    new Interpreter(functions, memory).call("f", List.of(5, a, b));
    return memory.bytes(pool);
  }

  @Test
  void whatIsNotTakenHasAReason() throws IOException {
    String loops = "for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) ";
    String program =
        "void f(int n, long **a, long *x) {"
            + loops
            + "if (x[i]) a[i][j] = 0; }\n"
            + "void g(int n, long **a, long *x) {"
            + loops
            + "a[i][j] = x[j]; }\n";
    try (Workbench bench = new Workbench()) {
      SourceFile source = new SourceFile(bench.write("rows.c", program), List.of("gcc"));
      List<NestReport> nests = new Optimiser(FORCED.withBackend(Backend.PTX)).explain(source);

      assertThat(nests.get(0).reasons()).extracting(Reason::code).contains("conditional-row");
      assertThat(nests.get(1).reasons()).extracting(Reason::code).contains("gpu-unsupported");
    }
  }
}
