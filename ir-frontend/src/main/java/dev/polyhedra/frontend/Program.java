package dev.polyhedra.frontend;

import dev.polyhedra.frontend.interpreter.Fault;
import dev.polyhedra.frontend.interpreter.Interpreter;
import dev.polyhedra.frontend.interpreter.Memory;
import dev.polyhedra.frontend.ir.Handles;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.IrPrinter;
import dev.polyhedra.frontend.ir.Variable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** An immutable function from a {@link ProgramBuilder}, which can be printed, run and optimised. */
public final class Program {
  static {
    Handles.register(
        new Handles.Key() {
          @Override
          public IrFunction function(Object program) {
            return ((Program) program).function;
          }

          @Override
          public void run(Object program, List<IrFunction> functions, Object[] arguments) {
            ((Program) program).runAs(functions, arguments);
          }
        });
  }

  private final IrFunction function;
  private final Map<Variable, ScalarType> elements;

  Program(IrFunction function, Map<Variable, ScalarType> elements) {
    this.function = function;
    this.elements = elements;
  }

  /** Returns the function's name. */
  public String name() {
    return function.name();
  }

  /**
   * Runs the function in the interpreter.
   *
   * @param arguments for each number a {@link Number}, which is converted as in C; for each array a
   *     flat Java array whose elements have the same size and kind ({@code byte[]} for booleans).
   *     Arrays are changed in place, and one that is passed twice is one object.
   * @throws IllegalArgumentException if the arguments do not fit the parameters
   * @throws ArithmeticException if the run has no meaning in C, as when a signed integer overflows
   *     or a subscript leaves its array. No array is changed then.
   */
  public void run(Object... arguments) {
    runAs(List.of(function), arguments);
  }

  private void runAs(List<IrFunction> functions, Object[] arguments) {
    List<Variable> parameters = function.parameters();
    Expression.require(
        arguments.length == parameters.size(),
        name() + " takes " + parameters.size() + " arguments");
    Memory memory = new Memory();
    IdentityHashMap<Object, Long> addresses = new IdentityHashMap<>();
    List<Number> values = new ArrayList<>();
    for (int i = 0; i < arguments.length; i++) {
      ScalarType element = elements.get(parameters.get(i));
      Class<?> wanted = element == null ? Number.class : JavaArrays.classFor(element.ir());
      Expression.require(
          wanted.isInstance(arguments[i]),
          parameters.get(i) + " takes a " + wanted.getSimpleName());
      values.add(
          element == null
              ? (Number) arguments[i]
              : addresses.computeIfAbsent(arguments[i], array -> JavaArrays.copyIn(array, memory)));
    }
    try {
      new Interpreter(functions, memory).call(name(), values);
    } catch (Fault fault) {
      ArithmeticException failure = new ArithmeticException(name() + ": " + fault.getMessage());
      failure.initCause(fault);
      throw failure;
    }
    addresses.forEach((array, address) -> JavaArrays.copyOut(memory, address, array));
  }

  /** Returns the function in the IR's text form. */
  @Override
  public String toString() {
    return IrPrinter.print(function);
  }
}
