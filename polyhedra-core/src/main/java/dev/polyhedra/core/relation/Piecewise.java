package dev.polyhedra.core.relation;

import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.meter.Meter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/**
 * A piecewise quasi-affine function with a tuple of rational values.
 *
 * <p>Invariant: the domains of the pieces are disjoint, and none is empty. They may lie in
 * different tuples, or else all are parameter sets. Where two functions meet, one of the parameters
 * alone counts in every tuple of the other.
 */
public record Piecewise(List<Piece> pieces) {
  /** The function that is defined nowhere. */
  public static final Piecewise NOWHERE = new Piecewise(List.of());

  /** On a set, the numerators over a positive denominator, with which they share no factor. */
  public record Piece(
      Relation domain, Tuple range, List<Affine> numerators, BigInteger denominator) {
    /** Cancels common factors. */
    public Piece {
      BigInteger common = denominator;
      for (int i = 0; i < numerators.size() && !common.equals(BigInteger.ONE); i++) {
        common = common.gcd(numerators.get(i).constantTerm());
        for (Atom atom : numerators.get(i).atoms()) {
          common = common.gcd(numerators.get(i).coefficient(atom));
        }
      }
      if (!common.equals(BigInteger.ONE)) {
        BigInteger factor = common;
        numerators = each(numerators, numerator -> numerator.floorDivide(factor));
        denominator = denominator.divide(factor);
      }
    }

    /** Returns the tuple of the domain. */
    public Tuple inputs() {
      return domain.space().range();
    }

    /** Returns the same values on another set. */
    public Piece on(Relation set) {
      return new Piece(set, range, numerators, denominator);
    }

    /** Returns the piece with each numerator changed, over another denominator. */
    public Piece with(UnaryOperator<Affine> change, BigInteger newDenominator) {
      return new Piece(domain, range, each(numerators, change), newDenominator);
    }

    /** Returns the values, rounded down. */
    public Piece floor() {
      return with(numerator -> numerator.floorDivide(denominator), BigInteger.ONE);
    }

    /** Returns the part on which all values are integers. */
    Piece integral() {
      List<Constraint> exact = new ArrayList<>();
      for (Affine numerator : numerators) {
        exact.add(Constraint.zero(numerator.modulo(denominator)));
      }
      return denominator.equals(BigInteger.ONE) ? this : on(domain.where(exact)).floor();
    }

    /** Returns the numerators over the product of both denominators. */
    private List<Affine> over(Piece other) {
      return each(numerators, numerator -> numerator.times(other.denominator));
    }
  }

  private static List<Affine> each(List<Affine> values, UnaryOperator<Affine> change) {
    List<Affine> changed = new ArrayList<>();
    for (Affine value : values) {
      changed.add(change.apply(value));
    }
    return changed;
  }

  /** Returns the function of pieces that are disjoint. Empty ones are left out. */
  public static Piecewise of(List<Piece> pieces) {
    List<Piece> kept = new ArrayList<>();
    Meter.current().spend(pieces.size());
    for (Piece piece : pieces) {
      if (!piece.domain.isEmpty()) {
        kept.add(piece);
      }
    }
    return new Piecewise(kept);
  }

  /** Returns the function of one piece, whose space gains the parameters that the values name. */
  public static Piecewise of(
      Relation domain, Tuple range, List<Affine> values, BigInteger divisor) {
    Space space = Encoder.spaceFor(domain.space(), values);
    return of(List.of(new Piece(domain.in(space), range, values, divisor)));
  }

  /** Returns the function that gives each input of some relations its optimal output. */
  public static Piecewise optimum(Iterable<Relation> relations, Lexicographic order) {
    List<Piece> pieces = new ArrayList<>();
    for (Relation relation : relations) {
      if (relation.space().range().isNone()) {
        throw new SpaceMismatchException("a parameter set has no point to be a function's value");
      }
      List<Piece> optima = new ArrayList<>();
      for (Lexicographic.Optimum optimum : order.optima(relation)) {
        optima.add(
            new Piece(
                optimum.domain(), relation.space().range(), optimum.values(), BigInteger.ONE));
      }
      // Outputs in two tuples for one input have no order, and meeting them says so.
      new Piecewise(pieces).meet(new Piecewise(optima), Piecewise::sum);
      pieces.addAll(optima);
    }
    return new Piecewise(pieces);
  }

  /** Changes each piece. */
  public Piecewise map(UnaryOperator<Piece> change) {
    List<Piece> changed = new ArrayList<>();
    for (Piece piece : pieces) {
      changed.add(change.apply(piece));
    }
    return of(changed);
  }

  /** Returns where the function is defined. */
  public Union domain() {
    List<Relation> domains = new ArrayList<>();
    for (Piece piece : pieces) {
      domains.add(piece.domain);
    }
    return new Union(domains);
  }

  /** Returns the pairs of an input and an integer value. Without inputs, they are a set. */
  public Union graph() {
    List<Relation> graphs = new ArrayList<>();
    for (Piece piece : map(Piece::integral).pieces) {
      graphs.add(Products.graph(piece.domain, piece.range, piece.numerators));
    }
    return new Union(graphs);
  }

  /** Combines each two pieces, both cut down to their common domain. */
  private Piecewise meet(Piecewise other, BinaryOperator<Piece> combination) {
    List<Piece> result = new ArrayList<>();
    Meter meter = Meter.current();
    for (Piece a : pieces) {
      meter.spend(other.pieces.size());
      for (Piece b : other.pieces) {
        if (a.inputs().equals(b.inputs()) || a.inputs().isNone() || b.inputs().isNone()) {
          Relation common = a.domain.intersect(b.domain);
          if (!common.isEmpty()) {
            result.add(combination.apply(a.on(common), b.on(common)));
          }
        }
      }
    }
    return of(result);
  }

