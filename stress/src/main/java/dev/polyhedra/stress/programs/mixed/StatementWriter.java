package dev.polyhedra.stress.programs.mixed;

import dev.polyhedra.stress.programs.mixed.ExpressionWriter.Code;
import dev.polyhedra.stress.programs.mixed.Node.Kind;
import dev.polyhedra.stress.programs.mixed.Variables.Scalar;
import dev.polyhedra.stress.run.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes the statements of a sketch as lines of C, each in one of the ways that people use. */
final class StatementWriter {
  private final Variables variables;
  private final ExpressionWriter expressions;
  private final Dice dice;

  /** Once in so many times, a loop takes an unusual form. */
  private final int habit;

  private List<String> lines = new ArrayList<>();
  private String indent = "  ";
  private String counters = "";
  private boolean isOutlined;
  private int names;

  private StatementWriter(Variables variables, Dice dice) {
    this.variables = variables;
    this.expressions = new ExpressionWriter(variables, dice);
    this.dice = dice;
    this.habit = dice.pick(2, 5, 100);
  }

  static List<String> write(Node sketch, Variables variables, Dice dice) {
    StatementWriter writer = new StatementWriter(variables, dice);
    sketch.parts.forEach(writer::statement);
    return writer.lines;
  }

  private void line(String text) {
    lines.add(indent + text);
  }

  private void block(String start, Node body, String end) {
    line(start);
    indent += "  ";
    body.parts.forEach(this::statement);
    indent = indent.substring(2);
    line(end);
  }

  private String text(Node expression) {
    return expressions.write(expression).text();
  }

  private void statement(Node node) {
    switch (node.kind) {
      case BLOCK -> block("{", node, "}");
      case UP, DOWN -> loop(node);
      case IF -> {
        block("if (" + text(node.part(0)) + ") {", node.part(1), "}");
        node.parts.stream().skip(2).forEach(other -> block("else {", other, "}"));
      }
      case SWITCH -> {
        line("switch (" + text(node.part(0)) + ") {");
        block("case 0: {", node.part(1), "}");
        block("case 1: {", node.part(2), "} break;");
        block("default: {", node.part(3), "}");
        line("}");
      }
      case DECLARATION -> line(declaration(node));
      case SWAP -> {
        String old = variables.storage(node.part(0).letter()).declarator("old", "");
        line(
            "{ %s = %s; %2$s = %s; %3$s = old; }"
                .formatted(old, node.part(0).text, node.part(1).text));
      }
      case JUMP -> line(node.text + ";");
      default -> line(text(node) + ";");
    }
  }

  private String declaration(Node node) {
    if (node.parts.isEmpty()) {
      return variables.storage(node.letter()).declarator(node.text, "") + ";";
    }
    String type = variables.scalar(node.letter()).type().spelling;
    return type + " " + node.text + " = " + text(node.part(0)) + ";";
  }

  private void loop(Node loop) {
    if (!isOutlined && dice.oneIn(3 * habit) && canOutline(loop)) {
      outline(loop);
      return;
    }
    Scalar counter = variables.scalar(loop.letter());
    boolean isRising = loop.kind == Kind.UP && loop.part(2).text.equals("1");
    if (isRising && dice.oneIn(2) && isLibraryCall(loop)) {
      return;
    }
    String type = counter.isOutside() && !isOutlined ? "" : counter.type().spelling + " ";
    Optional<String> pointer = isRising && dice.oneIn(2 * habit) ? pointer(loop) : Optional.empty();
    boolean continues = loop.all().anyMatch(node -> node.is(Kind.JUMP, "continue"));
    List<String> forms = LoopForms.of(loop, counter.type(), continues || pointer.isPresent());
    String[] form =
        (dice.oneIn(habit) ? dice.pick(forms) : forms.get(0))
            .replace("TYPE ", type)
            .replace("@", loop.text)
            .replace("LOW", bound(loop, 0, counter))
            .replace("END", bound(loop, 1, counter))
            .replace("STEP", expressions.write(loop.part(2)).signed().text())
            .replace(") { BODY", pointer.map(name -> ", " + name + "++").orElse("") + ") { BODY")
            .split(" BODY ", 2);
    counters += loop.text;
    block(form[0], loop.part(3), form[1]);
    counters = counters.substring(0, counters.length() - 1);
  }

