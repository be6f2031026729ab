package dev.polyhedra.codegen.gpu.promote;

import dev.polyhedra.core.affine.Affine;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.ir.Variable;
import dev.polyhedra.frontend.scop.ScopArray;
import java.util.List;
import java.util.Map;

/**
 * Sends some references of a subtree to a buffer, which is filled before the subtree runs and
 * written back after it. Sets and origins have the values of the members above as parameters, and
 * for registers also the thread's indices.
 *
 * @param offset where a shared buffer starts in the block's memory, in bytes. Scopes that follow
 *     one another use the same bytes.
 * @param accesses the subscripts of those that go to the buffer, by their addresses. For registers
 *     they are in the members of the {@link RegisterTile}, and not in the statement's dimensions.
 * @param loaded the indices of the elements to fill it with. All others then get the value 0.
 * @param stored the indices of the elements to write back: exactly those that may be written
 * @param isConstant whether the kernel never writes the array
 */
public record Promotion(
    Space space,
    long offset,
    ScopArray array,
    Map<Variable, List<Affine>> accesses,
    Window window,
    Layout layout,
    Sweep sweep,
    IntegerSet loaded,
    IntegerSet stored,
    boolean isConstant) {
  /** Where a buffer is. */
  public enum Space {
    /** The threads of a block have one buffer, and copy it together. */
    SHARED,
    /** Each thread has its own, in which each access has a constant place. */
    REGISTERS
  }

  /**
   * Returns whether threads may load their shares early, and hold them until the buffer is free.
   */
  public boolean canBeFetchedEarly() {
    return space == Space.SHARED && isConstant && sweep.isShort();
  }

  /** Returns the registers that a thread's share of the buffer takes. */
  public long shareWords() {
    return Registers.words(sweep.rounds() * layout.width(), array);
  }

  /** Returns the registers that a thread needs: for its buffer, or for the operands of its tile. */
  long words() {
    Layout.Digit lane = layout.lane();
    long operands = lane == null ? 0 : window.extents().get(lane.dimension()) / lane.weight();
    return Registers.words(space == Space.REGISTERS ? layout.size() : operands, array);
  }

  /** Returns the shared memory that the buffer takes, up to where a vector may start. */
  long sharedBytes() {
    long bytes = space == Space.SHARED ? layout.size() * array.element().bytes() : 0;
    return bytes + Math.floorMod(-bytes, SharedMemory.VECTOR_BYTES);
  }
}
