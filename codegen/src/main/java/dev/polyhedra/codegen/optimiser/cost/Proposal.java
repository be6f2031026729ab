package dev.polyhedra.codegen.optimiser.cost;

import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.Plan;
import dev.polyhedra.codegen.plan.SkewedBlocks;
import dev.polyhedra.codegen.plan.check.Equivalence;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.legality.Legality;
import dev.polyhedra.core.legality.LegalityException;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.List;
import java.util.Optional;

/** A plan, with the cycles that it and the original are expected to take at typical sizes. */
public final class Proposal {
  /** The share of the original's time above which a plan is not worth the risk. */
  private static final double WORTHWHILE = 0.85;

  /** A new buffer's pages are faulted in, and its contents go out to memory and back. */
  private static final double CYCLES_PER_BUFFERED_BYTE = 1;

  private final Plan plan;
  private final Variant variant;
  private final double after;

  /** Prices a plan for a variant. */
  public Proposal(Plan plan, Variant variant, Estimate estimate) {
    this(plan, variant, estimate.cycles(variant));
  }

  private Proposal(Plan plan, Variant variant, double after) {
    this.plan = plan;
    this.variant = variant;
    this.after = after;
  }

  /**
   * Confirms that the rewrites on the way to the plan keep the results, and that it respects the
   * dependences of what they have made. Its tile sizes are symbols, so that holds for all sizes.
   *
   * @throws IllegalStateException if a rewrite does not
   * @throws LegalityException if the plan does not
   */
  public void check() {
    for (Equivalence claim : variant.claims()) {
      Optional<String> fault = claim.fault();
      if (fault.isPresent()) {
        throw new IllegalStateException("after a rewrite, " + fault.get());
      }
    }
    Legality.check(plan.schedule(), variant.dependences(), variant.scop().context());
  }

  /** Returns how many times faster than the original the plan is expected to be. */
  public double gain() {
    return after > 0 ? variant.cyclesOfOriginal() / after : 1;
  }

  /** Returns this proposal with what the mark of some skewed blocks in its tree stands for. */
  public Proposal with(SkewedBlocks blocks) {
    return new Proposal(plan.with(blocks), variant, after);
  }

  /** Returns the plan. */
  public Plan plan() {
    return plan;
  }

  /** Returns whether the plan is expected to be clearly faster. */
  public boolean pays() {
    return isClearlyLess(after, variant.cyclesOfOriginal());
  }

  /** Returns whether the plan is expected to be clearly faster than another for the same code. */
  public boolean beats(Proposal other) {
    return isClearlyLess(after, other.after);
  }

  static boolean isClearlyLess(double cycles, double others) {
    return cycles < WORTHWHILE * others;
  }

  /** Returns the proposal with the cost of a buffer over some of a temporary's subscripts. */
  public Proposal withBuffer(ScopArray temporary, List<Integer> subscripts) {
    double elements = 0;
    for (Workload statement : variant.statements()) {
      for (Access access : statement.accesses()) {
        if (access.array().name().equals(temporary.name())) {
          elements = Math.max(elements, elements(statement, access, subscripts));
        }
      }
    }
    double cycles = elements * temporary.element().bytes() * CYCLES_PER_BUFFERED_BYTE;
    return new Proposal(plan, variant, after + cycles);
  }

  /** Each subscript spans what its farthest loop does, unless another has counted those. */
  private static double elements(Workload statement, Access access, List<Integer> subscripts) {
    double elements = 1;
    boolean[] counted = new boolean[statement.depth()];
    for (int position : subscripts) {
      Affine subscript = access.subscripts().get(position);
      double longest = 1;
      for (int d = 0; d < counted.length; d++) {
        if (!counted[d] && subscript.involves(d)) {
          double step = Math.max(1, subscript.coefficient(d).abs().doubleValue());
          longest = Math.max(longest, step * statement.typicalExtent(d));
          counted[d] = true;
        }
      }
      elements *= Math.ceil(longest / blockSize(subscript));
    }
    return elements;
  }

  /** Returns 16 for {@code floor(i / 16)}, and 1 for all that is no such floor. */
  private static double blockSize(Affine subscript) {
    List<Atom> atoms = subscript.atoms();
    return atoms.size() == 1 && atoms.get(0) instanceof Atom.Floor floor
        ? floor.denominator().doubleValue()
        : 1;
  }
}
