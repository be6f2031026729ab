package dev.polyhedra.codegen.print.ptx;

import static dev.polyhedra.codegen.print.ptx.Operand.suffix;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The arrays of one function: where they live, their addresses, and the loads and stores. */
final class Memory {
  /** What lets a thread load 16 bytes at once. */
  private static final int ALIGNMENT = 16;

  /** Where an array lives. */
  enum Space {
    GLOBAL("ld.global", "st.global"),
    /** Global memory that the kernel does not write, which may go through the read-only cache. */
    READ_ONLY("ld.global.nc", ""),
    SHARED("ld.shared", "st.shared"),
    LOCAL("ld.local", "st.local"),
    REGISTERS("", "");

    private final String load;
    private final String store;

    Space(String load, String store) {
      this.load = load;
      this.store = store;
    }
  }

  /**
   * An address in an array. It is the sum of three parts, so that neighbouring elements share most
   * of their arithmetic: {@code start}, the distance in {@code rows} of a length that is not
   * constant, and the constant of {@code start}, which goes into the instruction.
   */
  record Address(Variable array, Space space, Linear start, Linear rows) {}

  private record Cell(Type type, Operand register) {}

  private final Code code;
  private final Integers integers;
  private final Symbols symbols;
  private final Set<Variable> inLocalMemory;
  private final Set<Variable> misplaced = new HashSet<>();
  private final Map<Variable, String> declared = new HashMap<>();
  private final StringBuilder declarations = new StringBuilder();
  private final Map<Variable, TreeMap<Long, Cell>> cells = new HashMap<>();

  /** Count the stores to each array, and the events after which any may have changed. */
  private final Map<Variable, Integer> stores = new HashMap<>();

  private int epoch;

  /** Starts a function, whose private arrays live in registers but for the given ones. */
  Memory(Code code, Integers integers, Symbols symbols, Set<Variable> inLocalMemory) {
    this.code = code;
    this.integers = integers;
    this.symbols = symbols;
    this.inLocalMemory = inLocalMemory;
  }

  /** Returns the bytes that an array takes, up to where the next may start. */
  static long bytes(Stmt.Declare array) {
    long bytes = array.elementBytes();
    for (Expr extent : array.extents()) {
      if (!(extent instanceof Expr.Int constant)) {
        throw new IllegalArgumentException("the size of " + array.variable() + " is not constant");
      }
      bytes = Math.multiplyExact(bytes, constant.value().longValueExact());
    }
    return Math.max(1, (bytes + ALIGNMENT - 1) / ALIGNMENT) * ALIGNMENT;
  }

  /** Declares an array. An unrolled loop may do so several times. */
  void declare(Stmt.Declare declaration) {
    Variable array = declaration.variable();
    cells.remove(array);
    if (space(array) != Space.REGISTERS && !declared.containsKey(array)) {
      String symbol = symbols.fresh(array);
      declared.put(array, symbol);
      declarations.append(space(array) == Space.SHARED ? "  .shared" : "  .local");
      declarations.append(" .align " + ALIGNMENT + " .b8 " + symbol);
      declarations.append("[" + bytes(declaration) + "];\n");
    }
  }

  String declarations() {
    return declarations.toString();
  }

  /** Returns the arrays that cannot live in registers. If there are any, the code is wrong. */
  Set<Variable> misplaced() {
    return misplaced;
  }

  private Space space(Variable array) {
    if (array.is(Variable.Trait.SHARED)) {
      return Space.SHARED;
    }
    return inLocalMemory.contains(array) ? Space.LOCAL : Space.REGISTERS;
  }

  /** Returns the address of a variable of the function. */
  Address addressOf(Variable array) {
    Space space = space(array);
    Linear start = Linear.ZERO;
    if (space != Space.REGISTERS) {
      String symbol = declared.get(array);
      if (symbol == null) {
        throw new IllegalArgumentException(array + " is not declared as an array");
      }
      Type type = addressType(space);
      start = Linear.of(code.fixed(type, symbol), ValueRange.of(type));
    }
    return new Address(array, space, start, Linear.ZERO);
  }

  private static Type addressType(Space space) {
    return space == Space.SHARED ? Type.U32 : Type.U64;
  }

  /** Returns the address {@code index} steps on, where a step is the product of some factors. */
  Address step(Address base, Linear index, List<Linear> factors) {
    Linear stride = Linear.of(1);
    for (Linear factor : factors) {
      stride = integers.multiply(stride, factor, Type.I64);
    }
    Linear start = base.start.plus(integers.multiply(index.withoutConstant(), stride, Type.I64));
    Linear rest = stride.times(index.constant());
    return new Address(
        base.array,
        base.space,
        start.plus(Linear.of(rest.constant())),
        base.rows.plus(rest.withoutConstant()));
  }

