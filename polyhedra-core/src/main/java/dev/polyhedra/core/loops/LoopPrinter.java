package dev.polyhedra.core.loops;

import dev.polyhedra.core.schedule.Execution;
import java.math.BigInteger;
import java.util.Locale;
import java.util.StringJoiner;

/** Prints generated loops as C-like text, for people and for tests. */
final class LoopPrinter {
  // How tightly an expression binds.
  private static final int CONJUNCTION = 1;
  private static final int COMPARISON = 2;
  private static final int SUM = 3;
  private static final int PRODUCT = 4;
  private static final int PRIMARY = 5;

  private final StringBuilder text = new StringBuilder();

  private LoopPrinter() {}

  static String print(LoopNode node) {
    LoopPrinter printer = new LoopPrinter();
    printer.node(node, "");
    return printer.text.toString();
  }

  static String print(Expr expression) {
    if (expression instanceof Expr.Negation negation) {
      return "-" + operand(negation.operand(), PRIMARY);
    }
    if (!(expression instanceof Expr.Binary binary)) {
      return expression.toString();
    }
    int level = level(binary.operator());
    String symbol = symbol(binary.operator());
    if (level == PRIMARY) {
      return symbol + "(" + binary.left() + ", " + binary.right() + ")";
    }
    return operand(binary.left(), level) + " " + symbol + " " + operand(binary.right(), level + 1);
  }

  private static String operand(Expr expression, int leastLevel) {
    boolean isLoose = expression instanceof Expr.Binary b && level(b.operator()) < leastLevel;
    return isLoose ? "(" + expression + ")" : expression.toString();
  }

  private static int level(Expr.Operator operator) {
    return switch (operator) {
      case AND -> CONJUNCTION;
      case EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> COMPARISON;
      case ADD, SUBTRACT -> SUM;
      case MULTIPLY, DIVIDE, REMAINDER -> PRODUCT;
      case FLOOR_DIVIDE, MODULO, MIN, MAX -> PRIMARY;
    };
  }

  private static String symbol(Expr.Operator operator) {
    return switch (operator) {
      case ADD -> "+";
      case SUBTRACT -> "-";
      case MULTIPLY -> "*";
      case FLOOR_DIVIDE -> "floord";
      case DIVIDE -> "/";
      case MODULO -> "mod";
      case REMAINDER -> "%";
      case MIN -> "min";
      case MAX -> "max";
      case EQUAL -> "==";
      case LESS -> "<";
      case LESS_OR_EQUAL -> "<=";
      case GREATER -> ">";
      case GREATER_OR_EQUAL -> ">=";
      case AND -> "&&";
    };
  }

  private void node(LoopNode node, String indent) {
    if (node instanceof LoopNode.For loop) {
      nested(header(loop), loop.body(), indent);
    } else if (node instanceof LoopNode.If branch) {
      branch("if", branch, indent);
    } else if (node instanceof LoopNode.Block block) {
      for (LoopNode child : block.children()) {
        node(child, indent);
      }
    } else if (node instanceof LoopNode.Let let) {
      nested("let (" + let.name() + " = " + let.value() + ")", let.body(), indent);
    } else if (node instanceof LoopNode.Mark mark) {
      nested("mark (" + mark.label() + ")", mark.body(), indent);
    } else if (node instanceof LoopNode.Instance instance) {
      StringJoiner call = new StringJoiner(", ", instance.statement() + "(", ");\n");
      for (Expr argument : instance.arguments()) {
        call.add(argument.toString());
      }
      text.append(indent).append(call);
    }
  }

  private void branch(String keyword, LoopNode.If branch, String indent) {
    nested(keyword + " (" + branch.condition() + ")", branch.then(), indent);
    LoopNode otherwise = branch.otherwise();
    if (otherwise instanceof LoopNode.If next) {
      branch("else if", next, indent);
    } else if (otherwise != null) {
      nested("else", otherwise, indent);
    }
  }

  private void nested(String header, LoopNode body, String indent) {
    boolean hasBraces = body instanceof LoopNode.Block;
    text.append(indent).append(header).append(hasBraces ? " {\n" : "\n");
    node(body, indent + "  ");
    if (hasBraces) {
      text.append(indent).append("}\n");
    }
  }

  private static String header(LoopNode.For loop) {
    String name = loop.counter();
    String step = loop.step().value().equals(BigInteger.ONE) ? "++" : " += " + loop.step();
    String header =
        "for ("
            + name
            + " = "
            + loop.lower()
            + "; "
            + name
            + " <= "
            + loop.upper()
            + "; "
            + name
            + step
            + ")";
    return loop.execution() == Execution.SERIAL
        ? header
        : loop.execution().name().toLowerCase(Locale.ROOT) + " " + header;
  }
}
