package dev.polyhedra.stress.programs.mixed;

import dev.polyhedra.stress.programs.mixed.Node.Kind;
import dev.polyhedra.stress.run.Dice;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes the expressions of a sketch as C, so that each index has the value of its rehearsal. */
final class ExpressionWriter {
  /** Text that needs no further parentheses, and whether arithmetic on it is unsigned. */
  record Code(String text, boolean wraps) {
    Code signed() {
      return wraps ? new Code("(long) " + text, false) : this;
    }
  }

  /** The accesses that go through a moving pointer. */
  final Map<Node, String> pointers = new HashMap<>();

  private final Variables variables;
  private final Dice dice;

  ExpressionWriter(Variables variables, Dice dice) {
    this.variables = variables;
    this.dice = dice;
  }

  Code write(Node node) {
    if (pointers.containsKey(node)) {
      return new Code("(*" + pointers.get(node) + ")", false);
    }
    boolean isNegative = node.least < 0 || node.parts.stream().anyMatch(part -> part.least < 0);
    List<Code> parts =
        node.parts.stream()
            .map(
                part -> isNegative && isPlainIndex(node, part) ? write(part).signed() : write(part))
            .toList();
    List<String> texts = parts.stream().map(Code::text).toList();
    boolean wraps = parts.stream().anyMatch(Code::wraps);
    return switch (node.kind) {
      case NUMBER -> new Code(node.text, false);
      case VARIABLE -> variable(node, texts);
      case CALL -> new Code(function(node, wraps) + "(" + String.join(", ", texts) + ")", wraps);
      case PREFIX ->
          new Code("(" + node.text + texts.get(0) + ")", wraps || node.text.equals("(unsigned)"));
      case POSTFIX -> new Code(texts.get(0) + node.text, wraps);
      case BINARY -> new Code("(" + String.join(" " + node.text + " ", texts) + ")", wraps);
      case ASSIGNMENT -> new Code(String.join(" " + node.text + " ", texts), wraps);
      case CHOICE -> new Code("(%s ? %s : %s)".formatted(texts.toArray()), wraps);
      default -> throw new IllegalArgumentException(node.kind + " is no expression");
    };
  }

  private static boolean isPlainIndex(Node parent, Node part) {
    return part.isIndex() && parent.kind != Kind.ASSIGNMENT && parent.kind != Kind.POSTFIX;
  }

  private Code variable(Node node, List<String> subscripts) {
    if (Variables.isStored(node.letter())) {
      return new Code(variables.storage(node.letter()).element(node.text, subscripts), false);
    }
    Variables.Scalar scalar = variables.scalar(node.letter());
    return new Code(scalar.spelling(), scalar.type().wraps());
  }

  private String function(Node call, boolean wraps) {
    return switch (call.text) {
      case "MIN", "MAX" -> call.text + dice.pick("", "", "_ONCE", call.isIndex() ? "_CALL" : "");
      case "abs" -> wraps ? "labs" : "abs";
      case "clamp" -> "clamp_" + variables.data;
      default -> call.text;
    };
  }
}
