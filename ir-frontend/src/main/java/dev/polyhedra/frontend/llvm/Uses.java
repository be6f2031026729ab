package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.llvm.syntax.Block;
import dev.polyhedra.frontend.llvm.syntax.Body;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import dev.polyhedra.frontend.llvm.syntax.Use;
import dev.polyhedra.frontend.llvm.syntax.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which instructions of a function matter, and which become part of their user's expression. */
final class Uses {
  private static final int MAX_DEPTH = 48;

  private final Graph graph;
  private final BitSet live = new BitSet();
  private final BitSet folded = new BitSet();
  private final BitSet consumed = new BitSet();

  /** The instructions of the conditions that are evaluated after their loops' steps. */
  private final BitSet afterStep = new BitSet();

  private final int[] counts;
  private final Instruction[] lastUser;

  /** For a value that a phi node uses, the edge on which it does. */
  private final Vertex.Edge[] lastEdge;

  private final Map<NaturalLoop, Vertex.Edge> bottomExits = new HashMap<>();

  /** For the value that a rotated loop gives to a phi node of its header, that node. */
  private final Map<Value, Instruction> carriers = new HashMap<>();

  Uses(Body body, Graph graph) {
    this.graph = graph;
    int size = body.instructions().size();
    counts = new int[size];
    lastUser = new Instruction[size];
    lastEdge = new Vertex.Edge[size];
    mark();
    int[] places = new int[size];
    int[] depths = new int[size];
    for (Vertex node : graph.nodes) {
      fold(node, places, depths);
    }
    for (NaturalLoop loop : graph.loops) {
      rotate(loop);
    }
  }

  /** Returns whether an instruction has an effect, or leads to one. */
  boolean isLive(Instruction instruction) {
    return live.get(instruction.index());
  }

  /** Returns whether an instruction is raised where it is used, and so has no variable. */
  boolean isFolded(Instruction instruction) {
    return instruction.isConstant()
        || folded.get(instruction.index())
        || Instructions.isFixedAddress(instruction);
  }

  /**
   * Returns whether a value is put to use whenever it is computed. Only then does poison in it mean
   * what an overflow means in C: LLVM may compute a value early, and drop it if it is poison.
   */
  boolean isConsumed(Instruction instruction) {
    return !instruction.isConstant() && consumed.get(instruction.index());
  }

  /** Returns the exit of a loop whose test comes after its step, or null if it is no such loop. */
  Vertex.@Nullable Edge bottomExit(NaturalLoop loop) {
    return bottomExits.get(loop);
  }

  /** Returns the value whose variable a user reads for an operand: that, or its carrier. */
  Value holder(Value operand, Instruction user) {
    Instruction carrier = carriers.get(operand);
    if (carrier == null) {
      return operand;
    }
    boolean tests =
        afterStep.get(user.index()) && Objects.equals(node(user).loop, node(carrier).loop);
    return tests || isAfter(carrier, user.block()) ? carrier : operand;
  }

  /** Returns the phi node whose variable has a value once its loop has ended, or null. */
  @Nullable Instruction carrier(Value value) {
    return carriers.get(value);
  }

  /** Returns whether a block is outside of the loop whose header holds a phi node. */
  boolean isAfter(Instruction phi, Block block) {
    return !Objects.requireNonNull(node(phi).loop)
        .contains(Objects.requireNonNull(graph.vertexOf(block)));
  }

  /** Returns whether an instruction is on the way to a trap, a panic or a throw. */
  boolean isDoomed(Instruction instruction) {
    Vertex node = graph.vertexOf(instruction.block());
    return node != null && node.isDoomed;
  }

  private Vertex node(Instruction instruction) {
    return Objects.requireNonNull(graph.vertexOf(instruction.block()));
  }

  private void mark() {
    Deque<Instruction> open = new ArrayDeque<>();
    Map<Vertex, List<Vertex.Edge>> arrivals = new HashMap<>();
    for (Vertex node : graph.nodes) {
      for (Instruction instruction : node.code) {
        if (Instructions.hasEffect(instruction)) {
          live.set(instruction.index());
          open.push(instruction);
        }
      }
      Instruction last = node.terminator();
      if (node.edges.size() != 1 && !isLive(last)) {
        live.set(last.index());
        open.push(last);
      }
      List<Vertex.Edge> out = new ArrayList<>(node.edges);
      if (node.unwind != null) {
        out.add(node.unwind);
      }
      for (Vertex.Edge edge : out) {
        arrivals.putIfAbsent(edge.to(), new ArrayList<>(2));
        arrivals.get(edge.to()).add(edge);
      }
    }
    while (!open.isEmpty()) {
      Instruction user = open.pop();
      if (user.is("phi")) {
        for (Vertex.Edge edge : arrivals.getOrDefault(node(user), List.of())) {
          use(user.incoming(edge.predecessor()), user, edge, open);
        }
      } else {
        for (Use use : user.uses()) {
          use(use.value(), user, null, open);
        }
      }
    }
  }

