package dev.polyhedra.frontend.passes;

import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Forall;
import dev.polyhedra.frontend.ir.IrFunction;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Variable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where a variable is live: where the value that it holds may yet be read. One that is exposed is
 * live everywhere, and an array is live from its declaration to its last use.
 *
 * <p>The function is walked backwards until the sets at the loops' heads and at the labels stop
 * growing. All labels share one set.
 */
public final class Liveness {
  /** The description of a label that any call may lead to, by throwing. */
  public static final String HANDLER = "the handling of an exception";

  private static final long MAX_BITS = 100_000_000;

  private final Usage usage;
  private final Map<Variable, Integer> numbers = new HashMap<>();
  private final IdentityHashMap<Stmt, Point> points = new IdentityHashMap<>();
  private final BitSet atLabels = new BitSet();
  private final BitSet atHandlers = new BitSet();
  private final BitSet readUnset = new BitSet();
  private boolean grown;

  /** What is known around one statement. */
  private static final class Point {
    final BitSet reads = new BitSet();
    final BitSet before = new BitSet();
    final BitSet after = new BitSet();

    /** What is live where the statement's body comes round again. */
    final BitSet head = new BitSet();

    /** What is live at the start of any iteration. */
    final BitSet carried = new BitSet();
  }

  /** What is live where {@code break} and {@code continue} lead. */
  private record Targets(BitSet onBreak, BitSet onContinue) {}

  /** Analyses a function. */
  public Liveness(IrFunction function, Usage usage) {
    this.usage = usage;
    do {
      grown = false;
      through(function.body(), new BitSet(), new Targets(new BitSet(), new BitSet()));
    } while (grown);
  }

  /**
   * Returns whether a function is small enough: the analysis has bits for each variable everywhere.
   */
  public static boolean isAffordable(IrFunction function) {
    long statements = Nodes.statements(function.body()).size();
    return statements * statements <= MAX_BITS
        || statements * Nodes.defined(function.body()).size() <= MAX_BITS;
  }

  /** Returns whether the variable is live just before the statement. */
  public boolean isLiveBefore(Variable variable, Stmt statement) {
    return isIn(variable, point(statement).before);
  }

  /** Returns whether the variable is live just after the statement. */
  public boolean isLiveAfter(Variable variable, Stmt statement) {
    return isIn(variable, point(statement).after);
  }

  /** Returns whether no value of the variable enters or leaves an iteration of the loop. */
  public boolean isPrivate(Variable variable, Stmt.Loop loop) {
    return !isIn(variable, point(loop).carried) && !isLiveAfter(variable, loop);
  }

  /** Returns whether some path leads from a variable's declaration to a use, past no assignment. */
  public boolean mayBeReadUnset(Variable variable) {
    return !usage.isExposed(variable) && readUnset.get(number(variable));
  }

  private boolean isIn(Variable variable, BitSet live) {
    return usage.isExposed(variable) || live.get(number(variable));
  }

  private BitSet through(List<Stmt> list, BitSet after, Targets targets) {
    BitSet live = after;
    for (int i = list.size() - 1; i >= 0; i--) {
      Point point = point(list.get(i));
      point.after.or(live);
      point.before.or(before(list.get(i), point, targets));
      if (!atHandlers.isEmpty() && mayThrow(list.get(i))) {
        point.before.or(atHandlers);
      }
      live = point.before;
    }
    return live;
  }

  private static boolean mayThrow(Stmt statement) {
    for (Expr expression : statement.expressions()) {
      if (!Nodes.isQuiet(expression)) {
        return true;
      }
    }
    return false;
  }

