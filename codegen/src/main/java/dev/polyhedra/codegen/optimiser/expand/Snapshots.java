package dev.polyhedra.codegen.optimiser.expand;

import dev.polyhedra.codegen.plan.edit.Accesses;
import dev.polyhedra.codegen.plan.edit.Piece;
import dev.polyhedra.codegen.plan.edit.Splitter;
import dev.polyhedra.codegen.plan.edit.Splitter.Side;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Snapshot}s of a {@link PivotSweep}'s pivots. In {@code p[i][j] = min(p[i][j], p[i][k]
 * + p[k][j])}, the rows before {@code k} see row {@code k} as step {@code k} finds it, and the rows
 * after it as the step leaves it. So there are two copies of it, and two of the column.
 */
final class Snapshots {
  /** Says that a read goes to a copy in the instances on one side of the pivot of an axis. */
  private record Use(String reader, Access read, int axis, Side side, Snapshot snapshot) {}

  private final Scop scop;
  private final PivotSweep sweep;
  private final Splitter names;
  private final List<Use> uses = new ArrayList<>();
  private final List<Snapshot> snapshots = new ArrayList<>();

  /** For each axis, the places of the statements and of those that take the copies. */
  private final List<Map<String, Affine>> places = new ArrayList<>();

  Snapshots(Scop scop, PivotSweep sweep) {
    this.scop = scop;
    this.sweep = sweep;
    this.names = new Splitter(scop);
    for (PivotSweep.Axis axis : sweep.axes()) {
      places.add(new LinkedHashMap<>(axis.place().values()));
    }
    for (String name : sweep.loop().statements()) {
      Statement reader = scop.statement(name);
      for (Access read : reader.accesses()) {
        for (int axis = 0; axis < places.size(); axis++) {
          if (isShared(reader, read, sweep.axes().get(axis))) {
            add(reader, read, axis, Side.BEFORE);
            add(reader, read, axis, Side.AFTER);
          }
        }
      }
    }
  }

  /** Returns whether all instances along an axis read one element, of an array that changes. */
  private boolean isShared(Statement reader, Access read, PivotSweep.Axis axis) {
    if (!axis.pivoted()
        || read.isWrite()
        || read.reach() != Access.Reach.EXACT
        || read.isTemporary()
        || !read.array().written()) {
      return false;
    }
    for (int d = sweep.loop().depth(); d < reader.domain().dimensions(); d++) {
      if (axis.place().value(reader.name()).involves(d)) {
        return !read.moves(d) && Accesses.isHarmless(read, scop);
      }
    }
    return false;
  }

  private void add(Statement reader, Access read, int axis, Side side) {
    Affine time = sweep.loop().time(reader.name());
    Affine place = sweep.axes().get(axis).place().value(reader.name());
    List<Constraint> instances = side.constraints(place, time, time);
    Snapshot.Moment moment =
        reader.domain().where(instances).isEmpty()
            ? null
            : Snapshot.moment(scop, sweep.loop(), read, instances);
    if (moment != null) {
      uses.add(new Use(reader.name(), read, axis, side, snapshot(reader, read, moment)));
    }
  }

  private Snapshot snapshot(Statement reader, Access read, Snapshot.Moment moment) {
    for (Use use : uses) {
      if (use.reader.equals(reader.name())
          && use.snapshot.moment == moment
          && use.read.isAlike(read)
          && read.relation().isSubset(use.read.relation())) {
        return use.snapshot;
      }
    }
    Snapshot snapshot = new Snapshot(reader, read, sweep.loop(), moment, names.newName());
    snapshots.add(snapshot);
    for (int axis = 0; axis < places.size(); axis++) {
      Affine place = snapshot.forTaker(sweep.axes().get(axis).place().value(reader.name()));
      Affine pivot = sweep.loop().time(reader.name());
      places.get(axis).put(snapshot.taker.name(), place == null ? pivot : place);
    }
    return snapshot;
  }

  /** Returns the SCoP in which the copies are taken, though nothing reads them yet. */
  Scop scop() {
    List<Statement> statements = new ArrayList<>(scop.statements());
    List<ScopArray> arrays = new ArrayList<>(scop.arrays());
    Schedule order = scop.schedule();
    for (Snapshot snapshot : snapshots) {
      statements.add(snapshot.taker);
      arrays.add(snapshot.temporary);
      boolean first = snapshot.moment == Snapshot.Moment.START;
      order = sweep.loop().withStatement(order, snapshot.taker, first);
    }
    return scop.with(arrays, statements, order);
  }

  /** Returns the place along an axis of each statement of the sweep in that SCoP. */
  Member place(int axis) {
    return Member.of(places.get(axis));
  }

  /** Returns a piece that reads copies where it can, given its side of the pivot on each axis. */
  Piece redirected(Piece piece, List<Side> sides) {
    List<Access> accesses = new ArrayList<>();
    for (Access access : piece.statement().accesses()) {
      Snapshot snapshot = snapshotFor(piece, access, sides);
      accesses.add(snapshot == null ? access : snapshot.inPlaceOf(access, piece));
    }
    return piece.with(accesses);
  }

  /**
   * Returns a piece that may be taken to load all that it perhaps touches, as far as that is
   * harmless. A micro-kernel evaluates both sides of {@code a && b}.
   */
  Piece eager(Piece piece) {
    List<Access> accesses = new ArrayList<>(piece.statement().accesses());
    for (Access access : piece.statement().accesses()) {
      if (!access.certain()
          && access.reach() == Access.Reach.EXACT
          && (isCopy(access.array().name()) || Accesses.isHarmless(access, scop))) {
        accesses.add(
            Accesses.of(
                access.array(), Access.Kind.READ, access.subscripts(), access.relation().domain()));
      }
    }
    return piece.with(accesses);
  }

  private boolean isCopy(String array) {
    for (Snapshot snapshot : snapshots) {
      if (snapshot.temporary.name().equals(array)) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Snapshot snapshotFor(Piece piece, Access access, List<Side> sides) {
    for (Use use : uses) {
      if (use.reader.equals(piece.source())
          && access.isRead()
          && use.read.address().equals(access.address())
          && sides.get(use.axis) == use.side) {
        return use.snapshot;
      }
    }
    return null;
  }
}
