/**
 * Finds trees of permutable bands, with parallel loops outermost. At each point of the tree, from
 * the root down, {@code Scheduler}:
 *
 * <ol>
 *   <li>splits the statements into the strongly connected components of the {@code
 *       OpenDependences};
 *   <li>finds a band for each ({@code BandFinder}), loop by loop, from integer programs ({@code
 *       Unknowns}, {@code RowProgram}, {@code IndependentSearch}) whose rows come from {@code
 *       Farkas}' lemma;
 *   <li>merges components as the strategy of fusion allows ({@code Clustering});
 *   <li>goes on inside each cluster's band.
 * </ol>
 *
 * <p>A component without a band gets the loop that carries the most dependences ({@code Carrier}),
 * or else the first loop of the original that carries any. So scheduling a program fails only by
 * running out of its budget. Each limit on coefficients, shifts, branches and steps stands in the
 * class that applies it; past one, a band ends or clusters stay apart.
 *
 * <p>A {@code SchedulingProblem} states apart what a program's dependences ask for at once. Loops
 * that keep its coincidence pairs together come first, and reach is measured on its proximity
 * pairs. Conditional validity first counts as validity; if the band is then not complete, {@code
 * LiveRanges} may be reordered. With no original to go back to, such a problem may have no
 * schedule.
 */
package dev.polyhedra.core.scheduler;
