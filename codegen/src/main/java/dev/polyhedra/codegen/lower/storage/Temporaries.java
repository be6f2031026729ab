package dev.polyhedra.codegen.lower.storage;

import dev.polyhedra.codegen.plan.Plan;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import dev.polyhedra.frontend.scop.Statement;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Decides where the temporaries of a plan live: in the loops that use them, or else in buffers. */
public final class Temporaries {
  /** The most that one temporary may take of a thread's stack. */
  private static final BigInteger STACK_BYTES = BigInteger.valueOf(8192);

  /**
   * A temporary that is declared at its mark.
   *
   * @param kept the positions of the subscripts that remain
   * @param extents those subscripts run from 0 to below these
   */
  public record Private(ScopArray array, List<Integer> kept, List<Long> extents) {}

  /** A temporary in a buffer that lasts for the whole region. */
  public record Shared(ScopArray array, List<Integer> kept) {}

  private final List<Private> privates = new ArrayList<>();
  private final List<Shared> perThread = new ArrayList<>();
  private final List<Shared> shared = new ArrayList<>();
  private final Schedule schedule;

  /** Places the temporaries. */
  public Temporaries(Plan plan) {
    this(plan.scop(), plan.schedule(), false);
  }

  /** Places them for a GPU. */
  public Temporaries(Scop scop, Schedule tree) {
    this(scop, tree, true);
  }

  private Temporaries(Scop scop, Schedule tree, boolean onDevice) {
    ScheduleNode root = tree.root();
    for (ScopArray array : scop.arrays()) {
      if (array.kind() != ScopArray.Kind.TEMPORARY) {
        continue;
      }
      Lifetime lifetime = new Lifetime(scop, array, root);
      Optional<Private> local =
          lifetime.canBePrivate()
              ? onStack(scop, array, lifetime.keptIfPrivate())
              : Optional.empty();
      if (local.isPresent()) {
        privates.add(local.get());
        root = lifetime.marked();
      } else if (onDevice) {
        shared.add(new Shared(array, lifetime.keptIfShared()));
      } else {
        List<Integer> kept = lifetime.keptIfSharedByThreads();
        boolean isOwn = lifetime.canBePerThread() && lifetime.keptIfPrivate().size() < kept.size();
        (isOwn ? perThread : shared)
            .add(new Shared(array, isOwn ? lifetime.keptIfPrivate() : kept));
        root = isOwn ? lifetime.marked() : root;
      }
    }
    this.schedule = new Schedule(tree.domain(), root);
  }

  /** Returns the plan's schedule, with a mark wherever a temporary is to be declared. */
  public Schedule schedule() {
    return schedule;
  }

  public List<Private> privates() {
    return privates;
  }

  /** Returns those that need a buffer for each thread, which finds its own at their mark. */
  List<Shared> perThread() {
    return perThread;
  }

  /** Returns the temporaries that need one buffer for all threads. */
  public List<Shared> shared() {
    return shared;
  }

  private static Optional<Private> onStack(Scop scop, ScopArray array, List<Integer> kept) {
    List<Long> extents = new ArrayList<>();
    BigInteger bytes = BigInteger.valueOf(array.element().bytes());
    for (int position : kept) {
      BigInteger extent = extent(scop, array, position);
      bytes = bytes.multiply(extent);
      if (bytes.compareTo(STACK_BYTES) > 0) {
        return Optional.empty();
      }
      extents.add(extent.longValueExact());
    }
    return Optional.of(new Private(array, kept, extents));
  }

  /** Returns an extent from 0 that covers a subscript, or one that is too large for the stack. */
  private static BigInteger extent(Scop scop, ScopArray array, int position) {
    BigInteger extent = BigInteger.ONE;
    Affine subscript = Affine.dimension(position);
    for (Statement statement : scop.statements()) {
      for (Access access : statement.accesses()) {
        if (!access.array().name().equals(array.name()) || access.relation().isEmpty()) {
          continue;
        }
        IntegerSet elements = access.relation().range();
        if (!elements.where(subscript.lessThan(Affine.ZERO)).isEmpty()
            || !elements.where(subscript.atLeast(Affine.constant(STACK_BYTES))).isEmpty()) {
          return STACK_BYTES.add(BigInteger.ONE);
        }
        extent = extent.max(elements.max(subscript).orElseThrow().add(BigInteger.ONE));
      }
    }
    return extent;
  }
}
