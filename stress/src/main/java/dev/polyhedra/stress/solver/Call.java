package dev.polyhedra.stress.solver;

import static dev.polyhedra.stress.solver.Claim.not;
import static dev.polyhedra.stress.solver.Claim.that;

import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.affine.Value;
import dev.polyhedra.core.sets.Approximation;
import dev.polyhedra.core.sets.PiecewiseAffine;
import dev.polyhedra.core.sets.Presburger;
import dev.polyhedra.core.sets.QuasiPolynomial;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * An operation, and what must be true of its answer. In its texts, {@code A} and {@code B} stand
 * for the operands, and {@code R} for the answer.
 *
 * @param pattern the line for the calculator
 * @param claims takes the answer, which may be an {@link UnboundedException}
 */
record Call(String pattern, Shape shape, Function<Object, List<Claim>> claims) {
  /** What operands a call takes. */
  enum Shape {
    /** Sets, or else maps, in one space. */
    ALIKE,
    /** Sets of any one number of dimensions. */
    SETS,
    /** Sets of two dimensions. */
    PLANES,
    /**
     * Sets of two dimensions, mostly in a box and with small numbers, so that isl can list the
     * points.
     */
    FEW_POINTS,
    /** Maps from a space to itself. */
    MAPS,
    /** Such a map, and a set in that space. */
    MAP_AND_SET,
    /** A map whose outputs are near its inputs. */
    STEPS
  }

  private static final String FIRST = "apply(A, { [i, j] -> [i] })";
  private static final String OBJECTIVE = "{ [i, j] -> [3i - 2j + floor(i/2)] }";
  private static final String VALUES = "for_some_parameters(apply(A, " + OBJECTIVE + "))";

  static final List<Call> ALL =
      List.of(
          question("empty(A)", Shape.ALIKE),
          question("subset(A, B)", Shape.ALIKE),
          question("strict_subset(A, B)", Shape.ALIKE),
          question("equal(A, B)", Shape.ALIKE),
          question("disjoint(A, B)", Shape.ALIKE),
          question("bounded(A)", Shape.SETS),
          question("single_valued(A)", Shape.MAPS),
          question("injective(A)", Shape.MAPS),
          likeIsl("intersect(A, B)", Shape.ALIKE),
          likeIsl("union(A, B)", Shape.ALIKE),
          likeIsl("subtract(A, B)", Shape.ALIKE),
          likeIsl("complement(A)", Shape.ALIKE),
          likeIsl("apply(A, B)", Shape.MAPS),
          likeIsl("apply(B, A)", Shape.MAP_AND_SET),
          likeIsl("apply_domain(A, B)", Shape.MAPS),
          likeIsl("intersect_domain(A, B)", Shape.MAP_AND_SET),
          likeIsl("subtract_range(A, B)", Shape.MAP_AND_SET),
          likeIsl("lex_lt(A, B)", Shape.MAPS),
          likeIsl("domain(A)", Shape.MAPS),
          likeIsl("range(A)", Shape.MAPS),
          likeIsl("reverse(A)", Shape.MAPS),
          likeIsl("deltas(A)", Shape.MAPS),
          equal("coalesce(A)", Shape.ALIKE, "A"),
          equal("coalesce(union(subtract(A, B), intersect(A, B)))", Shape.ALIKE, "A"),
          equal("remove_redundancies(A)", Shape.ALIKE, "A"),
          equal("project_out(A, 1, 1)", Shape.PLANES, FIRST),
          equal("eliminate(A, 0, 1)", Shape.PLANES, "apply(A, { [i, j] -> [k, j] })"),
          equal("params(A)", Shape.PLANES, "apply(A, { [i, j] -> [] })"),
          equal("fixed_power(A, 2)", Shape.STEPS, "apply(A, A)"),
          meeting("gist(A, B)", Shape.ALIKE, "equal(intersect(R, B), intersect(A, B))"),
          meeting(
              "affine_hull(A)",
              Shape.ALIKE,
              "subset(A, R)",
              "subset(R, remove_divs(affine_hull(A)))"),
          meeting(
              "convex_hull(A)", Shape.FEW_POINTS, "subset(A, R)", "subset(R, polyhedral_hull(A))"),
          meeting("polyhedral_hull(A)", Shape.PLANES, "subset(A, R)"),
          meeting("simple_hull(A)", Shape.ALIKE, "subset(A, R)"),
          meeting("box_hull(A)", Shape.FEW_POINTS, "subset(A, R)"),
          meeting("remove_divs(A)", Shape.ALIKE, "subset(A, R)"),
          new Call("lexmin(A)", Shape.ALIKE, answer -> optimum("lexmin", "A", answer)),
          new Call("lexmax(A)", Shape.ALIKE, answer -> optimum("lexmax", "A", answer)),
          new Call("lexmin_function(A)", Shape.MAPS, answer -> optimum("lexmin", "A", answer)),
          new Call("dim_min(A, 0)", Shape.PLANES, answer -> optimum("lexmin", FIRST, answer)),
          new Call("dim_max(A, 0)", Shape.PLANES, answer -> optimum("lexmax", FIRST, answer)),
          new Call(
              "min_val(A, " + OBJECTIVE + ")", Shape.PLANES, answer -> extreme("lexmin", answer)),
          new Call(
              "max_val(A, " + OBJECTIVE + ")", Shape.PLANES, answer -> extreme("lexmax", answer)),
          new Call("sample(A)", Shape.ALIKE, Call::sample),
          new Call("make_disjoint(A)", Shape.ALIKE, Call::partition),
          new Call("transitive_closure(A)", Shape.STEPS, Call::closure),
          new Call("card(A)", Shape.FEW_POINTS, Call::count));

