package dev.polyhedra.codegen.splice.llvm;

import dev.polyhedra.codegen.runtime.profile.Notice;
import dev.polyhedra.codegen.splice.Edits;
import dev.polyhedra.codegen.splice.llvm.InstructionWriter.Operand;
import dev.polyhedra.frontend.llvm.syntax.Block;
import dev.polyhedra.frontend.llvm.syntax.Body;
import dev.polyhedra.frontend.llvm.syntax.Global;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.Label;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Puts the probes of {@code probes.h} into one function of LLVM IR: on each edge between blocks of
 * two loops, or of a loop and of none.
 *
 * <p>Exceptions and {@code longjmp} pass no probe. Instead, where they end, the function goes back
 * to its own loop. For that, and for edges that cannot be split, it needs its base from the start.
 */
final class BodyProbes {
  private static final int NO_LOOP = -1;
  private static final String CATCH = "__cxa_begin_catch";
  private static final String SETJMP = "setjmp";

  private final Body body;
  private final Map<Block, Integer> owners;
  private final InstructionWriter code;
  private final String suffix;
  private final Edits edits;
  private final Operand base;
  private final List<Instruction> resumptions = new ArrayList<>();
  private final Set<Block> indirectTargets = new LinkedHashSet<>();

  /** {@code owners} has the number of the innermost loop around each block that is in one. */
  BodyProbes(
      Body body, Map<Block, Integer> owners, InstructionWriter code, String suffix, Edits edits) {
    this.body = body;
    this.owners = owners;
    this.code = code;
    this.suffix = suffix;
    this.edits = edits;
    this.base = code.slot("i32");
    for (Instruction instruction : body.instructions()) {
      Global callee = instruction.is("call") ? instruction.callee() : null;
      if (callee != null && (callee.name().equals(CATCH) || returnsTwice(callee))) {
        resumptions.add(instruction);
      } else if (instruction.is("indirectbr") || instruction.is("callbr")) {
        for (Block target : instruction.block().successors()) {
          if (owner(target) != owner(instruction.block())) {
            indirectTargets.add(target);
          }
        }
      }
    }
  }

  /**
   * Returns whether the text of a function may need probes even without loops: where an exception
   * or a jump ends, or for a {@link Notice}.
   */
  static boolean mayNeedProbes(String function) {
    return function.contains("@" + CATCH + "(")
        || function.contains(SETJMP + "(")
        || Notice.isNeededIn(function);
  }

  private static boolean returnsTwice(Global callee) {
    return callee.name().endsWith(SETJMP)
        && (callee.attributes().has("returns_twice") || callee.name().startsWith("llvm."));
  }

  static String declarations(String suffix) {
    return """
        declare hidden i32 @polyhedra_base$() nounwind
        declare hidden i32 @polyhedra_enter$(i32) nounwind
        declare hidden void @polyhedra_move$(i32, i32) nounwind
        declare hidden void @polyhedra_leave$(i32) nounwind
        declare hidden void @polyhedra_before_end$() nounwind
        declare hidden void @polyhedra_before_change$() nounwind
        """
        .replace("$", suffix);
  }

  private int owner(Block block) {
    return owners.getOrDefault(block, NO_LOOP);
  }

  private boolean hasBaseFromStart() {
    return !resumptions.isEmpty() || !indirectTargets.isEmpty();
  }

  /** Adds the probes, in the order that those at one offset need. */
  void write() {
    Instruction first = body.instructions().get(0);
    edits.insert(first.start(), code.slots());
    if (hasBaseFromStart()) {
      int work = 0; // LLVM takes an alloca for static only before the first inlined branch
      while (body.instructions().get(work).is("alloca")) {
        work++;
      }
      code.store(code.let("i32", "call i32 @polyhedra_base" + suffix + "()"), base);
      edits.insert(body.instructions().get(work).start(), code.take());
    }
    for (Block target : indirectTargets) {
      move(owner(target));
      edits.insert(start(target), code.take());
    }
    for (Instruction call : resumptions) {
      move(owner(call.block()));
      edits.insert(call.end(), code.takeAsSequel());
    }
    for (Block block : body.blocks()) {
      if (block.predecessors().size() == 1 && crosses(block.predecessors().get(0), block)) {
        cross(block.predecessors().get(0), block);
        edits.insert(start(block), code.take());
      }
    }
    for (Block from : body.blocks()) {
      for (Block to : from.successors()) {
        if (to.predecessors().size() > 1 && crosses(from, to)) {
          beforeJoin(from, to);
        }
      }
    }
    giveNotices();
  }

  private void giveNotices() {
    for (Instruction instruction : body.instructions()) {
      Global callee =
          instruction.is("call") || instruction.is("invoke") ? instruction.callee() : null;
      Notice notice = callee == null ? null : Notice.before(callee.name());
      if (notice != null) {
        code.add("call void @polyhedra_" + notice.function() + suffix + "()");
        edits.insert(instruction.start(), code.take());
      }
    }
  }

  private static int start(Block block) {
    return block.instructions().get(block.phis().size()).start();
  }

  private boolean crosses(Block from, Block to) {
    return owner(from) != owner(to)
        && !indirectTargets.contains(to)
        && !to.instructions().get(to.phis().size()).is("landingpad");
  }

  /** A switch may name a block many times, and its phi nodes then have as many entries for it. */
  private void beforeJoin(Block from, Block to) {
    Instruction branch = from.terminator();
    if (branch.is("br") && from.successors().size() == 1) {
      cross(from, to);
      edits.insert(branch.start(), code.take());
      return;
    }
    List<Label> labels = labelsOf(branch, to);
    for (int k = 0; k < labels.size(); k++) {
      String block = code.freshName();
      edits.replace(labels.get(k).start(), labels.get(k).end(), block);
      for (Instruction phi : to.phis()) {
        Label entry = labelsOf(phi, from).get(k);
        edits.replace(entry.start(), entry.end(), block);
      }
      code.label(block);
      cross(from, to);
      code.add("br label " + to);
      edits.insert(branch.end(), code.takeAsSequel());
    }
  }

  private static List<Label> labelsOf(Instruction instruction, Block block) {
    List<Label> labels = new ArrayList<>();
    for (Label label : instruction.labels()) {
      if (label.block().equals(block)) {
        labels.add(label);
      }
    }
    return labels;
  }

  private void cross(Block from, Block to) {
    if (owner(from) == NO_LOOP && !hasBaseFromStart()) {
      String call = "call i32 @polyhedra_enter" + suffix + "(i32 " + owner(to) + ")";
      code.store(code.let("i32", call), base);
    } else {
      move(owner(to));
    }
  }

  private void move(int loop) {
    Operand found = code.load("i32", base);
    code.add(
        loop == NO_LOOP
            ? "call void @polyhedra_leave" + suffix + "(" + found + ")"
            : "call void @polyhedra_move" + suffix + "(" + found + ", i32 " + loop + ")");
  }
}
