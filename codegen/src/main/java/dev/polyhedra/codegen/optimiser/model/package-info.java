/**
 * What the optimiser knows of a region before it plans.
 *
 * <p>A {@code Variant} is the region, as written or rewritten, with its dependences less those that
 * the source's {@code Promises} rule out. A {@code Workload} measures one statement, a {@code
 * Motion} says what a step of a loop does to it, and {@code Cycles} and {@code Original} price an
 * instance. A {@code Site} is a place in a tree that is being built.
 *
 * <p>The lengths of loops are guesses: a loop along rows of a fixed length covers them, one that
 * moves no subscript has 100 steps, and any other 1000. They guide choices, and never decide what
 * is legal.
 */
package dev.polyhedra.codegen.optimiser.model;
