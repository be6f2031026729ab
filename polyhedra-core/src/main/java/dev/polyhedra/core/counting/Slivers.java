package dev.polyhedra.core.counting;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Space;
import dev.polyhedra.core.solver.PointSearch;
import dev.polyhedra.core.solver.Polyhedron;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Shortens a function where a domain lies in a hyperplane. There a polynomial has many spellings:
 * of {@code n : m < 0; n - m : m = 0}, the second piece can join the first.
 */
final class Slivers {
  private Slivers() {}

  /** Returns the same function, given one whose domains are coalesced. */
  static Cases<Polynomial> absorb(Cases<Polynomial> function) {
    List<Cases.Piece<Polynomial>> pieces = new ArrayList<>();
    List<Cases.Piece<Polynomial>> slivers = new ArrayList<>();
    for (Cases.Piece<Polynomial> piece : function.pieces()) {
      boolean flat = piece.domain().split().stream().allMatch(part -> !solved(part).isEmpty());
      (flat ? slivers : pieces).add(piece);
    }
    List<Cases.Piece<Polynomial>> hosts = List.copyOf(pieces);
    for (Cases.Piece<Polynomial> sliver : slivers) {
      for (Relation part : sliver.domain().split()) {
        pieces.add(new Cases.Piece<>(part, respell(sliver.value(), part, hosts)));
      }
    }
    return new Cases<>(function.parameters(), pieces);
  }

  /** Returns the polynomial of a host that is seen to agree on a set, or else a shorter one. */
  private static Polynomial respell(
      Polynomial value, Relation part, List<Cases.Piece<Polynomial>> hosts) {
    Map<Atom, Affine> solved = solved(part);
    Function<Atom, Affine> substitution = atom -> solved.getOrDefault(atom, Affine.of(atom));
    Polynomial shorter = value.substitute(substitution);
    Row point = PointSearch.find(part.pieces().get(0));
    if (point == null || shorter.equals(Polynomial.ZERO)) {
      return Polynomial.ZERO;
    }
    Function<Atom, BigInteger> sample = atom -> point.get(part.space().columnOf(atom));
    for (Cases.Piece<Polynomial> host : hosts) {
      if (host.tuple().equals(part.space().range())
          && host.value().evaluate(sample).equals(shorter.evaluate(sample)) // the cheaper test
          && host.value().substitute(substitution).equals(shorter)) {
        return host.value();
      }
    }
    return shorter;
  }

  /** Returns the variables that the equalities of a convex set give in terms of the others. */
  private static Map<Atom, Affine> solved(Relation part) {
    Space space = part.space();
    Symbols symbols = new Symbols(space.with(space.range(), space.domain()));
    Map<Atom, Affine> solved = new HashMap<>();
    Polyhedron piece = part.pieces().get(0);
    for (Row equality : piece.equalities()) {
      int column = equality.last();
      if (column < space.width() && equality.isUnit(column)) {
        Affine variable = symbols.expression(Row.unit(column));
        Affine zero = symbols.expression(equality).times(equality.sign(column));
        solved.put(variable.atoms().get(0), variable.minus(zero));
      }
    }
    return solved;
  }
}
