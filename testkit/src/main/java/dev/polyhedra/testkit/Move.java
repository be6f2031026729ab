package dev.polyhedra.testkit;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * One change to the times of a program's statements. A time alternates positions in the text with
 * loops, as in {@code [0, i, 1, j, 0]}. Numbers are taken modulo what there is, so a move still
 * applies when its program has shrunk.
 *
 * @param statement the one that moves, or -1 for all
 */
record Move(Kind kind, int statement, int level, int other, int amount)
    implements Shrinking.Tree<Move> {
  enum Kind {
    REVERSE,
    INTERCHANGE,
    SHIFT,
    /** Changes a position in the text, and so fuses, distributes or reorders. */
    PLACE,
    SKEW,
    /** Adds an outermost loop over blocks of one loop's iterations. */
    TILE
  }

  static Move draw(Random random) {
    Kind kind = Kind.values()[random.nextInt(Kind.values().length)];
    boolean single = kind == Kind.SHIFT || kind == Kind.PLACE || random.nextInt(4) == 0;
    return new Move(
        kind,
        single ? random.nextInt(12) : -1,
        random.nextInt(6),
        random.nextInt(2),
        (1 + random.nextInt(2)) * (random.nextBoolean() ? 1 : -1));
  }

  /** Changes a time without its tile loops, in place. */
  void apply(List<Linear> time) {
    int depth = time.size() / 2;
    int loop = loop(time);
    int second = 2 * ((level + 1 + other % Math.max(1, depth - 1)) % depth) + 1;
    switch (kind) {
      case REVERSE -> time.set(loop, Linear.ZERO.plus(-1, time.get(loop)));
      case INTERCHANGE -> time.set(second, time.set(loop, time.get(second)));
      case SHIFT -> time.set(loop, time.get(loop).plus(amount));
      case PLACE -> time.set(loop + 2 * other - 1, time.get(loop + 2 * other - 1).plus(amount));
      case SKEW ->
          time.set(loop, time.get(loop).plus(loop == second ? 0 : amount, time.get(second)));
      case TILE -> {}
    }
  }

  /** Returns where the loop that this move is about stands in a time. */
  int loop(List<Linear> time) {
    return 2 * (level % (time.size() / 2)) + 1;
  }

  int tileSize() {
    return 1 + Math.abs(amount);
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // the constants are in order of simplicity
  public long size() {
    return 50 + 10L * kind.ordinal() + statement + level + other + Linear.constant(amount).size();
  }

  @Override
  public Stream<Move> edits() {
    return Shrinking.concat(
        List.of(
            Stream.of(Kind.values()).map(k -> new Move(k, statement, level, other, amount)),
            Stream.of(-1, 0, 1, 2, 3).map(s -> new Move(kind, s, level, other, amount)),
            Stream.of(0, 1, 2).map(l -> new Move(kind, statement, l, other, amount)),
            Stream.of(new Move(kind, statement, level, 0, amount)),
            Stream.of(1, -1).map(a -> new Move(kind, statement, level, other, a))));
  }
}
