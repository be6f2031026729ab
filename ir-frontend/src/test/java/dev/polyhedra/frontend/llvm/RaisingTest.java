package dev.polyhedra.frontend.llvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.polyhedra.frontend.Sources;
import dev.polyhedra.frontend.detect.Detector;
import dev.polyhedra.frontend.interpreter.Interpreter;
import dev.polyhedra.frontend.interpreter.Memory;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.IrPrinter;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.scop.Assumption;
import dev.polyhedra.frontend.scop.Nest;
import dev.polyhedra.frontend.scop.Refusal;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the instructions, flags and metadata of LLVM mean to detection. */
class RaisingTest {
  /** A rotated loop that stores {@code %x}, which BODY defines. Semicolons there part lines. */
  private static final String LOOP =
      """
      declare void @unknown(ptr)
      declare i32 @setjmp(ptr) returns_twice
      declare double @llvm.fmuladd.f64(double, double, double)
      declare double @llvm.maxnum.f64(double, double)
      define void @f(ptr %a, ptr %b, i32 %n, i32 %k) {
      entry:
        br label %head
      head:
        %i = phi i32 [ 0, %entry ], [ %next, %latch ]
        %y = load double, ptr %b, !llvm.access.group !1
        BODY
        br label %latch
      latch:
        %place = getelementptr double, ptr %a, i32 %i
        store double %x, ptr %place, !llvm.access.group !1
        %next = add nsw i32 %i, 1
        %again = icmp ne i32 %next, %n
        br i1 %again, label %head, label %done, !llvm.loop !0
      done:
        ret void
      }
      !0 = distinct !{!0, !2}
      !1 = distinct !{}
      !2 = !{!"llvm.loop.parallel_accesses", !1}
      """;

  private static final String PLAIN = "%x = fneg double %y";

  private static String loop(String body) {
    return LOOP.replace("BODY", body.replace(';', '\n'));
  }

  private static RaisedFunction raise(String body) {
    return Sources.raise(loop(body)).get("f");
  }

  private static Map<String, RaisedFunction> fromC(String source) {
    String clang = "clang-22 -O1 -Xclang -disable-llvm-passes -fno-discard-value-names -g";
    return Sources.raise(Sources.emitLlvm(clang, ".c", source));
  }

  private static List<String> assumptions(Detector detector) {
    return detector.scops().get(0).assumptions().stream().map(Assumption::description).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %v = add nsw i32 %i, %k; %x = sitofp i32 %v to double                      | f64(i + k)
          %v = add nuw i32 %i, %k; %x = sitofp i32 %v to double                      | f64(i +% k)
          %v = add nsw i32 %i, %k; %w = freeze i32 %v; %x = sitofp i32 %w to double  | f64(i +% k)
          %v = shl nsw i32 %i, 3; %x = uitofp i32 %v to double                       | f64(u32(i * 8))
          %v = or disjoint i32 %i, %k; %x = uitofp nneg i32 %v to double             | f64(i + k)
          %v = sdiv exact i32 %i, 4; %x = sitofp i32 %v to double                    | f64(i >> 2)
          %v = icmp ult i32 %i, %k; %x = select i1 %v, double %y, double -0.0        | u32(i) < u32(k) ? f64@b : -0.0
          %v = icmp samesign ult i32 %i, %k; %x = uitofp i1 %v to double             | f64(i < k)
          %v = fcmp ugt double %y, 0x7FF0000000000000; %x = uitofp i1 %v to double   | f64(!(f64@b <= inf))
          %x = call fast double @llvm.fmuladd.f64(double %y, double 2.0, double 1.0) | f64@b * 2.0 + 1.0
          %x = call double @llvm.maxnum.f64(double %y, double 0x3FB999999999999A)    | fmax(f64@b, 0.1)
          """)
  void operationsKeepTheirMeaning(String body, String value) {
    assertThat(IrPrinter.print(raise(body).function())).contains("by 8] = " + value + "\n");
  }

  @Test
  void anOverflowWrapsIfItsPoisonMayGoUnused() {
    String early =
        "%v = add nsw i32 %i, %k; %c = fcmp olt double %y, 0.0; br i1 %c, label %p, label %q;"
            + "p: store i32 %v, ptr %b; br label %q; q: ";
    assertThat(IrPrinter.print(raise(early + PLAIN).function())).contains("i32@b = i +% k");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %x = load volatile double, ptr %b                          | a volatile access
          %x = load atomic double, ptr %b monotonic, align 8         | an atomic operation
          %x = load double, ptr %b, align 4                          | an unaligned access
          store i32 %k, ptr %b, align 2; %x = fneg double %y         | an unaligned access
          %x = atomicrmw fadd ptr %b, double 1.0 seq_cst             | an atomic operation
          fence acquire; %x = fneg double %y                         | an atomic operation
          call void @unknown(ptr %a) nounwind; %x = fneg double %y   | the call of unknown
          %x = call double asm "", "=x"()                            | inline assembly
          %x = call double %b()                                      | a call through a pointer
          %x = fneg double 0x7FF4000000000000                        | a constant of type double
          %x = novelty double %y, %y                                 | the instruction novelty
          %v = load <2 x double>, ptr %b; %x = extractelement <2 x double> %v, i32 0 | on <2 x double>
          """)
  void whatTheIrCannotExpressIsNamed(String body, String culprit) {
    assertThat(raise(body).detect().nests().get(0).refusals())
        .extracting(Refusal::problem)
        .anyMatch(problem -> problem.contains(culprit));
  }

