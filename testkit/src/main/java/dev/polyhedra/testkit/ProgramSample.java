package dev.polyhedra.testkit;

import dev.polyhedra.codegen.Kernel;
import dev.polyhedra.core.transform.Scop;
import dev.polyhedra.frontend.Program;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A generated affine program, whose meaning is known without any of Polyhedra's analyses. It is a
 * function of a size {@code n} and of up to four arrays of 32-bit unsigned integers:
 *
 * <pre>{@code
 * void sample(int n, unsigned u[7]) {
 *   for (int i = 0; i < n; i++)
 *     u[i + 1] = 3*u[i] + i + 1; // S0
 * }
 * }</pre>
 *
 * <p>Counters are named {@code i, j, k} by their depth, and statements {@code S0, S1, ...} in the
 * order of the text. An instance's coordinates are the counters' values. Immutable.
 *
 * @see Generators#programs
 */
public final class ProgramSample {
  /** The arrays are large enough for each size from 0 to this, and assertions try them all. */
  public static final int MAX_SIZE = 6;

  static final String NAME = "sample";

  private final List<Node> roots;
  private final Layout layout;
  private final Model model;
  private @Nullable Kernel kernel;

  ProgramSample(Nests nests) {
    this.layout = new Layout(new Model(nests.roots()));
    this.roots = nests.roots().stream().map(root -> root.mapReferences(layout::shifted)).toList();
    this.model = new Model(roots);
  }

  /** {@return the program in the IR} */
  public Program program() {
    return Building.of(roots, model, layout);
  }

  /** {@return the program's kernel, which can run or print any schedule of {@link #scop}} */
  public synchronized Kernel kernel() {
    if (kernel == null) {
      kernel = Kernel.of(program());
    }
    return kernel;
  }

  /** {@return the SCoP that covers the whole program} */
  public Scop scop() {
    return kernel().scop();
  }

  /** {@return how many statements there are} */
  public int statementCount() {
    return model.statements().size();
  }

  /**
   * {@return the original order of the instances} It comes from running the loops in plain Java.
   */
  public Execution execution() {
    return (n, trace) -> model.instances(n).forEach(trace::add);
  }

  /** Returns the program as a C function that compiles as it is. */
  @Override
  public String toString() {
    return CText.of(roots, model, layout);
  }

  Model model() {
    return model;
  }

  Layout layout() {
    return layout;
  }
}
