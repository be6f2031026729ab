package dev.polyhedra.stress.programs;

import dev.polyhedra.stress.run.Dice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Writes contraction-like nests for {@code products.c}: with any operators, types, layouts and loop
 * order, over triangles and bands, in batches, and with padded windows.
 */
final class Products {
  private static final Pattern ELEMENT = Pattern.compile("\\b[abc](\\[[^]]*]){3}");

  /** The types of the operands and of the sums. */
  private static final String[][] TYPES = {
    {"double", "double"},
    {"double", "double"},
    {"float", "float"},
    {"float", "double"},
    {"long", "long"},
    {"int", "int"},
    {"unsigned char", "int"},
    {"short", "short"}
  };

  private static final String[] UPDATES = {
    "C += A * B;",
    "C -= 3 * A * B;",
    "C += A * B + A2 * B2;",
    "{ Sum d = A - B; C += d * d; }",
    "{ Sum d = A + B; if (d < C) C = d; }",
    "C = C > A + B ? C : A + B;",
    "C += A > B;",
    "if (A > B) C++;",
    "if (A > 0) C += A * B;",
    "C += (k <= i ? A : A2) * B;",
    "C += A * (B != 0 ? 60 / B : B2);",
    "C = C / 2 + A * (B + k);",
    "{ Sum x = A, y = B, old = C; C = D + x * y; D = old / 2 - x; }"
  };

  private static final String[] CUTS = {
    "j <= i",
    "j > i + 1",
    "k < i",
    "k >= i",
    "k <= j",
    "k > j",
    "j <= i + 9 && j >= i - 11",
    "k <= i + 3 && k >= i - 4",
    "i + j < n",
    "k + j >= 5",
    "j <= 2 * i",
    "2 * k <= i"
  };

  private static final String TEMPLATE =
      """
      void kernel_run(PARAMETERS) {
        ARRAYS(%1$s, %2$s)
        %3$s
      }
      void touch_kernel(PARAMETERS) {
        ARRAYS(%1$s, %2$s)
        %4$s
      }
      void fill_kernel(PARAMETERS) { FILL(%1$s, x, 37) FILL(%1$s, y, 41) FILL(%2$s, z, 43) }
      static struct parts kernel(void) { return (struct parts) {fill_kernel, touch_kernel, kernel_run}; }
      """;

  private final Dice dice;
  private final String[] types;
  private final List<String> outer = new ArrayList<>(List.of(up("i", "n"), up("j", "m")));
  private final List<String> inner = new ArrayList<>();
  private final List<String> cuts = new ArrayList<>();
  private String a = "0";
  private String b = "0";
  private String c = "0";
  private String row = "i";

  private Products(Dice dice) {
    this.dice = dice;
    types = dice.pick(TYPES);
  }

  /** Returns a kernel, with functions that fill its arrays and mark what it touches. */
  static String write(Dice dice) {
    return new Products(dice).text();
  }

  private String text() {
    inner.add(dice.oneIn(4) ? "for (int k = p - 1; k >= 0; k--)" : up("k", "p"));
    addLoops();
    for (int count = dice.below(3); count > 0; count--) {
      cuts.add(dice.pick(CUTS));
    }
    String sum = "c[" + c + (dice.oneIn(4) ? "][j][i]" : "][i][j]");
    String update =
        dice.pick(UPDATES)
            .replace("A2", element("b", a, row))
            .replace("B2", element("a", b, "j"))
            .replace("A", element("a", a, row))
            .replace("B", element("b", b, "j"))
            .replace("D", sum.replace("c[", "c[2 + "))
            .replace("C", "@");
    Collections.rotate(outer, dice.below(3));
    Collections.swap(outer, 0, dice.below(2));
    String guard = cuts.isEmpty() ? "" : "if (" + String.join(" && ", cuts) + ") ";
    String all = String.join(" ", outer) + " { ";
    String steps = String.join(" ", inner) + " " + guard;
    String plain = update.replace("@", sum);
    String nest =
        switch (dice.below(4)) {
          case 0 -> all + sum + " = 1; " + steps + plain + " " + sum + " *= 2; }";
          case 1 ->
              all + "Sum s = 2; " + steps + update.replace("@", "s") + " " + sum + " = s - 1; }";
          case 2 -> all + steps + plain + " }";
          default ->
              inner.get(0) + " " + all + steps.substring(inner.get(0).length()) + plain + " }";
        };
    String touching = ELEMENT.matcher(nest).replaceAll("TOUCH($0)");
    return TEMPLATE.formatted(types[0], types[1], nest, touching);
  }

  /** Perhaps adds a batch, a loop around the rows, a second sum, or a window along the rows. */
  private void addLoops() {
    switch (dice.below(7)) {
      case 0 -> {
        outer.add(up("h", "q"));
        a = b = c = "h";
      }
      case 1 -> {
        outer.add(up("h", "q"));
        a = c = "h";
      }
      case 2 -> {
        inner.add(up("l", "q"));
        a = b = "l";
      }
      case 3 -> {
        inner.add(up("l", "q + 1"));
        b = "l";
        row = "i + l - 1";
        cuts.add("i + l >= 1 && i + l <= n");
      }
      default -> {}
    }
  }

  private String element(String array, String plane, String across) {
    return array + "[" + plane + (dice.oneIn(2) ? "][k][" + across : "][" + across + "][k") + "]";
  }

  private static String up(String counter, String limit) {
    return "for (int %1$s = 0; %1$s < %2$s; %1$s++)".formatted(counter, limit);
  }
}