  @Test
  void irreducibleControlFlowLeavesItsLoopAlone() {
    String tangle =
        "%c = fcmp olt double %y, 0.0; br i1 %c, label %p, label %q;"
            + "p: br i1 %c, label %q, label %r; q: br label %p; r: ";
    Nest nest = raise(tangle + PLAIN).detect().nests().get(0);
    assertThat(nest.refusals())
        .extracting(Refusal::problem)
        .anyMatch(problem -> problem.contains("irreducible control flow"));
  }

  @Test
  void aFunctionThatMayBeEnteredAgainIsNotRead() {
    assertThat(raise("%r = call i32 @setjmp(ptr %a);" + PLAIN).unreadable().problem())
        .contains("returns twice");
  }

  @Test
  void aRotatedLoopIsAssumedToBeEnteredWithinItsBound() {
    Detector detector = raise(PLAIN).detect();
    assertThat(detector.scops().get(0).statements().get(0).domain())
        .hasToString("[n] -> { S0[i] : 0 <= i < n }");
    assertThat(assumptions(detector)).contains("the loop on i != n starts within its bound");
  }

  @Test
  void noaliasSparesTheGuardATest() {
    String apart = loop(PLAIN).replace("@f(ptr", "@f(ptr noalias");
    assertThat(assumptions(raise(PLAIN).detect())).contains("b and a do not overlap");
    assertThat(assumptions(Sources.raise(apart).get("f").detect()))
        .noneMatch(text -> text.contains("overlap"));
  }

  @Test
  void aLinkBehindAReferenceIsLoadedWhateverTheData() {
    String text =
        loop("%at = getelementptr double, ptr %b, i32 %i; %z = load double, ptr %at;"
                + "%c = fcmp olt double %z, 0.0; br i1 %c, label %p, label %q;"
                + "p: %data = load ptr, ptr %out; store double 1.0, ptr %data; br label %q; q: "
                + PLAIN)
            .replace("@f(", "@f(ptr dereferenceable(8) %out, ");
    assertThat(Sources.raise(text).get("f").detect().nests().get(0).refusals()).isEmpty();
    assertThat(
            Sources.raise(text.replace("(8)", "(4)")).get("f").detect().nests().get(0).refusals())
        .extracting(Refusal::code)
        .containsExactly(Refusal.Code.CONDITIONAL_LOAD);
  }

