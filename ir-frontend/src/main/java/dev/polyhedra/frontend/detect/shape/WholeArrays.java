package dev.polyhedra.frontend.detect.shape;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.detect.candidate.Draft;
import dev.polyhedra.frontend.detect.candidate.Reference;
import dev.polyhedra.frontend.detect.value.Refused;
import dev.polyhedra.frontend.detect.value.Symbols;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Assumption;
import dev.polyhedra.frontend.scop.Layout;
import dev.polyhedra.frontend.scop.Refusal;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The arrays of the references that may be anywhere. Each variable gets one, of bytes, which stands
 * for all that can be reached through it. It has a span only if it is an object of known size.
 */
public final class WholeArrays {
  private final Map<Variable, ScopArray> arrays = new LinkedHashMap<>();

  /** {@code references} are all those that may be anywhere. */
  WholeArrays(List<Reference> references, Symbols symbols) {
    Map<Variable, Boolean> written = new LinkedHashMap<>();
    for (Reference reference : references) {
      Variable variable = reference.base().variable();
      written.put(
          variable, written.getOrDefault(variable, false) || reference.kind() != Access.Kind.READ);
    }
    for (Map.Entry<Variable, Boolean> entry : written.entrySet()) {
      Variable variable = entry.getKey();
      Tuple tuple = Tuple.of(symbols.fresh(variable.name() + "_bytes"), 1);
      ScopArray.Kind kind =
          variable.type() == Type.POINTER ? ScopArray.Kind.POINTER : ScopArray.Kind.OBJECT;
      Layout layout = Layout.rows(Affine.ZERO, List.of(), 1);
      arrays.put(
          variable,
          new ScopArray(tuple, kind, variable, Type.U8, layout, entry.getValue(), true, true));
    }
  }

  /**
   * Returns a reference's access of its whole array, and then one of any element of each of the
   * {@code others}, which are the arrays that have the same variable.
   */
  List<Access> accesses(Tuple statement, Reference reference, List<ScopArray> others) {
    ScopArray whole = Objects.requireNonNull(arrays.get(reference.base().variable()));
    IntegerSet instances = reference.scope().domain().toSet(statement);
    Affine place = Affine.dimension(0);
    Affine size = Affine.constant(Math.max(whole.variable().bytes(), 1));
    IntegerSet bytes =
        IntegerSet.of(whole.tuple(), List.of(place.atLeast(Affine.ZERO), place.lessThan(size)));
    List<Access> accesses = new ArrayList<>();
    accesses.add(
        access(
            whole,
            reference,
            IntegerMap.allPairs(instances, bytes),
            reference.standIn(),
            Access.Reach.WITHIN));
    for (ScopArray other : others) {
      IntegerMap any = IntegerMap.allPairs(instances, IntegerSet.universe(other.tuple()));
      accesses.add(
          access(
              other,
              reference,
              any,
              Variable.local("unused", Type.POINTER),
              Access.Reach.ANYWHERE));
    }
    return accesses;
  }

  private static Access access(
      ScopArray array,
      Reference reference,
      IntegerMap relation,
      Variable address,
      Access.Reach reach) {
    List<Affine> zeros = Collections.nCopies(array.tuple().size(), Affine.ZERO);
    return new Access(array, reference.kind(), zeros, relation, address, false, reach);
  }

  /** Refuses a SCoP that must tell such an array from another, and has no span for it. */
  public static void requireSpans(
      List<Draft> drafts, List<Statement> statements, List<Assumption> assumptions) {
    for (int at = 0; at < drafts.size(); at++) {
      for (Reference reference : drafts.get(at).references()) {
        if (reference.reach() != Access.Reach.ANYWHERE || reference.base().variable().bytes() > 0) {
          continue;
        }
        for (Access access : statements.get(at).accesses()) {
          for (Assumption assumption :
              access.address().equals(reference.standIn()) ? assumptions : List.<Assumption>of()) {
            if (needsSpan(assumption, access.array())) {
              throw new Refused(Refusal.Code.UNLIMITED_SUBSCRIPT, reference.name())
                  .within(reference.position());
            }
          }
        }
      }
    }
  }

  private static boolean needsSpan(Assumption assumption, ScopArray whole) {
    List<ScopArray> arrays = List.of();
    if (assumption instanceof Assumption.Disjoint pair) {
      arrays = List.of(pair.first(), pair.second());
    } else if (assumption instanceof Assumption.Untouched untouched) {
      arrays = List.of(untouched.array());
    } else if (assumption instanceof Assumption.Unwritten unwritten) {
      arrays = List.of(unwritten.array());
    }
    for (ScopArray array : arrays) {
      if (array.name().equals(whole.name())) {
        return true;
      }
    }
    return false;
  }
}
