package dev.polyhedra.codegen.gpu.promote;

import dev.polyhedra.codegen.gpu.Level;
import dev.polyhedra.codegen.gpu.MappedKernel;
import dev.polyhedra.core.Budget;
import dev.polyhedra.core.BudgetExceededException;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.core.sets.IntegerSet;
import dev.polyhedra.frontend.scop.Scop;
import java.util.List;
import java.util.Map;

/**
 * What one kernel keeps in shared memory and in registers.
 *
 * @param body the kernel's body, with a mark above each subtree that has buffers
 * @param scopes the promotions of each such mark, by its label
 * @param ahead for marks above a loop, the promotions directly inside it whose elements are to be
 *     fetched during the iteration before
 * @param widened for some statements that only one phase runs, a wider domain whose new instances
 *     have no effect
 * @param residentBlocks how many blocks must fit a multiprocessor, which limits their registers
 */
public record Promotions(
    ScheduleNode body,
    Map<String, List<Promotion>> scopes,
    Map<String, List<Promotion>> ahead,
    Map<String, IntegerSet> widened,
    int residentBlocks) {
  /** Returns how much shared memory a block needs. */
  public long sharedBytes() {
    long bytes = 0;
    for (List<Promotion> scope : scopes.values()) {
      for (Promotion promotion : scope) {
        bytes = Math.max(bytes, promotion.offset() + promotion.sharedBytes());
      }
    }
    return bytes;
  }

  /** Returns the kernel as it is. */
  private static Promotions none(MappedKernel kernel) {
    return new Promotions(kernel.body(), Map.of(), Map.of(), Map.of(), 1);
  }

  /**
   * Chooses the promotions of a kernel, or none if that would take more steps than it may.
   *
   * @param block the level of the kernel's body
   * @param orders for each array in global memory, by name, its dimensions from the one with the
   *     longest stride to the one along its rows
   */
  public static Promotions choose(
      Scop scop, MappedKernel kernel, Level block, Map<String, List<Integer>> orders, long steps) {
    try {
      return Budget.within(steps, () -> new Promoter(scop, kernel, orders).promote(block));
    } catch (BudgetExceededException e) {
      return none(kernel);
    }
  }
}
