package dev.polyhedra.codegen.lower.loops;

import dev.polyhedra.codegen.lower.storage.Lifetime;
import dev.polyhedra.codegen.lower.storage.Values;
import dev.polyhedra.codegen.lower.tree.LoopExpressions;
import dev.polyhedra.codegen.lower.tree.LoopShapes;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The elements that a piece of generated code touches, by their subscripts. */
final class References {
  /**
   * An access of an instance.
   *
   * @param sure whether it is made whenever the code runs
   */
  record Use(
      LoopNode.Instance instance,
      Statement statement,
      Access access,
      List<Affine> point,
      boolean sure) {}

  /** The uses that have the same subscripts. */
  static final class Reference {
    /** The array's name, and then the subscripts. */
    final List<Object> key;

    final List<Affine> subscripts;
    final List<Use> uses = new ArrayList<>();

    private Reference(List<Object> key, List<Affine> subscripts) {
      this.key = key;
      this.subscripts = subscripts;
    }

    ScopArray array() {
      return uses.get(0).access().array();
    }

    int writes() {
      int writes = 0;
      for (Use use : uses) {
        writes += use.access().kind() == Access.Kind.READ ? 0 : 1;
      }
      return writes;
    }

    boolean isWritten() {
      return writes() > 0;
    }

    /** Returns whether the code surely touches the element, and surely writes it if it may. */
    boolean isSure() {
      Access.Kind needed = isWritten() ? Access.Kind.MUST_WRITE : Access.Kind.READ;
      for (Use use : uses) {
        if (use.sure() && use.access().kind() == needed) {
          return true;
        }
      }
      return false;
    }

    /** Returns whether the element's old value does not matter. */
    boolean isOverwritten() {
      return uses.get(0).sure() && uses.get(0).access().kind() == Access.Kind.MUST_WRITE;
    }

    boolean involves(Set<String> names) {
      for (Affine subscript : subscripts) {
        if (!Collections.disjoint(subscript.parameters(), names)) {
          return true;
        }
      }
      return false;
    }
  }

  private final Scop scop;
  private final Values values;
  private final Map<List<Object>, Reference> references = new LinkedHashMap<>();

  /** The names that the code defines. */
  private final Set<String> inner = new HashSet<>();

  /** The temporaries that it declares. */
  private final Set<String> declared = new HashSet<>();

  /** Surveys code whose instances {@link #areLinear}. */
  References(Scop scop, Values values, LoopNode code) {
    this.scop = scop;
    this.values = values;
    collect(code, true);
  }

  /** Returns whether each instance in some code has a {@link LoopExpressions#point}. */
  static boolean areLinear(LoopNode code) {
    boolean linear =
        !(code instanceof LoopNode.Instance instance) || LoopExpressions.point(instance) != null;
    for (LoopNode child : LoopShapes.children(code)) {
      linear = linear && areLinear(child);
    }
    return linear;
  }

  private void collect(LoopNode node, boolean sure) {
    if (node instanceof LoopNode.Instance instance) {
      Statement statement = scop.statement(instance.statement());
      List<Affine> point = Objects.requireNonNull(LoopExpressions.point(instance));
      for (Access.Kind kind : Access.Kind.values()) { // an instance reads before it writes
        for (Access access : statement.accesses()) {
          if (access.kind() == kind) {
            add(new Use(instance, statement, access, point, sure && access.certain()));
          }
        }
      }
    } else if (node instanceof LoopNode.For loop) {
      inner.add(loop.counter());
    } else if (node instanceof LoopNode.Let let) {
      inner.add(let.name());
    } else if (node instanceof LoopNode.Mark mark) {
      declared.add(mark.label());
    }
    for (LoopNode child : LoopShapes.children(node)) {
      collect(child, sure && !(node instanceof LoopNode.For || node instanceof LoopNode.If));
    }
  }

