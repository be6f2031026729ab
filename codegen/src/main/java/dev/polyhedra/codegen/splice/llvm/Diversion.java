package dev.polyhedra.codegen.splice.llvm;

import dev.polyhedra.codegen.lower.region.Signature;
import dev.polyhedra.codegen.splice.Edits;
import dev.polyhedra.codegen.splice.llvm.InstructionWriter.Operand;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.llvm.Boundary;
import dev.polyhedra.frontend.llvm.Boundary.Address;
import dev.polyhedra.frontend.llvm.Boundary.Edge;
import dev.polyhedra.frontend.llvm.syntax.Block;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.Label;
import dev.polyhedra.frontend.llvm.syntax.Use;
import dev.polyhedra.frontend.llvm.syntax.Value;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Writes the two blocks that stand before one region:
 *
 * <pre>
 * call:
 *   %ran = call i32 &#64;region(...)
 *   switch i32 %ran, label %done [ i32 0, label %original ]
 * done:                ; takes the results
 *   br label %exit
 * </pre>
 */
final class Diversion {
  private final String text;
  private final InstructionWriter code;
  private final Spills spills;
  private final Edges edges;
  private final Boundary boundary;
  private final Skipped skipped;
  private final String start;

  /**
   * The slots that the call gets for variables that have no address, or one that must not escape,
   * as LLVM would then keep the variable in memory throughout its function.
   */
  private final Map<Variable, Operand> copies = new LinkedHashMap<>();

  /** All diversions of a function are made before any is written, as each may need the others. */
  Diversion(String text, InstructionWriter code, Spills spills, Edges edges, Boundary boundary) {
    this.text = text;
    this.code = code;
    this.spills = spills;
    this.edges = edges;
    this.boundary = boundary;
    this.skipped = new Skipped(boundary);
    this.start = code.freshName() + ".call";
    edges.split(boundary.entry(), start);
    for (Instruction result : boundary.results().keySet()) {
      spills.add(result, skipped);
    }
  }

  /** Makes the edits, and returns the declaration of the function that is called. */
  String write(String function, List<Expr> arguments, Edits edits) {
    Instruction branch = Objects.requireNonNull(boundary.entry().from()).terminator();
    code.label(start);
    spills.loadFor(boundary.entry());
    startLifetimes(arguments);
    ArgumentList passed = new ArgumentList();
    for (Expr argument : arguments) {
      Type type = argument.type();
      passed.add(type, code.convert(argument(argument), code.inMemory(type)));
    }
    Operand ran = code.let("i32", passed.call("i32", function) + location());
    String done = start.replace(".call", ".done");
    Instruction fork = boundary.fork();
    String declined = fork == null ? boundary.entry().to().toString() : start + ".declined";
    code.add("switch " + ran + ", label " + done + " [" + cases(branch, declined) + " ]");
    if (fork != null) {
      postpone(fork, declined);
    }

    code.label(done);
    takeResults();
    if (!edges.isSplit(boundary.exit())) {
      addToPhis(done, edits);
    }
    code.add("br label " + edges.target(boundary.exit()));
    edits.insert(branch.end(), code.takeAsSequel());
    return passed.declaration("i32", function);
  }

  /**
   * Has a function called once the original loops are done, and returns its declaration. It comes
   * after all other edits. The exit's block may be a loop's header, so its edge is the better
   * place.
   */
  String callAtEnd(String function, Edits edits) {
    String call = "call void @" + function + "()" + location();
    Block from = boundary.exit().from();
    if (from != null && from.terminator().is("br") && boundary.fork() == null) {
      String block = start.replace(".call", ".end");
      code.label(block);
      code.add(call);
      code.add("br label " + edges.target(boundary.exit()));
      edges.split(boundary.exit(), block);
      edits.insert(from.terminator().end(), code.takeAsSequel());
    } else {
      Block end = boundary.exit().to();
      while (boundary.fork() != null
          && end.predecessors().size() == 1
          && end.successors().size() == 1) {
        end = end.successors().get(0); // on to where the fork's two ways meet
      }
      code.add(call);
      edits.insert(end.instructions().get(end.phis().size()).start(), code.take());
    }
    return "declare hidden void @" + function + "() nounwind\n";
  }

  /** Leads both ways of a fork to the call, and has a new block choose if that declines. */
  private void postpone(Instruction fork, String block) {
    Block copy = fork.labels().get(0).block();
    Block general = fork.labels().get(1).block();
    edges.relabel(fork, copy, edges.target(new Edge(fork.block(), general)));
    edges.arriveFrom(new Edge(fork.block(), copy), block);
    edges.arriveFrom(boundary.entry(), block);
    code.label(block);
    Operand condition = spills.current(fork.operand(0));
    code.add("br " + condition + ", label " + copy + ", label " + boundary.entry().to());
  }

