package dev.polyhedra.frontend.detect.guard;

import dev.polyhedra.frontend.detect.candidate.Candidate;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.ir.Variable.Trait;
import dev.polyhedra.frontend.passes.Usage;
import dev.polyhedra.frontend.scop.Assumption;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.ScopArray.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Finds which pieces of storage might be the same, and so must be told apart at run time. Types are
 * never trusted for that, as bytes may alias anything and programs may turn the rule off.
 */
public final class Overlaps {
  private final Usage usage;

  Overlaps(Usage usage) {
    this.usage = usage;
  }

  /**
   * Returns the assumptions that keep the arrays apart from each other, from the scalars that are
   * read once at the start, and from the counters, which are written once at the end.
   */
  public static List<Assumption> assume(List<ScopArray> arrays, Candidate candidate) {
    Overlaps overlaps = new Overlaps(candidate.usage());
    Set<Variable> counters = candidate.counters();
    Set<Variable> scalars = candidate.steady();
    scalars.addAll(counters);
    List<Assumption> assumptions = new ArrayList<>();
    for (int i = 0; i < arrays.size(); i++) {
      ScopArray array = arrays.get(i);
      for (ScopArray other : arrays.subList(i + 1, arrays.size())) {
        if ((array.written() || other.written()) && overlaps.mayOverlap(array, other)) {
          String text = name(array) + " and " + name(other) + " do not overlap";
          assumptions.add(new Assumption.Disjoint(text, array, other));
        }
      }
      for (Variable scalar : scalars) {
        if ((array.written() || counters.contains(scalar))
            && array.kind() == Kind.POINTER
            && overlaps.mayPointInto(array.variable(), scalar)) {
          String text = array.variable() + " does not point to " + scalar;
          assumptions.add(new Assumption.Untouched(text, scalar, array));
        }
      }
    }
    return assumptions;
  }

  private static String name(ScopArray array) {
    return (array.element() == Type.POINTER ? "the pointers in " : "") + array.variable();
  }

  private boolean mayOverlap(ScopArray first, ScopArray second) {
    return second.kind() != Kind.TEMPORARY && mayOverlap(first, second.variable());
  }

  /** Returns whether an array may overlap another object, or what another pointer leads to. */
  boolean mayOverlap(ScopArray first, Variable b) {
    Variable a = first.variable();
    if (first.kind() == Kind.TEMPORARY || a.equals(b)) {
      return false; // ArrayTable tells apart the arrays of one variable
    } else if (first.kind() != Kind.POINTER) {
      return b.type() == Type.POINTER && mayPointInto(b, a);
    } else if (b.type() != Type.POINTER) {
      return mayPointInto(a, b);
    }
    // A pointer that is copied from a restrict one may overlap it, but another argument may not.
    return !(usage.isFixedParameter(a)
        && usage.isFixedParameter(b)
        && (a.is(Trait.RESTRICT) || b.is(Trait.RESTRICT)));
  }

  /** Returns whether the pointer may reach the variable, with one of the two being written. */
  boolean mayPointInto(Variable pointer, Variable variable) {
    if (!usage.isExposed(variable) || variable.is(Trait.CONSTANT)) {
      return false;
    }
    // An argument is older than the function's own variables.
    return !usage.isFixedParameter(pointer) || (variable.isGlobal() && !pointer.is(Trait.RESTRICT));
  }
}
