package dev.polyhedra.core.relation;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import java.util.ArrayList;
import java.util.List;

/**
 * Operations that pair tuples, take pairs apart and regroup them. Each lays the dimensions of its
 * operands, in runs, into a new space. A set counts as a map without inputs.
 */
public final class Products {
  /** Which part of a tuple a factor keeps. */
  public enum Part {
    WHOLE,
    FIRST,
    SECOND;

    /** Returns whether a tuple has this part. */
    public boolean isIn(Tuple tuple) {
      return this == WHOLE || tuple.isWrapped();
    }

    private Tuple of(Tuple tuple) {
      return this == WHOLE ? tuple : this == FIRST ? tuple.domain() : tuple.range();
    }

    private int start(Tuple tuple) {
      return this == SECOND ? tuple.domain().size() : 0;
    }
  }

  private Products() {}

  /** Returns the same coordinates in other tuples. */
  static Relation regroup(Relation relation, Tuple domain, Tuple range) {
    return relation.in(relation.space().with(domain, range));
  }

  /** Turns {@code A -> B} into the set {@code [A -> B]}. */
  public static Relation wrap(Relation map) {
    return regroup(map, Tuple.NONE, Tuple.wrap(map.space().domain(), map.space().range()));
  }

  /** Turns the set {@code [A -> B]} into {@code A -> B}. */
  public static Relation unwrap(Relation set) {
    Tuple tuple = set.space().range();
    return regroup(set, tuple.domain(), tuple.range());
  }

  /** Forgets the nesting of the tuples. */
  public static Relation flatten(Relation relation) {
    return regroup(
        relation, relation.space().domain().flatten(), relation.space().range().flatten());
  }

  /** Turns {@code [A -> B] -> C} into {@code A -> [B -> C]}. */
  public static Relation curry(Relation map) {
    Tuple inputs = map.space().domain();
    return regroup(map, inputs.domain(), Tuple.wrap(inputs.range(), map.space().range()));
  }

  /** Turns {@code A -> [B -> C]} into {@code [A -> B] -> C}. */
  public static Relation uncurry(Relation map) {
    Tuple outputs = map.space().range();
    return regroup(map, Tuple.wrap(map.space().domain(), outputs.domain()), outputs.range());
  }

  /** Turns {@code [A -> B] -> [C -> D]} into {@code [A -> C] -> [B -> D]}. */
  public static Relation zip(Relation map) {
    Space space = map.space();
    Tuple inputs = space.domain();
    Tuple outputs = space.range();
    Space target =
        space.with(
            Tuple.wrap(inputs.domain(), outputs.domain()),
            Tuple.wrap(inputs.range(), outputs.range()));
    int[] columns = space.columnsIn(target);
    int a = inputs.domain().size();
    lay(columns, space.firstInput() + a, inputs.range().size(), target.firstOutput());
    lay(columns, space.firstOutput(), outputs.domain().size(), target.firstInput() + a);
    return map.rearrange(target, columns);
  }

  private static void lay(int[] columns, int first, int count, int destination) {
    for (int i = 0; i < count; i++) {
      columns[first + i] = destination + i;
    }
  }

  /** Keeps a part of each tuple, and projects the rest out. */
  public static Relation factor(Relation relation, Part inputs, Part outputs) {
    Space space = relation.space();
    Space target = space.with(inputs.of(space.domain()), outputs.of(space.range()));
    int[] columns = space.columnsIn(target, target.width(), target.width() + space.domain().size());
    int firstInput = space.firstInput() + inputs.start(space.domain());
    int firstOutput = space.firstOutput() + outputs.start(space.range());
    lay(columns, firstInput, target.domain().size(), target.firstInput());
    lay(columns, firstOutput, target.range().size(), target.firstOutput());
    return relation.rearrange(target, columns);
  }

  /** Pairs the inputs of two relations, their outputs, or both. What is not paired is shared. */
  public static Relation product(Relation a, Relation b, boolean inputs, boolean outputs) {
    Space left = a.space();
    Space right = b.space();
    Space target =
        left.including(right.parameters())
            .with(
                join(left.domain(), right.domain(), inputs),
                join(left.range(), right.range(), outputs));
    int secondInput = target.firstOutput() - right.domain().size();
    int secondOutput = target.width() - right.range().size();
    return a.rearrange(target, left.columnsIn(target, target.firstInput(), target.firstOutput()))
        .intersect(b.rearrange(target, right.columnsIn(target, secondInput, secondOutput)));
  }

  private static Tuple join(Tuple a, Tuple b, boolean paired) {
    if (paired) {
      return Tuple.wrap(a, b);
    }
    Space.requireMatch(a, b);
    return a;
  }

  /** Pairs the outputs of two maps in one flat tuple without a name. */
  public static Relation flatRangeProduct(Relation a, Relation b) {
    Relation nested = product(a, b, false, true);
    return regroup(nested, a.space().domain(), nested.space().range().flatten());
  }

  /** Returns the dimensions from {@code first} on, as expressions. */
  public static List<Affine> dimensions(int first, int count) {
    List<Affine> dimensions = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      dimensions.add(Affine.dimension(first + i));
    }
    return dimensions;
  }

  /** Returns the map from each point of a set to a part of itself. */
  public static Relation projection(Relation set, Part part) {
    Tuple tuple = set.space().range();
    Tuple kept = part.of(tuple);
    return graph(set, kept, dimensions(part.start(tuple), kept.size()));
  }

  /** Returns the map from each point of a set to the values of expressions. */
  public static Relation graph(Relation set, Tuple range, List<Affine> values) {
    Space space = set.space().with(set.space().range(), range);
    return Lexicographic.graph(space, values).intersectDomain(set);
  }

  /** Returns the map from each pair of a map to its output less its input. */
  public static Relation deltasMap(Relation map) {
    Tuple tuple = map.space().domain();
    Space.requireMatch(tuple, map.space().range());
    List<Affine> differences = new ArrayList<>();
    for (int i = 0; i < tuple.size(); i++) {
      differences.add(Affine.dimension(tuple.size() + i).minus(Affine.dimension(i)));
    }
    return graph(wrap(map), tuple, differences);
  }

  /** Relates an input of one map to those of another that have a later output. */
  public static Relation lexLess(Relation a, Relation b, boolean orEqual) {
    Tuple time = a.space().range();
    Relation order =
        Lexicographic.before(
            a.space().with(time, time),
            dimensions(0, time.size()),
            dimensions(time.size(), time.size()),
            orEqual);
    return a.apply(order).apply(b.reverse());
  }
}
