package dev.polyhedra.codegen.plan.edit;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.dependence.Dependence;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.IntegerMap;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A loop of the original order. The first {@code depth} dimensions of its statements are those of
 * the loops around it, and its own.
 */
public record Loop(Band band, int depth) {
  /** Returns the names of the statements in it. */
  public Set<String> statements() {
    return member().values().keySet();
  }

  /** Returns its band's only member. */
  public Member member() {
    return band.members().get(0);
  }

  /** Returns a statement's time in this loop. */
  public Affine time(String statement) {
    return member().value(statement);
  }

  /** Returns the name of one statement in it. */
  public String anyStatement() {
    return statements().iterator().next();
  }

  /** Returns those of a SCoP's statements that are in this loop. */
  public List<Piece> inside(Scop scop) {
    return Piece.of(statements(), Piece.whole(scop.statements()));
  }

  /** Returns the others. */
  public List<Piece> outside(Scop scop) {
    List<Piece> others = new ArrayList<>();
    for (Statement statement : scop.statements()) {
      if (!statements().contains(statement.name())) {
        others.add(Piece.whole(statement));
      }
    }
    return others;
  }

  /** Returns the outermost loops at or below a node that lies in that many loops. */
  public static List<Loop> outermost(ScheduleNode node, int depth) {
    List<Loop> loops = new ArrayList<>();
    if (node instanceof Band band) {
      loops.add(new Loop(band, depth + 1));
    } else if (node instanceof Sequence sequence) {
      for (Filter filter : sequence.children()) {
        loops.addAll(outermost(filter.child(), depth));
      }
    }
    return loops;
  }

  /** Returns the loops around a statement, outermost first. */
  public static List<Loop> around(String statement, ScheduleNode root) {
    List<Loop> around = new ArrayList<>();
    ScheduleNode node = root;
    for (int before = -1; before < around.size(); ) {
      before = around.size();
      for (Loop loop : outermost(node, before)) {
        if (loop.statements().contains(statement)) {
          around.add(loop);
          node = loop.band.child();
        }
      }
    }
    return around;
  }

  /**
   * Returns an order that holds this loop, with a new statement at the start or the end of its
   * body. The statement's further dimensions get loops of their own.
   */
  public Schedule withStatement(Schedule order, Statement added, boolean first) {
    List<Statement> more = List.of(added);
    return Trees.adding(
        order,
        more,
        anyStatement(),
        depth - 1,
        loop -> {
          List<Filter> body = new ArrayList<>();
          body.add(new Filter(Trees.all(loop, order), loop.child()));
          body.add(first ? 0 : 1, Trees.inOwnLoops(added, depth));
          return Trees.widened(loop, more, anyStatement(), new Sequence(body));
        });
  }

  /** Returns the outermost loops in its body. */
  public List<Loop> inner() {
    return outermost(band.child(), depth);
  }

  /** Returns whether a dependence has pairs in different iterations of one run of this loop. */
  public boolean carries(Dependence dependence) {
    if (!statements().contains(dependence.source())
        || !statements().contains(dependence.target())) {
      return false;
    }
    IntegerMap pairs = together(dependence.pairs(), depth - 1);
    Affine from = Affine.dimension(depth - 1);
    Affine to = from.shiftDimensions(pairs.domainTuple().size());
    return !pairs.where(from.lessThan(to)).isEmpty() || !pairs.where(to.lessThan(from)).isEmpty();
  }

  /** Returns the pairs that agree in their first dimensions. */
  public static IntegerMap together(IntegerMap pairs, int dimensions) {
    List<Constraint> same = new ArrayList<>();
    for (int d = 0; d < dimensions; d++) {
      same.add(Affine.dimension(d).equalTo(Affine.dimension(pairs.domainTuple().size() + d)));
    }
    return pairs.where(same);
  }
}
