package dev.polyhedra.testkit;

import dev.polyhedra.testkit.Model.Statement;
import dev.polyhedra.testkit.Node.Guard;
import dev.polyhedra.testkit.Node.Loop;
import dev.polyhedra.testkit.Node.Reference;
import java.util.Iterator;
import java.util.List;

/** Prints a generated program as a C function. */
final class CText {
  private final StringBuilder text = new StringBuilder();
  private final Iterator<Statement> statements;

  private CText(Model model) {
    this.statements = model.statements().iterator();
  }

  static String of(List<Node> roots, Model model, Layout layout) {
    CText printer = new CText(model);
    StringBuilder text = printer.text.append("void " + ProgramSample.NAME + "(int n");
    layout
        .extents()
        .forEach(
            (array, extents) ->
                text.append(", unsigned " + array + "[" + Samples.join(extents, "][") + "]"));
    text.append(") {\n");
    printer.block(roots, 1);
    return text.append("}\n").toString();
  }

  private void block(List<Node> nodes, int level) {
    String indent = "  ".repeat(level);
    for (Node node : nodes) {
      text.append(indent);
      if (node instanceof Loop loop) {
        boolean braces = loop.body().size() > 1;
        text.append(header(loop, Linear.NAMES.get(level))).append(braces ? " {\n" : "\n");
        block(loop.body(), level + 1);
        text.append(braces ? indent + "}\n" : "");
      } else {
        statement(statements.next());
      }
    }
  }

  private static String header(Loop loop, String counter) {
    String form =
        loop.down()
            ? "for (int %1$s = %4$s; %1$s >= %2$s; %1$s--)"
            : "for (int %1$s = %2$s; %1$s < %3$s; %1$s++)";
    return form.formatted(counter, loop.lower(), loop.upper(), loop.upper().plus(-1));
  }

  private void statement(Statement statement) {
    for (Guard guard : statement.assignment().guards()) {
      text.append(
          guard.even()
              ? "if (" + guard.sum().grouped() + " % 2 == 0) "
              : "if (" + guard.sum() + " >= 0) ");
    }
    text.append(statement.assignment().write()).append(" = ");
    List<Reference> reads = statement.assignment().reads();
    for (int r = 0; r < reads.size(); r++) {
      text.append(Statement.factor(r)).append('*').append(reads.get(r)).append(" + ");
    }
    text.append(statement.stamp()).append("; // ").append(statement.name()).append('\n');
  }
}
