package dev.polyhedra.codegen.print.c;

import dev.polyhedra.core.LoopOperator;
import dev.polyhedra.core.schedule.TileSize;
import dev.polyhedra.core.transform.LoopExpression;
import dev.polyhedra.core.transform.LoopTree;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Prints a loop tree as a C function that calls its statements by name. */
public final class LoopTreePrinter
    implements LoopTree.Visitor<String>, LoopExpression.Visitor<String> {
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  /** The definitions of the helpers that the code calls, by name. */
  private final Map<String, String> helpers = new TreeMap<>();

  private final Set<String> variables = new HashSet<>();
  private final String prefix;
  private boolean isInThreads;

  private LoopTreePrinter(String function) {
    this.prefix = function + "_";
  }

  /** Returns the function, after its helpers. */
  public static String print(String name, LoopTree loops) {
    LoopTreePrinter printer = new LoopTreePrinter(identifier(name));
    StringJoiner parameters = new StringJoiner(", ").setEmptyValue("void");
    loops.parameters().forEach(parameter -> parameters.add(printer.declare(parameter)));
    StringBuilder body = new StringBuilder();
    for (String size : loops.tileSizes()) {
      body.append(
          "%1$s = %1$s < 1 ? 1 : %1$s > %2$s ? %2$s : %1$s;\n"
              .formatted(size, TileSize.LARGEST_VALUE));
    }
    body.append(loops.accept(printer));
    String function = braces("void " + name + "(" + parameters + ")", body.toString());
    return String.join("", printer.helpers.values())
        + (printer.helpers.isEmpty() ? "" : "\n")
        + function;
  }

  private static String identifier(String name) {
    if (!IDENTIFIER.matcher(name).matches() || !new Identifiers().fresh(name).equals(name)) {
      throw new IllegalArgumentException("C cannot use the name " + name);
    }
    return name;
  }

  private String declare(String variable) {
    variables.add(variable);
    return "long " + identifier(variable);
  }

  private String braces(String header, LoopTree body) {
    return braces(header, body.accept(this));
  }

  private static String braces(String header, String body) {
    return header + " {\n" + body.indent(2) + "}\n";
  }

  @Override
  public String loop(
      String counter,
      LoopExpression first,
      LoopExpression last,
      long step,
      boolean parallel,
      LoopTree body) {
    String start = declare(counter) + " = " + first.accept(this);
    String test = counter + " <= " + last.accept(this);
    String next = step == 1 ? counter + "++" : counter + " += " + step;
    boolean wasInThreads = isInThreads;
    isInThreads |= parallel;
    String loop = braces("for (" + start + "; " + test + "; " + next + ")", body);
    isInThreads = wasInThreads;
    return parallel && !wasInThreads ? "#pragma omp parallel for\n" + loop : loop;
  }

  @Override
  public String branch(LoopExpression condition, LoopTree then, LoopTree otherwise) {
    String text = braces("if (" + condition.accept(this) + ")", then);
    return otherwise.isEmpty() ? text : text.stripTrailing() + braces(" else", otherwise);
  }

  @Override
  public String block(List<LoopTree> children) {
    StringBuilder text = new StringBuilder();
    children.forEach(child -> text.append(child.accept(this)));
    return text.toString();
  }

  @Override
  public String let(String name, LoopExpression value, LoopTree body) {
    String definition = "const " + declare(name) + " = " + value.accept(this) + ";\n";
    return "{\n" + (definition + body.accept(this)).indent(2) + "}\n";
  }

  @Override
  public String instance(String statement, List<LoopExpression> coordinates) {
    if (variables.contains(statement)) {
      throw new IllegalArgumentException(statement + " is both a statement and a variable");
    }
    StringJoiner call = new StringJoiner(", ", identifier(statement) + "(", ");\n");
    for (LoopExpression coordinate : coordinates) {
      call.add(operand(coordinate, "")); // in parentheses, for a careless macro
    }
    return call.toString();
  }

  @Override
  public String constant(BigInteger value) {
    if (value.abs().bitLength() >= Long.SIZE) {
      throw new IllegalArgumentException("the constant " + value + " does not fit in a long");
    }
    return value.toString();
  }

  @Override
  public String variable(String name) {
    return name;
  }

  @Override
  public String negation(LoopExpression operand) {
    return "-" + operand(operand, "");
  }

  @Override
  public String operation(LoopOperator operator, LoopExpression left, LoopExpression right) {
    return switch (operator) {
      case FLOOR_DIVIDE -> helper("floord", "a / b - (a % b < 0)", left, right);
      case MODULO -> helper("mod", "a % b + (a % b < 0 ? b : 0)", left, right);
      case MIN -> helper("min", "a < b ? a : b", left, right);
      case MAX -> helper("max", "a > b ? a : b", left, right);
      case ADD -> operand(left, "+-*") + " + " + operand(right, "*");
      case SUBTRACT -> operand(left, "+-*") + " - " + operand(right, "*");
      case MULTIPLY -> operand(left, "") + " * " + operand(right, "");
      case DIVIDE -> operand(left, "") + " / " + operand(right, "");
      case REMAINDER -> operand(left, "") + " % " + operand(right, "");
      case EQUAL -> comparison(left, " == ", right);
      case LESS -> comparison(left, " < ", right);
      case LESS_OR_EQUAL -> comparison(left, " <= ", right);
      case GREATER -> comparison(left, " > ", right);
      case GREATER_OR_EQUAL -> comparison(left, " >= ", right);
      case AND -> operand(left, "+-*/%<>=&") + " && " + operand(right, "+-*/%<>=&");
    };
  }

  private String comparison(LoopExpression left, String sign, LoopExpression right) {
    return operand(left, "+-*/%") + sign + operand(right, "+-*/%");
  }

  /** Returns an operand, in parentheses if it shows any operator but the given ones. */
  private String operand(LoopExpression expression, String tighter) {
    String text = expression.accept(this);
    int depth = 0;
    for (int k = 0; k < text.length(); k++) {
      char c = text.charAt(k);
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      if (depth == 0 && "+-*/%<>=&|".indexOf(c) >= 0 && tighter.indexOf(c) < 0) {
        return "(" + text + ")";
      }
    }
    return text;
  }

  private String helper(String name, String result, LoopExpression left, LoopExpression right) {
    String signature = "static inline long " + prefix + name + "(long a, long b)";
    helpers.put(name, signature + " { return " + result + "; }\n");
    return prefix + name + "(" + left.accept(this) + ", " + right.accept(this) + ")";
  }
}
