package dev.polyhedra.frontend.c;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The IR of a function computes what gcc's code for it does. */
class MeaningTest {
  private static final List<String> INTEGER_TYPES =
      List.of(
          "_Bool,char,signed char,unsigned char,short,unsigned short,int,unsigned,long,unsigned long,long long,unsigned long long,__int128"
              .split(","));

  private static final List<String> CONSTANTS =
      List.of(
          "0 1 7 31u 255 0x7fffffff 0x80000000 2147483648 037777777777 5L 9ul 3LL '\\377' 'a' L'z' 0xffffffffffffffff"
              .split(" "));

  @TempDir Path folder;

  /** Each line is a body. */
  private void check(String declarations, String bodies, String... flags) throws IOException {
    Comparison.check(folder, declarations, bodies.lines().toList(), flags);
  }

  @Test
  void constantsHaveTheirTypesAndValues() throws IOException {
    check(
        """
        #define TYPE(e) _Generic(e, char: 1, int: 2, unsigned: 3, long: 4, unsigned long: 5, \\
          long long: 6, unsigned long long: 7, float: 8, double: 9, long double: 10, default: 11)
        enum small { LOW, HIGH = LOW + 5, NEXT }; enum negative { MINUS = -1 };
        enum wide { HUGE_ONE = 1L << 40 }; enum __attribute__((packed)) tiny { TINY = 200 };
        static const int stride = 3 * NEXT;
        """,
        """
        return TYPE(2147483647) * 1000 + TYPE(2147483648) * 100 + TYPE(0x80000000) * 10 + TYPE('a');
        return TYPE(1u + 1L) * 1000 + TYPE(1ul + 1LL) * 100 + TYPE((char) 1) * 10 + TYPE(+(char) 1);
        return TYPE(1.f * a) * 1000 + TYPE(1e0) * 100 + TYPE(a ? 1u : 1) * 10 + TYPE(1 << 1L);
        return TYPE(1.0L) * 100 + TYPE(sizeof 1) * 10 + TYPE(0x8000000000000000);
        return 0b101 + 017 + 0XfF + '\\n' + '\\x41' + '\\0' + '\\'' + '\\e' + '\\377' + L'\\377';
        return BITS(0.1f) ^ BITS(.1) ^ BITS(0x1.8p-3) ^ BITS(1.E+2F) ^ BITS(0.1L) ^ BITS(-0.0);
        return BITS(INFINITY) ^ BITS(-HUGE_VAL) ^ (NAN != NAN);
        return sizeof "ab" "c\\n" * 100 + sizeof L"ab";
        return (enum small) a > -1 ? NEXT : (enum negative) a;
        return sizeof(enum wide) * 10 + sizeof(enum tiny) + HUGE_ONE + (enum tiny) a;
        return stride + INT_MIN + LONG_MAX % 1000 + UINT64_C(1) + (-1 < 0u) + -7 / 2 + -7 % 2;
        return __builtin_choose_expr(__builtin_types_compatible_p(long, long long), a, b);
        """);
  }

  @Test
  void sideEffectsHappenOnceAndInOrder() throws IOException {
    check(
        "#define MAX(x, y) ({ typeof(x) x_ = (x); __auto_type y_ = (y); x_ > y_ ? x_ : y_; })\n",
        """
        int v[4] = {1, 2}, k = 0; v[k++] += 10; v[++k] = 5; return v[0] * 100 + v[2] * 10 + k + v[3];
        int n = 0; a && n++; b < 0 || (n += 10); return n + (a > 0 && ++n > 1) * 100;
        int n = 1, m = 2; int r = a > 0 ? n++ : --m; return r * 100 + n * 10 + m;
        int n = 0; a > 0 ? (void) n++ : (void) (n = 7); return n;
        unsigned char c = a; int old = c++; c *= 1.0; c += 300; c >>= 1; return old * 1000 + --c;
        _Bool t = a; t++; _Bool u = 0.5; u--; return t * 2 + u;
        int x, y; short s; x = s = y = 70000; return x + y;
        long v[2], r = v[a & 1] = b; return r == v[a & 1];
        int n = a & 3; int r = n-- ?: 9; return r * 10 + n;
        int n = 0, r = (n = 4, n++, n * 2); return r * 10 + n;
        int n = a & 7; return MAX(n++, 3.5) * 2 + MAX(MAX(1, 2), b & 7);
        int n = 2; return sizeof(n++) + n + (0 && n++) + __builtin_expect(n, 0);
        float f = a & 255; f /= 3.0; f += 0.1; f *= f; return BITS(-f);
        return BITS(sqrtf(a & 255) + pow(2, b & 3) + __builtin_fabs(-1.5)) + labs(b);
        """);
  }

  @Test
  void statementsKeepTheirControlFlow() throws IOException {
    check(
        "typedef int T;\n",
        """
        int s = 0; for (int i = 0, j = 9; i < j; i++, j--) { if (i == 1) continue; s += i * j; } return s;
        int s = 0, n = a & 7; while (n--) s += n; return s * 10 + n;
        int s = 0; do { if (++s == 2) continue; s += 3; } while (s < (b & 15)); return s;
        int s = 0; do { if (a > 0) break; s = 1; } while (0); return s;
        if (a > 0) if (b > 0) return 1; else return 2; return 3;
        int i = 5; for (int i = 0; i < 2; i++) { int i = 9; a = i; } return i + a;
        T x = 1; { long T = 4; x += T * x + sizeof(T); } { T T = 2; x += T; } return x + sizeof(T);
        int v<:2:> = <% 1, 2 %>; return 1<:v:>;
        """);
  }

