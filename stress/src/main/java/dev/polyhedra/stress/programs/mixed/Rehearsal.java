package dev.polyhedra.stress.programs.mixed;

import dev.polyhedra.stress.programs.mixed.Node.Kind;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs a sketch without its data, and notes the values of its indices.
 *
 * <p>Where data decides, all sides are taken, and no jump is. So the real program touches no
 * element that the rehearsal does not.
 */
final class Rehearsal {
  private static final long DATA = Long.MIN_VALUE;
  private static final int LETTERS = 128;
  private static final int MOST_DIMENSIONS = 3;

  private final long[] values = new long[LETTERS];
  private final long[][] least = new long[LETTERS][MOST_DIMENSIONS];
  private final long[][] most = new long[LETTERS][MOST_DIMENSIONS];
  private final Map<Node, Boolean> isLinear = new HashMap<>();

  /** Prepares a run with the sizes of one input. */
  Rehearsal(Map<Character, Integer> sizes) {
    Arrays.fill(values, DATA);
    values['c'] = 0;
    sizes.forEach((name, value) -> values[name] = value);
    Arrays.stream(most).forEach(row -> Arrays.fill(row, -1));
  }

  /** Returns the least subscript in one dimension of an array, or 0 if none is negative. */
  long least(char array, int dimension) {
    return least[array][dimension];
  }

  /** Returns the largest subscript in one dimension of an array, or -1 if there is none. */
  long most(char array, int dimension) {
    return most[array][dimension];
  }

  /** Estimates how many statements run, from the middle iteration of each loop. */
  long work(Node node) {
    if (node.isLoop()) {
      long first = value(node.part(0));
      long end = value(node.part(1));
      values[node.letter()] = (first + end) / 2;
      return Math.max(1, end - first) * work(node.part(3));
    } else if (node.kind == Kind.DECLARATION) {
      run(node);
    }
    boolean nests = List.of(Kind.BLOCK, Kind.IF, Kind.SWITCH).contains(node.kind);
    return nests ? node.parts.stream().mapToLong(this::work).sum() : 1;
  }

  /** Runs a node, and returns its value. */
  long run(Node node) {
    long value = value(node);
    if (value != DATA) {
      node.least = Math.min(node.least, value);
      node.most = Math.max(node.most, value);
    }
    return value;
  }

  private long value(Node node) {
    return switch (node.kind) {
      case NUMBER -> isInteger(node.text) ? Long.parseLong(node.text) : DATA;
      case VARIABLE -> node.parts.isEmpty() ? values[node.letter()] : element(node);
      case CALL -> call(node);
      case PREFIX -> prefix(node.text, run(node.part(0)));
      case BINARY -> binary(node);
      case POSTFIX, ASSIGNMENT -> assign(node);
      case CHOICE, IF -> choose(node);
      case UP, DOWN -> loop(node);
      case DECLARATION -> {
        long first = node.parts.isEmpty() ? DATA : run(node.part(0));
        values[node.letter()] = node.letter() == 'w' ? first : DATA;
        yield values[node.letter()];
      }
      case BLOCK, SWITCH, SWAP, JUMP -> {
        node.parts.forEach(this::run);
        yield DATA;
      }
    };
  }

  private static boolean isInteger(String number) {
    return number.indexOf('.') < 0 && !number.endsWith("u");
  }

  private long element(Node access) {
    char array = access.letter();
    long subscript = 0;
    for (int k = 0; k < access.parts.size(); k++) {
      subscript = run(access.part(k));
      least[array][k] = Math.min(least[array][k], subscript);
      most[array][k] = Math.max(most[array][k], subscript);
    }
    return array == 'I' ? (subscript * subscript + 3 * subscript) / 2 % 11 : DATA;
  }

  private long call(Node call) {
    long x = run(call.part(0));
    long y = call.parts.size() > 1 ? run(call.part(1)) : 0;
    if (x == DATA || y == DATA) {
      return DATA;
    }
    return switch (call.text) {
      case "MIN" -> Math.min(x, y);
      case "MAX" -> Math.max(x, y);
      case "abs" -> Math.abs(x);
      default -> DATA;
    };
  }

  private static long prefix(String operator, long x) {
    if (x == DATA) {
      return DATA;
    }
    return switch (operator) {
      case "-" -> -x;
      case "!" -> truth(x == 0);
      case "(unsigned)" -> x & 0xffff_ffffL;
      case "(unsigned char)" -> x & 0xff;
      default -> DATA;
    };
  }

  private long binary(Node node) {
    long x = run(node.part(0));
    if (x != DATA && node.text.equals(x == 0 ? "&&" : "||")) {
      return truth(x != 0);
    }
    long y = run(node.part(1));
    if (x == DATA || y == DATA) {
      return DATA;
    }
    return switch (node.text) {
      case "+" -> x + y;
      case "-" -> x - y;
      case "*" -> x * y;
      case "/" -> y == 0 ? 0 : x / y;
      case "%" -> y == 0 ? 0 : x % y;
      case "&" -> x & y;
      case ">>" -> x >> y;
      case "<" -> truth(x < y);
      case "<=" -> truth(x <= y);
      case ">" -> truth(x > y);
      case ">=" -> truth(x >= y);
      case "==" -> truth(x == y);
      case "!=" -> truth(x != y);
      case "&&", "||" -> truth(y != 0);
      default -> DATA;
    };
  }

  private static long truth(boolean holds) {
    return holds ? 1 : 0;
  }

  /** Of the variables that are assigned, only {@code c} is an index. */
  private long assign(Node node) {
    long old = run(node.part(0));
    long operand = node.kind == Kind.POSTFIX ? 1 : run(node.part(1));
    if (node.part(0).letter() != 'c') {
      return DATA;
    }
    values['c'] = node.text.equals("=") ? operand : old + operand;
    return old;
  }

  private long choose(Node node) {
    long test = run(node.part(0));
    long first = test != 0 ? run(node.part(1)) : DATA;
    long second = (test == 0 || test == DATA) && node.parts.size() > 2 ? run(node.part(2)) : DATA;
    return test == DATA ? DATA : test != 0 ? first : second;
  }

  private long loop(Node loop) {
    long first = run(loop.part(0));
    long end = run(loop.part(1));
    long step = run(loop.part(2));
    long trips = (end - first + step - 1) / step;
    long stride = isLinear.computeIfAbsent(loop, Rehearsal::isLinear) ? Math.max(1, trips - 1) : 1;
    for (long trip = 0; trip < trips; trip += stride) {
      values[loop.letter()] = loop.kind == Kind.UP ? first + trip * step : end - 1 - trip * step;
      run(loop.part(3));
    }
    return DATA;
  }

  /** Whether all indices in a loop take their extremes in its first and last iteration. */
  private static boolean isLinear(Node loop) {
    Node body = loop.part(3);
    return body.all().noneMatch(node -> node.isLoop() || bends(node));
  }

  private static boolean bends(Node node) {
    return switch (node.kind) {
      case IF, CHOICE -> dependsOnIndicesAlone(node.part(0));
      case VARIABLE -> node.letter() == 'I' || node.letter() == 'c';
      case BINARY -> List.of("%", "&", "&&", "||").contains(node.text);
      case PREFIX, CALL -> dependsOnIndicesAlone(node);
      default -> false;
    };
  }

  private static boolean dependsOnIndicesAlone(Node node) {
    return node.all(Kind.VARIABLE).allMatch(variable -> variable.parts.isEmpty());
  }
}
