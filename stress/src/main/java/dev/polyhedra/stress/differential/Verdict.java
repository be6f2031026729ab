package dev.polyhedra.stress.differential;

import java.util.List;

/**
 * What came of one program.
 *
 * @param messages what the optimised program or its build said, with the trace
 * @param inputs after a failure, those that show it
 */
record Verdict(Kind kind, String messages, List<Integer> inputs) {
  enum Kind {
    AGREES,
    /** The program is no valid C, or has no meaning on any of its inputs. It does not count. */
    UNDEFINED,
    /** An internal error, a warning, or code that does not compile. */
    BAD_BUILD,
    WRONG_RESULT,
    /** A signal, a sanitizer's report, or a fault on the simulated GPU. */
    CRASH,
    HANG
  }

  boolean isFailure() {
    return kind != Kind.AGREES && kind != Kind.UNDEFINED;
  }
}