  private static Call question(String question, Shape shape) {
    return new Call(
        "is_" + question, shape, answer -> List.of(new Claim(question, answer.toString())));
  }

  private static Call likeIsl(String pattern, Shape shape) {
    return equal(pattern, shape, pattern);
  }

  private static Call equal(String pattern, Shape shape, String expected) {
    return meeting(pattern, shape, "equal(R, " + expected + ")");
  }

  private static Call meeting(String pattern, Shape shape, String... truths) {
    return new Call(pattern, shape, answer -> Stream.of(truths).map(Claim::that).toList());
  }

  /**
   * isl's lexmin refuses a set if one of its pieces is unbounded, so then the definition judges.
   */
  private static List<Claim> optimum(String order, String operand, Object answer) {
    String mirrored = order.equals("lexmin") ? operand : "negated(" + operand + ")";
    if (answer instanceof UnboundedException) {
      return List.of(not("equal(domain(%s), domain(unbeaten(%1$s)))".formatted(mirrored)));
    }
    if (answer instanceof PiecewiseAffine function && function.pieces().isEmpty()) {
      return List.of(that("empty(A)"));
    }
    String best = order.equals("lexmin") ? "R" : "negated(R)";
    return List.of(
        that("equal(R, " + order + "(" + operand + "))")
            .orElse("equal(" + best + ", unbeaten(" + mirrored + "))"));
  }

  private static List<Claim> extreme(String order, Object answer) {
    if (answer instanceof Value value) {
      return List.of(
          that(value.isNaN() ? "empty(A)" : "equal({ [R] }, " + order + "(" + VALUES + "))"));
    }
    return optimum(order, VALUES, answer);
  }

  private static List<Claim> sample(Object answer) {
    return ((Presburger<?>) answer).isPlainlyEmpty()
        ? List.of(that("empty(A)"))
        : List.of(
            that("subset(R, A)"), not("empty(R)"), that("single_valued(for_some_parameters(R))"));
  }

  private static List<Claim> partition(Object answer) {
    List<Claim> claims = new ArrayList<>(List.of(that("equal(R, A)")));
    String earlier = "";
    for (Object piece : ((Presburger<?>) answer).pieces()) {
      if (!earlier.isEmpty()) {
        claims.add(that("disjoint(" + earlier + ", " + piece + ")"));
      }
      earlier = earlier.isEmpty() ? piece.toString() : "union(" + earlier + ", " + piece + ")";
    }
    return claims;
  }

  /**
   * An exact closure has the steps, is closed under a further one, and lies within isl's superset.
   * Any other has at least the short paths.
   */
  private static List<Claim> closure(Object answer) {
    return ((Approximation<?>) answer).isExact()
        ? List.of(that("equal(R, union(A, apply(R, A)))"), that("subset(R, closure(A))"))
        : List.of(that("subset(union(A, apply(A, union(A, apply(A, A)))), R)"));
  }

  private static List<Claim> count(Object answer) {
    if (answer instanceof UnboundedException) {
      return List.of(not("bounded(A)"));
    }
    List<Claim> claims = new ArrayList<>(List.of(that("bounded(A)")));
    for (int[] values : new int[][] {{0, 0}, {-2, 3}, {1, -1}, {4, 2}, {11, 7}}) {
      String fixed = "[n, m] -> { [i, j] : n = " + values[0] + " and m = " + values[1] + " }";
      Value count = ((QuasiPolynomial) answer).fix("n", values[0]).fix("m", values[1]).evaluate();
      claims.add(
          new Claim("count(for_some_parameters(intersect(A, " + fixed + ")))", count.toString()));
    }
    return claims;
  }
}
