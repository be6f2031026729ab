package dev.polyhedra.codegen.optimiser.reduction;

import dev.polyhedra.codegen.optimiser.Planner;
import dev.polyhedra.codegen.optimiser.Strategy;
import dev.polyhedra.codegen.optimiser.cost.Proposal;
import dev.polyhedra.codegen.optimiser.model.Cycles;
import dev.polyhedra.codegen.optimiser.model.Motion;
import dev.polyhedra.codegen.optimiser.model.Original;
import dev.polyhedra.codegen.optimiser.model.Site;
import dev.polyhedra.codegen.optimiser.model.Variant;
import dev.polyhedra.codegen.optimiser.model.Workload;
import dev.polyhedra.codegen.plan.Plan;
import dev.polyhedra.codegen.plan.Preferences;
import dev.polyhedra.codegen.plan.edit.Members;
import dev.polyhedra.codegen.plan.reduce.ReducingLoop;
import dev.polyhedra.codegen.plan.reduce.Update;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.Schedule;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.schedule.Sequence;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.MathLibrary;
import dev.polyhedra.frontend.ir.Nodes;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The strategy for loops that only their reductions keep in order. It keeps the loops as they are
 * written. Threads take blocks of an outer loop, each with its {@link PartialResults}, and an
 * innermost loop accumulates in the lanes of vectors.
 */
public final class Reductions implements Strategy {

  static final String PARTIAL = "partial results";

  /** What it takes to set up the lanes' results, and to join them. */
  private static final double CYCLES_TO_JOIN_LANES = 40;

  /** The operations that a block should have, to repay its partial result. */
  private static final double WORK_PER_BLOCK = 32_768;

  /** A loop this short is not shared, and not worth vectors. */
  private static final double SHORT_LOOP = 8;

  private static final Set<String> IN_VECTORS = Set.of("sqrt", "fmin", "fmax");

  /**
   * A loop whose blocks have got partial results.
   *
   * @param loop as it was before
   * @param partials the names of their arrays
   */
  private record Blocked(WrittenLoop loop, List<String> partials) {}

  @Override
  public String name() {
    return "reductions";
  }

  @Override
  public List<Proposal> propose(Variant variant, Preferences preferences) {
    if (variant.notes().contains(PARTIAL) || variant.notes().contains(Plan.REASSOCIATED)) {
      return List.of();
    }
    List<WrittenLoop> outermost = WrittenLoop.outermost(variant, preferences.reassociate());
    List<WrittenLoop> chosen = toBlock(outermost, preferences.force());
    if (chosen.isEmpty() && inVectors(outermost, !preferences.force()).isEmpty()) {
      return List.of();
    }
    Scop scop = variant.scop();
    Map<String, Blocked> blocked = new HashMap<>();
    for (WrittenLoop loop : chosen) {
      List<String> partials = new ArrayList<>();
      long size = blockSize(loop, preferences.force());
      for (Reduction reduction : loop.reductions()) {
        scop = PartialResults.of(scop, reduction, loop.dimension(), size);
        partials.add(scop.arrays().get(scop.arrays().size() - 1).name());
      }
      blocked.put(loop.key(), new Blocked(loop, partials));
    }
    Variant partial = chosen.isEmpty() ? variant : variant.withTermsReordered(scop, PARTIAL);
    return List.of(new Tree(variant, partial, preferences, blocked).proposal());
  }

  /**
   * Returns what the user calls the floating results whose order keeps a loop from threads.
   *
   * @param orVectors whether to add those that keep one from vectors
   */
  public static Set<String> heldInOrder(Variant variant, boolean orVectors) {
    List<WrittenLoop> outermost = WrittenLoop.outermost(variant, true);
    List<WrittenLoop> loops = toBlock(outermost, false);
    loops.addAll(orVectors ? inVectors(outermost, false) : List.of());
    Set<String> names = new LinkedHashSet<>();
    for (WrittenLoop loop : loops) {
      for (Reduction reduction : loop.reductions()) {
        if (reduction.array().element().isFloating()) {
          names.add(reduction.array().variable().toString());
        }
      }
    }
    return names;
  }

