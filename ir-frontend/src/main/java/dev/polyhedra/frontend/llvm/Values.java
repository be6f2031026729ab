package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Identities;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.llvm.syntax.Global;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.LlvmType;
import dev.polyhedra.frontend.llvm.syntax.Use;
import dev.polyhedra.frontend.llvm.syntax.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Raises the values of one function to expressions. */
final class Values {
  final AggregateValues aggregates;

  private final LlvmUnit unit;
  private final Uses uses;
  private final Variables variables;
  private final boolean isCallee;

  /** The pointers that stand for parameters which are passed as copies. */
  private final Map<Value, Expr> copies = new HashMap<>();

  private Origin origin = Origin.NONE;

  Values(LlvmUnit unit, Uses uses, Variables variables, boolean isCallee) {
    this.unit = unit;
    this.isCallee = isCallee;
    this.uses = uses;
    this.variables = variables;
    this.aggregates = new AggregateValues(this, variables);
  }

  /** Starts on a statement. */
  void moveTo(Origin statement) {
    origin = statement;
  }

  Origin origin() {
    return origin;
  }

  Position position() {
    return origin.position();
  }

  void replace(Value.Argument parameter, Expr copy) {
    copies.put(parameter, copy);
  }

  /** Returns the values of an instruction's operands from one on. */
  List<Expr> operands(Instruction user, int first) {
    List<Expr> operands = new ArrayList<>();
    for (Use use : user.uses().subList(first, user.uses().size())) {
      operands.add(operand(use.value(), user));
    }
    return operands;
  }

  /** Returns an operand. An integer may have either sign. */
  Expr operand(Value operand, Instruction user) {
    Type type = Types.of(operand.type());
    if (operand instanceof Value.Constant constant) {
      Expr literal = ConstantValues.of(constant);
      return literal != null
          ? literal
          : unknown(type, "a constant of type " + operand.type(), List.of());
    } else if (operand instanceof Global global) {
      return global.kind() == Global.Kind.DECLARATION
              || global.kind() == Global.Kind.DEFINITION
              || type != Type.POINTER
          ? unknown(type, "the address of " + global.name(), List.of())
          : new Expr.AddressOf(unit.variable(global));
    } else if (operand instanceof Instruction made) {
      return isLentToFailure(made, user)
          ? unknown(type, "the address of " + made, List.of(new Expr.Read(variables.object(made))))
          : result(made, user);
    }
    return copies.containsKey(operand)
        ? copies.get(operand)
        : new Expr.Read(variables.register(operand, type));
  }

  /**
   * A callee's failed check may pass on the address of a scalar, as a message that is formatted
   * does. The callee never goes on from there, so for its other code the scalar is still private.
   */
  private boolean isLentToFailure(Instruction made, Instruction user) {
    return isCallee
        && Instructions.isVariable(made)
        && !user.isConstant()
        && !user.is("load")
        && !(user.is("store") && user.operand(1).equals(made))
        && uses.isDoomed(user)
        && variables.object(made).type() != Type.OPAQUE;
  }

  private Expr result(Instruction made, Instruction user) {
    Type type = Types.of(made.type());
    if (uses.isFolded(made)) {
      return compute(made);
    } else if (!uses.isLive(made)) {
      return type.bytes() > 0
          ? Build.zero(type)
          : unknown(type, "a value of type " + made.type(), List.of());
    } else if (Types.isAggregate(made.type())) {
      return unknown(
          type,
          "a structure as a value",
          AggregateValues.isTransparent(made) ? parts(made) : List.of(aggregates.address(made, 0)));
    }
    return new Expr.Read(variables.register(uses.holder(made, user), type));
  }

  /** Returns what a value that has no storage is made from. */
  private List<Expr> parts(Instruction whole) {
    List<Expr> parts = new ArrayList<>();
    Set<Value> seen = new HashSet<>();
    Deque<Instruction> open = new ArrayDeque<>(List.of(whole));
    while (!open.isEmpty()) {
      Instruction user = open.pop();
      for (Use use : user.uses()) {
        if (!(use.value() instanceof Instruction part && AggregateValues.isTransparent(part))) {
          parts.add(operand(use.value(), user));
        } else if (seen.add(part)) {
          open.push(part);
        }
      }
    }
    return parts;
  }

