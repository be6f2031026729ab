package dev.polyhedra.frontend.c.typing;

import static java.util.Objects.requireNonNull;

import dev.polyhedra.frontend.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A type of C, with its qualifiers. An enumeration is just its underlying integer type. */
public final class CType {
  /** The integer kinds are in order of rank, and each signed one precedes its unsigned one. */
  public enum Kind {
    BOOL,
    CHAR,
    SIGNED_CHAR,
    UNSIGNED_CHAR,
    SHORT,
    UNSIGNED_SHORT,
    INT,
    UNSIGNED,
    LONG,
    UNSIGNED_LONG,
    LONG_LONG,
    UNSIGNED_LONG_LONG,
    INT128,
    UNSIGNED_INT128,
    FLOAT,
    DOUBLE,
    LONG_DOUBLE,
    POINTER,
    ARRAY,
    FUNCTION,
    STRUCT,
    VOID,
    /** One that the reader does not model, such as a vector. What is computed from it is too. */
    FOREIGN
  }

  /**
   * What a function declarator says.
   *
   * @param parameters their types are adjusted; without a prototype they are only names
   * @param scope holds the parameters, and whatever else was declared among them
   */
  public record Signature(List<Symbol> parameters, boolean prototype, NameScope scope) {}

  public static final int CONST = 1;
  public static final int VOLATILE = 2;
  public static final int RESTRICT = 4;

  /** A size or a length that is variable, missing, or beyond the reader. */
  public static final long UNKNOWN = -1;

  public static final CType VOID = new CType(Kind.VOID, Type.VOID, 1, 1);

  public final Kind kind;

  /** The type of its values in the IR. */
  public final Type machine;

  private final long size;
  private long alignment;
  private int qualifiers;
  private @Nullable CType base;
  private int depth;
  private long length = UNKNOWN;
  private @Nullable Node variableLength;
  private @Nullable CType part;
  private @Nullable Struct struct;
  private @Nullable Signature signature;
  private String description = "a structure or an array as a whole";

  private CType(Kind kind, Type machine, long size, long alignment) {
    this.kind = kind;
    this.machine = machine;
    this.size = size;
    this.alignment = alignment;
  }

  static CType scalar(Kind kind, Type machine) {
    return new CType(kind, machine, machine.bytes(), machine.bytes());
  }

  /** The description is a phrase for the user, such as "a vector". */
  public static CType foreign(String description, long size, long alignment) {
    CType type = new CType(Kind.FOREIGN, Type.OPAQUE, size, alignment);
    type.description = description;
    return type;
  }

  public static CType foreign(String description) {
    return foreign(description, UNKNOWN, 1);
  }

  /** Returns a foreign type, which {@link #isComplex} if its parts are of a floating type. */
  public static CType complex(CType part) {
    long size = part.size() < 0 ? UNKNOWN : 2 * part.size();
    CType type = foreign("a complex number", size, part.alignment());
    type.part = part.machine.isFloating() ? part.unqualified() : null;
    return type;
  }

  public static CType of(Struct struct) {
    CType type = new CType(Kind.STRUCT, Type.OPAQUE, UNKNOWN, 0);
    type.struct = struct;
    return type;
  }

  public CType pointer() {
    return derive(scalar(Kind.POINTER, Type.POINTER));
  }

  private CType derive(CType derived) {
    derived.base = this;
    derived.depth = depth + 1;
    return derived;
  }

  public CType array(long length) {
    boolean known = length >= 0 && size() >= 0 && length <= Long.MAX_VALUE / Math.max(size(), 1);
    CType type = new CType(Kind.ARRAY, Type.OPAQUE, known ? length * size() : UNKNOWN, alignment());
    type.length = length;
    return derive(type);
  }

  public CType array(Node length) {
    if (length.isConstant()) {
      return array(length.value().longValue());
    }
    CType type = array(UNKNOWN);
    type.variableLength = length;
    return type;
  }

