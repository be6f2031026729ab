package dev.polyhedra.frontend.detect.candidate;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.detect.value.Axis;
import dev.polyhedra.frontend.detect.value.Division;
import dev.polyhedra.frontend.detect.value.Formula;
import dev.polyhedra.frontend.detect.value.Products;
import dev.polyhedra.frontend.detect.value.Refused;
import dev.polyhedra.frontend.detect.value.Symbols;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Assumption;
import dev.polyhedra.frontend.scop.Layout;
import dev.polyhedra.frontend.scop.Refusal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a SCoP assumes so far. Most of it is a condition on the parameters under which a hazard does
 * not occur.
 */
public final class Assumptions {
  private final Symbols symbols;
  private final Timeline timeline;
  private final Map<Formula, IntegerSet> projections = new HashMap<>();
  private final Map<String, IntegerSet> violations = new LinkedHashMap<>();
  private final Map<Variable, BigInteger> constants = new LinkedHashMap<>();
  private final List<Assumption> others = new ArrayList<>();

  Assumptions(Symbols symbols, Timeline timeline) {
    this.symbols = symbols;
    this.timeline = timeline;
  }

  /** Returns whether some values of the parameters lead to the hazard. */
  public boolean canOccur(Hazard hazard) {
    return !parametersOf(hazard).isPlainlyEmpty();
  }

  /** Assumes that the hazards do not occur. The incidents must come in the order of the text. */
  public void note(List<? extends Incident> incidents) {
    for (Incident incident : incidents) {
      if (incident instanceof Hazard hazard) {
        exclude(hazard);
      } else {
        timeline.add(incident);
      }
    }
  }

  /** Assumes that a hazard does not occur. */
  public void exclude(Hazard hazard) {
    if (hazard.overflow() != null) {
      timeline.add(hazard);
      merge(fits(hazard, hazard.overflow()));
    } else if (canOccur(hazard)) {
      timeline.add(hazard);
      IntegerSet bad = parametersOf(hazard);
      if (bad.isPlainlyUniverse()) {
        throw new Refused(Refusal.Code.NEVER_VALID, hazard.assumption());
      }
      IntegerSet known = violations.get(hazard.assumption());
      violations.put(hazard.assumption(), known == null ? bad : known.union(bad));
    }
  }

  /** Assumes something that is no condition on the parameters' sets. */
  public void assume(Assumption assumption) {
    others.add(assumption);
  }

  /** Returns the assumption that one hazard does not occur. */
  public Assumption against(Hazard hazard) {
    return hazard.overflow() != null
        ? fits(hazard, hazard.overflow())
        : new Assumption.InRange(hazard.assumption(), parametersOf(hazard));
  }

  private Assumption.Fits fits(Hazard hazard, Hazard.Overflow overflow) {
    Division division = new Division(List.of(overflow.value()));
    List<Layout.Dimension> dimensions = new ArrayList<>();
    List<Affine> subscripts = new ArrayList<>();
    for (Division.Stride stride : division.strides()) {
      division.takeSteadyTerms(stride, stride.content(true));
      Axis axis = Axis.of(stride, symbols);
      dimensions.add(axis.dimension(Affine.ZERO, symbols));
      subscripts.addAll(axis.subscripts());
    }
    dimensions.add(new Layout.Dimension(Affine.ZERO, List.of(), 1));
    subscripts.add(Products.hoist(division.rest(0), symbols));
    Layout sum = new Layout(Affine.ZERO, dimensions, false);
    IntegerSet points = hazard.where().image(hazard.depth(), subscripts);
    return new Assumption.Fits(hazard.assumption(), sum, points, overflow.type());
  }

  private void merge(Assumption.Fits fits) {
    IntegerSet points = fits.subscripts();
    for (int at = 0; at < others.size(); at++) {
      if (others.get(at) instanceof Assumption.Fits known
          && known.description().equals(fits.description())
          && known.type() == fits.type()
          && known.sum().equals(fits.sum())) {
        points = points.union(known.subscripts()).coalesce();
        others.remove(at);
        break;
      }
    }
    others.add(new Assumption.Fits(fits.description(), fits.sum(), points, fits.type()));
  }

  /**
   * Notes that the model uses a variable's only value, or its first. That is certain for the
   * program as it was read. It is tested all the same, since the value may come from a macro
   * outside of the nest.
   */
  public void relyOn(Variable variable, BigInteger value) {
    constants.put(variable, value);
  }

  /** Returns whether anything is assumed that is not certain. */
  public boolean isOptimistic() {
    return !violations.isEmpty() || !others.isEmpty();
  }

  /** Returns the assumptions that variables have the values that were relied on. */
  public List<Assumption> constants() {
    List<Assumption> assumptions = new ArrayList<>();
    for (Map.Entry<Variable, BigInteger> entry : constants.entrySet()) {
      Affine value = Affine.constant(entry.getValue());
      Formula differs = Formula.outside(symbols.parameter(entry.getKey()), value, value);
      String text = entry.getKey() + " is " + entry.getValue();
      assumptions.add(new Assumption.InRange(text, differs.toSet(Tuple.NONE)));
    }
    return assumptions;
  }

  /** Returns all that has been assumed, in a new list. */
  public List<Assumption> all() {
    List<Assumption> assumptions = constants();
    for (Map.Entry<String, IntegerSet> entry : violations.entrySet()) {
      IntegerSet bad = entry.getValue();
      assumptions.add(
          new Assumption.InRange(entry.getKey(), bad.pieceCount() > 1 ? bad.coalesce() : bad));
    }
    assumptions.addAll(others);
    return assumptions;
  }

  private IntegerSet parametersOf(Hazard hazard) {
    IntegerSet all = IntegerSet.empty(Tuple.NONE);
    for (Formula part : hazard.where().split()) {
      IntegerSet bad = projections.get(part);
      if (bad == null) {
        bad = project(part, hazard.depth());
        projections.put(part, bad);
      }
      all = all.union(bad);
    }
    return all;
  }

  private IntegerSet project(Formula points, int depth) {
    IntegerSet bad = points.toSet(depth).parameterSet();
    if (bad.isPlainlyEmpty() || bad.intersect(symbols.limits(bad.parameters())).isEmpty()) {
      return IntegerSet.empty(Tuple.NONE);
    }
    return bad;
  }
}
