package dev.polyhedra.core.relation;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.solver.Polyhedron;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Operations that add, remove or exchange the dimensions and parameters of a relation. */
public final class Shapes {
  private Shapes() {}

  /** Replaces {@code count} dimensions of a set by {@code added} free ones, in a given tuple. */
  public static Relation splice(Relation set, int first, int count, int added, Tuple tuple) {
    set.requireDimensions(first, count);
    Space target = set.space().with(Tuple.NONE, tuple);
    return set.rearrange(target, splicedColumns(set.space(), target, first, count, added));
  }

  /** Returns the flat tuple that is left when dimensions are replaced by ones without names. */
  public static Tuple splice(Relation set, int first, int count, int added) {
    set.requireDimensions(first, count);
    if (added < 0) {
      throw new IllegalArgumentException("cannot add " + added + " dimensions");
    }
    Tuple tuple = set.space().range();
    List<String> names = new ArrayList<>();
    for (int i = 0; i < tuple.size() - count + added; i++) {
      int source = i < first ? i : i - added + count;
      names.add(i >= first && i < first + added ? "" : tuple.dimensionName(source));
    }
    return Tuple.of("", names);
  }

  private static int[] splicedColumns(Space space, Space target, int first, int count, int added) {
    int[] columns = space.columnsIn(target, 0, target.firstOutput());
    for (int i = first; i < space.range().size(); i++) {
      columns[space.firstOutput() + i] =
          i < first + count ? target.width() + i - first : target.firstOutput() + i - count + added;
    }
    return columns;
  }

  /** Equates dimensions of a set with parameters, and removes them. */
  public static Relation dimensionsToParameters(Relation set, int first, List<String> names) {
    Space space = set.space();
    Space target = space.with(Tuple.NONE, splice(set, first, names.size(), 0)).including(names);
    int[] columns = splicedColumns(space, target, first, names.size(), 0);
    for (int i = 0; i < names.size(); i++) {
      columns[space.firstOutput() + first + i] = 1 + target.parameters().indexOf(names.get(i));
    }
    return set.rearrange(target, columns);
  }

  /** Makes parameters of a set into new dimensions. */
  public static Relation parametersToDimensions(Relation set, List<String> names, int position) {
    Space space = set.space();
    Space target =
        new Space(without(space, names), Tuple.NONE, splice(set, position, 0, names.size()));
    int[] columns = splicedColumns(space, target, position, 0, names.size());
    for (int column = 1; column < space.firstInput(); column++) {
      int index = names.indexOf(space.parameters().get(column - 1));
      columns[column] = index < 0 ? columns[column] : target.firstOutput() + position + index;
    }
    return set.rearrange(target, columns);
  }

  /** Returns the points that are in the relation for some value of the named parameters. */
  public static Relation projectOutParameters(Relation relation, Collection<String> names) {
    Space space = relation.space();
    Space target = new Space(without(space, names), space.domain(), space.range());
    int[] columns = space.columnsIn(target);
    int next = target.width();
    for (int column = 1; column < space.firstInput(); column++) {
      columns[column] =
          names.contains(space.parameters().get(column - 1)) ? next++ : columns[column];
    }
    return relation.rearrange(target, columns);
  }

  /** Gives a parameter a value, and removes it. */
  public static Relation fix(Relation relation, String parameter, BigInteger value) {
    Constraint equality = Affine.parameter(parameter).equalTo(Affine.constant(value));
    return projectOutParameters(relation.where(List.of(equality)), List.of(parameter));
  }

  /** Gives a parameter another name, and equates it with a parameter that has that name. */
  public static Relation renameParameter(Relation relation, String name, String newName) {
    Space space = relation.space();
    List<String> names = new ArrayList<>(space.parameters());
    names.replaceAll(parameter -> parameter.equals(name) ? newName : parameter);
    Space target = new Space(List.of(), space.domain(), space.range()).including(names);
    return relation.rearrange(
        target, new Space(names, space.domain(), space.range()).columnsIn(target));
  }

  /** Removes the parameters that no constraint names. */
  public static Relation dropUnusedParameters(Relation relation) {
    List<String> unused = new ArrayList<>();
    for (int column = 1; column < relation.space().firstInput(); column++) {
      boolean used = false;
      for (Polyhedron piece : relation.pieces()) {
        for (Row row : piece.halfSpaces()) {
          used |= row.sign(column) != 0;
        }
      }
      if (!used) {
        unused.add(relation.space().parameters().get(column - 1));
      }
    }
    return projectOutParameters(relation, unused);
  }

  /** Returns roughly how many steps of a budget it is worth to compute every row once. */
  public static long cost(Relation relation) {
    long cost = 0;
    for (Polyhedron piece : relation.pieces()) {
      for (Row row : piece.halfSpaces()) {
        cost += row.cost();
      }
    }
    return cost;
  }

  private static List<String> without(Space space, Collection<String> names) {
    List<String> parameters = new ArrayList<>(space.parameters());
    parameters.removeAll(names);
    return parameters;
  }

  /** Returns the set of differences between a map's outputs and its inputs. */
  public static Relation deltas(Relation map) {
    Space space = map.space();
    Space.requireMatch(space.domain(), space.range());
    Space target = space.with(Tuple.NONE, space.domain());
    int size = space.range().size();
    Pieces result = new Pieces(target);
    for (Polyhedron piece : map.pieces()) {
      // An output is its difference plus its input, and the inputs are left as locals.
      Row[] values = new Row[piece.width()];
      for (int column = 0; column < values.length; column++) {
        if (column < space.firstInput() || column >= space.width()) {
          values[column] = Row.unit(column);
        } else if (column < space.firstOutput()) {
          values[column] = Row.unit(column + size);
        } else {
          values[column] = Row.combine(1, Row.unit(column), 1, Row.unit(column - size));
        }
      }
      result.add(piece.compose(values));
    }
    return result.toRelation();
  }
}
