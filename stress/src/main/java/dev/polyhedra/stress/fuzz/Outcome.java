package dev.polyhedra.stress.fuzz;

import java.util.regex.Pattern;

/**
 * What became of a text.
 *
 * @param detail tells one error, refusal or fault from another
 */
record Outcome(Stage stage, String detail) {
  private static final Pattern PARTICULARS = Pattern.compile("'[^']*'|[%@!][\\w.]+|\\d+");

  /** How far a text got. */
  enum Stage {
    /** With a clear error. */
    REFUSED,
    READ,
    /** It has a SCoP, or its problem was solved. */
    MODELLED,
    /** New code was made for it. */
    REWRITTEN,
    FAULT
  }

  static Outcome fault(String detail) {
    return new Outcome(Stage.FAULT, detail);
  }

  /** Returns the fault of an exception, which is known by the place in Polyhedra that threw it. */
  static Outcome of(Throwable failure) {
    String where = "";
    for (StackTraceElement frame : failure.getStackTrace()) {
      if (where.isEmpty() && frame.getClassName().startsWith("dev.polyhedra")) {
        where = " in " + frame;
      }
    }
    return fault(failure.getClass().getName() + (failure instanceof Error ? "" : where));
  }

  /** Returns the outcome without the names and numbers in which two of one kind differ. */
  Outcome kind() {
    return new Outcome(stage, PARTICULARS.matcher(detail).replaceAll(""));
  }
}
