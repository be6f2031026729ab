package dev.polyhedra.codegen.splice.llvm;

import dev.polyhedra.codegen.runtime.profile.Tally;
import dev.polyhedra.codegen.splice.c.Edits;
import dev.polyhedra.codegen.splice.llvm.Code.Operand;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.llvm.Boundary;
import dev.polyhedra.frontend.llvm.RaisedFunction;
import dev.polyhedra.frontend.llvm.syntax.Block;
import dev.polyhedra.frontend.llvm.syntax.Value;
import java.util.StringJoiner;

/** Has a function of LLVM IR sample the values of a {@link Tally}. */
final class TallyCalls {
  private TallyCalls() {}

  /**
   * Puts the call before the branch into the loops, and returns the declaration of its function. A
   * branch that may also go elsewhere gets none, as a descriptor need not be there then.
   */
  static String add(RaisedFunction function, Tally tally, String suffix, Code code, Edits edits) {
    Boundary boundary = function.boundary(tally.loops(), Nodes.defined(tally.loops()));
    Block before = boundary == null ? null : boundary.entry().from();
    if (boundary == null || before == null || before.successors().size() != 1) {
      return "";
    }
    StringJoiner types = new StringJoiner(", ", "(", ")");
    StringJoiner values = new StringJoiner(", ", "(", ")");
    for (Expr argument : tally.arguments()) {
      Type type = argument.type();
      Operand value = code.convert(read(argument, boundary, code), code.inMemory(type));
      value = code.let(value.type(), "freeze " + value);
      types.add(value.type() + Code.extension(type));
      values.add(value.type() + Code.extension(type) + " " + value.name());
    }
    code.add("call void @" + tally.symbol(suffix) + values);
    edits.insert(before.terminator().start(), code.take());
    return "declare hidden void @" + tally.symbol(suffix) + types + " nounwind\n";
  }

  private static Operand read(Expr argument, Boundary boundary, Code code) {
    Variable variable =
        argument instanceof Expr.AddressOf object
            ? object.variable()
            : ((Expr.Read) argument).variable();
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
