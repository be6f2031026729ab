package dev.polyhedra.core.counting;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.relation.Partition;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Space;
import dev.polyhedra.core.solver.Polyhedron;
import dev.polyhedra.core.solver.Region;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Bounds a polynomial on a parametric polytope (Clauss, Fernández, Garbervetsky and Verdoolaege,
 * 2009).
 *
 * <p>A polynomial of degree {@code n} is the diagonal of one symmetric function of {@code n} points
 * that is affine in each, its <em>blossom</em>. So on a polytope it lies between the blossom's
 * values at the vertices. That of {@code i^2} is {@code a*b}, and on {@code 1 <= i <= n} the
 * candidates are 1, {@code n} and {@code n^2}.
 */
public final class Bernstein {
  /** A fold, and whether it is known to be the extreme itself. */
  public record Bound(Cases<List<Polynomial>> fold, boolean exact) {}

  /** The blossom with all but {@code free} points fixed, at vertices up to {@code vertex}. */
  private record Polar(Polynomial value, int free, int vertex) {}

  private final boolean greatest;
  private Cases<List<Polynomial>> fold;
  private boolean exact = true;

  private Bernstein(List<String> parameters, boolean greatest) {
    this.greatest = greatest;
    fold = Cases.nowhere(parameters);
  }

  /** Bounds over all dimensions, or, where the domain wraps a map, over its outputs. */
  public static Bound bound(Cases<Polynomial> function, boolean greatest) {
    Bernstein bernstein = new Bernstein(function.parameters(), greatest);
    for (Cases.Piece<Polynomial> piece : function.pieces()) {
      Tuple tuple = piece.tuple();
      Space space = piece.domain().space();
      bernstein.add(
          piece.domain().in(tuple.isWrapped() ? space.with(tuple.domain(), tuple.range()) : space),
          piece.value());
    }
    return new Bound(bernstein.fold, bernstein.exact);
  }

  /** Makes each floor of an output one more output, and bounds the plain polynomial. */
  private void add(Relation domain, Polynomial value) {
    int first = domain.space().domain().size();
    int dimensions = first + domain.space().range().size();
    List<Atom> variables = new ArrayList<>(value.atoms());
    variables.removeIf(atom -> !Affine.of(atom).involves(inner -> isOutput(inner, first)));
    if (variables.isEmpty()) {
      fold = Extremes.join(fold, Cases.of(domain.domain(), List.of(value)), greatest);
      return;
    }
    variables.removeIf(atom -> !(atom instanceof Atom.Floor));
    List<Constraint> definitions = new ArrayList<>();
    for (int i = 0; i < variables.size(); i++) {
      definitions.add(Affine.dimension(dimensions + i).equalTo(Affine.of(variables.get(i))));
    }
    Polynomial plain =
        value.replace(
            atom ->
                Polynomial.of(
                    variables.contains(atom)
                        ? Affine.dimension(dimensions + variables.indexOf(atom))
                        : Affine.of(atom)));
    Relation lifted = withOutputs(domain, variables.size()).where(definitions);
    for (Region region : Partition.of(lifted)) {
      add(lifted.space(), Lifting.of(lifted.space(), region), plain);
    }
  }

  private static boolean isOutput(Atom atom, int first) {
    return atom instanceof Atom.Dimension dimension && dimension.position() >= first;
  }

  private static Relation withOutputs(Relation relation, int added) {
    Space space = relation.space();
    List<Polyhedron> pieces = new ArrayList<>();
    for (Polyhedron piece : relation.pieces()) {
      int[] columns = new int[piece.width()];
      for (int column = 0; column < columns.length; column++) {
        columns[column] = column < space.width() ? column : column + added;
      }
      pieces.add(piece.move(columns, columns.length + added));
    }
    return new Relation(
        space.with(space.domain(), Tuple.anonymous(space.range().size() + added)), pieces);
  }

  private void add(Space space, Lifting lifting, Polynomial value) {
    Space inputs = space.with(Tuple.NONE, space.domain());
    Polyhedron polyhedron = lifting.polyhedron();
    int symbols = lifting.symbols().size();
    if (!polyhedron.bounds(symbols, symbols, polyhedron.width())) {
      List<Polynomial> infinity = List.of(Polynomial.infinite(greatest ? 1 : -1));
      Relation where = Relation.of(inputs, polyhedron);
      fold = Extremes.join(fold, Cases.of(where, infinity), greatest);
      exact &= where.isEmpty();
      return;
    }
    int first = space.domain().size();
    for (Chambers.Chamber chamber : lifting.chambers()) {
      List<List<Polynomial>> vertices = chamber.coordinates(lifting.symbols());
      Set<Polynomial> attained = new LinkedHashSet<>();
      for (List<Polynomial> vertex : vertices) {
        if (vertex.stream().allMatch(x -> x.denominator().equals(BigInteger.ONE))) {
          attained.add(
              value.replace(
                  atom ->
                      atom instanceof Atom.Dimension d && d.position() >= first
                          ? vertex.get(d.position() - first)
                          : Polynomial.of(Affine.of(atom))));
        }
      }
      Set<Polynomial> candidates = new LinkedHashSet<>(attained); // first, so that they win ties
      addBlossoms(value, first, vertices, candidates);
      Relation where = Relation.of(inputs, polyhedron.and(chamber.conditions()));
      List<Polynomial> contenders = Extremes.contenders(candidates, where, greatest);
      exact &= attained.containsAll(contenders);
      fold = Extremes.join(fold, Cases.of(where, contenders), greatest);
    }
  }

  private static void addBlossoms(
      Polynomial value, int first, List<List<Polynomial>> vertices, Collection<Polynomial> into) {
    long degree = 0;
    for (Monomial monomial : value.numerators().keySet()) {
      degree =
          Math.max(degree, monomial.factors().stream().filter(x -> isOutput(x, first)).count());
    }
    Deque<Polar> open = new ArrayDeque<>(List.of(new Polar(value, (int) degree, 0)));
    while (!open.isEmpty()) {
      Polar polar = open.pop();
      if (polar.free() == 0) {
        into.add(polar.value());
      }
      for (int i = polar.vertex(); polar.free() > 0 && i < vertices.size(); i++) {
        open.push(new Polar(fix(polar, first, vertices.get(i)), polar.free() - 1, i));
      }
    }
  }

  /** Fixing one of {@code n} points at {@code v} turns {@code f} into {@code f + (v - x).f'/n}. */
  private static Polynomial fix(Polar polar, int first, List<Polynomial> vertex) {
    List<Polynomial> changes = new ArrayList<>();
    for (Atom atom : polar.value().atoms()) {
      if (atom instanceof Atom.Dimension x && x.position() >= first) {
        Polynomial step = vertex.get(x.position() - first).minus(Polynomial.of(Affine.of(x)));
        changes.add(step.times(polar.value().derivative(x)));
      }
    }
    return polar.value().plus(Polynomial.sum(changes).over(BigInteger.valueOf(polar.free())));
  }
}
