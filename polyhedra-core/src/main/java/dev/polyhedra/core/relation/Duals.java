package dev.polyhedra.core.relation;

import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.solver.Polyhedron;
import java.util.ArrayList;
import java.util.List;

/**
 * Farkas' duality between a set and the affine forms that are not negative on it.
 *
 * <p>The forms {@code c_cst + c_n*n + c_i*i} of {@code [n] -> { [i] : 0 <= i <= n }} are the set
 * <code>{ coefficients[[c_cst, c_n] -> [c_i]] : c_cst, c_n, c_n + c_i >= 0 }</code>. It is a cone,
 * so its integer points stand for the rational ones too.
 */
public final class Duals {
  private static final String PREFIX = "c_";

  private Duals() {}

  /**
   * Returns the cone of the forms that are not negative at any rational point of any piece. Its
   * column {@code k + 1} is the form's coefficient of the relation's column {@code k}.
   */
  public static Polyhedron rationalCoefficients(Relation relation) {
    return Frame.ofRationalPoints(relation).nonNegativeForms(relation.space().width());
  }

  /** Returns the forms that are not negative at any integer point of a set. */
  public static Relation coefficients(Relation set) {
    Space space = set.space();
    List<String> outer = new ArrayList<>(List.of(PREFIX + "cst"));
    for (String parameter : space.parameters()) {
      outer.add(PREFIX + parameter);
    }
    Tuple inner = space.range().isNone() ? Tuple.anonymous(0) : relabel(space.range(), true);
    Tuple forms = Tuple.wrap(Tuple.of("", outer), inner).withName("coefficients");
    Polyhedron cone = Frame.ofIntegerPoints(set).nonNegativeForms(space.width());
    return Coalescer.removeRedundancies(Relation.of(new Space(List.of(), Tuple.NONE, forms), cone));
  }

  /**
   * Returns the points at which none of the forms in a set is negative. The parameters take their
   * names from the dimensions that hold their coefficients.
   *
   * @throws SpaceMismatchException if the set is not shaped like one of {@link #coefficients}
   */
  public static Relation solutions(Relation forms) {
    Tuple tuple = forms.space().range();
    if (!tuple.isWrapped() || tuple.domain().size() == 0 || forms.space().firstOutput() > 1) {
      throw new SpaceMismatchException(
          "coefficients are a set [[constant, parameters] -> [dimensions]] without parameters");
    }
    Space space = new Space(parameters(tuple.domain()), Tuple.NONE, relabel(tuple.range(), false));
    Frame frame = Frame.ofIntegerPoints(forms);
    List<Row> nonNegative = new ArrayList<>(frame.vertices());
    nonNegative.addAll(frame.rays());
    Polyhedron points = Frame.solutions(frame.lines(), nonNegative, space.width());
    return Coalescer.removeRedundancies(Relation.of(space, points));
  }

  private static List<String> parameters(Tuple outer) {
    List<String> names = new ArrayList<>();
    for (int i = 1; i < outer.size(); i++) {
      String name = withoutPrefix(outer.dimensionName(i));
      if (name.isEmpty() || names.contains(name)) {
        throw new SpaceMismatchException("each parameter's coefficient needs a name of its own");
      }
      names.add(name);
    }
    return names;
  }

  /** Puts the prefix before the names of the dimensions, or takes it away. */
  private static Tuple relabel(Tuple tuple, boolean prefixed) {
    if (tuple.isWrapped()) {
      return Tuple.wrap(relabel(tuple.domain(), prefixed), relabel(tuple.range(), prefixed))
          .withName(tuple.name());
    }
    List<String> names = new ArrayList<>();
    for (int i = 0; i < tuple.size(); i++) {
      String name = tuple.dimensionName(i);
      names.add(prefixed && !name.isEmpty() ? PREFIX + name : withoutPrefix(name));
    }
    return Tuple.of(tuple.name(), names);
  }

  private static String withoutPrefix(String name) {
    int length = PREFIX.length();
    boolean leavesAName =
        name.length() > length
            && name.startsWith(PREFIX)
            && !Character.isDigit(name.charAt(length));
    return leavesAName ? name.substring(length) : name;
  }
}
