package dev.polyhedra.frontend.ir;

import java.math.BigInteger;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A named object. A scalar is read by {@link Expr.Read} and written by {@link Stmt.Assign}. An
 * array or a structure has the type {@link Type#OPAQUE}, and is reached by {@link Expr.AddressOf}.
 *
 * <p>Two variables are equal only if they are the same object: names may repeat.
 */
public final class Variable {
  /** How long a variable lives. */
  public enum Storage {
    /** A parameter or an automatic variable. */
    LOCAL,
    /** Made by a reader. It is never declared, and is dead outside of one source statement. */
    TEMPORARY,
    /** At file scope, or {@code static} in a function. */
    STATIC,
    /** Like {@link #STATIC}, but each thread has its own. */
    THREAD
  }

  /** What else is known of a variable. */
  public enum Trait {
    /** Volatile or atomic: each access counts. */
    VOLATILE,
    /** A pointer that is declared {@code restrict}. */
    RESTRICT,
    /** Declared {@code register}, so that C source cannot take its address. */
    REGISTER,
    /** Never written after it gets its first value; of an array, that holds for its elements. */
    CONSTANT,
    /** Used in ways that the IR does not show, as by {@code asm} or a {@code cleanup} function. */
    HIDDEN_USES,
    /** May be the same object as another variable, as by an {@code alias} attribute. */
    ALIASED,
    /** Holds what a SCoP loads before it starts. Its spelling is that load, as the user has it. */
    LOADED,
    /** Has a name that is made up, so messages call it by its spelling. */
    UNNAMED,
    /** An array of a {@link GpuKernel} that all threads of a block have in common. */
    SHARED
  }

  /** A scalar that lies {@code offset} bytes into a structure or a complex number. */
  public record Part(long offset, Variable variable) {}

  private final String name;
  private final String spelling;
  private final Type type;
  private final Storage storage;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private long bytes;
  private long readable;
  private List<Part> parts = List.of();
  private List<BigInteger> limits = List.of();

  /** Makes a variable that the source calls by its name. */
  public Variable(String name, Type type, Storage storage) {
    this(name, name, type, storage);
  }

  /**
   * Makes a variable that the source spells in another way. For instance the extent of a
   * variable-length array, which is fixed when the array is declared, is a variable of its own that
   * C spells {@code sizeof a[0] / sizeof a[0][0]}.
   */
  public Variable(String name, String spelling, Type type, Storage storage) {
    this.name = name;
    this.spelling = spelling;
    this.type = type;
    this.storage = storage;
  }

  /** Returns a new local variable. */
  public static Variable local(String name, Type type) {
    return new Variable(name, type, Storage.LOCAL);
  }

  /** Adds a trait, and returns this variable. Only whoever makes the function may call it. */
  public Variable mark(Trait trait) {
    traits.add(trait);
    return this;
  }

  /** Gives a local variable its {@link #parts}. Only whoever makes the function may call it. */
  public void divide(List<Part> scalars) {
    parts = List.copyOf(scalars);
  }

  /** Returns the variables that can stand for this one, which do not overlap; or none. */
  public List<Part> parts() {
    return parts;
  }

  /** Gives an array its size. Only whoever makes the function may call it. */
  public void setBytes(long size) {
    bytes = size;
  }

  /** Notes the least and the greatest element of a constant array of integers. */
  public void setLimits(BigInteger least, BigInteger greatest) {
    limits = List.of(least, greatest);
  }

  /** Returns those two, if they are known. */
  public List<BigInteger> limits() {
    return limits;
  }

  /** Returns the size of an array, or 0 if it is not known. */
  public long bytes() {
    return bytes;
  }

  /** Promises that a pointer never changes, and that so many bytes from it can always be read. */
  public void setReadable(long count) {
    readable = count;
  }

  /** Returns how many bytes can always be read from a pointer. */
  public long readable() {
    return readable;
  }

  /** Returns whether the variable has that trait. */
  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** Returns an identifier. */
  public String name() {
    return name;
  }

  /** Returns the source text that gives the variable's value wherever it is in scope. */
  public String spelling() {
    return spelling;
  }

  /** Returns the type. */
  public Type type() {
    return type;
  }

  /** Returns how long the variable lives. */
  public Storage storage() {
    return storage;
  }

  /** Returns whether the variable outlives a call of its function. */
  public boolean isGlobal() {
    return storage == Storage.STATIC || storage == Storage.THREAD;
  }

  /** Returns whether a reader or a pass has made it, so that the user does not know it. */
  public boolean isMadeUp() {
    return is(Trait.UNNAMED) || storage == Storage.TEMPORARY;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  /** Returns a hash of the name, so that no order depends on addresses. */
  @Override
  public int hashCode() {
    return name.hashCode();
  }

  /** Returns a new temporary of the same type, which messages call the same. */
  public Variable namesake() {
    return new Variable(name, toString(), type, Storage.TEMPORARY).mark(Trait.UNNAMED);
  }

  /** Returns what messages call the variable. */
  @Override
  public String toString() {
    return is(Trait.LOADED) || is(Trait.UNNAMED) ? spelling : name;
  }
}