  /** Returns the function on sets in different tuples, or on a parameter set. */
  public Piecewise on(Collection<Relation> sets) {
    List<Piece> windows = new ArrayList<>();
    for (Relation set : sets) {
      if (set.space().range().isNone() && sets.size() > 1) {
        throw new SpaceMismatchException("a domain cannot mix a parameter set with other sets");
      }
      windows.add(new Piece(set, Tuple.anonymous(0), List.of(), BigInteger.ONE));
    }
    return meet(new Piecewise(windows), (piece, window) -> piece);
  }

  /** Makes a function of the parameters alone into one on the tuples of another. */
  private Piecewise spreadOver(Piecewise other) {
    if (pieces.isEmpty() || !pieces.get(0).inputs().isNone() || other.pieces.isEmpty()) {
      return this;
    }
    return on(other.domain().each(set -> Relation.universe(set.space())).members());
  }

  /** Returns the sum, where both are defined. */
  public Piecewise plus(Piecewise other) {
    return meet(other, Piecewise::sum);
  }

  private static Piece sum(Piece a, Piece b) {
    Space.requireMatch(a.range, b.range);
    List<Affine> sums = a.over(b);
    for (int i = 0; i < sums.size(); i++) {
      sums.set(i, sums.get(i).plus(b.numerators.get(i).times(a.denominator)));
    }
    return new Piece(a.domain, a.range, sums, a.denominator.multiply(b.denominator));
  }

  /** Multiplies by a fraction whose divisor is positive. */
  public Piecewise scale(BigInteger factor, BigInteger divisor) {
    return map(p -> p.with(value -> value.times(factor), p.denominator.multiply(divisor)));
  }

  /** Returns the values of both in one flat tuple, where both are defined. */
  public Piecewise concat(Piecewise other) {
    return meet(
        other,
        (a, b) -> {
          List<Affine> values = a.over(b);
          values.addAll(b.over(a));
          Tuple range = Tuple.wrap(a.range, b.range).flatten();
          return new Piece(a.domain, range, values, a.denominator.multiply(b.denominator));
        });
  }

  /** Returns this function where its value comes lexicographically before the other's. */
  public Piecewise before(Piecewise other, boolean orEqual) {
    return meet(
        other,
        (a, b) -> {
          Space.requireMatch(a.range, b.range);
          Relation order = Lexicographic.before(a.domain.space(), a.over(b), b.over(a), orEqual);
          return a.on(a.domain.intersect(order));
        });
  }

  /** Returns this function where the other has the same value. */
  public Piecewise agreeing(Piecewise other) {
    return meet(other, (a, b) -> a.on(agreement(a, b)));
  }

  /** Returns this function where the other has another value, or one in another tuple. */
  public Piecewise differing(Piecewise other) {
    return meet(
        other,
        (a, b) ->
            a.range.equals(b.range) ? a.on(Subtraction.subtract(a.domain, agreement(a, b))) : a);
  }

  private static Relation agreement(Piece a, Piece b) {
    List<Constraint> equalities = new ArrayList<>();
    for (Affine difference : sum(a, b.with(Affine::negate, b.denominator)).numerators) {
      equalities.add(Constraint.zero(difference));
    }
    return a.domain.where(equalities);
  }

  /** Returns the lexicographically greater or lesser value, where both are defined. */
  public Piecewise extreme(Piecewise other, boolean greatest) {
    return greatest
        ? negate().extreme(other.negate(), false).negate()
        : before(other, true).and(other.before(this, false));
  }

  /** Returns the negation. */
  public Piecewise negate() {
    return scale(BigInteger.ONE.negate(), BigInteger.ONE);
  }

  /** Returns the pieces of both, whose domains must be disjoint. */
  public Piecewise and(Piecewise other) {
    List<Piece> both = new ArrayList<>(pieces);
    both.addAll(other.pieces);
    return new Piecewise(both);
  }

  /** Returns this function where it is defined, and elsewhere the other. */
  public Piecewise orElse(Piecewise other) {
    Piecewise first = spreadOver(other);
    Union taken = first.domain();
    return first.and(
        other
            .spreadOver(this)
            .map(p -> p.on(Subtraction.subtract(p.domain, taken.in(Tuple.NONE, p.inputs())))));
  }

  /** Returns the sum where both are defined, and elsewhere the one that is. */
  public Piecewise unionPlus(Piecewise other) {
    Piecewise a = spreadOver(other);
    Piecewise b = other.spreadOver(this);
    Piecewise common = a.plus(b);
    return common.pieces.isEmpty() ? a.and(b) : common.orElse(a).orElse(b);
  }

  /** Returns the function that sends this one's integer values through the next. */
  public Piecewise andThen(Piecewise next) {
    List<Piece> result = new ArrayList<>();
    for (Piece inner : map(Piece::integral).pieces) {
      Relation graph = Products.graph(inner.domain, inner.range, inner.numerators);
      for (Piece outer : next.pieces) {
        if (outer.inputs().equals(inner.range)) {
          Piece composed = outer.with(v -> v.substitute(inner.numerators), outer.denominator);
          result.add(composed.on(graph.intersectRange(outer.domain).domain()));
        }
      }
    }
    return of(result);
  }

  /** Joins the pieces that have the same expressions, and coalesces their domains. */
  public Piecewise coalesce() {
    Map<List<Object>, Piece> joined = new LinkedHashMap<>();
    for (Piece piece : pieces) {
      joined.merge(
          List.of(piece.inputs(), piece.range, piece.numerators, piece.denominator),
          piece,
          (a, b) -> a.on(a.domain.union(b.domain)));
    }
    return of(new ArrayList<>(joined.values())).map(p -> p.on(Coalescer.coalesce(p.domain)));
  }
}
