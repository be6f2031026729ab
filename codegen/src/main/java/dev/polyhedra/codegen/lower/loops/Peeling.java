package dev.polyhedra.codegen.lower.loops;

import dev.polyhedra.codegen.lower.storage.Lifetime;
import dev.polyhedra.codegen.lower.tree.LoopExpressions;
import dev.polyhedra.codegen.lower.tree.LoopRanges;
import dev.polyhedra.codegen.lower.tree.LoopShapes;
import dev.polyhedra.codegen.plan.CachedSweeps;
import dev.polyhedra.codegen.plan.edit.Splitter;
import dev.polyhedra.core.LoopOperator;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.loops.Expr;
import dev.polyhedra.core.loops.LoopNode;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Cuts vector loops in three, so that most iterations run the {@link Interior} of their statements.
 * That is the middle part if the tests are for boundaries, and the outer two if for a diagonal.
 */
public final class Peeling {
  private static final String FROM = "peeled_from";
  private static final String TO = "peeled_to";

  private final Scop scop;
  private final Map<String, Interior> interiors = new LinkedHashMap<>();
  private final Set<String> declarations = new HashSet<>();

  public Peeling(Scop scop) {
    this.scop = scop;
    for (ScopArray array : scop.arrays()) {
      declarations.add(Lifetime.label(array));
    }
    Splitter names = new Splitter(scop);
    for (Statement statement : scop.statements()) {
      Interior interior = Interior.of(scop, statement, names.newName());
      if (interior != null) {
        interiors.put(statement.name(), interior);
      }
    }
  }

  /** Returns the statements of the SCoP, and those that only the peeled loops run. */
  public List<Statement> statements() {
    List<Statement> statements = new ArrayList<>(scop.statements());
    for (Interior interior : interiors.values()) {
      statements.add(interior.statement());
    }
    return statements;
  }

  /** Returns the loops, peeled wherever no other lowering has a claim to them. */
  public LoopNode peeled(LoopNode node) {
    if (interiors.isEmpty() || isClaimed(node)) {
      return node;
    }
    if (node instanceof LoopNode.For loop && loop.execution() == Execution.VECTOR) {
      boolean isPlain = loop.step().value().equals(BigInteger.ONE) && isPlain(loop.body());
      return isPlain ? peeled(loop) : loop;
    }
    List<LoopNode> children = new ArrayList<>();
    for (LoopNode child : LoopShapes.children(node)) {
      children.add(peeled(child));
    }
    return LoopShapes.withChildren(node, children);
  }

  private boolean isClaimed(LoopNode node) {
    return node instanceof LoopNode.Mark mark
        && !declarations.contains(mark.label())
        && !mark.label().startsWith(CachedSweeps.IN_CACHE);
  }

  private boolean isPlain(LoopNode node) {
    boolean plain =
        !isClaimed(node) && LoopShapes.isStraight(node) && !(node instanceof LoopNode.Let);
    for (LoopNode child : LoopShapes.children(node)) {
      plain = plain && isPlain(child);
    }
    return plain;
  }

  private LoopNode peeled(LoopNode.For loop) {
    Set<Affine> bounds = new LinkedHashSet<>();
    LoopNode inside = interior(loop.body(), loop.counter(), false, bounds);
    if (!bounds.isEmpty()) {
      return withinBounds(loop, withBody(loop, inside), bounds);
    }
    Set<Affine> holes = new LinkedHashSet<>();
    LoopNode outside = interior(loop.body(), loop.counter(), true, holes);
    return holes.isEmpty() ? loop : aroundHoles(loop, withBody(loop, outside), holes);
  }

  /** Returns a body with the interiors of one kind, and adds their limits to a set. */
  private LoopNode interior(LoopNode node, String counter, boolean holes, Set<Affine> limits) {
    if (!(node instanceof LoopNode.Instance instance)) {
      List<LoopNode> children = new ArrayList<>();
      for (LoopNode child : LoopShapes.children(node)) {
        children.add(interior(child, counter, holes, limits));
      }
      return LoopShapes.withChildren(node, children);
    }
    Interior interior = interiors.get(instance.statement());
    List<Affine> point = LoopExpressions.point(instance);
    if (interior == null || point == null) {
      return node;
    }
    List<Affine> own = new ArrayList<>();
    for (Affine limit : holes ? interior.holes() : interior.bounds()) {
      own.add(limit.substitute(point));
      BigInteger slope = slope(limit.substitute(point), counter).abs();
      if (!slope.equals(BigInteger.ONE) && (holes || slope.signum() != 0)) {
        return node;
      }
    }
    limits.addAll(own);
    return own.isEmpty()
        ? node
        : new LoopNode.Instance(interior.statement().name(), instance.arguments());
  }

  private static LoopNode withinBounds(LoopNode.For loop, LoopNode.For fast, Set<Affine> bounds) {
    Expr from = loop.lower();
    Expr to = loop.upper();
    Expr steady = null;
    for (Affine bound : bounds) {
      int slope = slope(bound, loop.counter()).signum();
      if (slope > 0) {
        from = new Expr.Binary(LoopOperator.MAX, from, root(bound, loop.counter()));
      } else if (slope < 0) {
        to = new Expr.Binary(LoopOperator.MIN, to, root(bound, loop.counter()));
      } else {
        Expr holds =
            new Expr.Binary(
                LoopOperator.GREATER_OR_EQUAL,
                LoopExpressions.of(bound),
                LoopExpressions.of(Affine.ZERO));
        steady = steady == null ? holds : new Expr.Binary(LoopOperator.AND, steady, holds);
      }
    }
    LoopNode cut =
        from.equals(loop.lower()) && to.equals(loop.upper())
            ? fast
            : inThree(serial(loop), fast, from, to);
    return steady == null ? cut : new LoopNode.If(steady, cut, loop);
  }

  private static LoopNode aroundHoles(LoopNode.For loop, LoopNode.For fast, Set<Affine> holes) {
    List<Affine> all = new ArrayList<>(holes);
    Expr from = root(all.get(0), loop.counter());
    Expr to = from;
    for (Affine hole : all.subList(1, all.size())) {
      from = new Expr.Binary(LoopOperator.MIN, from, root(hole, loop.counter()));
      to = new Expr.Binary(LoopOperator.MAX, to, root(hole, loop.counter()));
    }
    from = new Expr.Binary(LoopOperator.MAX, loop.lower(), from);
    return inThree(fast, serial(loop), from, new Expr.Binary(LoopOperator.MIN, loop.upper(), to));
  }

  private static LoopNode inThree(LoopNode.For ends, LoopNode.For middle, Expr from, Expr to) {
    List<LoopNode> parts =
        List.of(
            LoopRanges.before(ends, FROM),
            LoopRanges.between(middle, FROM, TO),
            LoopRanges.after(ends, FROM, TO));
    return new LoopNode.Let(FROM, from, new LoopNode.Let(TO, to, new LoopNode.Block(parts)));
  }

  private static BigInteger slope(Affine value, String counter) {
    return value.coefficient(new Atom.Parameter(counter));
  }

  /** Returns the counter at which a value is 0. Its slope is 1 or -1. */
  private static Expr root(Affine value, String counter) {
    return LoopExpressions.of(Affine.parameter(counter).minus(value.times(slope(value, counter))));
  }

  private static LoopNode.For withBody(LoopNode.For loop, LoopNode body) {
    return LoopShapes.with(loop, loop.execution(), body);
  }

  private static LoopNode.For serial(LoopNode.For loop) {
    return LoopShapes.with(loop, Execution.SERIAL, loop.body());
  }
}
