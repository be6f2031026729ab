package dev.polyhedra.frontend.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Writes C functions whose nests are near the edge of what can be modelled: counters of all types
 * and loops of all forms, conditions that wrap, scalars that carry values, pointers that may alias.
 * Each ends by returning a hash of some of its variables.
 */
final class RandomNests {
  static final int ROW = 24;

  private static final String[] TYPES = {
    "int", "int", "int", "int", "long", "unsigned", "unsigned long", "short", "unsigned char"
  };

  private final Random random;
  private final List<String> counters = new ArrayList<>();
  private final List<String> scalars = new ArrayList<>();
  private int names;

  private RandomNests(long seed) {
    random = new Random(seed);
  }

  static String function(String name, long seed) {
    return new RandomNests(seed).function(name);
  }

  private String function(String name) {
    scalars.addAll(List.of("s", "t", "e", name + "_g"));
    StringBuilder text = new StringBuilder("static unsigned " + name + "_g;\n");
    text.append(
        """
        unsigned %1$s(int n, int m, unsigned u, int w, unsigned (*a)[%2$d], unsigned (*b)[w]) {
          %3$s i = 1; %4$s j = 2; %5$s k = 3; int x = 1; int two = 2;
          unsigned s = 5, t = 7, e = 2, own[%2$d];
          %1$s_g = 3;
          unsigned *p = m == 1 ? &e : m == 2 ? &%1$s_g : &a[6][6];
          { for (int z = 0; z < %2$d; z++) own[z] = z; }
        """
            .formatted(name, ROW, pick(TYPES), pick(TYPES), pick(TYPES)));
    text.append(loop(0));
    if (chance(30)) {
      text.append(chance(50) ? statement(0, false) : "").append(loop(0));
    }
    text.append("return e + 3 * own[7]");
    for (String variable : List.of("i", "j", "k", "x", "s", "t", name + "_g")) {
      text.append(chance(35) ? " + " + (2 * random.nextInt(500) + 1) + "u * " + variable : "");
    }
    return text.append(";\n}\n").toString();
  }

  private String loop(int depth) {
    boolean declared = chance(40);
    String v = declared ? "v" + names++ : List.of("i", "j", "k").get(depth);
    String set = (declared ? pick(TYPES) + " " : "") + v + " = ";
    String low = chance(50) ? pick("0", "0", "1") : index();
    String high = chance(50) ? pick("n", "n", "m", "u", "4", "e", "n * m") : index();
    String step = pick("1", "1", "2", "3", "two");
    String other = index();
    counters.add(v);
    String body = block(depth + 1);
    counters.remove(v);
    String up = "for (" + set + low + "; ";
    String down = "for (" + set + high + "; ";
    return switch (random.nextInt(14)) {
      case 0 -> down + v + " >= " + low + "; " + v + " -= " + step + ") " + body;
      case 1 -> down + v + "-- > " + low + ";) " + body;
      case 2 -> up + v + " != " + high + "; ++" + v + ") " + body;
      case 3 -> up + v + " < " + high + " && " + v + " != " + other + "; " + v + "++) " + body;
      case 4 -> up + v + " < " + high + " || " + v + " <= " + other + "; " + v + "++) " + body;
      case 5 -> up + v + " < " + high + "; " + v + "++, x += 2) " + body;
      case 6 ->
          (depth == 0 ? "" : "{ ")
              + set
              + low
              + "; do "
              + body
              + " while (++"
              + v
              + " < "
              + high
              + ");"
              + (depth == 0 ? "\n" : " }\n");
      case 7 ->
          (depth == 0 ? "" : "{ ")
              + set
              + low
              + "; while ("
              + v
              + " < "
              + high
              + ") { "
              + v
              + " += "
              + step
              + "; "
              + body
              + " }"
              + (depth == 0 ? "\n" : " }\n");
      case 8, 9 -> up + v + " <= " + high + "; " + v + " += " + step + ") " + body;
      default -> up + v + " < " + high + "; " + v + "++) " + body;
    };
  }

  private String block(int depth) {
    StringBuilder text = new StringBuilder("{\n");
    int known = scalars.size();
    if (chance(25)) {
      String name = "d" + names++;
      text.append("unsigned " + name + " = " + value() + ";\n");
      scalars.add(name);
    }
    for (int count = 1 + random.nextInt(2); count > 0; count--) {
      text.append(depth < 3 && chance(60 - 15 * depth) ? loop(depth) : statement(depth, true));
    }
    scalars.subList(known, scalars.size()).clear();
    return text.append("}\n").toString();
  }

  private String statement(int depth, boolean inLoop) {
    int kind = random.nextInt(20);
    if (kind < 4 && inLoop && depth < 4) {
      String otherwise = chance(40) ? "else " + block(depth + 1) : "";
      return "if (" + condition(2) + ") " + block(depth + 1) + otherwise;
    }
    return switch (kind) {
      case 4 -> inLoop ? "if (" + condition(1) + ") continue;\n" : "x++;\n";
      case 5, 6 -> "x = " + index() + ";\n";
      case 7 -> "t = " + value() + "; " + element() + " += t;\n";
      case 8, 9 -> scalar() + pick(" = ", " += ") + value() + ";\n";
      default -> {
        String target = element();
        yield target + " = 3 * " + target + " + " + value() + ";\n";
      }
    };
  }

  private String condition(int depth) {
    if (depth > 0 && chance(35)) {
      return pick("(", "!(") + condition(depth - 1) + pick(" && ", " || ") + condition(0) + ")";
    }
    return chance(20)
        ? "(" + element() + " & 2)"
        : index() + pick(" < ", " <= ", " == ", " != ", " > ") + index();
  }

  private String value() {
    return switch (random.nextInt(8)) {
      case 0 -> "(" + condition(1) + " ? " + element() + " : " + scalar() + ")";
      case 1, 2 -> scalar();
      case 3 -> index();
      case 4 -> element() + " + " + atom();
      default -> element();
    };
  }

  private String element() {
    return switch (random.nextInt(12)) {
      case 0 -> "(*p)";
      case 1 -> "own[" + index() + " + 7]";
      default -> pick("a", "b") + "[" + index() + "][" + index() + " + 7]";
    };
  }

  private String index() {
    String a = atom();
    String b = atom();
    return switch (random.nextInt(36)) {
      case 0, 1, 2 -> "(" + a + " + " + b + ")";
      case 3, 4 -> "(" + a + " - " + b + ")";
      case 5, 6 -> "(" + a + " - 1)";
      case 7 -> "(2 * " + a + ")";
      case 8 ->
          "((" + a + " - 2) " + pick("/ 2", "/ -3", "% 3", "% -2", ">> 1", "& 3", "& -2") + ")";
      case 9 -> "(" + a + pick(" < ", " > ") + b + " ? " + a + " : " + b + ")";
      case 10 -> pick("(signed char) ", "(unsigned char) ", "(_Bool) ", "-", "~", "!") + a;
      case 11 -> pick("(n / m)", "(" + a + " << 1)", "(" + a + " > 1)");
      default -> a;
    };
  }

  private String atom() {
    if (!counters.isEmpty() && chance(70)) {
      return counters.get(random.nextInt(counters.size()));
    }
    return pick("n", "n", "n", "m", "m", "0", "1", "1", "2", "2", "3", "u", "x", "j", "two");
  }

  private String scalar() {
    return scalars.get(random.nextInt(scalars.size()));
  }

  private boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
