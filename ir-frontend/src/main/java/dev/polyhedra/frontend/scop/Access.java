package dev.polyhedra.frontend.scop;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.frontend.ir.Variable;
import java.util.List;

/**
 * A statement's read or write of one element.
 *
 * @param subscripts in the statement's dimensions and the parameters
 * @param relation from the instances that may make the access to their elements
 * @param address stands for the element's address in the statement's body, which uses it only as
 *     the whole address of loads, or of stores
 * @param certain whether each instance in the relation makes the access, whatever the data. Only an
 *     exact one can be certain.
 * @param reach unless it is exact, the subscripts are only typical ones, and {@code address} stands
 *     for the array's base or the row's start, from which the body computes the address itself
 */
public record Access(
    ScopArray array,
    Kind kind,
    List<Affine> subscripts,
    IntegerMap relation,
    Variable address,
    boolean certain,
    Reach reach) {
  /** Makes an exact access. */
  public Access(
      ScopArray array,
      Kind kind,
      List<Affine> subscripts,
      IntegerMap relation,
      Variable address,
      boolean certain) {
    this(array, kind, subscripts, relation, address, certain, Reach.EXACT);
  }

  /** Returns whether any subscript changes with a dimension. */
  public boolean moves(int dimension) {
    for (Affine subscript : subscripts) {
      if (subscript.involves(dimension)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether no subscript but the last changes with a dimension. */
  public boolean staysInItsRow(int dimension) {
    for (int k = 0; k < subscripts.size() - 1; k++) {
      if (subscripts.get(k).involves(dimension)) {
        return false;
      }
    }
    return true;
  }

  /** Returns the last subscript. There must be one. */
  public Affine column() {
    return subscripts.get(subscripts.size() - 1);
  }

  /** Returns whether another access has the same array and the same subscripts. */
  public boolean isAlike(Access other) {
    return array.name().equals(other.array.name()) && subscripts.equals(other.subscripts);
  }

  /** Returns whether it is a read. */
  public boolean isRead() {
    return kind == Kind.READ;
  }

  /** Returns whether it is a write, sure or not. */
  public boolean isWrite() {
    return kind != Kind.READ;
  }

  /** Returns whether it goes to that array. */
  public boolean isTo(ScopArray other) {
    return array.name().equals(other.name());
  }

  /** Returns whether its array is a {@linkplain ScopArray.Kind#TEMPORARY temporary}. */
  public boolean isTemporary() {
    return array.kind() == ScopArray.Kind.TEMPORARY;
  }

  /** What is known of the element that an instance accesses. */
  public enum Reach {
    /** It is that of the subscripts. */
    EXACT,
    /** It is one of those that the relation has for the instance. */
    WITHIN,
    /** It may be any. Another access, of an array that holds this one, limits the addresses. */
    ANYWHERE
  }

  /** What an access does. */
  public enum Kind {
    /** A read, which may depend on data. */
    READ,
    /** A write that each instance in the relation makes. */
    MUST_WRITE,
    /** A write that depends on data. */
    MAY_WRITE
  }
}
