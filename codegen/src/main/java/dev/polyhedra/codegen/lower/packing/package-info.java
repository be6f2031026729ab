/**
 * Writes the code of a micro-kernel: packed operands, and register tiles in explicit vectors.
 *
 * <p>{@code BlockCode} has the loops around the tiles, and finds their ranges in a {@code Block}.
 * {@code ColumnPanels} and {@code RowOperands} pack into one {@code PackedOperands}, and {@code
 * TileCode} is the innermost code. Accumulators are loaded from the output and take their steps in
 * the original order, so nothing is reassociated. A block that is too small, or whose buffer cannot
 * be had, runs as plain loops.
 */
package dev.polyhedra.codegen.lower.packing;
