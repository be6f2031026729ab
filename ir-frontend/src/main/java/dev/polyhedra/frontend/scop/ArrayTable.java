package dev.polyhedra.frontend.scop;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.ScopArray.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which array of the model each use of a variable belongs to. */
final class ArrayTable {
  private final Candidate candidate;
  private final Set<Variable> stored = new HashSet<>();
  private final Map<Variable, List<Place>> places = new HashMap<>();

  /**
   * The array that holds a variable in some of the code.
   *
   * @param owner the loop each of whose iterations has its own copy, if any
   * @param expansion how many dimensions of the loops come before the variable's own subscripts
   */
  record Place(
      ScopArray array, Stmt.@Nullable Loop owner, int expansion, List<Affine> rowExtents) {}

  ArrayTable(Candidate candidate) {
    this.candidate = candidate;
    for (Stmt statement : Nodes.statements(candidate.statements)) {
      if (statement instanceof Stmt.Store store) {
        stored.addAll(Nodes.used(List.of(Nodes.root(store.address()))));
      }
    }
  }

  /**
   * Returns where a variable's elements are, or the scalar itself, for a use in that scope.
   *
   * @throws Refused if an earlier use had another type or shape
   */
  @SuppressWarnings("ReferenceEquality") // loops are told apart by identity
  Place find(Variable variable, Type element, List<Affine> rowExtents, Scope scope) {
    int expansion = candidate.changing.contains(variable) ? scope.depth() : 0;
    while (expansion > 0
        && !candidate.liveness.isPrivate(variable, scope.loops().get(expansion - 1))) {
      expansion--;
    }
    Stmt.Loop owner = expansion == 0 ? null : scope.loops().get(expansion - 1);
    List<Place> known = places.getOrDefault(variable, new ArrayList<>());
    for (Place place : known) {
      if (place.owner() == owner) {
        if (place.array().element() != element || !place.rowExtents().equals(rowExtents)) {
          throw new Refused(Refusal.Code.MIXED_LAYOUT, variable.name());
        }
        return place;
      }
    }
    ScopArray array = create(variable, element, rowExtents, expansion);
    Place place = new Place(array, owner, expansion, rowExtents);
    known.add(place);
    places.put(variable, known);
    return place;
  }

  private ScopArray create(Variable variable, Type element, List<Affine> extents, int expansion) {
    boolean scalar = variable.type().isArithmetic();
    int rank = expansion + (scalar ? 0 : extents.size() + 1);
    Tuple tuple = Tuple.of(candidate.symbols.fresh(variable.name()), rank);
    if (!candidate.changing.contains(variable)) {
      for (Affine extent : extents) {
        if (Evaluator.varies(extent)) {
          throw new Refused(Refusal.Code.MIXED_LAYOUT, variable.name());
        }
      }
      Kind kind = variable.type() == Type.POINTER ? Kind.POINTER : Kind.OBJECT;
      boolean written = stored.contains(variable);
      return new ScopArray(tuple, kind, variable, element, extents, written, true, true);
    }
    boolean liveIn = expansion == 0 && candidate.isLiveIn(variable);
    boolean liveOut = expansion == 0 && candidate.isLiveOut(variable);
    Kind kind = liveIn || liveOut ? Kind.SCALAR : Kind.TEMPORARY;
    return new ScopArray(tuple, kind, variable, element, List.of(), true, liveIn, liveOut);
  }
}
