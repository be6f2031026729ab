package dev.polyhedra.codegen.gpu;

import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.affine.Constraint;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.scop.Access;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Estimates what a kernel does, from the box around each statement's domain. */
final class Costs {
  private Costs() {}

  /** Returns the cost of a launch whose threads each run some copies of the body. */
  static KernelCost of(Nest nest, List<Member> axes, int copies) {
    return cost(nest, nest.around(), axes, copies);
  }

  /** Returns the cost of the launches for all fronts, over which some loops are spread. */
  static KernelCost ofWavefront(Nest nest, Member front, List<Member> spread) {
    List<Member> host = new ArrayList<>(nest.around());
    host.add(front);
    return cost(nest, host, spread, 1);
  }

  private static KernelCost cost(Nest nest, List<Member> host, List<Member> parallel, int copies) {
    List<List<Affine>> operations = new ArrayList<>();
    List<List<Affine>> bytes = new ArrayList<>();
    Set<List<Object>> counted = new HashSet<>();
    for (Workload statement : nest.statements()) {
      List<Affine> instances = new ArrayList<>(List.of(Affine.constant(statement.effort())));
      for (int d = 0; d < statement.depth(); d++) {
        instances.add(iterations(statement, d));
      }
      operations.add(share(nest, instances));
      for (Access access : statement.accesses()) {
        List<Affine> moved = bytes(statement, access, nest.around());
        boolean isRead = access.isRead();
        if (!access.isTemporary() && counted.add(List.of(access.array().name(), isRead, moved))) {
          bytes.add(share(nest, moved));
        }
      }
    }
    List<Affine> threads = lengths(nest.heaviest(), parallel);
    if (copies > 1) {
      threads.set(0, threads.get(0).ceilDivide(copies));
    }
    return new KernelCost(
        List.of(lengths(nest.heaviest(), host)), List.of(threads), operations, bytes);
  }

  /** Returns a loop's length. That of {@code i - w <= j <= i + w} is not its extent over all i. */
  private static Affine iterations(Workload statement, int dimension) {
    IntegerSet hull = statement.statement().domain().withoutFloors().simpleHull();
    for (List<Constraint> bounds : hull.constraints()) {
      for (Constraint lower : bounds) {
        for (Constraint upper : bounds) {
          Affine gap = lower.expression().plus(upper.expression());
          if (isMovingLowerBound(lower.expression(), dimension) && innermost(gap) < 0) {
            return gap.plus(1);
          }
        }
      }
    }
    return statement.extent(dimension);
  }

  private static boolean isMovingLowerBound(Affine slack, int dimension) {
    int outer = innermost(slack.minus(Affine.dimension(dimension)));
    return 0 <= outer && outer < dimension;
  }

  /** Returns the last dimension in an expression without floors, or -1. */
  private static int innermost(Affine value) {
    int last = -1;
    for (Atom atom : value.atoms()) {
      last = atom instanceof Atom.Dimension dimension ? dimension.position() : last;
    }
    return last;
  }

  /** Each bound of a nest is taken to halve its instances. */
  private static List<Affine> share(Nest nest, List<Affine> factors) {
    List<Affine> share = new ArrayList<>(factors);
    int last = share.size() - 1;
    share.set(last, share.get(last).ceilDivide(1L << nest.bounds().size()));
    return share;
  }

  /** Each iteration of the host's loops is taken to move an element once, and caches the rest. */
  private static List<Affine> bytes(Workload statement, Access access, List<Member> host) {
    List<Affine> varying = new ArrayList<>(access.subscripts());
    for (Member loop : host) {
      varying.add(loop.value(statement.name()));
    }
    List<Affine> factors = new ArrayList<>();
    factors.add(Affine.constant(access.array().element().bytes()));
    for (int d = 0; d < statement.depth(); d++) {
      boolean varies = false;
      for (Affine value : varying) {
        varies |= value.involves(d);
      }
      if (varies) {
        factors.add(iterations(statement, d));
      }
    }
    return factors;
  }

  private static List<Affine> lengths(Workload statement, List<Member> loops) {
    List<Affine> lengths = new ArrayList<>();
    for (Member loop : loops) {
      lengths.add(range(statement, loop.value(statement.name())).plus(1));
    }
    return lengths;
  }

  /** Returns the greatest value less the least. */
  private static Affine range(Workload statement, Affine value) {
    Affine range = Affine.ZERO;
    for (Atom atom : value.atoms()) {
      Affine own = Affine.ZERO;
      if (atom instanceof Atom.Dimension dimension) {
        own = statement.extent(dimension.position()).plus(-1);
      } else if (atom instanceof Atom.Floor floor) {
        own = range(statement, floor.numerator()).floorDivide(floor.denominator());
      }
      range = range.plus(own.times(value.coefficient(atom).abs()));
    }
    return range;
  }
}
