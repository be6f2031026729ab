package dev.polyhedra.codegen.splice.llvm;

import dev.polyhedra.codegen.splice.Edits;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.llvm.Boundary;
import dev.polyhedra.frontend.llvm.syntax.Body;
import dev.polyhedra.frontend.llvm.syntax.Global;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.LlvmModule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Puts calls of generated code into the text of a module, and leaves all else as it is. */
public final class ModuleRewriter {
  /**
   * A call that stands before a region.
   *
   * @param function a C function that is non-zero if it has done the region's work
   * @param arguments variables, perhaps converted, and their addresses
   * @param end empty, or a C function to call after the region, which may be called at other times
   */
  public record Call(Boundary boundary, String function, List<Expr> arguments, String end) {}

  private final LlvmModule module;
  private final Edits edits;
  private final List<Global> changed = new ArrayList<>();
  private final StringBuilder declarations = new StringBuilder();

  /** Starts from the module as it is. */
  public ModuleRewriter(LlvmModule module) {
    this.module = module;
    this.edits = new Edits(module.text());
  }

  /** Adds all the calls of one function, or none if it fails. Their regions do not overlap. */
  public void divert(Body body, List<Call> calls) {
    Edits own = new Edits(module.text());
    InstructionWriter code = new InstructionWriter(module, unusedPrefix(module, body.function()));
    Edges edges = new Edges();
    Spills spills = new Spills(code, edges, own);
    List<Diversion> diversions = new ArrayList<>();
    for (Call call : calls) {
      diversions.add(new Diversion(module.text(), code, spills, edges, call.boundary));
    }
    StringBuilder declared = new StringBuilder();
    for (int k = 0; k < calls.size(); k++) {
      Call call = calls.get(k);
      declared.append(diversions.get(k).write(call.function, call.arguments, own));
    }
    closeForks(calls, own);
    Set<Instruction> withdrawn = new HashSet<>();
    for (Call call : calls) {
      withdrawn.addAll(StaleAssumptions.about(new Skipped(call.boundary), body));
    }
    spills.write(withdrawn);
    for (int k = 0; k < calls.size(); k++) {
      String end = calls.get(k).end;
      declared.append(end.isEmpty() ? "" : diversions.get(k).callAtEnd(end, own));
    }
    for (Instruction assumption : withdrawn) {
      own.replace(assumption.start(), assumption.end(), "");
    }
    edges.write(own);

    edits.insert(body.instructions().get(0).start(), code.slots());
    edits.addAll(own);
    declarations.append(declared);
    changed.add(body.function());
  }

  /** A loop around a call gains little from its other version, which has none. */
  private static void closeForks(List<Call> calls, Edits edits) {
    Set<Instruction> closed = new HashSet<>();
    for (Call call : calls) {
      for (Instruction fork : call.boundary.outerForks()) {
        if (closed.add(fork)) {
          edits.replace(fork.uses().get(0).start(), fork.uses().get(0).end(), "false");
        }
      }
    }
  }

  static String unusedPrefix(LlvmModule module, Global function) {
    String text = module.text().substring(function.start(), function.end());
    String prefix = "polyhedra.";
    for (int n = 2; text.contains("%" + prefix); n++) {
      prefix = "polyhedra" + n + ".";
    }
    return prefix;
  }

  /** Returns the new module. Call it once, at the end. */
  public String text() {
    if (changed.isEmpty()) {
      return module.text();
    }
    String groups = StaleAttributes.withdraw(module, changed, edits);
    edits.insert(module.text().length(), "\n" + declarations + groups);
    return edits.result();
  }
}
