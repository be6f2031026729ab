package dev.polyhedra.testkit;

import dev.polyhedra.testkit.Node.Assignment;
import dev.polyhedra.testkit.Node.Loop;
import dev.polyhedra.testkit.Node.Reference;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The loop nests of a generated program, and how they shrink.
 *
 * @param perfectDepth 0 for any shape; else there is one nest, with all its statements that deep
 */
record Nests(List<Node> roots, int perfectDepth) implements Shrinking.Tree<Nests> {
  @Override
  public long size() {
    return Shrinking.size(roots);
  }

  @Override
  public Stream<Nests> edits() {
    return Shrinking.concat(
            List.of(reshaped(roots, 0), everywhere(), Shrinking.withOneChanged(roots, Node::edits)))
        .map(edited -> new Nests(edited, perfectDepth));
  }

  /** A statement that never runs is not part of a SCoP, and would shift the others' names. */
  @Override
  public boolean isValid() {
    return !roots.isEmpty()
        && roots.stream().allMatch(root -> root instanceof Loop && hasNoEmptyLoop(root))
        && (perfectDepth == 0 || isPerfect(roots, perfectDepth))
        && new Model(roots).runsEveryStatement();
  }

  /** Returns the blocks that lack one node, or have a loop replaced by one of its iterations. */
  private static Stream<List<Node>> reshaped(List<Node> block, int depth) {
    return Stream.concat(
        Shrinking.withoutOne(block),
        IntStream.range(0, block.size())
            .boxed()
            .flatMap(
                at ->
                    block.get(at) instanceof Loop loop
                        ? replacements(loop, depth)
                            .map(nodes -> Shrinking.spliced(block, at, nodes))
                        : Stream.empty()));
  }

  private static Stream<List<Node>> replacements(Loop loop, int depth) {
    Stream<Linear> iterations =
        Stream.concat(
            Stream.of(Linear.ZERO, Linear.constant(1), loop.lower(), loop.upper().plus(-1)),
            IntStream.rangeClosed(0, depth).mapToObj(Linear::variable));
    return Stream.concat(
        iterations.map(
            value -> each(loop.body(), node -> node.mapSums(s -> s.eliminate(depth + 1, value)))),
        reshaped(loop.body(), depth + 1).map(body -> List.of(loop.withBody(body))));
  }

  /** A dependence has two ends, so it often survives only an edit that is made to both. */
  private Stream<List<Node>> everywhere() {
    Stream<UnaryOperator<Reference>> arrays =
        Stream.of(r -> r.keeping(0), r -> r.keeping(1), Reference::inFirstArray);
    Stream<UnaryOperator<Reference>> subscripts =
        roots.stream()
            .flatMap(Node::references)
            .distinct()
            .flatMap(old -> old.edits().map(edited -> r -> r.equals(old) ? edited : r));
    return Stream.concat(arrays, subscripts)
        .map(change -> each(roots, node -> node.mapReferences(change)));
  }

  private static List<Node> each(List<Node> nodes, UnaryOperator<Node> change) {
    return nodes.stream().map(change).toList();
  }

  private static boolean hasNoEmptyLoop(Node node) {
    return !(node instanceof Loop loop)
        || (!loop.body().isEmpty() && loop.body().stream().allMatch(Nests::hasNoEmptyLoop));
  }

  private static boolean isPerfect(List<Node> block, int depth) {
    return depth == 0
        ? block.stream().allMatch(Assignment.class::isInstance)
        : block.size() == 1
            && block.get(0) instanceof Loop loop
            && isPerfect(loop.body(), depth - 1);
  }
}
