package dev.polyhedra.testkit;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** A program and some moves, which stay legal, or stay illegal, as both shrink. */
record Reordering(Nests nests, List<Move> moves, boolean legal)
    implements Shrinking.Tree<Reordering> {
  private static final int MAX_ATTEMPTS = 6;

  /**
   * Tries some moves and keeps the legal ones. An illegal schedule ends with the first that is not,
   * so it is a near miss.
   */
  static Reordering draw(Random random, boolean legal) {
    Reordering drawn;
    do {
      drawn = attempt(random, legal);
    } while (!drawn.times().changesTheOrder());
    return drawn;
  }

  private Times times() {
    return new Times(new Model(nests.roots()), moves);
  }

  private static Reordering attempt(Random random, boolean legal) {
    Nests nests = Shrinking.valid(random, r -> RandomNests.draw(r, 0));
    Model model = new Model(nests.roots());
    List<Move> moves = List.of();
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      List<Move> more = Samples.append(moves, Move.draw(random));
      if (new Times(model, more).isLegal()) {
        moves = more;
      } else if (!legal) {
        return new Reordering(nests, more, false);
      }
    }
    return new Reordering(nests, moves, legal);
  }

  @Override
  public long size() {
    return nests.size() + Shrinking.size(moves);
  }

  @Override
  public Stream<Reordering> edits() {
    return Shrinking.concat(
        List.of(
            Shrinking.withoutOne(moves).map(fewer -> new Reordering(nests, fewer, legal)),
            nests.edits().flatMap(this::on),
            Shrinking.withOneChanged(moves, Move::edits)
                .map(m -> new Reordering(nests, m, legal))));
  }

  /** An edit may renumber the loops, so the moves are also tried one level further out. */
  private Stream<Reordering> on(Nests edited) {
    List<Move> outwards =
        moves.stream()
            .map(
                m ->
                    new Move(
                        m.kind(), m.statement(), Math.max(0, m.level() - 1), m.other(), m.amount()))
            .toList();
    return Stream.of(moves, outwards).map(some -> new Reordering(edited, some, legal));
  }

  @Override
  public boolean isValid() {
    return nests.isValid() && times().isLegal() == legal;
  }
}