  /** A phi node lists a branch once for each of its ways there, so there must be as many. */
  private String cases(Instruction branch, String target) {
    StringBuilder cases = new StringBuilder();
    int value = 0; // the call gives 0 or 1
    for (Label label : branch.labels()) {
      if (label.block().equals(boundary.entry().to())) {
        cases.append(" i32 ").append(value--).append(", label ").append(target);
      }
    }
    return cases.toString();
  }

  /** Starts the lifetimes that the region would have, of what the call or later code uses. */
  private void startLifetimes(List<Expr> arguments) {
    Set<Value> passed = new HashSet<>();
    for (Expr argument : arguments) {
      Address address = boundary.addresses().get(Signature.variableOf(argument));
      if (address != null) {
        passed.add(address.base());
      }
    }
    for (Instruction marker : skipped.instructions()) {
      if (Allocas.marks(marker, "start")) {
        Use pointer = marker.uses().get(marker.uses().size() - 1);
        Instruction alloca = Allocas.under(pointer.value());
        if (alloca != null && !skipped.contains(alloca)) {
          if (passed.contains(alloca) || isUsedElsewhere(alloca)) {
            Operand whole = code.convert(code.operand(alloca), code.type(Type.POINTER));
            code.add(
                text.substring(marker.start(), pointer.start())
                    + whole.name()
                    + text.substring(pointer.end(), marker.end()));
          }
        }
      }
    }
  }

  private boolean isUsedElsewhere(Instruction alloca) {
    for (Instruction user : Allocas.users(alloca)) {
      if (!skipped.contains(user) && !Allocas.marks(user, "")) {
        return true;
      }
    }
    return false;
  }

  private Operand argument(Expr argument) {
    if (argument instanceof Expr.Convert conversion) {
      Expr operand = conversion.operand();
      return code.convert(argument(operand), code.type(argument.type()), operand.type().isSigned());
    } else if (argument instanceof Expr.AddressOf address) {
      return addressOf(address.variable());
    }
    // The original may never use a value that is poison, but the guard does.
    Operand value = read(Signature.variableOf(argument));
    return code.let(value.type(), "freeze " + value);
  }

  private Operand addressOf(Variable variable) {
    Address address = boundary.addresses().get(variable);
    if (address != null && (variable.type() == Type.OPAQUE || !Allocas.isPrivate(address.base()))) {
      return pointer(address);
    }
    Operand copy = code.slot(code.inMemory(variable.type()));
    code.store(code.convert(read(variable), code.inMemory(variable.type())), copy);
    copies.put(variable, copy);
    return copy;
  }

  private Operand pointer(Address address) {
    return code.plusBytes(spills.current(address.base()), address.offset());
  }

  private Operand read(Variable variable) {
    String type = code.type(variable.type());
    Operand copy = copies.get(variable);
    if (copy != null) {
      return code.convert(code.load(code.inMemory(variable.type()), copy), type);
    }
    Address address = boundary.addresses().get(variable);
    if (address != null) {
      return code.load(type, pointer(address));
    }
    Value value = boundary.values().get(variable);
    return value == null
        ? new Operand(type, "zeroinitializer")
        : code.convert(spills.current(value), type);
  }

  /** Returns the place in the source that the call stands for, as an attachment. */
  private String location() {
    for (Instruction instruction : skipped.instructions()) {
      if (instruction.attachment("!dbg") >= 0) {
        return ", !dbg !" + instruction.attachment("!dbg");
      }
    }
    return "";
  }

  private void takeResults() {
    for (Variable variable : copies.keySet()) {
      Address address = boundary.addresses().get(variable);
      if (address != null) {
        code.store(read(variable), pointer(address));
      }
    }
    for (Map.Entry<Instruction, Boundary.Result> result : boundary.results().entrySet()) {
      spills.set(result.getKey(), value(result.getKey(), result.getValue()));
    }
  }

  private void addToPhis(String done, Edits edits) {
    for (Instruction phi : boundary.exit().to().phis()) {
      Operand value = value(phi, Objects.requireNonNull(boundary.incoming().get(phi)));
      String name = code.convert(value, phi.type().toString()).name();
      int end = text.indexOf(']', phi.labels().get(phi.labels().size() - 1).end()) + 1;
      edits.insert(end, ", [ " + name + ", " + done + " ]");
    }
  }

  private Operand value(Instruction instruction, Boundary.Result result) {
    if (result instanceof Boundary.Left left) {
      return read(left.variable());
    } else if (result instanceof Boundary.Same same) {
      return spills.current(same.value());
    }
    StringBuilder copy = new StringBuilder();
    int copied = text.indexOf('=', instruction.start() + instruction.toString().length()) + 1;
    for (Use use : instruction.uses()) {
      copy.append(text, copied, use.start()).append(spills.current(use.value()).name());
      copied = use.end();
    }
    copy.append(text, copied, instruction.end());
    return code.let(code.operand(instruction).type(), copy.toString().strip());
  }
}
