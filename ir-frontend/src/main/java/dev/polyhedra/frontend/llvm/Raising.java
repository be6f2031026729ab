package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.llvm.syntax.Body;
import dev.polyhedra.frontend.llvm.syntax.LlvmType;
import java.util.List;

/**
 * One function in the IR, with what is needed to find its parts in the module again.
 *
 * @param function not yet simplified
 */
record Raising(
    Body body,
    Graph graph,
    Uses uses,
    Variables variables,
    Structurer structure,
    IrFunction function) {
  /**
   * Raises a function; for a callee, to code that can stand in the place of a call.
   *
   * @throws CannotRaise if the IR cannot hold its control flow
   */
  static Raising of(LlvmUnit unit, Body body, Graph graph, String name, boolean isCallee) {
    Uses uses = new Uses(body, graph);
    Variables variables = new Variables(body, graph, unit.debug());
    boolean withHandlers = !isCallee || catches(graph);
    Statements statements = new Statements(unit, body, uses, variables, isCallee);
    List<Variable> parameters = statements.parameters();
    List<Stmt> code = statements.prologue();
    Structurer structure = new Structurer(graph, uses, statements, new LoopHints(unit, graph));
    code.addAll(structure.body(withHandlers));
    code.addAll(0, variables.declarations);
    LlvmType result = body.function().content();
    Type type = Types.isAggregate(result) ? Type.VOID : Types.of(result);
    IrFunction function =
        new IrFunction(name, parameters, type, code, unit.debug().position(body.function()));
    return new Raising(body, graph, uses, variables, structure, function);
  }

  /** Returns whether an exception may end otherwise than by leaving the function or the program. */
  private static boolean catches(Graph graph) {
    for (Vertex node : graph.nodes) {
      if (node.exceptional ? node.terminator().is("ret") : node.rejoined) {
        return true;
      }
    }
    return false;
  }
}
