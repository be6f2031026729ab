package dev.polyhedra.frontend.c;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.polyhedra.frontend.Sources;
import dev.polyhedra.frontend.c.token.CSourceException;
import dev.polyhedra.frontend.c.token.Tokens;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.UnreadableFunction;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.ir.Variable.Trait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TranslationUnitTest {
  private static final String LOOP = "void plain(int n, int *p) { while (n--) p[n] = 0; }\n";

  @TempDir Path folder;

  private TranslationUnit read(String text, String command) throws IOException {
    List<String> words = List.of(command.split(" "));
    Sources.require(words.get(0));
    Path file = Files.writeString(folder.resolve("my file.c"), text, ISO_8859_1);
    return TranslationUnit.read(file, words);
  }

  /** Returns what the opaque nodes of the last function describe. */
  private static List<String> opaque(String text) {
    List<IrFunction> functions = Sources.read(text);
    List<Stmt> body = functions.get(functions.size() - 1).body();
    List<String> descriptions = new ArrayList<>();
    for (Stmt statement : Nodes.statements(body)) {
      if (statement instanceof Stmt.Opaque node) {
        descriptions.add(node.description());
      }
    }
    for (Expr expression : Nodes.expressions(body)) {
      if (expression instanceof Expr.Opaque node) {
        descriptions.add(node.description());
      }
    }
    return descriptions;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gcc -std=c99 -pedantic",
        "gcc -O2 -D_GNU_SOURCE -D_FORTIFY_SOURCE=2",
        "clang-22 -O2"
      })
  void readsWhatSystemHeadersExpandTo(String command) throws IOException {
    StringBuilder text = new StringBuilder();
    String headers =
        "assert complex ctype errno fenv float inttypes limits locale setjmp signal stdarg "
            + "stdatomic stdbool stddef stdio stdlib string tgmath time wchar pthread sys/stat";
    for (String header : headers.split(" ")) {
      text.append("#include <").append(header).append(".h>\n");
    }
    text.append(
        """
        double all(int n, const char *s, atomic_int *count, double complex z, ...) {
          va_list list; va_start(list, z); struct stat status; bool ok = true; double sum = 0;
          while (n--) {
            assert(isdigit(s[n]) || toupper(s[n]) == 'A');
            sum += va_arg(list, double) + sqrt(sum) + creal(z * I) + isnan(sum) + DBL_EPSILON;
            atomic_fetch_add(count, errno);
            ok &= stat(s, &status) == 0 && S_ISDIR(status.st_mode) && !strcmp(s, "x");
            fprintf(stderr, "%" PRId64, (int64_t) offsetof(struct stat, st_size));
          }
          return ok ? sum : NAN;
        }
        """);
    TranslationUnit unit = read(text.toString(), command);
    assertThat(unit.unreadable()).isEmpty();
    assertThat(unit.functions()).extracting(IrFunction::name).containsExactly("all");
  }

  @Test
  void readsOldStyleDefinitions() throws IOException {
    String text =
        """
        static count;
        scale(a, n, f, inline) register double a[][4]; float f; {
          for (count = 0; count < n; count++) a[count][inline] *= f + undeclared(f);
        }
        """;
    IrFunction scale = read(text, "gcc -std=c89").functions().get(0);
    assertThat(scale.parameters())
        .extracting(Variable::type)
        .containsExactly(Type.POINTER, Type.I32, Type.F32, Type.I32);
    assertThat(scale.parameters().get(0).is(Trait.REGISTER)).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          struct s { int b : 3; } *p;                        | p[i].b++;        | a bit-field
          volatile int *p;                                   | p[i] = 0;        | a volatile or atomic object
          _Atomic int *p;                                    | i += p[i];       | a volatile or atomic object
          _Complex int *p;                                   | p[i] *= 2;       | a complex number
          typedef int v __attribute__((vector_size(16))); v *p; | p[i] += p[0]; | a vector
          union s { int x; } *p;                             | p[i] = p[0];     | a structure or an array as a whole
          struct __attribute__((packed)) s { char c; int x; } p; | p.x = i;     | a member of a packed or unusual structure
          _Pragma("pack(2)") struct s { char c; int x; } p;  | p.x = i;         | a member of a packed or unusual structure
          typedef int u __attribute__((aligned(1))); u *p;   | *p = i;          | a type that may alias or be misaligned
          double p;                                          | p = round(p);    | a call of round
          void (*p)(int);                                    | p(i);            | a call through a pointer
          int p;                                             | asm("" : "=r"(p)); | inline assembly
          int p;                                             | goto *&&l; l:;   | a goto
          int p;                                             | _Pragma("acc atomic") p++; | #pragma acc atomic
          int p;                                             | _Pragma("STDC FP_CONTRACT OFF") p++; | #pragma STDC FP_CONTRACT
          __attribute__((optimize("O0"))) void f(void);      | ;                | the attribute optimize
          """)
  void whatTheIrLacksIsOpaque(String declarations, String body, String description) {
    String text = declarations + "\nvoid f(void) { for (int i = 0; i < 9; i++) { " + body + " } }";
    assertThat(opaque(text)).contains(description);
  }

  @Test
  void hintsAndScopMarkersAreNoObstacle() {
    String text =
        """
        void f(int *p) {
        #pragma scop
        #pragma GCC unroll 4
          for (int i = 0; i < 9; i++) p[i] = 0;
        #pragma endscop
        }
        """;
    assertThat(opaque(text)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          double cbrt(double);  | __builtin_cbrt |                                     | true
          double cbrt(double);            | cbrt |                                     | true
          double cbrt(double);            | cbrt | double cbrt(double x) { return x; } | false
          static double cbrt(double);     | cbrt |                                     | false
          double cbrt(double) asm("own"); | cbrt |                                     | false
          double gamma(double);           | gamma |                                    | false
          """)
  void onlyTheLibrarysFunctionsAreExternal(
      String before, String name, String after, boolean external) {
    String caller = "\nvoid f(double *p) { for (;;) *p = " + name + "(*p); }\n";
    List<Stmt> body = Sources.read(before + caller + (after == null ? "" : after)).get(0).body();
    assertThat(Nodes.expressions(body))
        .filteredOn(Expr.Call.class::isInstance)
        .extracting(call -> ((Expr.Call) call).external())
        .containsExactly(external);
  }

  @Test
  void variablesKeepWhatTheirDeclarationsSay() {
    String text =
        """
        extern int twin __attribute__((alias("first"))); int first; __thread int own;
        void f(int a[restrict], volatile int v, int out) {
          for (;;) { asm("" : "=r"(out)); a[v] = first + own; }
        }
        """;
    IrFunction f = Sources.read(text).get(0);
    assertThat(f.parameters().get(0).is(Trait.RESTRICT)).isTrue();
    assertThat(f.parameters().get(1).is(Trait.VOLATILE)).isTrue();
    assertThat(f.parameters().get(2).is(Trait.HIDDEN_USES)).isTrue();
    assertThat(Nodes.expressions(f.body()))
        .anyMatch(e -> e instanceof Expr.Read read && read.variable().is(Trait.ALIASED))
        .anyMatch(
            e ->
                e instanceof Expr.Read read
                    && read.variable().storage() == Variable.Storage.THREAD);
  }

  @Test
  void positionsFollowLineDirectivesWhateverTheLineEnds() throws IOException {
    String text =
        "\357\273\277/* \351 */\r\n#line 40 \"a \\\"b\\\".y\"\r\nvoid f(void) {\r\n    for (;;);\r\n}";
    Stmt loop = read(text, "gcc").functions().get(0).body().get(0);
    assertThat(loop.origin().position()).isEqualTo(new Position("a \"b\".y", 41, 5));
  }

  @Test
  void aFunctionThatCannotBeReadLeavesTheOthersAlone() throws IOException {
    String text =
        """
        int outer(int n) {
          int inner(int x) { return x; }
          do if (n) for (;;) { } else n++; while (n);
          while (n) n = inner(n);
          return n;
        }
        """;
    TranslationUnit unit = read(text + LOOP, "gcc");
    assertThat(unit.functions()).extracting(IrFunction::name).containsExactly("plain");
    UnreadableFunction outer = unit.unreadable().get(0);
    assertThat(outer.problem()).isEqualTo("nested functions are not supported");
    assertThat(outer.where().line()).isEqualTo(2);
    assertThat(outer.loops()).extracting(Position::line).containsExactly(3, 4);
  }

  @Test
  void deepCodeIsRefusedWithoutOverflowingTheStack() throws IOException {
    String text =
        "int parentheses(int x) { for (;;) return %sx%s; }\n"
                .formatted("(".repeat(3000), ")".repeat(3000))
            + "int sum(int x) { for (;;) return x%s; }\n".formatted(" + x".repeat(3000))
            + "void loops(void) { %s; }\n".formatted("for (;;) ".repeat(1000))
            + "int deepest(int x) { for (;;) return %sx%s%s; }\n"
                .formatted("(".repeat(190), " + x".repeat(490), ")".repeat(190));
    TranslationUnit unit = read(text, "gcc");
    assertThat(unit.functions()).extracting(IrFunction::name).containsExactly("deepest");
    assertThat(unit.unreadable()).hasSize(3).allMatch(f -> f.problem().endsWith("deep"));
  }

  @Test
  void aChainOfTypedefsHasALimit() {
    StringBuilder text = new StringBuilder("typedef int t0;");
    for (int i = 0; i < 20_000; i++) {
      text.append("typedef t%d t%d[1];".formatted(i, i + 1));
    }
    TranslationUnit unit = PlainSource.unit(text + "void f(const t20000 a) { for (;;); }" + LOOP);
    assertThat(unit.functions()).extracting(IrFunction::name).contains("plain");
  }

  @Test
  void aFunctionThatIsTooLongLeavesTheOthersAlone() {
    TranslationUnit unit =
        PlainSource.unit("void f(void) { for (;;)" + ";".repeat(500_000) + "}" + LOOP);
    assertThat(unit.functions()).extracting(IrFunction::name).containsExactly("plain");
    assertThat(unit.unreadable().get(0).problem()).isEqualTo("it has more than 500000 tokens");
  }

  @Test
  void aFileThatIsTooLargeIsRefused() throws IOException {
    assertThatThrownBy(() -> PlainSource.unit(";".repeat(3_000_001)))
        .isInstanceOf(CSourceException.class)
        .hasMessageContaining("more than 3000000 tokens");
    String doubling =
        "#define A(x) x x x x x x x x\nchar *s = A(A(A(A(A(\"%s\")))));"
            .formatted("x".repeat(1100));
    assertThatThrownBy(() -> read(doubling, "gcc"))
        .isInstanceOf(CSourceException.class)
        .hasMessageContaining("my file.c: the preprocessed file has more than 32 MB");
  }

  @Test
  void directivesHaveLimitsOfTheirOwn() {
    for (String line : List.of("#define A\n", "# 1 \"a.h\" 1\n")) {
      assertThatThrownBy(() -> Tokens.of(line.repeat(500_001)))
          .isInstanceOf(CSourceException.class)
          .hasMessageContaining("more than 500000 directives");
    }
    assertThatThrownBy(() -> Tokens.of("# 7 \"f.c\"\n#pragma" + " +".repeat(1 << 21)))
        .hasMessage("f.c:7:1: the preprocessed file has more than 4 MB of pragmas; split it");
  }

  @Test
  void aRawStringThatLooksLikeDirectivesStopsAllChanges() throws IOException {
    TranslationUnit unit =
        read(LOOP + "char *s = R\"(\n#define A 1\n# not \"a marker\"\n)\";\n", "gcc");
    assertThat(unit.functions()).isEmpty();
    assertThat(unit.unreadable().get(0).problem()).contains("raw string");
  }

  @Test
  void anUnsupportedTargetIsAReason() throws IOException {
    TranslationUnit unit = read(LOOP, "gcc -fsingle-precision-constant");
    assertThat(unit.functions()).isEmpty();
    assertThat(unit.unreadable().get(0).problem()).contains("-fsingle-precision-constant");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "int f(void) { return 1 +; }",
        "void f(void) { for (;;) missing = 1; }",
        "void f(void) { for (;;) {",
        "int x = ; int y;",
        "} ] ) @",
        "char *s = \"open;",
        "#include \"missing.h\""
      })
  void invalidFilesGetTheCompilersMessage(String line) {
    assertThatThrownBy(() -> read(LOOP + line + "\n", "gcc"))
        .isInstanceOf(CSourceException.class)
        .hasMessageContaining("my file.c:2:");
  }

  @Test
  void namesAMissingFileOrCompiler() throws IOException {
    Path file = folder.resolve("f.c");
    assertThatThrownBy(() -> TranslationUnit.read(file, List.of("gcc")))
        .hasMessage(file + ": no such file");
    Files.writeString(file, "");
    assertThatThrownBy(() -> TranslationUnit.read(file, List.of("no-such-compiler")))
        .isInstanceOf(CSourceException.class)
        .hasMessageStartingWith("cannot run no-such-compiler: ");
  }

  @Test
  void anEmptyFileHasNoFunctions() throws IOException {
    assertThat(read("", "gcc").functions()).isEmpty();
  }
}
