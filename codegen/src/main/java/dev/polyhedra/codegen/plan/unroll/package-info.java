/**
 * Loops of constant lengths over floating values, as straight code in vectors.
 *
 * <p>An {@code Execution} runs them on symbols, which leaves a graph of {@code Value}s without
 * temporaries or intermediate stores. {@code Packs} groups the values that one store writes along a
 * row, and {@code Superwords} turns the graph into {@code Step}s. {@code Unrolled} keeps the forms
 * that save 40 % of the instructions. Each value has the same operations in the same order, and no
 * load or store touches an element that the loops do not.
 */
package dev.polyhedra.codegen.plan.unroll;
