/**
 * Takes one SCoP to lowered IR. Read {@code Pipeline} first.
 *
 * <p>{@code Vetoes} turns some nests away at once. {@code Candidates} lists the rewrites and the
 * strategies. In a {@code Contest} each rewrite is applied to the original and to what those before
 * it have made, up to eight variants, and each strategy plans for each variant. A plan must be
 * expected to save 15 % of the original's time after paying for its buffers, and a later one 15 %
 * of an earlier one's. Under force the best plan is taken even if it gains nothing, and the bands
 * of the unchanged region only if there is no other.
 *
 * <p>No plan is lowered before it has been checked by code that shares nothing with what made it.
 * One that fails, or runs out of budget, gives way to the next; a failed check is also reported as
 * an internal error. {@code TileChoice} then settles the tile sizes. {@code GpuPipeline} adds a
 * second plan, behind which the code for the processor stays as the fallback. The result is an
 * {@code Attempt}.
 */
package dev.polyhedra.codegen.pipeline.region;
