package dev.polyhedra.codegen.runtime.profile;

import dev.polyhedra.codegen.plan.Cause;
import dev.polyhedra.frontend.ir.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A loop that gets probes, and what a profile says of it.
 *
 * @param lastLine the last line on which one of its statements starts
 * @param own its own standing
 * @param best the best of that and of the standings of the function's loops around it
 * @param tally of the values that are sampled before it, if any
 */
public record ProbedLoop(
    String function,
    Origin origin,
    int lastLine,
    Standing own,
    Standing best,
    List<Cause> causes,
    @Nullable Tally tally) {

  /** Returns whether a token of a C file is part of it. */
  public boolean holds(int token) {
    return origin.firstToken() <= token && token <= origin.lastToken();
  }
}
