package dev.polyhedra.frontend.detect.guard;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Assumption;
import dev.polyhedra.frontend.scop.FinalValue;
import dev.polyhedra.frontend.scop.Location;
import dev.polyhedra.frontend.scop.Preparation;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Collects the names of the parameters that a finished model uses. */
public final class ParameterUses {
  private final Set<String> names = new HashSet<>();

  private ParameterUses() {}

  public static Set<String> in(
      List<Preparation> prologue,
      List<Statement> statements,
      List<Assumption> assumptions,
      List<FinalValue> finalValues) {
    ParameterUses uses = new ParameterUses();
    for (Preparation step : prologue) {
      uses.names.addAll(step.when().parameters());
      if (step instanceof Preparation.Load load) {
        uses.add(List.of(load.location().offset()));
      } else if (step instanceof Preparation.Test test) {
        uses.add(test.assumption());
      }
    }
    for (Statement statement : statements) {
      uses.names.addAll(statement.domain().parameters());
      uses.add(statement.counters().values());
      for (Access access : statement.accesses()) {
        uses.add(access);
      }
    }
    for (Assumption assumption : assumptions) {
      uses.add(assumption);
    }
    for (FinalValue value : finalValues) {
      uses.names.addAll(value.when().parameters());
      uses.add(List.of(value.value()));
    }
    return uses.names;
  }

  static Set<String> in(Access access) {
    ParameterUses uses = new ParameterUses();
    uses.add(access);
    return uses.names;
  }

  static Set<String> in(Assumption assumption) {
    return in(List.of(), List.of(), List.of(assumption), List.of());
  }

  static Set<String> in(Location location) {
    ParameterUses uses = new ParameterUses();
    uses.add(List.of(location.offset()));
    return uses.names;
  }

  private void add(Access access) {
    names.addAll(access.relation().parameters());
    add(access.subscripts());
    for (ScopArray array = access.array(); array != null; array = array.table()) {
      add(array.layout().values());
    }
  }

  private void add(Assumption assumption) {
    if (assumption instanceof Assumption.InRange range) {
      names.addAll(range.violations().parameters());
    } else if (assumption instanceof Assumption.Fits fits) {
      names.addAll(fits.subscripts().parameters());
      add(fits.sum().values());
    }
  }

  private void add(Collection<Affine> values) {
    for (Affine value : values) {
      for (Atom atom : value.atoms()) {
        if (atom instanceof Atom.Parameter parameter) {
          names.add(parameter.name());
        } else if (atom instanceof Atom.Floor floor) {
          add(List.of(floor.numerator()));
        }
      }
    }
  }
}
