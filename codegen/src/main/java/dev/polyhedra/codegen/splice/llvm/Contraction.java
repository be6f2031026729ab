package dev.polyhedra.codegen.splice.llvm;

import dev.polyhedra.frontend.llvm.Boundary;
import dev.polyhedra.frontend.llvm.syntax.Global;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.LlvmModule;
import dev.polyhedra.frontend.llvm.syntax.MalformedModule;
import dev.polyhedra.frontend.llvm.syntax.Use;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

/**
 * Whether a region lets multiplications be fused with additions. LLVM IR says so for each
 * operation, whatever flag or pragma was behind it; C can say so only for a stretch of code.
 */
public final class Contraction {
  private Contraction() {}

  /**
   * Returns whether the region, with the functions that it calls, allows it somewhere, and nowhere
   * adds a product that it keeps apart.
   */
  public static boolean isAllowed(LlvmModule module, Boundary boundary) {
    Deque<Instruction> rest = new ArrayDeque<>(new Skipped(boundary).instructions());
    Set<Global> seen = new HashSet<>();
    boolean allowed = false;
    while (!rest.isEmpty()) {
      Instruction instruction = rest.remove();
      if (addsProduct(instruction) && !isMarked(instruction)) {
        return false;
      }
      Global callee = instruction.callee();
      allowed |= callee == null ? isMarked(instruction) : isFusible(callee);
      if (callee != null && callee.kind() == Global.Kind.DEFINITION && seen.add(callee)) {
        try {
          rest.addAll(module.body(callee).instructions());
        } catch (MalformedModule e) {
          return false;
        }
      }
    }
    return allowed;
  }

  private static boolean isFusible(Global function) {
    return function.name().startsWith("llvm.fmuladd.");
  }

  private static boolean isMarked(Instruction instruction) {
    return instruction.has("contract") || instruction.has("fast");
  }

  private static boolean addsProduct(Instruction instruction) {
    if (instruction.is("fadd") || instruction.is("fsub")) {
      for (Use use : instruction.uses()) {
        if (use.value() instanceof Instruction operand && operand.is("fmul")) {
          return true;
        }
      }
    }
    return false;
  }
}
