/**
 * The check that every plan must pass. It uses only operations on sets, and on purpose shares no
 * code with the scheduler or the optimiser, not even to compute a distance.
 *
 * <p>{@code InstanceCheck} confirms that each instance runs once, and {@code OrderCheck} follows
 * each dependence down the tree. The answer holds for all parameter values in the context, for all
 * values of symbolic tile sizes, and wherever tiles begin. A node that the check does not know is
 * refused.
 */
package dev.polyhedra.core.legality;
