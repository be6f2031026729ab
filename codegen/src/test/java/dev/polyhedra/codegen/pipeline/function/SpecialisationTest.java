package dev.polyhedra.codegen.pipeline.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import dev.polyhedra.codegen.Kernel;
import dev.polyhedra.codegen.NestReport;
import dev.polyhedra.codegen.OptimisedFile;
import dev.polyhedra.codegen.Optimiser;
import dev.polyhedra.codegen.Options;
import dev.polyhedra.codegen.SourceFile;
import dev.polyhedra.codegen.Version;
import dev.polyhedra.codegen.WatchedValue;
import dev.polyhedra.codegen.Workbench;
import dev.polyhedra.codegen.command.AssumedNames;
import dev.polyhedra.frontend.ArrayHandle;
import dev.polyhedra.frontend.Expression;
import dev.polyhedra.frontend.Program;
import dev.polyhedra.frontend.ProgramBuilder;
import dev.polyhedra.frontend.ScalarType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpecialisationTest {
  private static final List<String> KERNELS =
      List.of(
          "stride step distance modulus flag size descriptor exposed library sparse"
              .split(" ", -1));

  private static final Options ASSUMED =
      Options.defaults()
          .withOnly(KERNELS)
          .withAssumptions(
              List.of(
                  "m = 3 and by = 3 and p = 3 and verbose = 0 and k = 3 and terms = 3",
                  "lag = 3 or lag >= 16",
                  "x->columns = 3 and global = 3 and block = 3"));

  private static final List<String> TRACE =
      List.of(
          "13: specialised: m = 3",
          "18: specialised: by = 3",
          "24: specialised: lag = 3",
          "24: specialised: lag >= 16",
          "29: specialised: p = 3",
          "35: specialised: verbose = 0",
          "35: original: cannot assume that verbose = 0",
          "44: specialised: k = 3",
          "47: specialised: k = 3",
          "52: specialised: x->columns = 3",
          "58: specialised: global = 3",
          "64: specialised: terms = 3",
          "70: specialised: block = 3");

  @Test
  void versionsInTheSourceKeepTheBitsAndRaiseNoWarning() throws IOException {
    try (Workbench bench = new Workbench()) {
      Path source = bench.resource("values.c");
      byte[] text = new Optimiser(ASSUMED).rewrite(new SourceFile(source, List.of("gcc"))).bytes();
      String[] flags = {"-O2", "-march=native", "-std=c89", "-Wall", "-Wextra", "-pedantic", "-lm"};

      Workbench.Output after = bench.run("gcc", bench.write("after.c", text), flags);

      assertThat(after.out()).isEqualTo(bench.run("gcc", source, "-lm").out());
      assertThat(after.trace()).containsAll(TRACE);
    }
  }

  @Test
  void aModuleGetsVersionsToo() throws IOException {
    Workbench.require("clang-22");
    try (Workbench bench = new Workbench()) {
      Path source = bench.resource("values.c");
      String[] toIr = {
        "-O2", "-g", "-emit-llvm", "-ffp-contract=off", "-Xclang", "-disable-llvm-passes"
      };
      Path module = bench.write("values.ll", bench.assemble("clang-22", source, toIr));
      OptimisedFile file =
          new Optimiser(ASSUMED).prepare(new SourceFile(module, List.of("clang-22")));
      Path generated = bench.write("generated.c", file.generatedC());

      Workbench.Output after =
          bench.run("clang-22", bench.write("after.ll", file.bytes()), generated.toString(), "-lm");

      assertThat(after.out()).isEqualTo(bench.run("gcc", source, "-lm").out());
      assertThat(after.trace())
          .containsAll(TRACE.subList(0, 9))
          .contains("58: specialised: global = 3");
    }
  }

  @Test
  void eachKindOfValueIsWatched() throws IOException {
    try (Workbench bench = new Workbench()) {
      SourceFile source = new SourceFile(bench.resource("values.c"), List.of("gcc"));
      Options options = Options.defaults().withOnly(KERNELS).withJit(true);

      assertThat(new Optimiser(options).explain(source))
          .map(SpecialisationTest::watched)
          .containsExactly(
              "count: small size, m: stride",
              "count: small size, by: step",
              "count: small size, lag: distance",
              "count: small size, p: modulus",
              "count: small size, verbose: flag",
              "k: small size",
              "",
              "count: small size, x->columns: small size",
              "global: small size",
              "terms: small size",
              "rows: small size, block: small size, block: small size");
    }
  }

  private static String watched(NestReport nest) {
    return String.join(
        ", ", nest.watched().stream().map(value -> value.name() + ": " + value.role()).toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          for (i = 0; i < n; i++) a[i] += k;
          for (i = k; i < n; i++) a[i] = a[i - 1];
          for (i = 0; i < n; i++) { if (k) a[i] = 0; out(i); }
          for (i = 0; i < n; i++) { a[i] %= k; k++; }
          for (i = 0; i < n; i++) a[i] = pure(a[i] % k);
          for (i = 0; i < n; i++) { if (k < 0) __builtin_trap(); a[i] = 0; }
          for (i = 0; i < n; i++) { if (a[i]) continue; if (s->on) out(i); }
          for (i = 0; i < n; i++) { if (a[i] && s->on) out(i); }
          for (i = 0; i < n; i++) { if (k) out(i); if (s->on) out(i); }
          for (i = 0; i < n; i++) { s[i].next = s; if (s->next->on) out(i); }
          while (out(0)) for (k = 1; out(k); k++) for (i = 0; i < n; i++) a[i] %= k;
          """)
  void nothingIsWatchedWhereNoValueWouldHelp(String code) throws IOException {
    assertThat(explain(code, Options.defaults().withJit(true)).watched()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a[i] = 0; if (s->on) out(i);                  | s->on: flag
          if (s->next->on) out(i); a[i] = 0;            | s->next->on: flag
          while (a[i] < 9) a[i]++; if (s->on) out(i); a[i] = 0; | s->on: flag
          a[i] = twice(i); if (k && i % 2) out(i);      | k: flag
          if (k && a[i] < 0) __builtin_trap(); a[i]++;  | k: flag
          for (int j = k; j < 999; j++) a[j] += a[j - k]; | k: distance
          int left = k; while (left--) a[i] += left;    | k: small size
          """)
  void valuesAreFoundAsPeopleWriteThem(String body, String expected) throws IOException {
    String code = "for (i = 0; i < 100; i++) {" + body + "}";
    assertThat(watched(explain(code, Options.defaults().withJit(true)))).isEqualTo(expected);
  }

  @Test
  void namesInCppGoWithoutTheirScopes() throws IOException {
    Workbench.require("clang++-22");
    String text =
        """
        namespace dsp { int base2; }
        namespace { int hidden; }
        struct Ring { static int period; int size; void f(int *); };
        void Ring::f(int *a) { for (int i = 0; i < 99; i++) a[i] = i % dsp::base2 % hidden % period % size; }
        """;
    try (Workbench bench = new Workbench()) {
      Path source = bench.write("ring.cpp", text);
      String[] toIr = {"-emit-llvm", "-fno-discard-value-names"};
      Path module = bench.write("ring.ll", bench.assemble("clang++-22", source, toIr));
      Options options = Options.defaults().withJit(true);

      assertThat(
              new Optimiser(options)
                  .explain(new SourceFile(module, List.of("clang-22")))
                  .get(0)
                  .watched())
          .map(WatchedValue::name)
          .containsExactlyInAnyOrder("base2", "hidden", "period", "size");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mod = 7 AND Max = 2 and min(n, 9) = 3 | mod Max n
          (mod) mod 4 = 1 and not mod = 5       | mod
          this->n = dsp::k and a.b[1]->c = 0xFF | n k a.b[1]->c
          """)
  void aNameMayBeAKeywordOfTheNotation(String given, String names) {
    assertThat(AssumedNames.of(Options.defaults().withAssumptions(List.of(given))))
        .containsExactly(names.split(" ", -1));
  }

  @Test
  void theCasesAreBounded() throws IOException {
    String manyPieces = "a != 0 and b != 0 and c != 0 and d != 0 and e != 0 and f != 0";
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Options.defaults().withAssumptions(List.of(manyPieces)))
        .withMessageEndingWith("has more than 32 cases");

    Options options = Options.defaults().withAssumptions(List.of("1 <= n <= 6", "1 <= k <= 6"));
    assertThat(explain("for (i = 0; i < n; i++) { a[k]++; out(i); }", options).versions())
        .hasSize(12);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          n = 6                          | n = 6
          k = 0x1f                       | k = 31
          n = 6 or other = 1             | n = 6
          n == 6 && k == 2               | n = 6, k = 2
          [n] -> { : n = 6 }             | n = 6
          2 <= n <= 4                    | n = 2; n = 3; n = 4
          n = 6 and other = 1            | n = 6
          n = 2k and k = 4               | n = 8, k = 4
          n >= 100; n = 200              | n = 200; n >= 100
          n = 6; k = 2                   | n = 6, k = 2; n = 6; k = 2
          n = 6; n = 6                   | n = 6
          other = 1                      | ''
          """)
  void assumptionsBecomeVersionsWithTheNarrowestFirst(String given, String expected)
      throws IOException {
    Options options = Options.defaults().withAssumptions(List.of(given.split(";", -1)));
    List<Version> versions = explain("for (i = 0; i < n; i++) a[i] %= k;", options).versions();

    assertThat(String.join("; ", versions.stream().map(Version::assumption).toList()))
        .isEqualTo(expected);
    assertThat(versions).allMatch(Version::made);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          k = 1          | the nest holds a call, jump or other statement, which is not modelled
          k = 4294967296 | the type of k has no such value
          k = ON         | the nest has no unchanging integer ON
          """)
  void aMissingVersionHasItsReason(String given, String reason) throws IOException {
    Options options = Options.defaults().withAssumptions(List.of(given));

    assertThat(explain("for (i = 0; i < n; i++) if (k) out(i);", options).versions())
        .extracting(
            Version::line, Version::assumption, Version::names, Version::made, Version::notes)
        .containsExactly(tuple(3, given, AssumedNames.of(options), false, List.of(reason)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          n =             | is not in isl's notation, at its end
          a->n = 6 )      | is not in isl's notation, at column 10
          n * m = 6       | is not in isl's notation
          ''              | says nothing
          n = 6, m = 3    | never holds
          n >= n          | says nothing
          { [i] : i = 1 } | has dimensions
          """)
  void aBadAssumptionIsRefused(String given, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Options.defaults().withAssumptions(List.of(given)))
        .withMessageStartingWith("the assumption '" + given + "' " + message);
  }

  private static NestReport explain(String code, Options options) throws IOException {
    String text =
        """
        int out(int), pure(int) __attribute__((const)); struct s { int on; struct s *next; };
        static int twice(int x) { return 2 * x; } void f(int n, int k, int *a, struct s *s) { int i;
        """;
    try (Workbench bench = new Workbench()) {
      Path source = bench.write("f.c", text + code + "}\n");
      return new Optimiser(options).explain(new SourceFile(source, List.of("gcc"))).get(0);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          lag >= 20  | 20   | blocks of 16 independent iterations, vector loop innermost
          lag = 4100 | 4100 | blocks of 4096 independent iterations, parallel
          """)
  void aLongDistanceOpensUpVectorsAndThreads(String assumption, int lag, String notes)
      throws IOException {
    String program =
        """
        int printf(const char *, ...);
        double sqrt(double), y[20000];
        __attribute__((noinline)) void f(int n, int lag, double *y) {
          for (int i = lag; i < n; i++) y[i] = sqrt(y[i] + y[i - lag]);
        }
        int main(void) {
          for (int i = 0; i < 20000; i++) y[i] = i % 97;
          f(20000, LAG, y);
          for (int i = 0; i < 20000; i++) printf("%a\\n", y[i]);
        }
        """;
    Options options = Options.defaults().withForce(true).withAssumptions(List.of(assumption));
    try (Workbench bench = new Workbench()) {
      Path source = bench.write("f.c", program.replace("LAG", Integer.toString(lag)));
      OptimisedFile file = new Optimiser(options).prepare(new SourceFile(source, List.of("gcc")));
      Workbench.Output after = bench.run("gcc", bench.write("f.i", file.bytes()), "-lm");

      assertThat(String.join(", ", file.nests().get(0).versions().get(0).notes())).isEqualTo(notes);
      assertThat(after.trace()).contains("4: specialised: " + assumption);
      assertThat(after.out()).isEqualTo(bench.run("gcc", source, "-lm").out());
    }
  }

  /** {@code a[m * i + 1] = a[m * (i - 1) + 1] + a[i]}, which is affine only for a known m. */
  private static Program strided() {
    ProgramBuilder b = new ProgramBuilder("strided");
    Expression n = b.parameter("n", ScalarType.INT32);
    Expression m = b.parameter("m", ScalarType.INT32);
    ArrayHandle a = b.array("a", ScalarType.FLOAT64, Expression.of(100));
    Expression one = Expression.of(1);
    b.loop(
        "i",
        one,
        n,
        i ->
            b.set(a.at(m.times(i).plus(one)), a.at(m.times(i.minus(one)).plus(one)).plus(a.at(i))));
    return b.build();
  }

  private static double[] data() {
    return DoubleStream.iterate(1, value -> value * 0.9).limit(100).toArray();
  }

  @Test
  void aSpecialisedProgramIsDetectedAgain() {
    Program special = strided().specialise(Map.of("m", 3L));
    double[] expected = data();
    double[] actual = data();

    strided().run(20, 3, expected);
    new Optimiser(Options.defaults().withForce(true)).optimise(special).run(20, actual);

    assertThat(actual).isEqualTo(expected).isNotEqualTo(data());
    assertThat(Kernel.of(special).scop().writes().toString()).contains("a[3i + 1]");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> strided().specialise(Map.of("a", 1L)))
        .withMessage("strided has no integer parameter a");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> strided().specialise(Map.of("m", 1L << 40)))
        .withMessage("m cannot be 1099511627776");
  }

  @Test
  void aGuardedVersionServesAllValuesInTheInterpreter() {
    Optimiser optimiser = new Optimiser(Options.defaults().withAssumptions(List.of("m = 3")));
    Kernel kernel = optimiser.optimise(strided());
    for (int m = 0; m < 5; m++) {
      double[] expected = data();
      double[] actual = data();
      strided().run(20, m, expected);
      kernel.run(20, m, actual);
      assertThat(actual).isEqualTo(expected);
    }
    assertThat(new String(optimiser.translate(strided()).bytes(), StandardCharsets.ISO_8859_1))
        .contains("m == 3")
        .isEqualTo(kernel.toC());
  }
}
