package dev.polyhedra.core.sets;

import dev.polyhedra.core.SpaceMismatchException;
import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.notation.Printer;
import dev.polyhedra.core.relation.AffineHull;
import dev.polyhedra.core.relation.Approximations;
import dev.polyhedra.core.relation.Coalescer;
import dev.polyhedra.core.relation.Gist;
import dev.polyhedra.core.relation.Hulls;
import dev.polyhedra.core.relation.Lexicographic;
import dev.polyhedra.core.relation.Piecewise;
import dev.polyhedra.core.relation.Points;
import dev.polyhedra.core.relation.Products;
import dev.polyhedra.core.relation.Relation;
import dev.polyhedra.core.relation.Scan;
import dev.polyhedra.core.relation.Shapes;
import dev.polyhedra.core.relation.Space;
import dev.polyhedra.core.relation.Subtraction;
import dev.polyhedra.core.relation.Union;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.BiPredicate;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * What sets, maps and their unions have in common: they are integer points that meet a formula of
 * Presburger arithmetic. The points of a map are its pairs.
 *
 * <p>Values are immutable, and threads may share them. Parameters align by name. An {@link
 * IntegerSet} or {@link IntegerMap} lies in one space, and an operand that does not fit it raises a
 * {@link SpaceMismatchException}. A {@link UnionSet} or {@link UnionMap} does the operation in each
 * of its spaces that fits. Any operation may raise a {@link
 * dev.polyhedra.core.BudgetExceededException}. {@code equals} is identity: to compare points, use
 * {@link #isEqual}.
 *
 * @param <T> the class itself, which is that of operands and results
 */
public abstract sealed class Presburger<T extends Presburger<T>>
    permits IntegerSet, UnionSet, PresburgerMap {
  private final Collection<Relation> members;

  /** Null for a value in one space. */
  private final @Nullable Union union;

  Presburger(Relation relation) {
    this.members = List.of(relation);
    this.union = null;
  }

  Presburger(Union union) {
    this.members = union.members();
    this.union = union;
  }

  /** Returns one relation for each space. */
  final Collection<Relation> members() {
    return members;
  }

  /** Returns the relation of a value in one space. */
  final Relation only() {
    return members.iterator().next();
  }

  /** Returns the part of a union in a space. Any other value has but one relation to offer. */
  final Relation part(Tuple domain, Tuple range) {
    return union == null ? only() : union.in(domain, range);
  }

  /** Returns a value of this class. Only a union gets other than one relation. */
  abstract T with(List<Relation> relations);

  final T copy() {
    return with(List.copyOf(members()));
  }

  final boolean isUnion() {
    return union != null;
  }

  /** Applies an operation to each member, and skips those of a union that do not fit. */
  final List<Relation> each(Predicate<Space> fits, UnaryOperator<Relation> operation) {
    List<Relation> results = new ArrayList<>(members().size());
    for (Relation member : members()) {
      if (!isUnion() || fits.test(member.space())) {
        results.add(operation.apply(member));
      }
    }
    return results;
  }

  final T each(UnaryOperator<Relation> operation) {
    return with(each(space -> true, operation));
  }

  /** Applies an operation to each two members, and skips those of unions that do not fit. */
  final List<Relation> pairs(
      Presburger<?> other, BiPredicate<Space, Space> fit, BinaryOperator<Relation> operation) {
    List<Relation> results = new ArrayList<>();
    for (Relation a : members()) {
      Meter.current().spend(other.members().size() / 16); // also for the pairs that do not fit
      for (Relation b : other.members()) {
        if (!isUnion() || fit.test(a.space(), b.space())) {
          results.add(operation.apply(a, b));
        }
      }
    }
    return results;
  }

  private T inEachSpace(Presburger<T> other, BinaryOperator<Relation> operation) {
    List<Relation> results = new ArrayList<>(members().size());
    for (Relation a : members()) {
      results.add(operation.apply(a, other.part(a.space().domain(), a.space().range())));
    }
    return with(results);
  }

  final List<Relation> through(Presburger<?> maps) {
    return pairs(maps, (a, b) -> a.range().equals(b.domain()), Relation::apply);
  }

  /**
   * Returns the number of points of a set, as a function of the parameters; or the number of
   * outputs of a map, as a function of the parameters and the input. The time does not grow with
   * that number.
   *
   * @throws UnboundedException if it is infinite for some parameters and input
   */
  public final QuasiPolynomial card() {
    return QuasiPolynomial.count(members());
  }

  /** Returns whether there is no point, for any values of the parameters. */
  public final boolean isEmpty() {
    for (Relation member : members()) {
      if (!member.isEmpty()) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether emptiness is known without solving anything. False means not known. */
  public final boolean isPlainlyEmpty() {
    return pieceCount() == 0;
  }

  /** Returns whether every point is in the other, for all values of the parameters. */
  public final boolean isSubset(T other) {
    for (Relation a : members()) {
      if (!Subtraction.isSubset(a, other.part(a.space().domain(), a.space().range()))) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether every point is in the other, and the other has more. */
  public final boolean isStrictSubset(T other) {
    return isSubset(other) && !other.isSubset(copy());
  }

  /** Returns whether the two have the same points. */
  public final boolean isEqual(T other) {
    if (isUnion()) {
      return isSubset(other) && other.isSubset(copy());
    }
    return Subtraction.isEqual(only(), other.only());
  }

  /** Returns whether the two have no point in common. */
  public final boolean isDisjoint(T other) {
    return intersect(other).isEmpty();
  }

  /** Returns whether each value of the parameters, and each input, has finitely many points. */
  public final boolean isBounded() {
    for (Relation member : members()) {
      if (!Points.isBounded(member)) {
        return false;
      }
    }
    return true;
  }

  /** Returns the points of either. */
  public final T union(T other) {
    if (!isUnion()) {
      return inEachSpace(other, Relation::union);
    }
    List<Relation> both = new ArrayList<>(members());
    both.addAll(other.members());
    return with(both);
  }

  /** Returns the common points. Of two {@link IntegerSet}s, either may be a parameter set. */
  public final T intersect(T other) {
    return inEachSpace(other, Relation::intersect);
  }

  /** Returns the points that are not in the other. */
  public final T subtract(T other) {
    return inEachSpace(other, Subtraction::subtract);
  }

  /** Returns all points of the spaces that have a piece here. */
  public final T universe() {
    return each(member -> Relation.universe(member.space()));
  }

  /** Returns each point paired with each of the other's, in wrapped tuples. */
  public final T product(T other) {
    return with(
        pairs(other, (a, b) -> true, (a, b) -> Products.product(a, b, a.space().isMap(), true)));
  }

  /** Makes each wrapped tuple flat, and drops its name. */
  public final T flatten() {
    return each(Products::flatten);
  }

  /** Returns the names of the parameters. */
  public final List<String> parameters() {
    Set<String> names = new LinkedHashSet<>();
    for (Relation member : members()) {
      names.addAll(member.space().parameters());
    }
    return List.copyOf(names);
  }

  /** Returns the values of the parameters for which there is a point. */
  public final IntegerSet parameterSet() {
    List<Relation> parts =
        each(s -> true, m -> (m.space().isMap() ? Products.wrap(m) : m).domain());
    return new IntegerSet(Relation.union(new Space(List.of(), Tuple.NONE, Tuple.NONE), parts));
  }

  /** Returns the points for the values in a parameter set. */
  public final T intersectParameters(IntegerSet parameterSet) {
    Relation values = parameterSet.requireParameterSet();
    return each(member -> member.intersect(values));
  }

  /** Returns the points that there are for some values of the named parameters. */
  public final T projectOutParameters(Collection<String> names) {
    return each(member -> Shapes.projectOutParameters(member, names));
  }

  /** Gives a parameter a value, and removes it. */
  public final T fix(String parameter, long value) {
    return fix(parameter, BigInteger.valueOf(value));
  }

  /** Gives a parameter a value, and removes it. */
  public final T fix(String parameter, BigInteger value) {
    return each(member -> Shapes.fix(member, parameter, value));
  }

  /** Gives a parameter another name. If that name is taken, the two parameters become one. */
  public final T renameParameter(String name, String newName) {
    return each(member -> Shapes.renameParameter(member, name, newName));
  }

  /** Removes the parameters that no constraint names. */
  public final T dropUnusedParameters() {
    return each(Shapes::dropUnusedParameters);
  }

  /** Returns the number of convex pieces, which may overlap or be empty. */
  public final int pieceCount() {
    int count = 0;
    for (Relation member : members()) {
      count += member.pieces().size();
    }
    return count;
  }

  /** Returns the convex pieces. */
  public final List<T> pieces() {
    List<T> pieces = new ArrayList<>();
    for (Relation member : members()) {
      for (Relation piece : member.split()) {
        pieces.add(with(List.of(piece)));
      }
    }
    return pieces;
  }

  /** Returns the same points in pieces that do not overlap. */
  public final T makeDisjoint() {
    return each(Subtraction::makeDisjoint);
  }

  /** Drops empty pieces and redundant constraints, and states the equalities that are implied. */
  public final T removeRedundancies() {
    return each(Coalescer::removeRedundancies);
  }

  /** As {@link #removeRedundancies}, and also merges pieces whose union is convex. */
  public final T coalesce() {
    return each(Coalescer::coalesce);
  }

  /** Returns something simpler with the same points within a context. */
  public final T gist(T context) {
    return inEachSpace(context, Gist::of);
  }

  /** Returns something simpler with the same points for the values in a parameter set. */
  public final T gistParameters(IntegerSet parameterSet) {
    Relation values = parameterSet.requireParameterSet();
    return each(member -> Gist.of(member, values));
  }

  /** Returns one piece with the equalities, and some of the strides, that every point meets. */
  public final T affineHull() {
    return each(AffineHull::of);
  }

  /** Returns a convex superset, made of the pieces' constraints, shifted until they hold on all. */
  public final T simpleHull() {
    return each(Approximations::simpleHull);
  }

  /** Returns the least closed convex set that holds the integer points. It can be costly. */
  public final T convexHull() {
    return each(Hulls::convex);
  }

  /** As {@link #convexHull}, but it holds the rational points of each piece too, and costs less. */
  public final T polyhedralHull() {
    return each(Hulls::polyhedral);
  }

  /**
   * Returns the convex bounds of each dimension of a set, or output of a map, on its own, in terms
   * of the parameters and inputs. For {@code 0 <= j <= i < n} they are {@code 0 <= i, j < n}.
   */
  public final T boxHull() {
    return each(Hulls::box);
  }

  /** Returns a superset, found over the rationals, without floors or existential variables. */
  public final T withoutFloors() {
    return each(Approximations::withoutLocals);
  }

  /**
   * Keeps the lexicographically least point of a set, or output of each input, for each value of
   * the parameters.
   *
   * @throws UnboundedException if there is no least one
   */
  public final T lexMin() {
    return each(Lexicographic.MIN::of);
  }

  /**
   * Keeps the lexicographically greatest point of a set, or output of each input, for each value of
   * the parameters.
   *
   * @throws UnboundedException if there is no greatest one
   */
  public final T lexMax() {
    return each(Lexicographic.MAX::of);
  }

  /**
   * Returns {@link #lexMin} as a function of the parameters and the inputs.
   *
   * @throws UnboundedException if there is no least value
   * @throws SpaceMismatchException if one input has outputs in two tuples
   */
  public final PiecewiseAffine lexMinFunction() {
    return new PiecewiseAffine(Piecewise.optimum(members(), Lexicographic.MIN));
  }

  /**
   * Returns {@link #lexMax} as a function of the parameters and the inputs.
   *
   * @throws UnboundedException if there is no greatest value
   * @throws SpaceMismatchException if one input has outputs in two tuples
   */
  public final PiecewiseAffine lexMaxFunction() {
    return new PiecewiseAffine(Piecewise.optimum(members(), Lexicographic.MAX));
  }

  /** Returns one point, with the parameters fixed, or none if there is none. */
  public final T sample() {
    List<Relation> found = List.of();
    for (Relation member : members()) {
      found = List.of(Points.sample(member));
      if (!found.get(0).pieces().isEmpty()) {
        break;
      }
    }
    return with(found);
  }

  /**
   * Returns the points that there are for some values of the parameters: space by space, each once,
   * in lexicographic order. They are found as the stream asks for them, within the budget of the
   * thread that asks. A pair of a map is a point of the wrapped tuple.
   *
   * @throws UnboundedException if there are infinitely many; {@link #fix} the parameters first
   */
  public final Stream<Point> points() {
    List<Tuple> tuples = new ArrayList<>();
    List<Scan> scans = new ArrayList<>();
    for (Relation member : members()) {
      Relation set = member.space().isMap() ? Products.wrap(member) : member;
      Scan scan = new Scan(set);
      if (scan.hasNext()) {
        tuples.add(set.space().range());
        scans.add(scan);
      }
    }
    // Not flatMap, which would compute a whole space for the first step of an iterator.
    Iterator<Point> points =
        new Iterator<>() {
          private int index;

          @Override
          public boolean hasNext() {
            return index < scans.size();
          }

          @Override
          public Point next() {
            if (!hasNext()) {
              throw new NoSuchElementException();
            }
            Point point = new Point(tuples.get(index), scans.get(index).next());
            index += scans.get(index).hasNext() ? 0 : 1;
            return point;
          }
        };
    int traits = Spliterator.ORDERED | Spliterator.DISTINCT | Spliterator.NONNULL;
    return StreamSupport.stream(Spliterators.spliteratorUnknownSize(points, traits), false);
  }

  /** Returns the text in isl's notation. */
  @Override
  public final String toString() {
    return Printer.print(members());
  }
}
