/**
 * Random testing against independent references, as the command {@code bin/stress}. It is not
 * shipped.
 *
 * <p>Each subcommand has a package of its own, and {@code run} holds what they share. A run depends
 * only on its options, so a seed repeats it. The tests of this module are the short runs of CI.
 */
package dev.polyhedra.stress;
