/**
 * Questions about generated loops, and the translation of their expressions. Nothing here knows
 * where the arrays are.
 */
package dev.polyhedra.codegen.lower.tree;
