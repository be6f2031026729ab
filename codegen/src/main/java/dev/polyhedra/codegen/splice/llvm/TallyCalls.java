package dev.polyhedra.codegen.splice.llvm;

import dev.polyhedra.codegen.lower.region.Signature;
import dev.polyhedra.codegen.runtime.profile.Tally;
import dev.polyhedra.codegen.splice.Edits;
import dev.polyhedra.codegen.splice.llvm.InstructionWriter.Operand;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.llvm.Boundary;
import dev.polyhedra.frontend.llvm.RaisedFunction;
import dev.polyhedra.frontend.llvm.syntax.Block;
import dev.polyhedra.frontend.llvm.syntax.Value;

/** Has a function of LLVM IR sample the values of a {@link Tally}. */
final class TallyCalls {
  private TallyCalls() {}

  /**
   * Puts the call before the branch into the loops, and returns the declaration of its function. A
   * branch that may also go elsewhere gets none, as a descriptor need not be there then.
   */
  static String add(
      RaisedFunction function, Tally tally, String suffix, InstructionWriter code, Edits edits) {
    Boundary boundary = function.boundary(tally.loops(), Nodes.defined(tally.loops()));
    Block before = boundary == null ? null : boundary.entry().from();
    if (boundary == null || before == null || before.successors().size() != 1) {
      return "";
    }
    ArgumentList passed = new ArgumentList();
    for (Expr argument : tally.arguments()) {
      Type type = argument.type();
      Operand value = code.convert(read(argument, boundary, code), code.inMemory(type));
      passed.add(type, code.let(value.type(), "freeze " + value));
    }
    code.add(passed.call("void", tally.symbol(suffix)));
    edits.insert(before.terminator().start(), code.take());
    return passed.declaration("void", tally.symbol(suffix));
  }

  private static Operand read(Expr argument, Boundary boundary, InstructionWriter code) {
    Variable variable = Signature.variableOf(argument);
    String type = code.type(argument.type());
    Boundary.Address address = boundary.addresses().get(variable);
    if (address != null) {
      Operand pointer = code.plusBytes(code.operand(address.base()), address.offset());
      return argument instanceof Expr.AddressOf ? pointer : code.load(type, pointer);
    }
    Value value = boundary.values().get(variable);
    return value == null
        ? new Operand(type, "zeroinitializer")
        : code.convert(code.operand(value), type);
  }
}
