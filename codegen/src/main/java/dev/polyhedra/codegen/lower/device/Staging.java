package dev.polyhedra.codegen.lower.device;

import static dev.polyhedra.frontend.ir.Build.ZERO;
import static dev.polyhedra.frontend.ir.Build.assign;
import static dev.polyhedra.frontend.ir.Build.define;
import static dev.polyhedra.frontend.ir.Build.number;
import static dev.polyhedra.frontend.ir.Build.unequal;
import static dev.polyhedra.frontend.ir.Build.when;

import dev.polyhedra.codegen.gpu.Level;
import dev.polyhedra.codegen.gpu.MappedKernel;
import dev.polyhedra.codegen.gpu.promote.Layout;
import dev.polyhedra.codegen.gpu.promote.Promotion;
import dev.polyhedra.codegen.gpu.promote.Promotions;
import dev.polyhedra.codegen.gpu.promote.RegisterTile;
import dev.polyhedra.codegen.lower.guard.Arithmetic;
import dev.polyhedra.codegen.lower.loops.LoopLowering;
import dev.polyhedra.codegen.lower.storage.Values;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.affine.Atom;
import dev.polyhedra.core.schedule.Mark;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Expr;
import dev.polyhedra.frontend.ir.Origin;
import dev.polyhedra.frontend.ir.Stmt;
import dev.polyhedra.frontend.ir.Type;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lowers a kernel's promotions. A scope becomes:
 *
 * <pre>
 * fill the registers
 * barrier                      the block is done with the old contents, and with global memory
 * fill the shared buffers
 * barrier
 * fetch the next iteration's   if its loop fetches ahead
 * ... the subtree ...
 * barrier, write the shared buffers back, barrier
 * write the registers back
 * </pre>
 */
final class Staging implements LoopLowering.Redirection {
  private static final Stmt BARRIER = new Stmt.Barrier(Origin.NONE);

  /** The most registers that hold loaded elements across the first barrier. */
  private static final int EARLY_WORDS = 32;

  /**
   * A loop that fetches ahead.
   *
   * @param counter its parameter
   * @param held the iteration whose elements the threads hold
   * @param known what holds outside of the loop, and so also one past its end
   */
  private record Pipeline(List<Copies> copies, Atom counter, Variable held, IntegerSet known) {}

  private final MappedKernel kernel;
  private final Promotions promotions;
  private final Values values;
  private final Arithmetic arithmetic;
  private final IdentityHashMap<Promotion, Copies> copies = new IdentityHashMap<>();
  private final Variable shared = Variable.local("tiles", Type.OPAQUE).mark(Variable.Trait.SHARED);

  /** The buffers of the scopes around the code that is being lowered. */
  private final List<PromotedBuffer> open = new ArrayList<>();

  /** The values of the members of the register tile, in the copy that is being lowered. */
  private final Map<Atom, Affine> unrolled = new HashMap<>();

  /** The loop that fetches for the scope that comes next. */
  private @Nullable Pipeline pipeline;

  Staging(MappedKernel kernel, Promotions promotions, Values values, Arithmetic arithmetic) {
    this.kernel = kernel;
    this.promotions = promotions;
    this.values = values;
    this.arithmetic = arithmetic;
  }

  /** Returns the kernel's body, with the marks of the promotions. */
  ScheduleNode body() {
    return promotions.body();
  }

  /** Declares the kernel's shared memory, if it has any. */
  List<Stmt> declarations() {
    List<Expr> extents = List.of(number(promotions.sharedBytes()));
    return promotions.sharedBytes() == 0
        ? List.of()
        : List.of(new Stmt.Declare(shared, extents, 1, Origin.NONE));
  }

  @Override
  public void enter(String label) {
    RegisterTile.read(label, unrolled);
  }

  @Override
  public @Nullable Expr address(Access access, List<Affine> point) {
    for (PromotedBuffer buffer : open) {
      List<Affine> general = buffer.promotion().accesses().get(access.address());
      if (general != null) {
        List<Affine> subscripts = new ArrayList<>();
        for (Affine subscript : general) {
          Affine inCopy =
              subscript.substitute(atom -> unrolled.getOrDefault(atom, Affine.of(atom)));
          subscripts.add(inCopy.substitute(point));
        }
        return buffer.element(subscripts, arithmetic);
      }
    }
    return null;
  }

  /** Returns a phase's level, with the instances that it may run to no effect. */
  Level widened(Level level) {
    List<IntegerSet> domains = new ArrayList<>();
    for (IntegerSet domain : level.domains()) {
      domains.add(promotions.widened().getOrDefault(domain.tuple().name(), domain));
    }
    return level.withDomains(domains);
  }

  /** Lowers one of the marks that promotion has added, given how to lower its subtree. */
  List<Stmt> lower(Mark mark, Level level, IntegerSet known, Supplier<List<Stmt>> subtree) {
    IntegerSet inThread = known.intersect(Level.threads(kernel.shape()));
    List<Promotion> early = promotions.ahead().get(mark.label());
    List<Stmt> code =
        early == null
            ? scope(
                Objects.requireNonNull(promotions.scopes().get(mark.label())), inThread, subtree)
            : loop(copies(early), level, inThread, subtree);
    return withoutDoubleBarriers(code);
  }

