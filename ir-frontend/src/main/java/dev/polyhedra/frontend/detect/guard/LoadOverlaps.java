package dev.polyhedra.frontend.detect.guard;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.detect.candidate.Draft;
import dev.polyhedra.frontend.detect.candidate.InvariantLoad;
import dev.polyhedra.frontend.detect.candidate.Reference;
import dev.polyhedra.frontend.detect.shape.Fields;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.passes.Usage;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Assumption;
import dev.polyhedra.frontend.scop.Location;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what a SCoP must assume for the places that it loads beforehand to keep their values. */
final class LoadOverlaps {
  private final Overlaps overlaps;
  private final Map<String, List<Reference>> writes = new HashMap<>();
  private final Map<InvariantLoad, Set<String>> provenApart = new HashMap<>();

  /** The arrays that are written, and have an address. */
  private final Map<String, ScopArray> written = new LinkedHashMap<>();

  LoadOverlaps(Usage usage, List<Draft> drafts, Map<Variable, Access> accesses) {
    this.overlaps = new Overlaps(usage);
    for (Draft draft : drafts) {
      for (Reference reference : draft.references()) {
        ScopArray array = Objects.requireNonNull(accesses.get(reference.standIn())).array();
        if (reference.kind() != Access.Kind.READ && array.kind() != ScopArray.Kind.TEMPORARY) {
          written.put(array.name(), array);
          writes.putIfAbsent(array.name(), new ArrayList<>());
          writes.get(array.name()).add(reference);
        }
      }
    }
  }

  /**
   * Returns whether the SCoP writes the place, or the array that it is in, by the same name. It
   * must be asked of each load before anything else is.
   */
  boolean isPlainlyWritten(InvariantLoad load) {
    Set<String> apart = new HashSet<>();
    provenApart.put(load, apart);
    for (ScopArray array : written.values()) {
      if (!array.variable().equals(load.base())) {
        continue;
      }
      List<Reference> references = Objects.requireNonNull(writes.get(array.name()));
      if (references.get(0).reach() == Access.Reach.ANYWHERE) {
        return true;
      }
      IntegerSet collisions = Fields.collisions(List.of(load.reference()), references);
      if (collisions != null && collisions.isEmpty()) {
        apart.add(array.name());
      } else if (references.get(0).base().member() == load.reference().base().member()) {
        return true;
      }
    }
    return false;
  }

  /** Returns the variables through which the SCoP writes. */
  Set<Variable> stored() {
    Set<Variable> stored = new HashSet<>();
    for (ScopArray array : written.values()) {
      stored.add(array.variable());
    }
    return stored;
  }

  /** Returns the assumptions that no write of the SCoP reaches any of the places. */
  List<Assumption> assume(List<InvariantLoad> loads) {
    List<Assumption> assumptions = new ArrayList<>();
    for (ScopArray array : written.values()) {
      assumptions.addAll(assume(loads, array, null));
    }
    return assumptions;
  }

  /**
   * Returns the assumptions that some elements of an array, or all that are accessed, are none of
   * the places. Adjacent places, such as the fields of a descriptor, share one.
   */
  List<Assumption> assume(
      List<InvariantLoad> loads, ScopArray array, @Nullable IntegerSet elements) {
    List<InvariantLoad> exposed = new ArrayList<>();
    for (InvariantLoad load : loads) {
      if (mayWrite(array, load)) {
        exposed.add(load);
      }
    }
    List<Assumption> assumptions = new ArrayList<>();
    while (!exposed.isEmpty()) {
      List<InvariantLoad> row = takeAdjacent(exposed);
      InvariantLoad first = row.get(0);
      InvariantLoad last = row.get(row.size() - 1);
      String places =
          row.size() == 1
              ? (first.variable().type() == Type.POINTER ? "the pointer " : "") + first.variable()
              : "anything from " + first.variable() + " to " + last.variable();
      String text = name(array) + " does not overlap " + places;
      assumptions.add(new Assumption.Unwritten(text, from(first, last), array, elements));
    }
    return assumptions;
  }

  /** Returns the assumptions that some elements of an array are none of the scalars. */
  List<Assumption> spare(Set<Variable> scalars, ScopArray array, IntegerSet elements) {
    List<Assumption> assumptions = new ArrayList<>();
    for (Variable scalar : scalars) {
      if (array.kind() == ScopArray.Kind.POINTER
          && overlaps.mayPointInto(array.variable(), scalar)) {
        String text = array.variable() + " does not point to " + scalar;
        assumptions.add(new Assumption.Unwritten(text, of(scalar), array, elements));
      }
    }
    return assumptions;
  }

  /** Returns the assumptions that a place is none of the counters. */
  List<Assumption> spare(InvariantLoad load, Set<Variable> counters) {
    List<Assumption> assumptions = new ArrayList<>();
    for (Variable counter : counters) {
      if (load.base().type() == Type.POINTER && overlaps.mayPointInto(load.base(), counter)) {
        String text = counter + " does not overlap " + load.variable();
        assumptions.add(new Assumption.Apart(text, load.location(), of(counter)));
      }
    }
    return assumptions;
  }

  /** Returns the bytes from the start of one place to the end of a later one with its base. */
  static Location from(InvariantLoad first, InvariantLoad last) {
    long bytes = Objects.requireNonNull(last.distanceFrom(first)) + last.location().bytes();
    return new Location(
        first.location().base(),
        first.location().offset(),
        Math.max(bytes, first.location().bytes()));
  }

  private static Location of(Variable scalar) {
    return new Location(new Expr.AddressOf(scalar), Affine.ZERO, scalar.type().bytes());
  }

  private String name(ScopArray array) {
    return Objects.requireNonNull(writes.get(array.name())).get(0).name();
  }

  private boolean mayWrite(ScopArray array, InvariantLoad load) {
    if (array.kind() == ScopArray.Kind.TEMPORARY) {
      return false;
    }
    return array.variable().equals(load.base())
        ? !Objects.requireNonNull(provenApart.get(load)).contains(array.name())
        : overlaps.mayOverlap(array, load.base());
  }

  /** Removes the first place, and those that follow on from it either way, in ascending order. */
  private static List<InvariantLoad> takeAdjacent(List<InvariantLoad> loads) {
    List<InvariantLoad> row = new ArrayList<>(List.of(loads.remove(0)));
    for (int at = 0; at < loads.size(); at++) {
      boolean before = endsAt(loads.get(at), row.get(0));
      if (before || endsAt(row.get(row.size() - 1), loads.get(at))) {
        row.add(before ? 0 : row.size(), loads.remove(at));
        at = -1;
      }
    }
    return row;
  }

  private static boolean endsAt(InvariantLoad first, InvariantLoad second) {
    Integer distance = second.distanceFrom(first);
    return distance != null && distance == first.location().bytes();
  }
}
