package dev.polyhedra.frontend.detect.candidate;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.detect.value.Scope;
import dev.polyhedra.frontend.detect.value.Sum;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A statement's access, before the shape of its array is known.
 *
 * @param address for a scalar, {@link Sum#start} of the variable
 * @param scope its domain has the instances that may make the access
 * @param standIn stands for the address in the statement's body
 * @param reach if it is within limits, the scope has further dimensions for what is unknown; if it
 *     may be anywhere, the address gives only the base
 */
public record Reference(
    Sum address,
    Type element,
    Access.Kind kind,
    Scope scope,
    boolean certain,
    Variable standIn,
    Position position,
    Access.Reach reach) {
  public Reference(
      Sum address,
      Type element,
      Access.Kind kind,
      Scope scope,
      boolean certain,
      Variable standIn,
      Position position) {
    this(address, element, kind, scope, certain, standIn, position, Access.Reach.EXACT);
  }

  public Sum.Base base() {
    return Objects.requireNonNull(address.base());
  }

  /** Returns this reference, as one that each of the instances makes. */
  public Reference surely() {
    return new Reference(address, element, kind, scope, true, standIn, position);
  }

  /** Returns the array or its member, as messages call it. */
  public String name() {
    return base().variable() + base().path();
  }

  /** Returns the names of the parameters that limit the instances. */
  public Set<String> bounds() {
    return new HashSet<>(scope.domain().toSet(scope.depth()).parameters());
  }

  /** Returns the values that some expressions take over the instances. */
  public IntegerSet image(List<Affine> values) {
    return scope.domain().image(scope.depth(), values);
  }

  /** Returns whether some instance meets a condition whenever there are any. */
  public boolean alwaysMeets(Constraint condition) {
    return scope.alwaysHas(scope.domain().and(condition), scope.depth());
  }

  /** Returns the read of the entry that its row comes from, or null if it has none. */
  public @Nullable Reference entry() {
    Sum.Entry entry = base().entry();
    return entry == null
        ? null
        : new Reference(
            entry.address(),
            Type.POINTER,
            Access.Kind.READ,
            scope,
            certain || entry.certain(),
            Variable.local("entry", Type.POINTER),
            position);
  }

  public static boolean anyWrites(List<Reference> references) {
    for (Reference reference : references) {
      if (reference.kind != Access.Kind.READ) {
        return true;
      }
    }
    return false;
  }
}
