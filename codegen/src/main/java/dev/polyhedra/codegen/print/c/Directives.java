package dev.polyhedra.codegen.print.c;

import dev.polyhedra.codegen.runtime.library.Library;
import dev.polyhedra.frontend.ir.IrFunction;
import java.util.List;

/** Threads by OpenMP directives. Without {@code -fopenmp}, the same text runs on one thread. */
final class Directives implements Threading {
  private final String prefix;

  Directives(String prefix) {
    this.prefix = prefix;
  }

  @Override
  public Library.Part support() {
    return Library.Part.DIRECTIVES;
  }

  @Override
  public List<String> teamParameters() {
    return List.of();
  }

  @Override
  public boolean needsSpare() {
    return false;
  }

  @Override
  public void afterTeam(IrFunction team, Lines out) {}

  @Override
  public void fork(String team, List<String> arguments, String estimates, Lines out) {
    String fork = prefix + "fork";
    String both = "(&" + fork + ", &" + prefix + "stint);";
    String call = team + "(" + String.join(", ", arguments) + ");";
    out.open("");
    out.add("struct " + fork + " " + fork + ";");
    // Within a region of the user's, a team of one keeps the loops' directives from binding to it.
    out.open(
        "if ("
            + prefix
            + "begin_fork(&"
            + fork
            + ", "
            + estimates
            + ") || "
            + prefix
            + "nesting())");
    out.addVerbatim("#pragma omp parallel num_threads(" + fork + ".team)");
    out.open("");
    out.add("struct " + prefix + "stint " + prefix + "stint;");
    out.add(prefix + "arrive" + both);
    out.add(call);
    out.add(prefix + "depart" + both);
    out.close();
    out.add(prefix + "end_fork(&" + fork + ");");
    out.outdent();
    out.open("} else");
    out.add(call);
    out.close();
    out.close();
  }

  @Override
  public String loopHeader(SharedLoop loop, Lines out) {
    String schedule =
        switch (loop.mode()) {
          case THREADS_CYCLIC -> "static, 1";
          case THREADS_DYNAMIC -> "dynamic";
          default -> "static";
        };
    String simd = loop.innermost() ? " simd" : "";
    String nowait = loop.waits() ? "" : " nowait";
    out.addVerbatim("#pragma omp for" + simd + " schedule(" + schedule + ")" + nowait);
    String start = loop.counter() + " = " + loop.lower();
    return Threading.header(start, loop.counter(), loop.limit(), Long.toString(loop.step()));
  }

  @Override
  public String singleHeader(Lines out) {
    out.addVerbatim("#pragma omp single");
    return "";
  }

  @Override
  public void barrier(Lines out) {} // both constructs end in one

  @Override
  public void lateBarrier(Lines out) {
    out.addVerbatim("#pragma omp barrier");
  }
}
