/**
 * Numbers, tuples, quasi-affine expressions and constraints: what sets are built from, and read
 * back as. They belong to no space. Parameters go by name, and dimensions by position. All types
 * are immutable, and equal when they are written alike.
 */
package dev.polyhedra.core.affine;
