package dev.polyhedra.core.counting;

import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.relation.Coalescer;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Shapes;
import dev.polyhedra.core.relation.Space;
import dev.polyhedra.core.relation.Subtraction;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/**
 * Values on disjoint sets, none of them empty. The sets lie in any tuples, or else all constrain
 * parameters alone.
 *
 * @param <V> what holds on one set: a polynomial, or the greatest or least of several
 */
public record Cases<V>(List<String> parameters, List<Piece<V>> pieces) {
  /** A value, and where it holds. */
  public record Piece<V>(Relation domain, V value) {
    /** Returns the tuple of the domain. */
    public Tuple tuple() {
      return domain.space().range();
    }
  }

  /** Returns the function without pieces. */
  public static <V> Cases<V> nowhere(List<String> parameters) {
    return new Cases<>(parameters, List.of());
  }

  /** Returns the function with one piece, or with none if the domain is empty. */
  public static <V> Cases<V> of(Relation domain, V value) {
    List<Piece<V>> pieces = domain.isEmpty() ? List.of() : List.of(new Piece<>(domain, value));
    return new Cases<>(domain.space().parameters(), pieces);
  }

  /** Returns the function that combines the values where both have one, and keeps all others. */
  public Cases<V> merge(Cases<V> other, BinaryOperator<V> combine) {
    if (!pieces.isEmpty()
        && !other.pieces.isEmpty()
        && pieces.get(0).tuple().isNone() != other.pieces.get(0).tuple().isNone()) {
      throw new SpaceMismatchException(
          "the tuples "
              + pieces.get(0).tuple()
              + " and "
              + other.pieces.get(0).tuple()
              + " differ");
    }
    List<Piece<V>> merged = new ArrayList<>();
    List<Piece<V>> theirs = new ArrayList<>(other.pieces);
    for (Piece<V> piece : pieces) {
      Relation rest = piece.domain();
      for (int i = 0; i < theirs.size() && !rest.pieces().isEmpty(); i++) {
        Piece<V> their = other.pieces.get(i);
        if (piece.tuple().equals(their.tuple())) {
          Relation both = piece.domain().intersect(their.domain());
          if (!both.isEmpty()) {
            merged.add(new Piece<>(both, combine.apply(piece.value(), their.value())));
            rest = Subtraction.subtract(rest, their.domain());
            Relation theirRest = Subtraction.subtract(theirs.get(i).domain(), piece.domain());
            theirs.set(i, new Piece<>(theirRest, their.value()));
          }
        }
      }
      merged.add(new Piece<>(rest, piece.value()));
    }
    merged.addAll(theirs);
    merged.removeIf(piece -> piece.domain().pieces().isEmpty());
    return new Cases<>(parametersWith(other), merged);
  }

  /** Returns the function that has a value only where both have one. Parameter sets meet all. */
  public <W> Cases<V> meet(Cases<W> other, BiFunction<V, W, V> combine) {
    List<Piece<V>> common = new ArrayList<>();
    for (Piece<V> a : pieces) {
      for (Piece<W> b : other.pieces) {
        if (a.tuple().equals(b.tuple()) || a.tuple().isNone() || b.tuple().isNone()) {
          Relation both = a.domain().intersect(b.domain());
          if (!both.isEmpty()) {
            common.add(new Piece<>(both, combine.apply(a.value(), b.value())));
          }
        }
      }
    }
    return new Cases<>(parametersWith(other), common);
  }

  private List<String> parametersWith(Cases<?> other) {
    Set<String> all = new LinkedHashSet<>(parameters);
    all.addAll(other.parameters);
    return List.copyOf(all);
  }

  /** Returns the function with each value changed. */
  public <W> Cases<W> map(Function<V, W> change) {
    List<Piece<W>> changed = new ArrayList<>();
    for (Piece<V> piece : pieces) {
      changed.add(new Piece<>(piece.domain(), change.apply(piece.value())));
    }
    return new Cases<>(parameters, changed);
  }

  /** Gives a parameter a value in the domains, and removes it. */
  public Cases<V> fix(String parameter, BigInteger value) {

    List<Piece<V>> kept = new ArrayList<>();
    for (Piece<V> piece : pieces) {
      Relation rest = Shapes.fix(piece.domain(), parameter, value);
      if (!rest.isEmpty()) {
        kept.add(new Piece<>(rest, piece.value()));
      }
    }
    return new Cases<>(parameters.stream().filter(name -> !name.equals(parameter)).toList(), kept);
  }

  /** Returns the function without the pieces that have a certain value. */
  public Cases<V> without(V value) {
    List<Piece<V>> kept = new ArrayList<>(pieces);
    kept.removeIf(piece -> piece.value().equals(value));
    return new Cases<>(parameters, kept);
  }

  /** Returns the same function with one piece for each value, on a coalesced set. */
  public Cases<V> coalesce() {
    Map<List<Object>, Piece<V>> groups = new LinkedHashMap<>();
    for (Piece<V> piece : pieces) {
      groups.merge(
          List.of(piece.tuple(), piece.value()),
          piece,
          (a, b) -> new Piece<>(a.domain().union(b.domain()), a.value()));
    }
    List<Piece<V>> coalesced = new ArrayList<>();
    for (Piece<V> group : groups.values()) {
      Relation aligned = group.domain().in(new Space(parameters, Tuple.NONE, group.tuple()));
      coalesced.add(new Piece<>(Coalescer.coalesce(aligned), group.value()));
    }
    return new Cases<>(parameters, coalesced);
  }
}
