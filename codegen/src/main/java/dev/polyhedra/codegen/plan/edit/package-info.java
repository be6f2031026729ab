/**
 * Edits of statements and of trees, which the rewrites and strategies share.
 *
 * <p>A {@code Piece} is a statement that stands for some instances of another, and a {@code
 * Splitter} makes a SCoP of pieces. {@code Accesses} and {@code Bodies} edit one statement; {@code
 * Trees}, {@code Loop} and {@code Members} edit an order. An edit keeps the address of each access
 * and the steps of each body, by which the check of a rewrite tells what is what.
 */
package dev.polyhedra.codegen.plan.edit;
