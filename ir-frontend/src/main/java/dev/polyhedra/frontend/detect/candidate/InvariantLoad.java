package dev.polyhedra.frontend.detect.candidate;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Location;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A place in memory that a SCoP reads as if it were a variable that it does not change. */
public final class InvariantLoad {
  private final Variable variable;
  private final Location location;

  private final Reference reference;

  /** Where the structure starts that has it as a member, from the base; null if there is none. */
  private final @Nullable Affine structure;

  private final List<Expr.Load> sources = new ArrayList<>();

  InvariantLoad(
      Variable variable, Location location, Reference reference, @Nullable Affine structure) {
    this.variable = variable;
    this.location = location;
    this.reference = reference;
    this.structure = structure;
  }

  /** Returns the input that holds its value. */
  public Variable variable() {
    return variable;
  }

  /** Returns its bytes. */
  public Location location() {
    return location;
  }

  /** Returns the place, as an access that is always made. */
  public Reference reference() {
    return reference;
  }

  /** Returns whether the two are members of one structure, given that they have one base. */
  public boolean sharesStructureWith(InvariantLoad other) {
    return structure != null && structure.equals(other.structure);
  }

  /** Returns the nodes that read it. */
  public List<Expr.Load> sources() {
    return sources;
  }

  public Variable base() {
    return reference.base().variable();
  }

  /** Returns how far it is after another, or null if that is no constant of at most 31 bits. */
  public @Nullable Integer distanceFrom(InvariantLoad other) {
    Affine distance = location.offset().minus(other.location.offset());
    return base().equals(other.base())
            && distance.isConstant()
            && distance.constantTerm().bitLength() < Integer.SIZE
        ? distance.constantTerm().intValue()
        : null;
  }

  /** Returns whether it can always be read: it is in a named structure, or behind a reference. */
  public boolean isInVariable() {
    BigInteger offset = location.offset().constantTerm();
    BigInteger last = BigInteger.valueOf(base().readable() - location.bytes());
    if (location.offset().isConstant() && offset.signum() >= 0 && offset.compareTo(last) <= 0) {
      return true;
    }
    return base().type() == Type.OPAQUE
        && location.offset().equals(Affine.constant(reference.base().member()))
        && structure != null;
  }
}
