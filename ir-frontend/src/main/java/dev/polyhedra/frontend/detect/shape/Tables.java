package dev.polyhedra.frontend.detect.shape;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.detect.candidate.Draft;
import dev.polyhedra.frontend.detect.candidate.InvariantLoads;
import dev.polyhedra.frontend.detect.candidate.NotInvariant;
import dev.polyhedra.frontend.detect.candidate.Reference;
import dev.polyhedra.frontend.detect.value.Refused;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Refusal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks that the guard can read the tables of rows. */
public final class Tables {
  private Tables() {}

  /**
   * Makes sure that the tables are those of which some entry varies. Then {@code a[0][j]} is in the
   * array of {@code a[i][j]}, and not behind an invariant pointer that would overlap it.
   *
   * @return the refusals of pointers that are in no such table, and are no invariants either
   * @throws NotInvariant if entries of a table have been taken for invariants
   */
  public static List<Refusal> settle(List<Draft> drafts, InvariantLoads loads) {
    Set<Variable> varying = new HashSet<>();
    Map<Variable, Reference> tables = new LinkedHashMap<>();
    for (Draft draft : drafts) {
      for (Reference reference : draft.references()) {
        Reference row = reference;
        for (Reference entry = row.entry(); entry != null; row = entry, entry = row.entry()) {
          tables.putIfAbsent(row.base().variable(), entry);
          if (entry.address().value().varies() || entry.base().entry() != null) {
            varying.add(row.base().variable());
          }
        }
      }
    }
    List<Refusal> refusals = new ArrayList<>();
    List<Expr.Load> mistaken = new ArrayList<>();
    for (Map.Entry<Variable, Reference> table : tables.entrySet()) {
      Reference entry = table.getValue();
      if (varying.contains(table.getKey())) {
        mistaken.addAll(loads.pointersIn(entry.base()));
      } else {
        refusals.add(new Refusal(Refusal.Code.VARYING_POINTER, entry.position(), entry.name()));
      }
    }
    if (!mistaken.isEmpty()) {
      throw new NotInvariant(mistaken, null);
    }
    return refusals;
  }

  /**
   * Requires that the original reads each entry that the guard will.
   *
   * @param entries all references to a table
   * @param subscripts theirs, in the same order
   */
  static void requireRead(List<Reference> entries, List<List<Affine>> subscripts) {
    IntegerSet read = null;
    for (int k = 0; k < entries.size(); k++) {
      Reference entry = entries.get(k);
      if (!entry.certain()) {
        read = read == null ? surelyRead(entries, subscripts) : read;
        if (!entry.image(subscripts.get(k)).isSubset(read)) {
          throw new Refused(Refusal.Code.CONDITIONAL_ROW, entry.name()).within(entry.position());
        }
      }
    }
  }

  private static IntegerSet surelyRead(List<Reference> entries, List<List<Affine>> subscripts) {
    IntegerSet read = IntegerSet.empty(Tuple.anonymous(subscripts.get(0).size()));
    for (int k = 0; k < entries.size(); k++) {
      read = entries.get(k).certain() ? read.union(entries.get(k).image(subscripts.get(k))) : read;
    }
    return read.coalesce();
  }
}
