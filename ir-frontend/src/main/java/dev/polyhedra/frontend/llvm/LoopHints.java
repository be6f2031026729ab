package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.ir.Forall;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Position;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.LlvmModule;
import dev.polyhedra.frontend.llvm.syntax.LlvmType;
import dev.polyhedra.frontend.llvm.syntax.Metadata;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the metadata of a function says of its loops. */
final class LoopHints {
  static final String PARALLEL = "llvm.loop.parallel_accesses";

  private static final String VECTORISE = "llvm.loop.vectorize.enable";

  private final LlvmUnit unit;
  private final Graph graph;

  private final boolean promisesAny;

  LoopHints(LlvmUnit unit, Graph graph) {
    this.promisesAny = unit.hasParallelLoops();
    this.unit = unit;
    this.graph = graph;
  }

  /** Returns where a loop starts. Its tokens are both the number of its header. */
  Origin origin(NaturalLoop loop, Statements statements) {
    Position start = unit.debug().loopStart(loop.backEdges.get(0).from().terminator());
    if (start == null) {
      start = statements.originOf(loop.header.start().terminator()).position();
    }
    return new Origin(start, loop.header.order, loop.header.order);
  }

  /**
   * Returns the promise that the iterations are independent, or null. It holds if each access to
   * memory is in a group that each back edge lists, and says nothing of scalars.
   */
  @Nullable Forall forall(NaturalLoop loop) {
    Set<Integer> groups = parallelGroups(loop.backEdges.get(0));
    for (Vertex.Edge back : loop.backEdges) {
      groups.retainAll(parallelGroups(back));
    }
    if (groups.isEmpty() || isForLanes(loop) || reusesLocalObject(loop)) {
      return null;
    }
    for (Vertex node : graph.nodes) {
      for (Instruction instruction : loop.contains(node) ? node.code : List.<Instruction>of()) {
        if (accessesArrays(instruction) && !isIn(groups, instruction)) {
          return null;
        }
      }
    }
    return new Forall(PARALLEL, false, true, List.of());
  }

  /**
   * Clang makes the promise for {@code omp simd}, {@code assume_safety} and {@code ivdep} too. But
   * OpenMP keeps the lexically forward dependences of such a loop, whatever its subscripts, so its
   * iterations need not be independent.
   */
  private boolean isForLanes(NaturalLoop loop) {
    return !properties(loop.backEdges.get(0), VECTORISE).isEmpty();
  }

  /**
   * Clang promises independence for a loop of OpenMP even if all iterations use one copy of a
   * private array, or of one that is reduced into.
   */
  private boolean reusesLocalObject(NaturalLoop loop) {
    for (Vertex node : graph.nodes) {
      for (Instruction made : node.code) {
        boolean isObject =
            made.is("alloca") && !(Instructions.isVariable(made) && Variables.isScalar(made));
        if (isObject && isReused(made, loop)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns whether a loop may write to an object that it does not make anew. */
  private boolean isReused(Instruction alloca, NaturalLoop loop) {
    boolean isArray = !Instructions.isVariable(alloca) || holdsArray(alloca.subject());
    boolean written = false;
    Set<Instruction> seen = new HashSet<>(List.of(alloca));
    Deque<Instruction> open = new ArrayDeque<>(seen);
    while (!open.isEmpty()) {
      Instruction pointer = open.pop();
      for (Instruction user : pointer.users()) {
        Vertex node = graph.vertexOf(user.block());
        boolean inside = node != null && loop.contains(node);
        if (inside && Intrinsics.startsLifetime(user)) {
          return false;
        }
        written |=
            inside
                && (user.is("store")
                    ? user.operand(1).equals(pointer)
                    : isArray && Instructions.hasEffect(user));
        for (Instruction copy : copies(pointer, user)) {
          open.addAll(seen.add(copy) ? List.of(copy) : List.of());
        }
      }
    }
    return written;
  }

  /** Returns the values that a user makes point into the same object as a pointer. */
  private static List<Instruction> copies(Instruction pointer, Instruction user) {
    List<Instruction> copies = new ArrayList<>();
    if (Instructions.isAddressStep(user) || user.is("phi") || user.is("select")) {
      copies.add(user);
    } else if (user.is("store")
        && user.operand(0).equals(pointer)
        && user.operand(1) instanceof Instruction slot) {
      for (Instruction load : slot.users()) {
        copies.addAll(load.is("load") ? List.of(load) : List.of());
      }
    }
    return copies;
  }

  private static boolean holdsArray(LlvmType type) {
    boolean found = type.kind() == LlvmType.Kind.ARRAY;
    for (LlvmType member : Types.isAggregate(type) ? type.elements() : List.<LlvmType>of()) {
      found |= holdsArray(member);
    }
    return found;
  }

  private static boolean accessesArrays(Instruction instruction) {
    boolean accesses = instruction.is("load") || Instructions.hasEffect(instruction);
    boolean direct = instruction.is("load") || instruction.is("store");
    return accesses
        && !(direct
            && instruction.operand(instruction.is("load") ? 0 : 1) instanceof Instruction slot
            && Instructions.isVariable(slot)
            && Variables.isScalar(slot));
  }

  private Set<Integer> parallelGroups(Vertex.Edge back) {
    Set<Integer> groups = new HashSet<>();
    for (String group : promisesAny ? properties(back, PARALLEL) : List.<String>of()) {
      groups.add(Metadata.number(group));
    }
    groups.remove(-1);
    return groups;
  }

  /** Returns the operands of a back edge's properties that have some name. */
  private List<String> properties(Vertex.Edge back, String name) {
    List<String> operands = new ArrayList<>();
    LlvmModule module = unit.module();
    int all = back.from().terminator().attachment("!llvm.loop");
    for (String property : module.metadata(all).items()) {
      List<String> items = module.metadata(Metadata.number(property)).items();
      if (!items.isEmpty() && items.get(0).equals(name)) {
        operands.addAll(items.subList(1, items.size()));
      }
    }
    return operands;
  }

  /** An instruction names its group, or a list of its groups. */
  private boolean isIn(Set<Integer> groups, Instruction instruction) {
    int node = instruction.attachment("!llvm.access.group");
    boolean found = groups.contains(node);
    for (String item : unit.module().metadata(node).items()) {
      found |= groups.contains(Metadata.number(item));
    }
    return found;
  }
}
