package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.loops.facts.Inequality;
import dev.polyhedra.core.schedule.Isolation;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.sets.IntegerSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Generates the loops for one member of a band with an isolated part: before the part's shadow,
 * within it, and after it. Only within it are the further members cut in the same way.
 */
final class IsolatedLoops implements Body {
  private final Isolation isolation;
  private final int position;
  private final Member member;

  // Each is an expression in the members' values that is not negative in the shadow. The starts
  // include those that do not involve this member.
  private final List<Affine> starts = new ArrayList<>();
  private final List<Affine> ends = new ArrayList<>();

  private IsolatedLoops(Isolation isolation, int position) {
    this.isolation = isolation;
    this.position = position;
    this.member = isolation.child().members().get(position);

    int inner = isolation.kinds().size() - position - 1;
    int last = isolation.part().dimensions() - inner - 1;
    IntegerSet shadow = isolation.part().projectOut(last + 1, inner).withoutFloors();
    for (Inequality bound : Disjunction.hull(shadow)) {
      (bound.expression().coefficient(last).signum() < 0 ? ends : starts).add(bound.expression());
    }
  }

  /** Returns the loops for the members from a position on. */
  static Body from(Isolation isolation, int position) {
    return position == isolation.kinds().size()
        ? LoopGenerator.body(isolation.child().child())
        : new IsolatedLoops(isolation, position);
  }

  @Override
  public Code generate(List<Piece> pieces, Scope scope) {
    List<Piece> before = new ArrayList<>();
    List<Piece> within = new ArrayList<>();
    List<Piece> after = new ArrayList<>();
    for (Piece piece : pieces) {
      List<Affine> time = new ArrayList<>(scope.iteration().time());
      time.add(member.value(piece.statement().name()));
      within.add(cut(cut(piece, starts, time, before), ends, time, after));
    }

    Member isolated = member.withKind(isolation.kinds().get(position));
    Body inside = new MemberLoops(isolated, Map.of(), from(isolation, position + 1));
    Body outside = LoopGenerator.loops(isolation.child(), position);
    Code code = outside.generate(before, scope);
    code.append(inside.generate(within, scope));
    code.append(outside.generate(after, scope));
    return code;
  }

  /** Returns the part of a piece that obeys the bounds, and adds the others to a list. */
  private static Piece cut(Piece piece, List<Affine> bounds, List<Affine> time, List<Piece> rest) {
    for (Affine bound : bounds) {
      Affine slack = bound.substitute(time);
      rest.add(piece.where(List.of(slack.lessThan(Affine.ZERO))));
      piece = piece.where(List.of(Constraint.nonNegative(slack)));
    }
    return piece;
  }
}
