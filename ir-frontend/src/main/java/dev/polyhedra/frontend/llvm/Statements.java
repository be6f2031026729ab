package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.ir.Build;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Identities;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Operator;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.llvm.syntax.Block;
import dev.polyhedra.frontend.llvm.syntax.Body;
import dev.polyhedra.frontend.llvm.syntax.Global;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.LlvmType;
import dev.polyhedra.frontend.llvm.syntax.Metadata;
import dev.polyhedra.frontend.llvm.syntax.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Raises what the nodes and the edges of a graph do, apart from choosing where to go. */
final class Statements {
  private final LlvmUnit unit;
  private final Body body;
  private final Uses uses;
  private final Variables variables;
  private final Values values;
  private final Copies copies;

  /**
   * Whether the code is to stand in the place of calls, so that its exceptions are the caller's.
   */
  private final boolean isCallee;

  /** Points to where a result that is an aggregate goes. */
  private final Variable result = Variable.local("result", Type.POINTER);

  private Position position;

  Statements(LlvmUnit unit, Body body, Uses uses, Variables variables, boolean isCallee) {
    this.unit = unit;
    this.body = body;
    this.uses = uses;
    this.variables = variables;
    this.isCallee = isCallee;
    this.values = new Values(unit, uses, variables, isCallee);
    this.copies = new Copies(body, values);
    this.position = unit.debug().position(body.function());
  }

  /** Returns the parameters. The last of a function that returns an aggregate is its address. */
  List<Variable> parameters() {
    List<Variable> parameters = new ArrayList<>();
    for (Value.Argument argument : body.function().parameters()) {
      Variable parameter = variables.register(argument, Types.of(argument.type()));
      boolean own = argument.attributes().has("noalias") || argument.attributes().has("byval");
      parameter.setReadable(readable(argument));
      parameters.add(own ? parameter.mark(Variable.Trait.RESTRICT) : parameter);
    }
    if (Types.isAggregate(body.function().content())) {
      parameters.add(result);
    }
    return parameters;
  }

  private static long readable(Value.Argument argument) {
    LlvmType copy = argument.attributes().has("byval") ? argument.pointee() : null;
    String bytes = argument.attributes().get("dereferenceable");
    return Math.max(0, copy != null ? copy.bytes() : bytes == null ? 0 : Metadata.number(bytes));
  }

  /** Returns what a call does before the body: it copies the arguments that are {@code byval}. */
  List<Stmt> prologue() {
    List<Stmt> code = new ArrayList<>();
    values.moveTo(new Origin(position, 0, 0));
    for (Value.Argument argument : body.function().parameters()) {
      LlvmType type = argument.pointee();
      if (isCallee && type != null && argument.attributes().has("byval")) {
        Expr copy =
            new Expr.AddressOf(variables.temporaryObject(argument.toString(), type.bytes()));
        Expr original = new Expr.Read(variables.register(argument, Type.POINTER));
        if (!copies.copy(type, copy, original, code)) {
          code.add(
              new Stmt.Evaluate(
                  new Expr.Opaque(
                      Type.VOID, "a large structure as a value", List.of(copy, original), position),
                  values.origin()));
        }
        values.replace(argument, copy);
      }
    }
    return code;
  }

  /** Returns the origin of an instruction. One without a place in the source gets the last. */
  Origin originOf(Instruction instruction) {
    Position known =
        body.function().debugNode() < 0
            ? unit.module().position(instruction.start())
            : unit.debug().position(instruction);
    position = known == null ? position : known;
    Origin origin = new Origin(position, instruction.index(), instruction.index());
    values.moveTo(origin);
    return origin;
  }

  List<Stmt> code(Vertex node) {
    List<Stmt> out = new ArrayList<>();
    for (Instruction instruction : node.code) {
      if (Intrinsics.startsLifetime(instruction)) {
        declare(instruction, node, out);
      } else if (uses.isLive(instruction)
          && !uses.isFolded(instruction)
          && !AggregateValues.isTransparent(instruction)) {
        Origin origin = originOf(instruction);
        if (instruction.is("invoke") && node.unwind != null) {
          unwind(node.unwind, origin, out);
        }
        raise(instruction, node, out);
      }
    }
    return out;
  }

  /** Shows what is live if a call throws: by a check that never fails, or by an unknown call. */
  private void unwind(Vertex.Edge edge, Origin origin, List<Stmt> out) {
    if (!isCallee) {
      out.addAll(phis(edge));
      out.add(new Stmt.Check(Expr.Int.FALSE, List.of(Structurer.jump(origin)), origin));
      return;
    }
    List<Expr> inputs = CleanUps.inputs(edge.to(), values);
    if (!inputs.isEmpty()) {
      Expr reads = new Expr.Call(Type.VOID, "a clean-up", inputs, false, position);
      out.add(new Stmt.Evaluate(reads, origin));
    }
  }

