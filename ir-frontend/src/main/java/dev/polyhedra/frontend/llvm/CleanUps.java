package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.llvm.syntax.Block;
import dev.polyhedra.frontend.llvm.syntax.Global;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.Use;
import dev.polyhedra.frontend.llvm.syntax.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The code that an exception runs on its way out of a callee. It is not raised, but it may read
 * what the caller's loops have computed, as a destructor does.
 */
final class CleanUps {
  private CleanUps() {}

  /** Returns what the code from a landing pad on takes from before it, if that code matters. */
  static List<Expr> inputs(Vertex pad, Values values) {
    List<Vertex> nodes = new ArrayList<>(List.of(pad));
    Set<Block> blocks = new HashSet<>(pad.blocks);
    List<Instruction> code = new ArrayList<>();
    for (int at = 0; at < nodes.size(); at++) {
      Vertex node = nodes.get(at);
      code.addAll(node.start().phis());
      code.addAll(node.code);
      code.add(node.terminator());
      List<Vertex.Edge> edges = new ArrayList<>(node.edges);
      if (node.unwind != null) {
        edges.add(node.unwind);
      }
      for (Vertex.Edge edge : edges) {
        if (blocks.addAll(edge.to().blocks)) {
          nodes.add(edge.to());
        }
      }
    }
    List<Expr> inputs = new ArrayList<>();
    boolean matters = false;
    for (Instruction instruction : code) {
      matters |= matters(instruction);
    }
    for (Instruction instruction : matters ? code : List.<Instruction>of()) {
      addInputs(instruction, blocks, values, inputs);
    }
    return inputs;
  }

  private static boolean matters(Instruction instruction) {
    if (instruction.is("store")) {
      return !(instruction.operand(1) instanceof Instruction slot && slot.is("alloca"));
    }
    Global callee = instruction.callee();
    return (instruction.is("call") || instruction.is("invoke"))
        && Instructions.hasEffect(instruction)
        && (callee == null || !callee.attributes().has("noreturn"));
  }

  private static void addInputs(
      Instruction user, Set<Block> blocks, Values values, List<Expr> inputs) {
    if (user.is("load") && Instructions.isFixedAddress(user.operand(0))) {
      inputs.add(values.compute(user));
    } else if (!Shortcuts.isIdle(user)) {
      boolean sets = user.is("store") && Instructions.isFixedAddress(user.operand(1));
      for (Use use : sets ? user.uses().subList(0, 1) : user.uses()) {
        if (use.value() instanceof Value.Argument
            || (use.value() instanceof Instruction made
                && !made.isConstant()
                && !blocks.contains(made.block()))) {
          inputs.add(values.operand(use.value(), user));
        }
      }
    }
  }
}
