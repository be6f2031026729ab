package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.UnboundedException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.loops.Expr;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.loops.facts.Conjunction;
import dev.polyhedra.core.loops.facts.Inequality;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Context;
import dev.polyhedra.core.schedule.Expansion;
import dev.polyhedra.core.schedule.Extension;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Guard;
import dev.polyhedra.core.schedule.Isolation;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.schedule.Tiles;
import dev.polyhedra.core.sets.IntegerSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns a schedule tree into loops that run each of its instances once, in its order.
 *
 * <p>The domain is divided into disjoint {@linkplain Piece pieces}, which travel down the tree.
 * Each member of a band gives loops that cover the pieces' shadows; each leaf tests whatever
 * constraints of a piece the loops have not enforced.
 */
public final class LoopGenerator {
  /** The factor by which splitting outer loops may multiply the statements, over all levels. */
  private static final double GROWTH = 6;

  private LoopGenerator() {}

  /**
   * Returns the loops. Their counters are {@code c0}, {@code c1}, ..., with a longer prefix if a
   * parameter has such a name.
   *
   * @param context the values of the parameters for which the loops must be right
   * @throws UnboundedException if a statement has infinitely many instances
   * @throws BudgetExceededException if the step budget runs out
   */
  public static LoopNode generate(Schedule schedule, IntegerSet context) {
    return start(schedule, context, false);
  }

  /**
   * Like {@link #generate(Schedule, IntegerSet)} for all values of the parameters, but the upper
   * bound of a loop may be {@link Expr.Infinity}.
   *
   * @throws UnboundedException if a loop would have no first iteration
   */
  public static LoopNode endless(Schedule schedule) {
    return start(schedule, IntegerSet.universe(Tuple.NONE), true);
  }

  private static LoopNode start(Schedule schedule, IntegerSet context, boolean allowsEndless) {
    String prefix = Names.counterPrefix(schedule, context);
    Conjunction facts = Conjunction.of(Disjunction.hull(context));
    Scope scope = new Scope(facts, Iteration.OUTERMOST, prefix, 0, GROWTH, true, allowsEndless);
    List<Piece> pieces = new ArrayList<>();
    for (IntegerSet instances : schedule.domain().sets()) {
      pieces.addAll(Disjunction.of(instances).restrict(Piece.universe(instances.tuple())));
    }
    return generate(schedule.root(), pieces, scope).toNode(scope);
  }

  /** Returns the code that runs some pieces in the order of a subtree. */
  static Code generate(ScheduleNode node, List<Piece> pieces, Scope scope) {
    Code code = new Code();
    if (pieces.isEmpty() && scope.iteration().isVoid()) {
      return code;
    }
    if (node instanceof Sequence sequence) {
      for (Filter filter : sequence.children()) {
        code.append(filter(filter, pieces, scope));
      }
    } else if (node instanceof Filter filter) {
      code = filter(filter, pieces, scope);
    } else if (node instanceof Mark mark) {
      code = generate(mark.child(), pieces, scope);
      if (!code.isEmpty()) {
        code = Code.of(List.of(), new LoopNode.Mark(mark.label(), code.toNode(scope)));
      }
    } else if (node instanceof Band band) {
      code = loops(band, 0).generate(pieces, scope);
    } else if (node instanceof Tiles tiles) {
      code = pieces.isEmpty() ? code : new TileLoops(tiles).generate(pieces, scope);
    } else if (node instanceof Isolation isolation) {
      code = IsolatedLoops.from(isolation, 0).generate(pieces, scope);
    } else if (node instanceof Context context) {
      code =
          generate(context.child(), pieces, scope.assuming(Disjunction.hull(context.parameters())));
    } else if (node instanceof Guard guard) {
      Disjunction cases = Disjunction.of(guard.condition()).substitute(scope.iteration().time());
      code = cases.guarding(inside -> generate(guard.child(), pieces, inside), scope);
    } else if (node instanceof Extension extension) {
      code = Grafts.extend(extension, pieces, scope);
    } else if (node instanceof Expansion expansion) {
      code = Grafts.expand(expansion, pieces, scope);
    } else {
      for (Piece piece : pieces) {
        code.append(leaf(piece, scope));
      }
    }
    return code;
  }

  private static Code filter(Filter filter, List<Piece> pieces, Scope scope) {
    Map<Tuple, Disjunction> cases = new HashMap<>();
    for (IntegerSet instances : filter.instances().sets()) {
      cases.put(instances.tuple(), Disjunction.of(instances));
    }
    List<Piece> passed = new ArrayList<>();
    for (Piece piece : pieces) {
      passed.addAll(cases.getOrDefault(piece.statement(), Disjunction.NONE).restrict(piece));
    }
    List<Piece> hosts = new ArrayList<>();
    for (Piece host : scope.iteration().hosts()) {
      if (cases.containsKey(host.statement())) {
        hosts.add(host);
      }
    }
    return generate(filter.child(), passed, scope.in(scope.iteration().withHosts(hosts)));
  }

  static Body body(ScheduleNode node) {
    return (pieces, scope) -> generate(node, pieces, scope);
  }

  /** Returns the loops for the members of a band from a position on. */
  static Body loops(Band band, int first) {
    Body body = body(band.child());
    int last = band.members().size() - 1;
    for (int k = last; k >= first; k--) {
      body =
          new MemberLoops(band.members().get(k), k == last ? ranks(band.child()) : Map.of(), body);
    }
    return body;
  }

  /** If the node is a sequence, returns the place of each statement that has only one in it. */
  private static Map<String, Integer> ranks(ScheduleNode node) {
    Map<String, Integer> ranks = new HashMap<>();
    List<String> repeated = new ArrayList<>();
    List<Filter> children = node instanceof Sequence sequence ? sequence.children() : List.of();
    for (int rank = 0; rank < children.size(); rank++) {
      for (IntegerSet set : children.get(rank).instances().sets()) {
        if (ranks.put(set.tuple().name(), rank) != null) {
          repeated.add(set.tuple().name());
        }
      }
    }
    ranks.keySet().removeAll(repeated);
    return ranks;
  }

  /** Runs a piece: in loops over the dimensions that the tree leaves open, and under its guards. */
  private static Code leaf(Piece piece, Scope scope) {
    String statement = piece.statement().name();
    int open = piece.openDimension();
    if (open >= 0) {
      Member member = Member.of(Map.of(statement, Affine.dimension(open)));
      Body body = (fixed, inner) -> leaf(fixed.get(0), inner);
      return new MemberLoops(member, Map.of(), body).generate(List.of(piece), scope);
    }
    List<Inequality> guards =
        piece.constraints().resolved(scope.facts()).given(scope.facts()).inequalities();
    Scope inside = scope.assuming(guards);
    if (!guards.isEmpty() && inside.facts().isContradictory()) {
      return new Code();
    }
    List<Expr> arguments = new ArrayList<>();
    for (Affine argument : piece.arguments()) {
      arguments.add(Expressions.value(argument, inside));
    }
    return Code.of(guards, new LoopNode.Instance(statement, arguments));
  }
}
