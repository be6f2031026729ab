package dev.polyhedra.stress.programs;

import dev.polyhedra.stress.run.Dice;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes kernels for {@code descriptors.c} that take their bounds, conditions, strides and bases
 * from chains of loads, in any order with their writes.
 */
final class Descriptors {
  private final Dice dice;
  private final StringBuilder text = new StringBuilder();
  private final List<String> counters = new ArrayList<>();
  private final List<String> links = new ArrayList<>();
  private int names;
  private int statements;

  private Descriptors(Dice dice) {
    this.dice = dice;
  }

  static String write(Dice dice) {
    Descriptors kernel = new Descriptors(dice);
    kernel.line("static void kernel(PARAMETERS) {");
    if (dice.oneIn(4)) {
      kernel.cutShort();
    } else {
      kernel.loop();
    }
    if (dice.oneIn(3)) {
      kernel.loop();
    }
    kernel.line("}");
    return kernel.text.toString();
  }

  /** Writes a loop that may clear its own bound before it reaches its other loads. */
  private void cutShort() {
    String bound = dice.pick("*p", "q[1]");
    line("for (long i = 0; i < %s; i++) {", bound);
    counters.add("i");
    line("x[%s] = 0;", dice.pick("i", "0"));
    line("if (%s) {", dice.pick("i == 2", "i > 0"));
    body();
    counters.clear();
    line("} }");
  }

  private void loop() {
    boolean global = counters.isEmpty() && dice.oneIn(8);
    String i = global ? "global_counter" : "i" + names++;
    String first = global ? i : "long " + i;
    String low = dice.pick("0", "0", "1", field("lo[0]"), field("lo[1]"), counter());
    String high = dice.pick("n", "m", "*p", "q[1]", "global_size", field("hi[0]"), field("hi[1]"));
    high = dice.oneIn(6) && !counters.isEmpty() ? counter() : high;
    String end = "}";
    switch (dice.below(10)) {
      case 0 -> line("for (%s = %s; %s >= %s; %s--) {", first, high, i, low, i);
      case 1 -> line("for (%s = %s; %s != %s; %s++) {", first, low, i, high, i);
      case 2 -> line("for (%s = %s; %s < %s && %s < n; %s++) {", first, low, i, high, i, i);
      case 3 -> {
        line("{ %s = %s; do {", first, low);
        end = "} while (++%s < %s); }".formatted(i, high);
      }
      case 4 -> {
        line("{ long end%s = %s; for (%s = %s; %s <= end%s; %s++) {", i, high, first, low, i, i, i);
        end = "} }";
      }
      case 5 -> {
        String impl = impl();
        line("{ long *row%s = %s->data; for (%s = 0; %s < %s; %s++) {", i, impl, first, i, high, i);
        line("row%s[%s] += 1;", i, counter());
        end = "row%s += %s->blk[0]; } }".formatted(i, impl);
      }
      default -> line("for (%s = %s; %s < %s; %s++) {", first, low, i, high, i);
    }
    counters.add(i);
    body();
    counters.remove(i);
    line(end);
  }

  private void body() {
    int known = links.size();
    if (dice.oneIn(4)) {
      String link = "link" + names++;
      line("struct storage *%s = %s;", link, impl());
      links.add(link);
    }
    for (int count = 1 + dice.below(2); count > 0; count--) {
      int choice = statements > 2 ? 9 : dice.below(10);
      if (choice < 4 && counters.size() < 2) {
        loop();
      } else if (choice == 4 || choice == 5) {
        String i = counter();
        line(
            "if (%s) {",
            dice.pick(
                i + " == 2", i + " > 0", i + " >= m", field("flag"), "*p > 2", "b", "b->impl"));
        statements++;
        body();
        if (dice.oneIn(2)) {
          line("} else {");
          assignment();
        }
        line("}");
      } else {
        assignment();
      }
    }
    links.subList(known, links.size()).clear();
  }

  private void assignment() {
    statements++;
    String target = element();
    String value =
        dice.pick("(" + element() + " + " + counter() + ") & 3", "0", "v", target + " ^ 1");
    switch (dice.below(10)) {
      case 0 -> line("if (x[%s] & 1) %s = %s; else %s = 2;", counter(), target, value, target);
      case 1 -> line("if (%s & 1) %s = %s;", element(), target, value);
      case 2 -> line("{ long t = %s; %s = t; %s = t; }", value, target, element());
      default -> line("%s = %s;", target, value);
    }
  }

  private String element() {
    String impl = impl();
    String i = counter();
    return switch (dice.below(5)) {
      case 0, 1 -> "x[" + i + "]";
      case 2 -> impl + "->data[" + i + "]";
      case 3 -> "%s->data[%s * %s->blk[0] + %s]".formatted(impl, i, impl, counter());
      default -> "AT(%s, %s, %s)".formatted(impl, i, counter());
    };
  }

  private String field(String name) {
    return impl() + "->" + name;
  }

  private String impl() {
    return !links.isEmpty() && dice.oneIn(2)
        ? dice.pick(links)
        : dice.pick("a->impl", "a->impl", "b->impl", "b->impl", "a[1].impl", "global_array->impl");
  }

  private String counter() {
    return counters.isEmpty() ? "0" : dice.pick(counters);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void line(String format, Object... arguments) {
    text.append(format.formatted(arguments)).append('\n');
  }
}
