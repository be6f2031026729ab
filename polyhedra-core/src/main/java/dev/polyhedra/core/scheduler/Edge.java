package dev.polyhedra.core.scheduler;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.sets.IntegerMap;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A convex, non-empty piece of a dependence, with the facts about it that are asked for often. */
final class Edge {
  private final IntegerMap pairs;
  private final Roles roles;

  /** Each dimension in terms of those that the equalities of the piece leave free. */
  private final List<Affine> solved;

  /** Filled on first use. Threads may race to do so, and get equal lists. */
  private @Nullable List<Farkas.Condition> conditions;

  /** Takes the constraints of the piece as well, since the caller has them already. */
  Edge(IntegerMap pairs, List<List<Constraint>> constraints, Roles roles) {
    this(
        pairs,
        roles,
        List.of(solve(pairs.domainTuple().size() + pairs.rangeTuple().size(), constraints)));
  }

  private Edge(IntegerMap pairs, Roles roles, List<Affine> solved) {
    this.pairs = pairs;
    this.roles = roles;
    this.solved = solved;
  }

  private static Affine[] solve(int dimensions, List<List<Constraint>> constraints) {
    Affine[] values = coordinates(dimensions);
    if (constraints.size() == 1) {
      for (Constraint constraint : constraints.get(0)) {
        if (constraint.isEquality()) {
          eliminate(values, constraint.expression().substitute(Arrays.asList(values)));
        }
      }
    }
    return values;
  }

  private static Affine[] coordinates(int dimensions) {
    Affine[] values = new Affine[dimensions];
    for (int k = 0; k < dimensions; k++) {
      values[k] = Affine.dimension(k);
    }
    return values;
  }

  /** Rewrites the values without one dimension that has a unit coefficient in {@code zero}. */
  private static void eliminate(Affine[] values, Affine zero) {
    for (int k = values.length - 1; k >= 0; k--) {
      BigInteger unit = zero.coefficient(k);
      if (unit.abs().equals(BigInteger.ONE)) {
        for (int i = 0; i < values.length; i++) {
          values[i] = values[i].minus(zero.times(values[i].coefficient(k).multiply(unit)));
        }
        return;
      }
    }
  }

  String source() {
    return pairs.domainTuple().name();
  }

  String target() {
    return pairs.rangeTuple().name();
  }

  IntegerMap pairs() {
    return pairs;
  }

  Roles roles() {
    return roles;
  }

  /** Returns the edge with more roles. */
  Edge with(Roles more) {
    Edge edge = new Edge(pairs, roles.and(more), solved);
    edge.conditions = conditions;
    return edge;
  }

  /** Adds the pairs whose target has the greater value of the member, if there are any. */
  void addCarriedPart(Member member, List<Edge> parts) {
    addNegativePart(distance(member).negate(), parts);
  }

  /** Adds the pairs whose target has the lesser value of the member, if there are any. */
  void addReversedPart(Member member, List<Edge> parts) {
    addNegativePart(distance(member), parts);
  }

  private void addNegativePart(Affine value, List<Edge> parts) {
    if (!isNeverNegative(value)) {
      parts.add(new Edge(pairs.where(value.lessThan(Affine.ZERO)), roles, solved));
    }
  }

  /** Returns when a function without parameters is nowhere negative on the piece. */
  List<Farkas.Condition> conditions() {
    List<Farkas.Condition> known = conditions;
    if (known == null) {
      known = Farkas.conditions(pairs, List.of(), true);
      conditions = known;
    }
    return known;
  }

  /** Returns whether the member takes no target before its source. */
  boolean isRespectedBy(Member member) {
    return isNeverNegative(distance(member));
  }

  /** Returns whether the member gives each source the value of its target. */
  boolean isTiedBy(Member member) {
    Affine distance = distance(member);
    return isNeverNegative(distance.negate()) && isNeverNegative(distance);
  }

  static boolean areTied(List<Edge> edges, Member member) {
    for (Edge edge : edges) {
      if (!edge.isTiedBy(member)) {
        return false;
      }
    }
    return true;
  }

  /** Returns the pairs that have equal values of the member, or null if there are none. */
  @Nullable Edge inside(Member member) {
    Affine distance = distance(member);
    if (distance.isConstant()) {
      return distance.constantTerm().signum() == 0 ? this : null;
    }
    IntegerMap tied = pairs.where(Constraint.zero(distance));
    if (tied.isEmpty()) {
      return null;
    }
    Affine[] values = solved.toArray(new Affine[0]);
    eliminate(values, distance);
    return new Edge(tied, roles, List.of(values));
  }

  /** Returns the pairs in which neither end has a negative value, or null if there are none. */
  @Nullable Edge where(Member bound) {

    IntegerMap kept =
        pairs.where(
            List.of(
                Constraint.nonNegative(bound.atSource(pairs)),
                Constraint.nonNegative(bound.atTarget(pairs))));
    return kept.isEmpty() ? null : new Edge(kept, roles, solved);
  }

  /** Returns the target's value less the source's. On a uniform dependence, it is a constant. */
  private Affine distance(Member member) {
    List<Affine> targets = solved.subList(pairs.domainTuple().size(), solved.size());
    Affine target = member.value(target()).substitute(targets);
    return target.minus(member.value(source()).substitute(solved));
  }

  private boolean isNeverNegative(Affine value) {
    return value.isConstant()
        ? value.constantTerm().signum() >= 0
        : pairs.where(value.lessThan(Affine.ZERO)).isEmpty();
  }
}
