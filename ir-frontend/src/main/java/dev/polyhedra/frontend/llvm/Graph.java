package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.llvm.syntax.Block;
import dev.polyhedra.frontend.llvm.syntax.Body;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The control flow of a function, with its dominators and loops. Dead blocks are left out. */
final class Graph {
  /** In reverse postorder, but with those that only an exception leads to at the end. */
  final List<Vertex> nodes = new ArrayList<>();

  final List<NaturalLoop> loops;

  private final Shortcuts shortcuts = new Shortcuts();
  private final Map<Block, List<List<Block>>> paths = new HashMap<>();
  private final int[] arrivals;
  private final Vertex[] vertexOf;

  Graph(Body body) {
    arrivals = new int[body.blocks().size()];
    vertexOf = new Vertex[arrivals.length];
    Block entry = body.blocks().get(0);
    if (!entry.predecessors().isEmpty()) {
      throw new CannotRaise(entry.terminator(), "a branch leads to its entry");
    }
    explore(entry);
    Set<Vertex> seen = new HashSet<>();
    addReachable(node(entry), seen);
    List<Vertex> normal = List.copyOf(nodes);
    for (int at = 0; at < nodes.size(); at++) {
      Vertex node = nodes.get(at);
      node.order = at;
      node.exceptional = at >= normal.size();
      if (node.unwind != null) {
        addReachable(node.unwind.to(), seen);
      }
      for (Vertex.Edge edge : node.edges) {
        edge.to().rejoined |= node.exceptional;
        if (!node.exceptional) {
          edge.to().incoming.add(edge);
        }
      }
    }
    findDominators(normal);
    loops = NaturalLoop.find(normal, shortcuts);
    for (Vertex node : normal) {
      node.isHandler = node.isFatal();
      for (Vertex.Edge edge : node.incoming) {
        NaturalLoop left = edge.from().loop;
        node.isHandler &= left != null && !node.equals(left.follow);
      }
    }
    for (int at = normal.size() - 1; at >= 0; at--) {
      Vertex node = normal.get(at);
      node.isDoomed = node.isFatal() || !node.edges.isEmpty();
      for (Vertex.Edge edge : node.edges) {
        node.isDoomed &= !edge.isBackward() && edge.to().isDoomed;
      }
    }
  }

  /** Returns the node that holds a block, or null if none does. */
  @Nullable Vertex vertexOf(Block block) {
    return vertexOf[block.index()];
  }

  private void explore(Block entry) {
    Deque<Block> open = new ArrayDeque<>(List.of(entry));
    while (!open.isEmpty()) {
      Block block = open.pop();
      List<List<Block>> out = shortcuts.paths(block);
      paths.put(block, out);
      List<Block> targets = new ArrayList<>();
      for (List<Block> path : out) {
        targets.add(path.get(path.size() - 1));
      }
      for (Block target : block.terminator().is("invoke") ? block.successors() : targets) {
        if (arrivals[target.index()]++ == 0) {
          open.push(target);
        }
      }
    }
  }

  /** Returns the node that starts with a block. A new one has no edges yet. */
  private Vertex node(Block start) {
    Vertex node = vertexOf[start.index()];
    if (node == null) {
      node = new Vertex();
      for (Block block = start; block != null; block = soleSuccessor(block)) {
        vertexOf[block.index()] = node;
        node.blocks.add(block);
        List<Instruction> all = block.instructions();
        node.code.addAll(
            all.subList(
                block.phis().size(), all.size() - (block.terminator().is("invoke") ? 0 : 1)));
      }
    }
    return node;
  }

  private List<List<Block>> pathsFrom(Block block) {
    return Objects.requireNonNull(paths.get(block));
  }

  private @Nullable Block soleSuccessor(Block block) {
    List<List<Block>> out = pathsFrom(block);
    Block next =
        out.size() == 1 && block.terminator().is("br")
            ? out.get(0).get(out.get(0).size() - 1)
            : null;
    return next != null && arrivals[next.index()] == 1 && next.phis().isEmpty() ? next : null;
  }

  private void connect(Vertex node) {
    Block last = node.terminator().block();
    for (List<Block> path : pathsFrom(last)) {
      node.edges.add(new Vertex.Edge(node, node(path.get(path.size() - 1)), path));
    }
    if (last.terminator().is("invoke") && last.successors().size() == 2) {
      Block pad = last.successors().get(1);
      node.unwind = new Vertex.Edge(node, node(pad), List.of(last, pad));
    }
  }

  /** Adds the nodes that a root leads to, in reverse postorder. */
  private void addReachable(Vertex root, Set<Vertex> seen) {
    List<Vertex> finished = new ArrayList<>();
    Deque<Vertex> path = new ArrayDeque<>();
    Deque<Integer> remaining = new ArrayDeque<>();
    for (Vertex next = root; next != null || !path.isEmpty(); ) {
      if (next != null && seen.add(next)) {
        connect(next);
        path.push(next);
        remaining.push(next.edges.size());
      }
      next = null;
      if (!path.isEmpty()) {
        int edge = remaining.pop() - 1;
        if (edge < 0) {
          finished.add(path.pop());
        } else {
          remaining.push(edge);
          next = path.element().edges.get(edge).to();
        }
      }
    }
    Collections.reverse(finished);
    nodes.addAll(finished);
  }

  /** The method of Cooper, Harvey and Kennedy. */
  private static void findDominators(List<Vertex> order) {
    List<Vertex> rest = order.subList(1, order.size());
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Vertex node : rest) {
        Vertex common = null;
        // From the last on, so that no climb repeats that before it.
        for (int at = node.incoming.size() - 1; at >= 0; at--) {
          Vertex from = node.incoming.get(at).from();
          if (from.dominator != null || from.order == 0) {
            common = common == null ? from : commonDominator(common, from);
          }
        }
        changed |= !Objects.equals(common, node.dominator);
        node.dominator = common;
      }
    }
    for (int at = rest.size() - 1; at >= 0; at--) {
      Objects.requireNonNull(rest.get(at).dominator).size += rest.get(at).size;
    }
    int[] numbered = new int[order.size()];
    for (Vertex node : rest) {
      Vertex parent = Objects.requireNonNull(node.dominator);
      node.first = parent.first + 1 + numbered[parent.order];
      numbered[parent.order] += node.size;
    }
  }

  private static Vertex commonDominator(Vertex one, Vertex other) {
    Vertex a = one;
    Vertex b = other;
    while (a.order != b.order) {
      if (a.order > b.order) {
        a = Objects.requireNonNull(a.dominator);
      } else {
        b = Objects.requireNonNull(b.dominator);
      }
    }
    return a;
  }
}
