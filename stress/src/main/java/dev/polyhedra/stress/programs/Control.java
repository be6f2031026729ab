package dev.polyhedra.stress.programs;

import dev.polyhedra.stress.run.Dice;
import java.util.ArrayList;
import java.util.List;

/** Writes C functions whose nests hold switches, jumps, checks and unusual bounds. */
final class Control {
  private static final List<String> COUNTERS = List.of("i", "j");

  private final Dice dice;
  private final List<String> open = new ArrayList<>();

  /** Under a condition on data, no loop may be left. */
  private boolean underData;

  private boolean mayContinue;
  private int room = 4;

  private Control(Dice dice) {
    this.dice = dice;
  }

  static String write(Dice dice) {
    return "int kernel(int n, int m, int limit, double (*a)[32], double (*b)[32]) {\n"
        + "int i = -5, j = -6;\n"
        + new Control(dice).loop()
        + "return i * 100 + j;\nfail: return -1000 - i * 100 - j;\n}\n";
  }

  private String loop() {
    String bound =
        dice.pick(
            "n",
            "m",
            "n",
            "least(n, m + 2)",
            "MIN(m, #)",
            "fmin(n, # + 3)",
            "n - m % 3",
            "n * .7",
            "(int) (m / 1.5)");
    bound = bound.replace("#", open.isEmpty() ? "6" : "i");
    String counter = COUNTERS.get(open.size());
    int form = dice.below(10);
    boolean outer = mayContinue;
    mayContinue = form < 7;
    open.add(counter);
    String body = statements();
    if (open.size() == 1) {
      body = dice.oneIn(2) ? body + loop() : loop() + body;
    }
    open.remove(counter);
    mayContinue = outer;
    String text =
        switch (form) {
          case 0 -> "for (@ = 0; ; @++) { if (@ >= $) break;\n~}";
          case 1 ->
              "for (unsigned u@ = (n > 0 ? n : 0) - 1; u@ < (unsigned) n; u@--) { @ = u@;\n~}";
          case 2 -> "for (@ = $; @ >= 0; @ -= 2) {\n~}";
          case 3 -> "{ @ = 0; do {\n~} while (++@ < $); }";
          case 7 -> "{ @ = 0; while (1) {\n~if (++@ >= $) break; } }";
          case 8 ->
              "{ @ = 0; while (@ < $) { if (b[@][0] < .3) { @++; continue; } a[@][1] += 1; @++; } }";
          case 9 -> "{ @ = 0; for (;;) { a[@][2] *= .5; if (!(@ < $)) break;\n~@++; } }";
          default -> "for (@ = 0; @ < $; @++) {\n~}";
        };
    return text.replace("@", counter).replace("$", bound).replace("~", body) + "\n";
  }

  private String statements() {
    return dice.oneIn(2) ? statement() + store() : store() + statement();
  }

  private String statement() {
    return switch (room-- > 0 ? dice.below(8) : 0) {
      case 1, 2 -> branch();
      case 3 -> choice();
      case 4 ->
          mayContinue ? "if (" + (dice.oneIn(2) ? affine() : data()) + ") continue;\n" : branch();
      case 5 ->
          underData ? store() : "if (" + affine() + ") { " + dice.pick("", store()) + "break; }\n";
      case 6 -> check();
      case 7 ->
          "do { if (" + dice.pick(affine(), data()) + ") break; " + store() + "} while (0);\n";
      default -> store();
    };
  }

  private String branch() {
    boolean outer = underData;
    underData |= dice.oneIn(2);
    String text = "if (" + (underData ? data() : affine()) + ") {\n" + statements() + "}";
    text += dice.oneIn(2) ? " else {\n" + statement() + "}\n" : "\n";
    underData = outer;
    return text;
  }

  private String choice() {
    boolean outer = underData;
    underData |= dice.oneIn(3);
    String selector =
        underData ? "(int) (b[i][3] * 5)" : dice.pick(counter(), counter() + " % 3", "m - 5");
    List<String> labels =
        new ArrayList<>(List.of("case 0:", "case 2:", "case 3 ... 4:", "default:"));
    StringBuilder text = new StringBuilder("switch (" + selector + ") {\n");
    while (labels.size() > 1) {
      text.append(labels.remove(dice.below(labels.size())));
      text.append(dice.pick(";", store(), store(), statement()));
      text.append(dice.pick("", "break;", mayContinue ? "continue;" : "break;")).append('\n');
    }
    underData = outer;
    return text + "}\n";
  }

  private String check() {
    String value =
        dice.pick(counter(), counter() + " + 1", "i * m + " + counter(), "(unsigned) (i - 1)");
    return dice.pick(
                "CHECK(@ < limit);",
                "CHECK(m >= 0 && limit >= @);",
                "if (@ >= limit) return 7 * i;",
                "if (limit <= @) complain(i);",
                "if (__builtin_expect(@ > limit, 0)) { a[0][0] = 9; goto fail; }")
            .replace("@", value)
        + "\n";
  }

  private String affine() {
    return dice.pick(
            "@ == m",
            "@ > 3",
            "@ % 3 == 1",
            "@ + 2 >= m",
            "m > 6",
            "@ <= m * .4",
            "n / -2.5 > @ - 4",
            "abs(@ - m) < 2")
        .replace("@", counter());
  }

  private String data() {
    return element("b") + " > .5";
  }

  private String store() {
    return element("a") + " = " + element(dice.pick("a", "b")) + " * .75 + " + counter() + ";\n";
  }

  private String element(String array) {
    return array
        + "["
        + counter()
        + dice.pick("", " - 1")
        + "]["
        + counter()
        + dice.pick("", " + 1")
        + "]";
  }

  private String counter() {
    return dice.pick(open);
  }
}