  private BitSet before(Stmt statement, Point point, Targets targets) {
    BitSet after = point.after;
    if (statement instanceof Stmt.Loop loop) {
      return beforeLoop(loop, point, targets);
    } else if (statement instanceof Stmt.Assign assign) {
      return union(without(after, assign.variable()), point.reads);
    } else if (statement instanceof Stmt.Declare declare) {
      readUnset.set(number(declare.variable()), after.get(number(declare.variable())));
      return union(without(after, declare.variable()), point.reads);
    } else if (statement instanceof Stmt.Block block) {
      return through(block.body(), after, targets);
    } else if (statement instanceof Stmt.If branch) {
      BitSet whenTrue = through(branch.whenTrue(), after, targets);
      return union(union(whenTrue, through(branch.whenFalse(), after, targets)), point.reads);
    } else if (statement instanceof Stmt.Check check) {
      return union(union(through(check.handler(), new BitSet(), targets), after), point.reads);
    } else if (statement instanceof Stmt.Break) {
      return targets.onBreak();
    } else if (statement instanceof Stmt.Continue) {
      return targets.onContinue();
    } else if (statement instanceof Stmt.Return) {
      return point.reads;
    } else if (statement instanceof Stmt.Opaque opaque) {
      return beforeOpaque(opaque, point, targets);
    }
    return beforeRepeated(statement, point, targets);
  }

  private BitSet beforeLoop(Stmt.Loop loop, Point point, Targets outer) {
    // Compilers differ on which loop a jump in the header leaves, so it may be either.
    Targets header =
        new Targets(union(outer.onBreak(), point.after), union(outer.onContinue(), point.head));
    BitSet atStep = through(loop.step(), point.head, header);
    BitSet atBody = through(loop.body(), atStep, new Targets(point.after, atStep));
    BitSet atTest = through(loop.test(), union(union(atBody, point.after), point.reads), header);
    grow(point.head, atTest);
    point.carried.or(loop.bodyFirst() ? atBody : atTest);
    BitSet live = (BitSet) through(loop.setup(), point.carried, header).clone();
    Forall forall = loop.forall();
    for (Variable kept : forall == null ? List.<Variable>of() : forall.privates()) {
      live.set(number(kept), live.get(number(kept)) || point.after.get(number(kept)));
    }
    return live;
  }

  private BitSet beforeOpaque(Stmt.Opaque opaque, Point point, Targets targets) {
    return switch (opaque.kind()) {
      case LABEL, CASE -> {
        grow(atLabels, point.after);
        if (opaque.description().equals(HANDLER)) {
          grow(atHandlers, point.after);
        }
        yield point.after;
      }
      case SWITCH -> {
        Targets inside = new Targets(point.after, targets.onContinue());
        BitSet atBody = through(opaque.body(), point.after, inside);
        yield union(union(atBody, point.after), union(atLabels, point.reads));
      }
      case GOTO, OTHER -> union(beforeRepeated(opaque, point, targets), atLabels);
      case DIRECTIVE, DECLARATION, UNREACHABLE -> beforeRepeated(opaque, point, targets);
    };
  }

  /** For a statement that runs its bodies, if it has any, any number of times. */
  private BitSet beforeRepeated(Stmt statement, Point point, Targets targets) {
    BitSet live = union(point.after, point.reads);
    for (List<Stmt> body : statement.bodies()) {
      grow(point.head, through(body, union(live, point.head), targets));
    }
    return union(live, point.head);
  }

  private Point point(Stmt statement) {
    Point point = points.get(statement);
    if (point == null) {
      point = new Point();
      for (Expr expression : statement.expressions()) {
        for (Variable variable : Nodes.used(expression)) {
          point.reads.set(number(variable));
        }
      }
      points.put(statement, point);
    }
    return point;
  }

  private int number(Variable variable) {
    Integer known = numbers.putIfAbsent(variable, numbers.size());
    return known == null ? numbers.size() - 1 : known;
  }

  private void grow(BitSet set, BitSet more) {
    int size = set.cardinality();
    set.or(more);
    grown |= set.cardinality() > size;
  }

  private BitSet without(BitSet set, Variable variable) {
    BitSet rest = (BitSet) set.clone();
    rest.clear(number(variable));
    return rest;
  }

  private static BitSet union(BitSet first, BitSet second) {
    BitSet union = (BitSet) first.clone();
    union.or(second);
    return union;
  }
}
