package dev.polyhedra.testkit;

import dev.polyhedra.testkit.Node.Assignment;
import dev.polyhedra.testkit.Node.Guard;
import dev.polyhedra.testkit.Node.Loop;
import dev.polyhedra.testkit.Node.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Draws loop nests. Most subscripts are a counter plus a small constant, as in real programs: with
 * arbitrary ones, nearly no order but the original would be legal.
 */
final class RandomNests {
  static final int MAX_DEPTH = 3;
  private static final int MAX_STATEMENTS = 4;

  private final Random random;
  private final int perfectDepth;
  private int statements;

  private RandomNests(Random random, int perfectDepth) {
    this.random = random;
    this.perfectDepth = perfectDepth;
  }

  static Nests draw(Random random, int perfectDepth) {
    return new Nests(new RandomNests(random, perfectDepth).block(0), perfectDepth);
  }

  private List<Node> block(int depth) {
    if (depth < perfectDepth) {
      return List.of(loop(depth));
    }
    List<Node> nodes = new ArrayList<>();
    do {
      boolean deeper = perfectDepth == 0 && depth < MAX_DEPTH && random.nextInt(4) >= 2 * depth - 1;
      nodes.add(deeper ? loop(depth) : assignment(depth));
    } while (statements < MAX_STATEMENTS && oneIn(3));
    return List.copyOf(nodes);
  }

  private Node loop(int depth) {
    Linear outer = depth == 0 ? Linear.constant(2) : counter(depth);
    Linear lower = oneIn(3) ? pick(Linear.constant(1), Linear.constant(-1), outer) : Linear.ZERO;
    Linear upper = oneIn(3) ? pick(Linear.N.plus(-1), Linear.constant(4), outer.plus(1)) : Linear.N;
    return new Loop(lower, upper, oneIn(6), block(depth + 1));
  }

  private Node assignment(int depth) {
    statements++;
    Linear diagonal = counter(depth).plus(1, counter(depth));
    Guard guard =
        pick(
            new Guard(counter(depth), true),
            new Guard(Linear.variable(depth).plus(depth > 1 ? 1 : 0, Linear.variable(1)), true),
            new Guard(Linear.N.plus(-1, diagonal), false),
            new Guard(counter(depth).plus(-2), false));
    Reference write = reference(depth);
    List<Reference> reads =
        Stream.generate(() -> oneIn(2) ? neighbour(write) : reference(depth))
            .limit(1 + random.nextInt(2))
            .toList();
    return new Assignment(oneIn(6) ? List.of(guard) : List.of(), write, reads);
  }

  private Reference neighbour(Reference reference) {
    return new Reference(
        reference.second(),
        reference.subscripts().stream().map(s -> s.plus(random.nextInt(3) - 1)).toList());
  }

  private Reference reference(int depth) {
    int first = random.nextInt(depth);
    return new Reference(
        random.nextBoolean(),
        oneIn(depth == 1 ? 2 : 5)
            ? List.of(subscript(first, depth))
            : List.of(subscript(first, depth), subscript((first + 1) % depth, depth)));
  }

  private Linear subscript(int level, int depth) {
    Linear counter = Linear.variable(level + 1);
    Linear plain = counter.plus(oneIn(3) ? pick(-1, 1, 2) : 0);
    return oneIn(7)
        ? pick(
            Linear.ZERO,
            Linear.N.plus(-1, counter),
            plain.plus(1, counter(depth)),
            plain.plus(-1, counter(depth)))
        : plain;
  }

  private Linear counter(int depth) {
    return Linear.variable(1 + random.nextInt(depth));
  }

  private boolean oneIn(int count) {
    return random.nextInt(count) == 0;
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
