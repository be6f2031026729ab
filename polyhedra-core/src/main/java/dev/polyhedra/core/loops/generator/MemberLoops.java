package dev.polyhedra.core.loops.generator;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.loops.Expr;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.loops.facts.Affines;
import dev.polyhedra.core.loops.facts.Conjunction;
import dev.polyhedra.core.loops.facts.Inequality;
import dev.polyhedra.core.loops.facts.Remainders;
import dev.polyhedra.core.meter.Meter;
import dev.polyhedra.core.schedule.LoopKind;
import dev.polyhedra.core.schedule.Member;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Generates the loops for one member of a band: none, one, or several in a row. */
final class MemberLoops implements Body {
  /** The most iterations that are written out. */
  private static final int UNROLL_LIMIT = 64;

  /** What one more copy of the body costs in steps, besides those of the solver. */
  private static final int STEPS_PER_COPY = 100;

  /** Iterations that are known to be few: {@code count} of them, from {@code first} on. */
  private record Few(Affine first, int count) {}

  private final Member member;
  private final Map<String, Integer> ranks;
  private final Body body;

  /**
   * Prepares the loops.
   *
   * @param ranks for some statements, their place within the body
   */
  MemberLoops(Member member, Map<String, Integer> ranks, Body body) {
    this.member = member;
    this.ranks = ranks;
    this.body = body;
  }

  @Override
  public Code generate(List<Piece> pieces, Scope scope) {
    if (pieces.isEmpty()) {
      return new Code();
    }
    List<Piece.Timed> times = new ArrayList<>();
    for (Piece piece : pieces) {
      Piece simple = piece.given(scope.facts());
      times.add(simple.timed(member.value(piece.statement().name()), scope.facts()));
    }
    Affine base = times.get(0).offset();
    BigInteger period = BigInteger.ZERO;
    for (Piece.Timed time : times) {
      period = period.gcd(time.stride()).gcd(Affines.content(time.offset().minus(base)));
    }
    if (period.signum() == 0) {
      Map<BigInteger, List<Piece>> phases = new TreeMap<>();
      for (Piece.Timed time : times) {
        add(phases, time.offset().constantTerm(), time.piece());
      }
      return inTurn(phases, base.minus(Affine.constant(base.constantTerm())), scope);
    }
    Ordering ordering = new Ordering(scope, ranks);
    Code code = new Code();
    for (List<Span> group : ordering.groups(spans(times, period, scope))) {
      List<List<Span>> loops = Separation.split(group, kind(group, scope), ordering, scope);
      Scope grown = scope.grownBy(Math.max(1, Separation.copies(loops) / (double) group.size()));
      for (List<Span> loop : loops) {
        code.append(Span.anyEndless(loop, scope) ? endless(loop, grown) : loop(loop, grown));
      }
    }
    return code;
  }

  /**
   * Where the times differ by constants modulo a period, as {@code 2i} and {@code 2i + 1} do, one
   * iteration takes a whole period, and those constants order the pieces within it.
   */
  private static List<Span> spans(List<Piece.Timed> times, BigInteger period, Scope scope) {
    BigInteger least = times.get(0).offset().constantTerm();
    for (Piece.Timed time : times) {
      least = least.min(time.offset().constantTerm());
    }
    List<Span> spans = new ArrayList<>();
    for (Piece.Timed time : times) {
      Span span = Span.of(time, time.offset().constantTerm().subtract(least).mod(period), scope);
      if (span != null) {
        spans.add(span);
      }
    }
    return spans;
  }

  /**
   * Unrolling resolves most guards by itself, so a loop that will be unrolled is not split. What
   * has an end must get one, also where the endless statements beside it have no instances.
   */
  private LoopKind kind(List<Span> spans, Scope scope) {
    if (Span.anyEndless(spans, scope)) {
      return LoopKind.SEPARATE;
    }
    boolean isUnrolled =
        unrolls(scope)
            && spans.size() > 1
            && few(Range.of(spans, scope), Progression.covering(spans, scope), scope) != null;
    return isUnrolled ? LoopKind.ATOMIC : member.kind();
  }

  private boolean unrolls(Scope scope) {
    return member.kind() == LoopKind.UNROLL && scope.unrolls();
  }

  /** Enters the loop only if it has something to run, as the code after it might be due. */
  private Code endless(List<Span> spans, Scope scope) {
    List<Piece> pieces = new ArrayList<>();
    for (Span span : spans) {
      pieces.add(span.piece());
    }
    Disjunction cases = Presence.of(pieces, List.of(scope.counter().name()), scope);
    return cases.guarding(inside -> loop(spans, inside), scope);
  }

