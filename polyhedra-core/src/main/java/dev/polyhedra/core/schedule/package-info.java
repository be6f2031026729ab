/**
 * Schedule trees: in which order the instances of some statements run. A statement is identified by
 * the name of its tuple.
 *
 * <p>The scheduler and the optimiser build trees of {@code Band}, {@code Tiles}, {@code Sequence},
 * {@code Filter}, {@code Mark} and {@code Leaf}. The other nodes come only from isl's files. A
 * {@code Member} need not be injective or unimodular. Tiles are a node of their own because size
 * times index is not affine when the size is a symbol.
 */
package dev.polyhedra.core.schedule;
