package dev.polyhedra.codegen.print.ptx;

import static dev.polyhedra.codegen.print.ptx.Operand.suffix;

import dev.polyhedra.frontend.ir.BlockShape;
import dev.polyhedra.frontend.ir.GpuKernel;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Prints one kernel, or one routine of the library. */
final class KernelPrinter {
  private final IrFunction function;
  private final Symbols symbols;
  private final Code code = new Code();
  private final Integers integers = new Integers(code);
  private final Memory memory;
  private final Expressions expressions;
  private final Uses uses;

  private KernelPrinter(
      GpuKernel kernel,
      String name,
      MathFunctions library,
      boolean contract,
      Set<Variable> inLocalMemory) {
    function = kernel.function();
    symbols = new Symbols(name);
    memory = new Memory(code, integers, symbols, inLocalMemory);
    expressions = new Expressions(code, integers, memory, library, kernel.block(), contract);
    uses = new Uses(function.body());
  }

  /**
   * Prints a kernel. Whether an array's subscripts are all constant shows only once the loops are
   * unrolled, so each is first taken to live in registers.
   */
  static String kernel(GpuKernel kernel, MathFunctions library, boolean contract) {
    String name = Symbols.entry(kernel.function().name());
    BlockShape block = kernel.block();
    String shape = block.x() + ", " + block.y() + ", " + block.z();
    String bounds = ".reqntid " + shape + "\n.minnctapersm " + kernel.residentBlocks() + "\n";
    Set<Variable> inLocalMemory = new HashSet<>();
    while (true) {
      KernelPrinter printer = new KernelPrinter(kernel, name, library, contract, inLocalMemory);
      String text = printer.print(".visible .entry " + name, bounds);
      if (!inLocalMemory.addAll(printer.memory.misplaced())) {
        return text;
      }
    }
  }

  /** Prints a routine, which fuses only what its source fuses. */
  static String routine(IrFunction routine, MathFunctions library) {
    String name = Symbols.routine(routine.name());
    String result = "(.param " + Operand.registerSuffix(routine.result()) + " result) ";
    GpuKernel alone = new GpuKernel(routine, BlockShape.SINGLE);
    return new KernelPrinter(alone, name, library, false, Set.of())
        .print(".func " + result + name, "");
  }

  private String print(String head, String directives) {
    StringJoiner parameters = new StringJoiner(",", head + "(", ")\n");
    for (Variable parameter : function.parameters()) {
      String symbol = symbols.fresh(parameter);
      Type type = parameter.type();
      String suffix = function.result() == Type.VOID ? suffix(type) : Operand.registerSuffix(type);
      parameters.add("\n  .param " + suffix + " " + symbol);
      Operand value = code.register(type == Type.BOOL ? Type.U8 : type);
      String load = "ld.param" + suffix + " #, [" + symbol + "];";
      code.add(new Instruction(load, List.of(value), 1, ""));
      receive(parameter, value);
    }
    new Statements(code, integers, memory, expressions, uses).print(function.body());
    if (function.result() == Type.VOID) {
      code.add(Instruction.plain("ret;"));
    }
    return parameters + directives + "{\n" + memory.declarations() + code.text() + "}\n";
  }

  private void receive(Variable parameter, Operand register) {
    if (parameter.type() == Type.POINTER) {
      Memory.Space space =
          uses.isWrittenThrough(parameter) ? Memory.Space.GLOBAL : Memory.Space.READ_ONLY;
      Linear start = integers.read(register, Type.U64);
      expressions.bind(parameter, new Memory.Address(parameter, space, start, Linear.ZERO));
      return;
    }
    Operand value = parameter.type() == Type.BOOL ? integers.isSet(register) : register;
    if (uses.keepsItsValue(parameter)) {
      expressions.bind(parameter, value);
    } else {
      expressions.assign(parameter, value);
    }
  }
}