  @Test
  void independenceIsPromisedOnlyIfEachAccessIsInAListedGroup() {
    assertThat(((Stmt.Loop) raise(PLAIN).detect().nests().get(0).loop()).forall().independent())
        .isTrue();
    assertThat(
            ((Stmt.Loop) raise("%x = load double, ptr %a").detect().nests().get(0).loop()).forall())
        .isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          private(t)         | t[x[i]] = i; a[x[i]] = t[0];              | false
          reduction(+: p[:8]) | p[x[i]] += i;                            | false
          order(concurrent)  | double own[8]; own[x[i]] = i; a[i] = *own; | true
          order(concurrent)  | a[x[i]] = t[i];                           | true
          """)
  void independenceIsNotPromisedIfIterationsShareAPrivateArray(
      String clause, String body, boolean promised) {
    String source =
        "void f(int n, int *x, double *a, double *p) { double t[8] = {1};\n#pragma omp simd "
            + clause
            + "\nfor (int i = 0; i < n; i++) { "
            + body
            + " } }";
    String clang = "clang-22 -O1 -fopenmp-simd -Xclang -disable-llvm-passes";
    String forThreads = Sources.emitLlvm(clang, ".c", source).replace("vectorize.enable", "other");
    IrFunction function = Sources.raise(forThreads).get("f").function();
    assertThat(
            Nodes.statements(function.body()).stream()
                .anyMatch(code -> code instanceof Stmt.Loop loop && loop.forall() != null))
        .isEqualTo(promised);
  }

  @ParameterizedTest
  @ValueSource(strings = {"d", "s.d"})
  void newCodeDoesNotLeaveOutADivisorWhoseQuotientIsUnused(String divisor) {
    String source =
        """
        void f(int n, int *a) {
          struct { int c, d; } s = {0, 0};
          int d = 0;
          for (int i = 0; i < n; i++) a[i] = 0, DIVISOR = i + 1;
          int unused = 10 / DIVISOR;
        }
        """;
    RaisedFunction function = fromC(source.replace("DIVISOR", divisor)).get("f");
    assertThat(function.obstacle(function.detect().scops().get(0))).contains("later code uses");
  }

  @Test
  void aValueThatIsSetBetweenLoopsAndUsedAfterThemIsLeftBehind() {
    RaisedFunction function =
        fromC(
                """
                void show(int);
                void f(int n, double *a) {
                  for (int i = 0; i < n; i++) a[i] = 0;
                  int m = n + 1;
                  for (int i = 0; i < m; i++) a[i] += 1;
                  show(m);
                }
                """)
            .get("f");
    Scop scop = function.detect().scops().get(0);
    assertThat(scop.replaced()).hasSize(3);
    assertThat(scop.finalValues()).extracting(last -> last.variable().name()).containsExactly("m");
    assertThat(function.obstacle(scop)).isEmpty();
  }

  @Test
  void neighbouringLoopsKnowAnArrayByOneName() {
    String source =
        """
        double *make(void);
        void f(int n, double *a) {
          for (int i = 0; i < n; i++) a[i] = 0;
          double *b = make();
          for (int i = 0; i < n; i++) b[i] = 0;
          for (int i = 0; i < n; i++) b[i] += 1;
        }
        """;
    Scop second = fromC(source).get("f").detect().scops().get(1);
    assertThat(second.statements()).hasSize(2);
    assertThat(second.arrays()).extracting(ScopArray::name).containsExactly("b");
  }

  @Test
  void theLengthsOfRowsAreReadOnlyIfTheProgramSaysHowManyThereAre() {
    String kernel =
        """
        void NAME(long n, long count, struct row *rows, struct row *end, struct row *other, int *x) {
          for (long i = 0; i < n; i++) for (long j = 0; j < n; j++) {
            BEFORE if (j >= rows[i].length) abort();
            x[i * n + j] = 0;
          }
        }
        """;
    Map<String, String> checks =
        Map.of(
            "ownSize", "if (i >= end - rows) abort();",
            "inRust", "if (i >= count) panic_bounds_check();",
            "none", "",
            "anySize", "if (i >= count) abort();",
            "otherSize", "if (i >= end - other) abort();",
            "oneTooMany", "if (i > end - rows) abort();",
            "onData", "if (i >= end - rows) abort(); if (x[i * n + j])");
    StringBuilder source =
        new StringBuilder("_Noreturn void abort(void), panic_bounds_check(void);\n");
    source.append("struct row { long length; double *data; };\n");
    checks.forEach(
        (name, check) -> source.append(kernel.replace("NAME", name).replace("BEFORE", check)));
    Map<String, RaisedFunction> functions = fromC(source.toString());

    for (String name : List.of("ownSize", "inRust")) {
      assertThat(assumptions(functions.get(name).detect()))
          .contains("j >= the least length in rows never holds");
    }
    for (String name : List.of("none", "anySize", "otherSize", "oneTooMany", "onData")) {
      assertThat(functions.get(name).detect().nests().get(0).refusals())
          .as(name)
          .extracting(Refusal::code)
          .contains(Refusal.Code.UNDECIDED_CHECK);
    }
  }

  @Test
  void aStructureWhoseLastArrayIsSizedElsewhereHasNoSpan() {
    Map<String, RaisedFunction> functions =
        fromC(
            """
            extern struct { int n, data[]; } open;
            extern struct { int n, data[9]; } closed;
            #define GATHER(from) void of_##from(int n, int *a, float *x) { \\
              for (int i = 0; i < n; i++) a[i] = from.data[(int) x[i]]; }
            GATHER(open)
            GATHER(closed)
            """);

    assertThat(assumptions(functions.get("of_closed").detect()))
        .contains("closed and a do not overlap");
    assertThat(functions.get("of_open").detect().nests().get(0).refusals())
        .extracting(Refusal::code)
        .containsExactly(Refusal.Code.UNLIMITED_SUBSCRIPT);
  }

  @Test
  void aStructureThatIsTakenApartAfterItsLoopHasTheValuesOfTheLastTrip() {
    IrFunction function =
        Sources.raise(
                """
            define i32 @f(i32 %n) {
            entry:
              br label %head
            head:
              %i = phi i32 [ 0, %entry ], [ %next, %head ]
              %pair = insertvalue { i32, i32 } undef, i32 %i, 0
              %next = add nsw i32 %i, 1
              %again = icmp slt i32 %next, %n
              br i1 %again, label %head, label %done
            done:
              %last = extractvalue { i32, i32 } %pair, 0
              ret i32 %last
            }
            """)
            .get("f")
            .function();

    Number last = new Interpreter(List.of(function), new Memory()).call("f", List.of(5));

    assertThat(last.intValue()).isEqualTo(4);
  }

  @Test
  void aCheckForOverflowBecomesAnAssumption() {
    RaisedFunction function =
        fromC(
                """
                void f(int n, int m, double *a) {
                  for (int i = 0, at; i < n; i++) {
                    if (__builtin_mul_overflow(i, m, &at)) __builtin_trap();
                    a[at] = i;
                  }
                }
                """)
            .get("f");
    assertThat(assumptions(function.detect())).contains("i * m does not wrap around");
  }
}
