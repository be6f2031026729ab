package dev.polyhedra.core.relation;

import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.arith.Row;
import dev.polyhedra.core.solver.ParametricProgram;
import dev.polyhedra.core.solver.Polyhedron;
import dev.polyhedra.core.solver.Region;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The lexicographically least or greatest output of a relation, for each input. */
public enum Lexicographic {
  MIN(1),
  MAX(-1);

  /**
   * The optimum on a part of the domain, as expressions in the inputs. Where one piece has none,
   * the values stop before the first output that goes on for ever; an earlier output of another
   * piece may still beat them.
   */
  record Optimum(Relation domain, List<Affine> values) {}

  private final int sign;

  Lexicographic(int sign) {
    this.sign = sign;
  }

  /** Returns the relation that has only the optimal outputs. */
  public Relation of(Relation relation) {
    List<Relation> graphs = new ArrayList<>();
    for (Optimum optimum : optima(relation)) {
      graphs.add(graph(relation.space(), optimum.values()).intersectDomain(optimum.domain()));
    }
    return Relation.union(relation.space(), graphs);
  }

  /** Returns the map whose outputs are the given expressions in its inputs. */
  public static Relation graph(Space space, List<Affine> values) {
    List<Constraint> equalities = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      equalities.add(Affine.dimension(space.domain().size() + i).equalTo(values.get(i)));
    }
    return Relation.of(space, equalities);
  }

  /** Returns the points at which one list of values comes before another of the same length. */
  public static Relation before(
      Space space, List<Affine> first, List<Affine> second, boolean orEqual) {
    List<Relation> cases = new ArrayList<>();
    List<Constraint> prefix = new ArrayList<>();
    for (int i = 0; i < first.size(); i++) {
      boolean last = i == first.size() - 1;
      prefix.add(first.get(i).plus(last && orEqual ? 0 : 1).atMost(second.get(i)));
      cases.add(Relation.of(space, prefix));
      prefix.set(i, first.get(i).equalTo(second.get(i)));
    }
    return first.isEmpty() && orEqual ? Relation.universe(space) : Relation.union(space, cases);
  }

  /** Returns the optima, whose domains are disjoint and not empty. */
  List<Optimum> optima(Relation relation) {
    List<Optimum> best = new ArrayList<>();
    for (Polyhedron piece : relation.pieces()) {
      List<Optimum> rivals = solve(relation.space(), piece);
      best = best.isEmpty() ? rivals : contest(best, rivals);
    }
    for (Optimum optimum : best) {
      if (optimum.values().size() < relation.space().range().size()) {
        throw new UnboundedException();
      }
    }
    return best;
  }

  private List<Optimum> solve(Space space, Polyhedron piece) {
    Row[] mirror = new Row[piece.width()];
    for (int column = 0; column < mirror.length; column++) {
      boolean output = column >= space.firstOutput() && column < space.width();
      mirror[column] = output && sign < 0 ? Row.unit(column).negate() : Row.unit(column);
    }
    Region problem = Floors.find(piece.compose(mirror), space.firstOutput(), space.width());
    List<Optimum> optima = new ArrayList<>();
    for (ParametricProgram.Solution solution : ParametricProgram.solve(problem)) {

      Decoder decoder = new Decoder(space.parameters(), solution.where());
      List<Affine> values = new ArrayList<>();
      int bounded = Math.min(solution.values().size(), space.range().size());
      for (ParametricProgram.Value value : solution.values().subList(0, bounded)) {
        values.add(decoder.expression(value.numerator()).floorDivide(value.divisor()).times(sign));
      }
      Space inputs = space.with(Tuple.NONE, space.domain());
      optima.add(new Optimum(Relation.of(inputs, solution.where().polyhedron()), values));
    }
    return gather(optima);
  }

  /** Where two optima compete, the loser gives up the common part. Ties go to the holder. */
  private List<Optimum> contest(List<Optimum> holders, List<Optimum> rivals) {
    List<Optimum> result = new ArrayList<>();
    List<Optimum> challengers = new ArrayList<>(rivals);
    for (Optimum holder : holders) {
      Relation held = holder.domain();
      for (int i = 0; i < rivals.size(); i++) {
        Optimum rival = rivals.get(i);
        if (!holder.domain().intersect(rival.domain()).isEmpty()) {
          held = Subtraction.subtract(held, wins(rival, holder, false));
          Relation left =
              Subtraction.subtract(challengers.get(i).domain(), wins(holder, rival, true));
          challengers.set(i, new Optimum(left, rival.values()));
        }
      }
      result.add(new Optimum(held, holder.values()));
    }
    result.addAll(challengers);
    return gather(result);
  }

  private Relation wins(Optimum a, Optimum b, boolean onTies) {
    int shared = Math.min(a.values().size(), b.values().size());
    List<Affine> first = (sign > 0 ? a : b).values().subList(0, shared);
    List<Affine> second = (sign > 0 ? b : a).values().subList(0, shared);
    boolean takesTies =
        a.values().size() == b.values().size() ? onTies : a.values().size() == shared;
    return a.domain().intersect(before(a.domain().space(), first, second, takesTies));
  }

  /** Joins the optima that have the same values. */
  private static List<Optimum> gather(List<Optimum> optima) {
    Map<List<Affine>, Relation> domains = new LinkedHashMap<>();
    for (Optimum optimum : optima) {
      Relation earlier = domains.get(optimum.values());
      domains.put(
          optimum.values(), earlier == null ? optimum.domain() : earlier.union(optimum.domain()));
    }
    List<Optimum> gathered = new ArrayList<>();
    for (Map.Entry<List<Affine>, Relation> entry : domains.entrySet()) {
      Relation domain = entry.getValue();
      if (!domain.isEmpty()) {
        gathered.add(
            new Optimum(
                domain.pieces().size() > 1 ? Coalescer.coalesce(domain) : domain, entry.getKey()));
      }
    }
    return gathered;
  }
}