  /** An object that is made anew in each iteration carries nothing from one to the next. */
  private void declare(Instruction marker, Vertex node, List<Stmt> out) {
    Value object = Instructions.uncast(marker.operand(marker.uses().size() - 1));
    if (node.loop != null
        && object instanceof Instruction alloca
        && Instructions.isVariable(alloca)
        && uses.isLive(alloca)) {
      out.add(Variables.declaration(variables.object(alloca), originOf(marker)));
    }
  }

  private void raise(Instruction instruction, Vertex node, List<Stmt> out) {
    if (Copies.isBulk(instruction) && copies.raise(instruction, node.loop != null, out)) {
      return;
    } else if (instruction.is("store")) {
      store(instruction, out);
    } else if ((instruction.is("call") || instruction.is("invoke"))
        && !Intrinsics.isPure(instruction)) {
      define(instruction, call(instruction), out);
    } else if (!Types.isAggregate(instruction.type())) {
      define(instruction, values.compute(instruction), out);
    } else {
      List<Expr> operands = values.operands(instruction, 0);
      Expr whole = new Expr.AddressOf(variables.aggregate(instruction));
      boolean loads = instruction.is("load") && Instructions.isPlainAccess(instruction);
      if (!loads || !copies.copy(instruction.type(), whole, operands.get(0), out)) {
        operands.add(whole);
        define(instruction, values.unknown(instruction, operands), out);
      }
    }
  }

  private void define(Instruction instruction, Expr value, List<Stmt> out) {
    if (instruction.users().isEmpty() || Types.isAggregate(instruction.type())) {
      out.add(new Stmt.Evaluate(value, values.origin()));
    } else {
      out.add(assign(variables.register(instruction, value.type()), value));
    }
  }

  private Stmt assign(Variable variable, Expr value) {
    return new Stmt.Assign(variable, Identities.convert(variable.type(), value), values.origin());
  }

  private void store(Instruction store, List<Stmt> out) {
    Value stored = store.operand(0);
    Expr address = values.operand(store.operand(1), store);
    boolean plain = Instructions.isPlainAccess(store) && address.type() == Type.POINTER;
    if (plain
        && Types.isAggregate(stored.type())
        && values.aggregates.store(stored, address, store, out)) {
      return;
    }
    Expr value = values.operand(stored, store);
    Variable scalar = Values.scalarAt(address, Types.of(stored.type()));
    if (!plain || value.type() == Type.OPAQUE) {
      define(store, values.unknown(store, List.of(value, address)), out);
    } else if (scalar != null) {
      out.add(assign(scalar, value));
    } else {
      out.add(new Stmt.Store(address, Operations.signed(value), values.origin()));
    }
  }

  private Expr call(Instruction call) {
    Global callee = call.callee();
    if (call.has("returns_twice") || (callee != null && callee.attributes().has("returns_twice"))) {
      throw new CannotRaise(call, "it calls a function that returns twice");
    }
    boolean direct =
        callee != null
            && callee.kind() != Global.Kind.VARIABLE
            && !call.has(Instruction.FURTHER_OPERANDS);
    List<Expr> arguments = new ArrayList<>();
    for (Expr argument : values.operands(call, direct ? 1 : 0)) {
      arguments.add(Operations.signed(argument));
    }
    Type type = Types.of(call.type());
    if (Types.isAggregate(call.type())) {
      arguments.add(new Expr.AddressOf(variables.aggregate(call)));
      type = Type.VOID;
    }
    if (callee == null || !direct) {
      return values.unknown(call, arguments);
    }
    Expr.Call raised = new Expr.Call(type, unit.nameOf(callee), arguments, true, position);
    boolean library =
        callee.kind() == Global.Kind.DECLARATION
            && !call.has("strictfp")
            && hasLibraryTypes(raised);
    return library ? raised : new Expr.Call(type, raised.function(), arguments, false, position);
  }

  /** Another language may give the name of a function of C's library to something else. */
  private static boolean hasLibraryTypes(Expr.Call call) {
    String family = MathLibrary.family(call.function());
    int arity = MathLibrary.floatingArity(family);
    Type wanted =
        family.equals(call.function())
            ? Type.F64
            : call.function().endsWith("f") ? Type.F32 : Type.F80;
    boolean fits =
        arity == 0
            ? call.type().isArithmetic()
            : call.arguments().size() == arity && call.type() == wanted;
    for (Expr argument : call.arguments()) {
      fits &= arity == 0 ? argument.type().isArithmetic() : argument.type() == wanted;
    }
    return fits;
  }