  @Test
  void arraysAndPointersReachTheSameElements() throws IOException {
    check(
        "typedef double row[3];\n",
        """
        row m[2] = {{1, 2}, {4, 5, 6}}; double *p = &m[1][2]; p -= 2; return *p++ + m[0][2] + p[1];
        int m[2][3] = {7}, (*r)[3] = m; r++; (*r)[1] = 4; return m[0][0] * 10 + *(m[1] + 1);
        int n = 2 + (a & 1); long v[n][n + 1]; v[1][2] = b; return ((long *) v)[n + 3] ^ sizeof v;
        int n = 3; long v[2][n]; n = 50; v[1][0] = b; return ((long *) v)[3] ^ sizeof v[0];
        int n = 3; long v[2][n++]; v[1][0] = n; return ((long *) v)[3];
        int n = 3; long v[2][n]; { int n = 1; v[n][0] = b; } return ((long *) v)[3];
        int n = 2; typedef int pair[n]; pair v[3]; v[2][1] = 8; return ((int *) v)[5] + sizeof(pair);
        long flat[6] = {0}, n = 2 + (a & 1); ((long (*)[n]) flat)[1][1] = 9; return flat[3];
        long flat[6] = {0}, n = 2; __auto_type p = (long (*)[n]) flat; n++; p[1][1] = 9; return flat[3];
        int v[] = {1, 2, 3}, *p = v, *end = v + sizeof v / sizeof *v, s = 0; while (p < end) s += *p++; return s;
        int x = 1, *p = a > 0 ? &x : NULL; if (p) *p = 5; return x + !p;
        """);
  }

  @Test
  void structuresHaveTheSameLayout() throws IOException {
    check(
        """
        struct point { char tag; double x; short y[3]; };
        struct bits { char c; unsigned low : 5, : 0, high : 30; long wide : 40; int : 3; char end; };
        struct nested { int n; union { float f; struct { char p, q; }; }; struct point points[2]; };
        struct raised { char c; _Alignas(16) int i; char d __attribute__((aligned(4))); };
        struct flexible { char c; long double rest[]; };
        typedef int word __attribute__((__mode__(__word__)));
        #pragma pack(push, 1)
        #pragma pack(pop)
        struct after { char c; _Complex float z; word w; };
        """,
        """
        return sizeof(struct point) * 100 + offsetof(struct point, y[2]);
        return sizeof(struct bits) * 100 + offsetof(struct bits, end);
        return sizeof(struct nested) * 10000 + offsetof(struct nested, q) * 100 + offsetof(struct nested, points[1].x);
        return sizeof(struct raised) * 10000 + offsetof(struct raised, d) * 100 + _Alignof(struct raised);
        return sizeof(struct flexible) * 100 + sizeof(struct after) + sizeof(max_align_t) * 10000;
        struct nested s, *p = &s; p->points[1].y[2] = a; s.q = b; return s.points[1].y[2] + (*p).q;
        struct point; struct point { long only; }; return sizeof(struct point);
        """);
  }

  @Test
  void flagsChangeTheTypes() throws IOException {
    check(
        "enum e { E = 1 };\n",
        """
        return (char) a + '\\377' + CHAR_MAX + sizeof(enum e);
        return (int) a * 1000000007 * (int) b;
        """,
        "-funsigned-char",
        "-fshort-enums",
        "-fwrapv");
  }

  @Test
  void randomExpressionsArePromotedAndFoldedAlike() throws IOException {
    Random random = new Random(7);
    List<String> bodies = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      String x = pick(random, INTEGER_TYPES) + " x = a; ";
      String y = pick(random, INTEGER_TYPES) + " y = b; ";
      String update = "x " + pick(random, List.of("+", "-", "*", "^", "")) + "= ";
      String value = expression(random, 4, i % 3 == 0);
      bodies.add(
          i % 5 == 4
              ? x + y + "return BITS((float) %s * 0.1f + %s / 3.0);".formatted(value, value)
              : x + y + update + expression(random, 2, false) + "; return x ^ " + value + ";");
    }
    Comparison.check(folder, "", bodies, "-fwrapv");
  }

  private static String expression(Random random, int depth, boolean constant) {
    if (depth == 0) {
      return pick(random, constant || random.nextInt(3) == 0 ? CONSTANTS : List.of("x", "y"));
    }
    String a = expression(random, depth - 1, constant);
    String b = expression(random, random.nextInt(depth), constant);
    String operators = "+ - * & | ^ < <= > >= == != && ||";
    return switch (random.nextInt(9)) {
      case 0 -> "((" + pick(random, INTEGER_TYPES) + ") " + a + ")";
      case 1 -> "(" + pick(random, List.of("-", "~", "!", "+", "sizeof ")) + a + ")";
      case 2 -> "(" + a + pick(random, List.of(" / ", " % ")) + "((" + b + " & 15) + 1))";
      case 3 -> "(" + a + pick(random, List.of(" << ", " >> ")) + "(" + b + " & 15))";
      case 4 -> "(" + b + " ? " + a + " : " + expression(random, 0, constant) + ")";
      case 5 -> "(%s + %s * 3 < %s == 1 | 4 ^ %s & 6)".formatted(a, b, b, a);
      default -> "(" + a + " " + pick(random, List.of(operators.split(" "))) + " " + b + ")";
    };
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