  private Expr unknown(Type type, String description, List<Expr> operands) {
    return new Expr.Opaque(type, description, operands, position());
  }

  /** Returns what an instruction does, as something that the IR cannot express. */
  Expr unknown(Instruction instruction, List<Expr> operands) {
    String description = "the instruction " + instruction.opcode();
    Global callee = instruction.callee();
    if (instruction.has("volatile")) {
      description = "a volatile access";
    } else if (instruction.has("atomic")
        || instruction.is("atomicrmw")
        || instruction.is("cmpxchg")
        || instruction.is("fence")) {
      description = "an atomic operation";
    } else if (Instructions.isUnaligned(instruction)) {
      description = "an unaligned access";
    } else if (instruction.is("call") || instruction.is("invoke")) {
      description =
          callee != null
              ? "the call of " + callee.name()
              : instruction.operand(0).toString().startsWith("asm")
                  ? "inline assembly"
                  : "a call through a pointer";
    } else {
      LlvmType type = instruction.is("store") ? instruction.operand(0).type() : instruction.type();
      description += Types.of(type) == Type.OPAQUE ? " on " + type : "";
    }
    return unknown(Types.of(instruction.type()), description, operands);
  }

  /** Returns the value of an instruction that is no call of a function, and writes nothing. */
  Expr compute(Instruction instruction) {
    if (Instructions.isVariable(instruction)) {
      return new Expr.AddressOf(variables.object(instruction));
    }
    Type type = Types.of(instruction.type());
    if (instruction.is("extractvalue") && type.bytes() > 0) {
      Expr part =
          aggregates.scalar(
              instruction.operand(0), AggregateValues.offset(instruction), type, instruction);
      if (part != null) {
        return part;
      }
    }
    List<Expr> operands = operands(instruction, instruction.is("call") ? 1 : 0);
    boolean expressible = type.bytes() > 0 && !instruction.has(Instruction.FURTHER_OPERANDS);
    for (Expr operand : operands) {
      expressible &= operand.type().bytes() > 0;
    }
    Expr value = expressible ? known(instruction, operands) : null;
    return value != null && Types.signed(value.type()) == type
        ? value
        : unknown(instruction, operands);
  }

  private @Nullable Expr known(Instruction instruction, List<Expr> operands) {
    return switch (instruction.opcode()) {
      case "load" ->
          Instructions.isPlainAccess(instruction)
              ? load(Types.of(instruction.type()), operands.get(0))
              : null;
      case "getelementptr" -> ElementPointers.of(instruction, operands, position());
      case "call" -> Intrinsics.value(instruction, operands, position());
      case "icmp" -> Operations.compareIntegers(instruction, operands.get(0), operands.get(1));
      case "fcmp" -> Operations.compareReals(instruction, operands.get(0), operands.get(1));
      case "fneg" -> new Expr.Negate(operands.get(0));
      case "freeze" -> operands.get(0);
      case "select" -> select(operands.get(0), operands.get(1), operands.get(2));
      default ->
          operands.size() == 2
              ? Operations.binary(
                  instruction, operands.get(0), operands.get(1), uses.isConsumed(instruction))
              : operands.size() == 1 ? Operations.cast(instruction, operands.get(0)) : null;
    };
  }

  private static Expr select(Expr condition, Expr whenTrue, Expr whenFalse) {
    Type type = Operations.common(whenTrue, whenFalse);
    return Identities.select(
        condition, Identities.convert(type, whenTrue), Identities.convert(type, whenFalse));
  }

  private static Expr load(Type type, Expr address) {
    Variable scalar = scalarAt(address, type);
    return scalar != null ? new Expr.Read(scalar) : Identities.load(type, address);
  }

  /** Returns the variable that an access is to as a whole, or null. */
  static @Nullable Variable scalarAt(Expr address, Type type) {
    return address instanceof Expr.AddressOf object
            && Types.signed(object.variable().type()) == type
            && type != Type.OPAQUE
        ? object.variable()
        : null;
  }
}
