package dev.polyhedra.stress.programs;

import dev.polyhedra.stress.run.Dice;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes kernels whose subscripts and inner loops are not affine. All data stays between 0 and 7,
 * so every index is valid even where arrays overlap.
 */
final class Irregular {
  private final Dice dice;
  private final StringBuilder text = new StringBuilder();
  private final List<String> indices = new ArrayList<>();
  private final List<String> arrays;
  private int names;

  private Irregular(Dice dice) {
    this.dice = dice;
    List<List<String>> choices =
        List.of(
            List.of("x", "y"),
            List.of("x", "y", "grid"),
            List.of("grid", "line"),
            List.of("r", "x"),
            List.of("v->data", "y"));
    arrays = dice.pick(choices);
  }

  static String write(Dice dice) {
    Irregular kernel = new Irregular(dice);
    kernel.line(
        "static void kernel(int n, int m, long *x, long *y, long *restrict r, int *picks, struct view *v) {");
    kernel.line("for (int i = 0; i < %s; i++) {", dice.pick("n", "n", "v->count"));
    kernel.indices.add("i");
    if (dice.oneIn(3)) {
      kernel.define();
    }
    boolean deep = dice.below(4) > 0;
    kernel.line(deep ? "for (int j = 0; j < m; j++) {" : "{");
    kernel.indices.addAll(deep ? List.of("j", "j") : List.of());
    kernel.body();
    kernel.line("} } }");
    return kernel.text.toString();
  }

  private void body() {
    for (int count = 1 + dice.below(2); count > 0; count--) {
      switch (dice.below(9)) {
        case 0 -> define();
        case 1 -> loop("for (int @ = picks[i]; @ < picks[i + 1]; @++) {", "}");
        case 2 -> loop("if (" + element() + " > 3) for (int @ = 0; @ < m; @++) {", "}");
        case 3 -> loop("for (int @ = 0; @ <= n; @++) { if (" + element() + " == @) break;", "}");
        case 4 -> loop("{ int @ = 0; do {", "} while (++@ < " + element() + "); }");
        case 5 -> line("if (%s & 1)", element());
        default -> line("");
      }
      assignment();
    }
  }

  private void define() {
    String name = "t" + names++;
    line("int %s = %s;", name, irregular());
    indices.add(name);
  }

  private void loop(String start, String end) {
    String counter = "k" + names++;
    line(start.replace("@", counter));
    indices.add(counter);
    assignment();
    indices.remove(counter);
    line(end.replace("@", counter));
  }

  private void assignment() {
    line("%s = (%s + 3 * %s + i) & 7;", element(), element(), element());
  }

  private String element() {
    String array = dice.pick(arrays);
    if (array.equals("grid")) {
      return "grid[%s][%s]".formatted(index(), index());
    }
    return dice.oneIn(2)
        ? "%s[%s]".formatted(array, index())
        : "%s[(%s) * %s + %s]".formatted(array, index(), dice.pick("m", "8"), index());
  }

  private String index() {
    return dice.oneIn(4) ? irregular() : known();
  }

  /** Returns a value from 0 to 16. */
  private String irregular() {
    String k = dice.pick("i", indices.contains("j") ? "j" : "i");
    return dice.pick(
            "picks[@]",
            "picks[2 * @ + 1]",
            "v->picks[@]",
            "(@ + 1) % n",
            "(@ + moves[@] + n + n) % n",
            "((@ - 3 * picks[@]) % n + n) % n",
            "(@ - 2) % n + 8",
            "moves[@] + 1",
            "(int) (line[@] * 5 & 7)",
            "(unsigned) picks[@] % (unsigned) n",
            "(line[@] < 2 ? 2 : line[@] > n ? n : line[@])",
            "@ * @ / 4",
            "(@ + 2) / n",
            "(unsigned char) picks[@]",
            "(int) (line[@] * 0.5)")
        .replace("@", k);
  }

  private String known() {
    return dice.pick(indices);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void line(String format, Object... arguments) {
    text.append(arguments.length == 0 ? format : format.formatted(arguments)).append('\n');
  }
}
