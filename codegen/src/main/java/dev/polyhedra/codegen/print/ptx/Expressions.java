package dev.polyhedra.codegen.print.ptx;

import dev.polyhedra.frontend.ir.BlockShape;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.ExprPrinter;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes the instructions for expressions, and knows what the variables hold. */
final class Expressions {
  /** The most blocks that a grid can have along x, and along the other axes. */
  private static final long BLOCKS_X = Integer.MAX_VALUE;

  private static final long BLOCKS_Y_Z = 65535;

  private final Code code;
  private final Integers integers;
  private final Division division;
  private final Floats floats;
  private final Memory memory;
  private final Calls calls;
  private final BlockShape block;
  private final boolean contract;

  /** The variables that keep one value; each of the others has a register in the memory. */
  private final Map<Variable, Linear> numbers = new HashMap<>();

  private final Map<Variable, Operand> operands = new HashMap<>();
  private final Map<Variable, Memory.Address> pointers = new HashMap<>();

  Expressions(
      Code code,
      Integers integers,
      Memory memory,
      MathFunctions library,
      BlockShape block,
      boolean contract) {
    this.code = code;
    this.integers = integers;
    this.division = new Division(code, integers);
    this.floats = new Floats(code, integers);
    this.memory = memory;
    this.calls = new Calls(code, integers, floats, library);
    this.block = block;
    this.contract = contract;
  }

  /** Gives a variable a value for the rest of its scope. */
  void bind(Variable variable, Expr value) {
    if (variable.type() == Type.POINTER) {
      bind(variable, address(value));
    } else if (isNumber(variable.type())) {
      bind(variable, integer(value));
    } else {
      bind(variable, value(value));
    }
  }

  void bind(Variable variable, Operand value) {
    if (isNumber(variable.type())) {
      bind(variable, integers.read(value, variable.type()));
    } else {
      operands.put(variable, code.snapshot(value));
    }
  }

  void bind(Variable variable, Linear value) {
    numbers.put(variable, value);
  }

  void bind(Variable variable, Memory.Address value) {
    pointers.put(variable, value);
  }

  /** Gives a value to a variable that may get others. */
  void assign(Variable variable, Operand value) {
    numbers.remove(variable);
    code.add(Instruction.move(memory.cell(variable), value));
  }

  private static boolean isNumber(Type type) {
    return type.isInteger() && type != Type.BOOL;
  }

  Memory.Address address(Expr pointer) {
    if (pointer instanceof Expr.Index index) {
      List<Linear> factors = new ArrayList<>();
      for (Expr extent : index.extents()) {
        factors.add(integer(extent));
      }
      factors.add(Linear.of(index.elementBytes()));
      return memory.step(address(index.base()), integer(index.index()), factors);
    } else if (pointer instanceof Expr.AddressOf array) {
      return memory.addressOf(array.variable());
    }
    Memory.Address known = pointer instanceof Expr.Read read ? pointers.get(read.variable()) : null;
    if (known == null) {
      throw new IllegalArgumentException(ExprPrinter.brief(pointer) + " is in no known array");
    }
    return known;
  }

  /** Returns a value as a register of its type's kind would hold it. */
  Operand value(Expr expression) {
    Type type = expression.type();
    if (expression instanceof Expr.Load load) {
      return memory.load(type, address(load.address()));
    } else if (expression instanceof Expr.Call call) {
      return call(call);
    } else if (expression instanceof Expr.Read read && !numbers.containsKey(read.variable())) {
      Operand bound = operands.get(read.variable());
      return bound != null ? bound : memory.cell(read.variable());
    } else if (isNumber(type)) {
      return integers.bits(integer(expression), type);
    } else if (expression instanceof Expr.Select select) {
      return select(select.condition(), select.whenTrue(), select.whenFalse());
    }
    return type == Type.BOOL ? condition(expression) : floating(expression);
  }

