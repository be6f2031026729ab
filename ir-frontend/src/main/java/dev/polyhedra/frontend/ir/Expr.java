package dev.polyhedra.frontend.ir;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression. Only {@link Call} and {@link Opaque} can change anything. Nothing is converted
 * silently: the operands of an operator have one type, and conditions are {@link Type#BOOL}.
 *
 * <p>The common kinds spell out {@code equals}, as a cold JVM is slow to generate a record's.
 */
public sealed interface Expr {

  /** Returns the type of the value. */
  Type type();

  /** Returns the expressions directly inside this one. */
  default List<Expr> operands() {
    return List.of();
  }

  /** Returns this expression with other {@link #operands}. */
  default Expr withOperands(List<Expr> operands) {
    return this;
  }

  /** Returns an integer constant. */
  static Expr integer(Type type, long value) {
    return new Int(type, BigInteger.valueOf(value));
  }

  /** Returns {@code value} as that type: itself, a constant, or a conversion. */
  static Expr convert(Type type, Expr value) {
    if (value.type() == type) {
      return value;
    }
    if (value instanceof Int constant && type.isInteger()) {
      BigInteger number = constant.value();
      return type == Type.BOOL
          ? integer(type, Math.abs(number.signum()))
          : new Int(type, type.wrap(number));
    }
    return new Convert(type, value);
  }

  /** A constant of an integer type, which has that value, or a constant address. */
  record Int(Type type, BigInteger value) implements Expr {
    /** The condition that holds. */
    public static final Expr TRUE = new Int(Type.BOOL, BigInteger.ONE);

    /** The condition that fails. */
    public static final Expr FALSE = new Int(Type.BOOL, BigInteger.ZERO);

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Int that && type == that.type && value.equals(that.value);
    }

    @Override
    public int hashCode() {
      return value.hashCode();
    }
  }

  /**
   * A floating constant: the value of the type that is nearest to {@code digits}. These are a
   * decimal or hexadecimal floating literal of C without a sign or suffix, such as {@code 0.1} or
   * {@code 0x1p-52}, or else {@code inf} or {@code nan}.
   */
  record Real(Type type, String digits) implements Expr {
    /** In lowered code: infinity, or the greatest number where the compiler assumes it away. */
    public static final String HIGHEST = "highest";
  }

  /** Where a thread of a {@link GpuKernel} is, along axis 0 (x), 1 (y) or 2 (z). */
  record Grid(Grid.Kind kind, int axis) implements Expr {
    /** What is asked for. */
    public enum Kind {
      /** The thread's index in its block, from 0. */
      THREAD,
      /** The block's index in the grid, from 0. */
      BLOCK,
      /** The number of blocks. */
      BLOCKS
    }

    @Override
    public Type type() {
      return Type.I64;
    }
  }

  /** A constant of the machine that lowered code is compiled for. */
  record Target(Target.Kind kind) implements Expr {
    /** What is asked for. */
    public enum Kind {
      /** The size of a vector register: 16, 32 or 64. */
      VECTOR_BYTES,
      /** How many vector registers there are: 16 or 32. */
      VECTOR_REGISTERS
    }

    /** Returns how many elements of a type, of at most 8 bytes, fill a vector register. */
    public static Expr lanes(Type widest) {
      Expr bytes = new Target(Target.Kind.VECTOR_BYTES);
      return new Binary(Operator.DIVIDE, bytes, integer(Type.I64, widest.bytes()));
    }

    @Override
    public Type type() {
      return Type.I64;
    }
  }

  /** The value of a variable. */
  record Read(Variable variable) implements Expr {
    @Override
    public Type type() {
      return variable.type();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Read that && variable.equals(that.variable);
    }

    @Override
    public int hashCode() {
      return variable.hashCode();
    }
  }

  /** The address of a variable; of an array, that of its first element. */
  record AddressOf(Variable variable) implements Expr {
    @Override
    public Type type() {
      return Type.POINTER;
    }
  }

  /**
   * The address {@code base + index * extents[0] * extents[1] * ... * elementBytes}, computed
   * without wrapping. The index and the extents have any integer types.
   *
   * <p>The extents are the declared shape of what the index steps over. Given {@code double
   * (*a)[m]}, {@code &a[i][j]} is {@code Index(Index(a, i, [m], 8), j, [], 8)}. The address of a
   * member of a structure is an index by its offset, over elements of one byte; {@code member} is
   * then its name, for messages, and else empty.
   */
  record Index(
      Expr base,
      Expr index,
      List<Expr> extents,
      long elementBytes,
      String member,
      Position position)
      implements Expr {
    /** Makes the address of an element of an array. */
    public Index(Expr base, Expr index, List<Expr> extents, long elementBytes, Position position) {
      this(base, index, extents, elementBytes, "", position);
    }

    /** Returns the same step from another address. */
    public Index withBase(Expr address) {
      return new Index(address, index, extents, elementBytes, member, position);
    }

    /** Returns how many bytes it is from its base, or null if that is no constant. */
    public @Nullable BigInteger constantBytes() {
      BigInteger bytes = BigInteger.valueOf(elementBytes);
      for (Expr factor : operands().subList(1, extents.size() + 2)) {
        if (!(factor instanceof Int constant)) {
          return null;
        }
        bytes = bytes.multiply(constant.value());
      }
      return bytes;
    }

    @Override
    public Type type() {
      return Type.POINTER;
    }

    @Override
    public List<Expr> operands() {
      List<Expr> operands = new ArrayList<>(List.of(base, index));
      operands.addAll(extents);
      return operands;
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
      List<Expr> shape = List.copyOf(operands.subList(2, operands.size()));
      return new Index(operands.get(0), operands.get(1), shape, elementBytes, member, position);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Index that
          && base.equals(that.base)
          && index.equals(that.index)
          && extents.equals(that.extents)
          && elementBytes == that.elementBytes
          && member.equals(that.member)
          && position.equals(that.position);
    }

    @Override
    public int hashCode() {
      return 31 * base.hashCode() + index.hashCode();
    }
  }

  /** The value at an address. An access to a volatile or atomic object is {@link Opaque}. */
  record Load(Type type, Expr address) implements Expr {
    @Override
    public List<Expr> operands() {
      return List.of(address);
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
      return new Load(type, operands.get(0));
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Load that && type == that.type && address.equals(that.address);
    }

    @Override
    public int hashCode() {
      return address.hashCode() + 1;
    }
  }

  /**
   * C's conversion. An integer that does not fit wraps, a floating value is truncated to an
   * integer, and whatever differs from zero is 1 as a {@link Type#BOOL}.
   */
  record Convert(Type type, Expr operand) implements Expr {
    @Override
    public List<Expr> operands() {
      return List.of(operand);
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
      return new Convert(type, operands.get(0));
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Convert that && type == that.type && operand.equals(that.operand);
    }

    @Override
    public int hashCode() {
      return 31 * operand.hashCode() + type.name().hashCode();
    }
  }

  /**
   * The negation of a floating value. That of an integer is a subtraction from 0, and its
   * complement is an exclusive or.
   */
  record Negate(Expr operand) implements Expr {
    @Override
    public Type type() {
      return operand.type();
    }

    @Override
    public List<Expr> operands() {
      return List.of(operand);
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
      return new Negate(operands.get(0));
    }
  }

  /** The opposite of a condition. */
  record Not(Expr operand) implements Expr {
    @Override
    public Type type() {
      return Type.BOOL;
    }

    @Override
    public List<Expr> operands() {
      return List.of(operand);
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
      return new Not(operands.get(0));
    }
  }

  /**
   * An operation on two values. Pointers can only be compared. If an integer result does not fit
   * its type, it wraps if {@code wraps} is set, and else the program has no meaning.
   */
  record Binary(Type type, Operator operator, Expr left, Expr right, boolean wraps)
      implements Expr {
    /** Makes an operation that wraps if its type is unsigned, as in C. */
    public Binary(Operator operator, Expr left, Expr right) {
      this(operator, left, right, left.type().isInteger() && !left.type().isSigned());
    }

    /** Makes an operation whose type follows from its operands. */
    public Binary(Operator operator, Expr left, Expr right, boolean wraps) {
      this(operator.isComparison() ? Type.BOOL : left.type(), operator, left, right, wraps);
    }

    /** Returns whether this is {@code &&} or {@code ||}. */
    public boolean isLogical() {
      return operator == Operator.AND || operator == Operator.OR;
    }

    @Override
    public List<Expr> operands() {
      return List.of(left, right);
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
      return new Binary(operator, operands.get(0), operands.get(1), wraps);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Binary that
          && type == that.type
          && operator == that.operator
          && wraps == that.wraps
          && left.equals(that.left)
          && right.equals(that.right);
    }

    @Override
    public int hashCode() {
      return 31 * (31 * left.hashCode() + right.hashCode()) + operator.name().hashCode();
    }
  }

  /** C's {@code ?:}. Only the chosen side is evaluated. */
  record Select(Expr condition, Expr whenTrue, Expr whenFalse) implements Expr {
    @Override
    public Type type() {
      return whenTrue.type();
    }

    @Override
    public List<Expr> operands() {
      return List.of(condition, whenTrue, whenFalse);
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
      return new Select(operands.get(0), operands.get(1), operands.get(2));
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Select that
          && condition.equals(that.condition)
          && whenTrue.equals(that.whenTrue)
          && whenFalse.equals(that.whenFalse);
    }

    @Override
    public int hashCode() {
      return 31 * (31 * condition.hashCode() + whenTrue.hashCode()) + whenFalse.hashCode();
    }
  }

  /**
   * A call of a named function, whose arguments have the types of its parameters. {@code external}
   * says that the user's source does not define the name, so that a name from C's library means the
   * library's function. The name has no prefix {@code __builtin_} if it is the library's.
   */
  record Call(
      Type type,
      String function,
      List<Expr> arguments,
      boolean external,
      CallFacts facts,
      Position position)
      implements Expr {
    /** Makes a call of which nothing more is known. */
    public Call(
        Type type, String function, List<Expr> arguments, boolean external, Position position) {
      this(type, function, arguments, external, CallFacts.NONE, position);
    }

    /** Returns this call with other facts. */
    public Call with(CallFacts known) {
      return new Call(type, function, arguments, external, known, position);
    }

    /** Returns whether the function is one of the user's that is known to be {@code const}. */
    public boolean isConst() {
      return facts.purity() == CallFacts.Purity.CONST;
    }

    /** Returns whether the function is one of the user's that is only known to be {@code pure}. */
    public boolean readsMemory() {
      return facts.purity() == CallFacts.Purity.PURE;
    }

    /** Returns whether the call only computes a value, from its arguments alone. */
    public boolean isArithmetic() {
      return isConst()
          || MathLibrary.contains(this)
          || ArrayIndex.matches(this)
          || ComplexOperation.of(this) != null;
    }

    /** Returns whether the call only computes a value, perhaps from memory. */
    public boolean changesNothing() {
      return readsMemory() || isArithmetic();
    }

    @Override
    public List<Expr> operands() {
      return arguments;
    }

    @Override
    public Expr withOperands(List<Expr> operands) {
      return new Call(type, function, List.copyOf(operands), external, facts, position);
    }
  }

  /**
   * What the IR cannot express. Like a call, it evaluates its operands, and may read and write
   * whatever a pointer can reach. The description is a phrase for the user: "a bit-field".
   */
  record Opaque(Type type, String description, List<Expr> operands, Position position)
      implements Expr {
    @Override
    public Expr withOperands(List<Expr> operands) {
      return new Opaque(type, description, List.copyOf(operands), position);
    }
  }
}