  public CType function(Signature signature) {
    CType type = new CType(Kind.FUNCTION, Type.OPAQUE, 1, 1);
    type.signature = signature;
    return derive(type);
  }

  /** Adds qualifiers; those of an array go to its elements. */
  public CType with(int more) {
    if (more == 0) {
      return this;
    }
    CType type = copy();
    if (kind == Kind.ARRAY) {
      type.base = base().with(more);
    } else {
      type.qualifiers |= more;
    }
    return type;
  }

  public CType unqualified() {
    if (qualifiers == 0) {
      return this;
    }
    CType type = copy();
    type.qualifiers = 0;
    return type;
  }

  public CType alignedTo(long bytes) {
    CType type = copy();
    type.alignment = bytes;
    return type;
  }

  private CType copy() {
    CType type = new CType(kind, machine, size, alignment);
    type.qualifiers = qualifiers;
    type.base = base;
    type.depth = depth;
    type.length = length;
    type.variableLength = variableLength;
    type.part = part;
    type.struct = struct;
    type.signature = signature;
    type.description = description;
    return type;
  }

  public boolean is(Kind other) {
    return kind == other;
  }

  public boolean isInteger() {
    return machine.isInteger();
  }

  public boolean isArithmetic() {
    return machine.isArithmetic();
  }

  public boolean isScalar() {
    return isArithmetic() || kind == Kind.POINTER;
  }

  public boolean isComplex() {
    return part != null;
  }

  /** Returns the type of the parts of a complex number. */
  CType part() {
    return requireNonNull(part);
  }

  public boolean isSameStructAs(CType other) {
    return struct != null && struct == other.struct;
  }

  public boolean isDerived() {
    return base != null;
  }

  /** Returns how many pointers, arrays and functions lie between this and a type that is none. */
  public int depth() {
    return depth;
  }

  public int qualifiers() {
    return kind == Kind.ARRAY ? base().qualifiers() : qualifiers;
  }

  public boolean has(int qualifier) {
    return (qualifiers() & qualifier) != 0;
  }

  /** Returns the size in bytes, or {@link #UNKNOWN}. */
  public long size() {
    return struct == null ? size : struct.size();
  }

  /** Means nothing if the size of the {@link #innermost} type is unknown. */
  public long alignment() {
    return struct == null || alignment > 0 ? alignment : struct.alignment();
  }

  /** Returns what a pointer points to, an array holds or a function returns. */
  public CType base() {
    return requireNonNull(base);
  }

  /** Returns this type without its array dimensions. */
  public CType innermost() {
    return kind == Kind.ARRAY ? base().innermost() : this;
  }

  public long length() {
    return length;
  }

  public @Nullable Node variableLength() {
    return variableLength;
  }

  public Struct struct() {
    return requireNonNull(struct);
  }

  public Signature signature() {
    return requireNonNull(signature);
  }

  /** Says what a value of this type is, if the IR has no type for it. */
  public String description() {
    return description;
  }

  /** Returns whether the types are compatible (C17 6.2.7), or null if the reader cannot tell. */
  public @Nullable Boolean isCompatibleWith(CType other) {
    if (isComplex() && other.isComplex()) {
      return part().is(other.part().kind) && qualifiers == other.qualifiers;
    }
    if ((isComplex() && other.isScalar()) || (isScalar() && other.isComplex())) {
      return false;
    }
    if (kind == Kind.FOREIGN || other.kind == Kind.FOREIGN) {
      return null;
    }
    if (kind != other.kind || qualifiers != other.qualifiers || struct != other.struct) {
      return false;
    }
    if (kind == Kind.FUNCTION || (kind == Kind.ARRAY && Math.min(length, other.length) < 0)) {
      return null;
    }
    if (length != other.length) {
      return false;
    }
    return base == null ? Boolean.TRUE : base.isCompatibleWith(other.base());
  }
}
