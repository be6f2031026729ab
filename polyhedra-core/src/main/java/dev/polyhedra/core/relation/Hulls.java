package dev.polyhedra.core.relation;

/**
 * Supersets that are one piece without locals. Parameters count as dimensions, so a hull may hold
 * for values of them at which the relation is empty.
 */
public final class Hulls {
  private Hulls() {}

  /** Returns the least closed convex set that holds the integer points. */
  public static Relation convex(Relation relation) {
    return toRelation(relation.space(), Frame.ofIntegerPoints(relation));
  }

  /** As {@link #convex}, but it holds the rational points of each piece too, and costs less. */
  public static Relation polyhedral(Relation relation) {
    return toRelation(relation.space(), Frame.ofRationalPoints(relation));
  }

  private static Relation toRelation(Space space, Frame frame) {
    return frame.vertices().isEmpty()
        ? Relation.empty(space)
        : Relation.of(space, frame.constraints(space.width()));
  }

  /**
   * Returns the {@linkplain #convex convex} bounds of each output on its own, in terms of the
   * parameters and inputs. For {@code 0 <= j <= i < n} they are {@code 0 <= i, j < n}.
   */
  public static Relation box(Relation relation) {
    Space space = relation.space();
    if (space.range().size() <= 1) {
      return convex(relation);
    }
    Relation box = Relation.universe(space);
    for (int kept = space.firstOutput(); kept < space.width(); kept++) {
      int[] columns = space.columnsIn(space, space.firstInput(), space.width());
      columns[kept] = kept;
      box = box.intersect(convex(relation.rearrange(space, columns)));
    }
    return Coalescer.removeRedundancies(box);
  }
}
