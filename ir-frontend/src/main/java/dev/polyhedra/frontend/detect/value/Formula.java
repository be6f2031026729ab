package dev.polyhedra.frontend.detect.value;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.scop.Refusal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A condition on the loops' dimensions and the parameters: a disjunction of conjunctions. Unlike a
 * set it has no tuple, so it stays valid inside further loops, and combining needs no solver.
 */
public final class Formula {
  public static final Formula TRUE = new Formula(List.of(List.of()));
  public static final Formula FALSE = new Formula(List.of());

  private static final int MAX_CASES = 256;

  /** Up to this many cases, merging them costs more than it saves. */
  private static final int FEW_CASES = 4;

  private final List<List<Constraint>> cases;

  private Formula(List<List<Constraint>> cases) {
    if (cases.size() > MAX_CASES) {
      throw new Refused(Refusal.Code.TOO_COMPLEX, "cases in its conditions");
    }
    this.cases = cases.contains(List.<Constraint>of()) ? List.of(List.of()) : cases;
  }

  public static Formula of(Constraint constraint) {
    if (!constraint.expression().isConstant()) {
      return new Formula(List.of(List.of(constraint)));
    }
    int sign = constraint.expression().constantTerm().signum();
    return sign == 0 || (sign > 0 && !constraint.isEquality()) ? TRUE : FALSE;
  }

  public static Formula of(IntegerSet set) {
    return new Formula(set.constraints());
  }

  /** Returns the condition that a value is below {@code least} or above {@code greatest}. */
  public static Formula outside(Affine value, Affine least, Affine greatest) {
    return of(value.lessThan(least)).or(of(greatest.lessThan(value)));
  }

  public List<List<Constraint>> cases() {
    return cases;
  }

  /** Returns a formula for each case. */
  public List<Formula> split() {
    List<Formula> parts = new ArrayList<>();
    for (List<Constraint> conjunction : cases) {
      parts.add(new Formula(List.of(conjunction)));
    }
    return parts;
  }

  public Formula and(Constraint constraint) {
    return and(of(constraint));
  }

  public Formula and(Formula other) {
    Meter.current().spend((long) cases.size() * other.cases.size());
    Set<List<Constraint>> product = new LinkedHashSet<>();
    for (List<Constraint> left : cases) {
      for (List<Constraint> right : other.cases) {
        List<Constraint> both = new ArrayList<>(left);
        for (Constraint constraint : right) {
          if (!left.contains(constraint)) {
            both.add(constraint);
          }
        }
        product.add(both);
      }
    }
    return new Formula(new ArrayList<>(product));
  }

  public Formula or(Formula other) {
    Set<List<Constraint>> sum = new LinkedHashSet<>(cases);
    sum.addAll(other.cases);
    return new Formula(new ArrayList<>(sum));
  }

  public Formula minus(Formula other, int depth) {
    return of(toSet(depth).subtract(other.toSet(depth)).coalesce());
  }

  /** Replaces dimension {@code k} by {@code values.get(k)}. */
  Formula substitute(List<Affine> values) {
    Formula result = FALSE;
    for (List<Constraint> conjunction : cases) {
      Formula all = TRUE;
      for (Constraint constraint : conjunction) {
        Affine expression = constraint.expression().substitute(values);
        all = all.and(new Constraint(expression, constraint.isEquality()));
      }
      result = result.or(all);
    }
    return result;
  }

  /** Returns the same condition, in as few cases as can be found. */
  public Formula merged(int depth) {
    return cases.size() <= 1 ? this : of(toSet(depth).coalesce());
  }

  /** Returns the same condition, {@link #merged} if it has many cases. */
  public Formula trimmed(int depth) {
    return cases.size() > FEW_CASES ? merged(depth) : this;
  }

  public boolean isEmpty(int depth) {
    return cases.isEmpty() || (!cases.get(0).isEmpty() && toSet(depth).isEmpty());
  }

  /** Returns the values that some expressions take where this holds. */
  public IntegerSet image(int depth, List<Affine> values) {
    Tuple to = Tuple.anonymous(values.size());
    return toSet(depth).apply(IntegerMap.function(Tuple.anonymous(depth), to, values));
  }

  public IntegerSet toSet(int depth) {
    return toSet(Tuple.anonymous(depth));
  }

  public IntegerSet toSet(Tuple tuple) {
    IntegerSet set = IntegerSet.empty(tuple);
    for (List<Constraint> conjunction : cases) {
      set = set.union(IntegerSet.of(tuple, conjunction));
    }
    return set;
  }

  /** Compares the text, not the meaning. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Formula that && cases.equals(that.cases);
  }

  @Override
  public int hashCode() {
    return cases.hashCode();
  }
}