  /** Returns the loops that threads could share but for reductions, where none around them can. */
  static List<WrittenLoop> toBlock(List<WrittenLoop> loops, boolean force) {
    List<WrittenLoop> chosen = new ArrayList<>();
    for (WrittenLoop loop : loops) {
      boolean isWorthIt = isWorthThreads(loop, force);
      if (isWorthIt && loop.onlyReduces()) {
        chosen.add(loop);
      } else {
        List<WrittenLoop> inner = toBlock(loop.inner(), force);
        chosen.addAll(inner.isEmpty() || (isWorthIt && loop.isParallel()) ? List.of() : inner);
      }
    }
    return chosen;
  }

  /** A single loop over all of the data may have any length. */
  private static boolean isWorthThreads(WrittenLoop loop, boolean force) {
    boolean isOpen = !loop.heaviest().extent(loop.dimension()).isConstant();
    return force
        || (loop.length() > SHORT_LOOP && loop.length() * loop.work() >= Cycles.WORK_FOR_THREADS)
        || (isOpen && loop.isOnlyRepeated());
  }

  /** Returns the innermost loops that reduce in vectors of their own, or also in a compiler's. */
  private static List<WrittenLoop> inVectors(List<WrittenLoop> loops, boolean orCompilers) {
    List<WrittenLoop> chosen = new ArrayList<>();
    for (WrittenLoop loop : loops) {
      if (!loop.isInnermost()) {
        chosen.addAll(inVectors(loop.inner(), orCompilers));
      } else if ((loop.reducesReals()
              || (orCompilers && !Original.vectorisedAsWritten(loop.heaviest()).isEmpty()))
          && isVector(loop)
          && loop.onlyReduces()) {
        chosen.add(loop);
      }
    }
    return chosen;
  }

  private static boolean isVector(WrittenLoop loop) {
    return loop.length() >= SHORT_LOOP && loop.fitsLanes();
  }

  /**
   * Threads meet before the blocks, after them, and after the joining. Cycles are estimated for
   * elements of 8 bytes; narrower ones go faster, so that a meeting is worth more of them.
   */
  private static double meetings(Workload statement) {
    int widest = 1;
    for (Access access : statement.accesses()) {
      if (!access.isTemporary()) {
        widest = Math.max(widest, access.array().element().bytes());
      }
    }
    return 3.0 * Double.BYTES / Math.min(widest, Double.BYTES);
  }

  /** Under force, blocks are so small that tests have several. */
  private static long blockSize(WrittenLoop loop, boolean force) {
    if (force) {
      return loop.isInnermost() ? 128 : 2;
    }
    return Long.highestOneBit((long) Math.max(1, WORK_PER_BLOCK / loop.work()));
  }

  /** Builds one plan. Nests that hold no update are left to the {@link Planner}. */
  private static final class Tree {
    private final Variant source;
    private final Variant variant;
    private final boolean force;
    private final Planner planner;
    private final Map<String, Blocked> blocked;
    private final List<Update> updates = new ArrayList<>();

    Tree(Variant source, Variant variant, Preferences preferences, Map<String, Blocked> blocked) {
      this.source = source;
      this.variant = variant;
      this.force = preferences.force();
      this.planner = new Planner(variant, preferences);
      this.blocked = blocked;
      Set<String> own = Workload.names(source.statements()); // not those that join partial results
      for (Update update : WrittenLoop.updates(variant, preferences.reassociate())) {
        if (own.contains(update.statement().name())) {
          updates.add(update);
        }
      }
    }

    Proposal proposal() {
      Schedule own = variant.scop().schedule();
      ScheduleNode root = plan(planner.root(), own.root());
      for (Workload statement : variant.statements()) {
        expectNoLoss(statement);
      }
      return planner.proposal(new Schedule(own.domain(), root));
    }

