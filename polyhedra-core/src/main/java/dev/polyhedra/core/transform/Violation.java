package dev.polyhedra.core.transform;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.Point;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** A dependence that a schedule breaks, with two concrete instances that it gets wrong. */
public final class Violation {
  private final Dependence dependence;
  private final Point source;
  private final Point target;
  private final Map<String, BigInteger> parameters = new TreeMap<>();

  /** Takes one of the pairs that the schedule gets wrong. */
  Violation(Dependence dependence, IntegerMap pairs) {
    List<String> names = pairs.parameters();
    IntegerSet flat = pairs.wrap().parametersToDimensions(names, 0);
    List<BigInteger> values = smallPoint(flat).coordinates();
    for (int k = 0; k < names.size(); k++) {
      parameters.put(names.get(k), values.get(k));
    }
    int middle = names.size() + pairs.domainTuple().size();
    this.dependence = dependence;
    this.source = new Point(pairs.domainTuple(), values.subList(names.size(), middle));
    this.target = new Point(pairs.rangeTuple(), values.subList(middle, values.size()));
  }

  /** Returns a point near the origin, as small numbers are easier to follow. */
  private static Point smallPoint(IntegerSet set) {
    for (BigInteger radius = BigInteger.ONE;
        ;
        radius = radius.shiftLeft(radius.bitLength() / 8 + 1)) {
      List<Constraint> box = new ArrayList<>();
      for (int k = 0; k < set.dimensions(); k++) {
        box.add(Affine.dimension(k).atMost(Affine.constant(radius)));
        box.add(Affine.dimension(k).atLeast(Affine.constant(radius.negate())));
      }
      IntegerSet near = set.where(box);
      if (!near.isEmpty()) {
        return near.lexMin().points().findFirst().orElseThrow();
      }
    }
  }

  /** Returns the dependence: one of {@link Scop#dependences}. */
  public Dependence dependence() {
    return dependence;
  }

  /** Returns the instance that must run first. */
  public Point source() {
    return source;
  }

  /** Returns the instance that must wait for the source, but may not under the schedule. */
  public Point target() {
    return target;
  }

  /** Returns values of the parameters, by name, for which this happens. */
  public Map<String, BigInteger> parameters() {
    return Collections.unmodifiableMap(parameters);
  }

  /** Returns words such as {@code the flow dependence on A from S[0, 1] to S[1, 0] when n = 2}. */
  @Override
  public String toString() {
    StringJoiner when = new StringJoiner(" and ", " when ", "").setEmptyValue("");
    parameters.forEach((name, value) -> when.add(name + " = " + value));
    String kind = dependence.kind().name().toLowerCase(Locale.ROOT);
    String ends = " from " + text(source) + " to " + text(target);
    return "the " + kind + " dependence on " + dependence.array() + ends + when;
  }

  private static String text(Point point) {
    return point.tuple().name() + point.coordinates();
  }
}