  private List<Copies> copies(List<Promotion> wanted) {
    List<Copies> found = new ArrayList<>();
    for (Promotion promotion : wanted) {
      if (!copies.containsKey(promotion)) {
        PromotedBuffer buffer = new PromotedBuffer(promotion, kernel.shape(), shared);
        copies.put(
            promotion,
            new Copies(copies.size(), buffer, values.storage(promotion.array()), arithmetic));
      }
      found.add(copies.get(promotion));
    }
    return found;
  }

  private List<Stmt> loop(
      List<Copies> early, Level level, IntegerSet known, Supplier<List<Stmt>> subtree) {
    Variable held = Variable.local("held", Type.I64);
    List<Stmt> code = new ArrayList<>();
    define(held, number(Long.MIN_VALUE), code);
    for (Copies copy : early) {
      code.addAll(copy.declarations());
    }
    pipeline = new Pipeline(early, new Atom.Parameter(Level.member(level.depth())), held, known);
    code.addAll(subtree.get());
    return code;
  }

  private List<Stmt> scope(List<Promotion> own, IntegerSet known, Supplier<List<Stmt>> subtree) {
    List<Stmt> code = new ArrayList<>();
    List<Copies> together = new ArrayList<>();
    List<Stmt> fromShared = new ArrayList<>();
    List<Stmt> fromRegisters = new ArrayList<>();
    Map<Expr, Layout> packed = new HashMap<>();
    for (Copies copy : copies(own)) {
      PromotedBuffer buffer = copy.buffer();
      open.add(buffer);
      if (buffer.isShared()) {
        together.add(copy);
        fromShared.addAll(copy.copyOut(known));
      } else {
        code.add(buffer.declaration());
        code.addAll(copy.copyIn(known));
        fromRegisters.addAll(copy.copyOut(known));
      }
      if (buffer.promotion().layout().width() > 1) {
        packed.put(buffer.start(), buffer.promotion().layout());
      }
    }
    code.addAll(together.isEmpty() ? List.of() : fill(together, known));
    List<Stmt> inside = subtree.get();
    open.subList(open.size() - own.size(), open.size()).clear();
    code.addAll(packed.isEmpty() ? inside : new WideLoads(packed, threads()).statements(inside));
    code.addAll(fromShared.isEmpty() ? List.of() : betweenBarriers(fromShared));
    code.addAll(fromRegisters);
    if (kernel.threadsInteract() && !fromRegisters.isEmpty()) {
      code.add(BARRIER);
    }
    return code;
  }

  private Intervals threads() {
    Intervals intervals = new Intervals();
    for (int axis = 0; axis < 3; axis++) {
      Expr last = number(kernel.shape().along(axis) - 1);
      intervals.limit(arithmetic.variable(Level.thread(axis)), ZERO, last);
    }
    return intervals;
  }

  /** Fills a scope's shared buffers. Loads that start before the barrier wait together with it. */
  private List<Stmt> fill(List<Copies> together, IntegerSet known) {
    List<Stmt> code = new ArrayList<>();
    List<Stmt> filling = new ArrayList<>();
    long words = 0;
    for (Copies copy : together) {
      Promotion promotion = copy.buffer().promotion();
      if (pipeline != null && pipeline.copies.contains(copy)) {
        filling.addAll(copy.deposit());
      } else if (promotion.canBeFetchedEarly() && words + promotion.shareWords() <= EARLY_WORDS) {
        words += promotion.shareWords();
        code.addAll(copy.declarations());
        code.addAll(copy.fetch(known, Affine::of));
        filling.addAll(copy.deposit());
      } else if (!promotion.loaded().isPlainlyEmpty()) {
        filling.addAll(copy.copyIn(known));
      }
    }
    filling = betweenBarriers(filling);
    code.addAll(pipeline == null ? filling : fetchingAround(filling, pipeline, known));
    pipeline = null;
    return code;
  }

  /** Fetches for the next iteration, and also for this one if the one before has not. */
  private List<Stmt> fetchingAround(List<Stmt> filling, Pipeline loop, IntegerSet known) {
    Affine next = Affine.of(loop.counter).plus(1);
    List<Stmt> current = new ArrayList<>();
    List<Stmt> code = new ArrayList<>(filling);
    for (Copies copy : loop.copies) {
      current.addAll(copy.fetch(known, Affine::of));
      code.addAll(copy.fetch(loop.known, a -> a.equals(loop.counter) ? next : Affine.of(a)));
    }
    Expr counter = arithmetic.of(Affine.of(loop.counter));
    Expr isMissing = unequal(new Expr.Read(loop.held), counter);
    code.add(0, when(isMissing, current));
    code.add(assign(loop.held, arithmetic.of(next)));
    return code;
  }

  private static List<Stmt> betweenBarriers(List<Stmt> body) {
    List<Stmt> code = new ArrayList<>(body);
    code.add(0, BARRIER);
    code.add(BARRIER);
    return code;
  }

  private static List<Stmt> withoutDoubleBarriers(List<Stmt> code) {
    List<Stmt> kept = new ArrayList<>();
    boolean follows = false;
    for (Stmt statement : code) {
      if (!(follows && statement instanceof Stmt.Barrier)) {
        kept.add(statement);
      }
      follows = statement instanceof Stmt.Barrier;
    }
    return kept;
  }
}