  private Operand call(Expr.Call call) {
    List<Operand> arguments = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      arguments.add(value(argument));
    }
    return calls.call(call, arguments);
  }

  private Operand floating(Expr expression) {
    if (expression instanceof Expr.Real constant) {
      return Floats.constant(constant);
    } else if (expression instanceof Expr.Negate negate) {
      return floats.negate(value(negate.operand()));
    } else if (expression instanceof Expr.Convert convert) {
      Expr operand = convert.operand();
      return operand.type().isFloating()
          ? floats.resize(convert.type(), value(operand))
          : floats.fromInteger(convert.type(), integer(operand), operand.type());
    }
    Expr.Binary binary = (Expr.Binary) expression;
    boolean subtracts = binary.operator() == Operator.SUBTRACT;
    if (contract && (subtracts || binary.operator() == Operator.ADD)) {
      if (binary.right() instanceof Expr.Binary term && term.operator() == Operator.MULTIPLY) {
        Operand factor = value(subtracts ? new Expr.Negate(term.left()) : term.left());
        return floats.fused(factor, value(term.right()), value(binary.left()));
      } else if (binary.left() instanceof Expr.Binary term
          && term.operator() == Operator.MULTIPLY) {
        Operand addend = value(subtracts ? new Expr.Negate(binary.right()) : binary.right());
        return floats.fused(value(term.left()), value(term.right()), addend);
      }
    }
    return floats.arithmetic(binary.operator(), value(binary.left()), value(binary.right()));
  }

  private Operand condition(Expr expression) {
    if (expression instanceof Expr.Int constant) {
      return constant.value().signum() == 0 ? Operand.FALSE : Operand.TRUE;
    } else if (expression instanceof Expr.Not not) {
      Operand operand = value(not.operand());
      if (!operand.isRegister()) {
        return operand == Operand.TRUE ? Operand.FALSE : Operand.TRUE;
      }
      return code.cheap(Type.BOOL, "not.pred", operand);
    } else if (expression instanceof Expr.Convert convert) {
      Type from = convert.operand().type();
      Expr zero = from.isFloating() ? new Expr.Real(from, "0") : Expr.integer(from, 0);
      return compare(Operator.NOT_EQUAL, convert.operand(), zero);
    }
    Expr.Binary binary = (Expr.Binary) expression;
    if (binary.operator().isComparison()) {
      return compare(binary.operator(), binary.left(), binary.right());
    }
    return switch (binary.operator()) {
      case AND -> select(binary.left(), binary.right(), Expr.Int.FALSE);
      case OR -> select(binary.left(), Expr.Int.TRUE, binary.right());
      default -> {
        Linear result =
            operate(binary.operator(), integer(binary.left()), integer(binary.right()), Type.I32);
        Linear lowest = division.modulo(result, Linear.of(2), Type.I32);
        yield integers.compare(Operator.NOT_EQUAL, lowest, Linear.ZERO, Type.I32);
      }
    };
  }

  private Operand compare(Operator operator, Expr left, Expr right) {
    return left.type().isFloating()
        ? floats.compare(operator, value(left), value(right))
        : integers.compare(operator, integer(left), integer(right), left.type());
  }

  /** Chooses between two values. Only the chosen side loads, divides or calls. */
  private Operand select(Expr condition, Expr whenTrue, Expr whenFalse) {
    Operand predicate = value(condition);
    if (!predicate.isRegister()) {
      return value(predicate == Operand.TRUE ? whenTrue : whenFalse);
    }
    code.open(Code.Nesting.SPECULATIVE);
    Operand first = value(whenTrue);
    List<Instruction> forFirst = code.close();
    code.open(Code.Nesting.SPECULATIVE);
    Operand second = value(whenFalse);
    List<Instruction> forSecond = code.close();
    if (forFirst.isEmpty() && forSecond.isEmpty()) {
      return choose(predicate, first, second);
    }
    Operand result = code.register(first.kind);
    deliver(result, first, forFirst);
    deliver(result, second, forSecond);
    code.branch(predicate, forFirst, forSecond);
    return result;
  }

  /** Copies one side's value in its branch, or beforehand if it needs no branch. */
  private void deliver(Operand result, Operand value, List<Instruction> branch) {
    if (branch.isEmpty()) {
      code.add(Instruction.move(result, value));
    } else {
      branch.add(Instruction.move(result, value));
    }
  }

  private Operand choose(Operand predicate, Operand first, Operand second) {
    if (first.kind != Type.BOOL) {
      String opcode = "selp" + Operand.registerSuffix(first.kind);
      return code.cheap(first.kind, opcode, first, second, predicate);
    } else if (second == Operand.FALSE) {
      return join("and.pred", Operand.TRUE, predicate, first);
    } else if (first == Operand.TRUE) {
      return join("or.pred", Operand.FALSE, predicate, second);
    }
    Operand opposite = code.cheap(Type.BOOL, "not.pred", predicate);
    Operand byFirst = choose(predicate, first, Operand.FALSE);
    Operand bySecond = choose(opposite, second, Operand.FALSE);
    return byFirst.isRegister() ? join("or.pred", Operand.FALSE, byFirst, bySecond) : bySecond;
  }

  /** Joins a predicate in a register with one that may be constant. */
  private Operand join(String opcode, Operand neutral, Operand predicate, Operand other) {
    if (other.isRegister()) {
      return code.cheap(Type.BOOL, opcode, predicate, other);
    }
    return other == neutral ? predicate : other;
  }

  /** Returns the value of an expression of an integer type. */
  Linear integer(Expr expression) {
    Type type = expression.type();
    if (expression instanceof Expr.Int constant) {
      return Linear.of(constant.value());
    } else if (type == Type.BOOL) {
      return integers.truth(value(expression));
    } else if (expression instanceof Expr.Grid grid) {
      return grid(grid);
    } else if (expression instanceof Expr.Convert convert) {
      Expr operand = convert.operand();
      if (operand.type().isFloating()) {
        return floats.toInteger(type, value(operand));
      }
      return operand.type() == type ? integer(operand) : integers.wrap(integer(operand), type);
    } else if (expression instanceof Expr.Binary binary) {
      Operator operator = binary.operator();
      Linear result = operate(operator, integer(binary.left()), integer(binary.right()), type);
      // Loop bounds and subscripts cannot overflow, and so stay sums, whatever their ranges say.
      boolean fits = type == Type.I64 && !binary.wraps() && operator != Operator.SHIFT_LEFT;
      return fits ? result : integers.wrap(result, type);
    } else if (expression instanceof Expr.Select select) {
      Operand chosen = select(select.condition(), select.whenTrue(), select.whenFalse());
      return integers.read(chosen, type);
    }
    Linear bound = expression instanceof Expr.Read read ? numbers.get(read.variable()) : null;
    return bound != null ? bound : integers.read(value(expression), type);
  }

  private Linear operate(Operator operator, Linear a, Linear b, Type type) {
    return switch (operator) {
      case ADD -> a.plus(b);
      case SUBTRACT -> a.minus(b);
      case MULTIPLY -> integers.multiply(a, b, type);
      case DIVIDE -> division.truncate(a, b, type);
      case REMAINDER -> division.remainder(a, b, type);
      case FLOOR_DIVIDE -> division.floor(a, b, type);
      case CEIL_DIVIDE -> division.ceil(a, b, type);
      case FLOOR_MODULO -> division.modulo(a, b, type);
      case SHIFT_LEFT, SHIFT_RIGHT -> shift(operator == Operator.SHIFT_LEFT, a, b, type);
      case BIT_AND -> integers.bitwise("and", a, b, type);
      case BIT_OR -> integers.bitwise("or", a, b, type);
      case BIT_XOR -> integers.bitwise("xor", a, b, type);
      case MIN, MAX -> integers.extreme(operator == Operator.MIN, a, b, type);
      default -> throw new IllegalArgumentException(operator + " gives no integer");
    };
  }

  private Linear shift(boolean left, Linear value, Linear count, Type type) {
    if (!count.isConstant()) {
      return integers.shift(left, value, count, type);
    }
    BigInteger power = BigInteger.ONE.shiftLeft(count.constant().intValue() & 63);
    return left ? value.times(power) : division.floor(value, Linear.of(power), type);
  }

  private Linear grid(Expr.Grid grid) {
    long blocks = grid.axis() == 0 ? BLOCKS_X : BLOCKS_Y_Z;
    return switch (grid.kind()) {
      case THREAD -> special("%tid.", grid.axis(), ValueRange.of(0, block.along(grid.axis()) - 1));
      case BLOCK -> special("%ctaid.", grid.axis(), ValueRange.of(0, blocks - 1));
      case BLOCKS -> special("%nctaid.", grid.axis(), ValueRange.of(1, blocks));
    };
  }

  private Linear special(String name, int axis, ValueRange range) {
    return Linear.of(code.fixed(Type.U32, name + "xyz".charAt(axis)), range);
  }
}
