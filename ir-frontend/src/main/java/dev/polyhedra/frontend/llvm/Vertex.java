package dev.polyhedra.frontend.llvm;

import dev.polyhedra.frontend.llvm.syntax.Block;
import dev.polyhedra.frontend.llvm.syntax.Instruction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Blocks that always run one after the other: a vertex of a {@link Graph}. */
final class Vertex {
  /**
   * A way from one node to another.
   *
   * @param path the blocks on it: the last of {@code from}, any that it only passes through, and
   *     the first of {@code to}
   */
  record Edge(Vertex from, Vertex to, List<Block> path) {
    /** Returns the block by which phi nodes know this edge. */
    Block predecessor() {
      return path.get(path.size() - 2);
    }

    boolean isBackward() {
      return to.order <= from.order;
    }
  }

  final List<Block> blocks = new ArrayList<>();

  /** Without phi nodes and terminators, but with an {@code invoke}. */
  final List<Instruction> code = new ArrayList<>();

  /** In the order of the terminator's labels. None unwinds. */
  final List<Edge> edges = new ArrayList<>(2);

  /** Those that come from nodes which are not {@link #exceptional}, by the order of these. */
  final List<Edge> incoming = new ArrayList<>(2);

  @Nullable Edge unwind;

  /** Whether only an exception leads here. Such a node has no dominator, and is in no loop. */
  boolean exceptional;

  /** Whether an exception may lead here, as well as the normal flow. */
  boolean rejoined;

  /** Whether only failed checks in loops lead here, and nothing comes after. */
  boolean isHandler;

  /** Whether each way on comes to a {@link #isFatal fatal} node, and through no loop. */
  boolean isDoomed;

  /** The place in reverse postorder. */
  int order;

  @Nullable Vertex dominator;

  /** The place in a preorder of the dominator tree, and the size of the subtree. */
  int first;

  int size = 1;

  /** The innermost loop that holds it. */
  @Nullable NaturalLoop loop;

  Block start() {
    return blocks.get(0);
  }

  Instruction terminator() {
    return blocks.get(blocks.size() - 1).terminator();
  }

  boolean dominates(Vertex other) {
    return !exceptional && !other.exceptional && first <= other.first && other.first < first + size;
  }

  /** Returns whether the program ends here, or an exception leaves the function. */
  boolean isFatal() {
    return terminator().is("unreachable") || (terminator().is("br") && edges.isEmpty());
  }
}
