package dev.polyhedra.core.relation;

import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Tuple;
import java.util.ArrayList;
import java.util.List;

/**
 * What the columns of a relation mean: the constant, the parameters, the inputs and the outputs. A
 * set has only outputs, and its domain is {@link Tuple#NONE}.
 */
public record Space(List<String> parameters, Tuple domain, Tuple range) {
  /** Returns the column of the first input. */
  public int firstInput() {
    return 1 + parameters.size();
  }

  /** Returns the column of the first output. */
  public int firstOutput() {
    return firstInput() + domain.size();
  }

  /** Returns the number of columns, which is also the column of a piece's first local. */
  public int width() {
    return firstOutput() + range.size();
  }

  /** Returns the column of one of the parameters or dimensions. */
  public int columnOf(Atom variable) {
    if (variable instanceof Atom.Parameter parameter) {
      return 1 + parameters.indexOf(parameter.name());
    }
    int position = ((Atom.Dimension) variable).position();
    if (position < 0 || position >= width() - firstInput()) {
      throw new SpaceMismatchException(this + " has no dimension " + position);
    }
    return firstInput() + position;
  }

  /** Returns whether this is the space of a map. */
  public boolean isMap() {
    return !domain.isNone();
  }

  /** Returns the space of other tuples, with the same parameters. */
  public Space with(Tuple newDomain, Tuple newRange) {
    return new Space(parameters, newDomain, newRange);
  }

  /** Returns this space with the parameters that it lacks added at the end. */
  public Space including(List<String> names) {
    List<String> all = parameters;
    for (String name : names) {
      if (!all.contains(name)) {
        all = new ArrayList<>(all);
        all.add(name);
      }
    }
    return all.size() == parameters.size() ? this : new Space(all, domain, range);
  }

  /** Returns where the columns go, if the parameters go by name and the tuples as given. */
  int[] columnsIn(Space target, int firstInput, int firstOutput) {
    int[] columns = new int[width()];
    int next = 1;
    for (String parameter : parameters) {
      columns[next++] = 1 + target.parameters.indexOf(parameter);
    }
    for (int i = 0; i < domain.size(); i++) {
      columns[next++] = firstInput + i;
    }
    for (int i = 0; i < range.size(); i++) {
      columns[next++] = firstOutput + i;
    }
    return columns;
  }

  /** Returns where the columns go in a space with as many dimensions. */
  int[] columnsIn(Space target) {
    return columnsIn(target, target.firstInput(), target.firstInput() + domain.size());
  }

  /** Returns whether the tuples are the same. */
  public boolean matches(Space other) {
    return domain.equals(other.domain) && range.equals(other.range);
  }

  void requireMatch(Space other) {
    if (!matches(other)) {
      throw new SpaceMismatchException("the spaces " + this + " and " + other + " differ");
    }
  }

  static void requireMatch(Tuple a, Tuple b) {
    if (!a.equals(b)) {
      throw new SpaceMismatchException("the tuples " + a + " and " + b + " differ");
    }
  }

  @Override
  public String toString() {
    return isMap() ? domain + " -> " + range : range.toString();
  }
}
