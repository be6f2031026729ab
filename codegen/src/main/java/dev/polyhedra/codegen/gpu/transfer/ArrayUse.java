package dev.polyhedra.codegen.gpu.transfer;

import dev.polyhedra.core.dependence.ValueFlow;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.core.sets.UnionMap;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The elements of one array that a region accesses, by what it does to them. */
final class ArrayUse {
  private final Scop scop;
  private final ScopArray array;
  private final List<Access> accesses = new ArrayList<>();
  private final IntegerSet needed;

  ArrayUse(Scop scop, ScopArray array) {
    this.scop = scop;
    this.array = array;
    for (Statement statement : scop.statements()) {
      Set<Variable> unavoidable = EveryPath.reads(statement.body());
      for (Access access : statement.accesses()) {
        if (access.isTo(array)) {
          accesses.add(unavoidable.contains(access.address()) ? certain(access) : access);
        }
      }
    }
    this.needed = array.liveIn() ? readFirst().coalesce() : IntegerSet.empty(array.tuple());
  }

  /** An access that both sides of a condition make does not depend on it. */
  private static Access certain(Access access) {
    Access.Kind kind = access.isRead() ? access.kind() : Access.Kind.MUST_WRITE;
    return new Access(
        access.array(), kind, access.subscripts(), access.relation(), access.address(), true);
  }

  ScopArray array() {
    return array;
  }

  /** Returns the elements whose values from before the region may be read. */
  IntegerSet needed() {
    return needed;
  }

  /** Returns the elements that may get a value which matters after the region. */
  IntegerSet written() {
    return array.liveOut()
        ? elements(Access.Kind.MUST_WRITE).union(elements(Access.Kind.MAY_WRITE)).coalesce()
        : IntegerSet.empty(array.tuple());
  }

  /** Returns the parameters for which any element may be accessed. */
  IntegerSet accessed() {
    IntegerSet all = IntegerSet.empty(array.tuple());
    for (Access access : accesses) {
      all = all.union(access.relation().range());
    }
    return all.parameterSet().coalesce();
  }

  /** Returns whether it depends on data which of the {@link #written} elements are stored to. */
  boolean isWrittenConditionally() {
    return array.liveOut()
        && !isWithin(elements(Access.Kind.MAY_WRITE), elements(Access.Kind.MUST_WRITE));
  }

  /**
   * Returns a read of a {@link #needed} element that the original might not access at all, if there
   * is one. After {@code if (i < count[0])}, nothing shows that {@code a[i]} exists.
   */
  @Nullable Access doubtfulRead() {
    if (array.kind() == ScopArray.Kind.SCALAR) {
      return null;
    }
    for (Access read : accesses) {
      if (read.isRead()
          && !read.certain()
          && !isWithin(read.relation().range().intersect(needed), surelyAccessed())) {
        return read;
      }
    }
    return null;
  }

  private IntegerSet surelyAccessed() {
    IntegerSet sure = IntegerSet.empty(array.tuple());
    for (Access access : accesses) {
      sure = access.certain() ? sure.union(access.relation().range()) : sure;
    }
    return sure.coalesce();
  }

  private boolean isWithin(IntegerSet some, IntegerSet others) {
    return some.intersectParameters(scop.context()).isSubset(others);
  }

  private IntegerSet readFirst() {
    UnionMap reads = relation(Access.Kind.READ);
    UnionMap writes = relation(Access.Kind.MUST_WRITE);
    if (!writes.isPlainlyEmpty() && !reads.isPlainlyEmpty()) {
      UnionMap none = UnionMap.empty();
      reads = ValueFlow.of(reads, none, none, writes, scop.schedule().placements()).mayNoSource();
    }
    return reads.range().in(array.tuple());
  }

  private IntegerSet elements(Access.Kind kind) {
    return relation(kind).range().in(array.tuple());
  }

  private UnionMap relation(Access.Kind kind) {
    List<IntegerMap> relations = new ArrayList<>();
    for (Access access : accesses) {
      if (access.kind() == kind) {
        relations.add(access.relation());
      }
    }
    return UnionMap.of(relations);
  }
}
