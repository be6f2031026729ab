package dev.polyhedra.stress.programs.mixed;

import dev.polyhedra.stress.programs.mixed.Node.Kind;
import dev.polyhedra.stress.run.Dice;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Reads a sketch. Its expressions are C's, and so are its blocks, conditions and jumps.
 *
 * <pre>
 * for i(0, n) ...     down i(0, n, 2) ...    the counter, its range, and perhaps a step
 * T x = ...;   int w = ...;   local L;       data, an index, and an array that starts unset
 * swap(A, B);  switch (...) ... ... ...      the second case of three ends in a break
 * </pre>
 *
 * <p>A name is one letter, which tells its role: see {@link Variables}. {@code @1} is the counter
 * of the innermost loop, {@code @2} that of the next, and {@code @0} any; {@code for @} takes a new
 * one.
 */
final class SketchParser {
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\((?:unsigned|signed|char|short|int|long|float|_Bool| )+\\)|@\\d?|[\\w.]+"
              + "|\\+\\+|--|&&|\\|\\||<<|>>|[-+*/<>=!&|^]=|\\S");

  /** The binary operators, from those that bind least. */
  private static final List<String> LEVELS =
      List.of("||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %");

  private final Deque<String> tokens = new ArrayDeque<>();
  private final Dice dice;
  private String counters;

  /** The text stands within loops over {@code counters}, of which the first is the innermost. */
  SketchParser(String text, String counters, Dice dice) {
    TOKEN.matcher(text).results().forEach(match -> tokens.add(match.group()));
    tokens.add("}");
    this.counters = counters;
    this.dice = dice;
  }

  Node block() {
    List<Node> statements = new ArrayList<>();
    while (!accept("}")) {
      statements.add(statement());
    }
    return new Node(Kind.BLOCK, "", statements);
  }

  Node statement() {
    String word = tokens.pop();
    return switch (word) {
      case "{" -> block();
      case "for" -> loop(Kind.UP);
      case "down" -> loop(Kind.DOWN);
      case "if" -> branch();
      case "switch" -> new Node(Kind.SWITCH, "", operand(), body(), body(), body());
      case "T", "int" -> {
        String name = tokens.pop();
        expect("=");
        yield ended(new Node(Kind.DECLARATION, name, expression()));
      }
      case "local" -> ended(new Node(Kind.DECLARATION, tokens.pop()));
      case "swap" -> ended(new Node(Kind.SWAP, "", arguments()));
      case "break", "continue", "return" -> ended(new Node(Kind.JUMP, word));
      default -> {
        tokens.push(word);
        yield ended(expression());
      }
    };
  }

  private Node body() {
    Node statement = statement();
    return statement.kind == Kind.BLOCK ? statement : new Node(Kind.BLOCK, "", statement);
  }

  private Node branch() {
    Node branch = new Node(Kind.IF, "", operand(), body());
    if (accept("else")) {
      branch.parts.add(body());
    }
    return branch;
  }

  private Node loop(Kind direction) {
    String name = tokens.pop();
    for (int k = 0; name.equals("@") || counters.contains(name); k++) {
      name = Variables.COUNTERS.substring(k, k + 1);
    }
    Node loop = new Node(direction, name, arguments());
    if (loop.parts.size() == 2) {
      loop.parts.add(new Node(Kind.NUMBER, "1"));
    }
    counters = name + counters;
    loop.parts.add(body());
    counters = counters.substring(1);
    return loop;
  }

  Node expression() {
    Node left = binary(0);
    if (accept("?")) {
      Node chosen = expression();
      expect(":");
      return new Node(Kind.CHOICE, "", left, chosen, expression());
    }
    return tokens.element().endsWith("=")
        ? new Node(Kind.ASSIGNMENT, tokens.pop(), left, expression())
        : left;
  }

  private Node binary(int level) {
    if (level == LEVELS.size()) {
      return unary();
    }
    Node left = binary(level + 1);
    while ((" " + LEVELS.get(level) + " ").contains(" " + tokens.element() + " ")) {
      left = new Node(Kind.BINARY, tokens.pop(), left, binary(level + 1));
    }
    return left;
  }

  private Node unary() {
    String next = tokens.element();
    if (next.equals("-") || next.equals("!") || (next.startsWith("(") && next.endsWith(")"))) {
      return new Node(Kind.PREFIX, tokens.pop(), unary());
    }
    Node operand = operand();
    boolean steps = tokens.element().equals("++") || tokens.element().equals("--");
    return steps ? new Node(Kind.POSTFIX, tokens.pop(), operand) : operand;
  }

  private Node operand() {
    String word = tokens.pop();
    if (word.equals("(")) {
      Node inner = expression();
      expect(")");
      return inner;
    } else if (word.startsWith("@")) {
      return counter(word.charAt(1) - '0');
    } else if (Character.isDigit(word.charAt(0))) {
      return new Node(Kind.NUMBER, word);
    } else if (word.length() > 1) {
      return new Node(Kind.CALL, word, arguments());
    }
    Node variable = new Node(Kind.VARIABLE, word);
    while (accept("[")) {
      variable.parts.add(expression());
      expect("]");
    }
    return variable;
  }

  private Node counter(int level) {
    if (counters.isEmpty()) {
      return new Node(Kind.NUMBER, "1");
    }
    int at = level == 0 ? dice.below(counters.length()) : Math.min(level, counters.length()) - 1;
    return new Node(Kind.VARIABLE, counters.substring(at, at + 1));
  }

  private List<Node> arguments() {
    List<Node> arguments = new ArrayList<>();
    expect("(");
    do {
      arguments.add(expression());
    } while (accept(","));
    expect(")");
    return arguments;
  }

  private Node ended(Node statement) {
    expect(";");
    return statement;
  }

  private boolean accept(String token) {
    return token.equals(tokens.peek()) && tokens.remove(token);
  }

  private void expect(String token) {
    if (!accept(token)) {
      throw new IllegalStateException("a sketch lacks " + token + " before " + tokens);
    }
  }
}
