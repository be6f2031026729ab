package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.llvm.syntax.Block;
import dev.polyhedra.frontend.llvm.syntax.Global;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.Use;
import dev.polyhedra.frontend.llvm.syntax.Value;
import dev.polyhedra.frontend.scop.FinalValue;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Finds the {@link Boundary} of one SCoP. What later code needs is taken from the module itself,
 * not from the raised function, so that new code never leaves out a value that is used.
 */
final class Boundaries {
  private static final int MAX_RECOMPUTED_DEPTH = 64;

  /** New code cannot take the place of the SCoP. */
  static final class NoBoundary extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final String problem;

    NoBoundary(String problem) {
      super(problem, null, false, false);
      this.problem = problem;
    }
  }

  private final LlvmUnit unit;
  private final Raising raising;
  private final List<Stmt> replaced;
  private final Vertex.Edge entry;
  private final List<Vertex.Edge> exits;
  private final Set<Variable> outputs;
  private final Set<Block> inside = new LinkedHashSet<>();
  private final Map<Instruction, Boundary.Result> results = new LinkedHashMap<>();

  /** The new code gives {@code outputs} the values that the statements would. */
  Boundaries(LlvmUnit unit, Raising raising, List<Stmt> replaced, Set<Variable> outputs) {
    this.unit = unit;
    this.raising = raising;
    this.replaced = replaced;
    this.outputs = outputs;
    List<Vertex.Edge> entries = loopOf(replaced.get(0)).entries();
    this.exits = raising.structure().breaks(loopOf(replaced.get(replaced.size() - 1)));
    if (entries.size() != 1 || exits.isEmpty()) {
      throw new NoBoundary("several branches lead into the loop, or none out of it");
    }
    this.entry = entries.get(0);
  }

  /** Returns the scalars that a SCoP leaves for later code. */
  static Set<Variable> outputs(Scop scop) {
    Set<Variable> outputs = new LinkedHashSet<>();
    for (FinalValue last : scop.finalValues()) {
      outputs.add(last.variable());
    }
    for (ScopArray array : scop.arrays()) {
      if (array.kind() == ScopArray.Kind.SCALAR && array.variable().type() == Type.OPAQUE) {
        throw new NoBoundary(array.variable() + " is made in the loop and used after it");
      } else if (array.kind() == ScopArray.Kind.SCALAR && array.liveOut()) {
        outputs.add(array.variable());
      }
    }
    return outputs;
  }

  private NaturalLoop loopOf(Stmt loop) {
    return Objects.requireNonNull(raising.graph().nodes.get(loop.origin().firstToken()).loop);
  }

  Boundary find() {
    collectInside();
    Vertex.Edge exit = exits.get(0);
    Block from = exits.size() == 1 ? exit.path().get(0) : null;
    Block to = from != null ? exit.path().get(1) : exit.to().start();
    if (from != null && exit.path().size() > 2) {
      // The way through clean-ups depends on a store that is skipped.
      from = null;
      to = exit.to().start();
    }
    Set<Block> later = reachable(to);
    for (Block block : inside) {
      for (Instruction instruction : block.instructions()) {
        if (isUsedIn(instruction, later)) {
          require(instruction, 0);
        }
      }
    }
    Map<Instruction, Boundary.Result> incoming = new LinkedHashMap<>();
    for (Instruction phi : to.phis()) {
      incoming.put(phi, exits.size() == 1 ? same(phi.incoming(exit.predecessor())) : left(phi));
    }
    requireStoredVariables(to);
    requireStoredParts(to);
    Map<Variable, Boundary.Address> addresses = new LinkedHashMap<>();
    Map<Variable, Value> values = new LinkedHashMap<>();
    findHomes(addresses, values);
    Boundary.Edge in = new Boundary.Edge(entry.predecessor(), entry.to().start());
    List<Instruction> outerForks = new ArrayList<>();
    for (NaturalLoop loop = loopOf(replaced.get(0)).parent; loop != null; loop = loop.parent) {
      for (Vertex.Edge edge : loop.entries()) {
        Instruction fork = StrideVersions.before(edge);
        outerForks.addAll(fork == null ? List.of() : List.of(fork));
      }
    }
    return new Boundary(
        in,
        StrideVersions.before(entry),
        outerForks,
        new Boundary.Edge(from, to),
        List.copyOf(inside),
        addresses,
        values,
        results,
        incoming);
  }

  /** Finds the blocks between the entry and the exits. */
  private void collectInside() {
    Set<Vertex> seen = new HashSet<>();
    List<Vertex> nodes = new ArrayList<>();
    Deque<Vertex.Edge> open = new ArrayDeque<>(exits);
    while (!open.isEmpty()) {
      Vertex.Edge edge = open.pop();
      if (!edge.equals(entry) && seen.add(edge.from())) {
        if (!entry.to().dominates(edge.from()) || edge.from().rejoined) {
          throw new NoBoundary("a jump leads into the loops");
        }
        nodes.add(edge.from());
        open.addAll(edge.from().incoming);
      }
    }
    nodes.sort(Comparator.comparingInt(node -> node.order));
    for (Vertex node : nodes) {
      inside.addAll(node.blocks);
    }
  }

  /** Returns the blocks that may run after one, before the SCoP does again. */
  private Set<Block> reachable(Block start) {
    Set<Block> found = new HashSet<>(List.of(start));
    Deque<Block> open = new ArrayDeque<>(found);
    while (!open.isEmpty()) {
      Block block = open.pop();
      for (Block next : block.successors()) {
        if (!inside.contains(next) && found.add(next)) {
          open.push(next);
        } else if (inside.contains(next) && !next.equals(entry.to().start())) {
          throw new NoBoundary("a jump leads into the loops");
        }
      }
    }
    return found;
  }

  private static boolean isUsedIn(Instruction value, Set<Block> blocks) {
    for (Instruction user : value.users()) {
      for (int at = 0; at < user.uses().size(); at++) {
        if (user.operand(at).equals(value)
            && blocks.contains(user.is("phi") ? user.labels().get(at).block() : user.block())) {
          return true;
        }
      }
    }
    return false;
  }

  private Boundary.Result same(Value value) {
    require(value, 0);
    return new Boundary.Same(value);
  }

  private Boundary.Result left(Instruction phi) {
    Variable variable = raising.variables().find(phi);
    if (variable != null && outputs.contains(variable)) {
      return new Boundary.Left(variable);
    } else if (isIdle(phi)) {
      return anything(phi);
    }
    throw usedLater(phi);
  }

  /** Makes a value available after the new code. */
  private void require(Value value, int depth) {
    if (!(value instanceof Instruction made)
        || made.isConstant()
        || !inside.contains(made.block())
        || results.containsKey(made)) {
      return;
    }
    Instruction carrier = raising.uses().carrier(made);
    Variable variable = raising.variables().find(carrier != null ? carrier : made);
    if (variable != null && outputs.contains(variable) && !isOverwritten(made)) {
      results.put(made, new Boundary.Left(variable));
    } else if (depth == 0 && isIdle(made)) {
      results.put(made, anything(made));
    } else if (Instructions.isHarmless(made) && depth < MAX_RECOMPUTED_DEPTH) {
      for (Use use : made.uses()) {
        require(use.value(), depth + 1);
      }
      results.put(made, new Boundary.Recomputed());
    } else {
      throw usedLater(made);
    }
  }

  private static Boundary.Result anything(Instruction value) {
    return new Boundary.Same(new Value.Constant(value.type(), "zeroinitializer"));
  }

  /**
   * Returns whether later code can take any value for one that the raised function does not need.
   * It may compute with it, and store it in variables that are not read again.
   */
  private boolean isIdle(Instruction value) {
    Set<Instruction> seen = new HashSet<>(List.of(value));
    Deque<Instruction> open = new ArrayDeque<>(seen);
    while (!open.isEmpty()) {
      Instruction used = open.pop();
      for (Instruction user : used.users()) {
        if (inside.contains(user.block())
            || (Intrinsics.isHint(user) && !user.has(Instruction.FREES_NOTHING))) {
          continue;
        }
        if (Instructions.isHarmless(user) || user.is("phi")) {
          open.addAll(seen.add(user) ? List.of(user) : List.of());
        } else if (!user.is("store") || !isDeadStore(user, used)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean isDeadStore(Instruction store, Instruction value) {
    if (!(store.operand(1) instanceof Instruction slot)
        || slot.equals(value)
        || !Instructions.isVariable(slot)) {
      return false;
    }
    for (Instruction user : slot.users()) {
      boolean accesses = user.is("load") || (user.is("store") && !user.operand(0).equals(slot));
      if (!accesses && !Intrinsics.isHint(user)) {
        return false;
      } else if (user.is("load")
          && user.block().equals(store.block())
          && user.index() > store.index()) {
        return false;
      }
    }
    return !isLoadedFrom(store.block().successors(), slot);
  }

  /** The variable of a phi node has its next value once a loop that steps before its test ends. */
  private boolean isOverwritten(Instruction value) {
    NaturalLoop loop = Objects.requireNonNull(raising.graph().vertexOf(value.block())).loop;
    return value.is("phi")
        && loop != null
        && loop.header.start().equals(value.block())
        && raising.uses().bottomExit(loop) != null;
  }

  private static NoBoundary usedLater(Value value) {
    return new NoBoundary(
        "later code uses " + value + " to no effect, and the new code would not compute it");
  }

  /** Checks that no later load is of a scalar that is stored to inside, and is no output. */
  private void requireStoredVariables(Block exit) {
    Set<Value> seen = new HashSet<>();
    for (Block block : inside) {
      for (Instruction store : block.instructions()) {
        if (store.is("store")
            && store.operand(1) instanceof Instruction slot
            && Instructions.isVariable(slot)
            && seen.add(slot)) {
          Variable variable = raising.variables().object(slot);
          if (variable.type() != Type.OPAQUE
              && !outputs.contains(variable)
              && isLoadedFrom(List.of(exit), slot)) {
            throw usedLater(slot);
          }
        }
      }
    }
  }

  /** The same for the members of a structure that has been taken apart. */
  private void requireStoredParts(Block exit) {
    Set<Variable> changed = Nodes.defined(replaced);
    for (Map.Entry<Variable, Instruction> object : raising.variables().allocas.entrySet()) {
      for (Variable.Part part : object.getKey().parts()) {
        if (outputs.contains(part.variable())) {
          continue;
        }
        List<Instruction> accesses = accesses(object.getValue(), part.offset());
        boolean changes = changed.contains(part.variable());
        for (Instruction access : accesses) {
          changes |= access.is("store") && inside.contains(access.block());
        }
        if (changes && isLoadedFrom(List.of(exit), accesses)) {
          throw usedLater(object.getValue());
        }
      }
    }
  }

  /** Returns what may set the scalar at an offset from an address, and its loads by name. */
  private static List<Instruction> accesses(Instruction address, long offset) {
    List<Instruction> accesses = new ArrayList<>();
    for (Instruction user : address.users()) {
      if (Instructions.isAddressStep(user)) {
        long step = Instructions.distance(user);
        accesses.addAll(step >= 0 && step <= offset ? accesses(user, offset - step) : List.of());
      } else if (offset == 0 || !(user.is("load") || user.is("store"))) {
        accesses.add(user);
      }
    }
    accesses.sort(Comparator.comparingInt(Instruction::index));
    return accesses;
  }

  /** Returns whether a path from some blocks comes to a load of a variable before any store. */
  private boolean isLoadedFrom(List<Block> starts, Instruction slot) {
    List<Instruction> accesses = new ArrayList<>();
    for (Instruction user : slot.users()) {
      if (user.is("load") || user.is("store") || Intrinsics.isHint(user)) {
        accesses.add(user);
      }
    }
    return isLoadedFrom(starts, accesses);
  }

  private boolean isLoadedFrom(List<Block> starts, List<Instruction> accesses) {
    Map<Block, Instruction> firstUses = new HashMap<>();
    for (Instruction access : accesses) {
      firstUses.putIfAbsent(access.block(), access);
    }
    Set<Block> seen = new HashSet<>(starts);
    Deque<Block> open = new ArrayDeque<>(seen);
    while (!open.isEmpty()) {
      Block block = open.pop();
      Instruction first = firstUses.get(block);
      if (first != null && first.is("load") && raising.uses().isLive(first)) {
        return true;
      }
      for (Block next : first == null ? block.successors() : List.<Block>of()) {
        if (seen.add(next)) {
          open.push(next);
        }
      }
    }
    return false;
  }

  private void findHomes(Map<Variable, Boundary.Address> addresses, Map<Variable, Value> values) {
    Set<Variable> changed = Nodes.defined(replaced);
    Set<Variable> named = Nodes.named(replaced);
    for (Map.Entry<Variable, Instruction> object : raising.variables().allocas.entrySet()) {
      if (named.contains(object.getKey())) {
        addresses.put(object.getKey(), new Boundary.Address(object.getValue(), 0));
      }
      for (Variable.Part part : object.getKey().parts()) {
        if (named.contains(part.variable())) {
          addresses.put(part.variable(), new Boundary.Address(object.getValue(), part.offset()));
        }
      }
    }
    for (Variable variable : named) {
      Global global = unit.global(variable);
      Value value = raising.variables().values.get(variable);
      if (global != null) {
        addresses.put(variable, new Boundary.Address(global, 0));
      } else if (value != null && isSetBefore(value)) {
        values.put(variable, atEntry(value));
      } else if (!addresses.containsKey(variable) && !changed.contains(variable)) {
        throw new NoBoundary(
            "it uses " + variable + ", which has no value of its own in the module");
      }
    }
  }

  private boolean isSetBefore(Value value) {
    return !(value instanceof Instruction made)
        || (!inside.contains(made.block())
            && Objects.requireNonNull(raising.graph().vertexOf(made.block()))
                .dominates(entry.from()));
  }

  /** After its loop, a phi node's variable stands for the value that it carries. */
  private Value atEntry(Value value) {
    if (value instanceof Instruction phi
        && isOverwritten(phi)
        && raising.uses().isAfter(phi, entry.to().start())) {
      NaturalLoop loop = Objects.requireNonNull(raising.graph().vertexOf(phi.block())).loop;
      return phi.incoming(Objects.requireNonNull(loop).backEdges.get(0).predecessor());
    }
    return value;
  }
}
