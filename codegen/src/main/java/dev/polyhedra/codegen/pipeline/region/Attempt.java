package dev.polyhedra.codegen.pipeline.region;

import dev.polyhedra.codegen.lower.region.Region;
import dev.polyhedra.codegen.plan.Cause;
import dev.polyhedra.codegen.plan.Cause.Code;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of one SCoP.
 *
 * @param region its new code, or null if it stays as written
 * @param refusal why it stays, if it does
 * @param notOnGpu why it is not mapped to a GPU, if that was tried and failed
 * @param notes what was done, in short phrases for the user
 * @param fingerprint what a history knows it by, or an empty text
 */
public record Attempt(
    Scop scop,
    @Nullable Region region,
    @Nullable Cause refusal,
    @Nullable Cause notOnGpu,
    List<String> notes,
    String fingerprint,
    Details details) {
  /** Returns a failure that has come before all phases. */
  public static Attempt failed(Scop scop, Cause refusal) {
    return failed(scop, refusal, new Details(scop));
  }

  static Attempt failed(Scop scop, Cause refusal, Details details) {
    return new Attempt(scop, null, refusal, null, List.of(), "", details);
  }

  /** Returns this success with other code. */
  Attempt with(Region other) {
    return new Attempt(scop, other, refusal, notOnGpu, notes, fingerprint, details);
  }

  /** Returns a success with this code, which tries a GPU first. */
  Attempt onGpu(Region both, String note) {
    List<String> all = new ArrayList<>(notes);
    all.add(note);
    return new Attempt(scop, both, null, null, all, fingerprint, details);
  }

  Attempt notOnGpu(Cause cause) {
    return new Attempt(scop, region, refusal, cause, notes, fingerprint, details);
  }

  /** Returns the refusal, or nothing. */
  public List<Cause> causes() {
    return refusal == null ? List.of() : List.of(refusal);
  }

  /** Returns whether it stays as written for a cause of that kind. */
  public boolean isRefused(Code kind) {
    return refusal != null && refusal.is(kind);
  }

  /** Returns whether it stays as written for a cause that its separate nests may not share. */
  public boolean isTooLarge() {
    return region == null && loops().size() > 1 && !isRefused(Code.NO_GAIN);
  }

  /** Returns whether it has code for a GPU. */
  public boolean isOnGpu() {
    return region != null && region.offload() != null;
  }

  /** Returns the outermost loops of the SCoP. In a chain of calls alone, the first stands in. */
  public List<Stmt> loops() {
    List<Stmt> own = new ArrayList<>();
    for (Stmt statement : scop.replaced()) {
      if (!statement.origin().inlined()) {
        own.add(statement);
      }
    }
    return own.isEmpty() ? scop.replaced().subList(0, 1) : Nests.outermostLoops(own);
  }
}
