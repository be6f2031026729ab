package dev.polyhedra.core.solver;

import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.meter.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The lines, rays and vertices of a rational polyhedron, by Motzkin's double description method.
 *
 * <p>The work is done on the cone over the polyhedron, where column 0 is one more coordinate. A ray
 * {@code [d, x1, x2, ...]} of that cone is the vertex {@code x/d} if {@code d} is not zero.
 */
public final class DoubleDescription {
  /** A ray, and the constraints so far that are zero along it. */
  private record Ray(Row direction, BitSet tight) {}

  private final Meter meter = Meter.current();
  private final List<Row> lines = new ArrayList<>();
  private List<Ray> rays = new ArrayList<>();
  private int constraints;

  /** Computes the generators. */
  public DoubleDescription(Polyhedron polyhedron) {
    for (int column = polyhedron.width() - 1; column >= 0; column--) {
      lines.add(Row.unit(column));
    }
    for (Row equality : polyhedron.equalities()) {
      takeLine(equality); // there are no rays yet
    }
    add(Row.unit(0));
    for (Row inequality : polyhedron.inequalities()) {
      add(inequality);
    }
  }

  /** Returns a basis of the directions in which the polyhedron extends both ways. */
  public List<Row> lines() {
    return lines;
  }

  /** Returns the vertices and the extreme rays. */
  public List<Row> rays() {
    List<Row> directions = new ArrayList<>();
    for (Ray ray : rays) {
      directions.add(ray.direction());
    }
    return directions;
  }

  private void add(Row inequality) {
    Row line = takeLine(inequality);
    if (line.equals(Row.ZERO)) {
      cutRays(inequality);
    } else {
      for (int i = 0; i < rays.size(); i++) {
        Ray ray = rays.get(i);
        ray.tight().set(constraints);
        rays.set(i, new Ray(cancel(inequality, ray.direction(), line), ray.tight()));
      }
      BitSet tight = new BitSet();
      tight.set(0, constraints);
      rays.add(new Ray(line, tight));
    }
    constraints++;
  }

  /**
   * Removes a line along which the form grows, and makes the form zero on the other lines. Returns
   * that line, or zero if the form is zero on all.
   */
  private Row takeLine(Row form) {
    meter.spend(lines.size() + rays.size());
    for (int i = 0; i < lines.size(); i++) {
      int sign = form.dot(lines.get(i)).signum();
      if (sign != 0) {
        Row line = sign > 0 ? lines.remove(i) : lines.remove(i).negate();
        for (int j = i; j < lines.size(); j++) {
          lines.set(j, cancel(form, lines.get(j), line));
        }
        return line;
      }
    }
    return Row.ZERO;
  }

  /**
   * Adds to a vector the multiple of one on which the form is positive that makes the form zero.
   */
  private static Row cancel(Row form, Row vector, Row positive) {
    BigInteger value = form.dot(vector);
    return value.signum() == 0
        ? vector
        : Row.combine(form.dot(positive), vector, value.negate(), positive).reduce();
  }

  private void cutRays(Row inequality) {
    List<Ray> inside = new ArrayList<>();
    List<Ray> outside = new ArrayList<>();
    List<Ray> next = new ArrayList<>();
    for (Ray ray : rays) {
      int sign = inequality.dot(ray.direction()).signum();
      ray.tight().set(constraints, sign == 0);
      (sign > 0 ? inside : sign < 0 ? outside : next).add(ray);
    }
    next.addAll(inside);
    for (Ray out : outside) {
      for (Ray in : inside) {
        BitSet shared = (BitSet) in.tight().clone();
        shared.and(out.tight());
        if (spansAnEdge(shared)) {
          shared.set(constraints);
          next.add(new Ray(cancel(inequality, out.direction(), in.direction()), shared));
        }
      }
    }
    rays = next;
  }

  /** Returns whether only two rays lie in the face where these constraints are tight. */
  private boolean spansAnEdge(BitSet face) {
    meter.spend(1 + rays.size() / 8);
    int members = 0;
    for (int i = 0; i < rays.size() && members <= 2; i++) {
      int constraint = face.nextSetBit(0);
      while (constraint >= 0 && rays.get(i).tight().get(constraint)) {
        constraint = face.nextSetBit(constraint + 1);
      }
      members += constraint < 0 ? 1 : 0;
    }
    return members == 2;
  }
}
