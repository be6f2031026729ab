package dev.polyhedra.frontend.detect;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.frontend.detect.candidate.Candidate;
import dev.polyhedra.frontend.detect.value.Binding;
import dev.polyhedra.frontend.detect.value.Piece;
import dev.polyhedra.frontend.detect.value.Products;
import dev.polyhedra.frontend.detect.value.Refused;
import dev.polyhedra.frontend.detect.value.Sum;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.FinalValue;
import dev.polyhedra.frontend.scop.Parameter;
import dev.polyhedra.frontend.scop.Refusal;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The values that a SCoP takes from the code before it, and leaves to the code after it. */
final class LiveValues {
  private LiveValues() {}

  /** Returns the variables whose values the parameters, the bodies and the arrays start from. */
  static Set<Variable> inputs(
      List<Statement> statements, List<ScopArray> arrays, List<Parameter> parameters) {
    Set<Variable> inputs = new LinkedHashSet<>();
    for (Parameter parameter : parameters) {
      inputs.addAll(Nodes.used(parameter.value()));
    }
    for (Statement statement : statements) {
      Set<Variable> read = Nodes.usedIn(statement.body());
      read.removeAll(Nodes.defined(statement.body()));
      read.removeAll(statement.counters().keySet());
      for (Access access : statement.accesses()) {
        read.remove(access.address());
      }
      inputs.addAll(read);
    }
    for (ScopArray array : arrays) {
      if (array.kind() == ScopArray.Kind.POINTER && array.table() == null) {
        inputs.add(array.variable());
      }
    }
    return inputs;
  }

  /** Returns the pointers that final values count from, which are inputs too. */
  static List<Variable> bases(List<FinalValue> finalValues) {
    List<Variable> bases = new ArrayList<>();
    for (FinalValue last : finalValues) {
      if (last.base() != null && last.base().type() == Type.POINTER) {
        bases.add(last.base());
      }
    }
    return bases;
  }

  /** Returns those of the inputs that may have no value yet. */
  static List<Variable> perhapsUnset(Candidate candidate, Set<Variable> inputs) {
    List<Variable> unset = new ArrayList<>();
    for (Variable input : inputs) {
      if (candidate.liveness().mayBeReadUnset(input)) {
        unset.add(input);
      }
    }
    return unset;
  }

  /** Returns what the counters that are read later are left with, given their values at the end. */
  static List<FinalValue> finalValues(Candidate candidate, Map<Variable, Binding> bindings) {
    List<FinalValue> values = new ArrayList<>();
    for (Map.Entry<Variable, Binding> entry : bindings.entrySet()) {
      Variable counter = entry.getKey();
      if (!candidate.isLiveOut(counter)) {
        continue;
      }
      for (Piece piece : entry.getValue().cases().pieces()) {
        Sum sum = piece.sum();
        if (sum.isInRow()) {
          throw new Refused(
              Refusal.Code.UNSUPPORTED, "the row " + counter + ", which is read after it");
        } else if (!sum.isSame(Binding.start(counter, candidate.symbols()))) {
          Affine value = Products.hoist(sum.value(), candidate.symbols());
          Variable base = sum.base() == null ? null : sum.base().variable();
          values.add(new FinalValue(counter, piece.guard().toSet(Tuple.NONE), base, value));
        }
      }
    }
    return values;
  }
}
