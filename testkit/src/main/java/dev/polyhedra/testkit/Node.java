package dev.polyhedra.testkit;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A part of a generated program. The counter of a loop at depth {@code d} is variable d + 1. */
sealed interface Node extends Shrinking.Tree<Node> {
  /** Changes every bound, condition and subscript. */
  Node mapSums(UnaryOperator<Linear> change);

  Node mapReferences(UnaryOperator<Reference> change);

  Stream<Reference> references();

  /** A loop from {@code lower} to {@code upper - 1}, or the other way. */
  record Loop(Linear lower, Linear upper, boolean down, List<Node> body) implements Node {
    Loop withBody(List<Node> other) {
      return new Loop(lower, upper, down, other);
    }

    @Override
    public Node mapSums(UnaryOperator<Linear> change) {
      List<Node> changed = body.stream().map(node -> node.mapSums(change)).toList();
      return new Loop(change.apply(lower), change.apply(upper), down, changed);
    }

    @Override
    public Node mapReferences(UnaryOperator<Reference> change) {
      return withBody(body.stream().map(node -> node.mapReferences(change)).toList());
    }

    @Override
    public Stream<Reference> references() {
      return body.stream().flatMap(Node::references);
    }

    /** The simplest loop runs from 0 to n, so that the size of a failure can shrink too. */
    @Override
    public long size() {
      long bounds = lower.size() + upper.plus(-1, Linear.N).size();
      return 100 + bounds + (down ? 1 : 0) + Shrinking.size(body);
    }

    @Override
    public Stream<Node> edits() {
      return Shrinking.concat(
          List.of(
              Stream.of(new Loop(lower, upper, false, body), new Loop(lower, Linear.N, down, body)),
              lower.edits().map(simpler -> new Loop(simpler, upper, down, body)),
              upper.edits().map(simpler -> new Loop(lower, simpler, down, body)),
              Shrinking.withOneChanged(body, Node::edits).map(this::withBody)));
    }
  }

  /** An assignment to {@code write} that depends on all of {@code reads}, if the guards hold. */
  record Assignment(List<Guard> guards, Reference write, List<Reference> reads) implements Node {
    @Override
    public Node mapSums(UnaryOperator<Linear> change) {
      List<Guard> changed =
          guards.stream().map(g -> new Guard(change.apply(g.sum), g.even)).toList();
      return new Assignment(changed, write, reads)
          .mapReferences(r -> new Reference(r.second, r.subscripts.stream().map(change).toList()));
    }

    @Override
    public Node mapReferences(UnaryOperator<Reference> change) {
      return new Assignment(guards, change.apply(write), reads.stream().map(change).toList());
    }

    @Override
    public Stream<Reference> references() {
      return Stream.concat(Stream.of(write), reads.stream());
    }

    @Override
    public long size() {
      return 100 + Shrinking.size(guards) + write.size() + Shrinking.size(reads);
    }

    @Override
    public Stream<Node> edits() {
      return Shrinking.concat(
          List.of(
              Shrinking.withoutOne(guards).map(g -> new Assignment(g, write, reads)),
              Shrinking.withoutOne(reads).map(r -> new Assignment(guards, write, r)),
              reads.stream().map(read -> new Assignment(guards, read, List.of())),
              write.edits().map(w -> new Assignment(guards, w, reads)),
              Shrinking.withOneChanged(reads, Reference::edits)
                  .map(r -> new Assignment(guards, write, r)),
              Shrinking.withOneChanged(guards, Guard::edits)
                  .map(g -> new Assignment(g, write, reads))));
    }
  }

  /** The condition that a sum is even, or else that it is not negative. */
  record Guard(Linear sum, boolean even) implements Shrinking.Tree<Guard> {
    boolean holds(long[] variables) {
      return even ? sum.at(variables) % 2 == 0 : sum.at(variables) >= 0;
    }

    @Override
    public long size() {
      return 20 + sum.size();
    }

    @Override
    public Stream<Guard> edits() {
      return sum.edits().map(simpler -> new Guard(simpler, even));
    }
  }

  /** An element of one of two vectors, or of one of two matrices. */
  record Reference(boolean second, List<Linear> subscripts) implements Shrinking.Tree<Reference> {
    String array() {
      return List.of("u", "v", "A", "B").get(2 * subscripts.size() - (second ? 1 : 2));
    }

    @Override
    public long size() {
      return 10L * subscripts.size() + (second ? 1 : 0) + Shrinking.size(subscripts);
    }

    /** Returns the element of a vector that has only one of the subscripts. */
    Reference keeping(int subscript) {
      return subscripts.size() == 1
          ? this
          : new Reference(second, List.of(subscripts.get(subscript)));
    }

    Reference inFirstArray() {
      return new Reference(false, subscripts);
    }

    @Override
    public Stream<Reference> edits() {
      return Stream.concat(
          Stream.of(keeping(0), keeping(1), inFirstArray()),
          Shrinking.withOneChanged(subscripts, Linear::edits).map(s -> new Reference(second, s)));
    }

    @Override
    public String toString() {
      return array() + "[" + Samples.join(subscripts, "][") + "]";
    }
  }
}