    private ScheduleNode plan(Site site, ScheduleNode node) {
      if (node instanceof Sequence sequence) {
        return site.eachPart(sequence, this::plan);
      }
      WrittenLoop loop =
          node instanceof Band band ? WrittenLoop.of(variant, band, site.around(), updates) : null;
      return loop != null && (loop.holdsUpdates() || isCompanion(site, loop))
          ? blocks(site, loop)
          : planner.plan(site, node);
    }

    /** A sweep between reductions is shared as they are, or its data would move between cores. */
    private boolean isCompanion(Site site, WrittenLoop loop) {
      return !blocked.isEmpty()
          && loop.isInnermost()
          && Workload.names(source.statements()).containsAll(site.names());
    }

    private ScheduleNode blocks(Site site, WrittenLoop loop) {
      Blocked known = blocked.get(loop.key());
      if (known == null && (site.shared() || !isWorthThreads(loop, force) || !loop.isParallel())) {
        return points(site, loop);
      }
      noteOrder(known == null ? loop : known.loop());
      long size = blockSize(known == null ? loop : known.loop(), force);
      Affine block = Affine.dimension(loop.dimension()).floorDivide(size);
      Member blocks = Members.of(loop.member().values().keySet(), block);
      if (!site.shared()) {
        blocks = Members.onThreads(blocks);
        planner.estimate().note("parallel");
        planner.estimate().share(site, known == null ? 1 : meetings(site.heaviest()));
      }
      return new Band(List.of(blocks), true, points(site.within(false, true), loop));
    }

    /** The loops are as they were written, and a block's work dwarfs its partial result. */
    private void expectNoLoss(Workload statement) {
      List<Workload> written = Workload.among(source.statements(), List.of(statement.name()));
      double before = written.isEmpty() ? 0 : source.cyclesAsWritten(written.get(0));
      planner.estimate().expectAtMost(statement, before);
    }

    /** Some calls that keep a compiler's loop scalar are instructions here. */
    private void expectInLanes(Workload statement) {
      int instructions = 0;
      for (Expr node : Nodes.expressions(statement.statement().body())) {
        if (node instanceof Expr.Call call
            && IN_VECTORS.contains(MathLibrary.family(call.function()))) {
          instructions++;
        }
      }
      if (instructions == 0 || instructions < statement.calls()) {
        return;
      }
      Motion inner = Motion.along(statement, statement.depth() - 1);
      int vectors = 0;
      int elements = 0;
      for (Access access : statement.accesses()) {
        vectors += inner.stride(access) == Motion.Stride.SHORT ? 1 : 0;
        elements += inner.stride(access) == Motion.Stride.LONG ? 1 : 0;
      }
      planner
          .estimate()
          .expect(statement, Cycles.inLanes(statement, instructions, vectors, elements));
    }

    private void noteOrder(WrittenLoop loop) {
      if (loop.reducesReals()) {
        planner.estimate().note(Plan.REASSOCIATED);
      }
    }

    private ScheduleNode points(Site site, WrittenLoop loop) {
      List<Member> own = List.of(Member.of(loop.member().values()));
      if (!loop.isInnermost()) {
        return new Band(own, true, plan(site.inside(own), loop.body()));
      }
      Blocked known = blocked.get(loop.key());
      if (known == null && !loop.onlyReduces()) {
        return planner.plan(site, new Band(own, true, loop.body()));
      }
      WrittenLoop written = known == null ? loop : known.loop();
      noteOrder(written);
      boolean isVector = isVector(written);
      planner.estimate().innermost(site, own.get(0), List.of(), isVector);
      boolean inLanes = isVector && written.reducesReals();
      if (inLanes) {
        for (Workload statement : site.statements()) {
          expectInLanes(statement);
        }
        planner.estimate().note("a result for each lane");
        planner.estimate().cheapStart();
        planner
            .estimate()
            .overhead(site.heaviest(), List.of(loop.dimension()), CYCLES_TO_JOIN_LANES);
      } else if (known == null) {
        return new Band(own, true, loop.body()); // a compiler sees that the results stay put
      }
      List<String> arrays = known == null ? loop.reducedArrays() : known.partials();
      return new Band(own, true, new Mark(new ReducingLoop(arrays, inLanes).label(), loop.body()));
    }
  }
}
