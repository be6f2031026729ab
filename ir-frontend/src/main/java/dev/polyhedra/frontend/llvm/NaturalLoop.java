package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.llvm.syntax.Block;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A cycle whose header dominates it, with all other cycles through that header. */
final class NaturalLoop {
  private static final int MAX_DEPTH = 64;

  final Vertex header;
  final List<Vertex.Edge> backEdges = new ArrayList<>();
  final List<Vertex.Edge> exits = new ArrayList<>();
  final List<NaturalLoop> children = new ArrayList<>();
  @Nullable NaturalLoop parent;

  /** Where {@code break} leads. Other exits are taken to be exceptions to the rule. */
  @Nullable Vertex follow;

  private NaturalLoop(Vertex header) {
    this.header = header;
  }

  /** Finds the loops among nodes in reverse postorder, inner ones first. */
  static List<NaturalLoop> find(List<Vertex> nodes, Shortcuts shortcuts) {
    List<NaturalLoop> loops = new ArrayList<>();
    for (int at = nodes.size() - 1; at >= 0; at--) {
      NaturalLoop loop = new NaturalLoop(nodes.get(at));
      for (Vertex.Edge edge : loop.header.incoming) {
        if (loop.header.dominates(edge.from())) {
          loop.backEdges.add(edge);
        }
      }
      if (!loop.backEdges.isEmpty()) {
        loop.collect();
        loops.add(loop);
      }
    }
    for (Vertex node : nodes) {
      for (Vertex.Edge edge : node.edges) {
        for (NaturalLoop left = node.loop;
            left != null && !left.contains(edge.to());
            left = left.parent) {
          left.exits.add(edge);
        }
      }
    }
    for (NaturalLoop loop : loops) {
      loop.follow = loop.chooseFollow(shortcuts);
    }
    return loops;
  }

  private void collect() {
    header.loop = this;
    Deque<Vertex.Edge> open = new ArrayDeque<>(backEdges);
    while (!open.isEmpty()) {
      Vertex node = open.pop().from();
      NaturalLoop outermost = node.loop;
      for (int depth = 0; outermost != null && outermost.parent != null; depth++) {
        outermost = outermost.parent;
        if (depth > MAX_DEPTH) {
          throw new CannotRaise(node.terminator(), "its loops are nested too deeply");
        }
      }
      if (outermost == null) {
        node.loop = this;
        open.addAll(node.incoming);
      } else if (!outermost.equals(this)) {
        outermost.parent = this;
        children.add(outermost);
        open.addAll(outermost.header.incoming);
      }
    }
  }

  boolean contains(Vertex node) {
    NaturalLoop around = node.loop;
    while (around != null && !around.equals(this)) {
      around = around.parent;
    }
    return around != null;
  }

  /** Returns its blocks: those of its nodes, those between them, and flang's copies of loops. */
  Set<Block> blocks(List<Vertex> nodes) {
    Set<Block> blocks = new HashSet<>();
    for (Vertex node : nodes.subList(header.order, nodes.size())) {
      if (contains(node)) {
        blocks.addAll(node.blocks);
        for (Vertex.Edge edge : node.edges) {
          blocks.addAll(contains(edge.to()) ? edge.path() : List.of());
        }
      }
    }
    List<Block> forks = new ArrayList<>(blocks);
    for (Vertex.Edge entry : entries()) {
      Instruction fork = StrideVersions.before(entry);
      forks.addAll(fork == null ? List.of() : List.of(fork.block()));
    }
    for (Block block : forks) {
      blocks.addAll(StrideVersions.copyAfter(block));
    }
    return blocks;
  }

  /** Returns the edges that lead into the loop. */
  List<Vertex.Edge> entries() {
    List<Vertex.Edge> entries = new ArrayList<>();
    for (Vertex.Edge edge : header.incoming) {
      if (!contains(edge.from())) {
        entries.add(edge);
      }
    }
    return entries;
  }

  /** Takes the exit at the end of a trip, or else the first, and goes on to where others join. */
  private @Nullable Vertex chooseFollow(Shortcuts shortcuts) {
    Vertex.Edge usual = null;
    for (Vertex.Edge exit : exits) {
      usual = usual == null || rank(exit) > rank(usual) ? exit : usual;
    }
    if (usual == null) {
      return null;
    }
    Vertex join = usual.to();
    while (join.incoming.size() == 1
        && join.edges.size() == 1
        && shortcuts.doesNothing(join.code)
        && join.start().phis().isEmpty()) {
      join = join.edges.get(0).to();
    }
    for (Vertex.Edge other : join.incoming) {
      if (header.dominates(other.from())
          && !usual.to().dominates(other.from())
          && !join.dominates(other.from())) {
        return join;
      }
    }
    return usual.to();
  }

  private int rank(Vertex.Edge exit) {
    boolean atEnd = backEdges.size() == 1 && backEdges.get(0).from().equals(exit.from());
    return (exit.to().isFatal() ? 0 : 2) + (atEnd ? 1 : 0);
  }

  /**
   * Returns the exit at the end of a trip, if the loop has no other that leads on, and all its
   * trips come to that place in the loop's own body.
   */
  Vertex.@Nullable Edge bottomExit() {
    Vertex latch = backEdges.get(0).from();
    Vertex.Edge bottom = null;
    boolean plain = backEdges.size() == 1 && equals(latch.loop) && latch.terminator().is("br");
    for (Vertex.Edge exit : exits) {
      boolean usual = exit.to().equals(follow);
      bottom = usual && exit.from().equals(latch) ? exit : bottom;
      plain &= usual ? exit.from().equals(latch) : exit.to().edges.isEmpty();
    }
    for (NaturalLoop child : children) {
      for (Vertex.Edge exit : child.exits) {
        plain &= exit.to().equals(child.follow) || exit.to().edges.isEmpty();
      }
    }
    return plain ? bottom : null;
  }
}