  private String bound(Node loop, int which, Scalar counter) {
    Code code = expressions.write(loop.part(which));
    boolean isSafe = loop.kind == Kind.UP && loop.part(0).least >= 0 && loop.part(1).least > 0;
    if (!counter.origin().isEmpty()) {
      return "(" + counter.origin() + " + " + code.signed().text() + ")";
    }
    return (isSafe || counter.type().wraps() ? code : code.signed()).text();
  }

  /** Declares a pointer for one of the accesses that move along with a loop, if there is one. */
  private Optional<String> pointer(Node loop) {
    Optional<Node> walking =
        loop.part(3)
            .all(Kind.VARIABLE)
            .filter(access -> walks(access, loop) && !expressions.pointers.containsKey(access))
            .filter(access -> dice.oneIn(2))
            .findFirst();
    return walking.map(
        access -> {
          String name = "ptr" + names++;
          Type type = variables.storage(access.letter()).type;
          line(type.spelling + " *" + name + " = " + firstAddress(access, loop) + ";");
          expressions.pointers.put(access, name);
          return name;
        });
  }

  private boolean walks(Node access, Node loop) {
    int last = access.parts.size() - 1;
    return access.kind == Kind.VARIABLE
        && last >= 0
        && access.letter() != 'L'
        && access.part(last).is(Kind.VARIABLE, loop.text)
        && variables.storage(access.letter()).layout.hasDenseRows()
        && loop.all(Kind.SWAP).findAny().isEmpty()
        && access.parts.subList(0, last).stream()
            .flatMap(subscript -> subscript.all(Kind.VARIABLE))
            .allMatch(name -> counters.contains(name.text));
  }

  private String firstAddress(Node access, Node loop) {
    Node first = new Node(Kind.VARIABLE, access.text, access.parts);
    first.parts.set(first.parts.size() - 1, loop.part(0));
    return "&" + text(first);
  }

  /** Writes a loop that clears or copies a row as a call, and returns whether it is such a loop. */
  private boolean isLibraryCall(Node loop) {
    Node only = loop.part(3).part(0);
    if (loop.part(3).parts.size() > 1
        || !only.is(Kind.ASSIGNMENT, "=")
        || !walks(only.part(0), loop)) {
      return false;
    }
    Node to = only.part(0);
    Node from = only.part(1);
    Type type = variables.storage(to.letter()).type;
    boolean copies = walks(from, loop) && variables.storage(from.letter()).type == type;
    if (!copies && !from.is(Kind.NUMBER, "0")) {
      return false;
    }
    String low = expressions.write(loop.part(0)).signed().text();
    String end = expressions.write(loop.part(1)).signed().text();
    line(
        "if (%s < %s) %s(%s, %s, (%2$s - %1$s) * sizeof(%s));"
            .formatted(
                low,
                end,
                copies ? "memcpy" : "memset",
                firstAddress(to, loop),
                copies ? firstAddress(from, loop) : "0",
                type.spelling));
    return true;
  }

  /** Whether a loop needs nothing of its function but parameters and counters. */
  private boolean canOutline(Node loop) {
    return loop.all().noneMatch(node -> node.is(Kind.JUMP, "return") || node.kind == Kind.SWAP)
        && loop.all(Kind.VARIABLE)
            .allMatch(use -> !expressions.pointers.containsKey(use) && !isLocal(use, loop));
  }

  private boolean isLocal(Node use, Node loop) {
    if (Variables.isStored(use.letter())) {
      return variables.storage(use.letter()).layout == Layout.LOCAL;
    }
    return "cgwxyz".contains(use.text)
        && loop.part(3).parts.stream().noneMatch(node -> node.is(Kind.DECLARATION, use.text));
  }

  private void outline(Node loop) {
    List<String> caller = lines;
    String callersIndent = indent;
    lines = new ArrayList<>();
    indent = "  ";
    isOutlined = true;
    loop(loop);
    String body = String.join("\n", lines);
    lines = caller;
    indent = callersIndent;
    isOutlined = false;

    Map<String, String> parameters = variables.signature.parametersOf(body);
    for (int k = 0; k < counters.length(); k++) {
      char counter = counters.charAt(k);
      parameters.put("" + counter, variables.scalar(counter).type().spelling + " " + counter);
    }
    String name = "kernel_part" + names++;
    variables.signature.globals.add(
        "%svoid %s(%s) {\n%s\n}"
            .formatted(
                dice.pick("static ", "static inline ", ""),
                name,
                String.join(", ", parameters.values()),
                body));
    line(name + "(" + String.join(", ", parameters.keySet()) + ");");
  }
}
