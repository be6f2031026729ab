package dev.polyhedra.core.loops;

import dev.polyhedra.core.LoopOperator;
import dev.polyhedra.core.schedule.Execution;
import java.math.BigInteger;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/**
 * Prints generated loops: as C-like text for people and for tests, or as C in the manner of isl.
 */
public final class LoopPrinter {
  // How tightly an expression binds.
  private static final int CONJUNCTION = 1;
  private static final int COMPARISON = 2;
  private static final int SUM = 3;
  private static final int PRODUCT = 4;
  private static final int PRIMARY = 5;

  private final StringBuilder text = new StringBuilder();
  private final boolean isC;
  private final UnaryOperator<String> functions;

  private LoopPrinter(boolean isC, UnaryOperator<String> functions) {
    this.isC = isC;
    this.functions = functions;
  }

  /**
   * Returns one C statement. Its counters are of type {@code int}, each instance is a call, and it
   * needs {@code floord}, {@code min} and {@code max}.
   *
   * @param functions gives the name to call for a statement
   */
  public static String toC(LoopNode node, UnaryOperator<String> functions) {
    LoopPrinter printer = new LoopPrinter(true, functions);
    if (node instanceof LoopNode.Block) {
      printer.braced("", node, "");
    } else {
      printer.node(node, "");
    }
    return printer.text.toString();
  }

  static String print(LoopNode node) {
    LoopPrinter printer = new LoopPrinter(false, UnaryOperator.identity());
    printer.node(node, "");
    return printer.text.toString();
  }

  static String print(Expr expression) {
    return new LoopPrinter(false, UnaryOperator.identity()).operand(expression, CONJUNCTION);
  }

  private String value(Expr expression) {
    return operand(expression, CONJUNCTION);
  }

  private String operand(Expr expression, int leastLevel) {
    if (expression instanceof Expr.Negation negation) {
      return "-" + operand(negation.operand(), PRIMARY);
    }
    if (!(expression instanceof Expr.Binary binary)) {
      return expression.toString();
    }
    Expr left = binary.left();
    Expr right = binary.right();
    if (isC && binary.operator() == LoopOperator.MODULO) {
      Expr quotient = new Expr.Binary(LoopOperator.FLOOR_DIVIDE, left, right);
      Expr multiple = new Expr.Binary(LoopOperator.MULTIPLY, right, quotient);
      return operand(new Expr.Binary(LoopOperator.SUBTRACT, left, multiple), leastLevel);
    }

    int level = level(binary.operator());
    String symbol = symbol(binary.operator());
    if (level == PRIMARY) {
      return symbol + "(" + value(left) + ", " + value(right) + ")";
    }
    String bare = operand(left, level) + " " + symbol + " " + operand(right, level + 1);
    return level < leastLevel ? "(" + bare + ")" : bare;
  }

  private static int level(LoopOperator operator) {
    return switch (operator) {
      case AND -> CONJUNCTION;
      case EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> COMPARISON;
      case ADD, SUBTRACT -> SUM;
      case MULTIPLY, DIVIDE, REMAINDER -> PRODUCT;
      case FLOOR_DIVIDE, MODULO, MIN, MAX -> PRIMARY;
    };
  }

  private static String symbol(LoopOperator operator) {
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
      if (isC) {
        braced("", let, indent);
      } else {
        nested("let (" + let.name() + " = " + value(let.value()) + ")", let.body(), indent);
      }
    } else if (node instanceof LoopNode.Mark mark) {
      if (isC) {
        text.append(indent).append("// ").append(comment(mark.label())).append('\n');
        node(mark.body(), indent);
      } else {
        nested("mark (" + mark.label() + ")", mark.body(), indent);
      }
    } else if (node instanceof LoopNode.Instance instance) {
      String function = functions.apply(instance.statement());
      StringJoiner call = new StringJoiner(", ", function + "(", ");\n");
      for (Expr argument : instance.arguments()) {
        call.add(value(argument));
      }
      text.append(indent).append(call);
    }
  }

  /** Replaces what could end a comment, or continue it on the next line as ??/ does. */
  private static String comment(String label) {
    return label.replaceAll("[\\p{Cntrl}\\\\]|\\?(?=\\?/)", " ");
  }

  private void branch(String keyword, LoopNode.If branch, String indent) {
    String header = keyword + " (" + value(branch.condition()) + ")";
    LoopNode otherwise = branch.otherwise();
    if (isC && (otherwise != null || !keyword.equals("if"))) {
      braced(header + " ", branch.then(), indent); // or an inner if might take the else
    } else {
      nested(header, branch.then(), indent);
    }
    if (otherwise instanceof LoopNode.If next) {
      branch("else if", next, indent);
    } else if (otherwise != null && isC) {
      braced("else ", otherwise, indent);
    } else if (otherwise != null) {
      nested("else", otherwise, indent);
    }
  }

  private void nested(String header, LoopNode body, String indent) {
    boolean takesLines =
        body instanceof LoopNode.Let
            || body instanceof LoopNode.Mark
            || (body instanceof LoopNode.If branch && branch.otherwise() != null);
    if (body instanceof LoopNode.Block || (isC && takesLines)) {
      braced(header + " ", body, indent);
    } else {
      text.append(indent).append(header).append('\n');
      node(body, indent + "  ");
    }
  }

  private void braced(String header, LoopNode body, String indent) {
    text.append(indent).append(header).append("{\n");
    while (isC && body instanceof LoopNode.Let let) {
      text.append(indent).append("  int ").append(let.name());
      text.append(" = ").append(value(let.value())).append(";\n");
      body = let.body();
    }
    node(body, indent + "  ");
    text.append(indent).append("}\n");
  }

  private String header(LoopNode.For loop) {
    String name = loop.counter();
    String start = (isC ? "int " : "") + name + " = " + value(loop.lower());
    String test = loop.upper() instanceof Expr.Infinity ? "1" : name + " <= " + value(loop.upper());
    boolean counts = !isC && loop.step().value().equals(BigInteger.ONE);
    String step = name + (counts ? "++" : " += " + loop.step());
    String header = "for (" + start + "; " + test + "; " + step + ")";
    return isC || loop.execution() == Execution.SERIAL
        ? header
        : loop.execution().name().toLowerCase(Locale.ROOT) + " " + header;
  }
}
