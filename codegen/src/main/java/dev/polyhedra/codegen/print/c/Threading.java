package dev.polyhedra.codegen.print.c;

import dev.polyhedra.codegen.runtime.library.Library;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Stmt;
import java.util.List;

/** One way to write in C what a team of threads does. */
interface Threading {
  /**
   * A loop that the team divides, with its parts as C.
   *
   * @param limit what the counter is compared by and with: {@code <= upper}, or the like of it
   * @param spare a variable of type {@code long} that may hold a bound
   * @param innermost whether the body is plain statements, without a loop or a call of a part
   * @param waits whether a barrier follows
   */
  record SharedLoop(
      Stmt.For.Mode mode,
      String counter,
      String lower,
      String upper,
      String limit,
      long step,
      String spare,
      boolean innermost,
      boolean waits) {}

  /** Returns the part of the run-time library that this way needs. */
  Library.Part support();

  /** Returns the parameters that a team's function takes before its own. */
  List<String> teamParameters();

  /** Returns whether a loop uses its spare variable. */
  boolean needsSpare();

  /** Prints what must follow the definition of a team's function. */
  void afterTeam(IrFunction team, Lines out);

  /** Prints a {@link Stmt.Fork}, whose {@code estimates} are its threads and cycles. */
  void fork(String team, List<String> arguments, String estimates, Lines out);

  /** Prints what comes before the body of a loop, and returns the loop's header. */
  String loopHeader(SharedLoop loop, Lines out);

  /** Prints what comes before the body of a {@link Stmt.Single}, and returns its header. */
  String singleHeader(Lines out);

  /** Prints what makes the team wait after a loop or a {@link Stmt.Single}. */
  void barrier(Lines out);

  /** Prints what makes the team wait after loops that did not. */
  void lateBarrier(Lines out);

  /** Returns the header of a loop that counts up, within a limit such as {@code < n}. */
  static String header(String start, String counter, String limit, String step) {
    String advance = step.equals("1") ? counter + "++" : counter + " += " + step;
    return "for (" + start + "; " + counter + " " + limit + "; " + advance + ")";
  }
}
