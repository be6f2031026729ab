package dev.polyhedra.codegen.print.c;

import dev.polyhedra.codegen.runtime.library.Library;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Threads by calls into {@code team.c}. They need no flag, so the user's own directives stay as
 * inert or as active as they were.
 */
final class RuntimeCalls implements Threading {
  private final String prefix;
  private final String worker;

  RuntimeCalls(String prefix) {
    this.prefix = prefix;
    this.worker = prefix + "self";
  }

  @Override
  public Library.Part support() {
    return Library.Part.TEAMS;
  }

  @Override
  public List<String> teamParameters() {
    return List.of("struct " + prefix + "worker *" + worker);
  }

  @Override
  public boolean needsSpare() {
    return true;
  }

  /** Prints a structure for the arguments, and a function that unpacks it. */
  @Override
  public void afterTeam(IrFunction team, Lines out) {
    List<String> arguments = new ArrayList<>(List.of(worker));
    out.addVerbatim("");
    out.open("struct " + team.name() + "_arguments");
    Identifiers fields = new Identifiers();
    for (Variable parameter : team.parameters()) {
      out.add(Spelling.declaration(parameter.type(), fields.of(parameter)) + ";");
      arguments.add("given->" + fields.of(parameter));
    }
    out.outdent();
    out.add("};");
    out.addVerbatim("");
    out.open("static void " + team.name() + "_start(" + teamParameters().get(0) + ", void *data)");
    out.add("const struct " + team.name() + "_arguments *given = data;");
    out.add(team.name() + "(" + String.join(", ", arguments) + ");");
    out.close();
  }

  @Override
  public void fork(String team, List<String> arguments, String estimates, Lines out) {
    String values = "{" + String.join(", ", arguments) + "}";
    out.open("");
    out.add("struct " + team + "_arguments " + prefix + "arguments = " + values + ";");
    out.add(prefix + "parallel(" + team + "_start, &" + prefix + "arguments, " + estimates + ");");
    out.close();
  }

  @Override
  public String loopHeader(SharedLoop loop, Lines out) {
    String counter = loop.counter();
    String step = Long.toString(loop.step());
    String how = loop.mode() == Stmt.For.Mode.THREADS_DYNAMIC ? "deal(" : "share(";
    out.add(prefix + how + String.join(", ", worker, loop.lower(), loop.upper(), step) + ");");
    out.add("while (" + prefix + "take(" + worker + ", &" + counter + ", &" + loop.spare() + "))");
    if (loop.innermost()) {
      out.add(prefix.toUpperCase(Locale.ROOT) + "VECTOR");
    }
    return Threading.header("", counter, "<= " + loop.spare(), step);
  }

  @Override
  public String singleHeader(Lines out) {
    out.add(prefix + "share(" + worker + ", 0, 0, 1);");
    return "while (" + prefix + "take_only(" + worker + "))";
  }

  @Override
  public void barrier(Lines out) {
    out.add(prefix + "barrier(" + worker + ");");
  }

  @Override
  public void lateBarrier(Lines out) {
    barrier(out);
  }
}
