package dev.polyhedra.codegen.gpu;

import dev.polyhedra.core.schedule.Band;
import dev.polyhedra.core.schedule.Execution;
import dev.polyhedra.core.schedule.Member;
import dev.polyhedra.core.schedule.ScheduleNode;
import dev.polyhedra.frontend.ir.BlockShape;
import java.util.ArrayList;
import java.util.List;

/**
 * One kernel of a {@link Mapping}. In the tree it is a mark with its label, above the band of its
 * blocks, above its body:
 *
 * <pre>
 * Mark kernel 1: Band floor(i/128), floor(j/128)     blocks; the last member is x
 *   Band floor(k/16)                                 the same for all threads of a block
 *     Mark phase: Band i mod 16, j mod 16            threads; the last member is x
 *       Band k mod 16                                one thread's loops ...
 *         Band UNROLL floor(i/16) mod 8, floor(j/16) mod 8      ... and its register tile
 * </pre>
 *
 * @param statements the names of those that it runs
 * @param blocks one to three members
 * @param body serial bands, sequences and filters, with a mark {@link #PHASE} above the band of
 *     threads on each path. That band has a member for each axis along which the shape is not 1,
 *     and always for x; where it is constant, the other threads are idle.
 * @param threadsInteract whether a thread depends on others of its block, so that they must meet
 *     after each phase. Within one run of a phase, none does.
 */
public record MappedKernel(
    String label,
    List<String> statements,
    BlockShape shape,
    List<Member> blocks,
    ScheduleNode body,
    boolean threadsInteract,
    KernelCost cost) {
  /** The label of the marks above the bands of threads. */
  public static final String PHASE = "phase";

  /** Returns a band whose iterations all run at once, in blocks or in threads. */
  static Band atOnce(List<Member> members, ScheduleNode child) {
    List<Member> parallel = new ArrayList<>();
    for (Member member : members) {
      parallel.add(member.withExecution(Execution.THREADS));
    }
    return new Band(parallel, false, child);
  }
}