  private void add(Use use) {
    List<Affine> subscripts = subscripts(values, use.access(), use.point());
    List<Object> key = key(use.access().array(), subscripts);
    if (!references.containsKey(key)) {
      references.put(key, new Reference(key, subscripts));
    }
    references.get(key).uses.add(use);
  }

  /** Returns the subscripts of an access, without those that take no storage. */
  static List<Affine> subscripts(Values values, Access access, List<Affine> point) {
    List<Integer> kept =
        values.isPrivate(access.array()) ? values.storage(access.array()).kept() : null;
    List<Affine> subscripts = new ArrayList<>();
    for (int d = 0; d < access.subscripts().size(); d++) {
      if (kept == null || kept.contains(d)) {
        subscripts.add(access.subscripts().get(d).substitute(point));
      }
    }
    return subscripts;
  }

  static List<Object> key(ScopArray array, List<Affine> subscripts) {
    return List.of(array.name(), subscripts);
  }

  Collection<Reference> all() {
    return references.values();
  }

  /** Returns whether a subscript depends on a name that only the code itself defines. */
  boolean moves(Reference reference) {
    return reference.involves(inner);
  }

  /**
   * Returns whether a reference names one element from the start of the code to its end, which no
   * other reference changes or would miss a change of.
   */
  boolean isSteady(Reference reference) {
    if (moves(reference) || declared.contains(Lifetime.label(reference.array()))) {
      return false;
    }
    for (Reference other : ofArray(reference)) {
      if ((reference.isWritten() || other.isWritten()) && !areApart(reference, other)) {
        return false;
      }
    }
    return true;
  }

  private boolean areApart(Reference reference, Reference other) {
    if (differByAConstant(reference, other)) {
      return true;
    }
    boolean inAll = true;
    for (Use use : other.uses) {
      boolean apart = areApartIn(use, reference);
      if (apart && use.sure() && !moves(other)) {
        return true;
      }
      inAll &= apart;
    }
    return inAll;
  }

  boolean hasOthers(Reference reference) {
    return !ofArray(reference).isEmpty();
  }

  /** Returns the other references to the same array. */
  private List<Reference> ofArray(Reference reference) {
    List<Reference> others = new ArrayList<>();
    for (Reference other : references.values()) {
      if (other.array().name().equals(reference.array().name())
          && !other.key.equals(reference.key)) {
        others.add(other);
      }
    }
    return others;
  }

  private static boolean differByAConstant(Reference first, Reference second) {
    for (int d = 0; d < first.subscripts.size(); d++) {
      Affine distance = first.subscripts.get(d).minus(second.subscripts.get(d));
      if (distance.isConstant() && !distance.equals(Affine.ZERO)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether the instance of a use also makes a reference, always to another element. */
  private boolean areApartIn(Use use, Reference reference) {
    for (Use own : reference.uses) {
      if (own.statement().name().equals(use.statement().name())
          && own.point().equals(use.point())
          && !values.isPrivate(reference.array())) {
        List<Constraint> same = new ArrayList<>();
        for (int d = 0; d < reference.subscripts.size(); d++) {
          same.add(own.access().subscripts().get(d).equalTo(use.access().subscripts().get(d)));
        }
        return use.statement().domain().where(same).isEmpty();
      }
    }
    return false;
  }

  /** Returns whether the code writes an array through any reference but one. */
  boolean isWrittenBeside(Reference reference) {
    for (Reference other : ofArray(reference)) {
      if (other.isWritten()) {
        return true;
      }
    }
    return false;
  }

  /** Returns some values with another in the place of a name. */
  static List<Affine> with(List<Affine> values, String name, Affine replacement) {
    List<Affine> changed = new ArrayList<>();
    for (Affine value : values) {
      changed.add(
          value.substitute(
              atom ->
                  atom instanceof Atom.Parameter parameter && parameter.name().equals(name)
                      ? replacement
                      : Affine.of(atom)));
    }
    return changed;
  }
}
