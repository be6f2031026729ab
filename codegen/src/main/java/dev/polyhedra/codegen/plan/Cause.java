package dev.polyhedra.codegen.plan;

import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.scop.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Why some code stays as it was written.
 *
 * @param code the text of a {@link Code}, or of a code of the detector's
 * @param position that of the culprit
 * @param remedy what the user can change, or an empty string
 */
public record Cause(String code, Position position, String message, String remedy) {
  /** The code generator's own kinds of cause. Scripts and profiles rely on their texts. */
  public enum Code {
    NO_GAIN,
    REPEATS_CALLS,
    BUDGET,
    OVERFLOW,
    CANNOT_REWRITE,
    UNREADABLE,
    INTERNAL_ERROR,
    GPU_SERIAL,
    GPU_UNSUPPORTED,
    GPU_INEXACT_MATH,
    GPU_CONDITIONAL_READ;

    /** Returns a cause of this kind. */
    public Cause at(Position position, String message, String remedy) {
      return new Cause(toString(), position, message, remedy);
    }

    /** Returns the text, such as {@code no-gain}. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** Returns the detector's refusals as causes. */
  public static List<Cause> of(List<Refusal> refusals) {
    List<Cause> causes = new ArrayList<>();
    for (Refusal refusal : refusals) {
      String code = refusal.code().toString();
      causes.add(new Cause(code, refusal.position(), refusal.problem(), refusal.remedy()));
    }
    return causes;
  }

  /** Returns the cause of a nest that is expected to be no faster, and that force would change. */
  public static Cause unforced(Code kind, Position position, String message) {
    return kind.at(position, message, "--force transforms the nest all the same");
  }

  /** Returns a fault of Polyhedra's own. {@code when} completes "Polyhedra failed ...". */
  public static Cause fault(Position position, String when, Throwable failure) {
    String message = "Polyhedra failed " + when + ": " + failure;
    return Code.INTERNAL_ERROR.at(position, message, "please report this");
  }

  /** Returns whether it is of that kind. */
  public boolean is(Code kind) {
    return code.equals(kind.toString());
  }
}
