/**
 * Looks through calls, so that a callee's body counts as if it stood in the loop that calls it. The
 * user's source keeps its calls, which run whenever a guard fails.
 *
 * <p>The {@code Inliner} asks a reader's {@code Callees} for bodies. It makes each a {@code
 * Template} once, unless it finds an {@code Obstacle}. {@code Expansion} puts copies in the place
 * of calls, as a {@code SingleExpression} if it can, and {@code Forwarding} removes the copies of
 * the arguments.
 *
 * <p>A call stays, with its reason, if:
 *
 * <ul>
 *   <li>no nest could hold the body, or it is recursive, variadic, too deep or too large;
 *   <li>another definition may run, as for a weak function, or it is compiled in another way;
 *   <li>it is {@code noinline} and has loops, which is how people mark a kernel;
 *   <li>it uses a global that new code in the caller could not name;
 *   <li>it writes what another part of its expression uses, as C leaves that order to the compiler.
 * </ul>
 *
 * <p>A call that stays may still be in a SCoP if its function is {@code const} or {@code pure}.
 * {@code Constness} finds those that are {@code const} without saying so.
 */
package dev.polyhedra.frontend.passes.inline;
