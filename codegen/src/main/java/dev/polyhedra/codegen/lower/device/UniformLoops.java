package dev.polyhedra.codegen.lower.device;

import static dev.polyhedra.frontend.ir.Build.serialLoop;
import static dev.polyhedra.frontend.ir.Build.when;

import dev.polyhedra.codegen.gpu.Level;
import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.guard.Box;
import dev.polyhedra.codegen.lower.guard.OverflowException;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Tuple;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Filter;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * Lowers the part of a mapped tree that is not divided: the host's loops, or those that all threads
 * of a block run together. Each member becomes one loop over the box around its values, and each
 * node is lowered once. So whatever stands at a mark, a launch or a barrier, is never split or
 * repeated. Iterations without work do no harm, as the phases test the exact domains.
 */
final class UniformLoops {
  /** What lies below a mark. */
  interface Marks {
    /** Lowers a mark, given what the code around it has made sure of about the parameters. */
    List<Stmt> lower(Mark mark, Level level, IntegerSet known);
  }

  /**
   * The values of a member, from {@code low} to {@code high}.
   *
   * @param facts what holds for a counter between them
   */
  record Range(Variable counter, Expr low, Expr high, IntegerSet facts) {}

  /** A counter may step past its end by the size of a grid. */
  private static final BigInteger LONGEST_STEP = BigInteger.ONE.shiftLeft(Integer.SIZE);

  private final Arithmetic arithmetic;
  private final Marks marks;

  UniformLoops(Arithmetic arithmetic, Marks marks) {
    this.arithmetic = arithmetic;
    this.marks = marks;
  }

  /** Lowers a subtree. */
  List<Stmt> lower(ScheduleNode node, Level level, IntegerSet known) {
    if (node instanceof Sequence sequence) {
      List<Stmt> code = new ArrayList<>();
      for (Filter filter : sequence.children()) {
        code.addAll(lower(filter, level, known));
      }
      return code;
    }
    if (node instanceof Filter filter) {
      return lower(filter.child(), level.among(filter), known);
    }
    IntegerSet busy = shadow(level).gist(known).coalesce();
    IntegerSet inside = known.intersect(busy.simpleHull());
    List<Stmt> code =
        node instanceof Mark mark
            ? marks.lower(mark, level, inside)
            : loop((Band) node, level, inside);
    return busy.isPlainlyUniverse() ? code : List.of(when(arithmetic.contains(busy), code));
  }

  private List<Stmt> loop(Band band, Level level, IntegerSet known) {
    List<Member> members = band.members();
    Level inside = level.inside(members.subList(0, 1));
    Range range = range(inside, known);
    ScheduleNode rest =
        members.size() == 1
            ? band.child()
            : new Band(members.subList(1, members.size()), false, band.child());
    List<Stmt> body = lower(rest, inside, known.intersect(range.facts()));

    return List.of(serialLoop(range.counter(), range.low(), range.high(), body));
  }

  /** Bounds the last member above a level by those before it, and defines its counter. */
  Range range(Level level, IntegerSet known) {
    int depth = level.depth() - 1;
    String name = Level.member(depth);
    List<IntegerSet> parts = new ArrayList<>();
    for (IntegerSet piece : shadow(level).pieces()) {
      parts.add(piece.parametersToDimensions(List.of(name), 0).gistParameters(known));
    }
    Box box = new Box(1, parts);
    Expr low = box.low(0, arithmetic);
    Expr high = box.high(0, 0, arithmetic);
    BigInteger magnitude = arithmetic.magnitude(low).max(arithmetic.magnitude(high));
    if (!Type.I64.holds(magnitude.shiftLeft(1).add(LONGEST_STEP))) {
      throw new OverflowException();
    }
    Variable counter = Variable.local("h" + depth, Type.I64);
    arithmetic.define(name, counter, magnitude);
    IntegerSet facts = IntegerSet.of(Tuple.NONE, box.facts(0, Affine.parameter(name)));
    return new Range(counter, low, high, facts.withoutFloors());
  }

  /**
   * Returns about the most values that the last member above a level takes while the others stand
   * still, over all values of those from a depth on. It is positive if there is any instance. Along
   * a band of a matrix this is the band's width, and not the matrix's.
   */
  Expr width(Level level, int depth, IntegerSet known) {
    List<String> names = new ArrayList<>();
    List<Affine> point = new ArrayList<>();
    for (int d = depth; d < level.depth(); d++) {
      names.add(Level.member(d));
      point.add(Affine.dimension(d - depth));
    }
    int count = names.size();
    List<Affine> further = new ArrayList<>(point);
    further.set(count - 1, point.get(count - 1).plus(Affine.dimension(count)));
    Tuple withGap = Tuple.anonymous(count + 1);
    List<IntegerSet> gaps = new ArrayList<>();
    for (IntegerSet piece : shadow(level).pieces()) {
      IntegerSet values = piece.parametersToDimensions(names, 0);
      IntegerSet pairs =
          values.preimage(withGap, point).intersect(values.preimage(withGap, further));
      gaps.add(pairs.shadow(0, count).projectOut(0, count).gistParameters(known));
    }
    return new Box(1, gaps).high(0, 1, arithmetic);
  }

  private static IntegerSet shadow(Level level) {
    IntegerSet union = IntegerSet.empty(Tuple.NONE);
    for (IntegerSet instances : level.instances()) {
      union = union.union(shadow(instances));
    }
    return union.coalesce().withoutFloors();
  }

  /** Returns at least the parameters for which a set has a point, without floors. */
  static IntegerSet shadow(IntegerSet set) {
    return set.withoutFloors().shadow(0, set.dimensions()).parameterSet();
  }
}
