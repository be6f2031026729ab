/**
 * Pictures of sets and nests: a {@code Subject} is cut to a {@code Slice} of two dimensions, which
 * is placed on a grid as a {@code Picture}, and drawn as {@code Svg}.
 */
package dev.polyhedra.cli.plot;