  private void use(
      Value value, Instruction user, Vertex.@Nullable Edge edge, Deque<Instruction> open) {
    if (!(value instanceof Instruction used) || used.isConstant()) {
      return;
    } else if (graph.vertexOf(used.block()) == null) {
      throw new CannotRaise(user, "it uses " + used + ", which is never computed");
    }
    // What a loop computes only for the message of a failed check is nothing that new code owes.
    if (node(used).loop != null && node(user).isHandler) {
      return;
    }
    counts[used.index()]++;
    lastUser[used.index()] = user;
    lastEdge[used.index()] = edge;
    if (!isLive(used)) {
      live.set(used.index());
      open.push(used);
    }
  }

  /** {@code places} gets where in the node each instruction's expression is evaluated. */
  private void fold(Vertex node, int[] places, int[] depths) {
    int end = node.code.size();
    int nextWrite = end;
    for (int at = end - 1; at >= 0; at--) {
      Instruction instruction = node.code.get(at);
      int index = instruction.index();
      places[index] = at;
      if (Instructions.hasEffect(instruction) || Intrinsics.startsLifetime(instruction)) {
        nextWrite = at;
      } else if (counts[index] == 1 && canFold(instruction, node)) {
        Instruction user = lastUser[index];
        int place =
            user.is("phi") || (user.equals(node.terminator()) && !user.is("invoke"))
                ? end
                : places[user.index()];
        depths[index] = depths[user.index()] + 1;
        if (place > at
            && depths[index] < MAX_DEPTH
            && (place <= nextWrite || !instruction.is("load"))) {
          folded.set(index);
          places[index] = place;
        } else {
          depths[index] = 0;
        }
      }
      consumed.set(index, isConsumedIn(instruction, node));
    }
  }

  private boolean canFold(Instruction instruction, Vertex node) {
    Instruction user = lastUser[instruction.index()];
    Vertex.Edge edge = lastEdge[instruction.index()];
    if (Types.isAggregate(instruction.type())
        || instruction.is("extractvalue")
        || Types.isAggregate(user.type())) {
      return false;
    } else if (edge != null) {
      return edge.from().equals(node)
          && node.unwind == null
          && (node.edges.size() == 1 || edge.isBackward());
    }
    // These evaluate an operand several times.
    boolean repeats =
        Copies.isBulk(user)
            || Intrinsics.saturates(user)
            || Intrinsics.isOnBits(user)
            || user.is("switch")
            || (user.is("store") && Types.isAggregate(user.operand(0).type()));
    return node(user).equals(node) && !repeats;
  }

  private boolean isConsumedIn(Instruction instruction, Vertex node) {
    boolean sure = false;
    for (Instruction user : instruction.users()) {
      if (user.is("freeze")) {
        return false;
      } else if (user.is("phi") || node.equals(graph.vertexOf(user.block()))) {
        boolean passesOn = Instructions.isHarmless(user);
        boolean chooses = user.is("select") && !user.operand(0).equals(instruction);
        sure |=
            (!passesOn || consumed.get(user.index()))
                && (!chooses || folded.get(instruction.index()));
      }
    }
    return sure;
  }

  /** Lets a loop that tests its next values take its step first, and test its variables. */
  private void rotate(NaturalLoop loop) {
    Vertex.Edge exit = loop.bottomExit();
    if (exit == null) {
      return;
    }
    List<Instruction> phis = loop.header.start().phis();
    List<Instruction> condition = new ArrayList<>(List.of(exit.from().terminator()));
    for (int at = 0; at < condition.size(); at++) {
      for (Use use : condition.get(at).uses()) {
        if (use.value() instanceof Instruction part
            && !part.isConstant()
            && folded.get(part.index())) {
          condition.add(part);
        } else if (phis.contains(use.value())) {
          return;
        }
      }
    }
    for (Instruction phi : phis) {
      if (isReadAfter(phi, loop)) {
        return;
      }
    }
    bottomExits.put(loop, exit);
    for (Instruction part : condition) {
      afterStep.set(part.index());
    }
    for (Instruction phi : phis) {
      if (isLive(phi)
          && phi.incoming(loop.backEdges.get(0).predecessor()) instanceof Instruction next
          && !next.isConstant()
          && loop.equals(node(next).loop)
          && !phis.contains(next)
          && !Types.isAggregate(next.type())) {
        carriers.putIfAbsent(next, phi);
      }
    }
  }

  /** A structure that has no storage is computed where it is used, and so reads its parts there. */
  private boolean isReadAfter(Instruction value, NaturalLoop loop) {
    Set<Instruction> seen = new HashSet<>(List.of(value));
    Deque<Instruction> open = new ArrayDeque<>(seen);
    while (!open.isEmpty()) {
      for (Instruction user : open.pop().users()) {
        Vertex at = graph.vertexOf(user.block());
        if (at == null || !isLive(user)) {
          continue;
        }
        if (!loop.contains(at) && !at.isHandler) {
          return true;
        } else if (AggregateValues.isTransparent(user) && seen.add(user)) {
          open.push(user);
        }
      }
    }
    return false;
  }
}
