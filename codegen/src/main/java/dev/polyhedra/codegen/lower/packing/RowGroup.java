package dev.polyhedra.codegen.lower.packing;

import dev.polyhedra.core.affine.Affine;

/**
 * Rows that go through register tiles together. They are at most as many as a tile has, and take
 * the same inner steps.
 *
 * @param outside has the values of the loops around the rows
 * @param chunk the outermost steps whose columns are packed
 * @param lastOfAll the last row of the last group
 */
record RowGroup(Point outside, Span chunk, Span rows, Affine lastOfAll) {}
