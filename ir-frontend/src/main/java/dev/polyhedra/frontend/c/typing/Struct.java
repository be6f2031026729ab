package dev.polyhedra.frontend.c.typing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A structure or a union, laid out as in the System V ABI. The layout of a packed one is left
 * unknown, since its members cannot be reached through plain pointers.
 */
public final class Struct {
  /**
   * A member as it is declared.
   *
   * @param name empty for padding and for an anonymous structure or union
   * @param width of a bit-field, else -1
   * @param alignment what an attribute demands, else 0
   */
  public record Field(String name, CType type, int width, long alignment) {}

  /** A member where it lies. The offset counts bytes, and may be {@link CType#UNKNOWN}. */
  public record Member(CType type, long offset, int width) {
    public boolean isBitField() {
      return width >= 0;
    }
  }

  private final Map<String, Member> members = new HashMap<>();
  private List<String> plainMembers = List.of();
  private long size = CType.UNKNOWN;
  private long alignment = 1;

  /**
   * Completes the type.
   *
   * @param ordinary false if a pragma, an attribute or a flag may change the layout
   */
  public void define(List<Field> fields, boolean union, boolean ordinary, long leastAlignment) {
    boolean known = ordinary;
    for (Field field : fields) {
      CType type = field.type();
      boolean flexible = type.is(CType.Kind.ARRAY) && type.variableLength() == null;
      known &= (flexible ? type.base() : type).size() >= 0 && type.size() < 1L << 48;
    }
    alignment = Math.max(1, leastAlignment);
    long endBit = 0;
    for (Field field : fields) {
      long unit = Math.max(field.type().alignment(), field.alignment());
      long bit = union ? 0 : firstBit(field, endBit, 8 * unit);
      long bits = field.width() >= 0 ? field.width() : 8 * Math.max(0, field.type().size());
      endBit = Math.max(endBit, bit + bits);
      if (field.width() < 0 || !field.name().isEmpty()) {
        alignment = Math.max(alignment, unit);
      }
      add(field, known ? bit / 8 : CType.UNKNOWN);
    }
    size = known ? roundUp(endBit, 8 * alignment) / 8 : CType.UNKNOWN;
    List<String> names = new ArrayList<>();
    for (Field field : fields) {
      known &= !union && field.width() < 0 && !field.name().isEmpty();
      names.add(field.name());
    }
    plainMembers = known ? names : List.of();
  }

  /** Returns the members in order, if each has a name and known bytes of its own; else none. */
  List<String> plainMembers() {
    return plainMembers;
  }

  /** A bit-field takes the next bits, unless it would then straddle two units of its type. */
  private static long firstBit(Field field, long next, long unit) {
    boolean fits = field.width() > 0 && next / unit == (next + field.width() - 1) / unit;
    return fits ? next : roundUp(next, unit);
  }

  private static long roundUp(long value, long unit) {
    return (value + unit - 1) / unit * unit;
  }

  private void add(Field field, long offset) {
    if (!field.name().isEmpty()) {
      members.put(field.name(), new Member(field.type(), offset, field.width()));
    } else if (field.type().is(CType.Kind.STRUCT)) {
      for (Map.Entry<String, Member> entry : field.type().struct().members.entrySet()) {
        Member inner = entry.getValue();
        long sum = offset < 0 || inner.offset() < 0 ? CType.UNKNOWN : offset + inner.offset();
        CType type = inner.type().with(field.type().qualifiers());
        members.put(entry.getKey(), new Member(type, sum, inner.width()));
      }
    }
  }

  public @Nullable Member member(String name) {
    return members.get(name);
  }

  long size() {
    return size;
  }

  long alignment() {
    return alignment;
  }
}