  /** Makes later loads read memory again: at a barrier, and where a loop starts over. */
  void forgetLoads() {
    epoch++;
  }

  /** Returns the value at an address, in a register of the type's kind. */
  Operand load(Type type, Address address) {
    if (address.space == Space.REGISTERS) {
      return cell(type, address);
    }
    Operand base = base(address);
    String pattern = address.space.load + suffix(type) + " #, " + bracket(address) + ";";
    String key = pattern + base.key;
    if (address.space != Space.READ_ONLY) {
      key += " " + epoch + " " + stores.get(address.array);
    }
    Operand value = code.recall(key);
    if (value == null) {
      value = code.register(type == Type.BOOL ? Type.U8 : type);
      code.add(new Instruction(pattern, List.of(value, base), 1, comment(address)));
      code.remember(key, value);
    }
    return type == Type.BOOL ? integers.isSet(value) : value;
  }

  /** Returns consecutive values, which one instruction loads. */
  List<Operand> load(Type type, Address address, int count) {
    List<Operand> values = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      values.add(
          address.space == Space.REGISTERS
              ? code.snapshot(cell(type, element(address, type, i)))
              : code.register(type));
    }
    if (address.space != Space.REGISTERS) {
      List<Operand> operands = new ArrayList<>(values);
      operands.add(base(address));
      String opcode = address.space.load + ".v" + count + suffix(type);
      String pattern = opcode + " " + vector(count) + ", " + bracket(address) + ";";
      code.add(new Instruction(pattern, operands, count, comment(address)));
    }
    return values;
  }

  /** Stores one value, or consecutive values in one instruction. */
  void store(Type type, Address address, List<Operand> values) {
    int count = values.size();
    if (address.space == Space.REGISTERS) {
      for (int i = 0; i < count; i++) {
        code.add(Instruction.move(cell(type, element(address, type, i)), values.get(i)));
      }
      return;
    }
    List<Operand> operands = new ArrayList<>(List.of(base(address)));
    for (Operand value : values) {
      operands.add(
          code.inRegister(
              type == Type.BOOL ? integers.bits(integers.truth(value), Type.U8) : value));
    }
    String opcode = address.space.store + (count == 1 ? "" : ".v" + count) + suffix(type);
    String pattern = opcode + " " + bracket(address) + ", " + vector(count) + ";";
    code.add(new Instruction(pattern, operands, 0, comment(address)));
    stores.put(address.array, stores.getOrDefault(address.array, 0) + 1);
  }

  private Address element(Address first, Type type, int number) {
    return step(first, Linear.of(number), List.of(Linear.of(type.bytes())));
  }

  /** Returns the register of a scalar variable. */
  Operand cell(Variable scalar) {
    if (space(scalar) != Space.REGISTERS) {
      throw new IllegalArgumentException(scalar + " is both a variable and memory");
    }
    return cell(scalar.type(), addressOf(scalar));
  }

  /** Returns the register of an element, or notes that the array cannot live in registers. */
  private Operand cell(Type type, Address address) {
    TreeMap<Long, Cell> elements = cells.get(address.array);
    if (elements == null) {
      elements = new TreeMap<>();
      cells.put(address.array, elements);
    }
    long offset = address.start.constant().longValue();
    Map.Entry<Long, Cell> nearest = elements.lowerEntry(offset + type.bytes());
    boolean isNew = nearest == null || nearest.getKey() + nearest.getValue().type.bytes() <= offset;
    if (isNew) {
      elements.put(offset, new Cell(type, code.variable(type)));
    }
    Cell cell = elements.get(offset);
    if (cell == null || cell.type != type || !address.start.plus(address.rows).isConstant()) {
      misplaced.add(address.array);
      return code.variable(type);
    }
    return cell.register;
  }

  /** Returns the register that holds an address, but for its {@link #offset}. */
  private Operand base(Address address) {
    Type type = addressType(address.space);
    Linear start = address.start.minus(Linear.of(offset(address)));
    Operand base = integers.bits(start, type);
    return address.rows.isConstant()
        ? base
        : code.cheap(type, "add" + suffix(type), base, integers.bits(address.rows, type));
  }

  private static int offset(Address address) {
    BigInteger constant = address.start.constant();
    return Type.I32.holds(constant) ? constant.intValue() : 0;
  }

  private static String bracket(Address address) {
    return offset(address) == 0 ? "[#]" : "[#+" + offset(address) + "]";
  }

  private static String vector(int count) {
    return count == 1 ? "#" : "{#" + ", #".repeat(count - 1) + "}";
  }

  private static String comment(Address address) {
    return Symbols.escape(address.array.name());
  }
}
