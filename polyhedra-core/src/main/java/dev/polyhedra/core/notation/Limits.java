package dev.polyhedra.core.notation;

import dev.polyhedra.core.NotationException;

/** What a text may hold. Together these bound the stack and the memory that reading it takes. */
public final class Limits {
  /** Of a text or a task file. */
  static final int CHARACTERS = 4_000_000;

  /** Of brackets, quantifiers, prefix operators and calls. */
  static final int DEPTH = 200;

  /** The parameters and dimensions of a piece; and as many floors and quantified variables. */
  static final int VARIABLES = 1000;

  /** Of a piecewise element of a tuple. */
  static final int CASES = 1000;

  /**
   * Of a function or a polynomial. Each is compared with all others, as overlapping ones add up.
   */
  static final int PIECES = 5000;

  /** Of a number that is written. Computed ones have no limit. */
  static final int BITS = 1 << 16;

  /** Of an expression, with its remainders, minima and maxima written out. */
  static final int TERMS = 100_000;

  /** Of a polynomial. */
  static final int DEGREE = 1000;

  /** In the matrices of all pieces of a text, and of their parts. */
  static final long COEFFICIENTS = 20_000_000;

  /** What a row counts for besides its coefficients. */
  static final int ROW = 8;

  private Limits() {}

  /** Refuses a text that is too long. */
  public static void checkLength(String text) {
    if (text.length() > CHARACTERS) {
      throw new NotationException("the text has more than " + CHARACTERS + " characters", 0);
    }
  }
}
