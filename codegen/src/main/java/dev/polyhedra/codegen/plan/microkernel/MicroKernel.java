package dev.polyhedra.codegen.plan.microkernel;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What a plan says of the loops below a mark: they run one statement, whose sums are independent,
 * and may be replaced by register tiles. Dimensions that have no role here are fixed at the mark.
 *
 * @param outer the dimensions whose loops go around the rows, and share the packed columns
 * @param steps the dimensions that are summed over, outermost first
 * @param descending those of the steps that count down
 * @param depth how many steps are packed at a time, if there are several loops of them
 * @param always whether even the smallest blocks are packed, for testing
 */
public record MicroKernel(
    Operands operands,
    List<Integer> outer,
    List<Integer> steps,
    Set<Integer> descending,
    int depth,
    boolean always) {
  /** The most steps of a single loop that are packed at a time. */
  public static final int MOST_STEPS = 512;

  /** Returns the label of the mark. */
  public String label() {
    Statement statement = statement();
    List<String> names = statement.dimensionNames();
    String across = names.get(operands.row()) + " x " + names.get(operands.column());
    return "micro-kernel of "
        + statement.name()
        + " across "
        + across
        + " along "
        + names.get(steps.get(0));
  }

  /** Returns the statement. */
  public Statement statement() {
    return operands.update().statement();
  }

  /** Returns the dimensions that have a role, in the order of the plain loops. */
  public List<Integer> loops() {
    List<Integer> loops = new ArrayList<>(outer);
    loops.add(operands.row());
    loops.addAll(steps);
    loops.add(operands.column());
    return loops;
  }

  /** Returns what a dimension's loop counts up. That also turns the count back to the dimension. */
  public Affine counted(int dimension, Affine value) {
    return descending.contains(dimension) ? value.negate() : value;
  }
}
