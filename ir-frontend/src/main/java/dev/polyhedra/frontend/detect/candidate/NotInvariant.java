package dev.polyhedra.frontend.detect.candidate;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.scop.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads that were taken for invariants cannot be made before the SCoP, and must count as data. */
public final class NotInvariant extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<Expr.Load> sources;
  private final transient @Nullable Refusal refusal;

  /** {@code refusal} is the one to give if the SCoP cannot do without them, if any. */
  public NotInvariant(List<Expr.Load> sources, @Nullable Refusal refusal) {
    super(null, null, false, false);
    this.sources = sources;
    this.refusal = refusal;
  }

  public List<Expr.Load> sources() {
    return sources;
  }

  public @Nullable Refusal refusal() {
    return refusal;
  }
}
