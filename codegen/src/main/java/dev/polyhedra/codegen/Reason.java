package dev.polyhedra.codegen;

import dev.polyhedra.codegen.pipeline.file.Quotations;
import dev.polyhedra.codegen.plan.Cause;

/** Why a nest, or a part of it, stays as it was written. Immutable. */
public final class Reason {
  /** The code of a reason that is Polyhedra's own fault, and so deserves a warning. */
  public static final String INTERNAL_ERROR = "internal-error";

  /** The code of a nest that is modelled, but is not expected to run faster. */
  public static final String NO_GAIN = "no-gain";

  private final Cause cause;
  private final int column;
  private final String excerpt;

  Reason(Cause cause, Quotations source) {
    this.cause = cause;
    this.column = source.column(cause.position());
    this.excerpt = source.excerpt(cause.position());
  }

  /** Returns a stable name for the kind of reason, such as {@code no-gain}. More may be added. */
  public String code() {
    return cause.code();
  }

  /** Returns the file that holds the culprit. */
  public String file() {
    return cause.position().file();
  }

  /** Returns the culprit's line, from 1. */
  public int line() {
    return cause.position().line();
  }

  /** Returns the culprit's column, from 1. Only {@link Optimiser#explain} makes it exact. */
  public int column() {
    return column;
  }

  /** Returns what stands in the way. */
  public String message() {
    return cause.message();
  }

  /** Returns what the user can change, or an empty string. */
  public String remedy() {
    return cause.remedy();
  }

  /**
   * Returns two lines: the culprit's, and one with a caret below it. Only {@link Optimiser#explain}
   * looks them up; else this is an empty string.
   */
  public String excerpt() {
    return excerpt;
  }

  /** Returns {@code file:line:column: message; remedy}. */
  @Override
  public String toString() {
    return file()
        + ":"
        + line()
        + ":"
        + column
        + ": "
        + message()
        + (remedy().isEmpty() ? "" : "; " + remedy());
  }
}
