package dev.polyhedra.core.affine;

import dev.polyhedra.core.SpaceMismatchException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a point: a name and a number of dimensions, as in {@code S[i, j]}, or a pair of
 * tuples wrapped into one, as in {@code [S[i] -> A[k]]}. Dimensions go by position: their names are
 * only for printing, and do not count for equality.
 */
public final class Tuple {
  /** The tuple of a set that constrains parameters alone, such as {@code [n] -> { : n > 0 }}. */
  public static final Tuple NONE = new Tuple(":", List.of(), null, null);

  private static final int MAX_DEPTH = 1000;

  private final String name;
  private final int size;
  private final List<String> labels;
  private final @Nullable Tuple domain;
  private final @Nullable Tuple range;
  private final int depth;
  private final int hash;

  private Tuple(String name, List<String> labels, @Nullable Tuple domain, @Nullable Tuple range) {
    this.name = name;
    this.size = labels.size();
    this.labels = labels;
    this.domain = domain;
    this.range = range;
    this.depth = domain == null || range == null ? 0 : 1 + Math.max(domain.depth, range.depth);
    this.hash =
        ((name.hashCode() * 31 + size) * 31 + Objects.hashCode(domain)) * 31
            + Objects.hashCode(range);
  }

  /** Returns the flat tuple {@code name[...]}. The name may be empty. */
  public static Tuple of(String name, int size) {
    if (size < 0) {
      throw new IllegalArgumentException("a tuple cannot have " + size + " dimensions");
    }
    return new Tuple(name, Collections.nCopies(size, ""), null, null);
  }

  /** Returns the flat tuple whose dimensions print under the given names. */
  public static Tuple of(String name, List<String> dimensionNames) {
    return new Tuple(name, List.copyOf(dimensionNames), null, null);
  }

  /** Returns the flat tuple without a name. */
  public static Tuple anonymous(int size) {
    return of("", size);
  }

  /**
   * Returns the tuple {@code [domain -> range]}, whose dimensions are those of both, in order.
   *
   * @throws IllegalArgumentException if pairs would nest more than 1,000 deep
   */
  public static Tuple wrap(Tuple domain, Tuple range) {
    if (domain.isNone() || range.isNone()) {
      throw new SpaceMismatchException("a set of parameters has no tuple to pair");
    }
    if (Math.max(domain.depth, range.depth) >= MAX_DEPTH) {
      throw new IllegalArgumentException("tuples nest more than " + MAX_DEPTH + " deep");
    }
    List<String> labels = new ArrayList<>(domain.labels);
    labels.addAll(range.labels);
    return new Tuple("", labels, domain, range);
  }

  /** Returns the name, which is empty if there is none. */
  public String name() {
    return isNone() ? "" : name;
  }

  /** Returns this tuple under another name. */
  public Tuple withName(String newName) {
    return new Tuple(newName, labels, domain, range);
  }

  /** Returns a wrapped pair as a flat tuple without a name, and any other tuple as it is. */
  public Tuple flatten() {
    return isWrapped() ? new Tuple("", labels, null, null) : this;
  }

  /** Returns the number of dimensions, those of nested tuples included. */
  public int size() {
    return size;
  }

  /** Returns the name under which a dimension prints, which is empty if it was given none. */
  public String dimensionName(int position) {
    return labels.get(position);
  }

  /** Returns whether this is {@link #NONE}. */
  @SuppressWarnings("ReferenceEquality") // there is one such tuple
  public boolean isNone() {
    return this == NONE;
  }

  /** Returns whether this tuple wraps a pair. */
  public boolean isWrapped() {
    return domain != null;
  }

  /** Returns the first tuple of a wrapped pair. */
  public Tuple domain() {
    return part(domain);
  }

  /** Returns the second tuple of a wrapped pair. */
  public Tuple range() {
    return part(range);
  }

  private Tuple part(@Nullable Tuple part) {
    if (part == null) {
      throw new SpaceMismatchException(this + " does not wrap a pair");
    }
    return part;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Tuple that
            && hash == that.hash
            && size == that.size
            && name.equals(that.name)
            && Objects.equals(domain, that.domain)
            && Objects.equals(range, that.range));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    if (isNone()) {
      return "(parameters)";
    }
    String stars = size == 0 ? "" : "*" + ", *".repeat(size - 1);
    return name + "[" + (isWrapped() ? domain + " -> " + range : stars) + "]";
  }
}
