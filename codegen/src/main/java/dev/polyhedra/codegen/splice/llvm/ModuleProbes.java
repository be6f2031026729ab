package dev.polyhedra.codegen.splice.llvm;

import dev.polyhedra.codegen.runtime.profile.ProbeLibrary;
import dev.polyhedra.codegen.runtime.profile.ProbedLoop;
import dev.polyhedra.codegen.splice.Edits;
import dev.polyhedra.frontend.llvm.RaisedFunction;
import dev.polyhedra.frontend.llvm.syntax.Block;
import dev.polyhedra.frontend.llvm.syntax.Body;
import dev.polyhedra.frontend.llvm.syntax.Global;
import dev.polyhedra.frontend.llvm.syntax.LlvmModule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Puts a profile's probes into a module of LLVM IR. They call {@code probes-llvm.c}. */
public final class ModuleProbes {
  private final LlvmModule module;
  private final long fingerprint;
  private final String suffix;
  private final Edits edits;
  private final List<ProbedLoop> loops = new ArrayList<>();
  private final StringBuilder declarations = new StringBuilder();
  private final Set<Global> changed = new LinkedHashSet<>();

  /** Starts from the module as it is. {@code fingerprint} is a hash of its code. */
  public ModuleProbes(LlvmModule module, long fingerprint) {
    this.module = module;
    this.fingerprint = fingerprint;
    this.suffix = "_" + HexFormat.of().toHexDigits(fingerprint);
    this.edits = new Edits(module.text());
  }

  /** Adds the probes of a function's loops, each of which comes before those inside it. */
  public void add(RaisedFunction function, List<ProbedLoop> wanted) {
    if (wanted.isEmpty() || isCoroutine(function.body().function())) {
      return;
    }
    Map<Block, Integer> owners = new HashMap<>();
    for (int k = 0; k < wanted.size(); k++) {
      for (Block block : function.blocksOf(wanted.get(k).origin())) {
        owners.put(block, loops.size() + k);
      }
    }
    InstructionWriter code =
        new InstructionWriter(
            module, ModuleRewriter.unusedPrefix(module, function.body().function()));
    Edits own = new Edits(module.text());
    for (ProbedLoop loop : wanted) {
      if (loop.tally() != null) {
        declarations.append(TallyCalls.add(function, loop.tally(), suffix, code, own));
      }
    }
    add(function.body(), owners, code, own);
    loops.addAll(wanted);
  }

  private void add(Body body, Map<Block, Integer> owners, InstructionWriter code, Edits own) {
    new BodyProbes(body, owners, code, suffix, own).write();
    edits.addAll(own);
    changed.add(body.function());
  }

  /** It may leave a loop at any suspension, and come back in another thread. */
  private boolean isCoroutine(Global function) {
    return textOf(function).contains("@llvm.coro.suspend");
  }

  private String textOf(Global function) {
    return module.text().substring(function.start(), function.end());
  }

  /**
   * Adds the probes that functions without loops need, and returns whether the module has any use
   * for the run-time code. That with {@code main} has, so that the whole run is timed.
   */
  public boolean finish() {
    boolean hasMain = false;
    for (Global function : module.definitions()) {
      hasMain |= function.name().equals("main");
      if (!changed.contains(function)
          && !function.attributes().has("available_externally")
          && !function.name().equals("__clang_call_terminate")
          && BodyProbes.mayNeedProbes(textOf(function))
          && !isCoroutine(function)) {
        InstructionWriter code =
            new InstructionWriter(module, ModuleRewriter.unusedPrefix(module, function));
        add(module.body(function), Map.of(), code, new Edits(module.text()));
      }
    }
    return hasMain || !changed.isEmpty();
  }

  /** Returns the new module. Call it once, at the end. */
  public String text() {
    String groups = StaleAttributes.withdraw(module, changed, edits);
    edits.insert(
        module.text().length(), "\n" + BodyProbes.declarations(suffix) + declarations + groups);
    return edits.result();
  }

  /** Returns the C that the new module calls. */
  public String library() {
    return ProbeLibrary.printForModule(loops, fingerprint, suffix);
  }
}
