package dev.polyhedra.codegen.gpu.promote;

import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * References to one array that share a buffer or go without. Whatever may read or overwrite a value
 * that is written within the scope is in the writer's group.
 */
record Group(List<Reference> references) {
  /**
   * Divides the references to one array. Beyond those that must go together, those do whose windows
   * move together, if they share a written element or one window is smaller than two.
   */
  static List<Group> of(List<Reference> references) {
    List<Group> groups = new ArrayList<>();
    for (Reference reference : references) {
      add(new Group(List.of(reference)), groups, Group::conflictsWith);
    }
    List<Group> joined = new ArrayList<>();
    for (Group group : groups) {
      add(group, joined, Group::gainsFrom);
    }
    return joined;
  }

  private static void add(Group added, List<Group> groups, BiPredicate<Group, Group> joins) {
    List<Reference> members = new ArrayList<>();
    for (Iterator<Group> others = groups.iterator(); others.hasNext(); ) {
      Group other = others.next();
      if (joins.test(added, other)) {
        members.addAll(other.references);
        others.remove();
      }
    }
    members.addAll(added.references);
    groups.add(new Group(members));
  }

  private boolean conflictsWith(Group other) {
    for (Reference a : references) {
      for (Reference b : other.references) {
        if (a.access().address().equals(b.access().address()) || a.mayPassTo(b) || b.mayPassTo(a)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean gainsFrom(Group other) {
    Window mine = window();
    Window theirs = other.window();
    Window both = mine == null || theirs == null ? null : mine.union(theirs);
    if (mine == null || theirs == null || both == null) {
      return false;
    }
    return (writes() || other.writes())
        ? !footprint().isDisjoint(other.footprint())
        : both.volume() < mine.volume() + theirs.volume();
  }

  ScopArray array() {
    return references.get(0).access().array();
  }

  boolean writes() {
    return any(Reference::writes);
  }

  boolean any(Predicate<Reference> test) {
    return !having(test).isEmpty();
  }

  boolean all(Predicate<Reference> test) {
    return !any(test.negate());
  }

  /** Returns the references that pass a test. */
  List<Reference> having(Predicate<Reference> test) {
    List<Reference> passed = new ArrayList<>(references);
    passed.removeIf(test.negate());
    return passed;
  }

  /** Returns one of each kind of reference that has the same occurrence and subscripts. */
  List<Reference> distinct() {
    Map<List<Object>, Reference> distinct = new LinkedHashMap<>();
    for (Reference reference : references) {
      String statement = reference.occurrence().statement().name();
      distinct.putIfAbsent(List.of(statement, reference.access().subscripts()), reference);
    }
    return new ArrayList<>(distinct.values());
  }

  /** Returns the window around the footprint, if there is one. */
  @Nullable Window window() {
    return around(Reference::window);
  }

  /** Returns the window around a thread's elements, if all indices in it are constant. */
  @Nullable Window unrolledWindow() {
    return around(Reference::unrolledWindow);
  }

  private @Nullable Window around(Function<Reference, @Nullable Window> windows) {
    Window all = null;
    for (Reference reference : references) {
      Window window = windows.apply(reference);
      all = window == null || all == null ? window : all.union(window);
      if (all == null) {
        return null;
      }
    }
    return all;
  }

  /** Returns the union of the elements of some of the references. */
  IntegerSet union(List<Reference> some, Function<Reference, IntegerSet> elements) {
    IntegerSet union = IntegerSet.empty(array().tuple());
    for (Reference reference : some) {
      union = union.union(elements.apply(reference));
    }
    return union;
  }

  /** Returns the elements that all threads together touch. */
  IntegerSet footprint() {
    return union(references, Reference::elements).coalesce();
  }

  /** Returns whether no two threads, whose indices have these names, touch one element. */
  boolean isPrivate(List<String> threads) {
    Tuple array = array().tuple();
    return union(references, Reference::elementsOfThread)
        .coalesce()
        .parametersToDimensions(threads, array.size())
        .withTuple(Tuple.wrap(array, Tuple.anonymous(threads.size())))
        .unwrap()
        .isSingleValued();
  }

  /** Returns the references that may need the value that an element had before the scope. */
  List<Reference> exposed() {
    List<Reference> exposed = having(r -> r.access().kind() != Access.Kind.MUST_WRITE);
    for (Reference write : having(Reference::writes)) {
      exposed.removeIf(reference -> reference.isCoveredBy(write));
    }
    return exposed;
  }

  /**
   * Returns whether writing the buffer back might store what has no value: an element whose store
   * depends on data, unless it comes from the host to be read, or is surely written as well.
   */
  boolean mayStoreNoValue() {
    Predicate<Reference> isUnsure = reference -> reference.access().kind() == Access.Kind.MAY_WRITE;
    Predicate<Reference> givesValue =
        reference -> reference.writes() ? !isUnsure.test(reference) : array().liveIn();
    return any(isUnsure)
        && !union(having(isUnsure), Reference::elements)
            .isSubset(union(having(givesValue), Reference::elements));
  }

  /** Returns whether nothing outside of one run of the scope cares what its elements hold. */
  boolean isConfined(Scop scop) {
    if (array().liveIn() || array().liveOut()) {
      return false;
    }
    IntegerSet footprint = footprint();
    for (Statement statement : scop.statements()) {
      for (Access access : statement.accesses()) {
        if (access.isTo(array())
            && !access.relation().intersectRange(footprint).domain().isSubset(making(access))) {
          return false;
        }
      }
    }
    return true;
  }

  private IntegerSet making(Access access) {
    IntegerSet instances = IntegerSet.empty(access.relation().domainTuple());
    for (Reference reference : having(r -> r.access().address().equals(access.address()))) {
      instances = instances.union(reference.instances());
    }
    return instances;
  }
}
