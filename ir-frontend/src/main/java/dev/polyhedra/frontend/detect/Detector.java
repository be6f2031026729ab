package dev.polyhedra.frontend.detect;

import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.passes.Exits;
import dev.polyhedra.frontend.passes.Normaliser;
import dev.polyhedra.frontend.scop.Nest;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the SCoPs of a function.
 *
 * <p>A SCoP is a run of neighbouring statements that starts and ends with a loop. In it,
 *
 * <ul>
 *   <li>each loop tests a counter with a fixed step, by an affine condition;
 *   <li>each condition around a loop is affine, and so is each subscript;
 *   <li>each array is a variable, or is reached through one that does not change;
 *   <li>a {@code break} has an affine condition, and all else that jumps is in a check that the
 *       guard can rule out;
 *   <li>nothing is called that has an effect.
 * </ul>
 *
 * <p>Neighbouring nests share a SCoP, so that they can be fused; in a <em>chain</em>, some of them
 * are in called functions. If a loop is refused, the loops inside it are tried.
 */
public final class Detector {
  private final Attempts attempts;
  private final Classifier classifier;
  private final Search search;

  private Detector(IrFunction function, IrFunction written, boolean chains) {
    this.attempts = new Attempts(Exits.apply(Normaliser.apply(function)));
    this.classifier = new Classifier(attempts, written);
    this.search = new Search(attempts, chains, classifier).through(attempts.function().body());
  }

  /** Searches a function. Each attempt has a step budget, and a nest that exceeds it is refused. */
  public static Detector detect(IrFunction function) {
    return new Detector(function, function, false);
  }

  /**
   * Searches a function that has been made from {@code written} by looking through its calls.
   *
   * @param chains whether neighbouring calls may share a SCoP too
   */
  public static Detector detect(IrFunction function, IrFunction written, boolean chains) {
    return new Detector(function, written, chains);
  }

  /** Returns the normalised function, whose statements the SCoPs and nests refer to. */
  public IrFunction function() {
    return attempts.function();
  }

  /** Returns the SCoPs, in the order of the source. No two share a statement. */
  public List<Scop> scops() {
    return search.scops();
  }

  /** Returns an entry for each outermost loop, in the order of the source. */
  public List<Nest> nests() {
    return search.nests();
  }

  /** Returns the class and the refusals that any loop has by itself, but none of its SCoPs. */
  public Nest alone(Stmt loop) {
    return classifier.nest(loop, attempts.alone(loop), List.of());
  }

  /** Returns a SCoP for each of a SCoP's nests that can be modelled without the others. */
  public List<Scop> separate(Scop scop) {
    List<Scop> parts = new ArrayList<>();
    for (Stmt statement : scop.replaced()) {
      Scop part = statement instanceof Stmt.Loop ? attempts.alone(statement).scop() : null;
      if (part != null) {
        parts.add(part);
      }
    }
    return parts;
  }

  /** Returns the SCoPs that there would be inside the loops of one, were those refused. */
  public List<Scop> inside(Scop scop) {
    List<Scop> found = new ArrayList<>();
    for (Stmt statement : scop.replaced()) {
      if (statement instanceof Stmt.Loop loop) {
        found.addAll(search.inside(loop));
      }
    }
    return found;
  }

  /** Returns the SCoPs that there would be between the calls of a chain. */
  public List<Scop> betweenCalls(Scop chain) {
    return search.inner().betweenChains(chain.replaced()).scops();
  }

  /**
   * Returns a copy of some neighbouring statements that stands on its own, or null if no values of
   * its inputs could make it a SCoP.
   */
  public @Nullable Excerpt excerpt(List<Stmt> statements) {
    return Extraction.of(statements, attempts.usage(), attempts.liveness());
  }
}
