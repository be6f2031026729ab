package dev.polyhedra.codegen.splice.llvm;

import dev.polyhedra.codegen.splice.llvm.InstructionWriter.Operand;
import dev.polyhedra.frontend.ir.Type;
import java.util.StringJoiner;

/** The arguments of a call of a C function, and the parameters of its declaration. */
final class ArgumentList {
  private final StringJoiner types = new StringJoiner(", ", "(", ")");
  private final StringJoiner values = new StringJoiner(", ", "(", ")");

  /** Adds a value that C takes as that type. A narrow one is widened by its attribute. */
  void add(Type type, Operand value) {
    String extension = type.bytes() >= 4 ? "" : type.isSigned() ? " signext" : " zeroext";
    types.add(value.type() + extension);
    values.add(value.type() + extension + " " + value.name());
  }

  /** Returns the instruction that calls a function with that type of result. */
  String call(String result, String function) {
    return "call " + result + " @" + function + values;
  }

  /** Returns the line that declares that function. */
  String declaration(String result, String function) {
    return "declare hidden " + result + " @" + function + types + " nounwind\n";
  }
}
