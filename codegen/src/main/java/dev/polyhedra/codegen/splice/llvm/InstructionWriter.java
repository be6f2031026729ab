package dev.polyhedra.codegen.splice.llvm;

import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.llvm.syntax.Global;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.LlvmModule;
import dev.polyhedra.frontend.llvm.syntax.Value;

/**
 * Writes new instructions for one function. All values and blocks have names, so that the
 * function's own numbers stay in sequence.
 */
final class InstructionWriter {
  /** A value as an instruction takes it. */
  record Operand(String type, String name) {
    @Override
    public String toString() {
      return type + " " + name;
    }
  }

  private static final String INDENT = "  ";

  private final boolean typedPointers;
  private final String prefix;
  private final StringBuilder slots = new StringBuilder();
  private final StringBuilder lines = new StringBuilder();
  private int names;

  /** {@code prefix} starts no name in the function. */
  InstructionWriter(LlvmModule module, String prefix) {
    this.typedPointers = module.hasTypedPointers();
    this.prefix = prefix;
  }

  /** Returns the type of a value of Polyhedra's IR. */
  String type(Type type) {
    return switch (type) {
      case F32 -> "float";
      case F64 -> "double";
      case F80 -> "x86_fp80";
      case POINTER -> pointerTo("i8");
      case VOID, OPAQUE -> throw new IllegalArgumentException(type + " is not a scalar");
      default -> "i" + type.bits();
    };
  }

  /** Returns the type in which C passes and stores a value: it has none of one bit. */
  String inMemory(Type type) {
    return type(type == Type.BOOL ? Type.U8 : type);
  }

  /** Returns a value of the module with its type, of which a typed pointer's may be implied. */
  Operand operand(Value value) {
    String type = value.type().toString();
    if (value instanceof Global global) {
      type = pointerTo(global.content().toString());
    } else if (value instanceof Instruction made && made.is("alloca")) {
      type = pointerTo(made.subject().toString());
    }
    return new Operand(type, value.toString());
  }

  private String pointerTo(String type) {
    return typedPointers ? type + "*" : "ptr";
  }

  String freshName() {
    return "%" + prefix + ++names;
  }

  /** Returns the address of new memory, which {@link #slots} sets aside. */
  Operand slot(String type) {
    String name = freshName();
    slots.append(name).append(" = alloca ").append(type).append('\n').append(INDENT);
    return new Operand(pointerTo(type), name);
  }

  /** Returns the text that goes before the function's first instruction. */
  String slots() {
    return slots.toString();
  }

  /** Adds an instruction that has a value. */
  Operand let(String type, String instruction) {
    String name = freshName();
    add(name + " = " + instruction);
    return new Operand(type, name);
  }

  void add(String instruction) {
    lines.append(instruction).append('\n').append(INDENT);
  }

  /** Starts a block. The one before it must have ended. */
  void label(String block) {
    lines.setLength(Math.max(lines.length() - INDENT.length(), 0));
    lines.append('\n').append(block, 1, block.length()).append(":\n").append(INDENT);
  }

  /** Reads memory, of whose alignment nothing is assumed. */
  Operand load(String type, Operand address) {
    return let(type, "load " + type + ", " + convert(address, pointerTo(type)) + ", align 1");
  }

  void store(Operand value, Operand address) {
    add("store " + value + ", " + convert(address, pointerTo(value.type)) + ", align 1");
  }

  Operand plusBytes(Operand address, long bytes) {
    if (bytes == 0) {
      return address;
    }
    Operand start = convert(address, pointerTo("i8"));
    return let(start.type, "getelementptr i8, " + start + ", i64 " + bytes);
  }

  Operand convert(Operand value, String type) {
    return convert(value, type, false);
  }

  /** Converts among pointers and integers. */
  Operand convert(Operand value, String type, boolean isSigned) {
    if (value.type.equals(type)) {
      return value;
    }
    String opcode;
    if (isPointer(value.type) || isPointer(type)) {
      opcode = !isPointer(type) ? "ptrtoint" : isPointer(value.type) ? "bitcast" : "inttoptr";
    } else if (bits(type) < bits(value.type)) {
      opcode = "trunc";
    } else {
      opcode = isSigned ? "sext" : "zext";
    }
    return let(type, opcode + " " + value + " to " + type);
  }

  private static boolean isPointer(String type) {
    return type.equals("ptr") || type.endsWith("*");
  }

  private static int bits(String integerType) {
    return Integer.parseInt(integerType, 1, integerType.length(), 10);
  }

  /** Removes and returns what has been added, as text that goes before an instruction. */
  String take() {
    String text = lines.toString();
    lines.setLength(0);
    return text;
  }

  /** Likewise, as text that goes after an instruction. */
  String takeAsSequel() {
    String text = take().stripTrailing();
    return (text.startsWith("\n") ? "\n" : "\n" + INDENT) + text;
  }
}
