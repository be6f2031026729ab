package dev.polyhedra.stress.programs;

import dev.polyhedra.stress.run.Dice;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes a kernel with functions of its own, which call one another. They return early, change
 * their parameters, have out-parameters and side effects, pass structures, and hold loops.
 */
final class Calls {
  private final Dice dice;
  private final StringBuilder text = new StringBuilder();
  private final List<String> scalars = new ArrayList<>();
  private final List<String> pairs = new ArrayList<>();

  private Calls(Dice dice) {
    this.dice = dice;
  }

  static String write(Dice dice) {
    Calls writer = new Calls(dice);
    for (int k = 0; k < 2; k++) {
      writer.scalarFunction("kernel_f" + k);
      writer.pairFunction("kernel_p" + k);
    }
    writer.kernel();
    return writer.text.toString();
  }

  private void scalarFunction(String function) {
    List<String> values = List.of("u", "v", "0.25", "k");
    text.append("static double %s(double u, double v, int k, double *out) {\n".formatted(function));
    for (int count = dice.below(4); count > 0; count--) {
      String test = dice.pick("u > 0.5", "k % 2 == 0", "k > 2 && v < 0.6", "within(k - 1, 4)");
      String value = scalar(values, "k", 1);
      text.append(
          dice.pick(
                  "  if (%s) return %s;\n",
                  "  if (%s) { u = %s; if (u < v) return v; }\n",
                  "  if (%s) v += %s; else k++;\n",
                  "  if (out && %s) *out = %s;\n")
              .formatted(test, value));
    }
    text.append("  return ").append(scalar(values, "k", 1)).append(";\n}\n");
    scalars.add(function);
  }

  private void pairFunction(String function) {
    List<String> values = List.of("p.x", "p.y", "q.x", "q.y");
    List<String> wholes = List.of("p", "q");
    text.append("static pair %s(pair p, pair q) {\n".formatted(function));
    text.append(
        dice.pick(
            "", "  p.x += q.y;\n", "  if (p.x > q.x) return q;\n", "  q = (pair) {q.y, q.x};\n"));
    text.append("  return ").append(pair(wholes, values, "2", 1)).append(";\n}\n");
    pairs.add(function);
  }

  private void kernel() {
    text.append("static double kernel(int n, int m, double *a, double *b, pair *c) {\n");
    text.append("  double last = 0;\n  pair kept = {1, 2};\n");
    text.append("  for (int i = 0; i < %s; i++) {\n".formatted(dice.pick("n", "least(n, m + 1)")));
    text.append(
        dice.pick(
            "",
            "    axpy(m, 0.5, cell(a, m, i, 0), cell(b, m, i, 0));\n",
            "    axpy(least(i, m), a[i * m], b, a + i * m);\n",
            "    c[i].y = dot(m, a + i * m, b) / 8;\n"));
    text.append(
        "    for (int j = 0; %s; j++) {\n".formatted(dice.pick("j < m", "j < least(m, i + 2)")));
    for (int count = 1 + dice.below(2); count > 0; count--) {
      text.append("      ").append(statement()).append('\n');
    }
    text.append("    }\n  }\n  return last + kept.x - kept.y;\n}\n");
  }

  private String statement() {
    List<String> values = List.of("*cell(a, m, i, j)", "b[i * m + j]", "c[j].x", "0.75");
    List<String> wholes = List.of("c[i]", "c[j]", "kept");
    String target = dice.pick("*cell(a, m, i, j)", "*cell(b, m, i, j)");
    String value = scalar(values, "j", 2);
    return switch (dice.below(7)) {
      case 0 -> "%s = %s;".formatted(dice.pick(wholes), pair(wholes, values, "i", 2));
      case 1 ->
          "{ double t = 1; double r = %s(%s, 0.5, i, &t); %s = r * t; }"
              .formatted(dice.pick(scalars), value, target);
      case 2 -> "total = %s(%s, total, j, &last);".formatted(dice.pick(scalars), value);
      case 3 -> "if (%s > 0.4 %s tick()) %s += 1;".formatted(value, dice.pick("&&", "||"), target);
      case 4 -> "if (within(j - 1, m)) %s += *cell(a, m, i, j - 1);".formatted(target);
      case 5 -> "%s = %s.y;".formatted(target, pair(wholes, values, "j", 1));
      default -> "%s = %s;".formatted(target, value);
    };
  }

  private String scalar(List<String> values, String index, int depth) {
    if (depth == 0) {
      return dice.pick(values);
    }
    String first = scalar(values, index, dice.below(depth));
    String second = dice.pick(values);
    return switch (dice.below(scalars.isEmpty() ? 2 : 4)) {
      case 0 -> "(%s * 0.5 - %s * 0.25)".formatted(first, second);
      case 1 -> "(%s > 0.3 ? %s : 0.125)".formatted(second, first);
      default -> "%s(%s, %s, %s, 0)".formatted(dice.pick(scalars), first, second, index);
    };
  }

  private String pair(List<String> wholes, List<String> values, String index, int depth) {
    if (depth == 0) {
      return dice.pick(wholes);
    }
    String first = pair(wholes, values, index, dice.below(depth));
    return switch (dice.below(pairs.isEmpty() ? 2 : 4)) {
      case 0 -> "((pair) {%s.y, %s})".formatted(first, scalar(values, index, 1));
      case 1 -> "(%s > 0.5 ? %s : %s)".formatted(dice.pick(values), first, dice.pick(wholes));
      default -> "%s(%s, %s)".formatted(dice.pick(pairs), first, dice.pick(wholes));
    };
  }
}
