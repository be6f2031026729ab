package dev.polyhedra.codegen.optimiser.model;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.frontend.scop.Access;
import java.util.ArrayList;
import java.util.List;

/**
 * How a statement's dimensions change when one loop takes a step and all others stand still. Under
 * the loops {@code t} and {@code 2t + i}, a step of the first is {@code (1, -2)}. It only guides
 * choices, so it may be inexact.
 */
public final class Motion {
  /** What a step does to the address of an access. */
  public enum Stride {
    NONE,
    /** It moves a little along its row. */
    SHORT,
    /** It moves to another row, or far along one. */
    LONG
  }

  private static final double TINY = 1e-9;
  private static final double LONGEST_SHORT_STRIDE = 4;
  private static final double LONGEST_VECTOR_STRIDE = 2;

  private final Workload workload;
  private final double[] step;

  private Motion(Workload workload, double[] step) {
    this.workload = workload;
    this.step = step;
  }

  /** Returns the step of one loop, which is zero if the other loops fix its value. */
  public static Motion of(Workload workload, Member moving, List<Member> still) {
    List<double[]> fixed = new ArrayList<>(); // an orthogonal basis of what must not change
    for (Member member : still) {
      fixed.add(without(fixed, row(workload, member)));
    }
    double[] step = without(fixed, row(workload, moving));
    double scale = dot(step, step);
    for (int d = 0; d < step.length; d++) {
      step[d] = scale < TINY ? 0 : step[d] / scale;
    }
    return new Motion(workload, step);
  }

  /** Returns the step of one of the statement's own loops. */
  public static Motion along(Workload workload, int dimension) {
    double[] step = new double[workload.depth()];
    step[dimension] = 1;
    return new Motion(workload, step);
  }

  private static double[] row(Workload workload, Member member) {
    return coefficients(member.value(workload.name()), workload.depth());
  }

  private static double[] coefficients(Affine expression, int depth) {
    double[] row = new double[depth];
    for (int d = 0; d < depth; d++) {
      row[d] = expression.coefficient(d).doubleValue();
    }
    return row;
  }

  private static double[] without(List<double[]> basis, double[] vector) {
    for (double[] direction : basis) {
      double length = dot(direction, direction);
      double share = length < TINY ? 0 : dot(direction, vector) / length;
      for (int d = 0; d < vector.length; d++) {
        vector[d] -= share * direction[d];
      }
    }
    return vector;
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int d = 0; d < a.length; d++) {
      sum += a[d] * b[d];
    }
    return sum;
  }

  Workload workload() {
    return workload;
  }

  /** Returns whether the step is not zero. */
  public boolean moves() {
    return dot(step, step) > TINY;
  }

  /** Returns whether the step changes a dimension. */
  public boolean changes(int dimension) {
    return Math.abs(step[dimension]) > TINY;
  }

  /** Returns a guess at how many steps there are: 1 if the statement does not move. */
  public double typicalLength() {
    double length = Double.POSITIVE_INFINITY;
    for (int d = 0; d < step.length; d++) {
      length = changes(d) ? Math.min(length, workload.typicalExtent(d)) : length;
    }
    return Double.isFinite(length) ? length : 1;
  }

  /** Returns what a step does to an access of the statement. */
  public Stride stride(Access access) {
    List<Affine> subscripts = access.subscripts();
    for (int k = 0; k < subscripts.size(); k++) {
      double change = Math.abs(change(subscripts.get(k)));
      if (change > TINY) {
        return k == subscripts.size() - 1 && change <= LONGEST_SHORT_STRIDE
            ? Stride.SHORT
            : Stride.LONG;
      }
    }
    return Stride.NONE;
  }

  /** Returns whether the statement writes the same element in each step. */
  public boolean accumulates() {
    for (Access access : workload.accesses()) {
      if (access.isWrite() && stride(access) == Stride.NONE) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether a short step passes over several elements, as along an array of structures. */
  boolean skips(Access access) {
    List<Affine> subscripts = access.subscripts();
    return stride(access) == Stride.SHORT
        && Math.abs(change(subscripts.get(subscripts.size() - 1))) > LONGEST_VECTOR_STRIDE;
  }

  /**
   * Returns whether each step writes new elements, and reads none that an earlier step wrote, as in
   * {@code v[i] = v[i] + v[i + 1]}. A C compiler vectorises such a loop, though it is not parallel.
   */
  public boolean readsOnlyAhead() {
    boolean readsAhead = false;
    for (Access write : workload.accesses()) {
      for (Access read : write.isRead() ? List.<Access>of() : workload.accesses()) {
        if (read.isTo(write.array())) {
          double lead = lead(read, write);
          if (stride(write) == Stride.NONE || !(lead >= 0)) {
            return false;
          }
          readsAhead |= lead > 0;
        }
      }
    }
    return readsAhead;
  }

  /** Returns how far one access is ahead of another along the step, or NaN if that varies. */
  private double lead(Access access, Access other) {
    double lead = 0;
    for (int k = 0; k < access.subscripts().size(); k++) {
      Affine distance = access.subscripts().get(k).minus(other.subscripts().get(k));
      lead +=
          distance.isConstant()
              ? distance.constantTerm().doubleValue() * change(other.subscripts().get(k))
              : Double.NaN;
    }
    return lead;
  }

  /** Returns what a step adds to a subscript. A dimension that moves inside a floor adds 1. */
  public double change(Affine subscript) {
    double change = dot(coefficients(subscript, step.length), step);
    for (int d = 0; d < step.length; d++) {
      change +=
          changes(d) && subscript.involves(d) && subscript.coefficient(d).signum() == 0 ? 1 : 0;
    }
    return change;
  }
}
