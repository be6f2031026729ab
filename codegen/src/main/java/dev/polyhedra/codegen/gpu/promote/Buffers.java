package dev.polyhedra.codegen.gpu.promote;

import dev.polyhedra.codegen.gpu.Level;
import dev.polyhedra.codegen.gpu.MappedKernel;
import dev.polyhedra.codegen.gpu.promote.Promotion.Space;
import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.Access;
import dev.polyhedra.frontend.scop.Scop;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Chooses the memory space for one group at one scope, and describes its buffer there. */
final class Buffers {
  /** The most registers that a thread gives to an array that it only reads. */
  static final int READ_ONLY_WORDS = 16;

  private final Scop scop;
  private final Map<String, List<Integer>> orders;
  private final SharedMemory shared;
  private final IntegerSet context;
  private final List<String> threads = new ArrayList<>();
  private final Set<String> written = new HashSet<>();

  Buffers(Scop scop, MappedKernel kernel, Map<String, List<Integer>> orders) {
    this.scop = scop;
    this.orders = orders;
    this.shared = new SharedMemory(kernel.shape());
    this.context = Level.threads(kernel.shape()).intersect(scop.context());
    for (int axis = 0; axis < 3; axis++) {
      if (kernel.shape().along(axis) > 1) {
        threads.add(Level.thread(axis));
      }
    }
    for (String statement : kernel.statements()) {
      for (Access access : scop.statement(statement).accesses()) {
        if (access.isWrite()) {
          written.add(access.array().name());
        }
      }
    }
  }

  /** Returns whether an array is in global memory, and so can have a buffer. */
  boolean isGlobal(ScopArray array) {
    return orders.containsKey(array.name());
  }

  /**
   * Prefers registers for what a loop comes back to. What only passes from statement to statement
   * gets them if shared memory would not help.
   *
   * @param words the registers that are free
   * @param offset the bytes of shared memory that are taken
   */
  @Nullable Promotion choose(Group group, long words, long offset) {
    if (group.mayStoreNoValue()) {
      return null;
    }
    boolean isInLoop = group.any(reference -> reference.occurrence().loops());
    Promotion promotion = isInLoop ? inRegisters(group, words) : null;
    promotion = promotion == null ? inShared(group, offset) : promotion;
    boolean isPassedOn = !isInLoop && group.writes() && group.distinct().size() > 1;
    return promotion == null && isPassedOn ? inRegisters(group, words) : promotion;
  }

  private @Nullable Promotion inRegisters(Group group, long words) {
    Window window = group.unrolledWindow();
    long room = group.writes() ? words : Math.min(words, READ_ONLY_WORDS);
    if (window == null
        || Registers.words(window.volume(), group.array()) > room
        || (group.writes() && !group.isPrivate(threads))) {
      return null;
    }
    return promotion(
        Space.REGISTERS, 0, group, window, Layout.rows(window.extents(), order(group), 0));
  }

  private @Nullable Promotion inShared(Group group, long offset) {
    Window window = group.window();
    if (window == null || !shared.pays(group, window, order(group))) {
      return null;
    }
    Layout layout = shared.layout(group, window, order(group), SharedMemory.BYTES - offset);
    return layout == null ? null : promotion(Space.SHARED, offset, group, window, layout);
  }

  private @Nullable Promotion promotion(
      Space space, long offset, Group group, Window window, Layout layout) {
    boolean isShared = space == Space.SHARED;
    Map<Variable, List<Affine>> accesses = new HashMap<>();
    for (Reference reference : group.references()) {
      Access access = reference.access();
      List<Affine> subscripts = isShared ? access.subscripts() : reference.unrolledSubscripts();
      if (!accesses.computeIfAbsent(access.address(), address -> subscripts).equals(subscripts)) {
        return null; // two phases divide the statement differently
      }
    }
    Function<Reference, IntegerSet> elements =
        isShared ? Reference::elements : Reference::elementsOfThread;
    boolean isConfined = group.isConfined(scop);
    List<Reference> reads = isConfined ? List.of() : group.exposed();
    List<Reference> writes = isConfined ? List.of() : group.having(Reference::writes);
    IntegerSet loaded = indices(window, group.union(reads, elements));
    IntegerSet stored = indices(window, group.union(writes, elements));
    boolean isConstant = !written.contains(group.array().name());
    loaded = isShared && isConstant && group.distinct().size() > 1 ? filledOut(loaded) : loaded;
    Sweep sweep = isShared ? shared.sweep(layout) : Sweep.of(layout, Affine.ZERO, 1);
    return new Promotion(
        space, offset, group.array(), accesses, window, layout, sweep, loaded, stored, isConstant);
  }

  private IntegerSet indices(Window window, IntegerSet elements) {
    return window.indicesOf(elements).intersectParameters(context).coalesce();
  }

  /**
   * Returns the box around a set, which is simpler to test: a stencil's cross gets its corners. The
   * device holds the box around all that is accessed, and so this one.
   */
  private static IntegerSet filledOut(IntegerSet set) {
    int rank = set.dimensions();
    IntegerSet box = set.universe();
    for (int d = 0; d < rank; d++) {
      box = box.intersect(set.eliminate(d + 1, rank - d - 1).eliminate(0, d).coalesce());
    }
    box = box.coalesce();
    return box.pieceCount() <= set.pieceCount() ? box : set;
  }

  private List<Integer> order(Group group) {
    return Objects.requireNonNull(orders.get(group.array().name()));
  }
}