  private Code loop(List<Span> spans, Scope outer) {
    Atom.Parameter counter = outer.counter();
    Range range = Range.of(spans, outer);
    Progression progression = Progression.covering(spans, outer);
    List<Inequality> guards = invariants(spans, range, outer);
    Scope scope = outer.assuming(guards);
    range = guards.isEmpty() ? range : range.within(scope);
    Few few = few(range, progression, scope);
    Code code;
    if (few != null) {
      code = writeOut(spans, few, progression.step(), scope);
    } else {
      Scope inside =
          scope.assuming(range.common().and(progression.contains(counter)).inequalities()).deeper();
      code = iteration(spans, Affine.of(counter), inside);
      if (!code.isEmpty()) {
        List<Inequality> hoisted = code.hoist(counter);
        Expr.Constant step = new Expr.Constant(progression.step());
        LoopNode node = code.toNode(inside.assuming(hoisted));
        code =
            Code.of(
                hoisted,
                new LoopNode.For(
                    counter.name(),
                    range.lower(progression, scope),
                    range.upper(scope),
                    step,
                    member.execution(),
                    node));
      }
    }
    code.guard(guards);
    return code;
  }

  /** Returns the guards that can stand before the loop, less those that its bounds imply. */
  private static List<Inequality> invariants(List<Span> spans, Range range, Scope scope) {
    List<Inequality> tried = new ArrayList<>();
    List<Inequality> shared = new ArrayList<>();
    for (Span span : spans) {
      for (Inequality guard : span.direct(scope.counter(), 0)) {
        if (!tried.contains(guard)) {
          tried.add(guard);
          if (Span.allImply(spans, guard, scope)) {
            shared.add(guard);
          }
        }
      }
    }
    return Conjunction.of(shared).given(scope.facts().and(range.common())).inequalities();
  }

  /** Returns the iterations if they are to be written out: one, or when unrolling, a few. */
  private @Nullable Few few(Range range, Progression progression, Scope scope) {
    Atom counter = scope.counter();
    Conjunction known = scope.facts().and(range.common());
    int limit = unrolls(scope) ? UNROLL_LIMIT : 1;
    Few best = null;
    for (Inequality bound : range.common().bounds(counter, 1)) {
      Affine first = new Remainders(scope.facts()).resolve(progression.first(bound, counter));
      int tooFew = 0;
      int enough = best == null ? limit + 1 : best.count();
      // Most loops are long, so the bisection starts at the top.
      for (int count = enough - 1; count > tooFew; count = (tooFew + enough) / 2) {
        Affine end = first.plus(Affine.constant(progression.step()).times(count));
        if (known.implies(Inequality.atMost(Affine.of(counter).plus(1), end))) {
          enough = count;
          best = new Few(first, count);
        } else {
          tooFew = count;
        }
      }
    }
    return best;
  }

  /** Writes out each iteration. A first value that takes a division gets a name. */
  private Code writeOut(List<Span> spans, Few few, BigInteger step, Scope outer) {
    Atom.Parameter counter = outer.counter();
    boolean isNamed = few.first().involves(atom -> atom instanceof Atom.Floor);
    Affine first = isNamed ? Affine.of(counter) : few.first();
    Scope scope = outer;
    if (isNamed) {
      List<Inequality> definition =
          List.of(Inequality.atMost(first, few.first()), Inequality.atMost(few.first(), first));
      scope = outer.assuming(definition).deeper();
    }
    Code code = new Code();
    for (int k = 0; k < few.count(); k++) {
      Affine value = first.plus(Affine.constant(step).times(k));
      List<Span> present = new ArrayList<>();
      for (Span span : spans) {
        Span fixed = span.substitute(counter, value);
        if (!fixed.isEmpty(scope)) {
          present.add(fixed);
        }
      }
      code.append(iteration(present, value, scope));
    }
    if (!isNamed || code.isEmpty()) {
      return code;
    }
    List<Inequality> hoisted = code.hoist(counter);
    LoopNode node = code.toNode(scope.assuming(hoisted));
    return Code.of(
        hoisted, Formulas.let(counter.name(), Expressions.value(few.first(), outer), node));
  }

  private Code iteration(List<Span> spans, Affine value, Scope scope) {
    Meter.current().spend((long) STEPS_PER_COPY * spans.size());
    Map<BigInteger, List<Piece>> phases = new TreeMap<>();
    for (Span span : spans) {
      add(phases, span.phase(), span.piece().settled());
    }
    return inTurn(phases, value, scope);
  }

  private static void add(Map<BigInteger, List<Piece>> phases, BigInteger phase, Piece piece) {
    phases.computeIfAbsent(phase, unused -> new ArrayList<>()).add(piece);
  }

  /** Runs the pieces of each phase, for which the member is {@code start} plus that phase. */
  private Code inTurn(Map<BigInteger, List<Piece>> phases, Affine start, Scope scope) {
    Code code = new Code();
    for (Map.Entry<BigInteger, List<Piece>> phase : phases.entrySet()) {
      Affine time = start.plus(Affine.constant(phase.getKey()));
      List<Piece> pieces = phase.getValue();
      code.append(body.generate(pieces, scope.in(scope.iteration().inner(time, pieces))));
    }
    return code;
  }
}
