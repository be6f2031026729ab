package dev.polyhedra.frontend.llvm.syntax;

import java.util.List;

/** A type, with its layout on x86-64 and AArch64. */
public final class LlvmType {

  /** The opaque pointer, which also stands for a typed one that the text does not spell out. */
  public static final LlvmType POINTER = scalar(Kind.POINTER, "ptr", 64);

  static final LlvmType I1 = scalar(Kind.INTEGER, "i1", 1);
  static final LlvmType VOID = scalar(Kind.VOID, "void", 0);
  static final LlvmType UNKNOWN = scalar(Kind.OTHER, "an unknown type", 0);

  /** What a type is. */
  public enum Kind {
    VOID,
    INTEGER,
    FLOATING,
    /** In the default address space. */
    POINTER,
    ARRAY,
    STRUCT,
    /** Its one element is the type of the result. */
    FUNCTION,
    /** Such as a vector. Neither it nor what holds it has a known layout. */
    OTHER
  }

  private final Kind kind;
  private final String text;
  private final long count;
  private final List<LlvmType> elements;
  private final long[] offsets;
  private long bytes;
  private long alignment = 1;

  private LlvmType(Kind kind, String text, long count, List<LlvmType> elements) {
    this.kind = kind;
    this.text = text;
    this.count = count;
    this.elements = elements;
    this.offsets = new long[elements.size()];
  }

  static LlvmType scalar(Kind kind, String text, int bits) {
    LlvmType type = new LlvmType(kind, text, bits, List.of());
    while (8 * type.alignment < bits) {
      type.alignment *= 2;
    }
    // The alignment of i128 depends on the version of LLVM.
    type.bytes = bits == 0 || (kind == Kind.INTEGER && bits > 64) ? -1 : type.alignment;
    return type;
  }

  static LlvmType function(String text, LlvmType result) {
    LlvmType type = new LlvmType(Kind.FUNCTION, text, 0, List.of(result));
    type.bytes = -1;
    return type;
  }

  static LlvmType array(String text, long length, LlvmType element) {
    LlvmType type = new LlvmType(Kind.ARRAY, text, length, List.of(element));
    boolean fits = element.bytes >= 0 && length <= (1L << 60) / Math.max(element.bytes, 1);
    type.bytes = fits && length >= 0 ? length * element.bytes : -1;
    type.alignment = element.alignment;
    return type;
  }

  static LlvmType struct(String text, List<LlvmType> members, boolean packed) {
    LlvmType type = new LlvmType(Kind.STRUCT, text, members.size(), members);
    long size = 0;
    boolean known = true;
    for (int m = 0; m < members.size(); m++) {
      LlvmType member = members.get(m);
      long alignment = packed ? 1 : member.alignment;
      type.alignment = Math.max(type.alignment, alignment);
      type.offsets[m] = (size + alignment - 1) & -alignment;
      size = type.offsets[m] + member.bytes;
      known &= member.bytes >= 0 && size <= 1L << 60;
    }
    type.bytes = known ? (size + type.alignment - 1) & -type.alignment : -1;
    return type;
  }

  /** Returns the same type under a name. */
  LlvmType named(String name) {
    LlvmType type = new LlvmType(kind, name, count, elements);
    System.arraycopy(offsets, 0, type.offsets, 0, offsets.length);
    type.bytes = bytes;
    type.alignment = alignment;
    return type;
  }

  /** Returns what the type is. */
  public Kind kind() {
    return kind;
  }

  /** Returns the bits of a scalar, the length of an array, or the members of a structure. */
  public long count() {
    return count;
  }

  /** Returns the members of a structure, or the one type of an array's elements. */
  public List<LlvmType> elements() {
    return elements;
  }

  /** Returns where a member of a structure starts. */
  public long offset(int member) {
    return offsets[member];
  }

  /** Returns the distance between two of these in an array, or -1 if that is not known. */
  public long bytes() {
    return bytes;
  }

  long alignment() {
    return alignment;
  }

  /** Returns the type as the module spells it. */
  @Override
  public String toString() {
    return text;
  }
}