  /** Returns the assignments to the phi nodes at the end of an edge, which happen all at once. */
  List<Stmt> phis(Vertex.Edge edge) {
    List<Stmt> early = new ArrayList<>();
    List<Stmt> late = new ArrayList<>();
    Set<Variable> assigned = new HashSet<>();
    Origin origin = originOf(edge.from().terminator());
    for (Instruction phi : countersLast(edge)) {
      Value incoming = phi.incoming(edge.predecessor());
      if (!uses.isLive(phi) || incoming.equals(phi)) {
        continue;
      } else if (Types.isAggregate(phi.type())) {
        aggregatePhi(phi, incoming, early, late);
        continue;
      }
      Variable variable = variables.register(phi, Types.of(phi.type()));
      Expr value = values.operand(incoming, phi);
      if (!Collections.disjoint(Nodes.used(value), assigned)) {
        Variable saved = variable.namesake();
        early.add(assign(saved, value));
        value = new Expr.Read(saved);
      }
      late.add(new Stmt.Assign(variable, Identities.convert(variable.type(), value), origin));
      assigned.add(variable);
    }
    early.addAll(late);
    return early;
  }

  /** The other values are computed from the counters as they were. */
  private static List<Instruction> countersLast(Vertex.Edge edge) {
    List<Instruction> phis = new ArrayList<>();
    List<Instruction> counters = new ArrayList<>();
    for (Instruction phi : edge.to().start().phis()) {
      boolean counts =
          phi.incoming(edge.predecessor()) instanceof Instruction next
              && next.uses().size() == 2
              && !Types.of(phi.type()).isFloating()
              && next.operand(1) instanceof Value.Constant;
      (counts ? counters : phis).add(phi);
    }
    phis.addAll(counters);
    return phis;
  }

  private void aggregatePhi(Instruction phi, Value incoming, List<Stmt> early, List<Stmt> late) {
    Expr saved = new Expr.AddressOf(variables.temporaryObject(phi.toString(), phi.type().bytes()));
    Expr whole = new Expr.AddressOf(variables.aggregate(phi));
    if (!values.aggregates.store(incoming, saved, phi, early)
        || !copies.copy(phi.type(), whole, saved, late)) {
      late.add(
          new Stmt.Evaluate(
              values.unknown(phi, List.of(values.operand(incoming, phi), whole)), values.origin()));
    }
  }

  /** Returns the condition under which a node with several edges takes one, but for the last. */
  Expr condition(Vertex.Edge edge) {
    Instruction branch = edge.from().terminator();
    originOf(branch);
    Expr selector = values.operand(branch.operand(0), branch);
    Block target = edge.path().get(1);
    if (branch.is("br")) {
      return branch.labels().get(0).block().equals(target) ? selector : Identities.not(selector);
    }
    List<Expr> cases = new ArrayList<>();
    for (int at = 1; at < branch.labels().size(); at++) {
      if (branch.labels().get(at).block().equals(target)) {
        Expr label =
            Identities.convert(selector.type(), values.operand(branch.operand(at), branch));
        Expr equal = Identities.binary(Operator.EQUAL, selector, label);
        cases.add(selector.type() == Type.BOOL && Build.isConstant(label, 1) ? selector : equal);
      }
    }
    return any(cases);
  }

  private static Expr any(List<Expr> cases) {
    int half = cases.size() / 2;
    return half == 0
        ? cases.get(0)
        : Identities.binary(
            Operator.OR, any(cases.subList(0, half)), any(cases.subList(half, cases.size())));
  }

  /** Returns what ends a node without edges. */
  List<Stmt> end(Vertex node) {
    Instruction last = node.terminator();
    Origin origin = originOf(last);
    List<Stmt> out = new ArrayList<>();
    Value value = last.is("ret") && !last.uses().isEmpty() ? last.operand(0) : null;
    if (value != null && !Types.isAggregate(value.type())) {
      return List.of(new Stmt.Return(Operations.signed(values.operand(value, last)), origin));
    } else if (value != null && !values.aggregates.store(value, new Expr.Read(result), last, out)) {
      out.add(new Stmt.Evaluate(values.unknown(last, values.operands(last, 0)), origin));
    }
    out.add(last.is("ret") ? new Stmt.Return(null, origin) : Stmt.Opaque.unreachable(origin));
    return out;
  }
}
