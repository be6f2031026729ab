package dev.polyhedra.codegen.splice.llvm;

import dev.polyhedra.codegen.splice.Edits;
import dev.polyhedra.codegen.splice.llvm.InstructionWriter.Operand;
import dev.polyhedra.frontend.llvm.Boundary.Edge;
import dev.polyhedra.frontend.llvm.syntax.Block;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.Use;
import dev.polyhedra.frontend.llvm.syntax.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Values that a region computes and later code uses. Once the region can be skipped, such a value
 * has two definitions, so it goes through a slot in memory. LLVM's first passes turn the slots into
 * phi nodes, wherever those are needed.
 */
final class Spills {
  private record Spill(Operand slot, Skipped region) {}

  private final InstructionWriter code;
  private final Edges edges;
  private final Edits edits;
  private final Map<Instruction, Spill> spills = new LinkedHashMap<>();

  Spills(InstructionWriter code, Edges edges, Edits edits) {
    this.code = code;
    this.edges = edges;
    this.edits = edits;
  }

  void add(Instruction value, Skipped region) {
    spills.put(value, new Spill(code.slot(code.operand(value).type()), region));
  }

  /** Returns any value of the function, as new code must name it. */
  Operand current(Value value) {
    Spill spill = value instanceof Instruction made ? spills.get(made) : null;
    Operand own = code.operand(value);
    return spill == null ? own : code.load(own.type(), spill.slot);
  }

  /** Gives a value its other definition. */
  void set(Instruction value, Operand to) {
    Operand converted = code.convert(to, code.operand(value).type());
    code.store(converted, Objects.requireNonNull(spills.get(value)).slot);
  }

  /**
   * Has the function's own code store each value, and load it outside of its region.
   *
   * @param removed instructions that need it no longer
   */
  void write(Set<Instruction> removed) {
    for (Map.Entry<Instruction, Spill> spill : spills.entrySet()) {
      Instruction value = spill.getKey();
      if (!value.is("invoke")) {
        List<Instruction> phis = value.block().phis();
        Instruction before = value.is("phi") ? phis.get(phis.size() - 1) : value;
        set(value, code.operand(value));
        edits.insert(before.end(), code.takeAsSequel());
      }
      for (Instruction user : new LinkedHashSet<>(value.users())) {
        if (!removed.contains(user)) {
          load(value, spill.getValue().region, user);
        }
      }
    }
    for (Instruction value : spills.keySet()) {
      if (value.is("invoke")) {
        storeOnEdge(value);
      }
    }
  }

  /** An {@code invoke} ends its block, and has a value only on the edge that it returns along. */
  private void storeOnEdge(Instruction invoke) {
    Edge normal = new Edge(invoke.block(), invoke.labels().get(0).block());
    String block = code.freshName();
    code.label(block);
    set(invoke, code.operand(invoke));
    code.add("br label " + edges.target(normal));
    edges.split(normal, block);
    edits.insert(invoke.end(), code.takeAsSequel());
  }

  /**
   * A phi node uses a value at the end of the block that it comes from, and may name that twice. On
   * an edge that has a call, {@link #loadFor} has been asked.
   */
  private void load(Instruction value, Skipped region, Instruction user) {
    Map<Instruction, String> loaded = new HashMap<>();
    for (int at = 0; at < user.uses().size(); at++) {
      Use use = user.uses().get(at);
      Block from = user.is("phi") ? user.labels().get(at).block() : null;
      Instruction place = from == null ? user : from.terminator();
      boolean isDone = from != null && edges.isSplit(new Edge(from, user.block()));
      if (value.equals(use.value()) && !region.contains(place) && !isDone) {
        if (!loaded.containsKey(place)) {
          loaded.put(place, current(value).name());
          edits.insert(place.start(), code.take());
        }
        edits.replace(use.start(), use.end(), Objects.requireNonNull(loaded.get(place)));
      }
    }
  }

  /** Loads, in the new block of an edge, what the phi nodes at its end take from it. */
  void loadFor(Edge edge) {
    for (Instruction phi : edge.to().phis()) {
      String name = current(phi.incoming(Objects.requireNonNull(edge.from()))).name();
      for (int at = 0; at < phi.uses().size(); at++) {
        if (phi.labels().get(at).block().equals(edge.from())) {
          edits.replace(phi.uses().get(at).start(), phi.uses().get(at).end(), name);
        }
      }
    }
  }
}
