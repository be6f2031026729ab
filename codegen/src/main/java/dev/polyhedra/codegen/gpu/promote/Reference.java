package dev.polyhedra.codegen.gpu.promote;

import dev.polyhedra.codegen.gpu.promote.Occurrence.Role;
import dev.polyhedra.codegen.gpu.promote.Occurrence.Step;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.scop.Access;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An access of a statement at one occurrence, and what it touches within the scope. */
final class Reference {
  private final Occurrence occurrence;
  private final Access access;
  private final IntegerMap relation;
  private final IntegerSet instances;
  private final IntegerSet elements;
  private final @Nullable Window window;
  private final List<Affine> form = new ArrayList<>();

  private Reference(Occurrence occurrence, Access access, IntegerMap relation) {
    this.occurrence = occurrence;
    this.access = access;
    this.relation = relation;
    this.instances = relation.domain();
    this.elements = relation.range();
    this.window = occurrence.window(instances, access.subscripts());
    Coordinates coordinates = occurrence.coordinates(Role.THREAD, Role.UNROLLED, Role.LOOP);
    for (Affine subscript : access.subscripts()) {
      form.add(coordinates.express(subscript));
    }
  }

  /** Returns the reference, or null if no instance at the occurrence makes the access. */
  static @Nullable Reference of(Occurrence occurrence, Access access) {
    IntegerMap relation = access.relation().intersectDomain(occurrence.instances());
    return relation.isEmpty() ? null : new Reference(occurrence, access, relation);
  }

  Occurrence occurrence() {
    return occurrence;
  }

  Access access() {
    return access;
  }

  boolean writes() {
    return access.isWrite();
  }

  /**
   * Returns whether another reference may touch an element after this one has written it. That is
   * assumed wherever the footprints overlap, unless they do so only within single instances of a
   * statement whose one store comes last. So {@code a[j][i] = a[i][j]} for {@code j >= i} passes
   * nothing on.
   */
  boolean mayPassTo(Reference other) {
    if (!writes() || elements.isDisjoint(other.elements)) {
      return false;
    }
    List<Stmt> stores = Nodes.statements(occurrence.statement().body());
    stores.removeIf(statement -> !(statement instanceof Stmt.Store));
    return !occurrence.instances().tuple().equals(other.occurrence.instances().tuple())
        || stores.size() != 1
        || !relation.apply(other.relation.reverse()).isIdentity();
  }

  /** Returns the instances that make the access. */
  IntegerSet instances() {
    return instances;
  }

  /** Returns the footprint: the elements that all threads together touch. */
  IntegerSet elements() {
    return elements;
  }

  /** Returns the elements that one thread touches. */
  IntegerSet elementsOfThread() {
    return relation.intersectDomain(occurrence.inThread()).range();
  }

  /** Returns the window around the footprint, if there is one. */
  @Nullable Window window() {
    return window;
  }

  /** Returns how a subscript changes if a step inside the scope goes up by 1. */
  long stride(int dimension, Atom step) {
    BigInteger vast = BigInteger.valueOf(Window.VAST);
    return form.get(dimension).coefficient(step).min(vast).max(vast.negate()).longValue();
  }

  /**
   * Returns the window around one thread's elements, if only unrolled loops move within it. Each
   * instance in the code then has constant indices.
   */
  @Nullable Window unrolledWindow() {
    List<Affine> unrolledSubscripts = unrolledSubscripts();
    IntegerSet own = instances.intersect(occurrence.inThread());
    List<Window.Side> sides = new ArrayList<>();
    for (Affine subscript : access.subscripts()) {
      Affine corner = unrolledSubscripts.get(sides.size());
      BigInteger step = BigInteger.ZERO;
      for (Step unrolled : occurrence.steps(Role.UNROLLED)) {
        BigInteger stride = corner.coefficient(unrolled.name());
        corner = corner.minus(Affine.of(unrolled.name()).times(stride));
        step = step.gcd(stride);
      }
      if (Coordinates.varies(corner) || step.bitLength() >= Integer.SIZE) {
        return null;
      }
      Window.Side side = occurrence.side(own, subscript, corner, step.longValue());
      if (side == null) {
        return null;
      }
      sides.add(side);
    }
    return new Window(sides);
  }

  /** Returns the subscripts in the outer members, the threads and the unrolled members. */
  List<Affine> unrolledSubscripts() {
    Coordinates coordinates = occurrence.coordinates(Role.THREAD, Role.UNROLLED);
    List<Affine> subscripts = new ArrayList<>();
    for (Affine subscript : access.subscripts()) {
      subscripts.add(coordinates.express(subscript));
    }
    return subscripts;
  }

  /** Returns whether the first step inside the scope is a loop over tiles that moves the window. */
  boolean isTiledFurther() {
    Step first = occurrence.inner().get(0);
    if (first.role() != Role.LOOP || !first.value().involves(atom -> atom instanceof Atom.Floor)) {
      return false;
    }
    Coordinates corner = occurrence.corner(1);
    for (Affine subscript : access.subscripts()) {
      if (corner.express(subscript).coefficient(first.name()).signum() != 0) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns whether another reference surely overwrites each element before this one touches it. It
   * looks no further than a sequence that puts the other first, in the same iteration of all loops
   * around that sequence.
   */
  boolean isCoveredBy(Reference other) {
    if (other.access.kind() != Access.Kind.MUST_WRITE) {
      return false;
    }
    List<Step> mine = occurrence.inner();
    List<Step> theirs = other.occurrence.inner();
    for (int s = 0; s < Math.min(mine.size(), theirs.size()); s++) {
      int order = theirs.get(s).value().compareTo(mine.get(s).value());
      if (mine.get(s).role() == Role.POSITION && order != 0) {
        return order < 0 && elementsByTime(s).isSubset(other.elementsByTime(s));
      }
    }
    return false;
  }

  /** Returns the elements, each with the values of the first steps at which it is touched. */
  private IntegerSet elementsByTime(int steps) {
    List<Affine> values = new ArrayList<>(access.subscripts());
    for (Step step : occurrence.inner().subList(0, steps)) {
      values.add(step.value());
    }
    Tuple tuple = Tuple.anonymous(values.size());
    return instances.apply(IntegerMap.function(instances.tuple(), tuple, values));
  }
}
